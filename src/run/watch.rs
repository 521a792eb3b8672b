//! The watch that holds a search to its limits.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::{Limits, Progress};
use crate::Stop;

type Observer = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a solver's searches may spend.
#[derive(Default, Clone)]
pub(crate) struct Resources {
    pub limits: Limits,
    pub observer: Option<Observer>,
    /// The limit on memory where `limits` has none. Only a search that grows large asks for it.
    pub spare_memory: Option<&'static LazyLock<Option<usize>>>,
    pub(super) shared: Arc<Shared>,
}

/// What searches that run at the same time compete for.
#[derive(Default)]
pub(super) struct Shared {
    /// The slabs of memory that leases hold.
    pub reserved: AtomicUsize,
    pub pool: OnceLock<Option<rayon::ThreadPool>>,
    /// Held by the search that is using the pool.
    pub turn: Mutex<()>,
    /// The checks that [`Watch::spend`] has made.
    checks: AtomicUsize,
}

impl Resources {
    /// About how many steps the searches have taken. No machine changes that.
    pub fn steps(&self) -> usize {
        self.shared.checks.load(Relaxed) * STEPS_A_CHECK
    }

    pub fn new(limits: Limits, observer: Option<Observer>) -> Self {
        Self { limits, observer, ..Self::default() }
    }
}

/// A lock whose data stays sound even if a holder panicked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds one call to its limits. Every long loop calls [`Watch::check`] or [`Watch::spend`], and every large
/// allocation is covered by a [`Lease`](super::Lease).
pub(crate) struct Watch<'r> {
    pub(super) resources: &'r Resources,
    /// `None` where nobody cares about the time.
    pub(super) clock: Option<Arc<Mutex<Clock>>>,
    /// The checks that are left, under [`Watch::with_effort`].
    pub(super) effort: Option<AtomicIsize>,
}

pub(super) struct Clock {
    pub started: Instant,
    progress: Progress,
}

const REPORT_EVERY: Duration = Duration::from_millis(100);
const STEPS_A_CHECK: usize = 4096;

thread_local! {
    /// The steps since this thread's last check. A count in the watch would be fought over.
    static UNCHECKED: Cell<usize> = const { Cell::new(0) };
}

impl<'r> Watch<'r> {
    pub fn start(resources: &'r Resources) -> Self {
        let timed = resources.limits.time.is_some() || resources.observer.is_some();
        let clock = || {
            Arc::new(Mutex::new(Clock { started: Instant::now(), progress: Progress::default() }))
        };
        Self { resources, clock: timed.then(clock), effort: None }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        let Resources { limits, observer, .. } = self.resources;
        if limits.interrupt.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Stop::Interrupt);
        }
        if self.effort.as_ref().is_some_and(|left| left.fetch_sub(1, Relaxed) <= 0) {
            return Err(Stop::Time);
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
        if limits.time.is_some_and(|limit| elapsed >= limit) { Err(Stop::Time) } else { Ok(()) }
    }

    /// Counts `steps` of some nanoseconds each, and checks once for every few thousand.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        let total = UNCHECKED.get() + steps;
        UNCHECKED.set(total % STEPS_A_CHECK);
        (0..total / STEPS_A_CHECK).try_for_each(|_| {
            self.resources.shared.checks.fetch_add(1, Relaxed);
            self.check()
        })
    }

    /// Gives `work` one thread and a number of checks; `None` if it needs more, or more memory.
    /// Unlike a time limit, that ends at the same place on every machine.
    pub fn with_effort<T>(
        &self,
        checks: usize,
        work: impl FnOnce(&Watch) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        UNCHECKED.set(0);
        let rationed = Watch {
            resources: self.resources,
            clock: self.clock.clone(),
            effort: Some(AtomicIsize::new(checks.try_into().unwrap_or(isize::MAX))),
        };
        match work(&rationed) {
            Ok(done) => Ok(Some(done)),
            Err(_) => self.check().map(|()| None),
        }
    }

    /// Changes what the observer will be told next.
    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        if let (Some(clock), Some(_)) = (&self.clock, &self.resources.observer) {
            update(&mut lock(clock).progress);
        }
    }

    /// The memory limit, or else the most that can be allocated.
    pub fn memory(&self) -> usize {
        let Resources { limits, spare_memory, .. } = self.resources;
        limits.memory.or_else(|| **(*spare_memory)?).unwrap_or(isize::MAX as usize)
    }
}
