//! The four operators.

use std::fmt;

use crate::Error;
use crate::error::quote;
use crate::puzzle::literal::plain;

/// A binary operator.
///
/// ```
/// use numgame::Op;
///
/// assert_eq!(Op::parse_list("+--")?, [Op::Add, Op::Sub, Op::Sub]);
/// assert_eq!(Op::Mul.to_string(), "*");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
}

impl Op {
    pub(crate) const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    /// Reads operators such as `+-*/`, keeping repeats. Spaces and commas are skipped.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, Error> {
        let symbols = text
            .chars()
            .filter_map(plain)
            .filter(|c| !matches!(c, ' ' | ','));
        let op = |symbol: char| {
            Self::from_symbol(symbol).ok_or_else(|| {
                let symbol = quote(&symbol.to_string());
                Error::Input(format!("{symbol} is not an operator; choose from + - * /"))
            })
        };
        symbols.map(op).collect()
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '+' | '➕' => Some(Self::Add),
            '-' => Some(Self::Sub),
            '*' | 'x' | 'X' | '×' | '·' | '⋅' | '∙' | '•' | '∗' | '✕' | '✖' => {
                Some(Self::Mul)
            }
            '/' | '÷' | '➗' => Some(Self::Div),
            _ => None,
        }
    }

    pub(crate) fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    /// `+` and `-` are one family, and `*` and `/` the other.
    pub(crate) fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Sub)
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
