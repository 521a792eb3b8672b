//! What all the threads of a search share: the grammar of the hand, and its tables.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::budget::Budget;

use crate::rules::arithmetic::Bound;
use crate::search::core::{Grammar, Part, Recent};

use super::steps::Steps;
use super::table::HashedTable;

use crate::run::{Lease, Watch, lock};
use crate::{Number, Rules};

/// Locked while its table is built.
type Shelf = Arc<Mutex<Option<Arc<HashedTable>>>>;

/// The tables that one row leaves for the next. Games in which numbers repeat ask one hand for
/// thousands of targets, a row each, and nearly all of a row's work is in its tables.
pub(super) struct Kept {
    /// With the rules, all that a table depends on.
    cards: Vec<Number>,
    ceiling: Bound,
    pub tables: FxHashMap<Part, Arc<HashedTable>>,
}

/// No lease covers what is kept, so it stays under this, and under a small share of the limit.
const MOST_KEPT_BYTES: usize = 64 << 20;

pub(super) struct Tables<'h> {
    pub grammar: Grammar<'h>,
    /// The digits of each card, if the rules let numbers be spelled.
    pub texts: Vec<String>,
    pub steps: Steps,
    pub budget: Budget,
    pub watch: &'h Watch<'h>,
    pub shelves: Mutex<FxHashMap<Part, Shelf>>,
    /// Those that an earlier puzzle built.
    pub reused: Option<Arc<Kept>>,
    pub memory: Lease<'h>,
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
        let spelled = grammar.cards().iter().filter(|_| rules.concat || rules.decimal_point);
        Self {
            budget: Budget::new(&grammar, &steps),
            texts: spelled.map(Number::to_string).collect(),
            grammar,
            steps,
            watch,
            shelves: Mutex::default(),
            reused: None,
            memory: watch.lease(),
        }
    }

    pub fn reuse(&mut self, recent: &Recent) {
        let kept = lock(recent).clone().and_then(|kept| kept.downcast::<Kept>().ok());
        self.reused = kept.filter(|kept| {
            kept.cards == self.grammar.cards() && kept.ceiling == self.steps.ceiling
        });
    }

    pub fn keep_for_next_row(&self, recent: &Recent) {
        let shelved = |(part, shelf): (&Part, &Shelf)| Some((*part, lock(shelf).clone()?));
        let mut tables: FxHashMap<_, _> = lock(&self.shelves).iter().filter_map(shelved).collect();
        if tables.is_empty() {
            return;
        }
        tables.extend(self.reused.iter().flat_map(|kept| kept.tables.clone()));
        let bytes: usize = tables.values().map(|table| table.bytes).sum();
        if bytes <= MOST_KEPT_BYTES.min(self.watch.memory() / 8) {
            let (cards, ceiling) = (self.grammar.cards().to_vec(), self.steps.ceiling.clone());
            *lock(recent) = Some(Arc::new(Kept { cards, ceiling, tables }));
        }
    }
}
