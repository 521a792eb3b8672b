//! Hands of up to four numbers, many at a time: one puzzle in each lane of a vector.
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
use expressions::{Expressions, Hit};
pub(crate) use group::F64_BELOW;
use group::{Group, groups};
use listing::Functions;
use program::Program;
pub(crate) use program::has_normal_forms;
use vector::MOST_CARDS;

/// With concatenation the literals would depend on the cards, and negation makes the list too long.
pub(crate) const ACCEPTS: Features = Features::ANY_CARDS
    .union(Features::WHOLE_STEPS)
    .union(Features::STEP_FLOOR)
    .union(Features::FEWER_OPS)
    .union(Features::COUNTED_OPS)
    .union(Features::IN_ORDER)
    .union(Features::NO_BRACKETS);

/// What one set of rules compiles to, for each size of hand, on first use.
#[derive(Default)]
pub(crate) struct Lanes {
    expressions: [OnceLock<Expressions>; MOST_CARDS + 1],
    stages: OnceLock<Vec<stages::Stage>>,
    /// The complete program, and the lean one.
    programs: [[OnceLock<Program>; 2]; MOST_CARDS],
    functions: [OnceLock<Functions>; MOST_CARDS],
}

/// A puzzle's best value, and the simplest expression of each class of those that make it,
/// the simplest first. Where the puzzle has no answer, there are no expressions.
#[derive(Debug, PartialEq)]
pub(crate) struct Listing {
    pub value: Number,
    pub expressions: Vec<Expr>,
}

impl Lanes {
    /// Solves the puzzles that fit the lanes, and leaves `None` for the rest.
    pub fn solve(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        wants_witness: bool,
    ) -> Vec<Option<Outcome>> {
        let mut outcomes: Vec<Option<Outcome>> = puzzles.iter().map(|_| None).collect();
        for group in groups(puzzles) {
            let all = self.expressions(rules, group.size);
            let values = if wants_witness {
                self.values_to_seek(rules, &group, puzzles)
            } else {
                group.best_values(rules, self.program(rules, group.size, puzzles))
            };
            let witnesses = wants_witness.then(|| group.witnesses(rules, all, &values, puzzles));
            let mut witnesses = witnesses.unwrap_or_default().into_iter();
            for (job, value) in group.jobs.iter().zip(values) {
                let (cards, witness) = (puzzles[job.index].cards(), witnesses.next().flatten());
                let value = value.filter(|_| witness.is_some() || !wants_witness);
                let outcome = outcomes[job.index].get_or_insert_default();
                if let Some((_, card)) = best_lone_card(all, cards, rules.goal, job.target, value) {
                    outcome.best =
                        Some((card.into(), wants_witness.then(|| Expr::number(card.into()))));
                } else if let Some(value) = value {
                    outcome.best.get_or_insert((value.into(), witness));
                }
            }
        }
        outcomes
    }

    /// Gives the hands of five that fit the lanes their `outcomes`, without witnesses.
    pub fn solve_fives(&self, rules: &Rules, puzzles: &[Puzzle], outcomes: &mut [Option<Outcome>]) {
        let all = self.expressions(rules, 5);
        let is_fit = |cards: &[Number]| {
            cards.len() == 5
                && (!rules.intermediates.are_whole() || cards.iter().all(Number::is_integer))
        };
        let fives = puzzles.iter().enumerate().filter(|(_, puzzle)| is_fit(puzzle.cards()));
        let jobs: Vec<_> =
            fives.filter_map(|(index, puzzle)| Some(group::job(index, puzzle)?.0)).collect();
        let stages = self.stages.get_or_init(|| stages::compile(rules, all));
        for (job, value) in jobs.iter().zip(stages::best_values(rules, stages, &jobs)) {
            let lone =
                best_lone_card(all, puzzles[job.index].cards(), rules.goal, job.target, value);
            outcomes[job.index] = Some(Outcome {
                best: lone.map(|card| card.1).or(value).map(|value| (value.into(), None)),
                stopped: None,
            });
        }
    }

