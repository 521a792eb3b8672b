//! Finds the answer in a long reply, in time linear in its length.

mod lenient;
mod marked;
mod prose;

pub use marked::extract_answer;
pub(super) use prose::{goes_on, statements};

use super::{Extract, Flaw, Reason};
use crate::{Number, Rules};

pub(super) fn answer<'r>(
    reply: &'r str,
    mode: Extract,
    cards: &[Number],
    rules: &Rules,
) -> Option<&'r str> {
    match mode {
        Extract::Marked => extract_answer(reply),
        Extract::Tags => marked::in_tags(reply),
        Extract::Lenient => lenient::last_answer(reply, cards, rules),
    }
}

pub(super) fn nothing_found(mode: Extract) -> Flaw {
    let message = match mode {
        Extract::Marked => "has no <answer> tags, \\boxed{} or `Answer:` line",
        Extract::Tags => "has no closed <answer> tags outside <think>",
        Extract::Lenient => "states no expression, and no claim that there is none",
    };
    Flaw::new(Reason::NoAnswer, message)
}
