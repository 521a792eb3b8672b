//! The targets of a deal: all of them in order, how many there are, and one at random.

use std::ops::RangeInclusive;

use rangemap::RangeInclusiveSet;

use super::Deals;
use crate::dice::Dice;

/// Ranges that are apart, not empty, and ascending.
pub(super) struct Targets(pub Vec<RangeInclusive<i64>>);

impl Targets {
    pub fn of(deals: &Deals) -> Self {
        Self(without(&deals.targets, &deals.held_out))
    }

    pub fn count(&self) -> f64 {
        self.0.iter().map(|range| width(range) as f64).sum()
    }

    pub fn all(&self) -> impl Iterator<Item = i64> + use<> {
        self.0.clone().into_iter().flatten()
    }

    /// There must be at least one.
    pub fn draw(&self, dice: &mut Dice) -> i64 {
        let count: u128 = self.0.iter().map(width).sum();
        let mut place = dice.up_to((count - 1) as u64);
        for range in &self.0 {
            if u128::from(place) < width(range) {
                return range.start().wrapping_add_unsigned(place);
            }
            place -= width(range) as u64;
        }
        unreachable!("the place is below the count")
    }
}

fn width(range: &RangeInclusive<i64>) -> u128 {
    u128::from(range.end().abs_diff(*range.start())) + 1
}

/// The stretches of `whole` that none of `parts` covers.
pub(super) fn without(
    whole: &RangeInclusive<i64>,
    parts: &[RangeInclusive<i64>],
) -> Vec<RangeInclusive<i64>> {
    let covered =
        RangeInclusiveSet::from_iter(parts.iter().filter(|part| !part.is_empty()).cloned());
    covered.gaps(whole).filter(|gap| !gap.is_empty()).collect()
}
