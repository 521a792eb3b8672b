//! The tables of one hand, which all threads share, and the choice of which parts get one.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::chart::{Id, Tabled};
use super::numbers::Numbers;
use super::recent::{Built, Key, Recent};
use super::search::{Halt, Search};
use super::steps::Steps;
use super::table::{Builder, Sources, Table};
use crate::run::{Lease, Watch, lock};
use crate::search::core::grammar::Grammar;
use crate::search::core::grammar::{Part, Split};
use crate::{Number, Rules};

/// Locked while its table is built.
type Shelf = Arc<Mutex<Option<Arc<Table>>>>;

pub(super) struct Tables<'h> {
    pub numbers: Numbers<'h>,
    pub steps: Steps,
    pub budget: Budget,
    pub watch: &'h Watch<'h>,
    shelves: Mutex<FxHashMap<Part, Shelf>>,
    /// Those that an earlier puzzle built.
    inherited: Option<Arc<Built>>,
    memory: Lease<'h>,
}

impl<'h> Tables<'h> {
    /// `highest` is the largest result of interest, if there is one.
    pub fn new(
        rules: &'h Rules,
        cards: &[Number],
        highest: Option<&Number>,
        watch: &'h Watch<'h>,
    ) -> Self {
        let grammar = Grammar::new(rules, cards);
        let steps = Steps::new(rules, grammar.cards(), highest);
        Self {
            budget: Budget::new(&grammar, &steps),
            numbers: Numbers::new(grammar),
            steps,
            watch,
            shelves: Mutex::default(),
            inherited: None,
            memory: watch.lease(),
        }
    }

    pub fn grammar(&self) -> &Grammar<'h> {
        &self.numbers.grammar
    }

    fn key(&self) -> Key {
        (self.grammar().cards().to_vec(), self.steps.ceiling.clone())
    }

    pub fn inherit(&mut self, recent: &Recent) {
        self.inherited = recent.recall(&self.key());
    }

    pub fn bequeath(&self, recent: &Recent) {
        let shelved = |(part, shelf): (&Part, &Shelf)| Some((*part, lock(shelf).clone()?));
        let mut built: Built = lock(&self.shelves).iter().filter_map(shelved).collect();
        if !built.is_empty() {
            built.extend(self.inherited.as_deref().cloned().unwrap_or_default());
            recent.keep(self.key(), built, self.watch);
        }
    }

    fn get_or_build(
        &self,
        part: &Part,
        has_numbers: bool,
        sources: &Sources,
    ) -> Result<Arc<Table>, Halt> {
        let shelf = Arc::clone(lock(&self.shelves).entry(*part).or_default());
        let mut shelf = lock(&shelf);
        if let Some(table) = &*shelf {
            return Ok(Arc::clone(table));
        }
        let mut builder = Builder::new(sources, &self.steps, self.watch, &self.memory);
        if let Some(shorter) = &sources.shorter {
            builder.leave_out(shorter)?;
        }
        if has_numbers {
            self.numbers.each(part, self.watch, &mut |node| builder.add_number(node))?;
        }
        Ok(Arc::clone(shelf.insert(Arc::new(builder.finish(sources)?))))
    }
}

impl Search<'_> {
    /// A part's table, unless it or one beneath it takes more than `budget` pairs of operands.
    /// That does not depend on which tables exist, so neither does any result.
    #[inline]
    pub fn table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<Table>>, Halt> {
        match &self.chart[id].tabled {
            Tabled::Built(table) => Ok((table.work <= budget).then(|| Arc::clone(table))),
            Tabled::TakesOver(tried) if budget <= *tried => Ok(None),
            Tabled::TakesOver(_) => self.try_table(id, budget),
        }
    }

    fn try_table(&mut self, id: Id, budget: u64) -> Result<Option<Arc<Table>>, Halt> {
        let inherited = self.tables.inherited.as_ref();
        if let Some(table) = inherited.and_then(|built| built.get(&self.chart[id].part)) {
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
