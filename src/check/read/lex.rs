//! Cuts an answer into tokens, as people and models write them.

use std::ops::Range;

use crate::check::{Flaw, Reason};
use crate::error::quote;
use crate::puzzle::hand::MAX_CARDS;
use crate::puzzle::literal::{self, MAX_DIGITS, TEN, plain};
use crate::{Number, Op};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Number(Number),
    Op(Op),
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
    let names = [
        "sqrt",
        "mod",
        "log",
        "ln",
        "pow",
        "abs",
        "floor",
        "ceil",
        "factorial",
    ];
    names.contains(&word)
}

/// Whether a LaTeX command, with its backslash, may stand in an expression.
pub(in crate::check) fn is_command(command: &str) -> bool {
    let token = Lexer::new(command, 0).command();
    !token.is_err_and(|flaw| flaw.reason == Reason::Syntax)
}

pub(super) struct Lexer<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Lexer<'t> {
    /// Reads `text` from byte `at`.
    pub fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn next(&mut self) -> Result<(Token, Range<usize>), Flaw> {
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
                '0'..='9' | '.' | TEN => self.number()?,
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

    fn number(&mut self) -> Result<Option<Token>, Flaw> {
        let start = self.at;
        // In LaTeX, `\frac83` is eight thirds.
        if self.text[..start].ends_with("frac")
            && let Some(digit) = self.take_if(|c| c.is_ascii_digit())
        {
            return Ok(digit.to_digit(10).map(|digit| Token::Number(digit.into())));
        }
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '.' || c == TEN);
        if digits.starts_with('0') && digits.as_bytes().get(1).is_some_and(u8::is_ascii_digit) {
            return self.refuse(start, Reason::WrongNumbers, "starts with 0");
        }
        if let Ok(small) = digits.parse::<i64>() {
            return Ok(Some(Token::Number(small.into())));
        }
        match literal::decimal(&digits, MAX_CARDS * MAX_DIGITS) {
            Ok(value) => Ok(Some(Token::Number(value.into()))),
            Err(literal::Fault::TooLong) => self.refuse(start, Reason::WrongNumbers, "is too long"),
            Err(_) => self.refuse(start, Reason::Syntax, "is not a number"),
        }
    }

    fn word(&mut self) -> Result<Option<Token>, Flaw> {
        let start = self.at;
        match &*self
            .take_while(|c| c.is_ascii_alphabetic())
            .to_ascii_lowercase()
        {
            "x" => Ok(Some(Token::Op(Op::Mul))),
            card @ ("a" | "j" | "q" | "k") => Ok(card.parse().ok().map(Token::Number)),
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
            "div" => Ok(Some(Token::Op(Op::Div))),
            "frac" | "dfrac" | "tfrac" | "cfrac" => Ok(Some(Token::Frac)),
            // An escaped brace or star is read next, as itself.
            "" if matches!(self.peek(), Some('{' | '}' | '*')) => Ok(None),
            "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl"
            | "Bigr" | "biggl" | "biggr" | "quad" | "qquad" | "displaystyle" | "boxed" | "text"
            | "mathrm" | "mathbf" | "textbf" => Ok(None),
            "sqrt" | "bmod" | "mod" | "log" | "ln" | "lfloor" | "lceil" | "binom" => {
                self.refuse(start, Reason::OperatorNotAllowed, "is not allowed")
            }
            _ => self.refuse(start, Reason::Syntax, "is no part of an expression"),
        }
    }

    fn symbol(&mut self, c: char) -> Result<Option<Token>, Flaw> {
        let start = self.at;
        self.take_if(|_| true);
        let doubled = matches!(c, '*' | '/' | '=') && self.take_if(|next| next == c).is_some();
        Ok(Some(match c {
            '=' => Token::Equals,
            // LaTeX aligns equations at this mark.
            '&' if self.peek() == Some('=') => return Ok(None),
            _ if doubled || "^%!√²³⌊⌈".contains(c) => {
                return self.refuse(start, Reason::OperatorNotAllowed, "is not allowed");
            }
            '(' => Token::Open(')'),
            '[' | '【' => Token::Open(']'),
            '{' => Token::Open('}'),
            ')' | ']' | '}' => Token::Close(c),
            '】' => Token::Close(']'),
            _ if c.is_whitespace() || c == '$' || c == '`' => return Ok(None),
            _ => match Op::from_symbol(c) {
                Some(op) => Token::Op(op),
                None => return self.refuse(start, Reason::Syntax, "is no part of an expression"),
            },
        }))
    }
}
