//! The three-way meet: an exhaustive search that tabulates only half of the hand.
//!
//! # Why it is complete
//!
//! Take any expression over `n` cards, and let `half = n / 2`. Walk down from its top, always into
//! the operand with more than `half` cards, until neither has. The walk ends at a step between two
//! operands that each have a [table](Tables). All that lies above that step is a *hole*: an
//! expression with one gap, made of fewer than `n - half` cards.
//!
//! ```text
//!         hole               ( ( y  op  z )  *  a )  -  b
//!          |                     \______/
//!          op                     the gap
//!         /  \
//!     side    other          y and z, each with at most `half` cards
//! ```
//!
//! So for each set of cards that can fill a gap, [`holes`] works back from the window to the
//! span in which the gap must lie, and [`probe`] looks for a `y op z` in that span. It runs over
//! the spans and the values `y`, and looks the `z` that each needs up in its table. Floats only filter;
//! each candidate is computed exactly, under the rules, before it counts.
//!
//! A hole has no negation in it: `-(a + b)` is `-a + -b`, and `-(a * b)` is `-a * b`, so every sign
//! can be left to the tables.
//!
//! Small holes go first: they find a near-best answer, which narrows the window for the rest.

mod exact;
mod holes;
mod probe;
mod reach;

pub(crate) use reach::reach;

use crate::run::Watch;
use crate::search::core::{
    Features, Flow, Grammar, Int, Meeting, Outcome, Pass, Query, Tables, with_width,
};
use crate::search::solutions::derive;

/// What it accepts under a limit on nesting. That leaves out concatenation, which from left to right
/// could make a side of over half the hand; and negation, which would give a witness needless signs.
pub(crate) const ACCEPTS_NESTED: Features = Features::NESTING
    .union(Features::NARROWER)
    .union(Features::ANY_CARDS)
    .union(Features::COUNTED_OPS);

/// It answers every puzzle whose rules it accepts.
pub(crate) fn solve(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    Some(with_width!(grammar.bits(), I => solve_in::<I>(query, grammar, watch)))
}

pub(crate) fn solve_in<I: Int>(query: &Query, grammar: &Grammar, watch: &Watch) -> Outcome {
    let write =
        |_: &_, chain: &_| derive::with_operands(grammar, |simplest| simplest.of_chain(chain));
    Tables::<I>::new(grammar, watch).solve(query, grammar, write, watch)
}

impl<I: Int> Meeting<I> for Tables<'_, I> {
    fn tabled_size(size: usize) -> usize {
        (size / 2).max(1)
    }

    fn searcher(&self) -> impl FnMut(Pass<I>) -> Flow {
        |pass| probe::run(self, pass)
    }
}
