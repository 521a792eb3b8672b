//! What solving a puzzle gives.

use std::fmt;

use crate::{Error, Expr, Number, Stop};

/// The outcome of solving one puzzle.
///
/// ```
/// use numgame::{Answer, Puzzle, Rules, Solver};
///
/// let solver = Solver::new(Rules::default())?;
/// match solver.solve(&Puzzle::new("1 2 3 4".parse()?, 100)?)? {
///     Answer::Solved(solution) => panic!("{} is too high for this hand", solution.value),
///     Answer::None => {}
///     _ => panic!("no limit was set"),
/// }
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The best value there is: proven, up to any [doubt](crate::Solver::doubt).
    Solved(Solution),
    /// No expression meets the goal: proven, up to any [doubt](crate::Solver::doubt).
    None,
    /// A limit came first, and nothing is proven.
    #[non_exhaustive]
    Stopped {
        /// Which limit.
        reason: Stop,
        /// The best value found by then. It can be made, but a better one may exist.
        best: Option<Solution>,
    },
}

impl Answer {
    /// `solved`, `none` or `stopped`.
    #[inline]
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::None => "none",
            Self::Stopped { .. } => "stopped",
        }
    }

    /// The proven best value, if there is one.
    #[inline]
    pub fn value(&self) -> Option<&Number> {
        match self {
            Self::Solved(solution) => Some(&solution.value),
            _ => None,
        }
    }

    /// The witness for the proven best value, if there is one.
    pub fn witness(&self) -> Option<&Expr> {
        match self {
            Self::Solved(solution) => solution.witness.as_ref(),
            _ => None,
        }
    }

    /// For a call in which a stop is an error.
    pub(crate) fn proven(self) -> Result<Self, Error> {
        match self {
            Self::Stopped { reason, .. } => Err(reason.into()),
            answer => Ok(answer),
        }
    }
}

/// An integer that a hand can make.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The integer.
    pub value: Number,
    /// An expression for it, which the independent evaluator has confirmed. `None` only from a
    /// solver made [without witnesses](crate::Solver::with_witnesses).
    pub witness: Option<Expr>,
}

/// An answer, with every distinct expression for it. See
/// [`Solver::solutions`](crate::Solver::solutions).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// Stopped if a limit came before the list was complete.
    pub answer: Answer,
    /// Simplest first; empty unless the answer is solved.
    pub expressions: Vec<Expr>,
    /// The limits of the search past which there might be more, or a better answer.
    pub doubt: Doubt,
}

/// The limits that nobody set, but that a result rests on. Some rules allow expressions without
/// end, so the search has to stop somewhere; what it proves then holds up to there.
///
/// It prints as words that can follow "No solution", and as nothing if there is no doubt.
///
/// ```
/// use numgame::{Answer, Puzzle, RuleOptions, Solver};
///
/// let solver = Solver::new("--goal exact --factorial".parse::<RuleOptions>()?.rules())?;
/// let puzzle = Puzzle::new("9 9".parse()?, 5)?;
/// let answer = solver.solve(&puzzle)?;
/// assert_eq!(answer, Answer::None);
/// assert_eq!(solver.doubt(&puzzle, &answer).to_string(), "with steps up to 10^38");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Doubt {
    /// The [default bound](crate::Rules::implied_max_step), if it cut a step that might have mattered.
    pub max_step: Option<Number>,
    /// The 64 of [`Usage::Repeat`](crate::Usage::Repeat), if more numbers might have mattered.
    pub max_numbers: Option<usize>,
}

impl Doubt {
    /// Whether the result holds under the rules alone.
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// The doubt of two results together.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            max_step: self.max_step.or(other.max_step),
            max_numbers: self.max_numbers.or(other.max_numbers),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(most) = self.max_numbers {
            write!(f, "with up to {most} numbers")?;
        }
        let Some(digits) = self.max_step.as_ref().map(Number::to_string) else {
            return Ok(());
        };
        let lead = if self.max_numbers.is_some() { " and" } else { "with" };
        match digits.trim_end_matches('0') {
            "1" => write!(f, "{lead} steps up to 10^{}", digits.len() - 1),
            _ => write!(f, "{lead} steps up to {digits}"),
        }
    }
}
