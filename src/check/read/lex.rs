//! Cuts an answer into tokens, as people and models write them.

use std::ops::Range;

use super::{ANY_SIGN, repeating};
use crate::check::{Flaw, Reason};
use crate::error::quote;
use crate::expr::evaluate::MOST_STEP_DIGITS;
use crate::expr::{Decimal, Node};
use crate::puzzle::literal::{self, TEN, plain};
use crate::{Number, Op, Rules, Unary};

/// The raised forms of the digits, from 0.
pub(in crate::check) const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    /// A plain number, or one that keeps its decimal point.
    Number(Node),
    Op(Op),
    /// A root or a factorial that stands before its operand.
    Function(Unary),
    /// A factorial that stands after its operand.
    Suffix(Unary),
    /// A place in a template that is to be filled.
    Blank,
    /// A raised number, and whether it has a minus sign.
    Exponent(Number, bool),
    /// An opening bracket, with the bracket that closes it.
    Open(char),
    Close(char),
    /// LaTeX's `\frac`.
    Frac,
    Equals,
    End,
}

/// Whether a word names an operation.
pub(in crate::check) fn is_function(word: &str) -> bool {
    let names = ["sqrt", "mod", "log", "ln", "pow", "abs", "floor", "ceil", "factorial"];
    names.contains(&word)
}

/// Whether a LaTeX command, with its backslash, may stand in an expression.
pub(in crate::check) fn is_command(command: &str) -> bool {
    let token = Lexer::new(command, 0, &ANY_SIGN).command();
    !token.is_err_and(|flaw| flaw.reason == Reason::Syntax)
}

pub(super) struct Lexer<'t> {
    text: &'t str,
    at: usize,
    rules: &'t Rules,
}

impl<'t> Lexer<'t> {
    /// Reads `text` from byte `at`. A power, root or factorial that `rules` forbid is refused here.
    pub fn new(text: &'t str, at: usize, rules: &'t Rules) -> Self {
        Self { text, at, rules }
    }

    #[inline]
    pub fn next(&mut self) -> Result<(Token, Range<usize>), Flaw> {
        self.plain_token().map_or_else(|| self.any_token(), Ok)
    }

    /// Nearly every token is a small integer, a bracket or one of four signs, with ASCII after it.
    #[inline]
    fn plain_token(&mut self) -> Option<(Token, Range<usize>)> {
        let bytes = self.text.as_bytes();
        let start = self.at + usize::from(bytes.get(self.at) == Some(&b' '));
        let rest = &bytes[start..];
        let ends_at = |at, joiner| rest.get(at).is_none_or(|&c: &u8| c.is_ascii() && c != joiner);
        let (token, length) = match rest.first()? {
            b'+' => (Token::Op(Op::Add), 1),
            b'-' => (Token::Op(Op::Sub), 1),
            b'*' if ends_at(1, b'*') => (Token::Op(Op::Mul), 1),
            b'/' if ends_at(1, b'/') => (Token::Op(Op::Div), 1),
            b'(' => (Token::Open(')'), 1),
            b')' => (Token::Close(')'), 1),
            b'1'..=b'9' if !bytes[..start].ends_with(b"frac") => {
                let length = rest.iter().take_while(|c| c.is_ascii_digit()).count();
                let digits = rest.get(..length).filter(|_| length < 19 && ends_at(length, b'.'))?;
                let value = (digits.iter()).fold(0, |sum, c| sum * 10 + i64::from(c - b'0'));
                (Token::Number(Node::Number(value.into())), length)
            }
            _ => return None,
        };
        self.at = start + length;
        Some((token, start..self.at))
    }

    fn any_token(&mut self) -> Result<(Token, Range<usize>), Flaw> {
        loop {
            let Some(c) = self.peek() else {
                return Ok((Token::End, self.at..self.at));
            };
            let start = self.at;
            let token = match c {
                ' ' => {
                    self.at += self.width();
                    continue;
                }
                '0'..='9' | '.' | TEN => Some(Token::Number(self.number()?)),
                'a'..='z' | 'A'..='Z' => self.word()?,
                '\\' => self.command()?,
                _ => self.symbol(c)?,
            };
            if let Some(token) = token {
                return Ok((token, start..self.at));
            }
        }
    }

