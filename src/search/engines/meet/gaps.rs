//! The spans of some holes, laid out for the vector kernel and for looking values up.

use std::cell::OnceCell;
use std::ops::Range;

use super::holes::Holes;
use crate::Stop;
use crate::run::Watch;
use crate::search::core::{Filter, Int, Others, Ring, Span, padded};

/// Sorted by the smallest magnitude in each span.
pub(super) struct Gaps {
    gaps: Vec<Gap>,
    /// The magnitudes of their spans, as padded columns.
    pub lo: Vec<f64>,
    pub hi: Vec<f64>,
    /// How many of the first spans hold zero.
    zeros: usize,
    /// A ring on which every span is narrow, if they are to have a filter.
    pub ring: Option<Ring>,
    filter: OnceCell<Filter>,
}

struct Gap {
    hole: u32,
    span: Span,
    /// The largest magnitude in this span and all before it.
    largest_yet: f64,
}

impl Gaps {
    pub fn new<I: Int>(
        holes: &Holes<I>,
        chosen: impl Iterator<Item = usize>,
        ring: Option<Ring>,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let mut gaps = Vec::with_capacity(holes.all.len());
        gaps.extend(chosen.map(|hole| {
            let span = holes.all[hole].span;
            Gap { hole: hole as u32, span, largest_yet: span.magnitudes().hi }
        }));
        watch.sort_by_float(&mut gaps, |gap| gap.span.magnitudes().lo)?;
        for index in 1..gaps.len() {
            gaps[index].largest_yet = gaps[index].largest_yet.max(gaps[index - 1].largest_yet);
        }
        let spans = gaps.iter().map(|gap| gap.span.magnitudes().widened());
        let lo = padded(spans.clone().map(|span| span.lo));
        let hi = padded(spans.map(|span| span.hi));
        let zeros = lo.partition_point(|&lo| lo == 0.0);
        Ok(Self { gaps, lo, hi, zeros, ring, filter: OnceCell::new() })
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

    /// The gaps that may hold zero or one of these magnitudes.
    #[inline]
    pub fn within_reach(&self, magnitudes: Span) -> Range<usize> {
        let start = if self.zeros > 0 { 0 } else { self.first_reaching(magnitudes.lo) };
        start..self.lo.partition_point(|&lo| lo <= magnitudes.hi)
    }

    #[inline]
    fn first_reaching(&self, magnitude: f64) -> usize {
        self.gaps.partition_point(|gap| gap.largest_yet < magnitude)
    }

    /// The spans and their reciprocals, as a set to look results up in.
    pub fn as_others(&self, ring: Ring) -> Others<'_> {
        let build = || {
            let mut filter = Filter::default();
            filter.reset(ring);
            self.gaps
                .iter()
                .flat_map(|gap| both_ways_up(gap.span))
                .for_each(|span| filter.insert_span(span));
            filter
        };
        Others { filter: self.filter.get_or_init(build).view(), height: f64::MAX }
    }

    /// The holes whose span overlaps `span`.
    #[inline]
    pub fn overlapping(&self, span: Span) -> impl Iterator<Item = usize> + '_ {
        let magnitudes = span.magnitudes();
        (self.first_reaching(magnitudes.lo)..self.len())
            .take_while(move |&gap| self.lo[gap] <= magnitudes.hi)
            .filter(move |&gap| self.gaps[gap].span.overlaps(span))
            .map(|gap| self.hole(gap))
    }
}

/// The magnitudes of a span, and their reciprocals.
pub(super) fn both_ways_up(span: Span) -> [Span; 2] {
    [span.magnitudes(), span.magnitudes().reciprocals()]
}
