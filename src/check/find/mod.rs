//! Finds the answer in a long reply, in time linear in its length.

mod lenient;
mod marked;
mod prose;
mod speech;

pub(super) use prose::statements;

use super::read::span_of;
use super::{Checked, Extract, Reading, Reason};
use crate::{Number, Rules};

/// Finds the answer in free text: the last `<answer>` element, else the last `\boxed{}`, else the
/// last line with `Answer:`, else the last code fence. Each is also looked for inside the one before
/// it. Reasoning in `<think>` is skipped.
///
/// ```
/// use numgame::extract_answer;
///
/// let reply = "Try <answer>4 + 6</answer>, no: <answer>\\boxed{4 \\times 6}</answer>";
/// assert_eq!(extract_answer(reply), Some("4 \\times 6"));
/// assert_eq!(extract_answer("**Answer:** 4 * 6\nDone."), Some("4 * 6"));
/// assert_eq!(extract_answer("<think>Answer: 4 * 6</think> I give up."), None);
/// ```
pub fn extract_answer(reply: &str) -> Option<&str> {
    marked::any(speech::without_reasoning(reply))
}

impl Reading {
    /// The answer in a reply that has no prompt, or the flaw that it has none.
    pub(super) fn answer<'r>(
        &self,
        reply: &'r str,
        cards: &[Number],
        rules: &Rules,
    ) -> Checked<&'r str> {
        let Some(mode) = self.mode() else {
            // All of it is the answer, up to any special token that ends it.
            return Ok(&reply[..span_of(speech::without_tokens(reply), reply).end]);
        };
        let said = speech::without_reasoning(reply);
        let answer = match mode {
            Extract::Marked => marked::any(said)
                .ok_or("has no <answer> tags, \\boxed{}, `Answer:` line or code fence"),
            Extract::Tags => marked::in_tags(said).ok_or("has no closed <answer> tags"),
            Extract::Lenient => lenient::last_answer(said, cards, rules)
                .ok_or("states no expression, and no claim that there is none,"),
        };
        answer.map_err(|lack| Reason::NoAnswer.flaw(format!("{lack} outside its reasoning")))
    }
}
