//! Tries every step over one split, in every hole around the gap.
//!
//! Each pair of a hole and a side is probed against the filter of the other table. There are two ways
//! to lay the pairs on vector lanes. Where the sides are many, each hole takes them a vector at a time;
//! if they are sorted by strength, it can also stop at the first that is too weak for it. Otherwise the
//! holes are copied into columns, once for all the splits, and each side takes those.

use std::ops::Range;

use super::confirm::Confirmer;
use super::hole::Hole;
use super::holes::Holes;
use super::table::{FloatTable, Rank, Value};
use super::values::{Split, Values};
use crate::Stop;
use crate::run::Lease;
use crate::search::core::{Family, Flow, Halt, Others, PADDING, Row, dispatch, probe};

/// The probes between two checks of the limits.
const STRETCH: usize = 1 << 15;

/// The holes that one family's steps may fill, as padded columns.
#[derive(Default)]
struct Columns {
    lo: Vec<f64>,
    hi: Vec<f64>,
    holes: Vec<usize>,
    len: usize,
}

/// The steps of one family over one split.
struct Steps<'s> {
    family: Family,
    split: Split,
    rank: Rank,
    sides: &'s FloatTable,
    table: &'s FloatTable,
    others: Others<'s>,
    holes: &'s Holes<'s>,
}

impl Steps<'_> {
    /// Whether a side, with the strongest of the other table, is high enough for a hole.
    #[inline(always)]
    fn is_strong(&self, hole: &Hole, side: &Value) -> bool {
        hole.demand(self.family)
            <= side.strength(self.family) * self.table.strongest[self.family as usize]
    }

    /// Follows up a pair that got through the filter.
    #[inline(never)]
    fn confirm(
        &self,
        confirmer: &mut Confirmer,
        hole: usize,
        side: &Value,
        is_third: bool,
    ) -> Flow {
        if !(self.holes[hole].takes(self.family, self.rank)
            && self.is_strong(&self.holes[hole], side))
        {
            return Ok(());
        }
        let (first, third) = self.family.moves().split_at(2);
        confirmer.look_up(
            (self.holes, hole),
            if is_third { third } else { first },
            self.split,
            (side, self.table),
        )
    }
}

pub(super) struct Joiner<'v> {
    values: &'v Values<'v>,
    columns: [Columns; 2],
    are_current: bool,
    memory: Lease<'v>,
    pub probes: usize,
    next_check: usize,
}

impl<'v> Joiner<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        let (columns, memory) = (Default::default(), values.watch.lease());
        Self { values, columns, are_current: false, memory, probes: 0, next_check: STRETCH }
    }

    /// Call when the holes have changed.
    pub fn forget(&mut self) {
        self.are_current = false;
    }

    /// Tries the last of `splits`. The columns of holes are filled once, for all of them.
    pub fn join(
        &mut self,
        confirmer: &mut Confirmer,
        splits: &[Split],
        holes: &Holes,
        around: Range<usize>,
    ) -> Flow {
        let values = self.values;
        let split @ (side, other) = splits[splits.len() - 1];
        let (sides, table) = (values.table(side)?, values.table(other)?);
        if let Some(zero) = &sides.zero {
            for hole in around.clone().filter(|&hole| holes[hole].span.lo == 0.0) {
                confirmer.look_up(
                    (holes, hole),
                    &Family::Products.moves()[..1],
                    split,
                    (zero, table),
                )?;
            }
        }
        let filter = table.filter(around.len() * sides.values.len(), holes.width);
        let others = Others { filter, height: values.height(other) };
        let are_sides_many = sides.is_sorted || sides.values.len() > 2 * around.len() + 4;
        if !are_sides_many && !self.are_current {
            self.fill_columns(splits, holes, around.clone())?;
        }
        for family in Family::BOTH {
            let steps =
                Steps { family, split, rank: values.rank(side), sides, table, others, holes };
            if are_sides_many {
                self.hole_by_hole(confirmer, &steps, around.clone())?;
            } else {
                self.side_by_side(confirmer, &steps)?;
            }
        }
        Ok(())
    }

    /// With the sides on the lanes.
    fn hole_by_hole(
        &mut self,
        confirmer: &mut Confirmer,
        steps: &Steps,
        around: Range<usize>,
    ) -> Flow {
        let Steps { family, rank, sides, others, holes, .. } = *steps;
        let (values, column) = (sides.sides(family), sides.column(family));
        let largest = self.largest(family, steps.split);
        dispatch!(self.values.level, simd => {
            for (index, hole) in around.clone().zip(&holes[around]) {
                if hole.takes(family, rank) & (hole.span.lo <= largest) {
                    let mut strong = if sides.is_sorted { 0 } else { values.len() };
                    while values.get(strong).is_some_and(|side| steps.is_strong(hole, side)) {
                        strong = values.len().min(strong + PADDING.len());
                    }
                    let row = Row::Sides { span: hole.span, sides: column };
                    probe(simd, family, (row, strong), others, |at, is_third| {
                        steps.confirm(confirmer, index, &values[at], is_third)
                    })?;
                    self.count(strong)?;
                }
            }
            Ok(())
        })
    }

    /// With the holes on the lanes.
    fn side_by_side(&mut self, confirmer: &mut Confirmer, steps: &Steps) -> Flow {
        let Steps { family, sides, others, .. } = *steps;
        let Columns { lo, hi, holes, len } = &self.columns[family as usize];
        dispatch!(self.values.level, simd => {
            for side in sides.sides(family) {
                let row = Row::Spans { lo, hi, side: side.quotient };
                probe(simd, family, (row, *len), others, |at, is_third| {
                    steps.confirm(confirmer, holes[at], side, is_third)
                })?;
            }
            Ok::<_, Halt>(())
        })?;
        Ok(self.count(sides.sides(family).len() * len)?)
    }

    /// No step of this family over the split yields more. Only for sums does that rule holes out.
    fn largest(&self, family: Family, (side, other): Split) -> f64 {
        if family == Family::Sums {
            self.values.height(side) + self.values.height(other)
        } else {
            f64::INFINITY
        }
    }

    #[inline]
    fn count(&mut self, pairs: usize) -> Result<(), Stop> {
        self.probes += 2 * pairs;
        if self.probes < self.next_check {
            return Ok(());
        }
        self.next_check = self.probes + STRETCH;
        self.values.watch.check()
    }

    fn fill_columns(
        &mut self,
        splits: &[Split],
        holes: &Holes,
        around: Range<usize>,
    ) -> Result<(), Stop> {
        let room = around.len() + PADDING.len();
        for family in Family::BOTH {
            let largest =
                splits.iter().map(|&split| self.largest(family, split)).fold(0.0, f64::max);
            let Columns { lo, hi, holes: places, len } = &mut self.columns[family as usize];
            if let Some(more @ 1..) = room.checked_sub(lo.len()) {
                let room = room.max(80);
                self.memory.grow(3 * size_of::<f64>() * more)?;
                (*lo, *hi, *places) = (vec![0.0; room], vec![0.0; room], vec![0; room]);
            }
            let mut kept = 0;
            for (index, hole) in around.clone().zip(&holes[around.clone()]) {
                (lo[kept], hi[kept], places[kept]) = (hole.span.lo, hole.span.hi, index);
                kept += usize::from(hole.span.lo <= largest);
            }
            lo[kept..][..PADDING.len()].copy_from_slice(&PADDING);
            *len = kept;
        }
        self.are_current = true;
        Ok(())
    }
}
