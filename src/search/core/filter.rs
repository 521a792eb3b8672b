//! A bitmap of the magnitudes in a set, so that a lookup that misses costs one load.
//!
//! The bits of a float from zero up grow with its logarithm. Without the low ones, they cut the
//! number line into cells of about equal relative width, which are folded onto a ring.

use fearless_simd::prelude::*;

/// Keeps round numbers, which are common, away from the ends of cells of any width.
const OFFSET: u64 = 0x0006_A09E_667F_3BCD;

/// A ring of cells that goes round once in some doublings of the magnitude.
#[derive(Default, Clone, Copy)]
pub(crate) struct Ring {
    /// The low bits of a float that a cell does not tell apart.
    shift: u32,
    /// One less than the cells, which are as many as a power of two.
    pub last: u64,
}

impl Ring {
    /// The doublings that suit narrow spans, and wide ones.
    pub const FINE: u32 = 4;
    pub const COARSE: u32 = 32;

    #[inline]
    pub fn new(cells: usize, doublings: u32) -> Self {
        let cells = cells.next_power_of_two().clamp(64, 1 << 25);
        Self {
            shift: f64::MANTISSA_DIGITS - 1 + doublings.ilog2() - cells.ilog2(),
            last: cells as u64 - 1,
        }
    }

    /// The cell of a magnitude, before it is folded.
    #[inline(always)]
    pub fn cell(self, magnitude: f64) -> u64 {
        magnitude.to_bits().wrapping_add(OFFSET) >> self.shift
    }
}

#[derive(Default)]
pub(crate) struct Filter {
    ring: Ring,
    words: Vec<u64>,
}

impl Filter {
    /// Empties the filter, and gives the function that inserts a magnitude.
    #[inline(always)]
    pub fn refill(&mut self, ring: Ring) -> impl FnMut(f64) {
        let last = ring.last as usize / 64;
        self.ring = ring;
        self.words.clear();
        self.words.resize(last + 1, 0);
        let words = &mut self.words[..=last];
        #[inline(always)]
        move |magnitude| {
            let cell = ring.cell(magnitude);
            words[(cell / 64) as usize & last] |= 1 << (cell % 64);
        }
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            ring: self.ring,
            words: &self.words,
        }
    }
}

/// A filter, as a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(crate) struct View<'f> {
    ring: Ring,
    words: &'f [u64],
}

impl View<'static> {
    /// It passes everything.
    pub const OPEN: Self = Self {
        ring: Ring {
            shift: 63,
            last: 63,
        },
        words: &[u64::MAX],
    };
}

impl View<'_> {
    /// False only if nothing in the set lies from `lo` to `hi`, neither of which has a minus sign.
    /// A span that is not within one word always passes.
    #[inline(always)]
    pub fn may_hold(self, lo: f64, hi: f64) -> bool {
        let (first, last) = (self.ring.cell(lo), self.ring.cell(hi));
        let word = self.words[(first & self.ring.last) as usize / 64];
        let wanted = (u64::MAX << (first % 64)) & (u64::MAX >> (!last % 64));
        (word & wanted != 0) | (first / 64 != last / 64)
    }

    /// [`View::may_hold`], on lanes.
    #[inline(always)]
    pub fn may_hold_each<S: Simd>(self, simd: S, lo: S::f64s, hi: S::f64s) -> S::mask64s {
        let (first, last) = (
            (lo.to_bits() + OFFSET) >> self.ring.shift,
            (hi.to_bits() + OFFSET) >> self.ring.shift,
        );
        any_set(
            simd,
            &self.words[..=self.ring.last as usize / 64],
            first,
            last,
        )
    }
}

/// Whether a bit from `first` to `last` is set in a ring of `words`, as many as a power of two; true
/// too where those lie in different words.
#[inline(always)]
pub(super) fn any_set<S: Simd>(
    simd: S,
    words: &[u64],
    first: S::u64s,
    last: S::u64s,
) -> S::mask64s {
    let (index, wrap) = (first >> 6, words.len() - 1);
    let (mut found, words) = (index, &words[..=wrap]);
    for word in found.as_mut_slice() {
        *word = words[*word as usize & wrap];
    }
    let ones = S::u64s::splat(simd, u64::MAX);
    let wanted = (ones << (first & 63)) & (ones >> (!last & 63));
    (found & wanted).simd_ne(0) | index.simd_ne(last >> 6)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::core::simd::{dispatch, levels};

    fn magnitude() -> impl Strategy<Value = f64> {
        (0..300, 1..40).prop_map(|(num, den)| f64::from(num) / f64::from(den))
    }

    #[inline(always)]
    fn on_lanes<S: Simd>(simd: S, view: View, lo: f64, hi: f64) -> bool {
        view.may_hold_each(simd, S::f64s::splat(simd, lo), S::f64s::splat(simd, hi))
            .all_true()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_filter_misses_nothing_and_its_kernel_matches_its_plain_twin(
            set in prop::collection::vec(magnitude(), 1..40),
            probes in prop::collection::vec(magnitude(), 40),
            (cells, doublings) in (1..5000usize, Ring::FINE..=Ring::COARSE),
            width in (-45..4).prop_map(|exponent| 1.0 + 2f64.powi(exponent)),
        ) {
            let mut filter = Filter::default();
            set.iter().copied().for_each(filter.refill(Ring::new(cells, doublings)));
            let view = filter.view();
            for &x in set.iter().chain(&probes) {
                for (lo, hi) in [(x, x), (x / width, x), (x, x * width), (0.0, x)] {
                    let holds = set.iter().any(|value| (lo..=hi).contains(value));
                    prop_assert!(View::OPEN.may_hold(lo, hi) && (view.may_hold(lo, hi) || !holds));
                    for level in levels() {
                        let passes = dispatch!(level, simd => on_lanes(simd, view, lo, hi));
                        prop_assert_eq!(passes, view.may_hold(lo, hi), "{:?}", level);
                    }
                }
            }
        }
    }
}
