//! The searches that take many puzzles at a time.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::core::{Outcome, Query, Recent};
use super::engines::lanes::{self, Lanes, Listing};
use super::engines::naturals::SubsetTables;
use super::{plan, reduce};
use crate::run::Watch;
use crate::{Distinct, Puzzle, Rules};

/// What one set of rules compiles to.
pub(crate) struct Batches {
    lanes: Lanes,
    pub recent: Recent,
    /// The rules for the puzzles that fit the lanes, and in which negation is of no use.
    simplified: Rules,
    has_had_lone_puzzle: AtomicBool,
    /// The hands of five so far.
    fives: AtomicUsize,
}

impl Batches {
    pub fn new(rules: &Rules) -> Self {
        let mut simplified = reduce::without_negation(rules).unwrap_or(rules.clone());
        // No hand with a step this large fits the lanes.
        simplified.max_step.take_if(|most| *most >= lanes::F64_BELOW.into());
        Self {
            lanes: Lanes::default(),
            recent: Recent::default(),
            simplified,
            has_had_lone_puzzle: AtomicBool::new(false),
            fives: AtomicUsize::new(0),
        }
    }

    /// The outcomes of the puzzles that fit the vector lanes, and `None` for the rest. Some may have
    /// a value but lack the witness that is wanted.
    pub fn solve(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        wants_witness: bool,
    ) -> Vec<Option<Outcome>> {
        let simplified = &self.simplified;
        // One search takes less than compiling for the lanes, and this puzzle may be the only one.
        // A witness must come from the lanes even so, as another engine may break a tie otherwise.
        let is_first = puzzles.len() == 1 && !self.has_had_lone_puzzle.swap(true, Relaxed);
        if !lanes::ACCEPTS.covers(simplified) || (is_first && !wants_witness) {
            return puzzles.iter().map(|_| None).collect();
        }
        let mut outcomes = self.lanes.solve(simplified, puzzles, wants_witness);
        let fives = puzzles.iter().filter(|puzzle| puzzle.cards().len() == 5).count();
        if fives > 0
            && plan::takes_fives_on_lanes(
                simplified,
                fives,
                self.fives.fetch_add(fives, Relaxed) + fives,
            )
        {
            self.lanes.solve_fives(simplified, puzzles, &mut outcomes);
        }
        if rules.negation {
            for (outcome, puzzle) in outcomes.iter_mut().zip(puzzles) {
                outcome.take_if(|_| !Query::new(rules, puzzle, wants_witness).is_from_zero());
            }
        }
        outcomes
    }

    /// The solutions of the puzzles that fit the vector lanes, and `None` for the rest.
    pub fn list(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        distinct: Distinct,
    ) -> Vec<Option<Listing>> {
        if plan::lists_on_lanes(rules) {
            self.lanes.list(rules, puzzles, distinct)
        } else {
            puzzles.iter().map(|_| None).collect()
        }
    }

    /// Tables for all the hands of `size` cards from a range to share, if they can.
    pub fn subset_tables<'w>(
        rules: &'w Rules,
        size: usize,
        cards: &RangeInclusive<i64>,
        watch: &'w Watch<'w>,
    ) -> Option<SubsetTables<'w>> {
        plan::is_in_naturals(rules).then(|| SubsetTables::new(rules, size, cards, watch))?
    }
}
