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

use self::replay::Replay;
use super::Flaw;
use super::read::Written;
use crate::{Number, Rules};

/// Room for the trace of a long search.
pub(super) const MAX_STEPS: usize = 10_000;

/// What is in hand after working that is legal so far.
pub(crate) fn left_after(text: &str, cards: &[Number], rules: &Rules) -> Result<Vec<Number>, Flaw> {
    Trace::new(text, layout::parts(text), cards, rules, false).left()
}

/// The values of an expression's legal readings, taken as one step from the hand.
pub(super) fn in_one_step(
    text: &str,
    written: &Written,
    cards: &[Number],
    rules: &Rules,
) -> Result<Vec<Number>, Flaw> {
    let (mut replay, step) =
        (Replay::new(text, cards, rules), Step { equation: 0..text.len(), left: None });
    let values = replay.play(&replay.start(), written, &step).map(|state| replay.answers(&state));
    let values = values.filter(|values| !values.is_empty());
    values.ok_or_else(|| replay.flaw().expect("a reading that fails has a flaw"))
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
