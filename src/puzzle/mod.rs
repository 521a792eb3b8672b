//! A puzzle, and how its numbers are read from text.

pub(crate) mod hand;
pub(crate) mod literal;
mod number;

pub use hand::Hand;
pub use number::Number;

use crate::Error;

/// A hand of numbers, and the integer to make from it.
///
/// ```
/// use numgame::{Hand, Puzzle};
///
/// let puzzle = Puzzle::new(Hand::new([13, 7, 5, 2])?, 33)?;
/// assert_eq!(puzzle, Puzzle::new("K 7 5 2".parse()?, 33)?);
/// assert_eq!(puzzle.to_string(), "13 7 5 2 = 33");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{hand} = {target}")]
pub struct Puzzle {
    hand: Hand,
    target: Number,
}

impl Puzzle {
    /// Fails if the target has over 100 digits. It may be a fraction under [`Goal::Exact`](crate::Goal).
    pub fn new(hand: Hand, target: impl Into<Number>) -> Result<Self, Error> {
        let target = target.into();
        target.check_input()?;
        Ok(Self { hand, target })
    }

    /// The numbers to use.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The number to aim for.
    pub fn target(&self) -> &Number {
        &self.target
    }

    /// Adds a puzzle of 1 to 64 `cards`, all above `i64::MIN`. It is built in place, since moving it
    /// costs as much as reading it.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub(crate) fn push_integers(puzzles: &mut Vec<Self>, cards: &[i64], target: i64) {
        // This shows the compiler that no number is big.
        let small = |integer: i64| integer.max(-i64::MAX).into();
        let index = puzzles.len();
        puzzles.extend(std::iter::once_with(|| Self {
            hand: Hand(Default::default()),
            target: small(target),
        }));
        cards.iter().for_each(|&card| puzzles[index].hand.0.push(small(card)));
    }

    pub(crate) fn cards(&self) -> &[Number] {
        self.hand.numbers()
    }
}
