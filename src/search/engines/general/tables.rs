//! The tables of one hand, which all threads share.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::budget::Budget;

use super::flow::Halt;
use super::numbers::Numbers;
use super::recent::{Built, Key, Recent};

use super::steps::Steps;
use super::table::{Builder, Sources, Table};
use crate::run::{Lease, Watch, lock};
use crate::search::core::grammar::Grammar;
use crate::search::core::grammar::Part;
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
    pub reused: Option<Arc<Built>>,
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
            reused: None,
            memory: watch.lease(),
        }
    }

    pub fn grammar(&self) -> &Grammar<'h> {
        &self.numbers.grammar
    }

    fn key(&self) -> Key {
        (self.grammar().cards().to_vec(), self.steps.ceiling.clone())
    }

    pub fn reuse(&mut self, recent: &Recent) {
        self.reused = recent.recall(&self.key());
    }

    pub fn keep_for_next_row(&self, recent: &Recent) {
        let shelved = |(part, shelf): (&Part, &Shelf)| Some((*part, lock(shelf).clone()?));
        let mut built: Built = lock(&self.shelves).iter().filter_map(shelved).collect();
        if !built.is_empty() {
            built.extend(self.reused.as_deref().cloned().unwrap_or_default());
            recent.keep(self.key(), built, self.watch);
        }
    }

    pub fn get_or_build(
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
