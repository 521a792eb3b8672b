//! The hot loop of every large search: undo one step for many pairs, and test each against a set.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;

use crate::search::core::simd::{Level, dispatch};

use super::bands::{Bands, Bitmap};
use crate::search::core::arithmetic::{Inverse, SLACK, Span, undo_lanes};
use crate::search::core::filter;
use crate::search::core::grammar::bits_of;

/// The lanes of the widest vector.
pub(crate) const LANES: usize = 8;

/// Collects floats, and fills the last vector with NaN, which passes no test.
#[inline]
pub(crate) fn padded(floats: impl ExactSizeIterator<Item = f64>) -> Vec<f64> {
    let len = floats.len().next_multiple_of(LANES);
    let mut padded = Vec::with_capacity(len);
    padded.extend(floats);
    padded.resize(len, f64::NAN);
    padded
}

/// Spans that do not straddle zero, as two columns.
#[derive(Clone, Copy)]
pub(crate) struct Spans<'a> {
    pub lo: &'a [f64],
    pub hi: &'a [f64],
}

/// Which of the two lists is run over one at a time, and the stretch of it to do. The other list
/// fills the lanes, and must be [`padded`].
#[derive(Clone)]
pub(crate) enum Rows {
    Spans(Range<usize>),
    Siblings(Range<usize>),
}

/// Calls `found(i, j)` for every pair where `spans[i].undo(inverse, siblings[j])` may overlap the
/// set behind `bands`, row by row, until it breaks.
pub(crate) fn scan(
    level: Level,
    inverse: Inverse,
    spans: Spans,
    siblings: &[f64],
    rows: Rows,
    bands: &Bands,
    found: &mut dyn FnMut(usize, usize) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let pairs = Pairs { spans, siblings, rows, bands };
    // A copy of the loop for each inverse keeps the choice out of it.
    dispatch!(level, simd => match inverse {
        Inverse::Minus => pairs.scan(simd, Inverse::Minus, found),
        Inverse::Plus => pairs.scan(simd, Inverse::Plus, found),
        Inverse::From => pairs.scan(simd, Inverse::From, found),
        Inverse::Over => pairs.scan(simd, Inverse::Over, found),
        Inverse::Times => pairs.scan(simd, Inverse::Times, found),
        Inverse::Into => pairs.scan(simd, Inverse::Into, found),
    })
}

struct Pairs<'a> {
    spans: Spans<'a>,
    siblings: &'a [f64],
    rows: Rows,
    bands: &'a Bands,
}

impl Pairs<'_> {
    #[inline(always)]
    fn scan<S: Simd>(
        self,
        simd: S,
        inverse: Inverse,
        found: &mut dyn FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Self { spans, siblings, rows, bands } = self;
        let lanes = S::f64s::LEN;
        match rows {
            Rows::Siblings(rows) => {
                for j in rows {
                    let y = S::f64s::splat(simd, siblings[j]);
                    let columns = spans.lo.chunks_exact(lanes).zip(spans.hi.chunks_exact(lanes));
                    for (block, (lo, hi)) in columns.enumerate() {
                        let (lo, hi) =
                            (S::f64s::from_slice(simd, lo), S::f64s::from_slice(simd, hi));
                        for lane in
                            bits_of(probe(simd, undo_lanes(inverse, lo, hi, y, SLACK), bands))
                        {
                            found(block * lanes + lane, j)?;
                        }
                    }
                }
            }
            Rows::Spans(rows) => {
                for i in rows {
                    let (lo, hi) =
                        (S::f64s::splat(simd, spans.lo[i]), S::f64s::splat(simd, spans.hi[i]));
                    for (block, y) in siblings.chunks_exact(lanes).enumerate() {
                        let y = S::f64s::from_slice(simd, y);
                        for lane in
                            bits_of(probe(simd, undo_lanes(inverse, lo, hi, y, SLACK), bands))
                        {
                            found(i, block * lanes + lane)?;
                        }
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// `Bands::may_overlap`, on lanes: one bit for each that passes.
#[inline(always)]
fn probe<S: Simd>(simd: S, (lo, hi): (S::f64s, S::f64s), bands: &Bands) -> u64 {
    let (small, large) = (lo.max(-hi), hi.max(-lo));
    let in_hull = lo.simd_le(bands.hull.hi) & hi.simd_ge(bands.hull.lo);
    let in_reach = in_hull & (large.simd_ge(bands.least) | small.simd_le(0.0));
    // The lists are sorted, so this branch predicts well, and high targets mostly take it.
    if !in_reach.any_true() {
        return 0;
    }
    let Span { lo: origin, hi: end } = bands.banded;
    let first = small.max(origin).min(end).to_bits() - origin.to_bits();
    let last = large.max(origin).min(end).to_bits() - origin.to_bits();
    let passed = in_reach & any_set(simd, &bands.coarse, first, last);
    match &bands.fine {
        Some(fine) if passed.any_true() => (passed & any_set(simd, fine, first, last)).to_bitmask(),
        _ => passed.to_bitmask(),
    }
}

/// Whether a band is set between two offsets; true too where they lie in different words.
#[inline(always)]
fn any_set<S: Simd>(simd: S, bitmap: &Bitmap, first: S::u64s, last: S::u64s) -> S::mask64s {
    filter::any_set(simd, &bitmap.words, first >> bitmap.shift, last >> bitmap.shift)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    use crate::search::core::simd::levels;

    fn value() -> impl Strategy<Value = f64> {
        (-300..300, 1..40).prop_map(|(num, den)| f64::from(num) / f64::from(den))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_kernel_matches_its_plain_twin_and_misses_nothing(
            spans in prop::collection::vec((value(), prop_oneof![Just(1.0), 1.0..1.1]), 1..20),
            siblings in prop::collection::vec(value().prop_filter("not zero", |y| *y != 0.0), 1..20),
            set in prop::collection::vec(value(), 1..150),
        ) {
            let spans: Vec<Span> =
                spans.iter().map(|&(x, k)| Span { lo: x.min(x * k), hi: x.max(x * k) }).collect();
            let (lo, hi) = (padded(spans.iter().map(|s| s.lo)), padded(spans.iter().map(|s| s.hi)));
            let ys = padded(siblings.iter().copied());
            let bands = Bands::new(set.iter().map(|&x| Span::point(x)));
            use Inverse::*;
            for inverse in [Minus, Plus, From, Over, Times, Into] {
                let mut expected = Vec::new();
                for (i, span) in spans.iter().enumerate() {
                    for (j, &y) in siblings.iter().enumerate() {
                        let operand = span.undo(inverse, y);
                        let overlaps = set.iter().any(|&x| operand.overlaps(Span::point(x)));
                        prop_assert!(bands.may_overlap(operand) || !overlaps);
                        expected.extend(bands.may_overlap(operand).then_some((i, j)));
                    }
                }
                for level in levels() {
                    for rows in [Rows::Spans(0..spans.len()), Rows::Siblings(0..siblings.len())] {
                        let mut passed = Vec::new();
                        let _ = scan(level, inverse, Spans { lo: &lo, hi: &hi }, &ys, rows, &bands, &mut |i, j| {
                            passed.push((i, j));
                            ControlFlow::Continue(())
                        });
                        passed.sort_unstable();
                        prop_assert_eq!(&passed, &expected, "{:?} on {:?}", inverse, level);
                    }
                }
            }
        }
    }
}
