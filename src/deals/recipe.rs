//! What a puzzle set should hold, and the test that each deal must pass to be in it.

use std::ops::RangeInclusive;

use super::Deals;
use crate::engine::Engine;
use crate::limits::Watch;
use crate::{Answer, Distinct, Error, Goal, Intermediates, Puzzle, Rules, search};

/// What a puzzle set should hold. See [`Solver::generate`](crate::Solver::generate).
///
/// ```
/// use numgame::{Game, Recipe};
///
/// let mut recipe = Recipe::new(Game::TwentyFour.deals(), 10, 1);
/// recipe.needs_fractions = true;
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The hands and targets to draw from.
    pub deals: Deals,
    /// How many puzzles to make. A smaller count gives the first puzzles of a larger one.
    pub count: usize,
    /// The same seed gives the same puzzles on every machine and thread count.
    pub seed: u64,
    /// Puzzles to leave out. The order of their numbers matters only if the rules keep it.
    pub exclude: Vec<Puzzle>,
    /// Only puzzles whose [difficulty](crate::Solver::difficulty) is in this range.
    pub difficulty: Option<RangeInclusive<f64>>,
    /// Only puzzles with a single solution, under this meaning of distinct.
    pub unique: Option<Distinct>,
    /// Only puzzles that cannot be solved in whole steps.
    pub needs_fractions: bool,
    /// Puzzles that are proven to have no solution, instead of solvable ones.
    pub unsolvable: bool,
}

impl Recipe {
    /// `count` solvable puzzles, with no filter.
    pub fn new(deals: Deals, count: usize, seed: u64) -> Self {
        Self {
            deals,
            count,
            seed,
            exclude: Vec::new(),
            difficulty: None,
            unique: None,
            needs_fractions: false,
            unsolvable: false,
        }
    }

    /// Whether there is a filter on the solutions.
    pub(super) fn is_choosy(&self) -> bool {
        self.difficulty.is_some() || self.unique.is_some() || self.needs_fractions
    }
}

/// Picks out the deals that a recipe wants.
pub(super) struct Sieve<'a> {
    recipe: &'a Recipe,
    exact: Engine,
    in_whole_steps: Engine,
    wants_witness: bool,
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
        let exact = Rules {
            goal: Goal::Exact,
            ..rules.clone()
        };
        let in_whole_steps = Engine::new(Rules {
            intermediates: Intermediates::Integers,
            ..exact.clone()
        })?;
        Ok(Self {
            recipe,
            exact: Engine::new(exact)?,
            in_whole_steps,
            wants_witness,
            watch,
        })
    }

    /// For each puzzle, its answer if the recipe wants it.
    pub fn sift(&self, puzzles: &[Puzzle]) -> Vec<Result<Option<Answer>, Error>> {
        let search = if self.recipe.unsolvable {
            search::solve
        } else {
            search::try_exact
        };
        let sift = |(puzzle, from_lanes)| {
            let answer = self
                .exact
                .answer(puzzle, self.wants_witness, from_lanes, |query| {
                    search(query, self.watch)
                })?;
            let is_wanted = match answer {
                Answer::Stopped { reason, .. } => return Err(reason.into()),
                Answer::Solved(_) => !self.recipe.unsolvable && self.passes_filters(puzzle)?,
                Answer::None => self.recipe.unsolvable,
            };
            Ok(is_wanted.then_some(answer))
        };
        puzzles
            .iter()
            .zip(self.exact.on_lanes(puzzles, self.wants_witness))
            .map(sift)
            .collect()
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
