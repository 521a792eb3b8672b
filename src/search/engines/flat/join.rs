//! Tries every step over one split, in every hole around the gap.
//!
//! Each hole takes the sides a vector at a time, and probes the filter of the other table with them.
//! If the sides are sorted by strength, it stops at the first that is too weak for it. The few pairs
//! that get through are looked up in that table, and what is found there is worked out exactly.

use std::ops::Range;

use super::holes::Holes;
use super::signed::Signed;
use super::table::{FloatTable, Value};
use super::values::{Split, Values};
use crate::search::core::{
    Chain, Family, Flow, Move, Others, PADDING, Pass, Row, Subgoal, dispatch, probe,
};

pub(super) struct Join<'j, 'r> {
    pub values: &'j Values<'j>,
    pub holes: &'j Holes<'j>,
    pub split: Split,
    pub sides: &'j FloatTable,
    pub others: &'j FloatTable,
    pub pass: &'j mut Pass<'r, i128>,
}

impl Join<'_, '_> {
    pub fn run(&mut self, around: Range<usize>) -> Flow {
        if let Some(zero) = &self.sides.zero {
            for hole in around.clone().filter(|&hole| self.holes[hole].span.lo == 0.0) {
                self.look_up(hole, &Family::Products.moves()[..1], zero)?;
            }
        }
        let filter = self.others.filter(around.len() * self.sides.values.len(), self.holes.width);
        let others = Others { filter, height: self.values.height(self.split.1) };
        dispatch!(simd => {
            self.probe_each(simd, Family::Products, around.clone(), others)?;
            self.probe_each(simd, Family::Sums, around, others)
        })
    }

    /// Tries the steps of one family.
    #[inline(always)]
    fn probe_each(
        &mut self,
        simd: impl fearless_simd::Simd,
        family: Family,
        around: Range<usize>,
        others: Others,
    ) -> Flow {
        let Self { values, holes, split: (side, _), .. } = *self;
        let (sides, column) = (self.sides.sides(family), self.sides.column(family));
        let (rank, strongest) = (values.rank(side), self.others.strongest[family as usize]);
        let largest_sum = values.height(side) + others.height;
        for (index, hole) in around.clone().zip(&holes[around]) {
            let is_too_large = family == Family::Sums && hole.span.lo > largest_sum;
            if is_too_large | !hole.takes(family, rank) {
                continue;
            }
            // Whether a side, with the strongest of the other table, is high enough for the hole.
            let is_strong = |side: &Value| hole.demand(family) <= side.strength(family) * strongest;
            let mut strong = if self.sides.is_sorted { 0 } else { sides.len() };
            while sides.get(strong).is_some_and(is_strong) {
                strong = sides.len().min(strong + PADDING.len());
            }
            let row = Row::Sides { span: hole.span, sides: column };
            probe(simd, family, (row, strong), others, |at, is_third| {
                if !is_strong(&sides[at]) {
                    return Ok(());
                }
                let (first, third) = family.moves().split_at(2);
                self.look_up(index, if is_third { third } else { first }, &sides[at])
            })?;

            values.watch.spend(strong / 4)?;
        }
        Ok(())
    }

    /// Tries the other operands that could complete a hole and the side `y`.
    #[inline(never)]
    fn look_up(&mut self, hole: usize, moves: &[Move], y: &Value) -> Flow {
        let Self { values, holes, others, split: (side, other), .. } = *self;
        for &how in moves {
            let consider = |z: &Value| {
                values.watch.spend(1)?;
                holes.offer(hole, Signed::from(z).step(how, y.into()), self.pass, || Chain {
                    core: Subgoal::of_fraction(values.grammar.tree(other), &z.exact()),
                    links: vec![(how, Subgoal::of_fraction(values.grammar.tree(side), &y.exact()))],
                })
            };
            let span = holes[hole].span.undo(how, y.quotient);
            if y.num == 0.0 && !how.op.is_additive() {
                // A zero absorbs any one value.
                others.values.iter().take(1).try_for_each(consider)?;
            } else if span.hi >= 0.0 {
                others.each_within(span.up_to(f64::MAX), consider)?;
            }
        }
        self.pass.spend()
    }
}
