//! Which parts get a table.

use std::sync::Arc;

use super::search::{Id, Record, Search};
use super::table::HashedTable;
use super::table::builder::Sources;
use crate::search::core::{Flow, Halt, Split};

impl Search<'_> {
    /// A part's table, unless it or one beneath it takes more than `budget` pairs of operands.
    /// That does not depend on which tables exist, so neither does any result.
    #[inline]
    pub fn table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<HashedTable>>, Halt> {
        let record = &self.chart[id];
        if record.table.is_none() && budget > record.tried_budget {
            self.seek_table(id, budget)?;
        }
        Ok(self.chart[id].table.as_ref().filter(|table| table.work <= budget).cloned())
    }

    fn seek_table(&mut self, id: Id, budget: u64) -> Flow {
        let Record { part, has_numbers, .. } = self.chart[id];
        let mut table =
            self.tables.reused.as_ref().and_then(|kept| kept.tables.get(&part)).cloned();
        if table.is_none()
            && let Some(sources) = self.sources(id, budget)?
        {
            table = Some(self.tables.get_or_build(&part, has_numbers, &sources)?);
        }
        (self.chart[id].table, self.chart[id].tried_budget) = (table, budget);
        Ok(())
    }

    fn sources(&mut self, id: Id, budget: u64) -> Result<Option<Sources>, Halt> {
        let (grammar, record) = (&self.tables.grammar, &self.chart[id]);
        let (part, bracketed, unary) = (record.part, record.bracketed, record.unary.clone());
        let mut work = if record.has_numbers { self.tables.most_numbers(part) } else { 0 };
        let mut sources = Sources::default();
        macro_rules! operand {
            ($id:expr) => {
                match self.table($id, budget)? {
                    Some(table) if work <= budget => {
                        sources.work = sources.work.max(table.work);
                        table
                    }
                    _ => return Ok(None),
                }
            };
        }
        while let Some(split) = self.split(id, sources.splits.len())? {
            let (side, other) = (operand!(split.side), operand!(split.other));
            work += (side.entries.len() as u64 * other.entries.len() as u64).max(1);
            sources.splits.push(Split { side, other, moves: split.moves });
        }
        for (unary, operand) in unary {
            let operand = if operand == id { None } else { Some(operand!(operand)) };
            sources.unary.push((unary, operand));
        }
        if let Some(inside) = bracketed {
            sources.bracketed = Some(operand!(inside));
        }
        if grammar.repeats()
            && part.size() > 1
            && let Some(shorter) = grammar.part(part.cards >> 1, part.ops, part.shape)
        {
            let shorter = self.id(shorter)?;
            sources.shorter = Some(operand!(shorter));
        }
        sources.work = sources.work.max(work).max(1);
        Ok((sources.work <= budget).then_some(sources))
    }
}
