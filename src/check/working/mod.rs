//! Working: an answer in steps, such as `7 * 5 = 35, 35 - 3 = 32`.

mod hand;
mod layout;
mod outline;
mod replay;
mod trace;

use std::ops::Range;

pub(super) use layout::{in_prose, left_list, listed, unlabelled};
pub(crate) use outline::are_steps;
pub(super) use outline::{Outline, without};
pub(super) use trace::Trace;

use super::Flaw;
use crate::{Number, Rules};

/// Room for the trace of a long search.
pub(super) const MAX_STEPS: usize = 10_000;

/// What is in hand after working that is legal so far.
pub(crate) fn left_after(text: &str, cards: &[Number], rules: &Rules) -> Result<Vec<Number>, Flaw> {
    Trace::new(text, layout::parts(text), cards, rules, false).left()
}

/// Where one step stands in the text.
pub(super) struct Step {
    pub equation: Range<usize>,
    /// The numbers that are said to be left, with the bracket that closes them.
    pub left: Option<Range<usize>>,
}

impl Step {
    pub fn end(&self) -> usize {
        self.left.as_ref().unwrap_or(&self.equation).end
    }
}
