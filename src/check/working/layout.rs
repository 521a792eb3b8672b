//! Cuts working into steps.
//!
//! ```text
//! working = [heading] step {(line end | "," | ";") step} [summary]
//! step    = [label] equation ["(left:" numbers ")"]
//! label   = "1." | "1)" | "(1)" | "Step 1:" | bullet | "then"
//! ```

use logos::Logos;

use super::{MAX_STEPS, Step};
use crate::Rules;
use crate::check::find::statements;
use crate::check::read::{operates, span_of, undecorated};
use crate::puzzle::literal::plain;

/// What may lead into a step, a summary or a list.
#[derive(Logos)]
enum Lead {
    #[regex("[-*•] ")]
    Bullet,
    #[regex("(?i)(and|first|then|next|finally|so|thus|hence|therefore)[:* ]*")]
    #[regex("(?i)(the|final|answer|expression|equation|solution|result|is)[:* ]*")]
    Word,
    /// It keeps "so" from being found in "solve".
    #[regex("[a-zA-Z]+", priority = 0)]
    OtherWord,
    #[regex(r"\**(?i:step) *[0-9]+[:：.)* ]*(- )?|[0-9]+(\. |\))")]
    Number,
    /// A number in brackets or on a keycap, which may be an operand.
    #[regex("\\([0-9]+\\) |[0-9]+\u{fe0f}?\u{20e3} ")]
    NumberOrOperand,
    #[regex("[0-9]+:")]
    NumberOrDividend,
    #[regex(r"(?i)[ *$`]*(, *)?([(\[（](left|remaining)[:：]?|(left|remaining)[:：])")]
    List,
}

/// The lead that `text` starts with, and what follows it.
fn lead(text: &str) -> Option<(Lead, &str)> {
    let mut lexer = Lead::lexer(text);
    Some((lexer.next()?.ok()?, lexer.remainder()))
}

/// Where an equation may end.
#[derive(Logos)]
#[logos(skip r"\\[^\\]|[\r\n]\n?[ \t&]*=")]
enum Break {
    /// In LaTeX, `\\` ends a line, though `\,` is a space. A line that starts with `=` carries on.
    #[regex(r"[,;，；、\r\n]|\\\\")]
    Separator,
    #[regex(r"[(\[（]")]
    Bracket,
}

/// The steps of an answer, if it has at least `fewest` equations. A part that is no equation is kept,
/// and fails when it is read.
pub(in crate::check) fn listed(text: &str, fewest: usize) -> Option<Vec<Step<'_>>> {
    equals_signs(text).nth(fewest - 1)?;
    Some(parts(text)).filter(|steps| steps.iter().filter(|it| is_equation(it)).count() >= fewest)
}

/// Each part of `text`, taken as a step.
pub(super) fn parts(text: &str) -> Vec<Step<'_>> {
    let (mut rest, mut steps) = (unwrapped(text), Vec::new());
    while !rest.is_empty() && steps.len() <= MAX_STEPS {
        let (part, left, next) = split_step(rest);
        let equation = unlabelled(undecorated(part.trim_matches([' ', '\'', '"'])));
        if !is_heading(equation) {
            steps.push(Step { equation: undecorated(equation), left });
        }
        rest = next;
    }
    steps
}

/// The equations that stand among the words of `text`.
pub(in crate::check) fn in_prose<'t>(text: &'t str, rules: &Rules) -> Vec<Step<'t>> {
    statements(text, rules).filter(is_equation).take(MAX_STEPS + 1).collect()
}

fn equals_signs(text: &str) -> impl Iterator {
    text.chars().filter(|&c| plain(c) == Some('='))
}

fn is_equation(step: &Step) -> bool {
    equals_signs(step.equation).next().is_some()
}

/// The items of a list that was written out as text, as in `['7*5=35', '35-3=32']`.
fn unwrapped(text: &str) -> &str {
    let items = text.trim().strip_prefix('[').and_then(|items| items.strip_suffix(']'));
    items.filter(|items| items.trim_start().starts_with(['\'', '"'])).unwrap_or(text)
}

/// The first part of `text`, its list, and what follows them.
fn split_step(text: &str) -> (&str, Option<&str>, &str) {
    for (token, span) in Break::lexer(text).spanned().filter(|(token, _)| token.is_ok()) {
        let (part, rest) = text.split_at(span.start);
        if let Some(list) = left_list(rest) {
            return (part, Some(list), &text[span_of(list, text).end..]);
        } else if let Ok(Break::Separator) = token {
            return (part, None, &text[span.end..]);
        }
    }
    (text, None, "")
}

/// The numbers of a `(left: 3 35)` that `text` starts with, and its closing bracket if it has one.
pub(in crate::check) fn left_list(text: &str) -> Option<&str> {
    let (Lead::List, list) = lead(text)? else {
        return None;
    };
    let end = list.trim_start_matches(|c| !"\r\n;)]）".contains(c));
    let rest = end.strip_prefix([')', ']', '）']).unwrap_or(end);
    list.strip_suffix(rest).filter(|list| !list.starts_with(char::is_lowercase))
}

/// A step without its bullet, its number, or a word such as "then".
pub(in crate::check) fn unlabelled(mut step: &str) -> &str {
    if let Some((Lead::Bullet, rest)) = lead(step) {
        step = rest;
    }
    step = step.trim_start();
    while let Some((Lead::Word, rest)) = lead(step) {
        step = rest;
    }
    let rest = lead(step).filter(|(lead, rest)| match lead {
        Lead::Number => true,
        Lead::NumberOrOperand => rest.starts_with(|c| matches!(c, '0'..='9' | '(')),
        Lead::NumberOrDividend => rest.is_empty() || (rest.starts_with(' ') && operates(rest)),
        _ => false,
    });
    rest.map_or(step, |(_, rest)| rest.trim_start())
}

/// Whether a part only leads in or decorates, as `Steps:` and a code fence do.
fn is_heading(part: &str) -> bool {
    let is_fence = ["text", "plaintext", "python", "math"].contains(&part);
    let is_latex = part.starts_with("\\begin{") || part.starts_with("\\end{");
    let has_no_sum = !part.contains(|c: char| c.is_numeric() || c == '=');
    has_no_sum
        && (is_fence || is_latex || part.ends_with(':') || !part.contains(char::is_alphabetic))
}
