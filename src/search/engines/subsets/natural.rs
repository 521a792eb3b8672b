//! Sets of natural numbers, for Countdown and its kin. Small values are also kept as bits, so that
//! adding a number to all of them is a shift.

use super::{Marks, ValueSet};
use crate::Rules;
use crate::search::core::grammar::bits_of;
use crate::search::engines::whole_steps::{quotient, steps};

/// Targets below this are marked by shifts.
pub(super) const SHIFTED: u64 = 1024;
/// A difference that is such a target can need twice as much.
const LOW_WORDS: usize = 2 * SHIFTED as usize / 64;

pub(crate) struct Naturals {
    sorted: Box<[u64]>,
    /// One bit for each value below `2 * SHIFTED`, after as many zeros as a shift can bring in.
    low: [u64; PADDING + LOW_WORDS + 1],
}

const PADDING: usize = LOW_WORDS / 2 + 1;

impl Naturals {
    fn upwards_from(&self, lowest: u64) -> impl Iterator<Item = u64> {
        self.sorted[self.sorted.partition_point(|&value| value < lowest)..]
            .iter()
            .copied()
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
                .for_each(|b| marks.mark(a.abs_diff(b) as i64));
        }
        let values = || self.sorted.iter().copied();
        if a == 1 && first > 1 {
            return self.mark_shifted(0, marks);
        }
        values()
            .map(|b| a * b)
            .take_while(|&product| product <= last)
            .for_each(|product| marks.mark(product as i64));
        if a >= first {
            // Beyond the last target, the stretch above has had the differences.
            values()
                .take_while(|&b| b + first <= a && a <= last)
                .for_each(|b| marks.mark((a - b) as i64));
            for (is_whole, quotient) in values()
                .take_while(|&b| b * first <= a)
                .map(|b| quotient(a, b))
            {
                marks.mark(if is_whole { quotient as i64 } else { 0 });
            }
        }
        if a > 1
            && self
                .sorted
                .last()
                .is_some_and(|&largest| largest >= a * first)
        {
            let divide = exact_division(a);
            self.upwards_from(a * first)
                .take_while(|&b| b <= a * last)
                .for_each(|b| marks.mark(divide(b) as i64));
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
    let inverse = (0..5).fold(odd, |inverse, _| {
        inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)))
    });
    move |dividend| dividend.wrapping_mul(inverse).rotate_right(twos)
}

impl ValueSet for Naturals {
    type Value = u64;

    fn card(card: i32) -> u64 {
        card as u64
    }

    fn integer(value: &u64) -> Option<i64> {
        Some(*value as i64)
    }

    #[inline(always)]
    fn steps(a: &u64, b: &u64, rules: &Rules, found: &mut Vec<u64>) {
        let floor = rules.intermediates.floor().unwrap_or(0) as u64;
        let (mut kept, mut len) = ([0; 4], 0);
        for (is_whole, value) in steps(*a.max(b), *a.min(b)) {
            kept[len % 4] = value;
            len += usize::from(is_whole & (value >= floor));
        }
        found.extend_from_slice(&kept);
        found.truncate(found.len() - 4 + len);
    }

    fn new(mut values: Vec<u64>) -> Self {
        let (mut low, mut high) = ([0; PADDING + LOW_WORDS + 1], 0);
        for index in 0..values.len() {
            let (value, is_low) = (values[index], values[index] < 2 * SHIFTED);
            low[PADDING + value as usize / 64 % LOW_WORDS] |= u64::from(is_low) << (value % 64);
            values[high] = value;
            high += usize::from(!is_low);
        }
        values.truncate(high);
        values.sort_unstable();
        values.dedup();
        let words = low[PADDING..].iter().zip((0..).step_by(64));
        let small = words.flat_map(|(&word, base)| bits_of(word).map(move |bit| base + bit as u64));
        Self {
            sorted: small.chain(values).collect(),
            low,
        }
    }

    fn values(&self) -> &[u64] {
        &self.sorted
    }

    fn mark_values(&self, marks: &mut Marks) {
        if marks.are_low() {
            self.mark_shifted(0, marks)
        } else {
            super::mark_each::<Self>(&self.sorted, marks)
        }
    }

    fn mark_steps(&self, others: &Self, rules: &Rules, marks: &mut Marks) {
        if !marks.are_low() {
            return super::mark_every_step(self, others, rules, marks);
        }
        self.sorted
            .iter()
            .for_each(|&a| others.mark_steps_with(a, marks));
    }
}
