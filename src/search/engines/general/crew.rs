//! Shares one walk between threads.
//!
//! Every thread walks the top of the search alike, and goes down only the splits that it is first
//! to claim. Each find carries the ticket of its split, so the finds can be put in the order in
//! which one thread would have made them.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::search::{Flow, Halt, Search};
use crate::run::{Watch, lock};
use crate::search::core::grammar::Grammar;
use crate::{Stop, Unary, Usage};

pub(super) struct Crew {
    last_claimed: AtomicU64,
    /// The earliest ticket at which a thread had what it came for, or was stopped.
    finished_at: AtomicU64,
    /// Roughly the last ticket, for the report of progress.
    last_ticket: f64,
}

impl Crew {
    /// Counts the splits at the top as if each kind of card had equally many copies.
    fn new(grammar: &Grammar) -> Self {
        let (rules, size) = (grammar.rules, grammar.size() as f64);
        let kinds = grammar.twins.subsets(grammar.all_cards(), 1..=1).count() as f64;
        let (subsets, pairs_of_subsets) = {
            let copies = size / kinds;
            ((copies + 1.0).powf(kinds), ((copies + 1.0) * (copies + 2.0) / 2.0).powf(kinds))
        };
        let splits = match (rules.usage, rules.keeps_order() || rules.left_to_right) {
            (Usage::All, true) => size,
            (Usage::All, false) => subsets * 0.65,
            (_, true) => subsets * size / 2.0,
            (_, false) => pairs_of_subsets * 0.65,
        };
        let unary = Unary::ALL.iter().filter(|&&unary| rules.allows_unary(unary)).count();
        Self {
            last_claimed: AtomicU64::new(0),
            finished_at: AtomicU64::new(u64::MAX),
            last_ticket: 2.0 * splits * (1 + unary) as f64,
        }
    }

    pub fn claims(&self, ticket: u64, watch: &Watch) -> bool {
        let is_first = self.last_claimed.fetch_max(ticket, Relaxed) < ticket;
        if is_first {
            watch.report(|progress| progress.done = (ticket as f64 / self.last_ticket).min(0.99));
        }
        is_first
    }

    pub fn has_finished_before(&self, ticket: u64) -> bool {
        self.finished_at.load(Relaxed) < ticket
    }
}

impl Search<'_> {
    /// Runs `walk` on this thread, and if it proves long, again on all of them. Gives what each run
    /// has gathered, and the limit that stopped them, if one did.
    pub fn share<T: Default + Send>(
        &mut self,
        walk: &(dyn Fn(&mut Search, &mut T) -> Flow + Sync),
    ) -> (Vec<T>, Option<Stop>) {
        let mut first = T::default();
        (self.effort, self.ticket) = (self.tables.budget.alone, 0);
        let flow = walk(self, &mut first);
        self.effort = u64::MAX;
        match flow {
            Ok(()) | Err(Halt::Done) => return (vec![first], None),
            Err(Halt::Stopped(stop)) => return (vec![first], Some(stop)),
            Err(Halt::GaveUp) => {}
        }
        let (tables, targets) = (self.tables, self.targets);
        let (crew, results) = (Crew::new(tables.grammar()), Mutex::new((vec![first], None)));
        tables.watch.on_each_thread(true, &|| {
            let (mut search, mut gathered) = (Search::new(tables, targets), T::default());
            search.crew = Some(&crew);
            let (finished_at, stopped) = match walk(&mut search, &mut gathered) {
                Err(Halt::Done) => (search.ticket, None),
                Err(Halt::Stopped(stop)) => (0, Some(stop)),
                Ok(()) | Err(Halt::GaveUp) => (u64::MAX, None),
            };
            crew.finished_at.fetch_min(finished_at, Relaxed);
            let mut results = lock(&results);
            results.0.push(gathered);
            results.1 = results.1.or(stopped);
        });
        std::mem::take(&mut *lock(&results))
    }
}
