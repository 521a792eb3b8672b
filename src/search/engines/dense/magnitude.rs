//! Exact fractions in floats, with their signs apart.

use std::hint::select_unpredictable;

use crate::search::core::{Grammar, Move, Signs, larger};

/// Not in lowest terms.
///
/// A division by zero needs no test. It leaves a denominator of zero, which every later step keeps,
/// but for `y / (n / 0)`. That gives 0, which its cards do make: one of their steps is zero, and can
/// multiply the rest.
#[derive(Clone, Copy)]
pub(super) struct Magnitude {
    pub num: f64,
    pub den: f64,
    pub signs: Signs,
    pub uses: Uses,
}

/// A bit for each operator in an expression, and [`BRACKETS`].
pub(super) type Uses = u32;
/// The bits of `+` and `-`, moved up where they stand within a factor.
const BRACKETS: Uses = 0b11 << 4;

/// What the rules do not let an expression use.
pub(super) fn forbidden(grammar: &Grammar) -> Uses {
    !(grammar.ops as Uses | if grammar.is_flat { 0 } else { BRACKETS })
}

impl Magnitude {
    pub const UNSET: Self = Self { num: 0.0, den: 0.0, signs: Signs::EITHER, uses: 0 };

    /// It looks the result up, since no branch on the move could be predicted.
    #[inline(always)]
    pub fn step(self, how: Move, side: Self) -> Self {
        let (ad, bc, den) = (self.num * side.den, self.den * side.num, self.den * side.den);
        let results = [
            (ad + bc, den),
            ((ad - bc).abs(), den),
            (self.num * side.num, den),
            (ad, bc),
            (bc, ad),
        ];
        let (num, den) = results[[0, 0, 1, 1, 2, 2, 3, 4][how.index()]];
        let within = self.uses | side.uses;
        let brackets = select_unpredictable(how.op.is_additive(), 0, within << 4 & BRACKETS);
        Self {
            num,
            den,
            signs: self.signs.step(how.op, side.signs, ad > bc),
            uses: within | brackets | 1 << how.op as u32,
        }
    }

    /// The larger of the numerators, and of the denominators.
    #[inline(always)]
    pub fn widened(self, other: Self) -> Self {
        Self { num: larger(self.num, other.num), den: larger(self.den, other.den), ..self }
    }

    /// It is whole only if the fraction is, while the terms are below 2^52. It is NaN if the
    /// expression uses what is `forbidden`.
    #[inline(always)]
    pub fn quotient(self, forbidden: Uses) -> f64 {
        select_unpredictable(self.uses & forbidden == 0, self.num / self.den, f64::NAN)
    }
}
