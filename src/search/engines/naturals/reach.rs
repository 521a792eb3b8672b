//! Every value of one hand, from a table for each set of its cards.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::table::table;
use crate::run::Watch;
use crate::search::core::{Grammar, Mask, Reach, Reached};
use crate::{Stop, Usage};

/// The values alone, of a hand that [fits](super::fits). It keeps to a bound on steps too.
pub(crate) fn reach(reach: &Reach, found: &mut Reached, watch: &Watch) -> Result<(), Stop> {
    let (rules, range) = (reach.rules, reach.range.clone().unwrap_or(0..=i64::MAX));
    let grammar = &Grammar::new(rules, reach.cards);
    let floor = rules.intermediates.floor().unwrap_or(0) as u64;
    let max_step = rules.max_step.as_ref().and_then(|most| most.to_i64()).unwrap_or(i64::MAX);
    let (mut tables, memory, all) =
        (FxHashMap::<Mask, Vec<u64>>::default(), watch.lease(), grammar.all_cards());
    for size in 1..=grammar.size() {
        for some in &grammar.operands(all, size).chunks(1024) {
            let some = Vec::from_iter(some);
            let build = |&set: &Mask| {
                let part = grammar.tree(set);
                let halves = grammar
                    .splits(part)
                    .map(|split| (&tables[&split.side.cards][..], &tables[&split.other.cards][..]));
                let card = grammar.literal(part).and_then(|card| card.to_i64());
                // The table of the whole hand is the answer.
                let with_fewer =
                    tables.values().take_while(|_| set == all && rules.usage == Usage::Any);
                let known = with_fewer.flatten().copied().chain(card.map(|card| card as u64));
                let wanted = if set == all { max_step.min(*range.end()) } else { max_step };
                let highest = (grammar.bound(set) as u64).min(wanted.max(0) as u64);
                let table = table(&Vec::from_iter(halves), floor..highest + 1, known, watch)?;
                memory.grow(128 + size_of_val(&table[..])).map(|()| (set, table))
            };
            let built =
                if size > 5 { watch.map(&some, build) } else { some.iter().map(build).collect() };
            tables.extend(built.into_iter().collect::<Result<Vec<_>, _>>()?);
            watch.check()?;
        }
    }
    let mut values = tables.remove(&all).unwrap_or_default();
    drop((tables, memory));
    values.retain(|&value| range.contains(&(value as i64)));
    watch.lease().grow(values.len() * reach.bytes_each(0))?;
    found.extend(values.into_iter().map(|value| (value.into(), None)));
    Ok(())
}
