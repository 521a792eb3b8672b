//! Countdown and Krypto: up to six whole numbers, with every step a whole number from 0 or 1.
//!
//! Such hands have few values, so every expression of up to four cards is listed, with no sorting.
//! Larger ones are found by working back from the value. The result is the simplest witness for one
//! given value; the caller tries values in the order of its goal.

use std::ops::Range;

use super::grammar::halves;
use crate::expr::Node;
use crate::{Expr, Number, Op, Rules, Usage};

const MOST_CARDS: usize = 6;
const FILTER_SLOTS: usize = 2048;

/// One expression: a card, or an operator between two earlier entries.
#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    /// The largest step, and the sum of the steps.
    cost: (u64, u64),
    step: Option<(u16, Op, u16)>,
}

pub(super) struct Whole {
    size: usize,
    usage: Usage,
    floor: u64,
    entries: Vec<Entry>,
    /// For each set of cards, its entries.
    tables: [Range<usize>; 1 << MOST_CARDS],
    /// The sets of up to this many cards have their entries listed.
    listed: usize,
    /// The cards that equal the one before: a set with one of them and not its twin is a repeat.
    twins: usize,
    /// For each value modulo its length, one bit for each set that may make it.
    filter: Vec<u64>,
}

/// Whether the rules are those of this search: free use of all four operators, in natural numbers.
pub(crate) fn fits(rules: &Rules) -> bool {
    rules.intermediates.floor().is_some()
        && rules.combine_freely()
        && Op::ALL.iter().all(|&op| rules.allows(op))
}

/// For each of [`Op::ALL`] between `large` and `small`, which is no larger and below 2^53: whether
/// the result is whole, and the result if so. It has no branch, since none could be predicted.
///
/// Where `small / large` is whole it is 0 or 1, which one of these gives too.
#[inline(always)]
pub(crate) fn steps(large: u64, small: u64) -> [(bool, u64); 4] {
    [
        (true, large + small),
        (true, large - small),
        (true, large * small),
        quotient(large, small),
    ]
}

#[inline(always)]
fn quotient(large: u64, small: u64) -> (bool, u64) {
    let quotient = (large as i64 as f64 / small.max(1) as i64 as f64) as i64 as u64;
    ((small != 0) & (quotient * small == large), quotient)
}

impl Whole {
    /// `None` unless the hand and the rules fit this search.
    pub fn new(rules: &Rules, cards: &[Number]) -> Option<Self> {
        if cards.len() > MOST_CARDS || !fits(rules) {
            return None;
        }
        let card = |number: &Number| {
            Some(Entry {
                value: number.to_i64()?.try_into().ok()?,
                cost: (0, 0),
                step: None,
            })
        };
        let mut entries = Vec::with_capacity(4096);
        for number in cards {
            entries.push(card(number)?);
        }
        entries
            .iter()
            .try_fold(1u64, |bound, card| bound.checked_mul(card.value.max(2)))
            .filter(|&bound| bound < 1 << 52)?;
        entries.sort_unstable_by_key(|card| card.value);
        let twins = (1..cards.len())
            .filter(|&i| entries[i].value == entries[i - 1].value)
            .map(|i| 1 << i)
            .sum();
        let mut whole = Self {
            size: cards.len(),
            usage: rules.usage,
            floor: rules.intermediates.floor()? as u64,
            entries,
            tables: [const { 0..0 }; 1 << MOST_CARDS],
            listed: 1,
            twins,
            filter: vec![0; FILTER_SLOTS],
        };
        (0..cards.len()).for_each(|card| whole.register(1 << card, card..card + 1));
        Some(whole)
    }

    /// The simplest expression for `value`, which must not be 0.
    pub fn witness(&mut self, value: u64) -> Option<Expr> {
        let fewest = if self.usage == Usage::Any {
            1
        } else {
            self.size
        };
        for size in fewest..=self.size {
            while self.listed < (size - 1).min(self.size.saturating_sub(2)) {
                self.list_next_size();
            }
            let (mut best, mark) = (None::<usize>, self.entries.len());
            let twins = self.twins;
            for set in self.sets(size).filter(|set| set & twins & !(set << 1) == 0) {
                let ceiling = best.map_or(u64::MAX, |best| self.entries[best].cost.0);
                let found = self.make(set, value, ceiling);
                best = best
                    .into_iter()
                    .chain(found)
                    .min_by_key(|&entry| self.entries[entry].cost);
            }
            let expr = best.map(|entry| {
                let mut nodes = Vec::with_capacity(2 * size);
                self.write(entry, &mut nodes);
                Expr::from_postfix(nodes)
            });
            self.entries.truncate(mark);
            if expr.is_some() {
                return expr;
            }
        }
        None
    }

    fn sets(&self, size: usize) -> impl Iterator<Item = usize> + use<> {
        (1..1usize << self.size).filter(move |set| set.count_ones() as usize == size)
    }

    fn register(&mut self, set: usize, entries: Range<usize>) {
        for entry in &self.entries[entries.clone()] {
            self.filter[entry.value as usize % FILTER_SLOTS] |= 1 << set;
        }
        self.tables[set] = entries;
    }

