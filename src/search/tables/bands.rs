//! A bitmap of which magnitudes occur in a set, so that a lookup that misses costs one load.
//!
//! The bits of a positive float grow with its logarithm, so dropping the low ones cuts the number
//! line into bands of equal relative width:
//!
//! ```text
//! magnitude   0 .. floor/2        floor                          ceiling
//! band        0               ... k   k+1   k+2   ...            last
//! bit         is 0 in the set?    1   0     1     ...            1
//! ```

use crate::search::arithmetic::Span;

pub(crate) struct Bands {
    /// From the lowest value to the highest.
    pub hull: Span,
    /// No magnitude lies between zero and this.
    pub(super) least: f64,
    /// Magnitudes are clamped to this range before they are cut into bands.
    pub(super) banded: Span,
    pub(super) shift: u32,
    pub(super) words: Vec<u64>,
}

impl Bands {
    /// Enough bands that a few in a hundred are set where values are densest.
    fn count(len: usize) -> usize {
        (len.next_power_of_two() * 128).min((len.next_power_of_two() * 16).max(1 << 20))
    }

    pub fn bytes(len: usize) -> usize {
        Self::count(len) / 8
    }

    pub fn new(spans: impl ExactSizeIterator<Item = Span> + Clone) -> Self {
        let mut hull = Span {
            lo: f64::INFINITY,
            hi: f64::NEG_INFINITY,
        };
        let (mut floor, mut gapless) = (f64::MAX, false);
        for span in spans.clone() {
            let Span { lo, hi } = span.magnitudes();
            hull = Span {
                lo: hull.lo.min(span.lo),
                hi: hull.hi.max(span.hi),
            };
            gapless |= lo == 0.0 && hi > 0.0;
            if hi > 0.0 {
                floor = floor.min(if lo > 0.0 { lo } else { hi });
            }
        }
        let banded = Span {
            lo: floor / 2.0,
            hi: hull.hi.max(-hull.lo).max(floor),
        };
        let width = banded.hi.to_bits() - banded.lo.to_bits();
        let shift = (width / Self::count(spans.len()) as u64)
            .checked_ilog2()
            .map_or(0, |log| log + 1);
        let words = vec![0; (width >> shift) as usize / 64 + 1];
        let mut bands = Self {
            hull,
            least: if gapless { 0.0 } else { floor },
            banded,
            shift,
            words,
        };
        for span in spans {
            let (first, last) = bands.range(span.magnitudes());
            for word in first / 64..=last / 64 {
                let (from, to) = (first.max(word * 64) % 64, last.min(word * 64 + 63) % 64);
                bands.words[word] |= (u64::MAX << from) & (u64::MAX >> (63 - to));
            }
        }
        bands
    }

    #[inline]
    fn range(&self, magnitudes: Span) -> (usize, usize) {
        let Span { lo, hi } = self.banded;
        let band = |x: f64| ((x.max(lo).min(hi).to_bits() - lo.to_bits()) >> self.shift) as usize;
        (band(magnitudes.lo), band(magnitudes.hi))
    }

    /// False only if nothing in the set lies in `span`. The plain twin of the vector kernel.
    #[cfg(test)]
    pub fn may_overlap(&self, span: Span) -> bool {
        let magnitudes = span.magnitudes();
        let (first, last) = self.range(magnitudes);
        span.overlaps(self.hull)
            && (magnitudes.hi >= self.least || magnitudes.lo == 0.0)
            && (first / 64 != last / 64
                || (first..=last).any(|band| self.words[band / 64] >> (band % 64) & 1 == 1))
    }
}
