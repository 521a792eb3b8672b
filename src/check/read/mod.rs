//! Reads one expression or equation, as people and models write it.

mod equation;
mod lex;
mod parse;
mod written;

use std::sync::LazyLock;

use logos::Logos;

pub(crate) use equation::equation;
pub(crate) use lex::{Placed, Token};
pub(super) use parse::{MAX_NODES, parse, too_long};
pub(super) use written::{Spelling, Written};

use super::{Checked, Span};
use crate::puzzle::literal::{MAX_DIGITS, plain_text};
use crate::{BigInt, Op, Rules};

/// The rules for reading a text that is not being judged. The bound keeps its value cheap.
pub(super) static ANY_SIGN: LazyLock<Rules> = LazyLock::new(|| Rules {
    ops: Op::EVERY.to_vec(),
    sqrt: true,
    factorial: true,
    double_factorial: true,
    decimal_point: true,
    max_step: Some(BigInt::from(10).pow(4 * MAX_DIGITS as u32).into()),
    ..Rules::default()
});

/// Reads all of `text` that is not decoration.
pub(super) fn answer(text: &str, rules: &Rules) -> Checked<Written> {
    parse(text, undecorated(text), rules)
}

/// Reads as `rules` do, but refuses no sign.
pub(super) fn with_any_sign(rules: &Rules) -> Rules {
    Rules { left_to_right: rules.left_to_right, repeating: rules.repeating, ..ANY_SIGN.clone() }
}

/// Whether `text` has two numbers and an operator, allowed or not.
pub(super) fn operates(text: &str) -> bool {
    let (mut numbers, mut has_operator) = (0, false);
    Token::lexer(&plain_text(text)).any(|token| {
        match token {
            Ok(Token::Number(_)) | Err(Some(_)) => numbers += 1,
            Ok(Token::Exponent(_)) => (numbers, has_operator) = (numbers + 1, true),
            Ok(
                Token::Op(_) | Token::Prefix(_) | Token::Suffix(_) | Token::Frac | Token::Forbidden,
            ) => has_operator = true,
            _ => {}
        }
        numbers >= 2 && has_operator
    })
}

/// The bytes of `text` that `part` is a slice of.
pub(super) fn span_of(part: &str, text: &str) -> Span {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// The part of an answer inside its spaces, Markdown emphasis, ticks, code fence and final full stop.
pub(super) fn undecorated(text: &str) -> &str {
    let is_bare = |c| matches!(c, '0'..='9' | '(' | ')');
    let inside = text.trim_ascii();
    if inside.starts_with(is_bare) && inside.ends_with(is_bare) {
        return inside;
    }
    let language = inside.strip_prefix("```").and_then(|code| code.split_once('\n'));
    let code = language.filter(|(name, _)| name.trim().chars().all(char::is_alphabetic));
    let mut body = trimmed(code.map_or(text, |(_, code)| code));
    // Stars come in pairs: a lone one is an operator that lacks an operand.
    if body.len() > 1 && body.starts_with('*') && body.ends_with('*') {
        body = body.trim_matches('*');
    }
    trimmed(body.trim_start_matches("**").trim_end_matches("**"))
}

fn trimmed(text: &str) -> &str {
    let is_decoration = |c: char| c.is_whitespace() || "_`\"✅✓✔\u{fe0f}\u{200b}".contains(c);
    text.trim_matches(is_decoration).trim_end_matches(['.', '。'])
}
