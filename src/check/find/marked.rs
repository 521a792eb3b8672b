//! Finds an answer that the reply marks as one.

use memchr::{memrchr_iter, memrchr2};

use super::speech::{first_tag, is_at, last_tag, without_tokens};
use crate::check::read::undecorated;

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";
const FENCE: &str = "```";

/// The last mark of the strongest kind. A reply that was cut off may leave its only element open.
pub(super) fn any(reply: &str) -> Option<&str> {
    let unclosed = || {
        let inside = &reply[last_tag(reply, OPEN)? + OPEN.len()..];
        Some(inside).filter(|inside| !is_blank(inside) && last_tag(inside, CLOSE).is_none())
    };
    innermost(last_element(reply).or_else(unclosed), reply)
}

/// The last closed `<answer>` element.
pub(super) fn in_tags(reply: &str) -> Option<&str> {
    innermost(Some(last_element(reply)?), reply)
}

/// Looks for the weaker marks inside `element` or, without one, in the reply.
fn innermost<'r>(element: Option<&'r str>, reply: &'r str) -> Option<&'r str> {
    let boxed = last_box(element.unwrap_or(reply)).or(element);
    let labelled = last_labelled_line(boxed.unwrap_or(reply)).or(boxed);
    let answer = without_tokens(blocks(labelled.unwrap_or(reply)).last().or(labelled)?);
    Some(&answer[undecorated(answer)])
}

/// A blank mark only shows the format, as in "put it in `<answer>...</answer>`".
fn is_blank(inside: &str) -> bool {
    !inside.contains(|c: char| c.is_ascii_digit()) && undecorated(inside).is_empty()
}

fn last_element(mut text: &str) -> Option<&str> {
    while let Some(start) = last_tag(text, OPEN) {
        let rest = &text[start + OPEN.len()..];
        let inside = first_tag(rest, CLOSE).map(|end| &rest[..end]);
        if inside.is_some_and(|inside| !is_blank(inside)) {
            return inside;
        }
        text = &text[..start];
    }
    None
}

/// Each block of code that says something, with the fence that opens it.
fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let mut fences = text.match_indices(FENCE).map(|(at, _)| at);
    let blocks = std::iter::from_fn(move || {
        let start = fences.next()?;
        Some(&text[start..fences.next().unwrap_or(text.len())])
    });
    blocks.filter(|block| !is_blank(block))
}

fn last_box(text: &str) -> Option<&str> {
    const BOX: &str = "\\boxed";
    let (mut end, mut blank) = (text.len(), None);
    for at in memrchr_iter(b'\\', text.as_bytes()) {
        let after = text[at..end].strip_prefix(BOX);
        let Some(inside) = after.and_then(|after| after.trim_start().strip_prefix('{')) else {
            continue;
        };
        let mut depth = 1;
        let length = inside.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let inside = &inside[..length.unwrap_or(inside.len())];
        if !is_blank(inside) {
            return Some(inside);
        }
        (end, blank) = (at, Some(inside));
    }
    blank
}

/// What follows the label on its line or, if nothing does, the next line or block of code. A label
/// that opens its line beats one in the midst of a sentence.
fn last_labelled_line(text: &str) -> Option<&str> {
    let (mut chosen, mut blank) = (None, None);
    let mut rest = text;
    // 0xEF is the first byte of a full-width colon.
    while let Some(at) = memrchr2(b':', 0xef, rest.as_bytes()) {
        rest = &text[..at];
        let Some((before, after)) = before_label(rest).zip(text[at..].strip_prefix([':', '：']))
        else {
            continue;
        };
        if !after.contains(char::is_alphanumeric) {
            blank = Some(&after[..0]);
        } else if opens_line(before) {
            chosen = Some(after);
            break;
        } else {
            chosen = chosen.or(Some(after));
        }
    }
    let after = chosen.or(blank)?;
    let says_something = |line: &&str| line.contains(char::is_alphanumeric) || line.contains(FENCE);
    let line = after.lines().find(says_something).unwrap_or(&after[..0]);
    let opens_block = line.trim_start_matches(['*', '_', ' ']).starts_with(FENCE);
    blocks(after).next().filter(|_| opens_block).or(Some(line))
}

/// What stands before the word "answer", if `text` ends with it.
fn before_label(text: &str) -> Option<&str> {
    const LABEL: &str = "answer";
    let text = text.trim_end_matches(['*', '_', ' ']);
    let start = text.len().checked_sub(LABEL.len())?;
    is_at(text, start, LABEL).then(|| &text[..start])
}

/// Whether at most one word, such as "Final", stands on the last line of `before`.
fn opens_line(before: &str) -> bool {
    let is_mark = |c: char| c != '\n' && !c.is_alphabetic();
    let rest = before
        .trim_end_matches(is_mark)
        .trim_end_matches(char::is_alphabetic)
        .trim_end_matches(is_mark);
    rest.is_empty() || rest.ends_with('\n')
}
