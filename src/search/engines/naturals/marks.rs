//! Marks the targets that two sets of values can make. Small values are also kept as bits, so that
//! adding a number to all of them is a shift.

use std::ops::RangeInclusive;

use super::steps::{quotient, steps};

/// Targets below this are marked by shifts.
const SHIFTED: u64 = 1024;
/// A difference that is such a target can need twice as much.
const LOW_WORDS: usize = 2 * SHIFTED as usize / 64;

/// The targets that were hit. One more place at the end takes every other value, with no branch.
pub(super) struct Marks {
    first: i64,
    last: i64,
    hit: Vec<bool>,
    /// Where the targets [are low](Marks::are_low), the hits by their value: as bits, and as bytes.
    low: [u64; SHIFTED as usize / 64],
    low_bytes: [bool; SHIFTED as usize + 1],
}

impl Marks {
    pub fn new(targets: &RangeInclusive<i64>) -> Self {
        let (first, last) = (*targets.start(), *targets.end());
        Self {
            first,
            last,
            hit: vec![false; last.abs_diff(first) as usize + 2],
            low: Default::default(),
            low_bytes: [false; _],
        }
    }

    pub fn into_hits(mut self) -> Vec<bool> {
        self.hit.pop();
        if self.are_low() {
            for (hits, word) in self.low_bytes.chunks_exact_mut(64).zip(self.low) {
                (0..).zip(hits).for_each(|(bit, hit)| *hit |= word >> bit & 1 == 1);
            }
            self.hit.copy_from_slice(&self.low_bytes[self.first as usize..=self.last as usize]);
        }
        self.hit
    }

    fn are_low(&self) -> bool {
        self.first >= 1 && self.last < SHIFTED as i64
    }

    #[inline(always)]
    fn mark_low(&mut self, value: u64) {
        self.low_bytes[value.min(SHIFTED) as usize] = true;
    }

    #[inline(always)]
    fn mark(&mut self, value: i64) {
        let place = (value.wrapping_sub(self.first) as u64).min(self.hit.len() as u64 - 1);
        self.hit[place as usize] = true;
    }
}

/// The distinct values of some cards, all of them used.
pub(super) struct ValueSet {
    sorted: Box<[u64]>,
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
    fn mark_shifted(&self, shift: i64, marks: &mut Marks) {
        let start = (64 * PADDING as i64 - shift) as usize;
        let (words, bit) = (&self.low[start / 64..][..=marks.low.len()], start % 64);
        for (mark, pair) in marks.low.iter_mut().zip(words.windows(2)) {
            *mark |= pair[0] >> bit | pair[1] << 1 << (63 - bit);
        }
    }

    /// Marks the steps between `a` and each value. Each operator reaches the targets from only one
    /// stretch of the sorted values.
    fn mark_steps_with(&self, a: u64, marks: &mut Marks) {
        let (first, last) = (marks.first as u64, marks.last as u64);
        if a <= last {
            self.mark_shifted(a as i64, marks);
            self.mark_shifted(-(a as i64), marks);
        } else {
            self.upwards_from(a - last)
                .take_while(|&b| b <= a + last)
                .for_each(|b| marks.mark_low(a.abs_diff(b)));
        }
        let values = || self.sorted.iter().copied();
        if a == 1 && first > 1 {
            return self.mark_shifted(0, marks);
        }
        values()
            .map(|b| a * b)
            .take_while(|&product| product <= last)
            .for_each(|product| marks.mark_low(product));
        if a >= first {
            // Beyond the last target, the stretch above has had the differences.
            values()
                .take_while(|&b| b + first <= a && a <= last)
                .for_each(|b| marks.mark_low(a - b));
            for (is_whole, quotient) in
                values().take_while(|&b| b * first <= a).map(|b| quotient(a, b))
            {
                marks.mark_low(quotient * u64::from(is_whole));
            }
        }
        if a > 1 && self.sorted.last().is_some_and(|&largest| largest >= a * first) {
            let divide = exact_division(a);
            self.upwards_from(a * first)
                .take_while(|&b| b <= a * last)
                .for_each(|b| marks.mark_low(divide(b)));
        }
    }

    pub fn new(sorted: Vec<u64>) -> Self {
        let mut low = [0; _];
        for &value in sorted.iter().take_while(|&&value| value < 2 * SHIFTED) {
            low[PADDING + value as usize / 64] |= 1 << (value % 64);
        }
        Self { sorted: sorted.into(), low }
    }

    pub fn values(&self) -> &[u64] {
        &self.sorted
    }

    pub fn mark_values(&self, marks: &mut Marks) {
        if marks.are_low() {
            self.mark_shifted(0, marks)
        } else {
            self.sorted.iter().for_each(|&value| marks.mark(value as i64))
        }
    }

    /// Marks the result of every step between a value of this set and one of `others`.
    pub fn mark_steps(&self, others: &Self, floor: u64, marks: &mut Marks) {
        for &a in &self.sorted {
            if marks.are_low() {
                others.mark_steps_with(a, marks);
                continue;
            }
            let results = others.sorted.iter().flat_map(|&b| steps(a, b));
            results
                .filter(|&(is_whole, value)| is_whole && value >= floor)
                .for_each(|(_, value)| marks.mark(value as i64));
        }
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
