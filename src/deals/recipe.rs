//! What a puzzle set should hold, and the scores that each level of difficulty stands for in it.

use std::ops::RangeInclusive;

use super::dealer::Dealer;
use super::hands::Hands;
use super::{Deals, Deck, PuzzleSet};
use crate::error::quote;
use crate::run::Watch;
use crate::{Distinct, Error, Game, Goal, Rules, search};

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

    /// Sets the [level](Recipe::level) that a text names, or the [scores](Recipe::difficulty) `A..B`, of
    /// which either may be left out. `any` sets neither.
    ///
    /// ```
    /// use numgame::{Game, Recipe};
    ///
    /// let mut recipe = Recipe::new(Game::TwentyFour.deals(), 10, 1);
    /// recipe.set_difficulty("8..")?;
    /// assert_eq!(recipe.difficulty, Some(8.0..=f64::INFINITY));
    /// assert!(recipe.set_difficulty("9..7").is_err());
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn set_difficulty(&mut self, text: &str) -> Result<(), Error> {
        (self.level, self.difficulty) = match text {
            "any" => (None, None),
            "easy" => (Some(Level::Easy), None),
            "medium" => (Some(Level::Medium), None),
            "hard" => (Some(Level::Hard), None),
            _ => (None, Some(read_scores(text)?)),
        };
        Ok(())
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

    /// The scores that a hand of this size may have, if they are limited.
    pub(super) fn scores(
        &self,
        rules: &Rules,
        size: usize,
        watch: &Watch,
    ) -> Result<Option<RangeInclusive<f64>>, Error> {
        let Some(level) = self.level else {
            return Ok(self.difficulty.clone());
        };
        let third = match self.is_24_game(rules, size) {
            true => level.in_24_game(),
            false => level.in_sample(&self.sample(rules, size, watch)?),
        };
        let asked = self.difficulty.as_ref().unwrap_or(&third);
        Ok(Some(third.start().max(*asked.start())..=third.end().min(*asked.end())))
    }

    fn is_24_game(&self, rules: &Rules, size: usize) -> bool {
        let are_cards = matches!(self.deals.deck, Deck::Range(ref deck) if *deck.start() == 1 && (9..=13).contains(deck.end()));
        let rules = Rules { goal: Goal::Exact, intermediates: <_>::default(), ..rules.clone() };
        size == 4
            && are_cards
            && self.deals.targets == (24..=24)
            && rules == Game::TwentyFour.rules()
    }

    /// The scores of some puzzles that pass the other filters, ascending. They depend neither on the
    /// seed nor on what is excluded, so that a level means the same in every set of one deal.
    fn sample(&self, rules: &Rules, size: usize, watch: &Watch) -> Result<Vec<f64>, Error> {
        // Scoring takes about twenty times as long with each number more.
        let count = *[1500, 300, 150].get(size.saturating_sub(4)).unwrap_or(&30);
        let mut deals = self.deals.clone();
        deals.sizes = size..=size;
        let exclude = PuzzleSet::default();
        let recipe = Self { deals, exclude, seed: 0, difficulty: None, level: None, ..*self };
        let mut dealer = Dealer::new(rules, &recipe, size, false, watch)?;
        let mut puzzles = Vec::new();
        while puzzles.len() < count
            && let Some((puzzle, _)) = dealer.next(count - puzzles.len())?
        {
            puzzles.push(puzzle);
        }
        let scores =
            watch.map(&puzzles, |it| search::difficulty(rules, it.cards(), it.target(), watch));
        let mut scores: Vec<f64> =
            scores.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        scores.sort_unstable_by(f64::total_cmp);
        Ok(scores)
    }
}

fn read_scores(text: &str) -> Result<RangeInclusive<f64>, Error> {
    let score =
        |text: &str, open: f64| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let ends = text.split_once("..");
    let range = ends.and_then(|(lo, hi)| Some(score(lo, 0.0)?..=score(hi, f64::INFINITY)?));
    range.filter(|range| !range.is_empty()).ok_or_else(|| {
        let text = quote(text);
        Error::Input(format!(
            "{text} is no difficulty; choose easy, medium, hard, any, or scores such as 7..9.5 or 12.."
        ))
    })
}

/// A third of a deal's own [scores](crate::Solver::difficulty), for each size of hand apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// The lowest third; in the 24 game, scores below 6.
    Easy,
    /// The middle third.
    Medium,
    /// The highest third; in the 24 game, scores from 8.
    Hard,
}

impl Level {
    fn in_24_game(self) -> RangeInclusive<f64> {
        match self {
            Self::Easy => 0.0..=5.9,
            Self::Medium => 6.0..=7.9,
            Self::Hard => 8.0..=f64::INFINITY,
        }
    }

    /// The sample is ascending. A score that two thirds share goes to the lower, unless the higher
    /// has no other.
    fn in_sample(self, sample: &[f64]) -> RangeInclusive<f64> {
        let last_of = |third: usize| {
            let last = ((third + 1) * sample.len()).div_ceil(3).saturating_sub(1);
            sample.get(last).copied().unwrap_or(0.0)
        };
        let first_of = |third: usize| last_of(third - 1).next_up().min(last_of(third));
        match self {
            Self::Easy => 0.0..=last_of(0),
            Self::Medium => first_of(1)..=last_of(1),
            Self::Hard => first_of(2)..=f64::INFINITY,
        }
    }
}
