//! Hands of up to four numbers, many at a time: one puzzle in each lane of a vector.
//!
//! For so few cards the legal expressions are a fixed straight-line [`Program`], which runs on
//! fractions held as two floats. That is exact while the hand's bound is below 2^24 for `f32`, or
//! 2^53 for `f64`: every numerator and denominator is then an integer that the float holds. Their
//! rounded quotient is whole only if the true one is, because a fraction `p/q` that is not whole
//! is off by at least one part in `p`.

mod kernel;
mod program;

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use super::{Outcome, simd};
use crate::{Expr, Goal, Number, Puzzle, Rules};
use kernel::{Found, Job};
use program::Program;

const MOST_CARDS: usize = 4;

/// The programs for one set of rules, compiled on first use.
#[derive(Default)]
pub(crate) struct Lanes {
    /// For each size of hand: every expression.
    complete: [OnceLock<Program>; MOST_CARDS],
    /// For each size of hand: one expression for each distinct function.
    lean: [OnceLock<Program>; MOST_CARDS],
}

impl Lanes {
    /// Solves the puzzles that fit the lanes, and leaves `None` for the rest.
    pub fn solve(
        &self,
        rules: &Rules,
        puzzles: &[Puzzle],
        wants_witness: bool,
    ) -> Vec<Option<Outcome>> {
        self.solve_at(simd::level(), rules, puzzles, wants_witness)
    }

    fn solve_at(
        &self,
        level: Level,
        rules: &Rules,
        puzzles: &[Puzzle],
        wants_witness: bool,
    ) -> Vec<Option<Outcome>> {
        let mut outcomes: Vec<Option<Outcome>> = Vec::new();
        outcomes.resize_with(puzzles.len(), || None);
        if rules.concat || rules.negation {
            return outcomes;
        }
        let mut groups: [[Vec<Job>; 2]; MOST_CARDS] = Default::default();
        for (index, puzzle) in puzzles.iter().enumerate() {
            if let Some((job, is_wide)) = job(index, puzzle) {
                let group = &mut groups[puzzle.cards().len() - 1][usize::from(is_wide)];
                group.reserve(puzzles.len() - index);
                group.push(job);
            }
        }
        for (size, widths) in (1..).zip(&groups) {
            for (jobs, is_wide) in widths
                .iter()
                .zip([false, true])
                .filter(|(jobs, _)| !jobs.is_empty())
            {
                let complete =
                    || self.complete[size - 1].get_or_init(|| Program::compile(rules, size, false));
                let lean =
                    || self.lean[size - 1].get_or_init(|| Program::compile(rules, size, true));
                // Compiling the lean program takes as long as a hundred runs of the other.
                let values = if puzzles.len() < 16 {
                    complete()
                } else {
                    lean()
                };
                let task = kernel::Task {
                    rules,
                    values,
                    witnesses: wants_witness.then(complete),
                    jobs,
                };
                let found = dispatch!(level, simd => match is_wide {
                    false => task.run::<_, f32>(simd),
                    true => task.run::<_, f64>(simd),
                });
                for (job, found) in jobs.iter().zip(found) {
                    let best = conclude(rules.goal, &puzzles[job.index], job.target, &task, found);
                    outcomes[job.index] = Some(Outcome {
                        best,
                        stopped: None,
                    });
                }
            }
        }
        outcomes
    }
}

/// The puzzle as floats, and whether it needs `f64`.
#[inline]
fn job(index: usize, puzzle: &Puzzle) -> Option<(Job, bool)> {
    let mut job = Job {
        index,
        cards: [(0.0, 1.0); MOST_CARDS],
        target: puzzle.target().to_i64()?,
    };
    let mut bound = 1.0;
    for (slot, card) in job
        .cards
        .get_mut(..puzzle.cards().len())?
        .iter_mut()
        .zip(puzzle.cards())
    {
        let (num, den) = card.small()?;
        *slot = (num as f64, f64::from(den));
        // As in `Grammar::bound`.
        bound *= slot.0.abs().max(2.0 * slot.1);
    }
    (bound < (1u64 << 53) as f64).then_some((job, bound >= (1 << 24) as f64))
}

/// The better of the lanes' best expression and the lone cards, which win a tie.
#[inline]
fn conclude(
    goal: Goal,
    puzzle: &Puzzle,
    target: i64,
    task: &kernel::Task,
    found: Option<Found>,
) -> Option<(Number, Option<Expr>)> {
    let (cards, mut best) = (puzzle.cards(), found);
    for value in task
        .values
        .lone_cards
        .iter()
        .filter_map(|&card| cards[card].to_i64())
    {
        let shortfall = |value| kernel::shortfall(goal, target, value);
        if shortfall(value).is_some()
            && best.is_none_or(|best| shortfall(value) <= shortfall(best.value))
        {
            best = Some(Found {
                value,
                witness: None,
            });
        }
    }
    let Found { value, witness } = best?;
    let witness = task.witnesses.map(|program| {
        witness.map_or_else(
            || Expr::number(value.into()),
            |index| program.expression(index, cards),
        )
    });
    Some((value.into(), witness))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Hand;

    fn puzzle() -> impl Strategy<Value = Puzzle> {
        let card = prop_oneof![-3..14, 50..9000];
        (prop::collection::vec(card, 1..=4), -30..200)
            .prop_map(|(cards, target)| Puzzle::new(Hand::new(cards).unwrap(), target).unwrap())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(20))]

        #[test]
        fn every_instruction_set_matches_the_portable_twin(puzzles in prop::collection::vec(puzzle(), 40)) {
            let (rules, lanes) = (Rules { goal: Goal::Nearest, ..Rules::default() }, Lanes::default());
            let solve = |level| {
                let outcomes = lanes.solve_at(level, &rules, &puzzles, true);
                outcomes.into_iter().map(|outcome| outcome.unwrap().best).collect::<Vec<_>>()
            };
            for level in simd::all_levels() {
                prop_assert_eq!(solve(level), solve(Level::fallback()), "{:?}", level);
            }
        }
    }
}
