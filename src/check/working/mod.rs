//! Working: an answer in steps, such as `7 * 5 = 35, 35 - 3 = 32`.

mod hand;
mod layout;
mod outline;
mod replay;

use std::ops::Range;

pub(super) use layout::{in_prose, left_list, listed, unlabelled};
pub(crate) use outline::are_steps;
pub(super) use outline::{Outline, result, without};
pub(super) use replay::audit;
pub(crate) use replay::left_after;

/// Room for every step of the largest hand, and for three unary steps beside each.
pub(super) const MAX_STEPS: usize = 256;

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
