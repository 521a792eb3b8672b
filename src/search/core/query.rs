//! What an engine is asked, and what it answers.

use std::any::Any;
use std::ops::RangeInclusive;
use std::sync::Mutex;

use super::window::Window;
use crate::check::audit::audit;
use crate::{Expr, Goal, Number, Puzzle, Rules, Stop};

/// Up to this many cards, a witness is the simplest of all. Beyond, only its operators are counted:
/// weighing the steps too would cost many times the search itself.
pub(crate) const WEIGHED_UP_TO: usize = 6;

/// Up to this many cards, a witness has the fewest operators.
pub(crate) fn fewest_operators_up_to(rules: &Rules) -> usize {
    8 + usize::from(rules.keeps_order())
}

/// What an engine keeps from one row to the next, under one set of rules. It changes no result.
pub(crate) type Recent = Mutex<Option<Box<dyn Any + Send>>>;

/// One puzzle to search.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub rules: &'a Rules,
    pub cards: &'a [Number],
    pub target: &'a Number,
    /// Overrides the goal of the rules.
    pub goal: Goal,
    pub wants_witness: bool,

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

    /// Whether the answer may be below zero. Under `nearest`, `|v|` is nearer than `v` to a positive target.
    #[inline]
    pub fn needs_negatives(&self) -> bool {
        match self.goal {
            Goal::AtLeast | Goal::Exact => self.target.sign().is_lt(),
            Goal::Nearest => self.target.sign().is_le(),
            Goal::AtMost => true,
        }
    }

    /// Whether neither a card nor the answer can be negative.
    #[inline]
    pub fn is_from_zero(&self) -> bool {
        !self.needs_negatives() && !self.cards.iter().any(Number::is_negative)
    }
}

/// One hand, and the integers of interest.
#[derive(Clone)]
pub(crate) struct Reach<'a> {
    pub rules: &'a Rules,
    pub cards: &'a [Number],
    pub range: Option<RangeInclusive<i64>>,
    pub wants_witness: bool,
}

/// Integers, ascending, and perhaps a witness for each.
pub(crate) type Reached = Vec<(Number, Option<Expr>)>;

impl Reach<'_> {
    pub fn window<I: From<i64>>(&self) -> Window<I> {
        let (lo, hi) = self.range.clone().map(RangeInclusive::into_inner).unzip();
        Window { lo: lo.map(I::from), hi: hi.map(I::from) }
    }

    /// How many integers are of interest.
    pub fn count(&self) -> u64 {
        self.range
            .as_ref()
            .map_or(u64::MAX, |range| range.end().abs_diff(*range.start()).saturating_add(1))
    }

    /// The memory for one integer, made of so many numbers.
    pub fn bytes_each(&self, size: usize) -> usize {
        160 + if self.wants_witness { 100 * size } else { 0 }
    }
}

/// What a search found. It is proven unless the search was stopped.
#[derive(Default, Clone)]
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

    /// Whether it stands under narrower rules than it was found under. A value needs its witness to
    /// show that.
    pub fn stands(&self, query: &Query) -> bool {
        let Some((_, Some(witness))) = &self.best else { return self.best.is_none() };
        audit(&witness.nodes(), query.cards, query.rules).is_ok()
    }

    /// Keeps a value if it meets the goal better than the best so far.
    pub fn offer(&mut self, query: &Query, value: Number, witness: Option<Expr>) {
        let window = Window::beating(query.goal, query.target, self.value(), false);
        if value.is_integer() && window.contains(&value) {
            self.best = Some((value, witness));
        }
    }
}
