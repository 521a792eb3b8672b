//! Every integer that a hand can make.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::forward::Made;
use super::search::{Flow, Search};
use super::tables::Tables;
use crate::run::{Lease, Watch};
use crate::search::core::subgoal::Operators;
use crate::search::core::tables::sort_by;
use crate::search::reach::{Reach, Reached};
use crate::search::solutions::Cost;
use crate::{Expr, Number, Rules, Stop};

/// The simplest expression that a scan has met for a value.
pub(super) struct Kept {
    /// How many numbers it uses, where they repeat; its cost; and when it was met.
    pub rank: (usize, Cost, u64),
    pub witness: Expr,
}

impl Kept {
    pub fn new(search: &Search, made: &Made, numbers: usize) -> Self {
        Self { rank: (numbers, made.cost(), search.ticket), witness: made.witness() }
    }

    pub fn offer(&mut self, search: &Search, made: &Made, numbers: usize) {
        let (kept_numbers, kept_cost, _) = self.rank;
        if (numbers, made.operators) <= (kept_numbers, kept_cost.operators)
            && (numbers, made.cost()) < (kept_numbers, kept_cost)
        {
            *self = Self::new(search, made, numbers);
        }
    }
}

impl<'h> Search<'h> {
    /// Shows `visit` every integer of the hand. Where numbers repeat, it is also told how many were
    /// used; otherwise that is 0.
    pub fn each_integer(&mut self, visit: &mut dyn FnMut(&Self, &Made, usize) -> Flow) -> Flow {
        let (tables, grammar) = (self.tables, self.tables.grammar());
        for root in grammar.roots() {
            let numbers = if grammar.repeats() { root.size() } else { 0 };
            // A root's table is worth having only if a larger root will use it.
            let budget = if root.size() < grammar.size() { self.tables.budget.scan } else { 0 };
            let id = self.enter(root)?;
            self.each_value(id, Operators::Any, budget, |search, made| {
                match made.value.is_integer() && tables.steps.ceiling.admits(made.value) {
                    true => visit(search, made, numbers),
                    false => Ok(()),
                }
            })?;
        }
        Ok(())
    }
}

/// The integers within `range` that can be made, ascending.
pub(crate) fn reach(asked: &Reach, watch: &Watch) -> Result<Reached, Stop> {
    let (range, wants_witness) = (asked.range.as_ref(), asked.wants_witness);
    let tables = tables_for(asked.rules, asked.cards, range, watch);
    let Some(range) = range.filter(|range| count(range) <= tables.budget.one_by_one) else {
        return scan(&tables, range, wants_witness);
    };
    let mut search = Search::new(&tables, count(range));
    let (mut reached, mut memory) = (Vec::new(), watch.lease());
    for (nth, target) in range.clone().map(Number::from).enumerate() {
        watch.report(|progress| progress.done = nth as f64 / count(range) as f64);
        if let Some(witness) = search.find(&target, wants_witness)? {
            let witness = wants_witness.then_some(witness);
            memory.accrue(bytes_of(witness.as_ref()))?;
            reached.push((target, witness));
        }
    }
    Ok(reached)
}

/// The first positive integer that cannot be made.
pub(crate) fn first_gap(rules: &Rules, cards: &[Number], watch: &Watch) -> Result<i64, Stop> {
    let mut range = 1..=16;
    loop {
        let tables = tables_for(rules, cards, Some(&range), watch);
        let mut gap = *range.start();
        if count(&range) <= tables.budget.one_by_one {
            let mut search = Search::new(&tables, count(&range));
            while range.contains(&gap) && search.find(&Number::from(gap), false)?.is_some() {
                gap += 1;
            }
        } else {
            // A scan takes as long for any range.
            range = gap..=(1 << 18).max(*range.end());
            let reached =
                scan(&tables_for(rules, cards, Some(&range), watch), Some(&range), false)?;
            gap += reached
                .iter()
                .zip(gap..)
                .take_while(|((value, _), due)| *value == (*due).into())
                .count() as i64;
        }
        if range.contains(&gap) {
            return Ok(gap);
        }
        range = gap..=gap.saturating_mul(8);
    }
}

fn count(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()).saturating_add(1)
}

fn tables_for<'h>(
    rules: &'h Rules,
    cards: &[Number],
    range: Option<&RangeInclusive<i64>>,
    watch: &'h Watch<'h>,
) -> Tables<'h> {
    let highest = range.map(|range| Number::from(*range.end()));
    Tables::new(rules, cards, highest.as_ref(), watch)
}

fn bytes_of(witness: Option<&Expr>) -> usize {
    160 + witness.map_or(0, |witness| 2 * size_of_val(&*witness.nodes()))
}

/// What one thread has found.
#[derive(Default)]
struct Found(FxHashMap<Number, Option<Box<Kept>>>);

impl Found {
    fn offer(
        &mut self,
        made: &Made,
        keep: Option<(&Search, usize)>,
        memory: &Lease,
    ) -> Result<(), Stop> {
        let count = self.0.len();
        match (self.0.entry(made.value.clone()), keep) {
            (Entry::Occupied(mut slot), Some((search, numbers))) => {
                slot.get_mut().iter_mut().for_each(|kept| kept.offer(search, made, numbers));
            }
            (Entry::Occupied(_), None) => {}
            (Entry::Vacant(slot), _) => {
                let kept = slot
                    .insert(keep.map(|(search, numbers)| Kept::new(search, made, numbers).into()));
                // One value in so many stands for them all, to spare the shared count.
                const SAMPLE: usize = 64;
                if count.is_multiple_of(SAMPLE) {
                    let witness = kept.as_ref().map(|kept| &kept.witness);
                    memory.grow(SAMPLE * (bytes_of(witness) + made.value.heap_bytes()))?;
                }
            }
        }
        Ok(())
    }
}

pub(super) fn scan(
    tables: &Tables,
    range: Option<&RangeInclusive<i64>>,
    wants_witness: bool,
) -> Result<Reached, Stop> {
    let (watch, memory) = (tables.watch, tables.watch.lease());
    let range = range.map(|range| Number::from(*range.start())..=Number::from(*range.end()));
    let (shares, stopped) = Search::new(tables, 1).share(&|search, found: &mut Found| {
        search.each_integer(&mut |search, made, numbers| {
            if range.as_ref().is_none_or(|range| range.contains(made.value)) {
                found.offer(made, wants_witness.then_some((search, numbers)), &memory)?;
            }
            Ok(())
        })
    });
    stopped.map_or(Ok(()), Err)?;
    let mut all: Vec<_> = shares.into_iter().flat_map(|found| found.0).collect();
    let rank = |kept: &Option<Box<Kept>>| kept.as_ref().map(|kept| kept.rank);
    let mut order: Vec<usize> = (0..all.len()).collect();
    sort_by(
        &mut order,
        |&a, &b| all[a].0.cmp(&all[b].0).then_with(|| rank(&all[a].1).cmp(&rank(&all[b].1))),
        watch,
    )?;
    order.dedup_by(|later, first| all[*later].0 == all[*first].0);
    let written = |(nth, at): (usize, usize)| {
        watch.check_step(nth)?;
        let (value, kept) = &mut all[at];
        Ok((value.clone(), kept.take().map(|kept| kept.witness)))
    };
    order.into_iter().enumerate().map(written).collect()
}
