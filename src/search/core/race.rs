//! Runs the [units](super::units) of a meet, on one thread or many, and keeps the best value.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use super::arithmetic::Int;
use super::grammar::{Grammar, Part};
use super::subgoal::Chain;
use super::units::{Unit, units};
use super::window::Window;
use crate::run::{Watch, lock};
use crate::{Goal, Stop};

/// The best value found, and how it is made.
pub(crate) struct Hit<I> {
    pub value: I,
    pub chain: Chain,
    unit: Unit,
}

/// A meet, as far as a race needs to know it.
pub(crate) trait Course<I>: Sync {
    /// The most cards that a table has, in a root of `size`.
    fn tabled_size(size: usize) -> usize;

    /// What one thread calls to search a unit.
    fn runner(&self) -> impl FnMut(&Race<I>, Unit) -> Result<(), Stop>;
}

/// What the threads of one search share.
pub(crate) struct Race<'w, I> {
    watch: &'w Watch<'w>,
    goal: Goal,
    target: I,
    best: Mutex<Option<Hit<I>>>,
    /// Counts the changes to `best`, so that a unit can tell that its window is stale.
    version: AtomicUsize,
    /// Whether the search is worth threads, and the observer hears of it.
    is_large: bool,
}

impl<'w, I: Int> Race<'w, I> {
    pub fn new(goal: Goal, target: I, is_large: bool, watch: &'w Watch<'w>) -> Self {
        Self { watch, goal, target, best: Mutex::new(None), version: AtomicUsize::new(0), is_large }
    }

    /// Searches `roots`. Returns the best hit, which is proven unless a limit came first.
    pub fn run<C: Course<I>>(
        self,
        course: &C,
        grammar: &Grammar,
        roots: impl Iterator<Item = Part> + Send,
        wants_witness: bool,
    ) -> (Option<Hit<I>>, Option<Stop>) {
        let units = Mutex::new(units(grammar, roots, C::tabled_size, self.is_large));
        // A stop outranks the news that nothing is left to find, whichever thread is first.
        let stop = OnceLock::new();
        self.watch.on_each_thread(self.is_large, &|| {
            let mut runner = course.runner();
            let next = || {
                lock(&units)
                    .next()
                    .filter(|&unit| stop.get().is_none() && !self.window(unit).is_empty())
            };
            while let Some(unit) = next() {
                if self.is_large {
                    self.watch.report(|progress| progress.done = progress.done.max(unit.done));
                }
                if let Err(cause) = self.watch.check().and_then(|()| runner(&self, unit)) {
                    stop.get_or_init(|| cause);
                }
            }
        });
        let (mut best, stop) = (lock(&self.best).take(), stop.into_inner());
        if let Some(hit) =
            best.as_mut().filter(|_| self.is_large && wants_witness && stop.is_none())
        {
            // Threads agree on the first unit with the value, but not on the expression that they
            // met first in it. A second look with a fixed window settles that.
            let again = Race::new(Goal::Exact, hit.value.clone(), false, self.watch);
            if let (Ok(()), Some(fixed)) =
                (course.runner()(&again, hit.unit), lock(&again.best).take())
            {
                *hit = fixed;
            }
        }
        (best, stop)
    }

    /// The values that would put `unit` in the lead.
    fn window(&self, unit: Unit) -> Window<I> {
        self.window_beside(lock(&self.best).as_ref(), unit)
    }

    /// It changes whenever a window does. Read it before the window.
    #[inline]
    fn version(&self) -> usize {
        self.version.load(Ordering::Acquire)
    }

    /// An earlier unit also wins a tie, so the winner does not depend on the threads' timing.
    fn window_beside(&self, best: Option<&Hit<I>>, unit: Unit) -> Window<I> {
        match best {
            None => Window::open(self.goal, &self.target),
            Some(best) => {
                Window::beating(self.goal, &self.target, &best.value, unit.index < best.unit.index)
            }
        }
    }

    /// Keeps a value if it is the best so far. Returns the unit's window from now on.
    fn offer(&self, unit: Unit, value: I, chain: impl FnOnce() -> Chain) -> Window<I> {
        let mut best = lock(&self.best);
        if self.window_beside(best.as_ref(), unit).contains(&value) {
            if self.is_large {
                self.watch.report(|progress| progress.best = Some(value.to_number()));
            }
            *best = Some(Hit { value, chain: chain(), unit });
            self.version.fetch_add(1, Ordering::Release);
        }
        self.window_beside(best.as_ref(), unit)
    }
}

/// One pass over a unit, with holes that were made for the window at its start.
pub(crate) struct Lap<'r, I> {
    race: &'r Race<'r, I>,
    pub unit: Unit,
    /// The latest window known, which may be narrower.
    pub window: Window<I>,
    version: usize,
    /// How many more tries are worth making with stale holes: about what new ones cost.
    pub patience: isize,
}

impl<'r, I: Int> Lap<'r, I> {
    /// `None` if the unit can no longer take the lead.
    pub fn start(race: &'r Race<'r, I>, unit: Unit) -> Option<Self> {
        let (version, window) = (race.version(), race.window(unit));
        (!window.is_empty()).then_some(Self { race, unit, window, version, patience: 0 })
    }

    /// Enters a value in the race, if it lies in the window.
    #[inline]
    pub fn offer(&mut self, value: Option<I>, chain: impl FnOnce() -> Chain) -> Result<(), Halt> {
        if let Some(value) = value.filter(|value| self.window.contains(value)) {
            self.window = self.race.offer(self.unit, value, chain);
            if self.window.is_empty() {
                return Err(Halt::Stale);
            }
        }
        Ok(())
    }

    /// Counts one try against its patience.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Halt> {
        self.patience -= 1;
        match self.patience < 0 && self.race.version() != self.version {
            true => Err(Halt::Stale),
            false => Ok(()),
        }
    }
}

/// Why a pass over a unit ends early.
pub(crate) enum Halt {
    Stopped(Stop),
    /// The window has narrowed so much that new holes are cheaper than going on with the old.
    Stale,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
