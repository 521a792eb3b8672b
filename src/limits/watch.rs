//! The watch that holds a search to its limits, and lends it threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Lease, Limits, Progress, Stop};

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What all the searches of one solver share.
#[derive(Default)]
pub(crate) struct Resources {
    pub limits: Limits,
    pub observer: Option<Observer>,
    /// The slabs of memory that leases hold.
    pub(super) reserved: AtomicUsize,
    pool: OnceLock<Option<rayon::ThreadPool>>,
    /// Held by the search that is using the pool.
    turn: Mutex<()>,
}

impl Resources {
    pub fn new(limits: Limits, observer: Option<Observer>) -> Self {
        Self {
            limits,
            observer,
            ..Self::default()
        }
    }
}

/// A lock whose data stays sound even if a holder panicked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds one call to its limits. Every long loop calls [`Watch::check`], and every large
/// allocation is covered by a [`Lease`].
pub(crate) struct Watch<'r> {
    pub(super) resources: &'r Resources,
    /// `None` where nobody cares about the time.
    clock: Option<Mutex<Clock>>,
    /// The bytes that this call's leases hold.
    pub(super) used: AtomicUsize,
}

struct Clock {
    started: Instant,
    progress: Progress,
}

const REPORT_EVERY: Duration = Duration::from_millis(100);

impl<'r> Watch<'r> {
    pub fn start(resources: &'r Resources) -> Self {
        let timed = resources.limits.time.is_some() || resources.observer.is_some();
        let clock = || {
            Mutex::new(Clock {
                started: Instant::now(),
                progress: Progress::default(),
            })
        };
        Self {
            resources,
            clock: timed.then(clock),
            used: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        let Resources {
            limits, observer, ..
        } = self.resources;
        if limits
            .interrupt
            .as_ref()
            .is_some_and(|flag| flag.load(Relaxed))
        {
            return Err(Stop::Interrupt);
        }
        let Some(clock) = &self.clock else {
            return Ok(());
        };
        let mut clock = lock(clock);
        let elapsed = clock.started.elapsed();
        if let Some(observer) = observer
            && elapsed >= clock.progress.elapsed + REPORT_EVERY
        {
            clock.progress.elapsed = elapsed;
            observer(&clock.progress);
        }
        if limits.time.is_some_and(|limit| elapsed >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Checks once in a few thousand steps of a tight loop.
    #[inline]
    pub fn check_step(&self, step: usize) -> Result<(), Stop> {
        if step % 4096 == 4095 {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Changes what the observer will be told next.
    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        if let (Some(clock), Some(_)) = (&self.clock, &self.resources.observer) {
            update(&mut lock(clock).progress);
        }
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease::new(self)
    }

    /// Runs a large search. `work` is told whether it may use rayon.
    ///
    /// Large searches take turns, so that each has every thread and all of the memory. The clock
    /// does not run during the wait.
    pub fn with_threads<T: Send>(&self, work: impl FnOnce(bool) -> T + Send) -> T {
        let Resources {
            limits, pool, turn, ..
        } = self.resources;
        if limits.threads == 1 {
            return work(false);
        }
        if rayon::current_thread_index().is_some() {
            // A worker that waited for its turn could be waiting for a job on its own stack.
            return work(true);
        }
        let asked = Instant::now();
        let turn = lock(turn);
        if let Some(clock) = &self.clock {
            lock(clock).started += asked.elapsed();
        }
        let build = || {
            rayon::ThreadPoolBuilder::new()
                .num_threads(limits.threads)
                .build()
                .ok()
        };
        match pool.get_or_init(build) {
            Some(pool) => pool.install(|| work(true)),
            None => {
                drop(turn);
                work(false)
            }
        }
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
        self.with_threads(|parallel| match parallel {
            true => items.par_iter().map(work).collect(),
            false => items.iter().map(work).collect(),
        })
    }

    /// The memory limit, if there is one.
    pub fn memory(&self) -> usize {
        self.resources.limits.memory.unwrap_or(usize::MAX)
    }
}
