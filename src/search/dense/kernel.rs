//! Compares the span of every pair of a hole and a side with every value of a table.

use fearless_simd::{Level, dispatch, prelude::*};

use super::values::{MOVES, Table};
use crate::search::arithmetic::{Span, undo_lanes};
use crate::search::grammar::bits_of;

/// As `arithmetic::SLACK`, for `f32`.
const SLACK: f32 = 1.0 / (1 << 20) as f32;
/// The lanes of the widest vector.
const LANES: usize = 16;

/// Every pair of a hole and a side, one in each lane. Its buffers serve a whole search.
#[derive(Default)]
pub(super) struct Pairs {
    lo: Vec<f32>,
    hi: Vec<f32>,
    side: Vec<f32>,
    holes: Vec<u8>,
    sides: usize,
    /// The hole, the side and the move of each pair that passed.
    passed: Vec<(u8, u8, u8)>,
}

impl Pairs {
    #[inline]
    pub fn cross(&mut self, holes: impl Iterator<Item = (usize, Span)>, sides: &[f32]) {
        // Two cards make at most 66 holes, beside at most 5 sides.
        const MOST: usize = 66 * 5 + 2 * LANES;
        [&mut self.lo, &mut self.hi, &mut self.side]
            .into_iter()
            .for_each(|column| column.resize(MOST, 0.0));
        self.holes.clear();
        self.sides = sides.len();
        // Copies of a fixed length are single vector stores. Each is cut short by the next.
        let mut padded = [f32::NAN; 48];
        padded[..sides.len()].copy_from_slice(sides);
        let mut len = 0;
        for (index, span) in holes {
            for (start, sides) in (len..len + sides.len())
                .step_by(8)
                .zip(padded.chunks_exact(8))
            {
                self.lo[start..start + 8].fill(span.lo as f32);
                self.hi[start..start + 8].fill(span.hi as f32);
                self.side[start..start + 8].copy_from_slice(sides);
            }
            self.holes.push(index as u8);
            len += sides.len();
        }
        self.side[len..len + LANES].fill(f32::NAN);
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
        for start in (0..self.holes.len() * self.sides).step_by(lanes) {
            let lo = S::f32s::from_slice(simd, &self.lo[start..start + lanes]);
            let hi = S::f32s::from_slice(simd, &self.hi[start..start + lanes]);
            let side = S::f32s::from_slice(simd, &self.side[start..start + lanes]);
            for (nth, how) in MOVES[FAMILY].iter().enumerate() {
                let (lo, hi) = undo_lanes(how.inverse(), lo, hi, side, SLACK);
                let in_reach = lo.simd_le(largest) & hi.simd_ge(0.0);
                if !in_reach.any_true() {
                    continue;
                }
                let mut met = S::mask32s::splat(simd, false);
                for &value in others.lanes {
                    met |= lo.simd_le(value) & hi.simd_ge(value);
                }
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
