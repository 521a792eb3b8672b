//! An equation as the row of pieces that it is written in, some of which may be blanks.

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use super::lex::Token;
use super::parse::parse_noting;
use super::{ANY_SIGN, Written};
use crate::check::{Flaw, Reason};
use crate::expr::Node;
use crate::{Number, Op, Rules, Unary};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Number(Node),
    NumberBlank,
    Op(Op),
    OpBlank,
    /// A minus sign or a root, before its operand.
    Prefix(Unary),
    /// A factorial, after its operand.
    Suffix(Unary),
    Open,
    Close,
    Equals,
}

impl Piece {
    pub fn number(number: Number) -> Self {
        Self::Number(Node::Number(number))
    }

    fn ends_operand(&self) -> bool {
        matches!(self, Self::Number(_) | Self::NumberBlank | Self::Suffix(_) | Self::Close)
    }
}

/// It prints as it would in a witness, with any spaces around it.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(Node::Decimal(decimal)) => decimal.fmt(f),
            Self::Number(Node::Number(number)) if number.is_natural() => number.fmt(f),
            Self::Number(node) => node.number().map_or(Ok(()), |number| write!(f, "({number})")),
            Self::NumberBlank => f.write_str("_"),
            Self::Op(op) => f.write_str(op.facts().printed),
            Self::OpBlank => f.write_str(" _ "),
            Self::Prefix(unary) | Self::Suffix(unary) => unary.fmt(f),
            Self::Open => f.write_str("("),
            Self::Close => f.write_str(")"),
            Self::Equals => f.write_str(" = "),
        }
    }
}

/// A piece, and its place in the text.
pub(crate) type Placed = (Piece, Range<usize>);

/// Reads the bytes `body` of `text`, whatever signs they hold. A decimal keeps its digits.
pub(in crate::check) fn equation(
    text: &str,
    body: Range<usize>,
) -> Result<(Written, Vec<Placed>), Flaw> {
    static RULES: LazyLock<Rules> =
        LazyLock::new(|| Rules { decimal_point: true, ..ANY_SIGN.clone() });
    let mut pieces = Pieces(Vec::with_capacity(16));
    parse_noting(text, body, &RULES, Some(&mut pieces)).map(|written| (written, pieces.0))
}

pub(crate) fn pieces(text: &str) -> Result<Vec<Placed>, Flaw> {
    equation(text, 0..text.len()).map(|(_, pieces)| pieces)
}

/// The pieces that the parser has passed.
pub(super) struct Pieces(Vec<Placed>);

impl Pieces {
    /// Notes a token, and gives the one that the parser is to read in its place.
    pub(super) fn note(&mut self, token: Token, span: &Range<usize>) -> Result<Token, Flaw> {
        let follows_operand = self.0.last().is_some_and(|(piece, _)| piece.ends_operand());
        let mut push = |piece| self.0.push((piece, span.clone()));
        if follows_operand
            && matches!(token, Token::Number(_) | Token::Open(_) | Token::Function(_))
        {
            push(Piece::Op(Op::Mul));
        }
        match &token {
            Token::Blank if follows_operand => {
                push(Piece::OpBlank);
                return Ok(Token::Op(Op::Add));
            }
            Token::Blank => {
                push(Piece::NumberBlank);
                return Ok(Token::Number(Node::Number(1.into())));
            }
            Token::Number(node) => push(Piece::Number(node.clone())),
            Token::Op(op) if follows_operand => push(Piece::Op(*op)),
            Token::Op(Op::Sub) => push(Piece::Prefix(Unary::Negate)),
            Token::Function(Unary::Sqrt) => push(Piece::Prefix(Unary::Sqrt)),
            Token::Suffix(unary) => push(Piece::Suffix(*unary)),
            Token::Exponent(number, false) => {
                push(Piece::Op(Op::Pow));
                push(Piece::number(number.clone()));
            }
            Token::Open(_) => push(Piece::Open),
            Token::Close(_) => push(Piece::Close),
            Token::Equals => push(Piece::Equals),
            Token::Op(_) | Token::End => {}
            Token::Frac | Token::Function(_) | Token::Exponent(..) => {
                let message = "is not written in one line; use signs such as / and ^";
                return Err(Flaw::at(span.clone(), Reason::Syntax, message));
            }
        }
        Ok(token)
    }
}
