//! Sets of cards as bit masks, where equal cards are interchangeable.

use std::ops::RangeInclusive;

use rayon::iter::Either;

use super::Grammar;

pub(crate) type Mask = u64;

/// The indices of the set bits, ascending.
#[inline]
pub(crate) fn bits_of(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(index)
    })
}

/// The smaller half of each way to cut a set of up to six cards in two, for the searches that
/// have no use for a grammar.
#[inline]
pub(crate) fn halves(set: usize) -> impl Iterator<Item = usize> {
    /// For each set, one bit for each of its smaller halves.
    const HALVES: [Mask; 64] = {
        let (mut halves, mut pair) = ([0; 64], 0usize);
        while pair < 64 * 64 {
            let (half, rest) = (pair / 64, pair % 64);
            let is_smaller = half.count_ones() < rest.count_ones()
                || (half.count_ones() == rest.count_ones() && half < rest);
            if half > 0 && half & rest == 0 && is_smaller {
                halves[half | rest] |= 1 << half;
            }
            pair += 1;
        }
        halves
    };
    bits_of(HALVES[set])
}

#[inline]
fn lowest_bit(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

/// The `count` lowest cards of `mask`.
#[inline]
pub(crate) fn lowest(mask: Mask, count: usize) -> Mask {
    mask ^ (0..count).fold(mask, |rest, _| rest ^ lowest_bit(rest))
}

/// The `count` highest cards of `mask`.
#[inline]
pub(crate) fn highest(mask: Mask, count: usize) -> Mask {
    mask ^ lowest(mask, (mask.count_ones() as usize).saturating_sub(count))
}

impl Grammar<'_> {
    /// The same numbers, with the lowest bits among each group of equal cards.
    #[inline]
    pub fn canonical(&self, mut mask: Mask) -> Mask {
        loop {
            let can_drop = mask & !(mask << 1) & !self.firsts;
            if can_drop == 0 {
                return mask;
            }
            mask ^= can_drop | can_drop >> 1;
        }
    }

    /// Each different choice of cards from any `pool`, but the empty one. It suits small pools.
    #[inline]
    pub fn choices(&self, pool: Mask) -> impl Iterator<Item = Mask> + use<> {
        let (twins, mut chosen) = (!self.firsts, 0 as Mask);
        let all = std::iter::from_fn(move || {
            chosen = chosen.wrapping_sub(pool) & pool;
            (chosen != 0).then_some(chosen)
        });
        all.filter(move |chosen| chosen & twins & (pool ^ chosen) << 1 == 0)
    }

    /// Each different choice of cards from a canonical `pool`, with a size in `sizes` (from 1).
    ///
    /// It counts like an odometer with one wheel for each group of equal cards.
    #[inline]
    pub(super) fn subsets(
        &self,
        pool: Mask,
        sizes: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Mask> + use<> {
        let (firsts, fewest, most) = (self.firsts, *sizes.start() as u32, *sizes.end() as u32);
        let mut subset: Mask = 0;
        std::iter::from_fn(move || {
            let mut free = pool & !subset;
            if subset.count_ones() >= most {
                // There is no room, so a wheel above the lowest one in use must turn.
                let later_groups = firsts & (lowest_bit(subset) << 1).wrapping_neg();
                free &= lowest_bit(later_groups).wrapping_neg();
            }
            let card = lowest_bit(free);
            let group = (firsts & (card | card.checked_sub(1)?)).checked_ilog2()?;
            subset = (subset | card) >> group << group;
            let missing = fewest.saturating_sub(subset.count_ones());
            subset |= lowest(pool & !subset, missing as usize);
            (subset.count_ones() >= fewest).then_some(subset)
        })
    }

    /// The sets of `size` cards that can be an operand somewhere inside an expression over `cards`.
    pub fn operands(&self, cards: Mask, size: usize) -> impl Iterator<Item = Mask> + Send + use<> {
        if self.rules.keeps_order() {
            let starts = 0..=cards.count_ones() as usize - size;
            Either::Left(starts.map(move |start| lowest(cards ^ lowest(cards, start), size)))
        } else {
            Either::Right(self.subsets(cards, size..=size))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Number, Rules};

    #[test]
    fn the_odometer_yields_each_canonical_subset_once() {
        let rules = Rules::default();
        let grammar = Grammar::new(&rules, &[1, 1, 1, 2, 3, 3, 4, 4].map(Number::from));
        let canonical = || (1..256).filter(|&mask| grammar.canonical(mask) == mask);
        for pool in canonical() {
            for (fewest, most) in (1..=8).flat_map(|a| (a..=8).map(move |b| (a, b))) {
                let expected = canonical().filter(|mask| {
                    mask & !pool == 0 && (fewest..=most).contains(&(mask.count_ones() as usize))
                });
                let found: Vec<Mask> = grammar.subsets(pool, fewest..=most).collect();
                assert_eq!(found, expected.collect::<Vec<_>>(), "{pool:b} {fewest}..={most}");
            }
        }
    }
}
