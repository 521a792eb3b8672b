//! The three-way meet for five to twelve cards that combine freely, on magnitudes in floats.
//!
//! The walk, and the proof that it is complete, are those of [`super::meet`]. Free rules allow two
//! more ways to prune it.
//!
//! # Height
//!
//! The *height* of `p/q` is `|p| + q`. No step yields more than the product of its operands'
//! heights, as `ps + rq + qs <= (p + q)(r + s)` shows for a sum. A high target thus needs operands
//! that waste little of their cards' height, so [`values`] and [`holes`] drop the others.
//!
//! # Order
//!
//! The walk takes the lesser operand of each step as its *side*, where sets of cards are ordered by
//! their [`Rank`](table::Rank). Of all the expressions for a value, take the one whose sides come
//! first in dictionary order. Terms of a sum can be regrouped at will, and so can factors, so in
//! that expression:
//!
//! - no side ends in a step of the family that joins it, for `x + (y + z)` is `y + (x + z)`;
//! - of two steps of one family in a row, the outer side is not the greater, for they can swap.
//!
//! Everything else is skipped. A zero does no harm: a product that holds one is zero in any order.

mod confirm;
mod hole;
mod holes;
mod join;

mod needs;
mod probe;
mod sieve;
mod table;
mod values;

use crate::Goal;
use crate::run::{Resources, Watch};
use crate::search::core::{Features, Grammar, Halt, Int, Meeting, Outcome, Pass, Query, Tables};
use crate::search::solutions::derive;
use probe::Prober;
use values::Values;

/// It finds only results from 0 up.
pub(crate) const ACCEPTS: Features = Features::ANY_CARDS;

const MOST_CARDS: usize = 12;

/// Whether floats hold each value that is listed exactly, and `i128` every other.
fn fits(query: &Query, grammar: &Grammar) -> bool {
    let (size, cards) = (grammar.size(), grammar.cards());
    let fits_floats = || {
        grammar.bound(grammar.all_cards()) < 4e15
            || grammar.bits_of_any(Values::tabled_size(size) + 1) < 52.0
    };
    // Under `at-most` the answer may be negative, which is then left to the general meet.
    let is_from_zero = grammar.unsigned || (query.goal == Goal::AtMost && cards[0].sign().is_ge());
    size <= MOST_CARDS && is_from_zero && grammar.bound(grammar.all_cards()) < 1e36 && fits_floats()
}

/// `None` too if only a negative value could be the answer.
pub(crate) fn solve(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    if !fits(query, grammar) {
        return None;
    }
    let has_floor = matches!(query.goal, Goal::AtLeast | Goal::Exact);
    let lowest = if has_floor { i128::saturating_from(query.target) as f64 } else { 0.0 };
    let write = |chain: &_| {
        let unlimited = Resources::default();
        derive::write(&Tables::<i128>::new(grammar, &Watch::start(&unlimited)), chain)
    };
    let outcome = Values::new(grammar, lowest, watch).solve(query, grammar, write, watch);
    let is_answered =
        outcome.best.is_some() || outcome.stopped.is_some() || query.goal != Goal::AtMost;
    is_answered.then_some(outcome)
}

impl Meeting<i128> for Values<'_> {
    /// Tables of three cost next to nothing, and those of six would take gigabytes.
    fn tabled_size(size: usize) -> usize {
        (size / 2).clamp(3, 5)
    }

    fn searcher(&self) -> impl FnMut(Pass<i128>) -> Result<(), Halt> {
        let mut prober = Prober::new(self);
        move |pass| prober.run(pass)
    }
}
