//! Lends a search threads, where there are any.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{MutexGuard, TryLockError};
use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

use super::{Watch, lock};

impl Watch<'_> {
    /// Runs a large search. `work` is told whether it may use rayon.
    ///
    /// Large searches take turns, so that each has every thread and all of the memory.
    fn with_threads<T: Send>(&self, work: impl FnOnce(bool) -> T + Send) -> T {
        let threads = self.resources.limits.threads;
        if threads == 1 || self.effort.is_some() {
            return work(false);
        }
        if rayon::current_thread_index().is_some() {
            // A worker that waited for its turn could be waiting for a job on its own stack.
            return work(true);
        }
        // The spare memory allows for threads, so it must be known before they take any.
        self.memory();
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        if let Some(pool) = self.resources.shared.pool.get_or_init(build)
            && let Some(_turn) = self.wait_for_turn()
        {
            return pool.install(|| work(true));
        }
        work(false)
    }

    /// `None` on an interrupt. The clock does not run during the wait.
    fn wait_for_turn(&self) -> Option<MutexGuard<'_, ()>> {
        let asked = self.clock.as_ref().map(|clock| (clock, Instant::now()));
        let interrupt = &self.resources.limits.interrupt;
        let turn = loop {
            match self.resources.shared.turn.try_lock() {
                Ok(turn) => break turn,
                Err(TryLockError::Poisoned(turn)) => break turn.into_inner(),
                Err(_) if interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) => return None,
                Err(_) => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        if let Some((clock, asked)) = asked {
            lock(clock).started += asked.elapsed();
        }
        Some(turn)
    }

    /// Runs `work` once on each thread.
    pub(super) fn on_each_thread(&self, work: impl Fn() + Sync) {
        self.with_threads(|parallel| {
            if parallel {
                (0..rayon::current_num_threads()).into_par_iter().for_each(|_| work())
            } else {
                work()
            }
        });
    }

    /// Maps `items` in order, on every thread if there are several.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> U + Send + Sync,
    ) -> Vec<U> {
        if items.len() < 2 {
            return items.iter().map(work).collect();
        }
        self.with_threads(|parallel| {
            if parallel {
                items.par_iter().map(work).collect()
            } else {
                items.iter().map(work).collect()
            }
        })
    }
}
