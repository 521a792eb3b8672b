//! The binary operators, and all there is to know about each.

use derive_more::Display;

use self::Binding::{Factorial, Join, Negation, Power, Product, Sum};
use super::arithmetic::{Bound, Value, digits, field, powers};
use crate::error::quote;
use crate::puzzle::literal::plain;
use crate::{Error, Number};

/// A binary operator.
///
/// ```
/// use numgame::Op;
///
/// assert_eq!(Op::parse_list("+--")?, [Op::Add, Op::Sub, Op::Sub]);
/// assert_eq!(Op::Mul.to_string(), "*");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", self.facts().printed.trim())]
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
    /// `^`, where its value is rational. `0^0` is 1, and a negative base needs a whole exponent.
    Pow,
    /// `|`, which writes two whole numbers from 0 together: `(1 + 2) | 4` is 34.
    Join,
}

/// How tightly an expression holds together, from the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Binding {
    Sum,
    Product,
    Negation,
    Power,
    Join,
    Factorial,
    /// Also a root, and anything in brackets.
    Number,
}

pub(crate) struct Facts {
    /// The symbol, with the spaces that are printed around it.
    pub printed: &'static str,
    pub binding: Binding,
    /// A left or right operand that binds less tightly than this needs brackets.
    pub operands: (Binding, Binding),
    pub value: fn(&Number, &Number, &Bound) -> Value,
    /// From the value and the right operand, the only left one that [may do](super::arithmetic).
    pub left: fn(&Number, &Number, &Bound) -> Value,
    /// From the value and the left operand, the right one.
    pub right: fn(&Number, &Number, &Bound) -> Value,
}

impl Op {
    #[inline]
    pub(crate) const fn facts(self) -> &'static Facts {
        match self {
            Self::Add => &Facts {
                printed: " + ",
                binding: Sum,
                operands: (Sum, Product),
                value: field::sum,
                left: field::difference,
                right: field::difference,
            },
            Self::Sub => &Facts {
                printed: " - ",
                binding: Sum,
                operands: (Sum, Product),
                value: field::difference,
                left: field::sum,
                right: |value, left, bound| field::difference(left, value, bound),
            },
            Self::Mul => &Facts {
                printed: " * ",
                binding: Product,
                operands: (Product, Negation),
                value: field::product,
                left: field::quotient,
                right: field::quotient,
            },
            Self::Div => &Facts {
                printed: " / ",
                binding: Product,
                operands: (Product, Negation),
                value: field::quotient,
                left: field::product,
                right: |value, left, bound| field::quotient(left, value, bound),
            },
            Self::Pow => &Facts {
                printed: "^",
                binding: Power,
                operands: (Join, Negation),
                value: powers::power,
                left: powers::base,
                right: powers::exponent,
            },
            Self::Join => &Facts {
                printed: " | ",
                binding: Join,
                operands: (Join, Factorial),
                value: digits::join,
                left: digits::head,
                right: digits::tail,
            },
        }
    }

    pub(crate) const EVERY: [Self; 6] =
        [Self::Add, Self::Sub, Self::Mul, Self::Div, Self::Pow, Self::Join];

    /// The four of the default rules.
    pub(crate) const ALL: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];

    /// Reads operators such as `+-*/`, keeping repeats. Spaces and commas are skipped.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, Error> {
        let symbols = text.chars().filter_map(plain).filter(|c| !matches!(c, ' ' | ','));
        let op = |symbol: char| {
            Self::from_symbol(symbol).ok_or_else(|| {
                let symbol = quote(&symbol.to_string());
                Error::Input(format!("{symbol} is not an operator; choose from + - * / ^ |"))
            })
        };
        symbols.map(op).collect()
    }

    /// `symbol` is [plain].
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '+' => Some(Self::Add),
            '-' => Some(Self::Sub),
            '*' | 'x' | 'X' | '×' | '·' | '⋅' | '∙' | '•' | '∗' | '✕' => {
                Some(Self::Mul)
            }
            '/' | '÷' => Some(Self::Div),
            '^' => Some(Self::Pow),
            '|' => Some(Self::Join),
            _ => None,
        }
    }

    /// `+` and `-` are one family, and `*` and `/` the other.
    pub(crate) fn is_additive(self) -> bool {
        matches!(self, Self::Add | Self::Sub)
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }
}
