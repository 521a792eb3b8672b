//! Finds an answer that the reply marks as one.

use memchr::{memchr_iter, memrchr_iter, memrchr2};

use crate::check::read::undecorated;

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";

/// What a model's raw output may end with.
const END_TOKENS: [&str; 4] = ["<|endoftext|>", "<|im_end|>", "<|eot_id|>", "</s>"];

/// Finds the answer in free text: the last `<answer>` element, else the last `\boxed{}`, else the
/// last line with `Answer:`. Each is also looked for inside the one before it.
///
/// ```
/// use numgame::extract_answer;
///
/// let reply = "Try <answer>4 + 6</answer>, no: <answer>\\boxed{4 \\times 6}</answer>";
/// assert_eq!(extract_answer(reply), Some("4 \\times 6"));
/// assert_eq!(extract_answer("**Answer:** 4 * 6\nDone."), Some("4 * 6"));
/// assert_eq!(extract_answer("I give up."), None);
/// ```
pub fn extract_answer(reply: &str) -> Option<&str> {
    let reply = without_end(reply);
    innermost(last_element(reply), reply)
}

/// The last closed `<answer>` element outside `<think>`.
pub(super) fn in_tags(reply: &str) -> Option<&str> {
    let (mut found, mut opened) = (None, None);
    let (mut is_thinking, mut has_thought) = (false, false);
    for at in memchr_iter(b'<', reply.as_bytes()) {
        if is_at(reply, at, "<think>") {
            (is_thinking, has_thought, opened) = (true, true, None);
        } else if is_at(reply, at, "</think>") {
            // A prompt may open the thought, and then all before its end is part of it.
            found = found.filter(|_| has_thought);
            (is_thinking, has_thought, opened) = (false, true, None);
        } else if is_at(reply, at, OPEN) && !is_thinking {
            opened = Some(at + OPEN.len());
        } else if is_at(reply, at, CLOSE) {
            let inside = opened.take().map(|start| &reply[start..at]);
            found = inside.filter(|inside| !is_blank(inside)).or(found);
        }
    }
    innermost(Some(found?), reply)
}

pub(super) fn without_end(reply: &str) -> &str {
    let mut reply = reply.trim_end();
    for token in END_TOKENS {
        while let Some(rest) = reply.strip_suffix(token) {
            reply = rest;
        }
    }
    reply
}

/// Looks for the weaker marks inside `element` or, without one, in the reply.
fn innermost<'r>(element: Option<&'r str>, reply: &'r str) -> Option<&'r str> {
    let boxed = last_box(element.unwrap_or(reply)).or(element);
    let answer = last_labelled_line(boxed.unwrap_or(reply)).or(boxed)?;
    Some(&answer[undecorated(answer)])
}

/// Whether `marker` stands at byte `at`, in any letter case.
#[inline]
fn is_at(text: &str, at: usize, marker: &str) -> bool {
    let here = text.as_bytes().get(at..at + marker.len());
    here.is_some_and(|here| here.eq_ignore_ascii_case(marker.as_bytes()))
}

#[inline]
fn last_tag(text: &str, tag: &str) -> Option<usize> {
    memrchr_iter(b'<', text.as_bytes()).find(|&at| is_at(text, at, tag))
}

/// A blank mark only shows the format, as in "put it in `<answer>...</answer>`".
fn is_blank(inside: &str) -> bool {
    !inside.contains(|c: char| c.is_ascii_digit()) && undecorated(inside).is_empty()
}

/// A reply that was cut off may leave its only element open.
fn last_element(mut text: &str) -> Option<&str> {
    let mut end = last_tag(text, CLOSE).unwrap_or(text.len());
    loop {
        let start = last_tag(&text[..end], OPEN)?;
        let inside = &text[start + OPEN.len()..end];
        if !is_blank(inside) {
            return Some(inside);
        }
        text = &text[..start];
        end = last_tag(text, CLOSE)?;
    }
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

/// What follows the label on its line or, if nothing does, the next line that says something. A
/// label that opens its line beats one in the midst of a sentence.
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
    let says_something = |line: &&str| line.contains(char::is_alphanumeric) && !is_fence(line);
    Some(after.lines().find(says_something).unwrap_or(&after[..0]))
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

fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|language| language.chars().all(char::is_alphabetic))
}
