//! Reads one expression, as people and models write it, and audits it.

mod lex;
mod parse;
mod readings;
mod written;

use std::ops::Range;

use smallvec::SmallVec;

pub(super) use lex::{is_command, is_function};
pub(super) use parse::{MAX_NODES, parse, too_long};
pub(super) use written::{Spelling, Written, value};

use self::lex::{Lexer, Token};
use super::{Flaw, Reason};
use crate::{Number, Puzzle, Rules};

/// The values of an expression's legal readings, the likeliest first.
pub(super) type Legal = SmallVec<[Number; 1]>;

/// The values of an answer that is legal. The flaw of any other comes with its value, if it has one.
pub(super) fn expression(
    text: &str,
    puzzle: &Puzzle,
    rules: &Rules,
) -> Result<Legal, (Flaw, Option<Number>)> {
    let written = parse(text, undecorated(text)).map_err(|flaw| (flaw, None))?;
    readings::audit(text, &written, puzzle, rules).map_err(|flaw| (flaw, value(&written.nodes)))
}

/// Whether `text` has two numbers and an operator, allowed or not.
pub(super) fn operates(text: &str) -> bool {
    let (mut lexer, mut numbers, mut has_operator) = (Lexer::new(text, 0), 0, false);
    while numbers < 2 || !has_operator {
        match lexer.next().map_err(|flaw| flaw.reason) {
            Ok((Token::End, _)) => return false,
            Ok((Token::Number(_), _)) | Err(Reason::WrongNumbers) => numbers += 1,
            Ok((Token::Open(_) | Token::Close(_) | Token::Equals, _)) | Err(Reason::Syntax) => {}
            _ => has_operator = true,
        }
    }
    true
}

/// The byte of `text` at which `part`, a slice of it, starts.
pub(super) fn offset(part: &str, text: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// The part of an answer inside its spaces, Markdown emphasis, ticks and final full stop.
pub(super) fn undecorated(text: &str) -> Range<usize> {
    let is_decoration = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '_' | '`' | '"' | '✅' | '✓' | '✔' | '\u{fe0f}' | '\u{200b}'
            )
    };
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
    let start = offset(body, text);
    start..start + body.len()
}
