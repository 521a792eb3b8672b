//! Finds the answer in a long reply.

use std::ops::Range;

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
    let reply = END_TOKENS.iter().fold(reply.trim_end(), |reply, token| {
        reply.trim_end_matches(token)
    });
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

/// A reply that was cut off may leave its only element open. An empty one only shows the format.
fn last_element(text: &str) -> Option<&str> {
    const OPEN: &str = "<answer>";
    let text = &text[..places(text, "</answer>").next().unwrap_or(text.len())];
    Some(&text[places(text, OPEN).next()? + OPEN.len()..])
        .filter(|inside| !inside.trim().is_empty())
}

fn last_box(text: &str) -> Option<&str> {
    const BOX: &str = "\\boxed";
    let mut afters = text
        .rmatch_indices(BOX)
        .map(|(at, _)| &text[at + BOX.len()..]);
    let inside = afters.find_map(|after| after.trim_start().strip_prefix('{'))?;
    let mut depth = 1;
    let end = inside.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    Some(&inside[..end.unwrap_or(inside.len())])
}

/// What follows the label on its line or, if nothing does, the next line that says something. A
/// label that opens its line beats one in the midst of a sentence.
fn last_labelled_line(text: &str) -> Option<&str> {
    const LABEL: &str = "answer";
    let labels = || {
        places(text, LABEL).filter_map(|at| {
            let after = text[at + LABEL.len()..].trim_start_matches(['*', '_', ' ']);
            Some((&text[..at], after.strip_prefix([':', '：'])?))
        })
    };
    let (_, after) = labels()
        .find(|(before, _)| opens_line(before))
        .or_else(|| labels().next())?;
    let says_something = |line: &&str| line.contains(char::is_alphanumeric) && !is_fence(line);
    Some(after.lines().find(says_something).unwrap_or(""))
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

/// The part of an answer inside its spaces, Markdown emphasis, ticks and final full stop.
pub(super) fn undecorated(text: &str) -> Range<usize> {
    let is_decoration =
        |c: char| c.is_whitespace() || matches!(c, '_' | '`' | '"' | '✅' | '✓' | '✔' | '\u{fe0f}');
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
