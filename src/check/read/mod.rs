//! Reads one expression or equation, as people and models write it.

mod equation;
mod lex;
mod parse;
mod repeating;
mod written;

use std::ops::Range;
use std::sync::LazyLock;

pub(super) use equation::equation;
pub(crate) use equation::{Piece, Placed, pieces};
pub(super) use lex::{SUPERSCRIPTS, is_command, is_function};
pub(super) use parse::{MAX_NODES, parse, too_long};
pub(super) use written::{Spelling, Written, value};

use self::lex::{Lexer, Token};
use super::Reason;
use crate::puzzle::literal::MAX_DIGITS;
use crate::{BigInt, Op, Rules};

/// The rules for reading a text that is not being judged. The bound keeps its value cheap.
pub(super) static ANY_SIGN: LazyLock<Rules> = LazyLock::new(|| Rules {
    ops: Op::EVERY.to_vec(),
    sqrt: true,
    factorial: true,
    double_factorial: true,
    max_step: Some(BigInt::from(10).pow(4 * MAX_DIGITS as u32).into()),
    ..Rules::default()
});

/// Reads as `rules` do, but refuses no sign.
pub(super) fn with_any_sign(rules: &Rules) -> Rules {
    Rules { left_to_right: rules.left_to_right, repeating: rules.repeating, ..ANY_SIGN.clone() }
}

/// Whether `text` has two numbers and an operator, allowed or not.
pub(super) fn operates(text: &str) -> bool {
    let mut lexer = Lexer::new(text, 0, &ANY_SIGN);
    let (mut numbers, mut has_operator) = (0, false);
    while numbers < 2 || !has_operator {
        match lexer.next().map_err(|flaw| flaw.reason) {
            Ok((Token::End, _)) => return false,
            Ok((Token::Number(_), _)) | Err(Reason::WrongNumbers) => numbers += 1,
            Ok((Token::Exponent(..), _)) => (numbers, has_operator) = (numbers + 1, true),
            Ok((Token::Open(_) | Token::Close(_) | Token::Equals | Token::Blank, _))
            | Err(Reason::Syntax) => {}
            _ => has_operator = true,
        }
    }
    true
}

/// The byte of `text` at which `part`, a slice of it, starts.
pub(super) fn offset(part: &str, text: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// The part of an answer inside its spaces, Markdown emphasis, ticks, code fence and final full stop.
pub(super) fn undecorated(text: &str) -> Range<usize> {
    let is_bare = |c: char| c.is_ascii_digit() || c == '(' || c == ')';
    let inside = text.trim_ascii();
    if inside.starts_with(is_bare) && inside.ends_with(is_bare) {
        let start = offset(inside, text);
        return start..start + inside.len();
    }
    let is_decoration = |c: char| {
        c.is_whitespace()
            || matches!(c, '_' | '`' | '"' | '✅' | '✓' | '✔' | '\u{fe0f}' | '\u{200b}')
    };
    let language = inside.strip_prefix("```").and_then(|code| code.split_once('\n'));
    let code = language.filter(|(name, _)| name.trim().chars().all(char::is_alphabetic));
    let mut body = code.map_or(text, |(_, code)| code);
    body = body.trim_matches(is_decoration).trim_end_matches(['.', '。']);
    // Stars come in pairs: a lone one is an operator that lacks an operand.
    let starred = body.len() > 1 && body.starts_with('*') && body.ends_with('*');
    body = if starred { body.trim_matches('*') } else { body };
    body = body.trim_start_matches("**").trim_end_matches("**");
    body = body.trim_matches(is_decoration).trim_end_matches(['.', '。']);
    let start = offset(body, text);
    start..start + body.len()
}
