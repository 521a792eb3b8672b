//! What a puzzle set should hold.

use std::ops::RangeInclusive;

use super::hands::Hands;
use super::{Deals, Level, PuzzleSet};
use crate::error::quote;
use crate::{Distinct, Error, Rules};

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
    /// Puzzles to leave out. Where the rules keep the order, make it with [`PuzzleSet::new`].
    pub exclude: PuzzleSet,
    /// Only puzzles whose [difficulty](crate::Solver::difficulty) is in this range.
    pub difficulty: Option<RangeInclusive<f64>>,
    /// Only puzzles with a single solution, under this meaning of distinct.
    pub unique: Option<Distinct>,
    /// Only puzzles that cannot be solved in whole steps.
    pub needs_fractions: bool,
    /// Puzzles that are proven to have no solution, instead of solvable ones.
    pub unsolvable: bool,
    /// Only puzzles of this level.
    pub level: Option<Level>,
}

impl Recipe {
    /// `count` solvable puzzles, with no filter.
    pub fn new(deals: Deals, count: usize, seed: u64) -> Self {
        Self {
            deals,
            count,
            seed,
            exclude: PuzzleSet::default(),
            difficulty: None,
            unique: None,
            needs_fractions: false,
            unsolvable: false,
            level: None,
        }
    }

    /// Sets the [level](Recipe::level) or the [scores](Recipe::difficulty) that a text names. `any`
    /// sets neither.
    pub fn set_difficulty(&mut self, text: &str) -> Result<(), Error> {
        self.level = Level::named(text);
        let has_scores = self.level.is_none() && text != "any";
        self.difficulty = has_scores.then(|| Self::read_difficulty(text)).transpose()?;
        Ok(())
    }

    /// Reads scores `A..B`, of which either may be left out. `easy`, `medium` and `hard` give the
    /// scores of the 24 game's levels.
    ///
    /// ```
    /// use numgame::Recipe;
    ///
    /// assert_eq!(Recipe::read_difficulty("hard")?, Recipe::read_difficulty("8..")?);
    /// assert!(Recipe::read_difficulty("9..7").is_err());
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn read_difficulty(text: &str) -> Result<RangeInclusive<f64>, Error> {
        let score = |text: &str, open: f64| match text {
            "" => Some(open),
            _ => text.parse().ok(),
        };
        let ends = text.split_once("..");
        let range = ends.and_then(|(lo, hi)| Some(score(lo, 0.0)?..=score(hi, f64::INFINITY)?));
        let range = range.or(Level::named(text).map(Level::in_24_game));
        range.filter(|range| !range.is_empty()).ok_or_else(|| {
            let text = quote(text);
            Error::Input(format!(
                "{text} is no difficulty; choose easy, medium, hard, any, or scores such as 7..9.5 or 12.."
            ))
        })
    }

    pub(super) fn validate(&self, rules: &Rules) -> Result<(), Error> {
        Hands::new(&self.deals, rules)?;
        let fault = if self.unsolvable && self.is_choosy() {
            "an unsolvable puzzle has no solution to filter on; ask for one or the other"
        } else if self.needs_fractions && rules.intermediates.are_whole() {
            "no puzzle can need fractions while the intermediates must be whole"
        } else if self.is_scored() {
            return rules.validate_difficulty();
        } else {
            return Ok(());
        };
        Err(Error::Rules(fault.into()))
    }

    fn is_scored(&self) -> bool {
        self.difficulty.is_some() || self.level.is_some()
    }

    /// Whether there is a filter on the solutions.
    pub(super) fn is_choosy(&self) -> bool {
        self.is_scored() || self.unique.is_some() || self.needs_fractions
    }
}
