//! The arithmetic of natural numbers, with no branches.

use crate::Number;
use crate::search::core::bound;

/// Below this, the [bound] is exact, and no sum of steps overflows.
pub(super) const BOUND: u64 = 1 << 52;

/// Whether the cards are natural numbers, and every value is below [`BOUND`].
pub(crate) fn fits(cards: &[Number]) -> bool {
    let bound: f64 = cards.iter().map(|card| bound::weight(card.rounded_terms())).product();
    cards.iter().all(Number::is_natural) && bound < BOUND as f64
}

/// For each of `+ - * /` with the larger operand first: whether
/// the result is whole, and the result if so. It has no branch, since none could be predicted.
///
/// Where `small / large` is whole it is 0 or 1, which one of these gives too.
#[inline(always)]
pub(super) fn steps(a: u64, b: u64) -> [(bool, u64); 4] {
    let (large, small) = (a.max(b), a.min(b));
    [(true, large + small), (true, large - small), (true, large * small), quotient(large, small)]
}

/// Whether `large / small` is whole, and its value if so.
#[inline(always)]
pub(super) fn quotient(large: u64, small: u64) -> (bool, u64) {
    let divisor = small.max(1);
    ((small != 0) & large.is_multiple_of(divisor), large / divisor)
}
