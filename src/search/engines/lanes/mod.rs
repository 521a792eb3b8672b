//! Hands of up to five numbers, many at a time: one puzzle in each lane of a vector.
//!
//! For so few cards the legal [`Expressions`] are a fixed list. One kernel finds the best
//! [value](values) among them, and another [every expression](backward) for it, of which the cheapest
//! is the witness. Five cards get their value alone, in [stages].
//!
//! # Why floats are exact here
//!
//! A fraction is held as two floats. While the hand's bound `M` is below 2^23 for `f32`, or 2^52
//! for `f64`, every numerator and denominator is an integer that the float holds. Two values that
//! the kernels compare (a quotient and an integer, or an operand and what it needs to be) are equal
//! or differ by at least one part in `M`, which is more than rounding can hide.

mod backward;
mod expressions;
mod group;
mod listing;
mod natural;
mod outline;
mod program;
mod stages;
mod values;
mod vector;

use std::sync::OnceLock;

use crate::search::core::{Features, Outcome, best_of};
use crate::{Distinct, Expr, Goal, Number, Puzzle, Rules};
use expressions::Expressions;
pub(crate) use group::F64_BELOW;
use group::{Group, groups};
use listing::Functions;
use program::Program;

pub(crate) use vector::{MOST_CARDS, MOST_WRITTEN};

/// Negation would make the list too long.
pub(crate) const ACCEPTS: Features = super::meet::ACCEPTS_NESTED.union(Features::CONCAT);

/// What one set of rules compiles to, for each size of hand, on first use.
#[derive(Default)]
pub(crate) struct Lanes {
    expressions: [OnceLock<Expressions>; MOST_CARDS],
    stages: OnceLock<Vec<stages::Stage>>,
    programs: [OnceLock<Program>; MOST_WRITTEN],
    functions: [OnceLock<Functions>; MOST_WRITTEN],
}

/// A puzzle's best value, and the simplest expression of each class of those that make it,
/// the simplest first. Where the puzzle has no answer, there are no expressions.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Listing {
    pub value: Number,
    pub expressions: Vec<Expr>,
}

impl Lanes {
    /// Solves the puzzles of up to `most_cards` that fit the lanes, and leaves `None` for the rest.
    /// Hands of five get no witness, and nor do any under concatenation.
    pub fn solve(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        most_cards: usize,
        wants_witness: bool,
    ) -> Vec<Option<Outcome>> {
        let mut outcomes = vec![None::<Outcome>; puzzles.len()];
        for group in groups(rules, puzzles, most_cards) {
            let all = self.expressions(rules, group.size);
            let is_written = wants_witness && group.size <= MOST_WRITTEN && !rules.concat;
            let values = self.values(rules, &group, is_written);
            let witnesses = is_written.then(|| group.witnesses(rules, all, &values, puzzles));
            let mut witnesses = witnesses.unwrap_or_default().into_iter();
            for (job, value) in group.jobs.iter().zip(values) {
                let witness = witnesses.next().flatten();
                let outcome = outcomes[job.index].get_or_insert_default();
                // Under concatenation, an earlier job of the same puzzle may have done better.
                let earlier = outcome.value().and_then(Number::to_i64);
                let value = earlier.map_or(value, |it| {
                    best_of(rules.goal, &job.target, value.into_iter().chain([it]))
                });
                if let Some(value) = value
                    && (witness.is_some() || !is_written)
                {
                    outcome.best = Some((value.into(), witness));
                }
            }
        }
        outcomes
    }

    /// Lists the solutions of the puzzles of up to `most_cards` that fit the lanes, and leaves `None`
    /// for the rest.
    pub fn list(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        most_cards: usize,
        distinct: Distinct,
    ) -> Vec<Option<Listing>> {
        let mut listings = vec![None; puzzles.len()];
        for group in groups(rules, puzzles, most_cards) {
            let all = self.expressions(rules, group.size);
            let functions = self.functions[group.size - 1].get_or_init(|| Functions::compile(all));
            let (values, mut places) = (self.values(rules, &group, true), Vec::new());
            group.every_expression(rules, all, &values, &mut |nth, hits| {
                let job = &group.jobs[nth];
                let cards = puzzles[job.index].cards();
                functions.sort_out(hits, &job.cards[..group.size], distinct, &mut places);
                listings[job.index] = Some(Listing {
                    value: values[nth].unwrap_or(job.target).into(),
                    expressions: hits.iter().map(|&hit| all.expression(hit, cards)).collect(),
                });
            });
        }
        listings
    }

    /// The best value of each job. An exact target whose expressions are sought next needs no first
    /// pass: that search tells whether it can be made.
    fn values(&self, rules: &Rules, group: &Group, seeks_expressions: bool) -> Vec<Option<i64>> {
        if rules.goal == Goal::Exact && seeks_expressions {
            return group.jobs.iter().map(|job| Some(job.target)).collect();
        }
        let all = self.expressions(rules, group.size);
        let mut values = match self.programs.get(group.size - 1) {
            Some(program) => {
                group.best_values(rules, program.get_or_init(|| Program::compile(rules, all)))
            }
            None => {
                let stages = self.stages.get_or_init(|| stages::compile(rules, all));
                stages::best_values(rules, stages, &group.jobs)
            }
        };
        for &card in &all.lone_cards {
            for (job, best) in group.jobs.iter().zip(&mut values) {
                *best = best_of(
                    rules.goal,
                    &job.target,
                    best.iter().copied().chain(job.whole_card(card)),
                );
            }
        }
        values
    }

    fn expressions(&self, rules: &Rules, size: usize) -> &Expressions {
        self.expressions[size - 1].get_or_init(|| Expressions::compile(rules, size))
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use proptest::prelude::*;

    use super::*;
    use crate::Hand;
    use crate::search::core::simd;
    use crate::testing::{cases, seeded};

    fn puzzle() -> impl Strategy<Value = Puzzle> {
        let card = prop_oneof![16 => -3..14i64, 4 => 50..9000i64, 1 => any::<i64>()];
        let target = prop_oneof![-3..4i64, -30..200i64];
        (prop::collection::vec(card, 2..=4), target)
            .prop_map(|(cards, target)| Puzzle::new(Hand::new(cards).unwrap(), target).unwrap())
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_batch_on_any_instruction_set_matches_lone_puzzles_on_the_portable_twin(
            rules in prop_oneof![cases::plain_rules(), cases::any_rules()],
            puzzles in prop::collection::vec(puzzle(), 40),
            wants_witness: bool,
        ) {
            prop_assume!(rules.validate().is_ok() && !rules.negation);
            let solve = |lanes: &Lanes, puzzles: &[Puzzle]| {
                let outcomes = lanes.solve(&rules, puzzles, MOST_WRITTEN, wants_witness).into_iter();
                let bests = outcomes.map(|outcome| outcome.map(|found| found.best));
                bests.zip(lanes.list(&rules, puzzles, if rules.concat { 0 } else { MOST_WRITTEN }, Distinct::Algebra)).collect::<Vec<_>>()
            };
            let (portable, lanes) = (Lanes::default(), Lanes::default());
            simd::tests::force(Level::fallback());
            let alone: Vec<_> = puzzles.chunks(1).flat_map(|one| solve(&portable, one)).collect();
            for level in simd::tests::levels() {
                simd::tests::force(level);
                prop_assert_eq!(&solve(&lanes, &puzzles), &alone, "{:?}", level);
            }
        }
    }
}
