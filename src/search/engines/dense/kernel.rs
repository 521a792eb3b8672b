//! Compares the span of every pair of a hole and a side with every value of a table.

use fearless_simd::prelude::*;

use crate::search::core::simd::{Level, dispatch};

use super::values::{MOVES, Table};
use crate::search::core::arithmetic::{Span, undo_lanes};
use crate::search::core::grammar::bits_of;

/// As `arithmetic::SLACK`, for `f32`.
const SLACK: f32 = 1.0 / (1 << 20) as f32;
/// The lanes of the widest vector.
pub(super) const LANES: usize = 16;

/// Two cards make at most 66 holes, beside at most 5 sides; a lone hole has at most 47.
const MOST_HOLES: usize = 66;
const MOST_PAIRS: usize = MOST_HOLES * 5 + 2 * LANES;

/// Every pair of a hole and a side, one in each lane. Its buffers serve a whole search.
pub(super) struct Pairs {
    lo: [f32; MOST_PAIRS],
    hi: [f32; MOST_PAIRS],
    side: [f32; MOST_PAIRS],
    /// Where each hole that is paired stood among those offered.
    holes: [u8; MOST_HOLES + 1],
    paired: usize,
    sides: usize,
    /// The hole, the side and the move of each pair that passed.
    passed: Vec<(u8, u8, u8)>,
}

impl Pairs {
    pub fn new() -> Self {
        let column = [0.0; MOST_PAIRS];
        Self {
            lo: column,
            hi: column,
            side: column,
            holes: [0; MOST_HOLES + 1],
            paired: 0,
            sides: 0,
            passed: Vec::new(),
        }
    }

    /// Pairs each side with each of the holes that come with `true`.
    #[inline]
    pub fn cross(&mut self, holes: impl Iterator<Item = (Span, bool)>, sides: &[f32]) {
        match sides.len() {
            ..=1 => self.cross_padded::<1>(holes, sides),
            2..=4 => self.cross_padded::<4>(holes, sides),
            5..=8 => self.cross_padded::<8>(holes, sides),
            _ => self.cross_padded::<48>(holes, sides),
        }
    }

    /// Every hole is written `WIDTH` times, with no branch; the next writes over the excess.
    #[inline(always)]
    fn cross_padded<const WIDTH: usize>(
        &mut self,
        holes: impl Iterator<Item = (Span, bool)>,
        sides: &[f32],
    ) {
        let padded: [f32; WIDTH] = std::array::from_fn(|nth| *sides.get(nth).unwrap_or(&f32::NAN));
        let mut paired = 0;
        for ((span, is_open), index) in holes.zip(0..) {
            let start = paired * sides.len();
            self.lo[start..][..WIDTH].fill(span.lo as f32);
            self.hi[start..][..WIDTH].fill(span.hi as f32);
            self.side[start..][..WIDTH].copy_from_slice(&padded);
            self.holes[paired] = index;
            paired += usize::from(is_open);
        }
        self.side[paired * sides.len()..][..LANES].fill(f32::NAN);
        (self.paired, self.sides) = (paired, sides.len());
    }

    /// The pairs and moves of one family that may meet a value of `others`.
    pub fn sift(&mut self, level: Level, additive: bool, others: Table) -> &[(u8, u8, u8)] {
        self.passed.clear();
        dispatch!(level, simd => match additive {
            false => self.sift_family::<_, 0>(simd, others),
            true => self.sift_family::<_, 1>(simd, others),
        });
        &self.passed
    }

    #[inline(always)]
    fn sift_family<S: Simd, const FAMILY: usize>(&mut self, simd: S, others: Table) {
        let (lanes, largest) = (S::f32s::LEN, others.summary.largest as f32);
        for start in (0..self.paired * self.sides).step_by(lanes) {
            let lo = S::f32s::from_slice(simd, &self.lo[start..start + lanes]);
            let hi = S::f32s::from_slice(simd, &self.hi[start..start + lanes]);
            let side = S::f32s::from_slice(simd, &self.side[start..start + lanes]);
            for (nth, how) in MOVES[FAMILY].iter().enumerate() {
                let (lo, hi) = undo_lanes(how.inverse(), lo, hi, side, SLACK);
                let in_reach = lo.simd_le(largest) & hi.simd_ge(0.0);
                if !in_reach.any_true() {
                    continue;
                }
                // From zero up, floats are ordered as their bits are. Below `lo`, the distance wraps.
                let origin = lo
                    .simd_gt(0.0)
                    .select(lo, S::f32s::splat(simd, 0.0))
                    .to_bits();
                let mut nearest = S::u32s::splat(simd, u32::MAX);
                for value in others.lanes {
                    nearest = nearest.min(S::u32s::splat(simd, value.to_bits()) - origin);
                }
                let met = in_reach & nearest.simd_le(hi.abs().to_bits() - origin);
                for pair in bits_of(met.to_bitmask()).map(|lane| start + lane) {
                    self.passed.push((
                        self.holes[pair / self.sides],
                        (pair % self.sides) as u8,
                        nth as u8,
                    ));
                }
            }
        }
    }
}

/// A bit for each value of a table that may lie in `span`. Rounding keeps the order, so none is missed.
#[inline]
pub(super) fn within(level: Level, table: Table, span: Span) -> u64 {
    #[inline(always)]
    fn on_lanes<S: Simd>(simd: S, table: Table, lo: f32, hi: f32) -> u64 {
        let (lanes, mut held) = (S::f32s::LEN, 0);
        for start in (0..table.all.len()).step_by(lanes) {
            let values = S::f32s::from_slice(simd, &table.onwards[start..start + lanes]);
            held |= (values.simd_ge(lo) & values.simd_le(hi)).to_bitmask() << start;
        }
        held & ((1 << table.all.len()) - 1)
    }
    dispatch!(level, simd => on_lanes(simd, table, span.lo as f32, span.hi as f32))
}
