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
//!
//! Values crowd together, around integers above all, and probes crowd in the same places. So a
//! large set has a second bitmap, of far finer bands, folded onto itself to keep it small. Only
//! what passes the first is tested against it.

use crate::search::core::arithmetic::Span;

pub(crate) struct Bands {
    /// From the lowest value to the highest.
    pub hull: Span,
    /// No magnitude lies between zero and this.
    pub(super) least: f64,
    /// Magnitudes are clamped to this range before they are cut into bands.
    pub(super) banded: Span,
    pub(super) coarse: Bitmap,
    pub(super) fine: Option<Bitmap>,
}

pub(super) struct Bitmap {
    /// The low bits of a float that a band does not tell apart.
    pub shift: u32,
    /// As many as a power of two. Word `n` of the number line is stored at `n` modulo that.
    pub words: Vec<u64>,
}

impl Bands {
    /// Enough bands that a few in a hundred are set where values are densest.
    fn count(len: usize) -> usize {
        (len.next_power_of_two() * 64).min((len.next_power_of_two() * 16).max(1 << 19))
    }

    pub fn bytes(len: usize) -> usize {
        Self::count(len) / 4
    }

    pub fn new(spans: impl ExactSizeIterator<Item = Span> + Clone) -> Self {
        let mut hull = Span { lo: f64::INFINITY, hi: f64::NEG_INFINITY };
        let (mut floor, mut gapless) = (f64::MAX, false);
        for span in spans.clone() {
            let Span { lo, hi } = span.magnitudes();
            hull = Span { lo: hull.lo.min(span.lo), hi: hull.hi.max(span.hi) };
            gapless |= lo == 0.0 && hi > 0.0;
            if hi > 0.0 {
                floor = floor.min(if lo > 0.0 { lo } else { hi });
            }
        }
        let banded = Span { lo: floor / 2.0, hi: hull.hi.max(-hull.lo).max(floor) };
        let (width, count) = (banded.hi.to_bits() - banded.lo.to_bits(), Self::count(spans.len()));
        let shift = (width / count as u64).checked_ilog2().map_or(0, |log| log + 1);
        let bitmap = |shift| {
            let mut bitmap = Bitmap { shift, words: vec![0; count / 64] };
            // Wide spans overlap, so each word is marked once while they ascend, and a fine bitmap
            // that has wrapped round a few times is as good as full.
            let (mut marked, mut budget) = ((0, 0), count / 16 + spans.len());
            for span in spans.clone() {
                let (lo, hi) = offsets(banded, span.magnitudes());
                let from = if (marked.0..marked.1).contains(&lo) { marked.1.min(hi) } else { lo };
                marked = if from == lo { (lo, hi) } else { (marked.0, marked.1.max(hi)) };
                match budget.checked_sub(((hi - from) >> shift) as usize / 64) {
                    Some(left) => budget = left,
                    None => {
                        bitmap.words.fill(u64::MAX);
                        break;
                    }
                }
                bitmap.mark((from, hi));
            }
            bitmap
        };
        let fine = (spans.len() > 64).then(|| bitmap(shift.saturating_sub(22)));
        Self { hull, least: if gapless { 0.0 } else { floor }, banded, coarse: bitmap(shift), fine }
    }

    /// False only if nothing in the set lies in `span`. The plain twin of the vector kernel.
    #[cfg(test)]
    pub fn may_overlap(&self, span: Span) -> bool {
        let magnitudes = span.magnitudes();
        let (lo, hi) = offsets(self.banded, magnitudes);
        let passes = |Bitmap { shift, words }: &Bitmap| {
            let is_set =
                |band: u64| words[band as usize / 64 % words.len()] >> (band % 64) & 1 == 1;
            (lo >> shift) / 64 != (hi >> shift) / 64 || (lo >> shift..=hi >> shift).any(is_set)
        };
        span.overlaps(self.hull)
            && (magnitudes.hi >= self.least || magnitudes.lo == 0.0)
            && passes(&self.coarse)
            && self.fine.as_ref().is_none_or(passes)
    }
}

/// How many floats lie between the start of `banded` and each end of `magnitudes`.
#[inline]
fn offsets(banded: Span, magnitudes: Span) -> (u64, u64) {
    let offset = |x: f64| {
        x.abs().to_bits().clamp(banded.lo.to_bits(), banded.hi.to_bits()) - banded.lo.to_bits()
    };
    (offset(magnitudes.lo), offset(magnitudes.hi))
}

impl Bitmap {
    #[inline]
    fn mark(&mut self, (lo, hi): (u64, u64)) {
        let (first, last, len) = (lo >> self.shift, hi >> self.shift, self.words.len());
        if first == last {
            return self.words[(first as usize / 64) & (len - 1)] |= 1 << (first % 64);
        }
        for word in first / 64..=last / 64 {
            let (from, to) = (first.max(word * 64) % 64, last.min(word * 64 + 63) % 64);
            self.words[word as usize & (len - 1)] |= (u64::MAX << from) & (u64::MAX >> (63 - to));
        }
    }
}
