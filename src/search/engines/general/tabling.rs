//! Which parts get a table, and how a [forward](super::forward) walk fills it.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::search::{Id, Record, Search};
use super::table::{HashedTable, Origin};
use super::tables::Tables;
use crate::run::lock;
use crate::search::core::{Flow, Halt, Operators};
use crate::search::solutions::Cost;

impl<'h> Search<'h> {
    /// A part's table, unless it or one beneath it takes more than `budget` pairs of operands.
    /// That does not depend on which tables exist, so neither does any result.
    #[inline]
    pub fn table(&mut self, id: Id, budget: u64) -> Result<Option<&'h HashedTable>, Halt> {
        let record = &self.chart[id];
        if record.table.is_none() && budget > record.tried_budget {
            self.chart[id].table = self.seek_table(id, budget)?;
            self.chart[id].tried_budget = budget;
        }
        Ok(self.chart[id].table.filter(|table| table.work <= budget))
    }

    fn seek_table(&mut self, id: Id, budget: u64) -> Result<Option<&'h HashedTable>, Halt> {
        let shelves = &self.tables.shelves;
        let shelf = shelves.of_parts.get_or_init(&self.chart[id].part, Mutex::default);
        if let Some(shelf) = *lock(shelf) {
            return Ok(Some(shelves.table(shelf)));
        }
        let Some(mut table) = self.start_table(id, budget)? else {
            return Ok(None);
        };
        let mut shelf = lock(shelf);
        if shelf.is_none() {
            // Any thread may be the one to build it, so that must leave no mark on this one's walk.
            let paused = (self.effort, self.unchecked, self.is_at_top);
            (self.effort, self.is_at_top) = (u64::MAX, false);
            let filled = self.fill(id, &mut table);
            (self.effort, self.unchecked, self.is_at_top) = paused;
            filled?;
            table.left_out = Default::default();
            let place = *shelf.insert(table.shelf);
            shelves.tables.get_or_init(&place, || table);
        }
        Ok(shelf.map(|shelf| shelves.table(shelf)))
    }

    /// Builds the tables beneath a part's, and starts that one, unless its work is past `budget`.
    fn start_table(&mut self, id: Id, budget: u64) -> Result<Option<HashedTable>, Halt> {
        let Record { mut part, has_numbers, .. } = self.chart[id];
        let mut pairs = if has_numbers { self.tables.most_numbers(part) } else { 0 };
        let (mut beneath, mut nth) = (1, 0);
        macro_rules! operand {
            ($id:expr) => {
                match self.table($id, budget)? {
                    Some(table) if pairs <= budget => {
                        beneath = table.work.max(beneath);
                        table
                    }
                    _ => return Ok(None),
                }
            };
        }
        while let Some(split) = self.split(id, nth)? {
            let (side, other) = (operand!(split.side), operand!(split.other));
            pairs += (side.costs.len() as u64 * other.costs.len() as u64).max(1);
            nth += 1;
        }
        let unary = self.chart[id].unary.clone().into_iter().map(|rule| rule.1);
        for operand in unary.filter(|&operand| operand != id) {
            operand!(operand);
        }
        let (Tables { grammar, shelves, memory, .. }, mut shorter) = (self.tables, Vec::new());
        while grammar.repeats()
            && part.size() > 1
            && let Some(fewer) = grammar.part(part.cards >> 1, part.ops, part.shape)
        {
            let id = self.id(fewer)?;
            shorter.push(operand!(id));
            part = fewer;
        }
        let start = || {
            HashedTable::new(
                shelves.count.fetch_add(1, Relaxed),
                pairs.max(beneath),
                &shorter,
                memory,
            )
        };
        Ok((pairs <= budget).then(start).transpose()?)
    }

    /// Fills a table from those of its operands. Then applies the part's loops to every entry, and
    /// again to each that is new or has got simpler.
    fn fill(&mut self, id: Id, table: &mut HashedTable) -> Flow {
        let (Tables { steps, memory, weighs_steps, .. }, loops) = (self.tables, self.loops(id));
        self.each_before_loops(id, Operators::Any, &mut |_, made| {
            // Only a number can be past the ceiling.
            if made.operators > 0 || steps.ceiling.admits(made.value) {
                let cost =
                    if *weighs_steps { made.cost() } else { Cost::operators(made.operators) };
                table.offer(made.value, cost, || made.origin(), memory)?;
            }
            Ok(())
        })?;
        let mut open = Vec::from_iter((0..table.costs.len()).rev().filter(|_| !loops.is_empty()));
        while let Some(at) = open.pop()
            && let Some((operand, &cost)) = table.costs.get_index(at)
        {
            let operand = operand.clone();
            self.tick(&operand)?;
            for &unary in &loops {
                if let Some(value) = steps.unary(unary, &operand) {
                    let origin = Origin::Unary(unary, (table.shelf, at as u32));
                    let cost = cost + Cost::step(&value);
                    open.extend(table.offer(&value, cost, || origin, memory)?);
                }
            }
        }
        Ok(())
    }
}
