//! What an engine is asked, and what it answers.

use super::window::Window;
use crate::search::engines::general::Recent;
use crate::{Expr, Goal, Number, Puzzle, Rules, Stop};

/// One puzzle to search.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub rules: &'a Rules,
    pub cards: &'a [Number],
    pub target: &'a Number,
    /// Overrides the goal of the rules.
    pub goal: Goal,
    pub wants_witness: bool,
    /// What earlier puzzles under these rules have left for the general engine.
    pub recent: Option<&'a Recent>,
}

impl<'a> Query<'a> {
    #[inline]
    pub fn new(rules: &'a Rules, puzzle: &'a Puzzle, wants_witness: bool) -> Self {
        Self {
            rules,
            cards: puzzle.cards(),
            target: puzzle.target(),
            goal: rules.goal,
            wants_witness,
            recent: None,
        }
    }
}

/// What a search found. It is proven unless the search was stopped.
#[derive(Default)]
pub(crate) struct Outcome {
    pub best: Option<(Number, Option<Expr>)>,
    pub stopped: Option<Stop>,
}

impl From<Stop> for Outcome {
    fn from(stop: Stop) -> Self {
        Self { best: None, stopped: Some(stop) }
    }
}

impl Outcome {
    pub fn value(&self) -> Option<&Number> {
        self.best.as_ref().map(|best| &best.0)
    }

    /// The proven answer.
    pub fn proven(self) -> Result<Option<(Number, Option<Expr>)>, Stop> {
        self.stopped.map_or(Ok(self.best), Err)
    }

    /// Keeps a value if it meets the goal better than the best so far.
    pub fn offer(&mut self, query: &Query, value: Number, witness: Option<Expr>) {
        let window = Window::beside(query.goal, query.target, self.value());
        if value.is_integer() && window.contains(&value) {
            self.best = Some((value, witness));
        }
    }
}
