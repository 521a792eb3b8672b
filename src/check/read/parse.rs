//! Reads an answer as an expression.
//!
//! ```text
//! answer  = [number "="] sum {"=" sum} | open answer close
//! sum     = product {("+" | "-") product}
//! product = signed {("*" | "/") signed | operand}     the second form is an implied product
//! signed  = {"+" | "-"} operand
//! operand = number | open sum close | "\frac" operand operand
//! ```

use std::ops::Range;

use super::lex::{Lexer, Token};
use super::written::{Side, Written};
use crate::Op;
use crate::check::{Flaw, Reason};
use crate::expr::Node;

const MAX_DEPTH: usize = 256;
/// Far more than the largest hand needs, so that a huge answer is refused without being held.
pub(in crate::check) const MAX_NODES: usize = 1024;
const GOES_ON: &str = "goes on after its value; put each step on a line of its own";

/// Reads the bytes `body` of `text`.
pub(in crate::check) fn parse(text: &str, body: Range<usize>) -> Result<Written, Flaw> {
    let mut parser = Parser {
        text,
        lexer: Lexer::new(&text[..body.end], body.start),
        token: Token::End,
        span: 0..0,
        depth: 0,
        emitted: 0,
        written: Written {
            nodes: Vec::with_capacity(16),
            spans: Vec::with_capacity(16),
            equals: Vec::new(),
        },
    };
    parser.advance()?;
    if parser.token == Token::End {
        return Err(Flaw::new(Reason::NoAnswer, "gives no answer"));
    }
    let has_equals = parser.equation()?;
    match parser.token {
        Token::End => Ok(parser.written),
        Token::Close(_) => Err(parser.syntax("closes a bracket that is not open")),
        _ if has_equals => Err(parser.syntax(GOES_ON)),
        _ => Err(parser.syntax("needs an operator here")),
    }
}

pub(in crate::check) fn too_long(span: Range<usize>) -> Flaw {
    Flaw::at(span, Reason::WrongNumbers, "is longer than any hand allows")
}

struct Parser<'t> {
    text: &'t str,
    lexer: Lexer<'t>,
    token: Token,
    span: Range<usize>,
    depth: usize,
    emitted: usize,
    written: Written,
}

impl Parser<'_> {
    /// Moves on, and returns the place of the token that was passed.
    fn advance(&mut self) -> Result<Range<usize>, Flaw> {
        let (token, span) = self.lexer.next()?;
        self.token = token;
        Ok(std::mem::replace(&mut self.span, span))
    }

    fn syntax(&self, message: impl Into<String>) -> Flaw {
        Flaw::at(self.span.clone(), Reason::Syntax, message)
    }

    fn emit(&mut self, node: Node, span: Range<usize>) -> Result<(), Flaw> {
        self.emitted += 1;
        if self.emitted > MAX_NODES {
            return Err(too_long(span));
        }
        self.written.push(node, span);
        Ok(())
    }

    /// An expression, with what it is said to equal. Returns whether there was an `=`.
    fn equation(&mut self) -> Result<bool, Flaw> {
        let start = self.span.start;
        self.sum()?;
        let has_equals = self.token == Token::Equals;
        // `-3 = ...` gives the value first, but `-(3) = ...` negates.
        if has_equals && self.written.is_lone_number() && !self.text[start..].starts_with("-(") {
            let sign = self.advance()?;
            self.set_aside(0, sign);
            self.sum()?;
        }
        let length = self.written.nodes.len();
        while self.token == Token::Equals {
            let sign = self.advance()?;
            self.sum()?;
            self.set_aside(length, sign);
        }
        Ok(has_equals)
    }

    /// Makes the nodes from `start` on another side of the equation.
    fn set_aside(&mut self, start: usize, sign: Range<usize>) {
        let nodes = self.written.nodes[start..].into();
        self.written.equals.push(Side { nodes, sign });
        self.written.truncate(start);
    }

    fn sum(&mut self) -> Result<(), Flaw> {
        self.product()?;
        while let Token::Op(op) = self.token {
            let span = self.advance()?;
            self.product()?;
            self.emit(Node::Binary(op), span)?;
        }
        Ok(())
    }

    fn product(&mut self) -> Result<(), Flaw> {
        let mut after_number = self.signed()?;
        loop {
            let may_be_mixed = after_number && self.token == Token::Frac;
            let (op, span) = match self.token {
                Token::Op(op) if !op.is_additive() => (op, self.advance()?),
                Token::Number(_) if after_number => return Ok(()),
                Token::Number(_) | Token::Open(_) | Token::Frac => (Op::Mul, self.span.clone()),
                _ => return Ok(()),
            };
            after_number = self.signed()?;
            if may_be_mixed
                && let [.., Node::Number(_), Node::Number(_), _] = self.written.nodes[..]
            {
                let message =
                    "may be a mixed number or a product; write an operator before the fraction";
                return Err(Flaw::at(span, Reason::Syntax, message));
            }
            self.emit(Node::Binary(op), span)?;
        }
    }

    /// Returns whether the operand is a bare number.
    fn signed(&mut self) -> Result<bool, Flaw> {
        let mut negations = Vec::new();
        while let Token::Op(op @ (Op::Add | Op::Sub)) = self.token
            && negations.len() < MAX_NODES
        {
            let span = self.advance()?;
            negations.extend((op == Op::Sub).then_some(span));
        }
        let is_number = matches!(self.token, Token::Number(_));
        self.operand()?;
        negations
            .into_iter()
            .rev()
            .try_for_each(|span| self.emit(Node::NEGATE, span))?;
        Ok(is_number)
    }

    fn operand(&mut self) -> Result<(), Flaw> {
        match self.token.clone() {
            Token::Number(number) => {
                let span = self.advance()?;
                self.emit(Node::Number(number), span)
            }
            Token::Frac => self.nested(|parser, span| {
                parser.operand()?;
                parser.operand()?;
                parser.emit(Node::Binary(Op::Div), span)
            }),
            Token::Open(closer) => self.nested(|parser, opened| {
                // A box or a bracket may hold the whole of `a + b = c`.
                let has_equals = match parser.written.nodes.is_empty() {
                    true => parser.equation()?,
                    false => parser.sum().map(|()| false)?,
                };
                match parser.token {
                    Token::Close(c) if c == closer => {
                        parser.advance()?;
                        match parser.token {
                            Token::End | Token::Close(_) => Ok(()),
                            _ if has_equals => Err(parser.syntax(GOES_ON)),
                            _ => Ok(()),
                        }
                    }
                    Token::End => Err(Flaw::at(
                        opened,
                        Reason::Syntax,
                        "never closes this bracket",
                    )),
                    _ => Err(parser.syntax(format!("needs an operator or `{closer}` here"))),
                }
            }),
            _ => Err(self.syntax("needs a number here")),
        }
    }

    /// Passes the current token, and reads what it opens.
    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self, Range<usize>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        if self.depth == MAX_DEPTH {
            return Err(self.syntax(format!("nests more than {MAX_DEPTH} brackets, the limit")));
        }
        self.depth += 1;
        let span = self.advance()?;
        read(self, span)?;
        self.depth -= 1;
        Ok(())
    }
}
