//! Which parts get a table, and how a [forward](super::forward) walk fills it.

use std::sync::{Arc, Mutex};

use super::search::{Id, Record, Search};
use super::table::{Entry, HashedTable, Origin};
use super::tables::Tables;
use crate::run::lock;
use crate::search::core::{Flow, Halt, Operators};
use crate::search::solutions::Cost;

impl Search<'_> {
    /// A part's table, unless it or one beneath it takes more than `budget` pairs of operands.
    /// That does not depend on which tables exist, so neither does any result.
    #[inline]
    pub fn table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<HashedTable>>, Halt> {
        let record = &self.chart[id];
        if record.table.is_none() && budget > record.tried_budget {
            self.chart[id].table = self.seek_table(id, budget)?;
            self.chart[id].tried_budget = budget;
        }
        Ok(self.chart[id].table.as_ref().filter(|table| table.work <= budget).cloned())
    }

    fn seek_table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<HashedTable>>, Halt> {
        let (tables, part) = (self.tables, self.chart[id].part);
        let shelf = tables.shelves.of_parts.get_or_init(&part, Mutex::default);
        if let Some(table) = lock(shelf).clone() {
            return Ok(Some(table));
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
            *shelf = Some(Arc::new(table));
        }
        Ok(shelf.clone())
    }

    /// Builds the tables beneath a part's, and starts that one, unless its work is past `budget`.
    fn start_table(&mut self, id: Id, budget: u64) -> Result<Option<HashedTable>, Halt> {
        let Record { part, has_numbers, .. } = self.chart[id];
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
            pairs += (side.entries.len() as u64 * other.entries.len() as u64).max(1);
            nth += 1;
        }
        let unary = self.chart[id].unary.clone().into_iter().map(|rule| rule.1);
        for operand in unary.filter(|&operand| operand != id) {
            operand!(operand);
        }
        let (grammar, mut shorter) = (&self.tables.grammar, None);
        if grammar.repeats()
            && part.size() > 1
            && let Some(fewer) = grammar.part(part.cards >> 1, part.ops, part.shape)
        {
            let fewer = self.id(fewer)?;
            shorter = Some(operand!(fewer));
        }
        let start = || HashedTable::new(pairs.max(beneath), shorter, &self.tables.memory);
        Ok((pairs <= budget).then(start).transpose()?)
    }

    /// Fills a table from those of its operands. Then applies the part's loops to every entry, and
    /// again to each that is new or has got simpler.
    fn fill(&mut self, id: Id, table: &mut HashedTable) -> Flow {
        let (Tables { steps, memory, .. }, loops) = (self.tables, self.loops(id));
        self.each_before_loops(id, Operators::Any, &mut |_, made| {
            // Only a number can be past the ceiling.
            if made.operators > 0 || steps.ceiling.admits(made.value) {
                table.offer(made.value, made.cost(), || made.origin(), memory)?;
            }
            Ok(())
        })?;
        let mut open = Vec::from_iter((0..table.entries.len()).rev().filter(|_| !loops.is_empty()));
        while let Some(at) = open.pop()
            && let Some((operand, &Entry { cost, .. })) = table.entries.get_index(at)
        {
            let operand = operand.clone();
            self.tick(&operand)?;
            for &unary in &loops {
                if let Some(value) = steps.unary(unary, &operand) {
                    let origin = || Origin::Unary(unary, (None, at));
                    open.extend(table.offer(&value, cost + Cost::step(&value), origin, memory)?);
                }
            }
        }
        Ok(())
    }
}
