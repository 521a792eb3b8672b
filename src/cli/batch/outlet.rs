//! What one piece's work has of the batch: a place for its output, and a share of the memory.

use std::sync::RwLockReadGuard;

use super::queue::{Output, Queue};
use crate::exit::Status;

/// By default, for a run of one piece.
#[derive(Default)]
pub struct Outlet<'q> {
    pub output: Output,
    /// Pieces are numbered from 0, in the order of the input.
    pub number: usize,
    queue: Option<&'q Queue>,
    share: Option<RwLockReadGuard<'q, ()>>,
}

impl<'q> Outlet<'q> {
    pub(super) fn in_queue(queue: &'q Queue, number: usize) -> Self {
        Self {
            output: Output::default(),
            number,
            queue: Some(queue),
            share: queue.memory.read().ok(),
        }
    }

    /// Lets the output so far be written, as soon as all before it is.
    pub fn flush(&mut self) {
        self.stand_aside(|outlet| outlet.hand_over(false));
    }

    pub fn close(mut self) -> Status {
        self.share = None;
        self.hand_over(true);
        self.output.status
    }

    /// Runs `work` while no other piece is searched; `None` if none ever was.
    pub fn alone<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let queue = self.queue.filter(|queue| queue.has_company())?;
        Some(self.stand_aside(|_| {
            let _all = queue.memory.write();
            work()
        }))
    }

    /// Gives up the share while it waits, since the thread that it waits for may want all of them.
    fn stand_aside<T>(&mut self, wait: impl FnOnce(&mut Self) -> T) -> T {
        self.share = None;
        let result = wait(self);
        self.share = self.queue.and_then(|queue| queue.memory.read().ok());
        result
    }

    fn hand_over(&mut self, is_done: bool) {
        match self.queue {
            Some(queue) => queue.accept(self.number, &mut self.output, is_done),
            None => self.output.write(),
        }
    }
}