    /// Lists the solutions of the puzzles that fit the lanes, and leaves `None` for the rest.
    pub fn list(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        distinct: Distinct,
    ) -> Vec<Option<Listing>> {
        let mut listings: Vec<_> = puzzles.iter().map(|_| None).collect();
        for group in groups(puzzles) {
            let all = self.expressions(rules, group.size);
            let functions = self.functions[group.size - 1].get_or_init(|| Functions::compile(all));
            let (values, mut places) = (self.values_to_seek(rules, &group, puzzles), Vec::new());
            group.every_expression(rules, all, &values, &mut |nth, hits| {
                let (job, value) = (&group.jobs[nth], values[nth]);
                let cards = puzzles[job.index].cards();
                let (place, lone) =
                    best_lone_card(all, cards, rules.goal, job.target, value).unzip();
                if lone.is_some() && lone != value {
                    hits.clear();
                }
                hits.extend(place.map(|place| place as Hit));
                functions.sort_out(hits, &job.cards[..group.size], distinct, &mut places);
                listings[job.index] = Some(Listing {
                    value: lone.or(value).unwrap_or(job.target).into(),
                    expressions: hits.iter().map(|&hit| all.expression(hit, cards)).collect(),
                });
            });
        }
        listings
    }

    /// The values whose expressions are wanted. An exact target needs no first pass: the search for
    /// its expressions tells whether it can be made.
    fn values_to_seek(&self, rules: &Rules, group: &Group, batch: &[Puzzle]) -> Vec<Option<i64>> {
        if rules.goal != Goal::Exact {
            return group.best_values(rules, self.program(rules, group.size, batch));
        }
        let floor = rules.intermediates.floor().unwrap_or(i64::MIN);
        let targets = group.jobs.iter().map(|job| job.target);
        targets.map(|target| (target >= floor).then_some(target)).collect()
    }

    fn expressions(&self, rules: &Rules, size: usize) -> &Expressions {
        self.expressions[size - 1].get_or_init(|| Expressions::compile(rules, size))
    }

    fn program(&self, rules: &Rules, size: usize, batch: &[Puzzle]) -> &Program {
        // Compiling the lean program takes as long as a hundred runs of the other.
        let [complete, lean] = &self.programs[size - 1];
        let is_lean = batch.len() >= 16 || lean.get().is_some();
        let compile = || Program::compile(rules, self.expressions(rules, size), is_lean);
        if is_lean { lean } else { complete }.get_or_init(compile)
    }
}

/// The place and the value of the best card that may stand alone, if it is as good as `rival`.
#[inline(always)]
fn best_lone_card(
    all: &Expressions,
    cards: &[Number],
    goal: Goal,
    target: i64,
    rival: Option<i64>,
) -> Option<(usize, i64)> {
    all.lone_cards.first()?;
    let mut lone = all.lone_cards.iter().filter_map(|&place| Some((place, cards[place].to_i64()?)));
    let values = lone.clone().map(|card| card.1).chain(rival).map(i128::from);
    let best = best_of(goal, &target.into(), values)?;
    lone.find(|card| best == card.1.into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Hand;
    use crate::search::core::simd::{self, Level};
    use crate::testing::{cases, seeded};

    fn puzzle() -> impl Strategy<Value = Puzzle> {
        let card = prop_oneof![16 => -3..14i64, 4 => 50..9000i64, 1 => any::<i64>()];
        let target = prop_oneof![-3..4i64, -30..200i64];
        (prop::collection::vec(card, 2..=4), target)
            .prop_map(|(cards, target)| Puzzle::new(Hand::new(cards).unwrap(), target).unwrap())
    }

    proptest! {
        #![proptest_config(seeded(100))]

        /// A lone puzzle takes the complete program, and a batch the lean one.
        #[test]
        fn a_batch_on_any_instruction_set_matches_lone_puzzles_on_the_portable_twin(
            rules in prop_oneof![cases::plain_rules(), cases::any_rules()],
            puzzles in prop::collection::vec(puzzle(), 40),
            wants_witness: bool,
        ) {
            prop_assume!(rules.validate().is_ok() && !rules.concat && !rules.negation);
            let solve = |lanes: &Lanes, puzzles: &[Puzzle]| {
                let outcomes = lanes.solve(&rules, puzzles, wants_witness).into_iter();
                let bests = outcomes.map(|outcome| outcome.map(|found| found.best));
                bests.zip(lanes.list(&rules, puzzles, Distinct::Algebra)).collect::<Vec<_>>()
            };
            let (portable, lanes) = (Lanes::default(), Lanes::default());
            simd::tests::force(Level::Portable);
            let alone: Vec<_> = puzzles.chunks(1).flat_map(|one| solve(&portable, one)).collect();
            for level in simd::levels() {
                simd::tests::force(level);
                prop_assert_eq!(&solve(&lanes, &puzzles), &alone, "{:?}", level);
            }
        }
    }
}