    /// The next visible character, in its plain form.
    fn peek(&mut self) -> Option<char> {
        loop {
            let c = self.text[self.at..].chars().next()?;
            match plain(c) {
                Some(visible) => return Some(visible),
                None => self.at += c.len_utf8(),
            }
        }
    }

    fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let c = self.peek().filter(|&c| wanted(c))?;
        self.at += self.width();
        Some(c)
    }

    /// The bytes of the next character, as it is written.
    fn width(&self) -> usize {
        let next = self.text[self.at..].chars().next();
        next.map_or(0, char::len_utf8)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> std::borrow::Cow<'t, str> {
        let start = self.at;
        while self.take_if(&wanted).is_some() {}
        literal::plain_text(&self.text[start..self.at])
    }

    fn refuse<T>(&self, start: usize, reason: Reason, why: &str) -> Result<T, Flaw> {
        let message = format!("uses {}, which {why}", quote(&self.text[start..self.at]));
        Err(Flaw::at(start..self.at, reason, message))
    }

    /// The token that was just read, unless the rules forbid it.
    fn allow(&self, start: usize, token: Token) -> Result<Option<Token>, Flaw> {
        let is_allowed = match token {
            Token::Function(unary) | Token::Suffix(unary) => self.rules.allows_unary(unary),
            _ => self.rules.allows(Op::Pow),
        };
        match is_allowed {
            true => Ok(Some(token)),
            false => self.refuse(start, Reason::OperatorNotAllowed, "is not allowed"),
        }
    }

    fn number(&mut self) -> Result<Node, Flaw> {
        let start = self.at;
        // In LaTeX, `\frac83` is eight thirds.
        if self.text[..start].ends_with("frac")
            && let Some(digit) = self.take_if(|c| c.is_ascii_digit())
        {
            return Ok(Node::Number((digit as u8 - b'0').into()));
        }
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '.' || c == TEN);
        let parts = digits.split_once('.');
        if let Some((whole, places)) = parts.filter(|_| self.rules.repeating)
            && let Some((decimal, length)) = repeating::read(whole, places, &self.text[self.at..])
        {
            self.at += length;
            return Ok(Node::Decimal(decimal.into()));
        }
        let value = self.value(start, &digits)?;
        let parts = parts.filter(|_| self.rules.decimal_point);
        let decimal = parts.and_then(|(whole, places)| Decimal::new(whole, places, 0));
        Ok(decimal.map_or(Node::Number(value), |it| Node::Decimal(it.into())))
    }

    fn value(&self, start: usize, digits: &str) -> Result<Number, Flaw> {
        if digits.starts_with('0') && digits.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
            return self.refuse(start, Reason::WrongNumbers, "starts with 0");
        }
        if let Ok(small) = digits.parse::<i64>() {
            return Ok(small.into());
        }
        match literal::decimal(digits, MOST_STEP_DIGITS as usize) {
            Ok(value) => Ok(value.into()),
            Err(literal::Fault::TooLong) => self.refuse(start, Reason::WrongNumbers, "is too long"),
            Err(_) => self.refuse(start, Reason::Syntax, "is not a number"),
        }
    }

    fn exponent(&mut self, start: usize, first: char) -> Result<Option<Token>, Flaw> {
        let lower = |c| char::from_digit(SUPERSCRIPTS.chars().position(|it| it == c)? as u32, 10);
        let rest = self.take_while(|c| SUPERSCRIPTS.contains(c));
        let digits: String = [first].into_iter().chain(rest.chars()).filter_map(lower).collect();
        let value = self.value(start, &digits)?;
        Ok(Some(Token::Exponent(value, first == '⁻')))
    }

    fn word(&mut self) -> Result<Option<Token>, Flaw> {
        let start = self.at;
        match &*self.take_while(|c| c.is_ascii_alphabetic()).to_ascii_lowercase() {
            "x" => Ok(Some(Token::Op(Op::Mul))),
            card @ ("a" | "j" | "q" | "k") => {
                Ok(card.parse().ok().map(Node::Number).map(Token::Number))
            }
            "sqrt" => self.allow(start, Token::Function(Unary::Sqrt)),
            "factorial" => self.allow(start, Token::Function(Unary::Factorial)),
            name if is_function(name) => {
                self.refuse(start, Reason::OperatorNotAllowed, "is not allowed")
            }
            _ => self.refuse(start, Reason::Syntax, "is no part of an expression"),
        }
    }

    /// A LaTeX command; `None` for one that only affects the looks.
    fn command(&mut self) -> Result<Option<Token>, Flaw> {
        let start = self.at;
        self.take_if(|_| true);
        if self.take_if(|c| "()[],;:! \\".contains(c)).is_some() {
            return Ok(None);
        }
        match &*self.take_while(|c| c.is_ascii_alphabetic()) {
            "times" | "cdot" | "ast" => Ok(Some(Token::Op(Op::Mul))),
            "square" | "Box" => Ok(Some(Token::Blank)),
            "div" => Ok(Some(Token::Op(Op::Div))),
            "frac" | "dfrac" | "tfrac" | "cfrac" => Ok(Some(Token::Frac)),
            // An escaped brace, star or blank is read next, as itself.
            "" if matches!(self.peek(), Some('{' | '}' | '*' | '_')) => Ok(None),
            "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl"
            | "Bigr" | "biggl" | "biggr" | "quad" | "qquad" | "displaystyle" | "boxed" | "text"
            | "mathrm" | "mathbf" | "textbf" => Ok(None),
            // `\sqrt[3]{8}` is a cube root.
            "sqrt" if !self.text[self.at..].trim_start().starts_with('[') => {
                self.allow(start, Token::Function(Unary::Sqrt))
            }
            "sqrt" if self.rules.sqrt => {
                self.refuse(start, Reason::OperatorNotAllowed, "may not have an index")
            }
            "sqrt" | "bmod" | "mod" | "log" | "ln" | "lfloor" | "lceil" | "binom" | "overline"
            | "bar" | "dot" => self.refuse(start, Reason::OperatorNotAllowed, "is not allowed"),
            _ => self.refuse(start, Reason::Syntax, "is no part of an expression"),
        }
    }

    fn symbol(&mut self, c: char) -> Result<Option<Token>, Flaw> {
        let start = self.at;
        self.take_if(|_| true);
        let doubled =
            matches!(c, '*' | '/' | '=' | '|' | '!') && self.take_if(|next| next == c).is_some();
        Ok(Some(match c {
            '(' => Token::Open(')'),
            ')' | ']' | '}' => Token::Close(c),
            '=' => Token::Equals,
            ':' | '∶' => Token::Op(Op::Div),
            // LaTeX aligns equations at this mark.
            '&' if self.peek() == Some('=') => return Ok(None),
            '^' | '*' if c == '^' || doubled => return self.allow(start, Token::Op(Op::Pow)),
            '√' => return self.allow(start, Token::Function(Unary::Sqrt)),
            '!' if doubled => return self.allow(start, Token::Suffix(Unary::DoubleFactorial)),
            '!' => return self.allow(start, Token::Suffix(Unary::Factorial)),
            '?' | '□' => Token::Blank,
            // A worksheet draws one blank with several strokes.
            '_' => {
                self.take_while(|c| c == '_');
                Token::Blank
            }
            '|' if self.rules.allows(Op::Join) => Token::Op(Op::Join),
            // Elsewhere a bar is likelier to be an absolute value, or the edge of a table.
            '|' => return self.refuse(start, Reason::Syntax, "is no part of an expression"),
            _ if (c == '⁻' || SUPERSCRIPTS.contains(c)) && self.rules.allows(Op::Pow) => {
                return self.exponent(start, c);
            }
            _ if doubled || "%²³⌊⌈".contains(c) => {
                return self.refuse(start, Reason::OperatorNotAllowed, "is not allowed");
            }
            '[' | '【' => Token::Open(']'),
            '{' => Token::Open('}'),
            '】' => Token::Close(']'),
            _ if c.is_whitespace() || c == '$' || c == '`' => return Ok(None),
            _ => match Op::from_symbol(c) {
                Some(op) => Token::Op(op),
                None => return self.refuse(start, Reason::Syntax, "is no part of an expression"),
            },
        }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn plain_tokens_are_read_as_any_are(text in r"([0-9+*/(). ５＊\u{200b}-]|\\frac|9{17}){0,12}") {
            let [mut fast, mut plain] = [0; 2].map(|at| Lexer::new(&text, at, &ANY_SIGN));
            for _ in 0..=text.len() {
                prop_assert_eq!(fast.next(), plain.any_token());
            }
        }
    }
}
