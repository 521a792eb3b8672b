//! A bitmap of the magnitudes in a set, so that a lookup that misses costs one load.
//!
//! The bits of a float from zero up grow with its logarithm. Scaled down, they cut the number line
//! into cells of equal relative width, which are folded onto a ring of bits.

/// The most cells of a span that are looked at: a word, less the bits of its first byte.
const LONGEST: u32 = 56;

#[derive(Default)]
pub(super) struct Filter {
    /// The ring, and its first word again.
    bytes: Vec<u8>,
    /// One less than the cells of the ring.
    last: u64,
    /// The cells in 2^64 floats.
    scale: u64,
}

impl Filter {
    /// About one cell in 256 is set, until the ring outgrows the caches.
    fn cells(count: usize) -> usize {
        (256 * count).next_power_of_two().min(1 << 25)
    }

    /// Empties the filter, for `count` values, and spans of about this relative `width`.
    #[inline]
    pub fn clear(&mut self, count: usize, width: f64) {
        // No power of two, or `x` and `2x` would share a cell.
        let cell = width.clamp(3.3e-12, 0.0047);
        (self.last, self.scale) = (Self::cells(count) as u64 - 1, (4096.0 / cell) as u64);
        self.bytes.clear();
        self.bytes.resize(Self::cells(count) / 8 + 8, 0);
    }

    /// Makes the filter pass everything.
    #[inline]
    pub fn open(&mut self) {
        self.last = 0;
        self.bytes.clear();
        self.bytes.resize(8, u8::MAX);
    }

    #[inline(always)]
    fn cell(&self, magnitude: f64) -> u64 {
        ((u128::from(magnitude.to_bits()) * u128::from(self.scale)) >> 64) as u64
    }

    #[inline(always)]
    pub fn insert(&mut self, magnitude: f64) {
        let cell = self.cell(magnitude) & self.last;
        self.bytes[cell as usize / 8] |= 1 << (cell % 8);
    }

    /// Call after the last insert.
    #[inline]
    pub fn close_ring(&mut self) {
        let end = self.bytes.len() - 8;
        self.bytes.copy_within(..8, end);
    }

    /// False only if nothing in the set lies from `lo` to `hi`, neither of which has a minus sign.
    #[inline(always)]
    pub fn may_hold(&self, lo: f64, hi: f64) -> bool {
        let first = self.cell(lo);
        let at = (first & self.last) as usize;
        let word = self.bytes[at / 8..at / 8 + 8]
            .try_into()
            .map_or(u64::MAX, u64::from_le_bytes);
        let to_next = (word >> (at % 8) | 1 << LONGEST).trailing_zeros();
        first + u64::from(to_next) <= self.cell(hi)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn magnitude() -> impl Strategy<Value = f64> {
        (0..300, 1..40).prop_map(|(num, den)| f64::from(num) / f64::from(den))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_filter_passes_every_span_that_a_scan_of_the_set_does(
            set in prop::collection::vec(magnitude(), 1..40),
            (exponent, stretch) in (-45..0, 0.0..100.0),
        ) {
            let (mut filter, width) = (Filter::default(), 2f64.powi(exponent));
            filter.clear(set.len(), width);
            set.iter().for_each(|&value| filter.insert(value));
            filter.close_ring();
            for value in set {
                prop_assert!(filter.may_hold(value / (1.0 + stretch * width), value));
                prop_assert!(filter.may_hold(value, value) && filter.may_hold(0.0, f64::INFINITY));
            }
        }
    }
}
