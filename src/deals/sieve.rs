//! The test that each deal must pass to be in a puzzle set.

use std::ops::RangeInclusive;

use super::Recipe;
use crate::run::Watch;
use crate::search::{self, Query};
use crate::solver::Prover;
use crate::{Answer, Error, Intermediates, Puzzle, Rules};

/// `None` for a deal that is not wanted; else its puzzle and answer, or why it could not be judged.
pub(super) type Judged = Option<Box<Result<(Puzzle, Answer), Error>>>;

/// Picks out the deals that a recipe wants.
pub(super) struct Sieve<'a> {
    recipe: &'a Recipe,
    scores: Option<RangeInclusive<f64>>,
    exact: Prover,
    in_whole_steps: Prover,
    wants_witness: bool,
    /// Whether a deal that is not picked is proven to be unwanted.
    pub misses_nothing: bool,
    watch: &'a Watch<'a>,
}

impl<'a> Sieve<'a> {
    pub fn new(
        rules: &Rules,
        recipe: &'a Recipe,
        size: usize,
        scores: Option<RangeInclusive<f64>>,
        wants_witness: bool,
        watch: &'a Watch<'a>,
    ) -> Result<Self, Error> {
        let in_whole_steps =
            Prover::exact(&Rules { intermediates: Intermediates::Integers, ..rules.clone() })?;
        Ok(Self {
            recipe,
            scores,
            exact: Prover::exact(rules)?,
            in_whole_steps,
            wants_witness,
            misses_nothing: recipe.unsolvable || search::is_quick_to_exhaust(rules, size),
            watch,
        })
    }

    pub fn sift(&self, puzzles: &[Puzzle]) -> Vec<Judged> {
        let search = |query: &Query| match self.misses_nothing {
            true => search::solve(query, self.watch),
            false => search::try_exact(query, self.watch),
        };
        // Most small deals miss, and the lanes can tell that faster than they can look for a witness.
        let looks_twice = self.wants_witness && puzzles.len() > 1 && !self.recipe.unsolvable;
        let answers = self.exact.answers(puzzles, self.wants_witness && !looks_twice, search);
        let judge = |(puzzle, answer): (&Puzzle, Result<Answer, Error>)| {
            let answer = answer?.proven()?;
            let is_wanted = match answer {
                Answer::None => self.recipe.unsolvable,
                _ => !self.recipe.unsolvable && self.passes_filters(puzzle)?,
            };
            Ok(is_wanted.then(|| (puzzle.clone(), answer)))
        };
        let mut verdicts: Vec<Judged> =
            puzzles.iter().zip(answers).map(|deal| judge(deal).transpose().map(Box::new)).collect();
        if looks_twice {
            let mut found =
                Vec::from_iter(verdicts.iter_mut().flatten().filter(|found| found.is_ok()));
            let wanted = Vec::from_iter(
                found.iter().flat_map(|found| found.iter()).map(|found| found.0.clone()),
            );
            for ((found, puzzle), answer) in
                found.iter_mut().zip(&wanted).zip(self.exact.answers(&wanted, true, search))
            {
                ***found = answer.and_then(Answer::proven).map(|answer| (puzzle.clone(), answer));
            }
        }
        verdicts
    }

    fn passes_filters(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        let (recipe, rules, watch) = (self.recipe, &self.exact.rules, self.watch);
        if recipe.needs_fractions && self.in_whole_steps.value(puzzle, watch)?.is_some() {
            return Ok(false);
        }
        if let Some(range) = &self.scores
            && !search::difficulty(rules, puzzle.cards(), puzzle.target(), watch)?
                .is_some_and(|score| range.contains(&score))
        {
            return Ok(false);
        }
        let Some(distinct) = recipe.unique else { return Ok(true) };
        Ok(search::solutions(rules, puzzle.cards(), puzzle.target(), distinct, watch)?.len() == 1)
    }
}
