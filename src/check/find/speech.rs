//! What a model says, as against what it thinks and the tokens that frame its turn.

use memchr::{memchr_iter, memrchr_iter};

use crate::check::read::offset;

/// The special tokens that have no bar, as `<|return|>` has. A stray closing tag ends an answer too.
const NAMED_TOKENS: [&str; 6] =
    ["<end_of_turn>", "<eos>", "<pad>", "</s>", "<end_of_utterance>", "</answer>"];

/// The bytes of the longest special token.
const LONGEST_TOKEN: usize = 40;

/// What follows the last `</think>`, up to a `<think>` that is never closed.
pub(super) fn without_reasoning(reply: &str) -> &str {
    const CLOSE: &str = "</think>";
    let said = &reply[last_tag(reply, CLOSE).map_or(0, |at| at + CLOSE.len())..];
    &said[..first_tag(said, "<think>").unwrap_or(said.len())]
}

/// `answer` up to the special token that ends it, if one does.
pub(in crate::check) fn before_end(answer: &str) -> &str {
    let said = without_tokens(answer);
    &answer[..offset(said, answer) + said.len()]
}

/// The first stretch of `answer` that says something, between any special tokens.
pub(super) fn without_tokens(answer: &str) -> &str {
    let mut start = 0;
    for at in memchr_iter(b'<', answer.as_bytes()) {
        match token_length(&answer[at..]).filter(|_| at >= start) {
            Some(length) if answer[start..at].trim().is_empty() => start = at + length,
            Some(_) => return &answer[start..at],
            None => {}
        }
    }
    &answer[start..]
}

fn token_length(text: &str) -> Option<usize> {
    let length = 1 + text.bytes().take(LONGEST_TOKEN).position(|byte| byte == b'>')?;
    let token = &text[..length];
    let is_barred = token.contains(['|', '｜']) && !token.contains(' ');
    let is_named = NAMED_TOKENS.iter().any(|name| token.eq_ignore_ascii_case(name));
    (is_barred || is_named).then_some(length)
}

/// Whether `marker` stands at byte `at`, in any letter case.
#[inline]
pub(super) fn is_at(text: &str, at: usize, marker: &str) -> bool {
    let here = text.as_bytes().get(at..at + marker.len());
    here.is_some_and(|here| here.eq_ignore_ascii_case(marker.as_bytes()))
}

#[inline]
pub(super) fn first_tag(text: &str, tag: &str) -> Option<usize> {
    memchr_iter(b'<', text.as_bytes()).find(|&at| is_at(text, at, tag))
}

#[inline]
pub(super) fn last_tag(text: &str, tag: &str) -> Option<usize> {
    memrchr_iter(b'<', text.as_bytes()).find(|&at| is_at(text, at, tag))
}
