//! Reads an answer as an expression.
//!
//! ```text
//! equation   = ["="] expression {"=" expression} ["="]
//! expression = signed {operator signed | superscript | factor}     the last is an implied product
//! signed     = {"+" | "-"} factor
//! factor     = operand ["!"]
//! operand    = number | open expression close | "\frac" operand operand | "sqrt" operand
//! ```
//!
//! Operators bind as they do in a witness. Brackets that open a side may hold an equation.

use std::mem;

use super::lex::{Placed, Token, tokens};
use super::{Written, span_of};
use crate::check::{Checked, Detail, Flaw, Reason, Span};
use crate::expr::Node;
use crate::puzzle::literal::plain_text;
use crate::rules::Binding;
use crate::{Op, Rules};

const MAX_DEPTH: usize = 256;
/// Far more than the largest hand needs, so that a huge answer is refused without being held.
pub(in crate::check) const MAX_NODES: usize = 1024;
const GOES_ON: &str = "goes on after its value; put each step on a line of its own";

/// Reads `body`, which is a slice of `text`. Spans count in `text`.
pub(in crate::check) fn parse(text: &str, body: &str, rules: &Rules) -> Checked<Written> {
    parse_noting(text, body, rules, Ok)
}

/// Shows `note` each token, and reads the one that it gives back.
pub(super) fn parse_noting(
    text: &str,
    body: &str,
    rules: &Rules,
    mut note: impl FnMut(Placed) -> Checked<Placed>,
) -> Checked<Written> {
    let (plain, body) = (plain_text(body), span_of(body, text));
    let mut parser = Parser {
        text: &text[..body.end],
        rules,
        tokens: &mut tokens(&plain, text, body, rules).map(|token| note(token?)),
        token: Token::End,
        span: 0..0,
        passed: (Token::End, 0..0),
        depth: 0,
        emitted: 0,
        written: Written::default(),
    };
    parser.advance()?;
    if parser.token == Token::End {
        return Err(Reason::NoAnswer.flaw("gives no answer"));
    }
    let has_equals = parser.equation()?;
    match parser.token {
        Token::End => Ok(parser.written),
        Token::Close(_) => parser.refuse("closes a bracket that is not open"),
        _ if has_equals => parser.refuse(GOES_ON),
        _ => parser.refuse("needs an operator here"),
    }
}

pub(in crate::check) fn too_long(span: Span) -> Flaw {
    Detail::Foreign.flaw("is longer than any hand allows").at(span)
}

struct Parser<'t> {
    text: &'t str,
    rules: &'t Rules,
    tokens: &'t mut dyn Iterator<Item = Checked<Placed>>,
    token: Token,
    span: Span,
    /// The token before this one.
    passed: Placed,
    depth: usize,
    emitted: usize,
    /// The side that is being read.
    written: Written,
}

