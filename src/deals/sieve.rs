//! The test that each deal must pass to be in a puzzle set.

use super::Recipe;
use crate::engine::Engine;
use crate::limits::Watch;
use crate::search::{self, Outcome, Query};
use crate::{Answer, Error, Intermediates, Puzzle, Rules};

/// The place of a deal that is wanted or could not be judged, with its answer or the reason.
pub(super) type Sifted = (usize, Result<(Puzzle, Answer), Error>);

/// Picks out the deals that a recipe wants.
pub(super) struct Sieve<'a> {
    recipe: &'a Recipe,
    exact: Engine,
    in_whole_steps: Engine,
    wants_witness: bool,
    /// Whether a deal that is not picked is proven to be unwanted.
    pub misses_nothing: bool,
    watch: &'a Watch<'a>,
}

impl<'a> Sieve<'a> {
    pub fn new(
        rules: &Rules,
        recipe: &'a Recipe,
        wants_witness: bool,
        watch: &'a Watch<'a>,
    ) -> Result<Self, Error> {
        if recipe.unsolvable && recipe.is_choosy() {
            return Err(Error::Rules(
                "an unsolvable puzzle has no solution to filter on; ask for one or the other"
                    .into(),
            ));
        }
        if recipe.needs_fractions && rules.intermediates.are_whole() {
            return Err(Error::Rules(
                "no puzzle can need fractions while the intermediates must be whole".into(),
            ));
        }
        let in_whole_steps = Engine::exact(&Rules {
            intermediates: Intermediates::Integers,
            ..rules.clone()
        })?;
        Ok(Self {
            recipe,
            exact: Engine::exact(rules)?,
            in_whole_steps,
            wants_witness,
            misses_nothing: recipe.unsolvable
                || search::is_quick_to_exhaust(rules, recipe.deals.size),
            watch,
        })
    }

    /// The puzzles that the recipe wants, in order.
    pub fn sift(&self, puzzles: &[Puzzle]) -> Vec<Sifted> {
        // Most deals miss, and the lanes can tell that faster than they can look for a witness.
        let outcomes = self.exact.on_lanes(puzzles, false).into_iter().enumerate();
        let may_be_wanted = |(_, outcome): &(usize, Option<Outcome>)| {
            let outcome = outcome.as_ref();
            outcome.is_none_or(|outcome| outcome.best.is_none() == self.recipe.unsolvable)
        };
        let (places, mut outcomes): (Vec<_>, Vec<_>) = outcomes.filter(may_be_wanted).unzip();
        let left: Vec<Puzzle> = places.iter().map(|&place| puzzles[place].clone()).collect();
        if self.wants_witness {
            outcomes = self.exact.on_lanes(&left, true);
        }
        let judge = |((place, puzzle), from_lanes)| {
            let answer = self.answer_if_wanted(&puzzle, from_lanes).transpose()?;
            Some((place, answer.map(|answer| (puzzle, answer))))
        };
        places
            .into_iter()
            .zip(left)
            .zip(outcomes)
            .filter_map(judge)
            .collect()
    }

    fn answer_if_wanted(
        &self,
        puzzle: &Puzzle,
        from_lanes: Option<Outcome>,
    ) -> Result<Option<Answer>, Error> {
        let search = |query: &Query| match self.misses_nothing {
            true => search::solve(query, self.watch),
            false => search::try_exact(query, self.watch),
        };
        let answer = self
            .exact
            .answer(puzzle, self.wants_witness, from_lanes, search)?;
        let is_wanted = match answer {
            Answer::Stopped { reason, .. } => return Err(reason.into()),
            Answer::Solved(_) => !self.recipe.unsolvable && self.passes_filters(puzzle)?,
            Answer::None => self.recipe.unsolvable,
        };
        Ok(is_wanted.then_some(answer))
    }

    fn passes_filters(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        let (recipe, rules, watch) = (self.recipe, &self.exact.rules, self.watch);
        if recipe.needs_fractions && self.in_whole_steps.value(puzzle, watch)?.is_some() {
            return Ok(false);
        }
        if let Some(range) = &recipe.difficulty
            && !search::difficulty(rules, puzzle.cards(), puzzle.target(), watch)?
                .is_some_and(|score| range.contains(&score))
        {
            return Ok(false);
        }
        match recipe.unique {
            Some(distinct) => {
                Ok(
                    search::solutions(rules, puzzle.cards(), puzzle.target(), distinct, watch)?
                        .len()
                        == 1,
                )
            }
            None => Ok(true),
        }
    }
}
