//! Some of the values of a gap, rounded to `f32`, and the way back to their exact values.

use fearless_simd::Simd;

use super::kernels::{BLOCK, first_within, list_steps};
use super::magnitude::Magnitude;
use super::tables::{Join, Tables, WIDTH};
use crate::search::core::Span;

/// The most values that one split has: that of two triples, each of 22 sums and 27 products.
const SPLIT: usize = 22 * 22 * 3 + 27 * 27 * 2;
/// From here on, a list must be used up before it takes another split.
const FULL: usize = 1000;

/// Aligned, so that no vector of it lies across two cache lines.
#[repr(C, align(64))]
pub(super) struct List {
    /// The first `len` are in use.
    values: [f32; FULL + SPLIT + BLOCK],
    len: usize,
    /// Each join, and the place of its first value.
    joins: Vec<(usize, Join)>,
}

impl List {
    pub fn new() -> Self {
        Self { values: [0.0; _], len: 0, joins: Vec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.joins.clear();
        self.len = 0;
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= FULL
    }

    #[inline(always)]
    pub fn push(&mut self, tables: &Tables, mut rest: Join) {
        while !rest.others.is_empty() {
            let mut join = rest.clone();
            join.others.end = rest.others.end.min(rest.others.start + WIDTH);
            rest.others.start = join.others.end;
            let count = list_steps(tables, &join, &mut self.values[self.len..]);
            self.joins.push((self.len, join));
            self.len += count;
        }
    }

    /// Call between the last push and the first search.
    #[inline(always)]
    pub fn pad(&mut self) {
        self.values[self.len..][..BLOCK].fill(f32::NAN);
    }

    /// The first block from `from` on that may have a value in `span`, and a bit for each such value.
    #[inline(always)]
    pub fn next_within<S: Simd>(&self, simd: S, from: usize, span: Span) -> Option<(usize, u64)> {
        let blocks = self.values.get(from..self.len + BLOCK - 1)?;
        let (start, held) = first_within(simd, blocks, span)?;
        Some((from + start, held))
    }

    #[inline(always)]
    pub fn exact(&self, tables: &Tables, at: usize) -> Magnitude {
        let (start, join) = &self.joins[self.joins.partition_point(|join| join.0 <= at) - 1];
        let (moves, others) = (join.family.unsigned_moves(), join.others.len());
        let (row, other) = ((at - start) / others, (at - start) % others);
        let side = tables.exact[join.sides.start + row / moves.len()];
        tables.exact[join.others.start + other].step(moves[row % moves.len()], side)
    }
}
