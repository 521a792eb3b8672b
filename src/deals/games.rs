//! What each well-known game deals.

use super::{Deals, Deck};
use crate::Game;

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
