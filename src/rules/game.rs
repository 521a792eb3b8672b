//! Well-known games, as presets of the rules.

use super::{Goal, Intermediates, Op, Rules, Usage};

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
    /// The puzzle that language models are trained on: make the target from every number, with
    /// fractions and negation allowed.
    CountdownMl,
    /// Make each number from four 4s, with powers, roots, factorials, points and digits side by side.
    FourFours,
    /// The same, from the digits of a year.
    Year,
}

impl Game {
    /// The game's rules.
    pub fn rules(self) -> Rules {
        let exact = Rules { goal: Goal::Exact, ..Rules::default() };
        match self {
            Self::TwentyFour => exact,
            Self::Countdown => Rules {
                goal: Goal::Nearest,
                usage: Usage::Any,
                intermediates: Intermediates::Positive,
                ..exact
            },
            Self::CountdownMl => Rules { negation: true, ..exact },
            Self::Krypto => Rules { intermediates: Intermediates::NonNegative, ..exact },
            Self::Century => {
                Rules { ops: vec![Op::Add, Op::Sub], concat: true, brackets: false, ..exact }
            }
            Self::FourFours | Self::Year => Rules {
                ops: vec![Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow],
                concat: true,
                any_order: true,
                decimal_point: true,
                sqrt: true,
                factorial: true,
                double_factorial: self == Self::Year,
                negation: true,
                ..exact
            },
        }
    }

    /// The target of a game that has only one.
    pub(super) fn target(self) -> Option<i64> {
        match self {
            Self::TwentyFour => Some(24),
            Self::Century => Some(100),
            _ => None,
        }
    }

    /// Whether the game's hands are written as digits.
    pub(super) fn reads_digits(self) -> bool {
        matches!(self, Self::Century | Self::FourFours | Self::Year)
    }
}
