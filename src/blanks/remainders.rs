//! A cheap screen for equations.
//!
//! A value is a numerator and a denominator modulo 2^64, never reduced. Sides that are equal have
//! equal cross products, and so equal remainders: no true line is lost. A line that passes is shown to
//! the checker, whose exact arithmetic decides.

use std::num::Wrapping;

use num_traits::ToPrimitive;

use crate::check::Token;
use crate::{BigInt, Op, Unary};

#[derive(Clone, Copy)]
pub(super) struct Remainders(Wrapping<u64>, Wrapping<u64>);

impl Remainders {
    /// Stands for a value that is not followed. It stays so, and passes every screen.
    pub const UNKNOWN: Self = Self(Wrapping(0), Wrapping(0));

    pub fn of(token: &Token) -> Self {
        let low_bits =
            |term: BigInt| Wrapping((term & BigInt::from(u64::MAX)).to_u64().unwrap_or(0));
        let Token::Number(node) = token else {
            return Self::UNKNOWN;
        };
        let number = node.number().expect("a number has a value");
        if let Some(small) = number.to_i64() {
            return Self(Wrapping(small as u64), Wrapping(1));
        }
        let (num, den) = number.to_ratio().into_raw();
        Self(low_bits(num), low_bits(den))
    }

    pub fn apply(self, op: Op, Self(c, d): Self) -> Self {
        let Self(a, b) = self;
        match op {
            Op::Add => Self(a * d + c * b, b * d),
            Op::Sub => Self(a * d - c * b, b * d),
            Op::Mul => Self(a * c, b * d),
            Op::Div => Self(a * d, b * c),
            _ => Self::UNKNOWN,
        }
    }

    pub fn apply_unary(self, unary: Unary) -> Self {
        if unary == Unary::Negate { Self(-self.0, self.1) } else { Self::UNKNOWN }
    }

    pub fn may_equal(self, other: Self) -> bool {
        self.0 * other.1 == other.0 * self.1
    }
}
