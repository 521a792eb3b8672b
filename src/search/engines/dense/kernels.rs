//! The hot loops: from two runs of operands on to their results, and from a span to the results in it.
//!
//! Results are rounded to `f32`, so that a vector holds twice as many. A search keeps only the least
//! distance from the span's start over a whole block, and looks at single results just where that is
//! small enough. The span is widened by more than the rounding, and what passes is computed exactly.

use fearless_simd::prelude::*;

use super::tables::{Join, Tables, WIDTH};
use crate::search::core::{Family, Span};

/// The values that are compared at a time.
pub(super) const BLOCK: usize = 64;

/// A result is off by at most this share of it: four roundings to `f32`, and room to spare.
const RELATIVE_ERROR: f64 = 1.0 / (1 << 21) as f64;
/// A difference is also off by two roundings of its lesser operand, which is below 2^26.
const ABSOLUTE_ERROR: f64 = 1.0 / (1 << 24) as f64;

/// Writes the results of a join with at most [`WIDTH`] others: a row for each side and move. Each
/// row is written in full width, over the excess of the last. Returns how many results there are.
#[inline(always)]
pub(super) fn list_steps(tables: &Tables, join: &Join, out: &mut [f32]) -> usize {
    let (first, count, mut len) = (join.others.start, join.others.len(), 0);
    let mut push = |row: [f32; WIDTH]| {
        out[len..][..WIDTH].copy_from_slice(&row);
        len += count;
    };
    let others = row(&tables.coarse[first..], |x| x);
    if join.family == Family::Sums {
        for &y in &tables.fine[join.sides.clone()] {
            push(row(&others, |x| x + y as f32));
            push(row(&tables.fine[first..], |x| (x - y).abs() as f32));
        }
    } else {
        let reciprocals = row(&tables.reciprocals[first..], |x| x);
        let sides = tables.coarse[join.sides.clone()].iter();
        for (y, reciprocal) in sides.zip(&tables.reciprocals[join.sides.clone()]) {
            push(row(&others, |x| x * y));
            push(row(&reciprocals, |x| x * y));
            push(row(&others, |x| x * reciprocal));
        }
    }
    len
}

#[inline(always)]
fn row<T: Copy>(operands: &[T], step: impl Fn(T) -> f32) -> [f32; WIDTH] {
    let mut results = [0.0; WIDTH];
    for (result, &x) in results.iter_mut().zip(&operands[..WIDTH]) {
        *result = step(x);
    }
    results
}

/// The start of the first block of results that may have one in `span`, and a bit for each such.
#[inline(always)]
pub(super) fn first_within<S: Simd>(simd: S, results: &[f32], span: Span) -> Option<(usize, u64)> {
    let lo = (span.lo * (1.0 - RELATIVE_ERROR) - ABSOLUTE_ERROR) as f32;
    let hi = (span.hi * (1.0 + RELATIVE_ERROR) + ABSOLUTE_ERROR) as f32;
    // From zero up, floats are ordered as their bits are. Below `origin`, the distance wraps.
    let origin = if lo > 0.0 { lo.to_bits() } else { 0 };
    let width = (span.lo <= span.hi).then(|| hi.to_bits() - origin)?;
    let lanes = S::f32s::LEN;
    for (nth, block) in results.as_chunks::<BLOCK>().0.iter().enumerate() {
        let mut nearest = S::u32s::splat(simd, u32::MAX);
        for vector in block.chunks_exact(lanes) {
            nearest = nearest.min(S::f32s::from_slice(simd, vector).to_bits() - origin);
        }
        if nearest.simd_le(width).any_true() {
            let mut held = 0;
            for (at, vector) in block.chunks_exact(lanes).enumerate() {
                let distance = S::f32s::from_slice(simd, vector).to_bits() - origin;
                held |= distance.simd_le(width).to_bitmask() << (at * lanes);
            }
            return Some((nth * BLOCK, held));
        }
    }
    None
}
