//! The hot loop of every large search: could a step with this side land in this span?
//!
//! Signs aside, the other operand of a sum is `|span - side|` or `span + side`. That of a product is
//! `span * side`, or `span / side`, or one over that. So with a [filter](super::filter) of the other
//! table's magnitudes and their reciprocals, two tests cover every move of a family. Each lane takes
//! one pair, nearly all pairs fail both tests, and only the rest leave the loop.

use fearless_simd::prelude::*;

use super::arithmetic::{SLACK, Span};
use super::family::Family;
use super::filter::View;
use crate::bits::bits_of;

/// What a column has after its last item, so that any vector can be loaded whole.
pub(crate) const PADDING: [f64; 8] = [f64::NAN; 8];

/// Collects a column, with its padding.
pub(crate) fn padded(floats: impl Iterator<Item = f64>) -> Vec<f64> {
    floats.chain(PADDING).collect()
}

/// The table in which a probe looks for the other operand.
#[derive(Clone, Copy)]
pub(crate) struct Others<'t> {
    /// Of its values and their reciprocals.
    pub filter: View<'t>,
    /// None of those is larger.
    pub height: f64,
}

/// The pairs of a span and a side that one call tries: all of a padded column, with one of the other.
#[derive(Clone, Copy)]
pub(crate) enum Row<'c> {
    Spans { lo: &'c [f64], hi: &'c [f64], side: f64 },
    Sides { span: Span, sides: &'c [f64] },
}

/// Shows `passed` the place of each of the first `count` pairs whose other operand may be among
/// `others`, and whether by the third of its family's [moves](Family::moves) or by the first two.
#[inline(always)]
pub(crate) fn probe<S: Simd, E>(
    simd: S,
    family: Family,
    (row, count): (Row, usize),
    others: Others,
    mut passed: impl FnMut(usize, bool) -> Result<(), E>,
) -> Result<(), E> {
    let lanes = S::f64s::LEN;
    for start in (0..count).step_by(lanes) {
        let (lo, hi, side) = match row {
            Row::Spans { lo, hi, side } => {
                (load(simd, lo, start), load(simd, hi, start), S::f64s::splat(simd, side))
            }
            Row::Sides { span, sides } => (
                S::f64s::splat(simd, span.lo),
                S::f64s::splat(simd, span.hi),
                load(simd, sides, start),
            ),
        };
        // A span is wider than it need be by more than these steps round.
        let (first, second) = match family {
            Family::Products => ((lo * side.recip(), hi * side.recip()), (lo * side, hi * side)),
            Family::Sums => {
                let (low, high) = (side * (1.0 - SLACK), side * (1.0 + SLACK));
                let (least, most) = (lo - high, hi - low);
                ((least.max(-most).max(0.0).abs(), most.abs().max(-least)), (lo + low, hi + high))
            }
        };
        let hits = may_meet::<S>(first, others) | may_meet::<S>(second, others) << 8;
        for bit in bits_of(hits).filter(|bit| start + bit % 8 < count) {
            passed(start + bit % 8, bit >= 8)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn may_meet<S: Simd>((lo, hi): (S::f64s, S::f64s), others: Others) -> u64 {
    // Under a high target, whole vectors are out of reach, and their loads would only miss the cache.
    match lo.simd_le(others.height).to_bitmask() {
        0 => 0,
        in_reach => in_reach & others.filter.may_hold_each::<S>(lo, hi).to_bitmask(),
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f64], start: usize) -> S::f64s {
    S::f64s::from_slice(simd, &column[start..start + S::f64s::LEN])
}
