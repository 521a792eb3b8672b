//! The three-way meet for five to twelve cards that combine freely, on magnitudes in floats.
//! Each has a note of the [signs](crate::search::core::Signs) that it can take.
//!
//! The walk, and the proof that it is complete, are those of [`super::meet`]. But tables hold at
//! most five cards, so a split of twelve into six and six becomes a hole, whose side is listed on
//! the spot. Free rules allow two more ways to prune the walk.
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

mod hole;
mod holes;
mod join;
mod needs;
mod probe;
mod sieve;
mod signed;
mod table;
mod values;

use crate::run::Watch;
use crate::search::core::{Features, Flow, Grammar, Int, Meeting, Outcome, Pass, Query, Window};
use crate::search::solutions::derive;
use probe::Prober;
use values::Values;

pub(crate) const ACCEPTS: Features = Features::ANY_CARDS.union(Features::NEGATION);

/// Whether floats hold each value that is listed exactly, and `i128` every other.
fn fits(grammar: &Grammar) -> bool {
    let (size, bound) = (grammar.size(), grammar.bound(grammar.all_cards()));
    let fits_floats = || bound < 4e15 || grammar.bits_of_any(Values::tabled_size(size) + 1) < 52.0;
    size <= table::MOST_CARDS && bound < 1e36 && fits_floats()
}

pub(crate) fn solve(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    let lowest = Window::open(query.goal, &i128::saturating_from(query.target)).magnitudes().lo;
    let write = |&value: &_, chain: &_| {
        derive::with_operands(grammar, |simplest| signed::write(simplest, chain, value))
    };
    fits(grammar).then(|| Values::new(grammar, lowest, watch).solve(query, grammar, write, watch))
}

impl Meeting<i128> for Values<'_> {
    /// Tables of three cost next to nothing, and those of six would take gigabytes.
    fn tabled_size(size: usize) -> usize {
        (size / 2).clamp(3, 5)
    }

    fn searcher(&self) -> impl FnMut(Pass<i128>) -> Flow {
        let mut prober = Prober::new(self);
        move |pass| prober.run(pass)
    }
}
