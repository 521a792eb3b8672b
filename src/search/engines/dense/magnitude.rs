//! Exact fractions in floats, with their signs apart.

use std::hint::select_unpredictable;

use crate::search::core::{Move, Signs, larger};
use crate::{Op, Rules};

/// Not in lowest terms.
///
/// A division by zero needs no test. It leaves a denominator of zero, which every later step keeps,
/// but for `y / (n / 0)`. That gives 0, which its cards do make: one of their steps is zero, and can
/// multiply the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Magnitude {
    pub num: f64,
    pub den: f64,
    pub signs: Signs,
    pub uses: Uses,
}

/// What an expression uses, as hexadecimal digits. From the lowest, they count each operator, say
/// whether it is a sum, and count its sums that are factors. Only those need brackets.
pub(super) type Uses = u32;
const IS_SUM: Uses = 0x01_0000;

/// The most that a digit may be. Six cards take no count above 5, so no digit ever carries.
const MOST: Uses = 7;

/// What to add to the uses of an expression, so that a digit passes [`MOST`] just if it breaks a rule.
pub(super) fn handicap(rules: &Rules) -> Uses {
    let pairs =
        rules.bracket_limit().map_or(0, |most| (MOST as usize).saturating_sub(most) as Uses);
    Op::ALL
        .iter()
        .rfold(pairs << 4, |digits, &op| digits << 4 | if rules.allows(op) { 0 } else { MOST })
}

impl Magnitude {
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
        let within = self.uses + side.uses;
        let sums = within & (3 * IS_SUM);
        let top = select_unpredictable(how.op.is_additive(), IS_SUM, sums << 4);
        Self {
            num,
            den,
            signs: self.signs.step(how.op, side.signs, ad > bc),
            uses: within - sums + top + (1 << (4 * how.op as u32)),
        }
    }

    /// The larger of the numerators, and of the denominators.
    #[inline(always)]
    pub fn widened(self, other: Self) -> Self {
        Self { num: larger(self.num, other.num), den: larger(self.den, other.den), ..self }
    }

    /// It is whole only if the fraction is, while the terms are below 2^52. It is NaN if the
    /// expression breaks the rules of this [`handicap`].
    #[inline(always)]
    pub fn quotient(self, handicap: Uses) -> f64 {
        select_unpredictable((self.uses + handicap) & 0x88_8888 == 0, self.num / self.den, f64::NAN)
    }
}
