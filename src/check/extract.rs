//! Finds the answer in a long reply, and tells a claim that there is none.

use std::ops::Range;

use crate::puzzle::literal::plain_text;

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
    let mut found = None;
    for find in [last_element, last_box, last_labelled_line] {
        found = find(found.unwrap_or(reply)).or(found);
    }
    found.map(|answer| &answer[undecorated(answer)])
}

/// The places of `marker` in any letter case, last first.
fn places<'t>(text: &'t str, marker: &'t str) -> impl Iterator<Item = usize> + 't {
    let windows = text.as_bytes().windows(marker.len()).enumerate().rev();
    windows
        .filter(|(_, window)| window.eq_ignore_ascii_case(marker.as_bytes()))
        .map(|(at, _)| at)
}

/// A reply that was cut off may leave its only element open.
fn last_element(text: &str) -> Option<&str> {
    const OPEN: &str = "<answer>";
    let text = &text[..places(text, "</answer>").next().unwrap_or(text.len())];
    Some(&text[places(text, OPEN).next()? + OPEN.len()..])
}

fn last_box(text: &str) -> Option<&str> {
    const OPEN: &str = "\\boxed{";
    let inside = &text[text.rfind(OPEN)? + OPEN.len()..];
    let mut depth = 1;
    let end = inside.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    Some(&inside[..end.unwrap_or(inside.len())])
}

/// What follows the label on its line or, if nothing does, the next line that says something.
fn last_labelled_line(text: &str) -> Option<&str> {
    const LABEL: &str = "answer";
    let after = places(text, LABEL).find_map(|at| {
        text[at + LABEL.len()..]
            .trim_start_matches(['*', '_', ' '])
            .strip_prefix([':', '：'])
    })?;
    let says_something = |line: &&str| line.contains(char::is_alphanumeric);
    Some(after.lines().find(says_something).unwrap_or(""))
}

/// The part of an answer inside its spaces, Markdown emphasis and final full stop.
pub(super) fn undecorated(text: &str) -> Range<usize> {
    let is_decoration = |c: char| c.is_whitespace() || matches!(c, '_' | '`' | '"');
    let mut body = text
        .trim_matches(is_decoration)
        .trim_end_matches(['.', '。']);
    // Stars come in pairs: a lone one is an operator that lacks an operand.
    let starred = body.len() > 1 && body.starts_with('*') && body.ends_with('*');
    body = if starred {
        body.trim_matches('*')
    } else {
        body
    };
    body = body.trim_start_matches("**").trim_end_matches("**");
    body = body
        .trim_matches(is_decoration)
        .trim_end_matches(['.', '。']);
    let start = body.as_ptr() as usize - text.as_ptr() as usize;
    start..start + body.len()
}

/// Whether an answer is `-1`, or words to the effect of "no solution" with no attempt at one.
pub(super) fn claims_no_solution(answer: &str) -> bool {
    const CLAIMS: [&str; 14] = [
        "no solution",
        "no possible",
        "no valid",
        "no combination",
        "no way",
        "no answer",
        "not possible",
        "impossible",
        "unsolvable",
        "not solvable",
        "does not exist",
        "cannot be made",
        "cannot be obtained",
        "cannot be solved",
    ];
    let answer = plain_text(&answer[undecorated(answer)]);
    let answer = answer.trim_matches(['$', ' ']);
    if answer == "-1" || answer.eq_ignore_ascii_case("none") {
        return true;
    }
    let has_words = answer.bytes().filter(u8::is_ascii_alphabetic).count() > 4;
    has_words && !answer.contains(['+', '*', '/', '×', '÷', '=']) && {
        let answer = answer.to_ascii_lowercase();
        CLAIMS.iter().any(|claim| answer.contains(claim))
    }
}
