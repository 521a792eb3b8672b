//! Tries every step over one split, in every hole around the gap.

use std::ops::Range;

use super::confirm::Confirmer;
use super::hole::Hole;
use super::holes::Holes;
use super::table::Value;
use super::values::{Split, Values};
use crate::Stop;
use crate::run::Lease;
use crate::search::core::{Family, Halt, Others, PADDING, Row, dispatch, probe};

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

    /// Joins the last of `splits`. The holes serve the others too.
    pub fn join(
        &mut self,
        confirmer: &mut Confirmer,
        splits: &[Split],
        holes: &Holes,
        around: Range<usize>,
    ) -> Result<(), Halt> {
        let (values, split @ (side, other)) = (self.values, splits[splits.len() - 1]);
        let (sides, table) = (values.table(side)?, values.table(other)?);
        let (rank, height) = (values.rank(side), values.height(other));
        let filter = table.filter(around.len() * sides.values.len(), holes.width);
        let (others, largest_sum) = (Others { filter, height }, values.height(side) + height);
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
        // Sides fill the lanes where they are many. The weak ones can then be left out.
        let runs_over_sides = sides.is_sorted || sides.values.len() > 2 * around.len() + 4;
        if !runs_over_sides && !self.are_current {
            self.fill_columns(splits, holes, around.clone())?;
        }
        for family in Family::BOTH {
            let (ys, columns) = (sides.sides(family), &self.columns[family as usize]);
            let strongest = table.strongest[family as usize];
            let is_strong =
                |hole: &Hole, y: &Value| hole.demand(family) <= y.strength(family) * strongest;
            let mut passed = |hole: usize, y: &Value, is_third: bool| {
                if !(holes[hole].takes(family, rank) && is_strong(&holes[hole], y)) {
                    return Ok(());
                }
                let (first, third) = family.moves().split_at(2);
                confirmer.look_up(
                    (holes, hole),
                    if is_third { third } else { first },
                    split,
                    (y, table),
                )
            };
            let mut count = |pairs: usize| {
                self.probes += 2 * pairs;
                if self.probes < self.next_check {
                    return Ok(());
                }
                self.next_check = self.probes + STRETCH;
                values.watch.check()
            };
            let passed: &mut dyn FnMut(usize, &Value, bool) -> Result<(), Halt> = &mut passed;
            dispatch!(values.level, simd => {
                if runs_over_sides {
                    for (index, hole) in around.clone().zip(&holes[around.clone()]) {
                        if hole.takes(family, rank) & ((family == Family::Products) | (hole.span.lo <= largest_sum)) {
                            let mut strong = if sides.is_sorted { 0 } else { ys.len() };
                            while ys.get(strong).is_some_and(|y| is_strong(hole, y)) {
                                strong = ys.len().min(strong + PADDING.len());
                            }
                            let row = Row::Sides { span: hole.span, sides: sides.column(family) };
                            probe(simd, family, (row, strong), others, |y, is_third| passed(index, &ys[y], is_third))?;
                            count(strong)?;
                        }
                    }
                } else {
                    for y in ys {
                        let row = Row::Spans { lo: &columns.lo, hi: &columns.hi, side: y.quotient };
                        probe(simd, family, (row, columns.len), others, |at, is_third| passed(columns.holes[at], y, is_third))?;
                    }
                    count(ys.len() * columns.len)?;
                }
                Ok::<_, Halt>(())
            })?;
        }
        Ok(())
    }

    fn fill_columns(
        &mut self,
        splits: &[Split],
        holes: &Holes,
        around: Range<usize>,
    ) -> Result<(), Stop> {
        let sums = splits
            .iter()
            .map(|&(side, other)| self.values.height(side) + self.values.height(other));
        let (largest_sum, room) = (sums.fold(0.0, f64::max), around.len() + PADDING.len());
        for (columns, largest) in self.columns.iter_mut().zip([f64::INFINITY, largest_sum]) {
            let Columns { lo, hi, holes: places, len } = columns;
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
