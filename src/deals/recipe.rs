//! What a puzzle set should hold.

use std::ops::RangeInclusive;

use super::{Deals, PuzzleSet};
use crate::error::quote;
use crate::{Distinct, Error, Puzzle};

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
    /// More puzzles to leave out, in a form that holds millions.
    pub exclude_set: PuzzleSet,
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
            exclude_set: PuzzleSet::default(),
        }
    }

    /// Reads a range for [`Recipe::difficulty`]: `easy`, `medium`, `hard`, or scores `A..B`, of
    /// which either may be left out.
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
        let range = match text {
            "easy" => Some(0.0..=5.9),
            "medium" => Some(6.0..=7.9),
            "hard" => Some(8.0..=f64::INFINITY),
            _ => text
                .split_once("..")
                .and_then(|(lo, hi)| Some(score(lo, 0.0)?..=score(hi, f64::INFINITY)?)),
        };
        range.filter(|range| !range.is_empty()).ok_or_else(|| {
            let text = quote(text);
            Error::Input(format!(
                "{text} is no difficulty; choose easy, medium, hard, or scores such as 7..9.5 or 12.."
            ))
        })
    }

    pub(super) fn excludes_any(&self) -> bool {
        !self.exclude.is_empty() || !self.exclude_set.is_empty()
    }

    /// Whether there is a filter on the solutions.
    pub(super) fn is_choosy(&self) -> bool {
        self.difficulty.is_some() || self.unique.is_some() || self.needs_fractions
    }
}
