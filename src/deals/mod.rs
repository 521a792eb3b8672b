//! Whole games at once: what a game deals, the census of it, and puzzle sets drawn from it.

mod census;
mod games;
mod generate;
mod hands;
mod recipe;
mod sieve;
mod solver;

pub use census::Census;
pub(crate) use census::census;
pub(crate) use generate::generate;
pub use recipe::Recipe;

use std::ops::RangeInclusive;

/// Every puzzle that a game can deal: each hand of `size` cards from a deck, with each target.
///
/// Hands with the same numbers are one hand, unless the rules keep the numbers in order.
///
/// ```
/// use numgame::{Deck, Game};
///
/// let mut deals = Game::TwentyFour.deals();
/// deals.deck = Deck::Range(1..=10);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deals {
    /// The numbers in a hand.
    pub size: usize,
    /// Where the numbers come from.
    pub deck: Deck,
    /// The targets.
    pub targets: RangeInclusive<i64>,
}

/// Where the numbers of a hand come from.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deck {
    /// Any integers in a range, each as often as chance has it.
    Range(RangeInclusive<i64>),
    /// These cards, each at most as often as it is listed.
    Cards(Vec<i64>),
}

impl Deals {
    /// Deals of `size` cards from `deck`, for each of `targets`.
    pub fn new(size: usize, deck: Deck, targets: RangeInclusive<i64>) -> Self {
        Self {
            size,
            deck,
            targets,
        }
    }

    fn target_count(&self) -> f64 {
        self.targets.end().abs_diff(*self.targets.start()) as f64 + 1.0
    }
}
