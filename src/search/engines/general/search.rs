//! One thread's search of a hand: what it remembers, and how it is held to its limits.

use rustc_hash::FxHashMap;

use super::chart::{Chart, Id};
use super::crew::Crew;
use super::tables::Tables;
use crate::run::Lease;
use crate::search::core::grammar::{Part, Split};
use crate::search::core::subgoal::Operators;
use crate::{Number, Stop};

/// Why a walk ended early.
#[derive(Debug)]
pub(super) enum Halt {
    /// Its visitor has what it came for.
    Done,
    /// Its effort is spent, or another thread has made it needless.
    GaveUp,
    Stopped(Stop),
}

impl Halt {
    /// The limit that ended a walk, if one did.
    pub fn stop_of(flow: Flow) -> Option<Stop> {
        if let Err(Self::Stopped(stop)) = flow { Some(stop) } else { None }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) type Flow = Result<(), Halt>;

/// Tells a loop when to look at the watch. A step with a long number counts for many.
#[derive(Default)]
pub(super) struct Pace(u64);

impl Pace {
    const STEPS: u64 = 1 << 10;

    #[inline]
    pub fn is_due(&mut self, value: &Number) -> bool {
        self.0 += value.small().map_or_else(|| value.bits() / 4, |_| 1);
        let is_due = self.0 >= Self::STEPS;
        if is_due {
            self.0 = 0;
        }
        is_due
    }
}

pub(super) struct Search<'h> {
    pub tables: &'h Tables<'h>,
    pub chart: Chart<'h>,
    /// For values that a part was found not to have: the most operators that were allowed.
    pub failures: FxHashMap<(Id, Number), Operators>,
    pub failure_memory: Lease<'h>,
    /// How many values will be sought, which says how large a table is worth building.
    pub targets: u64,
    pub lookup_budget: u64,
    /// The steps that are left before it gives up.
    pub effort: u64,
    pub crew: Option<&'h Crew>,
    /// Whether the walk is still at the whole expression, where a crew shares out the splits.
    pub is_at_top: bool,
    /// Goes up on entering and leaving each split at the top, alike on every thread.
    pub ticket: u64,
    pace: Pace,
}

impl<'h> Search<'h> {
    pub fn new(tables: &'h Tables<'h>, targets: u64) -> Self {
        Self {
            tables,
            chart: Chart::new(&tables.numbers, &tables.steps, tables.watch),
            failures: FxHashMap::default(),
            failure_memory: tables.watch.lease(),
            targets,
            lookup_budget: tables.budget.lookup(tables.grammar().size(), targets),
            effort: u64::MAX,
            crew: None,
            is_at_top: true,
            ticket: 0,
            pace: Pace::default(),
        }
    }

    /// A search whose course depends on nothing that came before, with `effort` steps to spend.
    pub fn fresh(&self, effort: u64) -> Self {
        Self { effort, ..Self::new(self.tables, self.targets) }
    }

    /// Makes ready to walk a whole expression.
    pub fn enter(&mut self, root: Part) -> Result<Id, Halt> {
        self.tick(&Number::from(0))?;
        self.lookup_budget = self.tables.budget.lookup(root.size(), self.targets);
        Ok(self.chart.id(root)?)
    }

    /// Counts one step with `value`.
    #[inline]
    pub fn tick(&mut self, value: &Number) -> Flow {
        if self.pace.is_due(value) { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Flow {
        self.tables.watch.check()?;
        self.effort = self.effort.checked_sub(Pace::STEPS).ok_or(Halt::GaveUp)?;
        match self.crew {
            Some(crew) if crew.has_finished_before(self.ticket) => Err(Halt::GaveUp),
            _ => Ok(()),
        }
    }

    /// Shows `visit` the splits of a part: at the top, only those that fall to this thread.
    #[inline]
    pub fn each_split(
        &mut self,
        id: Id,
        mut visit: impl FnMut(&mut Self, Split<Id>) -> Flow,
    ) -> Flow {
        let (was_at_top, mut nth) = (self.is_at_top, 0);
        while let Some(split) = self.chart.split(id, nth)? {
            nth += 1;
            self.tick(&Number::from(0))?;
            self.ticket += u64::from(was_at_top);
            let crew = self.crew.filter(|_| was_at_top);
            if crew.is_none_or(|crew| crew.claims(self.ticket, self.tables.watch)) {
                self.is_at_top = false;
                let flow = visit(self, split);
                self.is_at_top = was_at_top;
                flow?;
            }
            self.ticket += u64::from(was_at_top);
        }
        Ok(())
    }
}
