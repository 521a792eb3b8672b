//! Sorts puzzles into groups that can share a vector, and runs the kernels on them.

use crate::search::core::simd::{Level, dispatch};

use super::expressions::{Expressions, Instruction};
use super::listing::{self, Functions};
use super::program::Program;
use super::vector::Job;
use super::{MOST_CARDS, values, witnesses};
use crate::search::core::bound::weight;
use crate::{Puzzle, Rules};

/// Puzzles with the same number of cards, and the same width of float.
pub(super) struct Group {
    pub size: usize,
    is_wide: bool,
    pub jobs: Vec<Job>,
}

impl Group {
    pub fn best_values(&self, level: Level, rules: &Rules, program: &Program) -> Vec<Option<i64>> {
        dispatch!(level, simd => match self.is_wide {
            false => values::best_values::<_, f32>(simd, rules, program, &self.jobs),
            true => values::best_values::<_, f64>(simd, rules, program, &self.jobs),
        })
    }

    pub fn simplest(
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

    pub fn every_function(
        &self,
        level: Level,
        rules: &Rules,
        compiled: (&Expressions, &Functions),
        values: &[Option<i64>],
    ) -> Vec<Vec<Instruction>> {
        let (allowed, jobs) = (rules.intermediates, &self.jobs);
        dispatch!(level, simd => match self.is_wide {
            false => listing::every_function::<_, f32>(simd, allowed, compiled, jobs, values),
            true => listing::every_function::<_, f64>(simd, allowed, compiled, jobs, values),
        })
    }
}

/// The puzzles that floats can hold.
pub(super) fn groups(puzzles: &[Puzzle]) -> impl Iterator<Item = Group> + use<> {
    let mut groups: [Group; 2 * MOST_CARDS] = std::array::from_fn(|nth| Group {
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
    groups.into_iter().filter(|group| !group.jobs.is_empty())
}

/// The puzzle as floats, and whether it needs `f64`.
#[inline]
fn job(index: usize, puzzle: &Puzzle) -> Option<(Job, bool)> {
    let (cards, target) = (puzzle.cards(), puzzle.target().to_i64()?);
    if cards.len() > MOST_CARDS {
        return None;
    }
    let (mut floats, mut bound, mut has_fraction) = ([(0.0, 1.0); MOST_CARDS], 1.0, false);
    for (nth, slot) in floats.iter_mut().enumerate() {
        if let Some(card) = cards.get(nth) {
            let (num, den) = card.small()?;
            *slot = (num as f64, f64::from(den));
            has_fraction |= den != 1;
            bound *= weight(*slot);
        }
    }
    let job = Job {
        index,
        cards: floats,
        target,
    };
    let is_wide = bound >= f64::from(1 << 23) || has_fraction;
    (bound < (1u64 << 52) as f64).then_some((job, is_wide))
}
