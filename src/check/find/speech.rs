//! What a model says, as against what it thinks and the tokens that frame its turn.

use logos::Logos;
use memchr::{memchr_iter, memrchr_iter};

#[derive(Logos)]
enum Special {
    /// Most have a bar, as `<|return|>` has. A stray closing tag ends an answer too.
    #[regex("<[^ <>]*[|｜][^ <>]*>")]
    #[regex("(?i)<(end_of_turn|end_of_utterance|eos|pad|/s|/answer)>")]
    Token,
}

/// What follows the last `</think>`, up to a `<think>` that is never closed.
pub(super) fn without_reasoning(reply: &str) -> &str {
    let said = after_each(reply, "</think>").next().unwrap_or(reply);
    before_first(said, "<think>").unwrap_or(said)
}

/// The first stretch of `answer` that says something, between any special tokens.
pub(super) fn without_tokens(answer: &str) -> &str {
    let mut start = 0;
    for at in memchr_iter(b'<', answer.as_bytes()) {
        let mut lexer = Special::lexer(&answer[at..]);
        if let Some(Ok(Special::Token)) = lexer.next() {
            if !answer[start..at].trim().is_empty() {
                return &answer[start..at];
            }
            start = at + lexer.span().end;
        }
    }
    &answer[start..]
}

/// What follows `word`, if `text` starts with it in any letter case.
pub(super) fn after<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = text.split_at_checked(word.len())?;
    first.eq_ignore_ascii_case(word).then_some(rest)
}

/// From the last `tag` to the first, what follows each, up to the next. A tag starts with no letter.
pub(super) fn after_each<'t>(text: &'t str, tag: &str) -> impl Iterator<Item = &'t str> {
    let mut end = text.len();
    memrchr_iter(tag.as_bytes()[0], text.as_bytes())
        .filter_map(move |at| after(&text[at..end], tag).inspect(|_| end = at))
}

pub(super) fn before_first<'t>(text: &'t str, tag: &str) -> Option<&'t str> {
    let at = memchr_iter(b'<', text.as_bytes()).find(|&at| after(&text[at..], tag).is_some())?;
    Some(&text[..at])
}
