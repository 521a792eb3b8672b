//! The searches that take many puzzles at a time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::core::{Outcome, Query, Recent};
use super::engines::lanes::{self, Lanes, Listing};
use super::{plan, reduce};
use crate::{Distinct, Puzzle, Rules};

/// What one set of rules compiles to.
pub(crate) struct Batches {
    lanes: Lanes,
    pub recent: Recent,
    /// The rules that the lanes run: with no bound on steps, and no negation where that can be dropped.
    simplified: Rules,
    /// Whether they lack a bound on steps that may bind, so that each answer must be held to it.
    lacks_bound: bool,
    /// The puzzles so far.
    seen: AtomicUsize,
}

impl Batches {
    pub fn new(rules: &Rules) -> Self {
        let mut simplified = reduce::without_negation(rules).unwrap_or(rules.clone());
        // No hand with a step past this fits the lanes.
        let lacks_bound =
            simplified.max_step.take().is_some_and(|most| most < lanes::F64_BELOW.into());
        Self {
            lanes: Lanes::default(),
            recent: Recent::default(),
            simplified,
            lacks_bound,
            seen: 0.into(),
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
        let (simplified, wants_witness) = (&self.simplified, wants_witness || self.lacks_bound);
        let seen = self.seen.fetch_add(puzzles.len(), Relaxed) + puzzles.len();
        let most_cards = plan::most_cards_on_lanes(simplified, puzzles, seen, wants_witness);
        let mut outcomes = self.lanes.solve(simplified, puzzles, most_cards, wants_witness);
        if rules.negation || self.lacks_bound {
            for (outcome, puzzle) in outcomes.iter_mut().zip(puzzles) {
                // Under a bound, negation stays in the rules, and the lanes take nothing.
                let query = Query::new(rules, puzzle, wants_witness);
                outcome.take_if(|found| {
                    if rules.negation { !query.is_from_zero() } else { !found.stands(&query) }
                });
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
        self.lanes.list(rules, puzzles, plan::most_cards_listed_on_lanes(rules), distinct)
    }
}
