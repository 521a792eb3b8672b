//! The searches that take many puzzles at a time.

use std::ops::RangeInclusive;

use super::engines::lanes::{Lanes, Listing};
use super::engines::subsets::SubsetTables;
use super::{Outcome, plan};
use crate::run::Watch;
use crate::{Puzzle, Rules};

/// What one set of rules compiles to.
#[derive(Default)]
pub(crate) struct Batches(Lanes);

impl Batches {
    /// The outcomes of the puzzles that fit the vector lanes, and `None` for the rest.
    pub fn solve(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        wants_witness: bool,
    ) -> Vec<Option<Outcome>> {
        match plan::solves_on_lanes(rules) {
            true => self.0.solve(rules, puzzles, wants_witness),
            false => puzzles.iter().map(|_| None).collect(),
        }
    }

    /// The solutions of the puzzles that fit the vector lanes, and `None` for the rest.
    pub fn list(&self, rules: &Rules, puzzles: &[Puzzle]) -> Vec<Option<Listing>> {
        match plan::lists_on_lanes(rules) {
            true => self.0.list(rules, puzzles),
            false => puzzles.iter().map(|_| None).collect(),
        }
    }

    /// Tables for all the hands of `size` cards from a range to share, if they can.
    pub fn subset_tables<'w>(
        rules: &'w Rules,
        size: usize,
        cards: &RangeInclusive<i64>,
        watch: &'w Watch<'w>,
    ) -> Option<SubsetTables<'w>> {
        let in_naturals = plan::is_in_naturals(plan::features(rules));
        plan::shares_subsets(rules)
            .then(|| SubsetTables::new(rules, in_naturals, size, cards, watch))?
    }
}
