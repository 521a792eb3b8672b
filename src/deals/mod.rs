//! Whole games at once: what a game deals, the census of it, and puzzle sets.

mod audit;
mod census;
mod dealer;
mod generate;
mod hands;
mod options;
mod recipe;
mod set;
mod targets;

pub use audit::{Audit, Finding};
pub use census::Census;
pub use options::DealOptions;
pub use recipe::{Level, Recipe};
pub use set::PuzzleSet;

use std::ops::RangeInclusive;

use crate::Game;

/// Every puzzle that a game can deal: each hand of so many cards from a deck, with each target.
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
    /// How many numbers a hand has. A puzzle set has each size in an even share.
    pub sizes: RangeInclusive<usize>,
    /// Where the numbers come from.
    pub deck: Deck,
    /// The targets.
    pub targets: RangeInclusive<i64>,
    /// Those of the targets that are never dealt.
    pub held_out: Vec<RangeInclusive<i64>>,
    /// Exactly this many numbers of each hand are above 10, as with Countdown's "two large".
    pub large: Option<usize>,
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

impl Deck {
    /// Krypto's 56 cards: three each of 1 to 6, four of 7 to 10, two of 11 to 17, one of 18 to 25.
    pub fn krypto() -> Self {
        let copies = |card| match card {
            1..=6 => 3,
            7..=10 => 4,
            11..=17 => 2,
            _ => 1,
        };
        let cards = (1..=25).flat_map(|card| std::iter::repeat_n(card, copies(card)));
        Self::Cards(cards.collect())
    }
}

impl Deals {
    /// Deals of `size` cards from `deck`, for each of `targets`.
    pub fn new(size: usize, deck: Deck, targets: RangeInclusive<i64>) -> Self {
        Self { sizes: size..=size, deck, targets, held_out: Vec::new(), large: None }
    }

    /// The targets that are not held out, ascending.
    pub fn each_target(&self) -> impl Iterator<Item = i64> + use<> {
        targets::Targets::of(self).all()
    }
}

impl Game {
    /// The hands and targets that the game deals.
    pub fn deals(self) -> Deals {
        match self {
            Self::TwentyFour => Deals::new(4, Deck::Range(1..=13), 24..=24),
            Self::Countdown => {
                let tiles = (1..=10).chain(1..=10).chain([25, 50, 75, 100]);
                Deals::new(6, Deck::Cards(tiles.collect()), 101..=999)
            }
            Self::CountdownMl => {
                Deals { sizes: 3..=4, ..Deals::new(4, Deck::Range(1..=99), 10..=100) }
            }
            Self::Krypto => Deals::new(5, Deck::krypto(), 1..=25),
            Self::Century => Deals::new(9, Deck::Range(1..=9), 100..=100),
            Self::FourFours => Deals::new(4, Deck::Range(4..=4), 1..=100),
            Self::Year => Deals::new(4, Deck::Range(0..=9), 1..=100),
        }
    }
}
