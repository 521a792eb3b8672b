//! The best value that the threads of one search have found.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::arithmetic::Whole;
use super::window::Window;
use crate::Goal;
use crate::run::{Turns, Watch, lock};

/// The best value so far, how it is made, and the turn that found it.
pub(crate) struct Lead<I, H> {
    pub value: I,
    pub how: H,
    turn: u64,
}

pub(crate) struct Race<'w, I, H> {
    pub turns: Turns<'w>,
    watch: &'w Watch<'w>,
    goal: Goal,
    target: I,
    lead: Mutex<Option<Lead<I, H>>>,
    /// Counts the changes of the lead, so that a turn can tell that its window is stale.
    version: AtomicUsize,
}

impl<'w, I: Whole, H> Race<'w, I, H> {
    pub fn new(goal: Goal, target: I, is_large: bool, watch: &'w Watch<'w>) -> Self {
        let (lead, version) = Default::default();
        Self { turns: Turns::new(is_large, watch), watch, goal, target, lead, version }
    }

    /// The values that would put a turn in the lead.
    pub fn window(&self, turn: u64) -> Window<I> {
        self.window_beside(lock(&self.lead).as_ref(), turn)
    }

    /// It changes whenever a window does. Read it before the window.
    #[inline]
    pub fn version(&self) -> usize {
        self.version.load(Ordering::Acquire)
    }

    /// Keeps a value if it is the best so far. Returns the turn's window from now on.
    pub fn offer(&self, turn: u64, value: I, how: impl FnOnce() -> H) -> Window<I> {
        let mut lead = lock(&self.lead);
        if self.window_beside(lead.as_ref(), turn).contains(&value) {
            if self.turns.is_large {
                self.watch.report(|progress| progress.best = Some(value.to_number()));
            }
            if value == self.target {
                self.turns.end_with(turn);
            }
            *lead = Some(Lead { value, how: how(), turn });
            self.version.fetch_add(1, Ordering::Release);
        }
        self.window_beside(lead.as_ref(), turn)
    }

    pub fn take_lead(&self) -> Option<Lead<I, H>> {
        lock(&self.lead).take()
    }

    /// An earlier turn also wins a tie, so the winner does not depend on the threads' timing.
    fn window_beside(&self, lead: Option<&Lead<I, H>>, turn: u64) -> Window<I> {
        let wins_tie = lead.is_some_and(|lead| turn < lead.turn);
        Window::beating(self.goal, &self.target, lead.map(|lead| &lead.value), wins_tie)
    }
}
