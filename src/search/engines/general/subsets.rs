//! Subsets, as bit masks, of a sorted list in which equal items are not told apart.

/// Bit `i` is set where item `i` equals the one before it. Of equal items, a subset always holds
/// the first few.
#[derive(Clone, Copy, Default)]
pub(super) struct Twins(u64);

impl Twins {
    /// Every item is equal to every other.
    pub const ALL: Self = Self(!1);

    pub fn of<T: PartialEq>(sorted: &[T]) -> Self {
        let places = (1..sorted.len()).filter(|&at| sorted[at] == sorted[at - 1]);
        Self(places.map(|at| 1 << at).sum())
    }

    /// What is left of `set` without `taken`.
    pub fn rest(self, set: u64, taken: u64) -> u64 {
        let mut rest = set & !taken;
        loop {
            match rest & self.0 & !(rest << 1) {
                0 => return rest,
                loose => rest = rest & !loose | loose >> 1,
            }
        }
    }

    /// Every subset of `set` that has `size` items.
    pub fn subsets(self, set: u64, size: usize) -> impl Iterator<Item = u64> + Send {
        let first = (size <= count(set)).then(|| lowest(set, size));
        std::iter::successors(first, move |&subset| self.next(set, subset))
    }

    /// As an odometer turns: one item moves up to the first kind that has room for it, and those
    /// below that kind go back to the start.
    fn next(self, set: u64, subset: u64) -> Option<u64> {
        let room = set & !subset & (!self.0 | subset << 1);
        places(room).find_map(|at| {
            let kind_start = (!self.0 & first(at + 1)).ilog2() as usize;
            let below = subset & first(kind_start);
            (below != 0).then(|| subset & !below | 1 << at | lowest(set, count(below) - 1))
        })
    }
}

pub(super) fn count(set: u64) -> usize {
    set.count_ones() as usize
}

/// The set of the first `size` items of a list.
pub(super) fn first(size: usize) -> u64 {
    u64::MAX.unbounded_shr(64 - size as u32)
}

/// The lowest `size` items of a set.
pub(super) fn lowest(set: u64, size: usize) -> u64 {
    places(set).take(size).map(|at| 1 << at).sum()
}

pub(super) fn places(set: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_different_subset_comes_once() {
        let items = [1, 1, 1, 2, 3, 3, 4, 5, 5];
        let (twins, spell) =
            (Twins::of(&items), |set| Vec::from_iter(places(set).map(|at| items[at])));
        for set in [first(9), 0b0_1011_0011] {
            for size in 0..=10 {
                let all = (0..=set).filter(|sub| sub & set == *sub && count(*sub) == size);
                let expected: BTreeSet<_> = all.map(spell).collect();
                let subsets: Vec<u64> = twins.subsets(set, size).collect();
                assert_eq!(subsets.len(), expected.len());
                assert_eq!(BTreeSet::from_iter(subsets.iter().map(|&sub| spell(sub))), expected);
                for sub in subsets {
                    let rest = twins.rest(set, sub);
                    assert_eq!(spell(rest), spell(set & !sub));
                    assert!(twins.subsets(set, count(rest)).any(|other| other == rest));
                }
            }
        }
    }
}
