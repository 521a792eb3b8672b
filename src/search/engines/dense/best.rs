//! The best value so far, and those that would beat it.

use super::magnitude::{Magnitude, Uses};
use crate::Goal;
use crate::search::core::{Span, Window};

pub(super) struct Best {
    goal: Goal,
    target: i128,
    handicap: Uses,
    pub value: Option<i128>,
    window: Window<i128>,
    /// Its magnitudes, as far as the hand reaches. Floats hold such integers exactly.
    pub span: Span,
}

impl Best {
    /// For the values within `radius` of the target.
    pub fn new(goal: Goal, target: i128, radius: i128, height: f64, handicap: Uses) -> Self {
        let Window { lo, hi } = Window::open(goal, &target);
        let window = Window { lo: lo.or(Some(target - radius)), hi: hi.or(Some(target + radius)) };
        Self {
            goal,
            target,
            handicap,
            value: None,
            span: window.magnitudes().up_to(height),
            window,
        }
    }

    #[inline(always)]
    pub fn is_proven(&self) -> bool {
        self.span.lo > self.span.hi
    }

    /// Keeps a value if it is whole, and with one of its signs the best so far.
    #[inline(always)]
    pub fn offer(&mut self, made: Magnitude) {
        let size = made.quotient(self.handicap);
        if (size == size.floor()) & (self.span.lo <= size) & (size <= self.span.hi) {
            for value in made.signs.on((size as i64).into()) {
                if self.window.contains(&value) {
                    self.window = Window::beating(self.goal, &self.target, Some(&value), false);
                    self.span = self.window.magnitudes().intersection(self.span);
                    self.value = Some(value);
                }
            }
        }
    }
}
