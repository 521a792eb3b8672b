//! Cuts working into steps.
//!
//! ```text
//! working = [heading] step {(line end | "," | ";") step} [summary]
//! step    = [label] equation ["(left:" numbers ")"]
//! label   = "1." | "1)" | "(1)" | "Step 1:" | bullet | "then"
//! ```

use std::ops::Range;

use super::{MAX_STEPS, Step};
use crate::Rules;
use crate::check::find::{goes_on, statements};
use crate::check::read::{offset, operates, undecorated};
use crate::puzzle::literal::plain;

/// The steps of an answer, if it has at least `fewest` equations. A part that is no equation is kept, and
/// fails when it is read.
pub(in crate::check) fn listed(text: &str, fewest: usize) -> Option<Vec<Step>> {
    if text.bytes().all(|c| c.is_ascii() && c != b'=') {
        return None;
    }
    equals_signs(text).nth(fewest - 1)?;
    let steps = parts(text);
    let mut equations = steps.iter().filter(|step| is_equation(text, step));
    equations.nth(fewest - 1)?;
    Some(steps)
}

/// Each part of `text`, taken as a step.
pub(super) fn parts(text: &str) -> Vec<Step> {
    let body = unwrapped(text);
    let (mut at, mut steps) = (offset(body, text), Vec::new());
    let text = &text[..at + body.len()];
    while at < text.len() && steps.len() <= MAX_STEPS {
        let (end, left, next) = end_of_step(text, at);
        let part = text[at..end].trim_matches([' ', '\'', '"']);
        let equation = unlabelled(&part[undecorated(part)]);
        if !is_heading(equation) {
            let (start, inner) = (offset(equation, text), undecorated(equation));
            let equation = start + inner.start..start + inner.end;
            steps.push(Step { equation, left });
        }
        at = next;
    }
    steps
}

/// The equations that stand among the words of `text`.
pub(in crate::check) fn in_prose(text: &str, rules: &Rules) -> Vec<Step> {
    let equations = statements(text, rules).filter(|step| is_equation(text, step));
    equations.take(MAX_STEPS + 1).collect()
}

fn equals_signs(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| plain(c) == Some('='))
}

fn is_equation(text: &str, step: &Step) -> bool {
    equals_signs(&text[step.equation.clone()]).next().is_some()
}

/// The items of a list that was written out as text, as in `['7*5=35', '35-3=32']`.
fn unwrapped(text: &str) -> &str {
    let items = text.trim().strip_prefix('[');
    let items = items.filter(|items| items.trim_start().starts_with(['\'', '"']));
    (items.and_then(|items| items.strip_suffix(']'))).unwrap_or(text)
}

/// Where the equation from byte `start` ends, its list, and where the next step may start.
fn end_of_step(text: &str, start: usize) -> (usize, Option<Range<usize>>, usize) {
    let mut chars = text[start..].char_indices().map(|(at, c)| (start + at, c));
    while let Some((at, c)) = chars.next() {
        let next = at + c.len_utf8();
        let c = plain(c).unwrap_or(' ');
        if matches!(c, '(' | '[' | ',')
            && let Some(list) = left_list(text, at)
        {
            return (at, Some(list.clone()), list.end);
        }
        match c {
            ',' | ';' => return (at, None, next),
            '\n' | '\r' if !goes_on(&text[next..]) => return (at, None, next),
            // In LaTeX, `\\` ends a line, and `\,` is a space.
            '\\' if chars.next().is_some_and(|(_, escaped)| escaped == '\\') => {
                return (at, None, next + 1);
            }
            _ => {}
        }
    }
    (text.len(), None, text.len())
}

/// The numbers of a `(left: 3 35)` that follows byte `at`, with its closing bracket if it has one.
pub(in crate::check) fn left_list(text: &str, at: usize) -> Option<Range<usize>> {
    let rest = text[at..].trim_start_matches([' ', '*', '$', '`']);
    let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start_matches(' ');
    let inside = rest.strip_prefix(['(', '[', '（']);
    let labelled =
        ["left", "remaining"].iter().find_map(|label| after_word(inside.unwrap_or(rest), label))?;
    let list = labelled.strip_prefix([':', '：']).or(inside.and(Some(labelled)))?;
    let end = list.find(|c| "\r\n;)]）".contains(c));
    let closer = end.and_then(|end| list[end..].chars().next());
    let closer = closer.filter(|c| ")]）".contains(*c));
    let start = offset(list, text);
    Some(start..start + end.unwrap_or(list.len()) + closer.map_or(0, char::len_utf8))
}

/// What follows `word`, if `text` starts with it in any letter case.
fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = text.split_at_checked(word.len())?;
    (first.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// The words that may lead into a step or a summary, in the order in which they would stand.
#[rustfmt::skip]
const LEADING_WORDS: [&str; 17] = [
    "and", "first", "then", "next", "finally", "so", "thus", "hence", "therefore", "the", "final",
    "answer", "expression", "equation", "solution", "result", "is",
];

/// A step without its bullet, its number, or a word such as "then".
pub(in crate::check) fn unlabelled(step: &str) -> &str {
    let bullet = ["- ", "* ", "• "].iter().find_map(|b| step.strip_prefix(b));
    let mut step = bullet.unwrap_or(step).trim_start();
    for word in LEADING_WORDS {
        let rest = after_word(step, word);
        step = rest.map_or(step, |rest| rest.trim_start_matches([':', '*', ' ']));
    }
    unnumbered(step).map_or(step, str::trim_start)
}

fn unnumbered(step: &str) -> Option<&str> {
    fn after_digits(text: &str) -> Option<&str> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(rest).filter(|rest| rest.len() < text.len())
    }
    if let Some(rest) = after_word(step.trim_start_matches('*'), "step") {
        let rest = after_digits(rest.trim_start_matches(' '))?;
        let rest = rest.trim_start_matches([':', '：', '.', ')', '*', ' ']);
        return Some(rest.strip_prefix("- ").unwrap_or(rest));
    }
    // A full stop can only be a label's. A colon may divide, and the other marks may end an operand.
    let mark = after_digits(step.strip_prefix('(').unwrap_or(step))?;
    let after = |marks: &[&str]| marks.iter().find_map(|end| mark.strip_prefix(end));
    let is_operand = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit() || c == '(');
    let is_step = |rest: &str| rest.is_empty() || (rest.starts_with(' ') && operates(rest));
    match step.starts_with('(') {
        true => after(&[") "]).filter(is_operand),
        false => after(&[". ", ")"])
            .or_else(|| after(&[":"]).filter(|rest| is_step(rest)))
            .or_else(|| after(&["\u{fe0f}\u{20e3} ", "\u{20e3} "]).filter(is_operand)),
    }
}

/// Whether a part only leads in or decorates, as `Steps:` and a code fence do.
fn is_heading(part: &str) -> bool {
    let is_fence = ["text", "plaintext", "python", "math"].contains(&part);
    let is_latex = part.starts_with("\\begin{") || part.starts_with("\\end{");
    let has_no_sum = !part.contains(|c: char| c.is_numeric() || c == '=');
    has_no_sum
        && (is_fence || is_latex || part.ends_with(':') || !part.contains(char::is_alphabetic))
}
