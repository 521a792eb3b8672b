//! One thread's search of a hand: what it remembers, and how it is held to its limits.

use rustc_hash::FxHashMap;

use super::budget;
use super::chart::{Chart, Id};
use super::pace::Pace;
use super::tables::Tables;
use crate::run::{Lease, Turns};
use crate::search::core::{Flow, Halt, Operators, Part, Split};
use crate::{Number, Stop};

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
    /// Where other threads share the walk: their turns, and about how many there are.
    shared: Option<(&'h Turns<'h>, f64)>,
    /// Whether the walk is still at the whole expression, where threads share out the splits.
    pub is_at_top: bool,
    /// Goes up on entering and leaving each split at the top, alike on every thread.
    pub turn: u64,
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
            shared: None,
            is_at_top: true,
            turn: 0,
            pace: Pace::default(),
        }
    }

    /// A search that depends on nothing that came before, with `effort` steps to spend.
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
        let is_needed = self.shared.is_none_or(|(turns, _)| turns.is_needed(self.turn));
        if is_needed { Ok(()) } else { Err(Halt::GaveUp) }
    }

    /// Runs `walk` on this thread, and if it proves long, again on all of them. Gives the limit that
    /// stopped it, if one did.
    pub fn share(
        &mut self,
        turns: &Turns,
        walk: &(dyn Fn(&mut Search) -> Flow + Sync),
    ) -> Option<Stop> {
        let (tables, targets) = (self.tables, self.targets);
        (self.effort, self.turn) = (tables.budget.alone, 0);
        let flow = walk(self);
        self.effort = u64::MAX;
        if !matches!(flow, Err(Halt::GaveUp)) {
            return Halt::stop_of(flow);
        }
        let shared = Some((turns, budget::turns(tables.grammar())));
        turns.run(&|| {
            Halt::stop_of(walk(&mut Search { shared, ..Search::new(tables, targets) }))
                .map_or(Ok(()), Err)
        })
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
            self.turn += u64::from(was_at_top);
            let claim = |(turns, count): (&Turns, f64)| {
                turns.claim(self.turn, (self.turn as f64 / count).min(0.99))
            };
            if self.shared.filter(|_| was_at_top).is_none_or(claim) {
                self.is_at_top = false;
                let flow = visit(self, split);
                self.is_at_top = was_at_top;
                flow?;
            }
            self.turn += u64::from(was_at_top);
        }
        Ok(())
    }
}
