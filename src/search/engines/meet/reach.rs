//! Every integer that a hand can make under the four operators, from tables.

use rustc_hash::FxHashSet;

use crate::Stop;
use crate::run::Watch;
use crate::search::core::{Grammar, Int, Reach, Reached, Tables, with_width};
use crate::search::solutions::Simplest;
use crate::search::solutions::derive::Deriver;

pub(crate) fn reach(reach: &Reach, watch: &Watch) -> Result<Reached, Stop> {
    let mut grammar = Grammar::new(reach.rules, reach.cards);
    if reach.range.as_ref().is_some_and(|range| *range.start() >= 0) {
        grammar = grammar.for_results_from_zero();
    }
    with_width!(grammar.bits(), I => tabulate::<I>(reach, &grammar, watch))
}

/// Builds the table of every part below a root, and keeps only the integers of the root itself.
fn tabulate<I: Int>(reach: &Reach, grammar: &Grammar, watch: &Watch) -> Result<Reached, Stop> {
    let tables = Tables::<I>::new(grammar, watch);
    let window = reach.window::<I>();
    let (mut found, mut memory) = (FxHashSet::default(), watch.lease());
    for root in grammar.roots() {
        tables.each_value(root, &mut |values| {
            let integers = values.drain(..).filter_map(|value| value.to_integer());
            found.extend(integers.filter(|value| window.contains(value)));
            memory.resize(found.len() * (reach.bytes_each(grammar.size()) + tables.value_bytes()))
        })?;
    }
    let mut values: Vec<I> = found.into_iter().collect();
    watch.sort_by(&mut values, I::cmp)?;
    let mut deriver = Deriver::new(&tables, watch).with_all_tables();
    let mut simplest = Simplest::new(&mut deriver, grammar, watch);
    let with_witness = |(nth, value): (usize, &I)| {
        watch.check_step(nth * 64 + 63)?;
        watch.report(|progress| progress.done = nth as f64 / values.len() as f64);
        let value = value.to_number();
        let witness = if reach.wants_witness { simplest.of_hand(&value)? } else { None };
        Ok((value, witness))
    };
    values.iter().enumerate().map(with_witness).collect()
}
