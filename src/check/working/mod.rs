//! Working: an answer in steps, such as `7 * 5 = 35, 35 - 3 = 32`.

mod layout;
mod replay;
mod trace;

pub(super) use layout::{in_prose, left_list, listed, unlabelled};
pub(super) use replay::Replay;
pub(super) use trace::Trace;

use std::borrow::Cow;

use super::read::{self, ANY_SIGN, Written, span_of};
use crate::expr::Node;
use crate::{Flaw, Hand, Number, Puzzle, Solver};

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

/// The numbers that an equation writes: `8/3` gives 8 and 3, and `-3` gives 3.
pub(super) struct Outline {
    pub operands: Vec<Number>,
    pub result: Vec<Number>,
}

impl Outline {
    pub fn of(equation: &str) -> Option<Self> {
        let numbers =
            |side: &Written| side.nodes.iter().filter_map(Node::number).cloned().collect();
        let written = read::answer(equation, &ANY_SIGN).ok()?;
        Some(Self { operands: numbers(&written), result: numbers(written.equals.last()?) })
    }

    /// Whether it could be a whole answer.
    fn is_whole(&self, puzzle: &Puzzle) -> bool {
        let hits_target = self.result == [puzzle.target().clone()];
        self.operands.len() >= puzzle.cards().len()
            || (hits_target && without(puzzle.cards(), &self.operands).is_some())
    }
}

/// What remains of `all` without `some`, if it has each of them as often.
pub(super) fn without(all: &[Number], some: &[Number]) -> Option<Vec<Number>> {
    let mut rest = all.to_vec();
    for number in some {
        rest.swap_remove(rest.iter().position(|other| other == number)?);
    }
    Some(rest)
}

/// Whether the items of a list are the steps of one answer, rather than an answer each.
pub(crate) fn are_steps(items: &[Cow<str>], puzzle: &Puzzle) -> bool {
    let text = items.join("\n");
    let steps = listed(&text, 2).filter(|steps| steps.len() == items.len());
    let outlines: Option<Vec<_>> =
        steps.iter().flatten().map(|step| Outline::of(step.equation)).collect();
    outlines.iter().flatten().any(|step| !step.is_whole(puzzle))
}
