//! Which parts get a table.

use std::sync::Arc;

use super::chart::{Id, Tabled};
use super::search::Search;
use super::table::HashedTable;
use super::table::builder::Sources;
use crate::search::core::{Halt, Split};

impl Search<'_> {
    /// A part's table, unless it or one beneath it takes more than `budget` pairs of operands.
    /// That does not depend on which tables exist, so neither does any result.
    #[inline]
    pub fn table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<HashedTable>>, Halt> {
        match &self.chart[id].tabled {
            Tabled::Built(table) => Ok((table.work <= budget).then(|| Arc::clone(table))),
            Tabled::TakesOver(tried) if budget <= *tried => Ok(None),
            Tabled::TakesOver(_) => self.try_table(id, budget),
        }
    }

    fn try_table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<HashedTable>>, Halt> {
        let reused = self.tables.reused.as_ref();
        if let Some(table) = reused.and_then(|kept| kept.tables.get(&self.chart[id].part)) {
            self.chart[id].tabled = Tabled::Built(Arc::clone(table));
            return self.table(id, budget);
        }
        let sources = self.sources(id, budget)?;
        let record = &mut self.chart[id];
        let build = |sources| self.tables.get_or_build(&record.part, record.has_numbers, &sources);
        let table = sources.map(build).transpose()?;
        record.tabled = table.clone().map_or(Tabled::TakesOver(budget), Tabled::Built);
        Ok(table)
    }

    fn sources(&mut self, id: Id, budget: u64) -> Result<Option<Sources>, Halt> {
        let (grammar, record) = (self.tables.grammar(), &self.chart[id]);
        let (part, bracketed, unary) = (record.part, record.bracketed, record.unary.clone());
        let mut work = if record.has_numbers { self.tables.numbers.estimate(&part) } else { 0 };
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
        while let Some(split) = self.chart.split(id, sources.splits.len())? {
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
            let shorter = self.chart.id(shorter)?;
            sources.shorter = Some(operand!(shorter));
        }
        sources.work = sources.work.max(work).max(1);
        Ok((sources.work <= budget).then_some(sources))
    }
}
