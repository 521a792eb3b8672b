//! The three-way meet: an exhaustive search that tabulates only half of the hand.
//!
//! # Why it is complete
//!
//! Take any expression over `n` cards, and let `half = n / 2`. Walk down from its top, always into
//! the operand with more than `half` cards, until neither has. The walk ends at a step between two
//! operands that each have a [table](Tables). All that lies above that step is a *hole*: an
//! expression with one gap, made of fewer than `n - half` cards.
//!
//! ```text
//!         hole               ( ( y  op  z )  *  a )  -  b
//!          |                     \______/
//!          op                     the gap
//!         /  \
//!     side    other          y and z, each with at most `half` cards
//! ```
//!
//! So for each set of cards that can fill a gap, [`holes`] works back from the [`Window`] to the
//! span in which the gap must lie, and [`probe`] looks for a `y op z` in that span. It runs over
//! the two shortest of the three lists and looks the result up in the longest. Floats only filter;
//! each candidate is computed exactly, under the rules, before it counts.
//!
//! Small holes go first: they find a near-best answer, which narrows the window for the rest.

mod exact;
mod gaps;
mod holes;
mod probe;
mod units;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::run::lock;
use crate::search::core::arithmetic::Int;
use crate::search::core::grammar::Part;
use crate::search::core::tables::Tables;
use crate::search::core::window::Window;
use crate::search::solutions::derive::Chain;
use crate::{Goal, Stop};
use units::{Unit, units};

/// The best value found, and how it is made.
pub(crate) struct Hit<I> {
    pub value: I,
    pub chain: Chain<I>,
    unit: Unit,
}

/// One search for the best value of some roots.
pub(crate) struct Meet<'t, I> {
    tables: &'t Tables<'t, I>,
    goal: Goal,
    target: I,
    best: Mutex<Option<Hit<I>>>,
    /// Counts the changes to `best`, so that a unit can tell that its window is stale.
    version: AtomicUsize,
    /// Whether the observer hears of this search.
    reports: bool,
}

/// Why a unit ends early.
enum Halt {
    Stopped(Stop),
    /// The window has narrowed so much that starting over is cheaper than going on.
    Stale,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl<'t, I: Int> Meet<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>, goal: Goal, target: I) -> Self {
        Self {
            tables,
            goal,
            target,
            best: Mutex::new(None),
            version: AtomicUsize::new(0),
            reports: false,
        }
    }

    /// Searches one root on this thread.
    pub fn search_part(self, root: Part) -> Result<Option<Hit<I>>, Stop> {
        self.search(std::iter::once(root), false, false)?;
        Ok(lock(&self.best).take())
    }

    /// Searches the whole hand. Returns the best hit, which is proven unless a limit came first.
    pub fn search_hand(mut self, wants_witness: bool) -> (Option<Hit<I>>, Option<Stop>) {
        let Tables { grammar, watch, .. } = self.tables;
        let is_large = grammar.size() >= grammar.quick_size() + 3;
        self.reports = is_large;
        let outcome = match is_large {
            true => watch.with_threads(|parallel| self.search(grammar.roots(), true, parallel)),
            false => self.search(grammar.roots(), false, false),
        };
        let mut best = lock(&self.best).take();
        if let Some(hit) = best
            .as_mut()
            .filter(|_| is_large && wants_witness && outcome.is_ok())
        {
            // Threads agree on the first unit with the value, but not on the expression that they
            // met first in it. A second look with a fixed window settles that.
            let again = Meet::new(self.tables, Goal::Exact, hit.value.clone());
            if let (Ok(_), Some(fixed)) = (again.run(hit.unit), lock(&again.best).take()) {
                *hit = fixed;
            }
        }
        (best, outcome.err())
    }

    fn search(
        &self,
        roots: impl Iterator<Item = Part> + Send,
        is_large: bool,
        parallel: bool,
    ) -> Result<(), Stop> {
        let mut units = units(self.tables.grammar, roots, is_large);
        // A stop outranks the news that nothing is left to find, whichever thread is first.
        let stop = OnceLock::new();
        let goes_on = |unit| self.run(unit).inspect_err(|&cause| _ = stop.set(cause)) == Ok(true);
        match parallel {
            true => units.par_bridge().all(goes_on),
            false => units.all(goes_on),
        };
        stop.into_inner().map_or(Ok(()), Err)
    }

    /// Returns whether later units could still improve on the best.
    fn run(&self, unit: Unit) -> Result<bool, Stop> {
        if self.reports {
            self.tables
                .watch
                .report(|progress| progress.done = progress.done.max(unit.done));
        }
        loop {
            self.tables.watch.check()?;
            let version = self.version.load(Ordering::Acquire);
            let window = self.window(lock(&self.best).as_ref(), unit);
            if window.is_empty() {
                return Ok(false);
            }
            match probe::run(self, unit, window, version) {
                Ok(()) => return Ok(true),
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Stale) => {}
            }
        }
    }

    /// An earlier unit also wins a tie, so the winner does not depend on the threads' timing.
    fn window(&self, best: Option<&Hit<I>>, unit: Unit) -> Window<I> {
        match best {
            None => Window::open(self.goal, &self.target),
            Some(best) => Window::beating(
                self.goal,
                &self.target,
                &best.value,
                unit.index < best.unit.index,
            ),
        }
    }

    /// Keeps a value if it is the best so far. Returns the unit's window from now on.
    fn offer(&self, unit: Unit, value: I, chain: impl FnOnce() -> Chain<I>) -> Window<I> {
        let mut best = lock(&self.best);
        if self.window(best.as_ref(), unit).contains(&value) {
            if self.reports {
                self.tables
                    .watch
                    .report(|progress| progress.best = Some(value.to_number()));
            }
            *best = Some(Hit {
                value,
                chain: chain(),
                unit,
            });
            self.version.fetch_add(1, Ordering::Release);
        }
        self.window(best.as_ref(), unit)
    }
}
