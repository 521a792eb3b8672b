//! Picks the arithmetic out of prose.

use logos::{Lexer, Logos};

use crate::check::Span;
use crate::check::read::{self, Token, span_of};
use crate::check::working::{Step, left_list, unlabelled};
use crate::puzzle::literal::plain;
use crate::{Op, Rules};

/// A piece of prose. Most kinds are arithmetic only in some company.
#[derive(Logos)]
enum Piece {
    /// A space in LaTeX, a decimal point, or the start of a line that carries on an equation.
    #[regex(r"\\[,;:!]|[.．][0-9]|[\r\n]\n?[ \t&]*=")]
    Arithmetic,
    #[regex(r"\\[()\[\]\\]|\\text|[-=]>|[Ss]tep *[0-9]+[:：.)* ]*(- )?")]
    #[regex("[a-zA-Z]+", priority = 1)]
    Words,
    #[regex(r"\\[a-zA-Z]+", priority = 1)]
    Command,
    #[regex("sqrt|log|ln|pow|abs|floor|ceil|factorial")]
    Function,
    #[regex("[xX]|mod")]
    Infix,
    /// Doubled stars are a power between two operands, and emphasis anywhere else. A colon divides.
    #[regex(r"\*\*|:")]
    Punctuation,
    #[regex(r"[|｜][|｜]?")]
    Bars,
    #[regex("[AJQK]")]
    Card,
    #[regex("[!！❗❕]")]
    Exclamation,
    #[token(".")]
    Point,
    #[regex("(?s).", priority = 0)]
    Character,
}

/// Every expression and equation that `text` states, in order.
///
/// A sign that the rules forbid stays in its expression: `2^3 * 3` must not be found as `3 * 3`.
pub(in crate::check) fn statements<'t>(
    text: &'t str,
    rules: &Rules,
) -> impl Iterator<Item = Step<'t>> {
    let mut lexer = Piece::lexer(text);
    std::iter::from_fn(move || {
        while !lexer.remainder().is_empty() {
            let start = lexer.span().end;
            while next_is_arithmetic(&mut lexer, rules) {}
            if let Some(equation) = expression_in(text, start..lexer.span().start) {
                let step = Step { equation, left: left_list(&text[span_of(equation, text).end..]) };
                lexer.bump(step.end(text).saturating_sub(lexer.span().end));
                return Some(step);
            }
        }
        None
    })
}

fn next_is_arithmetic(lexer: &mut Lexer<Piece>, rules: &Rules) -> bool {
    let Some(Ok(piece)) = lexer.next() else {
        return false;
    };
    let (before, after) = (&lexer.source()[..lexer.span().start], lexer.remainder());
    let is_between_operands = || ends_operand(before) && starts_operand(after);
    match piece {
        Piece::Arithmetic => true,
        Piece::Words => false,
        Piece::Command => Token::lexer(lexer.slice()).next() != Some(Ok(Token::Word)),
        Piece::Function => starts_operand(after),
        Piece::Infix => is_between_operands(),
        Piece::Punctuation => {
            before.ends_with(' ') == after.starts_with(' ') && is_between_operands()
        }
        Piece::Bars => rules.allows(Op::Join) && is_between_operands(),
        Piece::Card => {
            before.trim_end_matches(' ').ends_with(is_operator)
                || after.trim_start_matches(' ').starts_with(is_operator)
        }
        Piece::Exclamation => is_factorial(before, after, rules),
        Piece::Point => rules.repeating && after.starts_with(['(', '\\']),
        Piece::Character => lexer.slice().chars().filter_map(plain).all(|c| {
            "0123456789🔟⁰¹²³⁴⁵⁶⁷⁸⁹⁻ \t$`&\\=%√⌊⌋⌈⌉()[]{}【】".contains(c) || is_operator(c)
        }),
    }
}

/// Even where factorials are allowed, `= 24!` only exclaims.
fn is_factorial(before: &str, after: &str, rules: &Rules) -> bool {
    let goes_on =
        after.trim_start_matches(' ').starts_with(|c| "!=)}".contains(c) || is_operator(c));
    let is_result = before.trim_end_matches(char::is_numeric).trim_end_matches(' ').ends_with('=');
    let has_operand = before.ends_with(|c: char| c.is_numeric() || ")]}!".contains(c));
    goes_on || ((rules.factorial || rules.double_factorial) && has_operand && !is_result)
}

fn is_operator(c: char) -> bool {
    !c.is_alphabetic() && c != '|' && plain(c).and_then(Op::from_symbol).is_some()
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
        first => first.is_some_and(|c| "0123456789([{\\√JQKA🔟".contains(c)),
    }
}

/// The expression in a run of arithmetic, without the punctuation of the sentence around it.
fn expression_in(text: &str, run: Span) -> Option<&str> {
    let is_among = |marks: &'static str| {
        move |c| plain(c).is_some_and(|c| c.is_whitespace() || marks.contains(c))
    };
    let mut body = text[run.clone()]
        .trim_start_matches(is_among("$`&*=!•)]}"))
        .trim_end_matches(is_among("$`&*=-([{\\"));
    if body.len() < 3 {
        return None;
    }
    body = unlabelled(body);
    // A remark in brackets may begin or end with the expression.
    let (opened, closed) = (body.matches('(').count(), body.matches(')').count());
    let brackets = ['(', ')', '\n'];
    if closed > opened && text[..run.start].matches(brackets).next_back() == Some("(") {
        body = body.strip_suffix(')').unwrap_or(body);
    } else if opened > closed && text[run.end..].matches(brackets).next() == Some(")") {
        body = body.strip_prefix('(').unwrap_or(body);
    }
    read::operates(body).then_some(body)
}
