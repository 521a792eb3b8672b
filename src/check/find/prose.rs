//! Picks the arithmetic out of prose.

use std::ops::Range;

use crate::check::read::{self, SUPERSCRIPTS, offset};
use crate::check::working::{Step, left_list, unlabelled};
use crate::puzzle::literal::plain;
use crate::{Op, Rules};

/// Every expression and equation that `text` states, in order.
///
/// A sign that the rules forbid stays in its expression: `2^3 * 3` must not be found as `3 * 3`.
pub(in crate::check) fn statements(text: &str, rules: &Rules) -> impl Iterator<Item = Step> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < text.len() {
            let start = at;
            let end = loop {
                let (end, (is_arithmetic, length)) = (at, piece(text, at, rules));
                at += length;
                if !is_arithmetic {
                    break end;
                }
            };
            let Some(equation) = expression_in(text, start..end) else {
                continue;
            };
            let left = left_list(text, equation.end);
            at = left.as_ref().map_or(at, |list| list.end.max(at));
            return Some(Step { equation, left });
        }
        None
    })
}

/// Whether the word, command or character at byte `at` is arithmetic, and its length.
fn piece(text: &str, at: usize, rules: &Rules) -> (bool, usize) {
    let (before, rest) = text.split_at(at);
    let Some(c) = rest.chars().next() else {
        return (false, 0);
    };
    let after = &rest[c.len_utf8()..];
    let letters = |text: &str| text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_arithmetic = match plain(c).unwrap_or(' ') {
        _ if c.is_ascii_alphabetic() => return word(text, at..at + letters(rest)),
        '\\' if letters(after) > 0 => {
            let command = &rest[..c.len_utf8() + letters(after)];
            return (command != "\\text" && read::is_command(command), command.len());
        }
        '\\' if after.starts_with(['(', ')', '[', ']', '\\']) => return (false, c.len_utf8() + 1),
        '\\' if after.starts_with([',', ';', ':', '!']) => return (true, c.len_utf8() + 1),
        // Doubled stars are a power between two operands, and emphasis anywhere else.
        '*' if after.starts_with('*') => {
            return (stands_between(before, &after[1..]), c.len_utf8() + 1);
        }
        ':' => c.is_ascii() && stands_between(before, after),
        '\n' | '\r' => goes_on(after),
        '-' | '=' => !after.starts_with('>'),
        '.' => after
            .starts_with(|c: char| c.is_ascii_digit() || (rules.repeating && "(\\".contains(c))),
        '!' => {
            let next = after.trim_start_matches(' ');
            // Even where factorials are allowed, `= 24!` only exclaims.
            let lead = before.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_allowed = rules.factorial || rules.double_factorial;
            let may_be_last = is_allowed && !lead.trim_end_matches(' ').ends_with('=');
            next.starts_with(['!', '=', ')', '}'])
                || next.starts_with(is_operator)
                || (may_be_last && before.ends_with(|c: char| c.is_numeric() || ")]}!".contains(c)))
        }
        '|' if rules.allows(Op::Join) => {
            ends_operand(before.strip_suffix('|').unwrap_or(before))
                && starts_operand(after.strip_prefix('|').unwrap_or(after))
        }
        c if SUPERSCRIPTS.contains(c) => true,
        c => " \t$`&\\=%^√⁻⌊⌋⌈⌉()[]{}【】🔟".contains(c) || c.is_ascii_digit() || is_operator(c),
    };
    (is_arithmetic, c.len_utf8())
}

/// Whether a line carries on the equation of the one before.
pub(in crate::check) fn goes_on(line: &str) -> bool {
    let line = line.strip_prefix('\n').unwrap_or(line);
    line.trim_start_matches([' ', '\t', '&']).starts_with('=')
}

fn word(text: &str, place: Range<usize>) -> (bool, usize) {
    let (before, after) = (&text[..place.start], &text[place.end..]);
    let is_arithmetic = match &text[place.clone()] {
        "x" | "X" | "mod" => ends_operand(before) && starts_operand(after),
        "A" | "J" | "Q" | "K" => {
            before.trim_end_matches(' ').ends_with(is_operator)
                || after.trim_start_matches(' ').starts_with(is_operator)
        }
        "Step" | "step" => {
            let rest = unlabelled(&text[place.start..]);
            return (false, (offset(rest, text) - place.start).max(place.len()));
        }
        name => read::is_function(name) && starts_operand(after),
    };
    (is_arithmetic, place.len())
}

fn is_operator(c: char) -> bool {
    !c.is_alphabetic() && c != '|' && plain(c).and_then(Op::from_symbol).is_some()
}

/// Whether a mark has an operand on either side, and is spaced as an operator is.
fn stands_between(before: &str, after: &str) -> bool {
    before.ends_with(' ') == after.starts_with(' ') && ends_operand(before) && starts_operand(after)
}

fn ends_operand(text: &str) -> bool {
    let last = text.chars().rev().filter_map(plain).find(|c| *c != ' ');
    last.is_some_and(|c| c.is_numeric() || ")]}!JQKA🔟".contains(c))
}

fn starts_operand(text: &str) -> bool {
    let mut chars = text.chars().filter_map(plain).skip_while(|c| *c == ' ');
    match chars.next() {
        Some('.') => chars.next().is_some_and(|c| c.is_ascii_digit()),
        Some('s') => chars.take(3).eq("qrt".chars()),
        first => first.is_some_and(|c| c.is_ascii_digit() || "([{\\√JQKA🔟".contains(c)),
    }
}

/// The expression in a run of arithmetic, without the punctuation of the sentence around it.
fn expression_in(text: &str, run: Range<usize>) -> Option<Range<usize>> {
    let is_among = |marks: &'static str| {
        move |c: char| plain(c).is_some_and(|c| c.is_whitespace() || marks.contains(c))
    };
    let mut body = text[run.clone()]
        .trim_start_matches(is_among("$`&*=!•)]}"))
        .trim_end_matches(is_among("$`&*=-([{\\"));
    if body.len() < 3 {
        return None;
    }
    body = unlabelled(body);
    // A remark in brackets may begin or end with the expression.
    let count = |bracket| body.matches(bracket).count();
    let (opened, closed) = (count('('), count(')'));
    let nearest_bracket = |c: &char| "()\n".contains(*c);
    if closed > opened && text[..run.start].chars().rev().find(nearest_bracket) == Some('(') {
        body = body.strip_suffix(')').unwrap_or(body);
    } else if opened > closed && text[run.end..].chars().find(nearest_bracket) == Some(')') {
        body = body.strip_prefix('(').unwrap_or(body);
    }
    let start = offset(body, text);
    read::operates(body).then_some(start..start + body.len())
}
