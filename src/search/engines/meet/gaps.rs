//! The spans of some holes, laid out for the vector kernel and for looking values up.

use std::cell::OnceCell;
use std::ops::Range;

use super::holes::Holes;
use crate::Stop;
use crate::run::Watch;
use crate::search::core::arithmetic::{Int, Span};
use crate::search::core::tables::{Bands, LANES, Spans, padded, sort_by_float};

/// Sorted by the smallest magnitude in each span.
pub(super) struct Gaps {
    gaps: Vec<Gap>,
    lo: Vec<f64>,
    hi: Vec<f64>,
    /// How many of the first spans hold zero.
    zeros: usize,
    bands: OnceCell<Bands>,
}

struct Gap {
    hole: u32,
    smallest: f64,
    /// The largest magnitude in this span and all before it.
    largest_yet: f64,
}

impl Gaps {
    pub fn new<I: Int>(
        holes: &Holes<I>,
        chosen: impl Iterator<Item = usize>,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let mut gaps = Vec::with_capacity(holes.all.len());
        gaps.extend(chosen.map(|hole| {
            let Span { lo, hi } = holes.all[hole].span.magnitudes();
            Gap { hole: hole as u32, smallest: lo, largest_yet: hi }
        }));
        sort_by_float(&mut gaps, |gap| gap.smallest, watch)?;
        for index in 1..gaps.len() {
            gaps[index].largest_yet = gaps[index].largest_yet.max(gaps[index - 1].largest_yet);
        }
        let spans = gaps.iter().map(|gap| holes.all[gap.hole as usize].span);
        let (lo, hi) =
            (padded(spans.clone().map(|span| span.lo)), padded(spans.map(|span| span.hi)));
        let zeros = gaps.partition_point(|gap| gap.smallest == 0.0);
        Ok(Self { gaps, lo, hi, zeros, bands: OnceCell::new() })
    }

    pub fn len(&self) -> usize {
        self.gaps.len()
    }

    pub fn hole(&self, gap: usize) -> usize {
        self.gaps[gap].hole as usize
    }

    /// The holes whose span holds zero.
    pub fn with_zero(&self) -> impl Iterator<Item = usize> {
        (0..self.zeros).map(|gap| self.hole(gap))
    }

    /// The gaps that may hold zero or one of these magnitudes, from the start of a vector.
    #[inline]
    pub fn within_reach(&self, magnitudes: Span) -> Range<usize> {
        let start = if self.zeros > 0 { 0 } else { self.first_reaching(magnitudes.lo) };
        let end = self.gaps.partition_point(|gap| gap.smallest <= magnitudes.hi);
        if start < end { start / LANES * LANES..end } else { 0..0 }
    }

    #[inline]
    fn first_reaching(&self, magnitude: f64) -> usize {
        self.gaps.partition_point(|gap| gap.largest_yet < magnitude)
    }

    /// A stretch of the spans, in whole vectors.
    pub fn spans(&self, gaps: Range<usize>) -> Spans<'_> {
        let padded = gaps.start..gaps.end.next_multiple_of(LANES);
        Spans { lo: &self.lo[padded.clone()], hi: &self.hi[padded] }
    }

    fn span(&self, gap: usize) -> Span {
        Span { lo: self.lo[gap], hi: self.hi[gap] }
    }

    pub fn bands(&self) -> &Bands {
        self.bands.get_or_init(|| Bands::new((0..self.len()).map(|gap| self.span(gap))))
    }

    /// The holes whose span overlaps `span`.
    #[inline]
    pub fn overlapping(&self, span: Span) -> impl Iterator<Item = usize> + '_ {
        let magnitudes = span.magnitudes();
        (self.first_reaching(magnitudes.lo)..self.len())
            .take_while(move |&gap| self.gaps[gap].smallest <= magnitudes.hi)
            .filter(move |&gap| self.span(gap).overlaps(span))
            .map(|gap| self.hole(gap))
    }
}
