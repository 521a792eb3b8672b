//! Well-known games, as presets of the rules.

use super::{Goal, Intermediates, Op, Rules, Usage};
use crate::{Deals, Deck};

/// A well-known game: its rules, and how it deals.
///
/// ```
/// use numgame::{Game, Hand, Puzzle, Solver};
///
/// let solver = Solver::new(Game::Century.rules())?;
/// let answer = solver.solve(&Puzzle::new(Hand::from_digits("123456789")?, 100)?)?;
/// assert_eq!(answer.witness().unwrap().to_string(), "123 - 45 - 67 + 89");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// Make exactly 24 from four cards.
    TwentyFour,
    /// Get nearest to the target with any of six tiles, in positive whole steps.
    Countdown,
    /// Make the target from all of five cards, in whole steps from 0.
    Krypto,
    /// Put `+` and `-` between digits to make 100.
    Century,
}

impl Game {
    /// The game's rules.
    pub fn rules(self) -> Rules {
        let exact = Rules {
            goal: Goal::Exact,
            ..Rules::default()
        };
        match self {
            Self::TwentyFour => exact,
            Self::Countdown => Rules {
                goal: Goal::Nearest,
                usage: Usage::Any,
                intermediates: Intermediates::Positive,
                ..exact
            },
            Self::Krypto => Rules {
                intermediates: Intermediates::NonNegative,
                ..exact
            },
            Self::Century => Rules {
                ops: vec![Op::Add, Op::Sub],
                concat: true,
                brackets: false,
                ..exact
            },
        }
    }

    /// The hands and targets that the game deals.
    pub fn deals(self) -> Deals {
        match self {
            Self::TwentyFour => Deals::new(4, Deck::Range(1..=13), 24..=24),
            Self::Countdown => {
                let tiles = (1..=10).chain(1..=10).chain([25, 50, 75, 100]);
                Deals::new(6, Deck::Cards(tiles.collect()), 101..=999)
            }
            Self::Krypto => Deals::new(5, Deck::Range(1..=25), 1..=25),
            Self::Century => Deals::new(9, Deck::Range(1..=9), 100..=100),
        }
    }
}
