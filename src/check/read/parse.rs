//! Reads an answer as an expression.
//!
//! ```text
//! answer  = [[number] "="] sum {"=" sum} ["="] | open answer close
//! sum     = product {("+" | "-") product}
//! product = signed {("*" | "/") signed | signed}      the second form is an implied product
//! signed  = {"+" | "-"} power
//! power   = joined ["^" signed | superscript]
//! joined  = factor {"|" factor}
//! factor  = operand ["!"]
//! operand = number | open sum close | "\frac" operand operand | "sqrt" operand
//! ```
//!
//! From left to right, `sum = {"+" | "-"} factor {operator {"+" | "-"} factor}`.

use std::ops::Range;

use super::equation::Pieces;
use super::lex::{Lexer, Token};
use super::written::{Bracket, Side, Written};
use crate::check::{Flaw, Reason};
use crate::expr::Node;
use crate::{Op, Rules};

const MAX_DEPTH: usize = 256;
/// Far more than the largest hand needs, so that a huge answer is refused without being held.
pub(in crate::check) const MAX_NODES: usize = 1024;
const GOES_ON: &str = "goes on after its value; put each step on a line of its own";

/// Reads the bytes `body` of `text`.
pub(in crate::check) fn parse(
    text: &str,
    body: Range<usize>,
    rules: &Rules,
) -> Result<Written, Flaw> {
    parse_noting(text, body, rules, None)
}

