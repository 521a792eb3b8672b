//! Sets of cards, or of demanded operators, as bit masks. Equal items are interchangeable.

use std::ops::RangeInclusive;

pub(crate) type Mask = u64;

/// For each set of up to six cards, a bit for the smaller half of each way to cut it in two. This
/// serves the searches that have no use for a grammar.
pub(crate) const HALVES: [Mask; 64] = {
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

#[inline]
pub(crate) fn count(mask: Mask) -> usize {
    mask.count_ones() as usize
}

/// The set of the first `count` items of a list.
#[inline]
pub(crate) fn first(count: usize) -> Mask {
    Mask::MAX.unbounded_shr(Mask::BITS - count as u32)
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

/// Which items of a sorted list equal the one before, a bit for each. Of equal items, a *canonical*
/// set holds the first few.
#[derive(Clone, Copy, Default)]
pub(crate) struct Twins(pub Mask);

impl Twins {
    pub fn of<T: PartialEq>(sorted: &[T]) -> Self {
        Self((1..sorted.len()).map(|at| Mask::from(sorted[at] == sorted[at - 1]) << at).sum())
    }

    /// The canonical set of the same items.
    #[inline]
    pub fn canonical(self, mut mask: Mask) -> Mask {
        loop {
            let can_drop = mask & !(mask << 1) & self.0;
            if can_drop == 0 {
                return mask;
            }
            mask ^= can_drop | can_drop >> 1;
        }
    }

    /// Each different choice of cards from any `pool`, but the empty one. It suits small pools.
    #[inline]
    pub fn choices(self, pool: Mask) -> impl Iterator<Item = Mask> + use<> {
        let (twins, mut chosen) = (self.0, 0 as Mask);
        let all = std::iter::from_fn(move || {
            chosen = chosen.wrapping_sub(pool) & pool;
            (chosen != 0).then_some(chosen)
        });
        all.filter(move |chosen| chosen & twins & (pool ^ chosen) << 1 == 0)
    }

    /// Each different choice from a canonical `pool` that has a size in `sizes`, but the empty one.
    ///
    /// It counts like an odometer with one wheel for each group of equal cards.
    #[inline]
    pub fn subsets(
        self,
        pool: Mask,
        sizes: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Mask> + Clone + use<> {
        let (firsts, fewest, most) = (!self.0, *sizes.start() as u32, *sizes.end() as u32);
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odometer_yields_each_canonical_subset_once() {
        let twins = Twins::of(&[1, 1, 1, 2, 3, 3, 4, 4]);
        let canonical = || (1..256).filter(|&mask| twins.canonical(mask) == mask);
        for pool in canonical() {
            for (fewest, most) in (1..=8).flat_map(|a| (a..=8).map(move |b| (a, b))) {
                let expected = canonical().filter(|mask| {
                    mask & !pool == 0 && (fewest..=most).contains(&(mask.count_ones() as usize))
                });
                let found: Vec<Mask> = twins.subsets(pool, fewest..=most).collect();
                assert_eq!(found, expected.collect::<Vec<_>>(), "{pool:b} {fewest}..={most}");
            }
        }
    }
}
