//! Every integer that a hand can make: by one scan, or with one search that serves many targets.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::forward::Made;
use super::search::Search;
use super::tables::Tables;
use crate::run::{Turns, Watch, lock};
use crate::search::core::{Outcome, Reach, Reached};
use crate::search::solutions::Cost;
use crate::{Expr, Number, Stop};

/// The less, the simpler: how many numbers an expression uses, where they repeat; its cost; and the
/// turn in which it was met.
type Rank = (usize, Cost, u64);

/// The simplest expression that a thread has met for a value, if witnesses are wanted.
type Kept = Option<Box<(Rank, Expr)>>;

/// A scan that is stopped keeps no more values than can be written out at once.
pub(crate) const MOST_SAVED: usize = 100_000;

fn tables_for<'h>(reach: &Reach<'h>, watch: &'h Watch<'h>) -> Tables<'h> {
    Tables::new(reach.rules, reach.cards, reach.window().hi.as_ref(), watch)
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
    scan_with(
        &Tables { weighs_steps: reach.wants_witness, ..tables_for(reach, watch) },
        reach,
        found,
    )
}

pub(super) fn scan_with(tables: &Tables, reach: &Reach, reached: &mut Reached) -> Result<(), Stop> {
    let (watch, window) = (tables.watch, reach.window());
    let (memory, all) = (watch.lease(), Mutex::new(Vec::new()));
    let stopped = Search::new(tables, 1).share(&Turns::new(true, watch), &|search| {
        let mut found = FxHashMap::<Number, Kept>::default();
        let walk = search.each_integer(&mut |search, made, root| {
            if !window.contains(made.value) {
                return Ok(());
            }
            let before = found.len();
            let kept = found.entry(made.value.clone()).or_default();
            if reach.wants_witness {
                let numbers = if tables.grammar.repeats() { root.size() } else { 0 };
                keep_simpler(kept, made, numbers, search);
            }
            if found.len() > before {
                memory.grow(reach.bytes_each(root.size()) + made.value.heap_bytes())?;
            }
            Ok(())
        });
        let saved = if walk.is_ok() { usize::MAX } else { MOST_SAVED };
        lock(&all).extend(found.into_iter().take(saved));
        walk
    });
    let mut all = lock(&all);
    if stopped.is_some() {
        all.truncate(MOST_SAVED);
    }
    let rank = |kept: &Kept| kept.as_ref().map(|kept| kept.0);
    watch.sort_by(&mut all, |a, b| a.0.cmp(&b.0).then_with(|| rank(&a.1).cmp(&rank(&b.1))))?;
    all.dedup_by(|later, first| later.0 == first.0);
    reached.extend(all.drain(..).map(|(value, kept)| (value, kept.map(|kept| kept.1))));
    stopped.map_or(Ok(()), Err)
}

fn keep_simpler(kept: &mut Kept, made: &Made, numbers: usize, search: &Search) {
    let rank = || (numbers, made.cost(), search.turn);
    // Counting operators is far quicker than weighing steps.
    let beats =
        |best: Rank| (numbers, made.operators) <= (best.0, best.1.operators) && rank() < best;
    if kept.as_ref().is_none_or(|kept| beats(kept.0)) {
        *kept = Some(Box::new((rank(), made.witness(&search.tables.shelves))));
    }
}
