//! What all the threads of a search share: the grammar of the hand, and its tables.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::budget::Budget;
use super::steps::Steps;
use super::table::HashedTable;
use crate::rules::arithmetic::Bound;
use crate::run::{Lease, Watch, lock};
use crate::search::core::{Grammar, OnceMap, Part, Recent, WEIGHED_UP_TO};
use crate::{Expr, Number, Rules};

/// The tables that have been built. One row may leave them for the next: games in which numbers
/// repeat ask one hand for thousands of targets, and nearly all of a row's work is in its tables.
#[derive(Default)]
pub(super) struct Shelves {
    /// The shelf of each part's table. It is locked while that table is built.
    pub of_parts: OnceMap<Part, Mutex<Option<u32>>>,
    /// By their shelves, so that a table can name an operand in a few bytes.
    pub tables: OnceMap<u32, HashedTable>,
    pub count: AtomicU32,
    bytes: AtomicUsize,
}

impl Shelves {
    pub fn table(&self, shelf: u32) -> &HashedTable {
        self.tables.get_or_init(&shelf, || unreachable!("a shelf is named only once it is filled"))
    }

    pub fn witness(&self, table: &HashedTable, at: usize) -> Expr {
        table.origins[at].map(|&(shelf, at)| self.witness(self.table(shelf), at as usize)).into()
    }
}

/// Shelves, after their cards and their ceiling: with the rules, all that a table depends on.
type Kept = (Vec<Number>, Bound, Arc<Shelves>);

/// No lease covers what is kept, so it stays under this, and under a small share of the limit.
const MOST_KEPT_BYTES: usize = 64 << 20;

pub(super) struct Tables<'h> {
    pub grammar: Grammar<'h>,
    /// The digits of each card, if the rules let numbers be spelled.
    pub texts: Vec<String>,
    pub steps: Steps,
    pub budget: Budget,
    /// Whether a table keeps the simplest expression for a value, or any with the fewest operators. A
    /// small hand's witness is weighed afterwards.
    pub weighs_steps: bool,
    pub watch: &'h Watch<'h>,
    pub shelves: Arc<Shelves>,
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
            weighs_steps: grammar.size() > WEIGHED_UP_TO,
            grammar,
            steps,
            watch,
            shelves: Arc::default(),
            memory: watch.lease(),
        }
    }

    pub fn reuse(&mut self, recent: &Recent) {
        if let Some((cards, ceiling, shelves)) =
            lock(recent).as_ref().and_then(|kept| kept.downcast_ref::<Kept>())
            && cards == self.grammar.cards()
            && *ceiling == self.steps.ceiling
        {
            self.shelves = shelves.clone();
        }
    }

    pub fn keep_for_next_row(self, recent: &Recent) {
        let bytes =
            self.shelves.bytes.fetch_add(self.memory.bytes(), Relaxed) + self.memory.bytes();
        let fits = bytes <= MOST_KEPT_BYTES.min(self.watch.memory() / 8);
        let kept: Kept = (self.grammar.cards().into(), self.steps.ceiling, self.shelves);
        *lock(recent) = fits.then(|| Box::new(kept) as _);
    }
}