    fn list_next_size(&mut self) {
        self.listed += 1;
        for set in self.sets(self.listed) {
            let start = self.entries.len();
            for side in halves(set) {
                for a in self.tables[side].clone() {
                    self.tables[set ^ side]
                        .clone()
                        .for_each(|b| self.push_steps(a, b));
                }
            }
            // Repeats in the largest tables cost less than finding them.
            if self.listed < self.size - 2 {
                self.drop_repeats(start);
            }
            self.register(set, start..self.entries.len());
        }
    }

    #[inline(always)]
    fn push_steps(&mut self, a: usize, b: usize) {
        let (large, small) = std::hint::select_unpredictable(
            self.entries[a].value < self.entries[b].value,
            (b, a),
            (a, b),
        );
        let operands = self.combined_cost(large, small);
        let results = steps(self.entries[large].value, self.entries[small].value);
        for (op, (is_whole, value)) in Op::ALL.into_iter().zip(results) {
            let kept = self.entries.len() + usize::from(is_whole & (value >= self.floor));
            self.entries
                .push(Entry::new(value, operands, (large, op, small)));
            self.entries.truncate(kept);
        }
    }

    /// Of the entries from `start` on, keeps the simplest for each value.
    fn drop_repeats(&mut self, start: usize) {
        let (mut places, mut end) = ([usize::MAX; 64], start);
        for index in start..self.entries.len() {
            let entry = self.entries[index];
            // Values that share a slot may stay twice, which costs only time.
            let place = &mut places[entry.value as usize % 64];
            match self
                .entries
                .get_mut(*place)
                .filter(|kept| kept.value == entry.value)
            {
                Some(kept) if entry.cost < kept.cost => *kept = entry,
                Some(_) => {}
                None => (self.entries[end], *place, end) = (entry, end, end + 1),
            }
        }
        self.entries.truncate(end);
    }

    #[inline]
    fn combined_cost(&self, a: usize, b: usize) -> (u64, u64) {
        let (a, b) = (self.entries[a].cost, self.entries[b].cost);
        (a.0.max(b.0), a.1 + b.1)
    }

    /// The simplest entry over `set` for `value`, if one has no step above `ceiling`.
    #[inline(always)]
    fn make(&mut self, set: usize, value: u64, ceiling: u64) -> Option<usize> {
        if set.count_ones() as usize > self.listed {
            return (self.floor..=ceiling)
                .contains(&value)
                .then(|| self.work_back(set, value, ceiling))?;
        }
        if self.filter[value as usize % FILTER_SLOTS] >> set & 1 == 0 {
            return None;
        }
        let matches = self.tables[set]
            .clone()
            .filter(|&entry| self.entries[entry].value == value);
        matches.min_by_key(|&entry| self.entries[entry].cost)
    }

    fn work_back(&mut self, set: usize, value: u64, mut ceiling: u64) -> Option<usize> {
        let mut best: Option<Entry> = None;
        for side in halves(set) {
            let other = set ^ side;
            for known in self.tables[side].clone() {
                let Entry { value: y, cost, .. } = self.entries[known];
                if cost.0 > ceiling {
                    continue;
                }
                let mut consider =
                    |whole: &mut Self, needed: Option<u64>, op, known_first: bool| {
                        let found = match needed {
                            Some(needed) => whole.make(other, needed, ceiling),
                            None => whole.tables[other]
                                .clone()
                                .min_by_key(|&entry| whole.entries[entry].cost),
                        };
                        let Some(found) = found else { return };
                        let step = if known_first {
                            (known, op, found)
                        } else {
                            (found, op, known)
                        };
                        let entry = Entry::new(value, whole.combined_cost(known, found), step);
                        if best.is_none_or(|best| entry.cost < best.cost) {
                            (best, ceiling) = (Some(entry), ceiling.min(entry.cost.0));
                        }
                    };
                consider(self, Some(value + y), Op::Sub, false);
                consider(
                    self,
                    Some(value.abs_diff(y)),
                    if y < value { Op::Add } else { Op::Sub },
                    y >= value,
                );
                if y == 0 {
                    // A zero absorbs any other operand. Only an inner step is 0, so that is listed.
                    if value == 0 {
                        consider(self, None, Op::Mul, false);
                    }
                    continue;
                }
                if let Some(dividend) = value.checked_mul(y).filter(|&dividend| dividend < 1 << 52)
                {
                    consider(self, Some(dividend), Op::Div, false);
                }
                if let (true, needed) = quotient(value.max(y), value.min(y)) {
                    consider(
                        self,
                        Some(needed),
                        if y <= value { Op::Mul } else { Op::Div },
                        y > value,
                    );
                }
            }
        }
        self.entries.push(best?);
        Some(self.entries.len() - 1)
    }

    fn write(&self, entry: usize, nodes: &mut Vec<Node>) {
        let Entry { value, step, .. } = self.entries[entry];
        let Some((left, op, right)) = step else {
            return nodes.push(Node::Number((value as i64).into()));
        };
        self.write(left.into(), nodes);
        self.write(right.into(), nodes);
        nodes.push(Node::Binary(op));
    }
}

impl Entry {
    #[inline]
    fn new(value: u64, operands: (u64, u64), (left, op, right): (usize, Op, usize)) -> Self {
        // Six cards list under 16,000 entries, and working back adds a few hundred.
        Self {
            value,
            cost: (operands.0.max(value), operands.1 + value),
            step: Some((left as u16, op, right as u16)),
        }
    }
}
