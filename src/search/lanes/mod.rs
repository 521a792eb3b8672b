//! Hands of up to four numbers, many at a time: one puzzle in each lane of a vector.
//!
//! For so few cards the legal [`Expressions`] are a fixed list. One kernel finds the best
//! [value](values) among them, and another the simplest [witness](witnesses) for it.
//!
//! # Why floats are exact here
//!
//! A fraction is held as two floats. While the hand's bound `M` is below 2^23 for `f32`, or 2^52
//! for `f64`, every numerator and denominator is an integer that the float holds. Two values that
//! the kernels compare (a quotient and an integer, or an operand and what it needs to be) are equal
//! or differ by at least one part in `M`, which is more than rounding can hide.

mod expressions;
mod program;
mod values;
mod vector;
mod witnesses;

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use super::{Outcome, simd};
use crate::{Expr, Goal, Number, Puzzle, Rules};
use expressions::{Expressions, Instruction};
use program::Program;
use vector::Job;

const MOST_CARDS: usize = 4;

/// What one set of rules compiles to, for each size of hand, on first use.
#[derive(Default)]
pub(crate) struct Lanes {
    expressions: [OnceLock<Expressions>; MOST_CARDS],
    /// The complete program, and the lean one.
    programs: [[OnceLock<Program>; 2]; MOST_CARDS],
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
        for group in groups(puzzles)
            .iter()
            .filter(|group| !group.jobs.is_empty())
        {
            let Group { size, jobs, .. } = group;
            let all = self.expressions[size - 1].get_or_init(|| Expressions::compile(rules, *size));
            let values = if rules.goal == Goal::Exact && wants_witness {
                // The search for a witness will tell which of these can be made.
                let floor = rules.intermediates.floor().unwrap_or(i64::MIN);
                jobs.iter()
                    .map(|job| Some(job.target).filter(|&target| target >= floor))
                    .collect()
            } else {
                // Compiling the lean program takes as long as a hundred runs of the other.
                let is_lean = puzzles.len() >= 16;
                let program = self.programs[size - 1][usize::from(is_lean)]
                    .get_or_init(|| Program::compile(rules, all, is_lean));
                group.best_values(level, rules, program)
            };
            let witnesses = wants_witness.then(|| group.simplest(level, rules, all, &values));
            for (nth, (job, value)) in jobs.iter().zip(values).enumerate() {
                let cards = puzzles[job.index].cards();
                let witness = witnesses.as_ref().and_then(|witnesses| witnesses[nth]);
                let value = value.filter(|_| witness.is_some() || !wants_witness);
                let best = match best_lone_card(all, cards, rules.goal, job.target, value) {
                    Some(card) => Some((
                        card.into(),
                        wants_witness.then(|| Expr::number(card.into())),
                    )),
                    None => value.map(|value| {
                        (
                            value.into(),
                            witness.map(|last| all.expression(last, cards)),
                        )
                    }),
                };
                outcomes[job.index] = Some(Outcome {
                    best,
                    stopped: None,
                });
            }
        }
        outcomes
    }
}

/// Puzzles with the same number of cards, and the same width of float.
struct Group {
    size: usize,
    is_wide: bool,
    jobs: Vec<Job>,
}

impl Group {
    fn best_values(&self, level: Level, rules: &Rules, program: &Program) -> Vec<Option<i64>> {
        dispatch!(level, simd => match self.is_wide {
            false => values::best_values::<_, f32>(simd, rules, program, &self.jobs),
            true => values::best_values::<_, f64>(simd, rules, program, &self.jobs),
        })
    }

    fn simplest(
        &self,
        level: Level,
        rules: &Rules,
        all: &Expressions,
        values: &[Option<i64>],
    ) -> Vec<Option<Instruction>> {
        let (allowed, jobs) = (rules.intermediates, &self.jobs);
        dispatch!(level, simd => match self.is_wide {
            false => witnesses::simplest::<_, f32>(simd, allowed, all, jobs, values),
            true => witnesses::simplest::<_, f64>(simd, allowed, all, jobs, values),
        })
    }
}

fn groups(puzzles: &[Puzzle]) -> [Group; 2 * MOST_CARDS] {
    let mut groups = std::array::from_fn(|nth| Group {
        size: nth / 2 + 1,
        is_wide: nth % 2 == 1,
        jobs: Vec::new(),
    });
    for (index, puzzle) in puzzles.iter().enumerate() {
        if let Some((job, is_wide)) = job(index, puzzle) {
            let jobs = &mut groups[2 * (puzzle.cards().len() - 1) + usize::from(is_wide)].jobs;
            jobs.reserve(puzzles.len() - index);
            jobs.push(job);
        }
    }
    groups
}

/// The puzzle as floats, and whether it needs `f64`.
#[inline]
fn job(index: usize, puzzle: &Puzzle) -> Option<(Job, bool)> {
    let (cards, target) = (puzzle.cards(), puzzle.target().to_i64()?);
    if cards.len() > MOST_CARDS {
        return None;
    }
    let (mut floats, mut bound) = ([(0.0, 1.0); MOST_CARDS], 1.0);
    for (nth, slot) in floats.iter_mut().enumerate() {
        if let Some(card) = cards.get(nth) {
            let (num, den) = card.small()?;
            *slot = (num as f64, f64::from(den));
            // As in `Grammar::bound`.
            bound *= num.saturating_abs().max(2 * i64::from(den)) as f64;
        }
    }
    let job = Job {
        index,
        cards: floats,
        target,
    };
    (bound < (1u64 << 52) as f64).then_some((job, bound >= f64::from(1 << 23)))
}

/// The best card that may stand alone, if it is at least as good as `rival`.
#[inline]
fn best_lone_card(
    all: &Expressions,
    cards: &[Number],
    goal: Goal,
    target: i64,
    rival: Option<i64>,
) -> Option<i64> {
    let meets_goal = |card: &i64| match goal {
        Goal::AtLeast => *card >= target,
        Goal::AtMost => *card <= target,
        Goal::Nearest => true,
        Goal::Exact => *card == target,
    };
    let miss = |value: &i64| (value.abs_diff(target), *value);
    let lone = all
        .lone_cards
        .iter()
        .filter_map(|&card| cards[card].to_i64());
    let best = lone.filter(meets_goal).min_by_key(miss)?;
    rival
        .is_none_or(|rival| miss(&best) <= miss(&rival))
        .then_some(best)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Hand;
    use crate::testing::{cases, seeded};

    fn puzzle() -> impl Strategy<Value = Puzzle> {
        let card = prop_oneof![4 => -3..14, 1 => 50..9000];
        let target = prop_oneof![-3..4, -30..200];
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
            prop_assume!(rules.validate().is_ok());
            let lanes = Lanes::default();
            let solve = |level, puzzles: &[Puzzle]| {
                let outcomes = lanes.solve_at(level, &rules, puzzles, wants_witness);
                outcomes.into_iter().map(|outcome| outcome.map(|found| found.best)).collect::<Vec<_>>()
            };
            let alone = puzzles.chunks(1).flat_map(|one| solve(Level::fallback(), one));
            let alone: Vec<_> = alone.collect();
            for level in simd::all_levels() {
                prop_assert_eq!(&solve(level, &puzzles), &alone, "{:?}", level);
            }
        }
    }
}
