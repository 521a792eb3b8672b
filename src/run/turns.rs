//! Shares one search between threads.
//!
//! The work is a fixed sequence of *turns*, numbered from 1. Every thread walks through all of them
//! alike, and does those that it is first to claim. So what the threads find can be put in the order
//! in which one thread would have found it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Watch;
use crate::Stop;

pub(crate) struct Turns<'w> {
    watch: &'w Watch<'w>,
    /// Whether the search is worth threads, and the observer hears of it.
    pub is_large: bool,
    claimed: AtomicU64,
    /// No later turn is needed.
    last: AtomicU64,
}

impl<'w> Turns<'w> {
    pub fn new(is_large: bool, watch: &'w Watch<'w>) -> Self {
        Self { watch, is_large, claimed: AtomicU64::new(0), last: AtomicU64::new(u64::MAX) }
    }

    /// Runs `walk` on each thread. Gives the limit that stopped one of them, and with it the rest.
    pub fn run(&self, walk: &(dyn Fn() -> Result<(), Stop> + Sync)) -> Option<Stop> {
        let stopped = OnceLock::new();
        let work = || {
            if let Err(stop) = walk() {
                stopped.get_or_init(|| stop);
                self.end_with(0);
            }
        };
        if self.is_large {
            self.watch.on_each_thread(work);
        } else {
            work();
        }
        stopped.into_inner()
    }

    /// Whether a turn falls to this thread. `done` is the share of the work that comes before it.
    #[inline]
    pub fn claim(&self, turn: u64, done: f64) -> bool {
        let is_first = self.claimed.fetch_max(turn, Relaxed) < turn;
        if is_first && self.is_large {
            self.watch.report(|progress| progress.done = progress.done.max(done));
        }
        is_first
    }

    pub fn end_with(&self, turn: u64) {
        self.last.fetch_min(turn, Relaxed);
    }

    #[inline]
    pub fn is_needed(&self, turn: u64) -> bool {
        turn <= self.last.load(Relaxed)
    }
}