impl Parser<'_> {
    fn advance(&mut self) -> Checked {
        let end = self.text.len();
        let (token, span) = self.tokens.next().unwrap_or(Ok((Token::End, end..end)))?;
        self.passed = (mem::replace(&mut self.token, token), mem::replace(&mut self.span, span));
        Ok(())
    }

    fn refuse<T>(&self, message: &str) -> Checked<T> {
        Err(Reason::Syntax.flaw(message).at(self.span.clone()))
    }

    fn emit(&mut self, node: Node, span: Span) -> Checked {
        self.emitted += 1;
        if self.emitted > MAX_NODES {
            return Err(too_long(span));
        }
        self.written.push(node, span);
        Ok(())
    }

    /// Passes the current token, and reads what it opens.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        if self.depth == MAX_DEPTH {
            return self.refuse(&format!("nests more than {MAX_DEPTH} brackets, the limit"));
        }
        self.depth += 1;
        self.advance()?;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn is_at_end(&self) -> bool {
        matches!(self.token, Token::End | Token::Close(_))
    }

    /// An expression, with what it is said to equal. Returns whether there was an `=`.
    fn equation(&mut self) -> Checked<bool> {
        if self.token == Token::Equals {
            self.advance()?;
        }
        let mut main = self.side()?;
        let has_equals = self.token == Token::Equals;
        // `-3 = ...` gives the value first, but `-(3) = ...` negates.
        let mut is_value_first =
            main.is_lone_number() && !self.text[main.span.start..].starts_with("-(");
        while self.token == Token::Equals {
            self.advance()?;
            if self.is_at_end() {
                break;
            }
            let mut side = self.side()?;
            if mem::take(&mut is_value_first) {
                mem::swap(&mut main, &mut side);
            }
            main.equals.append(&mut side.equals);
            main.equals.push(side);
        }
        self.written = main;
        Ok(has_equals)
    }

    fn side(&mut self) -> Checked<Written> {
        let start = self.span.start;
        self.written.nodes.reserve(16);
        self.written.spans.reserve(16);
        self.expression(Binding::Sum)?;
        self.written.span = start..self.passed.1.end;
        Ok(mem::take(&mut self.written))
    }

    /// Reads on while the operators bind at least as tightly as `least`.
    fn expression(&mut self, least: Binding) -> Checked {
        if let Token::Op(sign @ (Op::Add | Op::Sub)) = self.token {
            let span = self.span.clone();
            self.nested(|parser| parser.expression(least.max(Binding::Power)))?;
            if sign == Op::Sub {
                self.emit(Node::NEGATE, span)?;
            }
        } else {
            self.factor()?;
        }
        while let Some(op) = self.operator().filter(|op| op.facts().binding >= least) {
            let span = self.span.clone();
            self.right_operand(op, span.clone())?;
            self.emit(Node::Binary(op), span)?;
        }
        Ok(())
    }

    /// The operator that comes next, written or implied.
    fn operator(&self) -> Option<Op> {
        match (&self.passed.0, &self.token) {
            (Token::Number(_), Token::Number(_)) => None,
            // `2³^2` could be read either way.
            (Token::Exponent(_), Token::Op(Op::Pow | Op::Join) | Token::Exponent(_))
                if !self.rules.left_to_right =>
            {
                None
            }
            (_, Token::Op(op)) => Some(*op),
            (_, Token::Exponent(_)) => Some(Op::Pow),
            (_, Token::Number(_) | Token::Open(_) | Token::Frac | Token::Prefix(_)) => {
                Some(Op::Mul)
            }
            _ => None,
        }
    }

    fn right_operand(&mut self, op: Op, span: Span) -> Checked {
        let least = if self.rules.left_to_right { Binding::Number } else { op.facts().operands.1 };
        match (&self.passed.0, self.token.clone()) {
            (_, Token::Op(_)) => self.nested(|parser| parser.expression(least)),
            (_, Token::Exponent(number)) => {
                self.advance()?;
                if !number.is_negative() {
                    return self.emit(Node::Number(number), span);
                }
                self.emit(Node::Number(number.negated()), span.clone())?;
                self.emit(Node::NEGATE, span)
            }
            (Token::Number(_), Token::Frac) => {
                self.expression(least)?;
                let [.., Node::Number(_), Node::Number(_), _] = self.written.nodes[..] else {
                    return Ok(());
                };
                let message =
                    "may be a mixed number or a product; write an operator before the fraction";
                Err(Reason::Syntax.flaw(message).at(span))
            }
            _ => self.expression(least),
        }
    }

    fn factor(&mut self) -> Checked {
        self.operand()?;
        let (&Token::Suffix(unary), span) = (&self.token, self.span.clone()) else {
            return Ok(());
        };
        self.advance()?;
        if let Token::Suffix(_) = self.token {
            let message = "has two factorials in a row; write (3!)! for one after the other";
            return Err(Reason::OperatorNotAllowed.flaw(message).at(span.start..self.span.end));
        }
        self.emit(Node::Unary(unary), span)
    }

    fn operand(&mut self) -> Checked {
        let span = self.span.clone();
        let node = match self.token.clone() {
            Token::Number(number) => {
                self.advance()?;
                number
            }
            Token::Prefix(unary) => {
                self.nested(Self::operand)?;
                Node::Unary(unary)
            }
            Token::Frac => {
                self.nested(|parser| parser.operand().and_then(|()| parser.operand()))?;
                // A number may follow as a factor, even after `\frac12`.
                self.passed.0 = Token::Frac;
                Node::Binary(Op::Div)
            }
            Token::Open(closer) => return self.nested(|parser| parser.bracketed(closer, span)),
            _ => return self.refuse("needs a number here"),
        };
        self.emit(node, span)
    }

    fn bracketed(&mut self, closer: char, opened: Span) -> Checked {
        let first = self.written.nodes.len();
        // A box or a bracket may hold the whole of `a + b = c`.
        let has_equals = match first {
            0 => self.equation()?,
            _ => self.expression(Binding::Sum).map(|()| false)?,
        };
        if self.token == Token::End {
            return Err(Reason::Syntax.flaw("never closes this bracket").at(opened));
        } else if self.token != Token::Close(closer) {
            return self.refuse(&format!("needs an operator or `{closer}` here"));
        }
        // Braces only group, in LaTeX.
        if self.rules.max_brackets.is_some() && closer != '}' {
            self.written.brackets.push((first..self.written.nodes.len(), opened));
        }
        self.advance()?;
        if has_equals && !self.is_at_end() { self.refuse(GOES_ON) } else { Ok(()) }
    }
}
