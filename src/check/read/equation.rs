//! An equation as the row of tokens that it is written in, some of which may be blanks.

use super::parse::parse_noting;
use super::{ANY_SIGN, Placed, Token, Written};
use crate::check::{Checked, Reason};
use crate::expr::Node;
use crate::{Op, Unary};

/// Reads `body`, a slice of `text`, whatever signs it holds. In the row of tokens every operator is
/// written out, and a sign or a blank says which kind it is.
pub(crate) fn equation(text: &str, body: &str) -> Checked<(Written, Vec<Placed>)> {
    let mut row = Vec::with_capacity(16);
    let written = parse_noting(text, body, &ANY_SIGN, |token| note(token, &mut row))?;
    Ok((written, row))
}

/// Adds a token to the row, and gives the one that the parser is to read in its place.
fn note((token, span): Placed, row: &mut Vec<Placed>) -> Checked<Placed> {
    let follows_operand = matches!(
        row.last(),
        Some((Token::Number(_) | Token::Blank | Token::Suffix(_) | Token::Close(_), _))
    );
    let mut push = |token| row.push((token, span.clone()));
    match &token {
        Token::Blank if follows_operand => {
            push(Token::OpBlank);
            return Ok((Token::Op(Op::Add), span));
        }
        Token::Blank => {
            push(token);
            return Ok((Token::Number(Node::Number(1.into())), span));
        }
        Token::Exponent(number) if !number.is_negative() => {
            push(Token::Op(Op::Pow));
            push(Token::Number(Node::Number(number.clone())));
        }
        Token::Frac | Token::Prefix(Unary::Factorial) | Token::Exponent(_) => {
            let message = "is not written in one line; use signs such as / and ^";
            return Err(Reason::Syntax.flaw(message).at(span));
        }
        Token::Number(_) | Token::Open(_) | Token::Prefix(_) if follows_operand => {
            push(Token::Op(Op::Mul));
            push(token.clone());
        }
        Token::Op(Op::Sub) if !follows_operand => push(Token::Prefix(Unary::Negate)),
        Token::Op(_) if !follows_operand => {}
        _ => push(token.clone()),
    }
    Ok((token, span))
}
