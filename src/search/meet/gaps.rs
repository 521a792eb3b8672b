//! The spans of some holes, laid out for the vector kernel and for looking values up.

use std::cell::OnceCell;

use super::holes::Holes;
use crate::Stop;
use crate::limits::Watch;
use crate::search::arithmetic::{Int, Span};
use crate::search::tables::{Bands, Spans, padded, sort_by_float};

/// Shorter lists are never looked up in, and fill too few vectors for their order to matter.
const SORTED_FROM: usize = 64;

pub(super) struct Gaps {
    holes: Vec<u32>,
    lo: Vec<f64>,
    hi: Vec<f64>,
    pub hull: Span,
    /// The holes whose span holds zero.
    with_zero: Vec<u32>,
    /// The bands, and the running maximum of `hi`.
    index: OnceCell<(Bands, Vec<f64>)>,
}

impl Gaps {
    pub fn new<I: Int>(
        holes: &Holes<I>,
        chosen: impl Iterator<Item = usize>,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let mut gaps = Vec::with_capacity(holes.all.len());
        gaps.extend(chosen.map(|hole| (holes.all[hole].span, hole as u32)));
        if gaps.len() >= SORTED_FROM {
            sort_by_float(&mut gaps, |gap| gap.0.lo, watch)?;
        }
        let nothing = Span {
            lo: f64::INFINITY,
            hi: f64::NEG_INFINITY,
        };
        Ok(Self {
            holes: gaps.iter().map(|gap| gap.1).collect(),
            lo: padded(gaps.iter().map(|gap| gap.0.lo)),
            hi: padded(gaps.iter().map(|gap| gap.0.hi)),
            hull: gaps.iter().fold(nothing, |hull, (span, _)| Span {
                lo: hull.lo.min(span.lo),
                hi: hull.hi.max(span.hi),
            }),
            with_zero: gaps
                .iter()
                .filter(|gap| gap.0.has_zero())
                .map(|gap| gap.1)
                .collect(),
            index: OnceCell::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.holes.len()
    }

    pub fn hole(&self, gap: usize) -> usize {
        self.holes[gap] as usize
    }

    pub fn with_zero(&self) -> &[u32] {
        &self.with_zero
    }

    pub fn spans(&self) -> Spans<'_> {
        Spans {
            lo: &self.lo,
            hi: &self.hi,
        }
    }

    fn index(&self) -> &(Bands, Vec<f64>) {
        debug_assert!(self.len() >= SORTED_FROM);
        self.index.get_or_init(|| {
            let spans = (0..self.len()).map(|gap| Span {
                lo: self.lo[gap],
                hi: self.hi[gap],
            });
            let reach = spans.clone().scan(f64::NEG_INFINITY, |reach, span| {
                *reach = reach.max(span.hi);
                Some(*reach)
            });
            (Bands::new(spans), reach.collect())
        })
    }

    pub fn bands(&self) -> &Bands {
        &self.index().0
    }

    /// The holes whose span overlaps `span`.
    #[inline]
    pub fn overlapping(&self, span: Span) -> impl Iterator<Item = usize> + '_ {
        (self.index().1.partition_point(|&reach| reach < span.lo)..self.len())
            .take_while(move |&gap| self.lo[gap] <= span.hi)
            .filter(move |&gap| self.hi[gap] >= span.lo)
            .map(|gap| self.hole(gap))
    }
}
