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
//! the two shortest of the three lists and looks the result up in the longest. Floats only filter;
//! each candidate is computed exactly, under the rules, before it counts.
//!
//! A hole has no negation in it: `-(a + b)` is `-a + -b`, and `-(a * b)` is `-a * b`, so every sign
//! can be left to the tables.
//!
//! Small holes go first: they find a near-best answer, which narrows the window for the rest.

mod exact;
mod gaps;
mod holes;
mod probe;

use crate::Stop;
use crate::search::core::arithmetic::Int;
use crate::search::core::race::{Course, Halt, Race};
use crate::search::core::tables::Tables;
use crate::search::core::units::Unit;

/// The meet for any rules that a grammar can express.
pub(crate) struct Meet<'t, I>(pub &'t Tables<'t, I>);

impl<I: Int> Course<I> for Meet<'_, I> {
    fn tabled_size(size: usize) -> usize {
        (size / 2).max(1)
    }

    fn runner(&self) -> impl FnMut(&Race<I>, Unit) -> Result<(), Stop> {
        |race, unit| loop {
            match probe::run(self.0, race, unit) {
                Ok(()) => return Ok(()),
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Stale) => self.0.watch.check()?,
            }
        }
    }
}