/// With `pieces` to note them in, it reads blanks too.
pub(super) fn parse_noting(
    text: &str,
    body: Range<usize>,
    rules: &Rules,
    pieces: Option<&mut Pieces>,
) -> Result<Written, Flaw> {
    let mut parser = Parser {
        pieces,
        text,
        rules,
        lexer: Lexer::new(&text[..body.end], body.start, rules),
        token: Token::End,
        span: 0..0,
        passed: 0,
        after_number: false,
        depth: 0,
        emitted: 0,
        written: Written {
            nodes: Vec::with_capacity(16),
            spans: Vec::with_capacity(16),
            ..Written::default()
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

/// Reads one rule of the grammar.
type Rule<P> = fn(&mut P) -> Result<(), Flaw>;

struct Parser<'t> {
    text: &'t str,
    rules: &'t Rules,
    lexer: Lexer<'t>,
    pieces: Option<&'t mut Pieces>,
    token: Token,
    span: Range<usize>,
    /// Where the token before this one ends.
    passed: usize,
    /// Whether a bare number was read last, so that another cannot be an implied factor.
    after_number: bool,
    depth: usize,
    emitted: usize,
    written: Written,
}

impl Parser<'_> {
    /// Moves on, and returns the place of the token that was passed.
    #[inline]
    fn advance(&mut self) -> Result<Range<usize>, Flaw> {
        let (mut token, span) = self.lexer.next()?;
        if let Some(pieces) = &mut self.pieces {
            token = pieces.note(token, &span)?;
        }
        self.after_number = matches!(self.token, Token::Number(_));
        self.token = token;
        self.passed = self.span.end;
        Ok(std::mem::replace(&mut self.span, span))
    }

    fn syntax(&self, message: impl Into<String>) -> Flaw {
        Flaw::at(self.span.clone(), Reason::Syntax, message)
    }

    #[inline]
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
        if self.token == Token::Equals {
            self.advance()?;
        }
        let start = self.span.start;
        self.sum()?;
        let has_equals = self.token == Token::Equals;
        // `-3 = ...` gives the value first, but `-(3) = ...` negates.
        let mut is_value_first =
            self.written.is_lone_number() && !self.text[start..].starts_with("-(");
        let first = start..self.passed;
        while self.token == Token::Equals {
            self.advance()?;
            if matches!(self.token, Token::End | Token::Close(_)) {
                break;
            }
            let (start, length) = (self.span.start, self.written.nodes.len());
            if std::mem::take(&mut is_value_first) {
                self.set_aside(0, first.clone());
                self.sum()?;
            } else {
                self.sum()?;
                self.set_aside(length, start..self.passed);
            }
        }
        Ok(has_equals)
    }

    /// Makes the nodes from `start` on another side of the equation.
    fn set_aside(&mut self, start: usize, span: Range<usize>) {
        let nodes = self.written.nodes[start..].into();
        self.written.equals.push(Side { nodes, span });
        self.written.truncate(start);
    }

    fn sum(&mut self) -> Result<(), Flaw> {
        if self.rules.left_to_right {
            return self.chain();
        }
        self.product()?;
        while let Token::Op(op) = self.token
            && op.is_additive()
        {
            let span = self.advance()?;
            self.product()?;
            self.emit(Node::Binary(op), span)?;
        }
        Ok(())
    }

    fn product(&mut self) -> Result<(), Flaw> {
        self.signed(Self::power)?;
        while self.operation(&[Op::Mul, Op::Div], Self::power)? {}
        Ok(())
    }

    /// A sum without precedence. As in a printed witness, only `-2^2` keeps its usual sense.
    fn chain(&mut self) -> Result<(), Flaw> {
        self.signed(|parser| {
            parser.factor()?;
            while parser.superscript()? || parser.operation(&[Op::Pow, Op::Join], Self::factor)? {}
            Ok(())
        })?;
        while self.superscript()? || self.operation(&Op::EVERY, Self::factor)? {}
        Ok(())
    }

    /// Reads one of `ops` and its right operand, if that comes next.
    fn operation(&mut self, ops: &[Op], right: Rule<Self>) -> Result<bool, Flaw> {
        let may_be_mixed = self.after_number && self.token == Token::Frac;
        let (op, span) = match self.token {
            Token::Op(op) if ops.contains(&op) => (op, self.advance()?),
            Token::Number(_) if self.after_number => return Ok(false),
            Token::Number(_) | Token::Open(_) | Token::Frac | Token::Function(_)
                if ops.contains(&Op::Mul) =>
            {
                (Op::Mul, self.span.clone())
            }
            _ => return Ok(false),
        };
        self.signed(right)?;
        if may_be_mixed && let [.., Node::Number(_), Node::Number(_), _] = self.written.nodes[..] {
            let message =
                "may be a mixed number or a product; write an operator before the fraction";
            return Err(Flaw::at(span, Reason::Syntax, message));
        }
        self.emit(Node::Binary(op), span)?;
        Ok(true)
    }

    #[inline]
    fn signed(&mut self, unsigned: Rule<Self>) -> Result<(), Flaw> {
        if !matches!(self.token, Token::Op(_)) {
            return unsigned(self);
        }
        let mut negations = Vec::new();
        while let Token::Op(op @ (Op::Add | Op::Sub)) = self.token
            && negations.len() < MAX_NODES
        {
            let span = self.advance()?;
            negations.extend((op == Op::Sub).then_some(span));
        }
        unsigned(self)?;
        negations.into_iter().rev().try_for_each(|span| self.emit(Node::NEGATE, span))
    }

    fn power(&mut self) -> Result<(), Flaw> {
        self.factor()?;
        while self.token == Token::Op(Op::Join) && self.operation(&[Op::Join], Self::factor)? {}
        if self.token != Token::Op(Op::Pow) {
            return self.superscript().map(drop);
        }
        self.nested(|parser, span| {
            parser.signed(Self::power)?;
            parser.emit(Node::Binary(Op::Pow), span)
        })
    }

    /// Reads a raised exponent, if that comes next.
    #[inline]
    fn superscript(&mut self) -> Result<bool, Flaw> {
        let Token::Exponent(ref number, is_negative) = self.token else {
            return Ok(false);
        };
        let nodes = [
            Some(Node::Number(number.clone())),
            is_negative.then_some(Node::NEGATE),
            Some(Node::Binary(Op::Pow)),
        ];
        let span = self.advance()?;
        (nodes.into_iter().flatten()).try_for_each(|node| self.emit(node, span.clone()))?;
        Ok(true)
    }

    fn factor(&mut self) -> Result<(), Flaw> {
        self.operand()?;
        let Token::Suffix(unary) = self.token else {
            return Ok(());
        };
        let span = self.advance()?;
        if matches!(self.token, Token::Suffix(_)) {
            let message = "has two factorials in a row; write (3!)! for one after the other";
            let both = span.start..self.span.end;
            return Err(Flaw::at(both, Reason::OperatorNotAllowed, message));
        }
        self.emit(Node::Unary(unary), span)
    }

    fn operand(&mut self) -> Result<(), Flaw> {
        match self.token.clone() {
            Token::Number(number) => {
                let span = self.advance()?;
                self.emit(number, span)
            }
            Token::Function(unary) => self.nested(|parser, span| {
                parser.operand()?;
                parser.emit(Node::Unary(unary), span)
            }),
            Token::Frac => self.nested(|parser, span| {
                parser.operand()?;
                parser.operand()?;
                parser.after_number = false;
                parser.emit(Node::Binary(Op::Div), span)
            }),
            Token::Open(closer) => self.nested(|parser, opened| {
                let first = parser.written.nodes.len();
                // A box or a bracket may hold the whole of `a + b = c`.
                let has_equals = match parser.written.nodes.is_empty() {
                    true => parser.equation()?,
                    false => parser.sum().map(|()| false)?,
                };
                match parser.token {
                    Token::Close(c) if c == closer => {
                        // Braces only group, in LaTeX.
                        if parser.rules.max_brackets.is_some() && c != '}' {
                            let nodes = first..parser.written.nodes.len();
                            parser.written.brackets.push(Bracket { nodes, opened });
                        }
                        parser.advance()?;
                        match parser.token {
                            Token::End | Token::Close(_) => Ok(()),
                            _ if has_equals => Err(parser.syntax(GOES_ON)),
                            _ => Ok(()),
                        }
                    }
                    Token::End => {
                        Err(Flaw::at(opened, Reason::Syntax, "never closes this bracket"))
                    }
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
