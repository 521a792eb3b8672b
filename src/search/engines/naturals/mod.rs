//! Countdown, Krypto and their kin, where every card and every step is a natural number.
//!
//! Such hands have few values, and none needs a fraction. On that one arithmetic stand the
//! [simplest] witness of up to six cards, the [listing](reach) of one hand's values, and the
//! [census] of many hands.

mod census;
mod marks;
mod reach;
mod simplest;

pub(crate) use census::SubsetTables;
pub(crate) use reach::reach;
pub(crate) use simplest::Simplest;

use crate::Number;
use crate::search::core::{Features, bound};

/// It also needs a floor under the steps.
pub(crate) const ACCEPTS: Features =
    Features::of(&[Features::ANY_CARDS, Features::WHOLE_STEPS, Features::STEP_FLOOR]);

/// Below this, the [bound] is exact, and no sum of steps overflows.
pub(crate) const BOUND: u64 = 1 << 52;

/// Whether the cards are natural numbers, and every value is below [`BOUND`].
pub(crate) fn fits(cards: &[Number]) -> bool {
    cards.iter().all(Number::is_natural) && bound::of(cards) < BOUND as f64
}

/// For each of `+ - * /` between `large` and `small`, which is no larger: whether
/// the result is whole, and the result if so. It has no branch, since none could be predicted.
///
/// Where `small / large` is whole it is 0 or 1, which one of these gives too.
#[inline(always)]
fn steps(large: u64, small: u64) -> [(bool, u64); 4] {
    [(true, large + small), (true, large - small), (true, large * small), quotient(large, small)]
}

/// Whether `large / small` is whole, and its value if so.
#[inline(always)]
fn quotient(large: u64, small: u64) -> (bool, u64) {
    let divisor = small.max(1);
    ((small != 0) & large.is_multiple_of(divisor), large / divisor)
}
