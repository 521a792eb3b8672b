//! The best value so far, and those that would beat it.

use crate::Goal;
use crate::search::core::{Span, Window};

pub(super) struct Best {
    goal: Goal,
    target: i64,
    pub value: Option<i64>,
    /// The window, as far as the hand reaches. Floats hold such integers exactly.
    pub span: Span,
}

impl Best {
    pub fn new(goal: Goal, target: i64, height: f64) -> Self {
        Self { goal, target, value: None, span: Window::open(goal, &target).span().up_to(height) }
    }

    #[inline(always)]
    pub fn is_proven(&self) -> bool {
        self.span.lo > self.span.hi
    }

    /// Keeps a value if it is whole, and the best so far.
    #[inline(always)]
    pub fn offer(&mut self, value: f64) {
        if (value == value.floor()) & (self.span.lo <= value) & (value <= self.span.hi) {
            let window = Window::beating(self.goal, &self.target, &(value as i64), false);
            (self.value, self.span) = (Some(value as i64), window.span().intersection(self.span));
        }
    }
}
