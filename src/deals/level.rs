//! Levels of difficulty, and the scores that each stands for in a deal.

use std::ops::RangeInclusive;

use super::dealer::Dealer;
use super::{Deck, PuzzleSet, Recipe};
use crate::run::Watch;
use crate::{Error, Game, Goal, Rules, search};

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
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "easy" => Some(Self::Easy),
            "medium" => Some(Self::Medium),
            "hard" => Some(Self::Hard),
            _ => None,
        }
    }

    pub(super) fn in_24_game(self) -> RangeInclusive<f64> {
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

impl Recipe {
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
