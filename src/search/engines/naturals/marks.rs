//! Marks the targets that two sets of values can make. Small values are also kept as bits, so that
//! adding a number to all of them is a shift.

use std::ops::RangeInclusive;

use super::steps::quotient;

/// Every target is below this.
pub(super) const SHIFTED: u64 = 1024;
/// A difference that is such a target can need twice as much.
const LOW_WORDS: usize = 2 * SHIFTED as usize / 64;

/// The targets that were hit, by their value: as bits, and as bytes. One more byte takes every higher
/// value, with no branch.
pub(super) struct Marks {
    first: u64,
    last: u64,
    low: [u64; SHIFTED as usize / 64],
    bytes: [bool; SHIFTED as usize + 1],
}

impl Marks {
    /// The targets must lie from 1 to below [`SHIFTED`].
    pub fn new(targets: &RangeInclusive<i64>) -> Self {
        let (first, last) = (*targets.start() as u64, *targets.end() as u64);
        Self { first, last, low: Default::default(), bytes: [false; _] }
    }

    pub fn into_hits(mut self) -> Vec<bool> {
        for (hits, word) in self.bytes.chunks_exact_mut(64).zip(self.low) {
            (0..).zip(hits).for_each(|(bit, hit)| *hit |= word >> bit & 1 == 1);
        }
        self.bytes[self.first as usize..=self.last as usize].into()
    }

    #[inline(always)]
    fn mark(&mut self, value: u64) {
        self.bytes[value.min(SHIFTED) as usize] = true;
    }
}

/// The distinct values of some cards, all of them used.
pub(super) struct ValueSet {
    pub sorted: Vec<u64>,
    /// One bit for each value below `2 * SHIFTED`, after as many zeros as a shift can bring in.
    low: [u64; PADDING + LOW_WORDS + 1],
}

const PADDING: usize = LOW_WORDS / 2 + 1;

impl ValueSet {
    fn upwards_from(&self, lowest: u64) -> impl Iterator<Item = u64> {
        self.sorted[self.sorted.partition_point(|&value| value < lowest)..].iter().copied()
    }

    /// Marks every `value + shift`; the shift is at most `SHIFTED` either way.
    #[inline]
    pub fn mark_shifted(&self, shift: i64, marks: &mut Marks) {
        let start = (64 * PADDING as i64 - shift) as usize;
        let (words, bit) = (&self.low[start / 64..][..=marks.low.len()], start % 64);
        for (mark, pair) in marks.low.iter_mut().zip(words.windows(2)) {
            *mark |= pair[0] >> bit | pair[1] << 1 << (63 - bit);
        }
    }

    /// Marks the steps between `a` and each value. Each operator reaches the targets from only one
    /// stretch of the sorted values.
    pub fn mark_steps_with(&self, a: u64, marks: &mut Marks) {
        let (first, last) = (marks.first, marks.last);
        if a <= last {
            self.mark_shifted(a as i64, marks);
            self.mark_shifted(-(a as i64), marks);
        } else {
            self.upwards_from(a - last)
                .take_while(|&b| b <= a + last)
                .for_each(|b| marks.mark(a.abs_diff(b)));
        }
        let values = || self.sorted.iter().copied();
        if a == 1 && first > 1 {
            return self.mark_shifted(0, marks);
        }
        values()
            .map(|b| a * b)
            .take_while(|&product| product <= last)
            .for_each(|product| marks.mark(product));
        if a >= first {
            // Beyond the last target, the stretch above has had the differences.
            values().take_while(|&b| b + first <= a && a <= last).for_each(|b| marks.mark(a - b));
            for (is_whole, quotient) in
                values().take_while(|&b| b * first <= a).map(|b| quotient(a, b))
            {
                marks.mark(quotient * u64::from(is_whole));
            }
        }
        if a > 1 && self.sorted.last().is_some_and(|&largest| largest >= a * first) {
            let divide = exact_division(a);
            self.upwards_from(a * first)
                .take_while(|&b| b <= a * last)
                .for_each(|b| marks.mark(divide(b)));
        }
    }

    pub fn new(sorted: Vec<u64>) -> Self {
        let mut low = [0; _];
        for &value in sorted.iter().take_while(|&&value| value < 2 * SHIFTED) {
            low[PADDING + value as usize / 64] |= 1 << (value % 64);
        }
        Self { sorted, low }
    }
}

/// Divides multiples of `divisor` by one multiplication, with its inverse modulo 2^64. Any other
/// number gives a result above `u64::MAX / divisor`, which is no target.
#[inline]
fn exact_division(divisor: u64) -> impl Fn(u64) -> u64 {
    let twos = divisor.trailing_zeros();
    let odd = divisor >> twos;
    // Each round of Newton's method doubles the bits that are right, from three.
    let inverse = (0..5)
        .fold(odd, |inverse, _| inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse))));
    move |dividend| dividend.wrapping_mul(inverse).rotate_right(twos)
}
