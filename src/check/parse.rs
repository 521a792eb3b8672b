//! Reads an answer as an expression.
//!
//! ```text
//! answer  = [number "="] sum ["=" anything]
//! sum     = product {("+" | "-") product}
//! product = signed {("*" | "/") signed | operand}     the second form is an implied product
//! signed  = {"+" | "-"} operand
//! operand = number | open sum close | "\frac" operand operand
//! ```

use std::ops::Range;

use super::audit::audit;
use super::extract::undecorated;
use super::lex::{Lexer, Token};
use super::{Flaw, Reason};
use crate::expr::Node;
use crate::expr::evaluate::evaluate;
use crate::{Intermediates, Number, Op, Rules, Usage};

const MAX_DEPTH: usize = 256;
/// Far more than the largest hand needs, so that a huge answer is refused without being held.
const MAX_NODES: usize = 1024;

/// An expression in postfix order, with the place of each node in the text.
pub(super) struct Written {
    nodes: Vec<Node>,
    spans: Vec<Range<usize>>,
}

pub(super) fn parse(text: &str) -> Result<Written, Flaw> {
    let body = undecorated(text);
    let mut parser = Parser {
        lexer: Lexer::new(&text[..body.end], body.start),
        token: Token::End,
        span: 0..0,
        depth: 0,
        written: Written {
            nodes: Vec::with_capacity(16),
            spans: Vec::with_capacity(16),
        },
    };
    parser.advance()?;
    if parser.token == Token::End {
        return Err(Flaw {
            reason: Reason::NoAnswer,
            message: "gives no answer".into(),
            span: None,
        });
    }
    parser.sum()?;
    let is_label = matches!(
        parser.written.nodes[..],
        [Node::Number(_)] | [_, Node::Negate]
    );
    if parser.token == Token::Equals && is_label {
        parser.written.nodes.clear();
        parser.written.spans.clear();
        parser.advance()?;
        parser.sum()?;
    }
    match parser.token {
        Token::Equals => parser.stated_value()?,
        Token::End => {}
        Token::Close(_) => return Err(parser.syntax("closes a bracket that is not open")),
        _ => return Err(parser.syntax("needs an operator here")),
    }
    Ok(parser.written)
}

struct Parser<'t> {
    lexer: Lexer<'t>,
    token: Token,
    span: Range<usize>,
    depth: usize,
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
        if self.written.nodes.len() == MAX_NODES {
            return Err(Flaw::at(
                span,
                Reason::WrongNumbers,
                "is longer than any hand allows",
            ));
        }
        self.written.nodes.push(node);
        self.written.spans.push(span);
        Ok(())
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
            let (op, span) = match self.token {
                Token::Op(op) if !op.is_additive() => (op, self.advance()?),
                Token::Number(_) if after_number => return Ok(()),
                Token::Number(_) | Token::Open(_) | Token::Frac => (Op::Mul, self.span.clone()),
                _ => return Ok(()),
            };
            after_number = self.signed()?;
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
            .try_for_each(|span| self.emit(Node::Negate, span))?;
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
                parser.sum()?;
                // A box or a bracket may hold the whole of `a + b = c`.
                if parser.token == Token::Equals && parser.depth == 1 {
                    parser.stated_value()?;
                }
                match parser.token {
                    Token::Close(c) if c == closer => parser.advance().map(drop),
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

    /// Skips `= 4 * 6 = 24`: the verdict rests on the expression, not on what it is said to equal.
    fn stated_value(&mut self) -> Result<(), Flaw> {
        let length = self.written.nodes.len();
        while self.token == Token::Equals {
            self.advance()?;
            self.sum()?;
            self.written.nodes.truncate(length);
            self.written.spans.truncate(length);
        }
        if self.depth == 0 && self.token != Token::End {
            return Err(self.syntax("goes on after its value"));
        }
        Ok(())
    }
}

impl Written {
    /// The value of a legal expression. A flaw's span counts bytes of the text.
    pub fn audit(mut self, cards: &[Number], rules: &Rules) -> Result<Number, Flaw> {
        if !cards.iter().all(Number::is_natural) {
            self = self.with_cards_folded(cards, rules);
        }
        audit(&self.nodes, cards, rules).map_err(|flaw| Flaw {
            span: flaw.span.map(|nodes| self.spans[nodes.start].clone()),
            ..flaw
        })
    }

    /// Reads `-3` and `1/2` as numbers of the hand, not as operations, while the hand has them.
    fn with_cards_folded(self, cards: &[Number], rules: &Rules) -> Self {
        let mut unused = cards.to_vec();
        let mut folded = Self {
            nodes: Vec::new(),
            spans: Vec::new(),
        };
        let mut at = 0;
        while at < self.nodes.len() {
            let choices = match (rules.in_order, rules.usage) {
                (true, Usage::All) => &unused[..unused.len().min(1)],
                _ => &unused[..],
            };
            let mut readings = (1..=4).rev().filter_map(|length| {
                let value = spelled(self.nodes.get(at..at + length)?)?;
                Some((length, choices.iter().position(|card| *card == value)?))
            });
            let reading = if rules.in_order {
                readings.min_by_key(|r| r.1)
            } else {
                readings.next()
            };
            let (length, node) = match reading {
                Some((length, index)) => {
                    let card = unused.remove(index);
                    unused.drain(..if rules.in_order { index } else { 0 });
                    (length, Node::Number(card))
                }
                None => (1, self.nodes[at].clone()),
            };
            folded.nodes.push(node);
            folded.spans.push(self.spans[at].clone());
            at += length;
        }
        folded
    }
}

/// The number that these nodes spell, if they are `3`, `-3`, or a signed fraction in lowest terms.
fn spelled(nodes: &[Node]) -> Option<Number> {
    use Node::{Binary, Negate, Number};
    let value = || evaluate(nodes, Intermediates::Fractions).ok();
    match nodes {
        [Number(number)] => Some(number.clone()),
        [Number(_), Negate] => value().filter(|value| value.sign().is_lt()),
        [Number(_), Number(den), Binary(Op::Div)]
        | [Number(_), Negate, Number(den), Binary(Op::Div)]
        | [Number(_), Number(den), Binary(Op::Div), Negate] => value().filter(|value| {
            !value.is_integer() && crate::Number::from(value.to_ratio().denom().clone()) == *den
        }),
        _ => None,
    }
}
