//! Limits on time, memory and threads, and the watch that holds a search to them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::Number;

/// What a [`Solver`](crate::Solver) may spend. By default nothing is limited.
///
/// ```
/// use numgame::{Answer, Hand, Limits, Puzzle, Rules, Solver, Stop};
///
/// let mut limits = Limits::default();
/// limits.memory = Some(2_000_000);
/// let solver = Solver::new(Rules::default())?.with_limits(limits);
/// let hand = Hand::new([10, 38, 6, 18, 9, 33, 30, 32, 26, 15])?;
/// let answer = solver.solve(&Puzzle::new(hand, 2_050_529_426)?)?;
/// assert!(matches!(answer, Answer::Stopped { reason: Stop::Memory, .. }));
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time for each puzzle, or for one census or run of the generator.
    pub time: Option<Duration>,
    /// The bytes that all of the solver's searches may hold at once.
    pub memory: Option<usize>,
    /// The threads that one large search may use; 0 means every core. Small searches run on the
    /// calling thread and start none.
    pub threads: usize,
    /// Setting this flag stops every search.
    pub interrupt: Option<Arc<AtomicBool>>,
}

/// The limit that stopped a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::time`] ran out.
    Time,
    /// The search needed more than [`Limits::memory`].
    Memory,
    /// [`Limits::interrupt`] was set.
    Interrupt,
}

impl std::fmt::Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit",
            Self::Memory => "the memory limit",
            Self::Interrupt => "an interrupt",
        })
    }
}

/// How far a long search has come. See [`Solver::on_progress`](crate::Solver::on_progress).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the search began.
    pub elapsed: Duration,
    /// An estimate of the share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The best value so far, which is not yet proven.
    pub best: Option<Number>,
}

pub(crate) type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What all the searches of one solver share.
#[derive(Default)]
pub(crate) struct Resources {
    pub limits: Limits,
    pub observer: Option<Observer>,
    reserved: AtomicUsize,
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
    resources: &'r Resources,
    /// `None` where nobody cares about the time.
    clock: Option<Mutex<Clock>>,
    used: AtomicUsize,
}

struct Clock {
    started: Instant,
    progress: Progress,
}

/// Memory is reserved from the solver in slabs, so that small searches never touch shared state.
const SLAB: usize = 1 << 18;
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
        Lease {
            watch: self,
            bytes: AtomicUsize::new(0),
        }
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

/// Memory that counts against the limit until this is dropped.
pub(crate) struct Lease<'w> {
    watch: &'w Watch<'w>,
    bytes: AtomicUsize,
}

impl Lease<'_> {
    /// Adds `bytes` to the lease. Call it before allocating them.
    pub fn grow(&self, bytes: usize) -> Result<(), Stop> {
        let Resources {
            limits, reserved, ..
        } = self.watch.resources;
        let Some(limit) = limits.memory else {
            return Ok(());
        };
        if bytes > limit.max(SLAB) {
            return Err(Stop::Memory);
        }
        self.bytes.fetch_add(bytes, Relaxed);
        let before = self.watch.used.fetch_add(bytes, Relaxed);
        let slabs = (before + bytes) / SLAB - before / SLAB;
        if slabs > 0 && reserved.fetch_add(slabs, Relaxed) + slabs > limit / SLAB {
            return Err(Stop::Memory);
        }
        Ok(())
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let held = *self.bytes.get_mut();
        if bytes >= held {
            return self.grow(bytes - held);
        }
        *self.bytes.get_mut() = bytes;
        let before = self.watch.used.fetch_sub(held - bytes, Relaxed);
        let slabs = before / SLAB - (before - (held - bytes)) / SLAB;
        if slabs > 0 {
            self.watch.resources.reserved.fetch_sub(slabs, Relaxed);
        }
        Ok(())
    }

    /// Makes room in `items` for `more`, and covers the new capacity at `item_bytes` an item.
    #[inline]
    pub fn reserve<T>(
        &self,
        items: &mut Vec<T>,
        more: usize,
        item_bytes: usize,
    ) -> Result<(), Stop> {
        if items.capacity() - items.len() < more {
            let capacity = items.len().saturating_add(more).max(2 * items.capacity());
            self.grow((capacity - items.capacity()).saturating_mul(item_bytes))?;
            items
                .try_reserve_exact(capacity - items.len())
                .map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if *self.bytes.get_mut() > 0 {
            // Shrinking cannot fail.
            let _ = self.resize(0);
        }
    }
}
