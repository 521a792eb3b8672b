//! Finds an answer that the reply marks as one.

use itertools::Itertools;
use memchr::memchr2_iter;

use super::speech::{after, after_each, before_first, without_tokens};
use crate::check::read::undecorated;

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";
const FENCE: &str = "```";
const EMPHASIS: [char; 3] = ['*', '_', ' '];

/// The last mark of the strongest kind. A reply that was cut off may leave its only element open.
pub(super) fn any(reply: &str) -> Option<&str> {
    let is_unclosed =
        |inside: &&str| says_something(inside) && before_first(inside, CLOSE).is_none();
    let element =
        last_element(reply).or_else(|| after_each(reply, OPEN).next().filter(is_unclosed));
    innermost(element, reply)
}

/// The last closed `<answer>` element.
pub(super) fn in_tags(reply: &str) -> Option<&str> {
    innermost(Some(last_element(reply)?), reply)
}

/// Looks for each weaker mark inside the one `found` so far or, without one, in the reply.
fn innermost<'r>(mut found: Option<&'r str>, reply: &'r str) -> Option<&'r str> {
    for find in [last_box, last_labelled_line, last_block] {
        found = find(found.unwrap_or(reply)).or(found);
    }
    found.map(without_tokens).map(undecorated)
}

/// A blank mark only shows the format, as in "put it in `<answer>...</answer>`".
fn says_something(inside: &&str) -> bool {
    inside.contains(|c: char| c.is_ascii_digit()) || !undecorated(inside).is_empty()
}

fn last_element(text: &str) -> Option<&str> {
    after_each(text, OPEN).filter_map(|rest| before_first(rest, CLOSE)).find(says_something)
}

fn last_box(text: &str) -> Option<&str> {
    let boxes = after_each(text, "\\boxed").filter_map(|rest| {
        let (inside, mut depth) = (rest.trim_start().strip_prefix('{')?, 1);
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        inside.split(closes).next()
    });
    boxes.find_or_last(says_something)
}

fn last_block(text: &str) -> Option<&str> {
    blocks(text).last()
}

/// Each block of code that says something, with the fence that opens it.
fn blocks(text: &str) -> impl Iterator<Item = &str> {
    let fences = text.match_indices(FENCE).map(|(at, _)| at).chain([text.len()]);
    fences.tuples().map(|(start, end)| &text[start..end]).filter(says_something)
}

/// What follows the label on its line or, if nothing does, the next line or block of code. A label
/// that opens its line beats one in the midst of a sentence.
fn last_labelled_line(text: &str) -> Option<&str> {
    // 0xEF is the first byte of a full-width colon.
    let colons = memchr2_iter(b':', 0xef, text.as_bytes()).rev();
    let labels =
        colons.filter_map(|at| before_label(&text[..at]).zip(text[at..].strip_prefix([':', '：'])));
    let has_words = |text: &str| text.contains(char::is_alphanumeric);
    let (_, rest) = labels.min_by_key(|(before, rest)| (!has_words(rest), !opens_line(before)))?;
    let line = rest.lines().find(|line| has_words(line) || line.contains(FENCE));
    let line = line.unwrap_or(&rest[..0]);
    let opens_block = line.trim_start_matches(EMPHASIS).starts_with(FENCE);
    blocks(rest).next().filter(|_| opens_block).or(Some(line))
}

/// What stands before the word "answer", if `text` ends with it.
fn before_label(text: &str) -> Option<&str> {
    const LABEL: &str = "answer";
    let start = text.trim_end_matches(EMPHASIS).len().checked_sub(LABEL.len())?;
    let (before, word) = text.split_at_checked(start)?;
    after(word, LABEL).and(Some(before))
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
