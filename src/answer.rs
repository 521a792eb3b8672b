//! What solving a puzzle gives.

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
    /// The best value there is: proven.
    Solved(Solution),
    /// No expression meets the goal: proven.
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
}
