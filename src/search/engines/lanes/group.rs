//! Sorts puzzles into groups that can share a vector, and runs the kernels on them.

use super::expressions::{Expressions, Hit};
use super::program::Program;
use super::vector::{Job, MOST_CARDS};
use super::{backward, natural, values};
use crate::search::core::bound::shift;
use crate::search::core::{dispatch, weight};
use crate::{Expr, Number, Puzzle, Rules};

/// Puzzles with the same number of cards, and the same width of float.
pub(super) struct Group {
    pub size: usize,
    needs_f64: bool,
    pub jobs: Vec<Job>,
}

/// Terms below this fit `f32`.
pub(super) const F32_BELOW: f64 = (1 << 23) as f64;
/// Terms below this fit `f64`. A hand that may have larger ones does not fit the lanes.
pub(crate) const F64_BELOW: i64 = 1 << 52;

impl Group {
    pub fn new(size: usize, needs_f64: bool) -> Self {
        Self { size, needs_f64, jobs: Vec::new() }
    }

    pub fn best_values(&self, rules: &Rules, program: &Program) -> Vec<Option<i64>> {
        dispatch!(simd => if self.needs_f64 {
            values::best_values::<_, f64>(simd, rules, program, &self.jobs)
        } else {
            values::best_values::<_, f32>(simd, rules, program, &self.jobs)
        })
    }

    /// For each job, the simplest expression that makes its value.
    pub fn witnesses(
        &self,
        rules: &Rules,
        all: &Expressions,
        values: &[Option<i64>],
        puzzles: &[Puzzle],
    ) -> Vec<Option<Expr>> {
        let mut witnesses = vec![None; values.len()];
        if self.size == 4 && !self.needs_f64 && natural::fits(rules) {
            let choices = dispatch!(simd => natural::simplest(simd, &self.jobs, values));
            for (nth, (witness, job)) in witnesses.iter_mut().zip(&self.jobs).enumerate() {
                if let (Some(choice), Some(value)) = (choices[nth], values[nth]) {
                    *witness =
                        Some(Expr::of_shape(choice.shape(job, value), puzzles[job.index].cards()));
                }
            }
        }
        let lacking = |&nth: &usize| values[nth].is_some() && witnesses[nth].is_none();
        let rest: Vec<usize> = (0..values.len()).filter(lacking).collect();
        let (jobs, values): (Vec<_>, Vec<_>) =
            rest.iter().map(|&nth| (self.jobs[nth], values[nth])).unzip();
        Self { jobs, ..*self }.every_expression(rules, all, &values, &mut |nth, hits| {
            let cards = puzzles[self.jobs[rest[nth]].index].cards();
            witnesses[rest[nth]] = hits.iter().min().map(|&hit| all.expression(hit, cards));
        });
        witnesses
    }

    pub fn every_expression(
        &self,
        rules: &Rules,
        all: &Expressions,
        values: &[Option<i64>],
        found: &mut dyn FnMut(usize, &mut Vec<Hit>),
    ) {
        let (allowed, jobs) = (rules.intermediates, &self.jobs);
        dispatch!(simd => if self.needs_f64 {
            backward::every_expression::<_, f64>(simd, allowed, all, jobs, values, found)
        } else {
            backward::every_expression::<_, f32>(simd, allowed, all, jobs, values, found)
        })
    }
}

/// The puzzles of up to `most_cards` that fit the lanes. Under concatenation, a puzzle has a job for
/// each way to write neighbours together.
pub(super) fn groups(
    rules: &Rules,
    puzzles: &[Puzzle],
    most_cards: usize,
) -> impl Iterator<Item = Group> + use<> {
    let mut groups: [Group; 2 * MOST_CARDS] =
        std::array::from_fn(|nth| Group::new(nth / 2 + 1, nth % 2 == 1));
    for (index, puzzle) in puzzles.iter().enumerate() {
        let cards = puzzle.cards();
        if cards.len() <= most_cards
            && let Some((job, needs_f64)) = job(rules, index, puzzle)
        {
            let mut add = |(job, size): (Job, usize)| {
                let jobs = &mut groups[2 * (size - 1) + usize::from(needs_f64)].jobs;
                jobs.reserve(puzzles.len() - index);
                jobs.push(job);
            };
            add((job, cards.len()));
            if rules.concat {
                let spellings = 1..1 << (cards.len() - 1);
                spellings.filter_map(|joins| spelled(job, cards, joins)).for_each(add);
            }
        }
    }
    groups.into_iter().filter(|group| !group.jobs.is_empty())
}

/// The puzzle as floats, and whether it needs `f64`. The lanes regroup terms, which keeps steps
/// whole only if the cards are, and above a floor only if no card is negative. The bound under
/// concatenation holds only for natural cards.
#[inline]
fn job(rules: &Rules, index: usize, puzzle: &Puzzle) -> Option<(Job, bool)> {
    // A target that is pulled in so far is still beyond every value, and no window overflows.
    let target = puzzle.target().to_i64()?.clamp(-2 * F64_BELOW, 2 * F64_BELOW);
    let mut job = Job { index, cards: [(0.0, 1.0); _], target };
    let (mut bound, mut has_fraction, mut has_negative) = (1.0, false, false);
    for (nth, slot) in job.cards.iter_mut().enumerate() {
        if let Some(card) = puzzle.cards().get(nth) {
            let (num, den) = card.small()?;
            *slot = (num as f64, den as f64);
            has_fraction |= den != 1;
            has_negative |= num < 0;
            bound *= if rules.concat { shift(card) } else { weight(*slot) };
        }
    }
    let is_of_other_kind = (has_fraction && (rules.concat || rules.intermediates.are_whole()))
        || (has_negative && (rules.concat || rules.intermediates.floor().is_some()));
    let needs_f64 = bound >= F32_BELOW || has_fraction;
    (bound < F64_BELOW as f64 && !is_of_other_kind).then_some((job, needs_f64))
}

/// The job, and its size, where `joins` has a bit for each card that the next is written onto. `None`
/// if a number would start with 0.
fn spelled(mut job: Job, cards: &[Number], joins: usize) -> Option<(Job, usize)> {
    let mut last = 0;
    for (at, card) in cards.iter().enumerate().skip(1) {
        let (head, tail) = (job.cards[last].0, job.cards[at].0);
        let is_joined = joins >> (at - 1) & 1 == 1;
        if is_joined && head == 0.0 {
            return None;
        }
        last += usize::from(!is_joined);
        job.cards[last].0 = if is_joined { head * shift(card) + tail } else { tail };
    }
    Some((job, last + 1))
}
