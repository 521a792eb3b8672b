//! Working: an answer in steps, such as `7 * 5 = 35, 35 - 3 = 32`.

mod layout;
mod outline;
mod replay;
mod trace;

pub(super) use layout::{in_prose, left_list, listed, unlabelled};
pub(crate) use outline::are_steps;
pub(super) use outline::{Outline, without};
pub(super) use replay::Replay;
pub(super) use trace::Trace;

use super::Checked;
use super::read::span_of;
use crate::{Number, Rules};

/// Room for the trace of a long search.
pub(super) const MAX_STEPS: usize = 10_000;

/// What is in hand after working that is legal so far.
pub(crate) fn left_after(text: &str, cards: &[Number], rules: &Rules) -> Checked<Vec<Number>> {
    let trace = Trace::new(Replay::new(text, cards, rules), layout::parts(text), false);
    Ok(replay::values(&trace.end()?[0]).collect())
}

/// One step, as slices of the text.
pub(super) struct Step<'t> {
    pub equation: &'t str,
    /// The numbers that are said to be left, with the bracket that closes them.
    pub left: Option<&'t str>,
}

impl Step<'_> {
    pub fn end(&self, text: &str) -> usize {
        span_of(self.left.unwrap_or(self.equation), text).end
    }
}
