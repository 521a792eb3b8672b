//! Every integer that a hand can make: by one scan, or with one search that serves many targets.

use std::collections::hash_map::Entry;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::forward::Made;
use super::search::Search;
use super::tables::Tables;
use crate::run::{Turns, Watch, lock};
use crate::search::core::{Outcome, Reach, Reached};
use crate::search::solutions::Cost;
use crate::{Expr, Number, Stop};

/// The simplest expression that a scan has met for a value.
struct Simplest {
    /// How many numbers it uses, where they repeat; its cost; and the turn in which it was met.
    rank: (usize, Cost, u64),
    witness: Expr,
}

/// What one thread has found.
type Found = FxHashMap<Number, Option<Box<Simplest>>>;

/// One value in so many stands for them all in the count of memory, which threads share.
const SAMPLE: usize = 64;

/// A scan that is stopped keeps no more values than can be written out at once.
pub(crate) const MOST_SAVED: usize = 100_000;

fn tables_for<'h>(reach: &Reach<'h>, watch: &'h Watch<'h>) -> Tables<'h> {
    Tables::new(reach.rules, reach.cards, reach.window().hi.as_ref(), watch)
}

/// Whether so many targets are found faster one by one than by a scan of every value.
pub(crate) fn are_few(reach: &Reach, targets: u64, watch: &Watch) -> bool {
    targets <= tables_for(reach, watch).budget.one_by_one
}

/// Lends `job` a search for one target at a time, which keeps its tables between them.
pub(crate) fn with_finder<T>(
    reach: &Reach,
    watch: &Watch,
    job: impl FnOnce(&mut dyn FnMut(&Number) -> Outcome) -> T,
) -> T {
    let tables = tables_for(reach, watch);
    let mut search = Search::new(&tables, reach.count());
    job(&mut |target| search.find(target, reach.wants_witness))
}

pub(crate) fn scan(reach: &Reach, found: &mut Reached, watch: &Watch) -> Result<(), Stop> {
    scan_with(&tables_for(reach, watch), reach, found)
}

pub(super) fn scan_with(tables: &Tables, reach: &Reach, reached: &mut Reached) -> Result<(), Stop> {
    let (watch, window) = (tables.watch, reach.window());
    let (memory, all) = (watch.lease(), Mutex::new(Vec::new()));
    let stopped = Search::new(tables, 1).share(&Turns::new(true, watch), &|search| {
        let mut found = Found::default();
        let walk = search.each_integer(&mut |search, made, root| {
            if window.contains(made.value) {
                let numbers = if tables.grammar().repeats() { root.size() } else { 0 };
                let rank = reach.wants_witness.then_some((numbers, search.turn));
                if offer(&mut found, made, rank) && found.len().is_multiple_of(SAMPLE) {
                    memory
                        .grow(SAMPLE * (reach.bytes_each(root.size()) + made.value.heap_bytes()))?;
                }
            }
            Ok(())
        });
        lock(&all).extend(found.into_iter().take(if walk.is_ok() {
            usize::MAX
        } else {
            MOST_SAVED
        }));
        walk
    });
    let mut all = std::mem::take(&mut *lock(&all));
    if stopped.is_some() {
        all.truncate(MOST_SAVED);
    }
    let rank = |kept: &Option<Box<Simplest>>| kept.as_ref().map(|kept| kept.rank);
    watch.sort_by(&mut all, |a, b| a.0.cmp(&b.0).then_with(|| rank(&a.1).cmp(&rank(&b.1))))?;
    all.dedup_by(|later, first| later.0 == first.0);
    reached.extend(all.into_iter().map(|(value, kept)| (value, kept.map(|kept| kept.witness))));
    stopped.map_or(Ok(()), Err)
}

/// Notes a value, and tells whether it is new. With the numbers that it uses and its turn, also
/// keeps its expression if that is the simplest so far.
fn offer(found: &mut Found, made: &Made, rank: Option<(usize, u64)>) -> bool {
    let keep =
        |(numbers, turn)| Simplest { rank: (numbers, made.cost(), turn), witness: made.witness() };
    match found.entry(made.value.clone()) {
        Entry::Vacant(slot) => {
            slot.insert(rank.map(keep).map(Box::new));
            true
        }
        Entry::Occupied(mut slot) => {
            if let Some((kept, (numbers, turn))) = slot.get_mut().as_mut().zip(rank)
                // Counting operators is far quicker than weighing steps.
                && (numbers, made.operators) <= (kept.rank.0, kept.rank.1.operators)
                && (numbers, made.cost(), turn) < kept.rank
            {
                **kept = keep((numbers, turn));
            }
            false
        }
    }
}
