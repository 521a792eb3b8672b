//! Every value of one hand, from a table for each set of its cards.

use rustc_hash::FxHashMap;

use super::steps::steps;
use crate::run::{Lease, Watch};
use crate::search::core::{Grammar, Mask, Reach, Reached, bits_of};
use crate::{Stop, Usage};

type Tables = FxHashMap<Mask, Vec<u64>>;

/// The values alone, of a hand that [fits](super::fits).
pub(crate) fn reach(reach: &Reach, watch: &Watch) -> Result<Reached, Stop> {
    let grammar = &Grammar::new(reach.rules, reach.cards);
    let range = reach.range.clone().unwrap_or(0..=i64::MAX);
    let (mut tables, memory, all) = (Tables::default(), watch.lease(), grammar.all_cards());
    for size in 1..=grammar.size() {
        let highest = if size == grammar.size() { *range.end().max(&0) as u64 } else { u64::MAX };
        let mut sets = grammar.operands(all, size).peekable();
        while sets.peek().is_some() {
            let some: Vec<Mask> = sets.by_ref().take(1024).collect();
            let build = |&set: &Mask| {
                let table = table(grammar, &tables, set, highest, watch)?;
                memory.grow(128 + size_of_val(&table[..])).map(|()| table)
            };
            let built: Vec<_> =
                if size > 5 { watch.map(&some, build) } else { some.iter().map(build).collect() };
            for (set, table) in some.into_iter().zip(built) {
                tables.insert(set, table?);
            }
            watch.check()?;
        }
    }
    let mut found = Distinct::new(grammar.bound(all), tables.values().map(Vec::len).sum(), watch)?;
    for (_, table) in
        tables.iter().filter(|(set, _)| **set == all || grammar.rules.usage == Usage::Any)
    {
        for values in table.chunks(CHUNK) {
            found.make_room(values.len())?;
            values.iter().for_each(|&value| found.add(value, range.contains(&(value as i64))));
        }
    }
    let values = found.sorted()?;
    drop((tables, memory));
    watch.lease().grow(values.len() * reach.bytes_each(0))?;
    Ok(values.into_iter().map(|value| (value.into(), None)).collect())
}

/// The values between two checks of the limits.
const CHUNK: usize = 1 << 14;

/// The values of `set` up to `highest`. Every smaller set has its table.
fn table(
    grammar: &Grammar,
    tables: &Tables,
    set: Mask,
    highest: u64,
    watch: &Watch,
) -> Result<Vec<u64>, Stop> {
    let part = grammar.tree(set);
    if let Some(card) = grammar.literal(part).and_then(|card| card.to_i64()) {
        return Ok(vec![card as u64]);
    }
    let halves = || {
        grammar.splits(part).map(|split| (&tables[&split.side.cards], &tables[&split.other.cards]))
    };
    let pairs = halves().map(|(sides, others)| sides.len() * others.len()).sum();
    let mut found = Distinct::new(grammar.bound(set).min(highest as f64), pairs, watch)?;
    let legal = grammar.rules.intermediates.floor().unwrap_or(0) as u64..=highest;
    for (sides, others) in halves() {
        for (&a, others) in
            sides.iter().flat_map(|a| others.chunks(CHUNK).map(move |others| (a, others)))
        {
            found.make_room(4 * others.len())?;
            for &b in others {
                for (is_whole, value) in steps(a.max(b), a.min(b)) {
                    found.add(value, is_whole && legal.contains(&value));
                }
            }
        }
    }
    found.sorted()
}

/// Gathers values without their repeats: the low ones as bits, and the rest in a list.
struct Distinct<'w> {
    low: Vec<u64>,
    high: Vec<u64>,
    /// The values since the last check.
    unchecked: usize,
    watch: &'w Watch<'w>,
    memory: Lease<'w>,
}

impl<'w> Distinct<'w> {
    /// For about `count` values, none above `highest`.
    fn new(highest: f64, count: usize, watch: &'w Watch<'w>) -> Result<Self, Stop> {
        let (words, memory) =
            (((highest / 64.0) as usize + 1).min(count).min(1 << 24), watch.lease());
        memory.grow(8 * words)?;
        Ok(Self { low: vec![0; words], high: Vec::new(), unchecked: 0, watch, memory })
    }

    fn make_room(&mut self, more: usize) -> Result<(), Stop> {
        self.unchecked += more + 1;
        if self.unchecked > 4 * CHUNK {
            self.unchecked = 0;
            self.watch.check()?;
        }
        self.memory.reserve(&mut self.high, more, size_of::<u64>())
    }

    #[inline(always)]
    fn add(&mut self, value: u64, is_wanted: bool) {
        if is_wanted {
            match self.low.get_mut((value / 64) as usize) {
                Some(word) => *word |= 1 << (value % 64),
                None => self.high.push(value),
            }
        }
    }

    fn sorted(mut self) -> Result<Vec<u64>, Stop> {
        self.watch.sort_by(&mut self.high, u64::cmp)?;
        self.high.dedup();
        let count =
            self.high.len() + self.low.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let mut values = Vec::new();
        self.memory.reserve(&mut values, count, size_of::<u64>())?;
        for (&word, base) in self.low.iter().zip((0..).step_by(64)) {
            values.extend(bits_of(word).map(|bit| base + bit as u64));
        }
        values.append(&mut self.high);
        Ok(values)
    }
}
