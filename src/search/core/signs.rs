//! The signs that a magnitude can take, for the meets in which cards combine freely.
//!
//! Whatever their signs, two operands can make both the sum of their magnitudes and the difference.
//! So a hand has the magnitudes of the same hand without its signs, and only those are searched.
//!
//! A subtraction can be turned round, and that negates every step above it: `-(a * b)` is `-a * b`,
//! and `-(a + b)` is `-a - b`. So an expression with a subtraction in it takes either sign, and any
//! other keeps the one that it has.

use std::hint::select_unpredictable;

use super::grammar::Grammar;
use super::moves::BasicOp;
use crate::Number;

/// 1 or -1 where the sign is fixed, and 0 where either can be had. A narrower integer would leave
/// odd padding in the tables, which is slow to copy.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct Signs(i32);

impl Signs {
    pub const EITHER: Self = Self(0);
    pub const PLUS: Self = Self(1);

    pub fn of_card(card: &Number, grammar: &Grammar) -> Self {
        if grammar.rules.negation { Self::EITHER } else { Self(card.sign() as i32) }
    }

    /// Those of `op` on the magnitudes of two operands. `is_larger` tells whether this one is.
    #[inline(always)]
    pub fn step(self, op: BasicOp, other: Self, is_larger: bool) -> Self {
        // A sum of magnitudes needs no subtraction between like signs, and a difference between unlike ones.
        let (product, needless) = (self.0 * other.0, if op == BasicOp::Add { 1 } else { -1 });
        let of_sum =
            select_unpredictable(is_larger, self.0, other.0) * i32::from(product == needless);
        Self(select_unpredictable(op.is_additive(), of_sum, product))
    }

    pub fn include(self, other: Self) -> bool {
        self == other || self == Self::EITHER
    }

    /// The integers of this magnitude that can be had.
    #[inline]
    pub fn on(self, magnitude: i128) -> impl Iterator<Item = i128> {
        let signs = [1, -1].into_iter().filter(move |&sign| self.include(Self(sign)));
        signs.map(move |sign| i128::from(sign) * magnitude)
    }
}
