//! The unary operators, and all there is to know about each.

use derive_more::Display;

use super::Binding;
use super::arithmetic::{Bound, Value, field, powers};
use crate::Number;

/// An operator with one operand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", self.facts().symbol)]
#[non_exhaustive]
pub enum Unary {
    /// `-x`
    Negate,
    /// `sqrt(x)`, where it is rational.
    Sqrt,
    /// `x!`, of a whole number from 0.
    Factorial,
    /// `x!!`, the product of every other whole number from `x` down.
    DoubleFactorial,
}

pub(crate) struct Facts {
    symbol: &'static str,
    /// What a message calls it.
    pub name: &'static str,
    /// What is printed before and after the operand.
    pub printed: (&'static str, &'static str),
    pub binding: Binding,
    /// An operand that binds less tightly than this needs brackets.
    pub operand: Binding,

    pub value: fn(&Number, &Bound) -> Value,
    /// From the value, an operand that differs from it.
    pub inverse: fn(&Number, &Bound) -> Value,
}

impl Unary {
    pub(crate) const ALL: [Self; 4] =
        [Self::Negate, Self::Sqrt, Self::Factorial, Self::DoubleFactorial];

    #[inline]
    pub(crate) const fn facts(self) -> &'static Facts {
        match self {
            Self::Negate => &Facts {
                symbol: "-",
                name: "a minus sign as a negation",
                printed: ("-", ""),
                binding: Binding::Negation,
                operand: Binding::Power,
                value: field::negation,
                inverse: field::negation,
            },
            Self::Sqrt => &Facts {
                symbol: "sqrt",
                name: "a square root",
                printed: ("sqrt(", ")"),
                binding: Binding::Number,
                operand: Binding::Number,
                value: powers::square_root,
                inverse: powers::square,
            },
            Self::Factorial => &Facts {
                symbol: "!",
                name: "a factorial",
                printed: ("", "!"),
                binding: Binding::Factorial,
                // `(3!)!` is not `3!!`.
                operand: Binding::Number,
                value: powers::factorial::<1>,
                inverse: powers::factorial_of::<1>,
            },
            Self::DoubleFactorial => &Facts {
                symbol: "!!",
                name: "a double factorial",
                printed: ("", "!!"),
                binding: Binding::Factorial,
                operand: Binding::Number,
                value: powers::factorial::<2>,
                inverse: powers::factorial_of::<2>,
            },
        }
    }
}
