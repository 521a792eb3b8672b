//! Every integer that a hand can make under the four operators, from tables.

use rustc_hash::FxHashSet;

use crate::Stop;
use crate::run::Watch;
use crate::search::core::{Grammar, Int, Reach, Reached, Tables, with_width};
use crate::search::solutions::Simplest;
use crate::search::solutions::derive::Deriver;

pub(crate) fn reach(reach: &Reach, found: &mut Reached, watch: &Watch) -> Result<(), Stop> {
    let is_from_zero = reach.range.as_ref().is_some_and(|range| *range.start() >= 0);
    let grammar = Grammar::new(reach.rules, reach.cards).unsigned_if(is_from_zero);
    with_width!(grammar.bits(), I => tabulate(reach, &Tables::<I>::new(&grammar, watch), found))
}

/// Builds the table of every part below a root, and keeps only the integers of the root itself.
fn tabulate<I: Int>(reach: &Reach, tables: &Tables<I>, found: &mut Reached) -> Result<(), Stop> {
    let (grammar, watch, window) = (tables.grammar, tables.watch, reach.window::<I>());
    let (mut seen, mut memory) = (FxHashSet::default(), watch.lease());
    for root in grammar.roots() {
        tables.each_value(root, &mut |values| {
            let integers = values.drain(..).filter_map(|value| value.to_integer());
            seen.extend(integers.filter(|value| window.contains(value)));
            memory.resize(seen.len() * (reach.bytes_each(grammar.size()) + tables.value_bytes()))
        })?;
    }
    let mut values = Vec::from_iter(seen);
    watch.sort_by(&mut values, I::cmp)?;
    let mut deriver = Deriver::new(tables).with_all_tables();
    let mut simplest = Simplest::new(&mut deriver, grammar, watch);
    for (nth, value) in values.iter().map(I::to_number).enumerate() {
        watch.spend(64)?;
        watch.report(|progress| progress.done = nth as f64 / values.len() as f64);
        let witness = if reach.wants_witness { simplest.of_hand(&value)? } else { None };
        found.push((value, witness));
    }
    Ok(())
}
