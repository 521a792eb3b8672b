//! Runs the [units](super::units) of a meet in a [`Race`], one pass over a unit at a time.

use super::arithmetic::Int;
use super::grammar::{Grammar, Part};
use super::halt::{Flow, Halt};
use super::query::{Outcome, Query, WEIGHED_UP_TO};
use super::race::Race;
use super::subgoal::Chain;
use super::units::{Unit, units};
use super::window::Window;
use crate::run::Watch;
use crate::{Expr, Goal, Stop};

/// What it takes to be run as a three-way meet.
pub(crate) trait Meeting<I: Int>: Sync {
    /// The most cards that a table has, in a root of `size`.
    fn tabled_size(size: usize) -> usize;

    /// What one thread calls for each pass. After [`Halt::GaveUp`], it is called for the same unit again.
    fn searcher(&self) -> impl FnMut(Pass<I>) -> Flow;

    /// Solves a puzzle. `write` gives the expression for a value and its chain.
    fn solve(
        &self,
        query: &Query,
        grammar: &Grammar,
        write: impl FnOnce(&I, &Chain) -> Option<Expr>,
        watch: &Watch,
    ) -> Outcome {
        let aim = (query.goal, I::saturating_from(query.target));
        let (best, stopped) = self.run(grammar, grammar.roots(), aim, grammar.is_large(), watch);
        // The simplest witness of a small hand is found from its value alone.
        let is_written =
            query.wants_witness && (grammar.size() > WEIGHED_UP_TO || stopped.is_some());
        let best = best.map(|(value, chain)| {
            (value.to_number(), is_written.then(|| write(&value, &chain)).flatten())
        });
        Outcome { best, stopped }
    }

    /// Searches `roots`. Gives the best value and how it is made; it is proven unless a limit came first.
    fn run(
        &self,
        grammar: &Grammar,
        roots: impl Iterator<Item = Part> + Clone + Sync,
        (goal, target): (Goal, I),
        is_large: bool,
        watch: &Watch,
    ) -> (Option<(I, Chain)>, Option<Stop>) {
        let race = Race::new(goal, target, is_large, watch);
        let stopped = race.turns.run(&|| {
            let mut searcher = self.searcher();
            let units = units(grammar, roots.clone(), Self::tabled_size, is_large);
            units
                .take_while(|unit| race.turns.is_needed(unit.turn))
                .filter(|unit| race.turns.claim(unit.turn, unit.done))
                .try_for_each(|unit| finish(unit, &race, &mut searcher, watch))
        });
        let mut lead = race.take_lead();
        if let Some(first) = lead.as_ref().filter(|_| is_large && stopped.is_none()) {
            // Threads agree on the first unit with the value, but not on the expression that they
            // met first in it. A second look with a fixed window settles that, unless it is stopped.
            let again = Race::new(Goal::Exact, first.value.clone(), false, watch);
            _ = finish(first.how.0, &again, &mut self.searcher(), watch);
            lead = again.take_lead().or(lead);
        }
        (lead.map(|lead| (lead.value, lead.how.1)), stopped)
    }
}

/// Makes passes over a unit until one comes to its end, or the unit can no longer take the lead.
fn finish<I: Int>(
    unit: Unit,
    race: &Race<I, (Unit, Chain)>,
    searcher: &mut impl FnMut(Pass<I>) -> Flow,
    watch: &Watch,
) -> Result<(), Stop> {
    loop {
        let (version, window) = (race.version(), race.window(unit.turn));
        if window.is_empty() {
            return Ok(());
        }
        watch.check()?;
        match searcher(Pass { race, unit, window, version, patience: 0 }) {
            Ok(()) => return Ok(()),
            Err(Halt::Stopped(stop)) => return Err(stop),
            Err(_) => {}
        }
    }
}

/// One pass over a unit, with holes that were made for the window at its start.
pub(crate) struct Pass<'r, I> {
    race: &'r Race<'r, I, (Unit, Chain)>,
    pub unit: Unit,
    /// The latest window known, which may be narrower.
    pub window: Window<I>,
    version: usize,
    /// How many more tries are worth making with stale holes: about what new ones cost.
    pub patience: isize,
}

impl<I: Int> Pass<'_, I> {
    /// Enters a value in the race, if it lies in the window.
    #[inline]
    pub fn offer(&mut self, value: I, chain: impl FnOnce() -> Chain) -> Flow {
        if self.window.contains(&value) {
            self.window = self.race.offer(self.unit.turn, value, || (self.unit, chain()));
            if self.window.is_empty() {
                return Err(Halt::GaveUp);
            }
        }
        Ok(())
    }

    /// Counts one try against its patience.
    #[inline]
    pub fn spend(&mut self) -> Flow {
        self.patience -= 1;
        let is_stale = self.patience < 0 && self.race.version() != self.version;
        if is_stale { Err(Halt::GaveUp) } else { Ok(()) }
    }
}
