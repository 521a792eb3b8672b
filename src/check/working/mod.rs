//! Working: an answer in steps, such as `7 * 5 = 35, 35 - 3 = 32`.

mod layout;
mod outline;
mod replay;
mod trace;

pub(super) use layout::{in_prose, left_list, listed, unlabelled};
pub(crate) use outline::are_steps;
pub(super) use outline::{Outline, without};
pub(super) use replay::Replay;
pub(super) use trace::Trace;

use super::read::span_of;
use crate::{Flaw, Hand, Number, Solver};

/// Room for the trace of a long search.
pub(super) const MAX_STEPS: usize = 10_000;

impl Solver {
    /// The numbers in hand after working that need not be finished, or the flaw of its first wrong
    /// step.
    ///
    /// ```
    /// use numgame::{Rules, Solver};
    ///
    /// let (solver, hand) = (Solver::new(Rules::default())?, "7 5 3".parse()?);
    /// assert_eq!(solver.left_after(&hand, "7 * 5 = 35"), Ok(vec![3.into(), 35.into()]));
    /// assert!(solver.left_after(&hand, "7 * 7 = 49").is_err());
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn left_after(&self, hand: &Hand, working: &str) -> Result<Vec<Number>, Flaw> {
        let replay = Replay::new(working, hand.numbers(), self.rules());
        let state = Trace::new(replay, layout::parts(working), false).end()?;
        Ok(replay::values(&state[0]).collect())
    }
}

/// One step, as slices of the text.
pub(super) struct Step<'t> {
    pub equation: &'t str,
    /// The numbers that are said to be left, with the bracket that closes them.
    pub left: Option<&'t str>,
}

impl Step<'_> {
    pub fn end(&self, text: &str) -> usize {
        span_of(self.left.unwrap_or(self.equation), text).end
    }
}
