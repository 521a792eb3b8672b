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

mod hole;
mod holes;
mod join;
mod kernels;
mod needs;
mod pass;
mod probe;
mod sieve;
mod table;
mod values;

use crate::run::Watch;
use crate::search::core::grammar::Grammar;
use crate::search::core::race::{Course, Race};
use crate::search::core::simd::Level;
use crate::search::core::units::Unit;
use crate::search::core::{Features, Query};
use crate::{Goal, Stop};
use probe::Prober;
use values::Values;

/// It finds only results from 0 up.
pub(crate) const ACCEPTS: Features = Features::ANY_CARDS;

const MOST_CARDS: usize = 12;

/// Whether floats hold each value that is listed exactly, and `i128` every other.
pub(crate) fn fits(query: &Query, grammar: &Grammar) -> bool {
    let (size, cards) = (grammar.size(), grammar.cards());
    let fits_floats = || {
        grammar.bound(grammar.all_cards()) < 4e15
            || grammar.bits_of_any(Flat::tabled_size(size) + 1) < 52.0
    };
    // Under `at-most` the answer may be negative, which is then left to the general meet.
    let is_from_zero = grammar.unsigned || (query.goal == Goal::AtMost && cards[0].sign().is_ge());
    size <= MOST_CARDS && is_from_zero && grammar.bound(grammar.all_cards()) < 1e36 && fits_floats()
}

pub(crate) struct Flat<'s>(Values<'s>);

impl<'s> Flat<'s> {
    /// For a hand that [`fits`], where no result below `lowest` is of use.
    pub fn new(level: Level, grammar: &'s Grammar<'s>, lowest: f64, watch: &'s Watch<'s>) -> Self {
        Self(Values::new(level, grammar, lowest, watch))
    }
}

impl Course<i128> for Flat<'_> {
    /// Tables of three cost next to nothing, and those of six would take gigabytes.
    fn tabled_size(size: usize) -> usize {
        (size / 2).clamp(3, 5)
    }

    fn runner(&self) -> impl FnMut(&Race<i128>, Unit) -> Result<(), Stop> {
        let mut prober = Prober::new(&self.0);
        move |race, unit| prober.run(race, unit)
    }
}
