//! The simplest witness in a hand of up to six.
//!
//! Every expression of up to three cards is listed, with no sorting; those of four are only noted in
//! a filter; and the rest are found by working back from the value.
//! The result is the simplest witness for one given value, so the caller tries values in the order
//! of its goal.

use std::ops::Range;

use super::{BOUND, fits, quotient, steps};
use crate::expr::Node;
use crate::search::core::BasicOp;
use crate::search::core::grammar::halves;
use crate::{Expr, Number, Usage};

const MOST_CARDS: usize = 6;
const FILTER_SLOTS: usize = 4096;
/// The most cards whose expressions are listed.
const LISTED: usize = 3;

const PRODUCT: u64 = 1 << 56;

/// One expression: a card, or an operator between two earlier entries.
#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    /// The order of [`Cost`](crate::search::solutions::derive::Cost), where no step is odd: the largest
    /// step; then [`PRODUCT`] for each `*` or `/`, plus the sum of the steps.
    cost: (u64, u64),
    step: Option<(u32, BasicOp, u32)>,
}

pub(crate) struct Simplest {
    size: usize,
    usage: Usage,
    floor: u64,
    entries: Vec<Entry>,
    /// For each set of cards, its entries.
    tables: [Range<usize>; 1 << MOST_CARDS],
    /// The sets of up to this many cards are in the filter.
    filtered: usize,
    /// The cards that equal the one before: a set with one of them and not its twin is a repeat.
    twins: usize,
    /// For each value modulo its length, one bit for each set that may make it.
    filter: Box<[u64; FILTER_SLOTS]>,
}

impl Simplest {
    /// For steps from `floor` up. `None` unless the hand fits this search.
    pub fn new(usage: Usage, floor: i64, cards: &[Number]) -> Option<Self> {
        if cards.len() > MOST_CARDS || !fits(cards) {
            return None;
        }
        let mut entries = Vec::with_capacity(1024);
        let values = cards.iter().filter_map(Number::to_i64);
        entries.extend(values.map(|value| Entry {
            value: value as u64,
            cost: (0, 0),
            step: None,
        }));
        entries.sort_unstable_by_key(|card| card.value);
        let twins = (1..cards.len())
            .filter(|&i| entries[i].value == entries[i - 1].value)
            .map(|i| 1 << i)
            .sum();
        let mut whole = Self {
            size: cards.len(),
            usage,
            floor: floor as u64,
            entries,
            tables: [const { 0..0 }; 1 << MOST_CARDS],
            filtered: 1,
            twins,
            filter: vec![0; FILTER_SLOTS].try_into().ok()?,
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
            while self.filtered < (size - 1).min(self.size.saturating_sub(2)) {
                self.add_next_size();
            }
            let (mut best, mark) = (None::<usize>, self.entries.len());
            let twins = self.twins;
            for set in self.sets(size).filter(|set| set & twins & !(set << 1) == 0) {
                let ceiling = best.map_or(u64::MAX, |best| self.entries[best].cost.0);
                let found = self
                    .may_make(set, value)
                    .then(|| self.make(set, Some(value), 0, ceiling))
                    .flatten();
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

    fn add_next_size(&mut self) {
        self.filtered += 1;
        for set in self.sets(self.filtered) {
            if self.filtered > LISTED {
                self.note_in_filter(set);
                continue;
            }
            let start = self.entries.len();
            self.list(set);
            self.register(set, start..self.entries.len());
        }
    }

    /// Appends the entries of a set whose halves are listed.
    fn list(&mut self, set: usize) {
        let start = self.entries.len();
        for side in halves(set) {
            for a in self.tables[side].clone() {
                self.tables[set ^ side]
                    .clone()
                    .for_each(|b| self.push_steps(a, b));
            }
        }
        self.drop_repeats(start);
    }

    fn note_in_filter(&mut self, set: usize) {
        for side in halves(set) {
            for a in &self.entries[self.tables[side].clone()] {
                for b in &self.entries[self.tables[set ^ side].clone()] {
                    for (is_whole, value) in steps(a.value.max(b.value), a.value.min(b.value)) {
                        self.filter[value as usize % FILTER_SLOTS] |= u64::from(is_whole) << set;
                    }
                }
            }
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
        for (op, (is_whole, value)) in BasicOp::ALL.into_iter().zip(results) {
            let kept = self.entries.len() + usize::from(is_whole & (value >= self.floor));
            self.entries
                .push(Entry::new(value, operands, (large, op, small)));
            self.entries.truncate(kept);
        }
    }

    /// Of the entries from `start` on, keeps for each value those that may be the simplest.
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
                Some(kept) if entry.is_as_simple_as(kept) => *kept = entry,
                Some(kept) if kept.is_as_simple_as(&entry) => {}
                _ => (self.entries[end], *place, end) = (entry, end, end + 1),
            }
        }
        self.entries.truncate(end);
    }

    #[inline]
    fn combined_cost(&self, a: usize, b: usize) -> (u64, u64) {
        let (a, b) = (self.entries[a].cost, self.entries[b].cost);
        (a.0.max(b.0), a.1 + b.1)
    }

    /// False only if `set` cannot make `value`.
    #[inline(always)]
    fn may_make(&self, set: usize, value: u64) -> bool {
        (set.count_ones() as usize > self.filtered)
            | (self.filter[value as usize % FILTER_SLOTS] >> set & 1 == 1)
    }

    /// The simplest entry over `set` for `value`, or for any value, unless it has a step above
    /// `ceiling`. The steps around it go up to `around`.
    fn make(&mut self, set: usize, value: Option<u64>, around: u64, ceiling: u64) -> Option<usize> {
        if set.count_ones() as usize <= self.filtered.min(LISTED) {
            let matches = self.tables[set]
                .clone()
                .filter(|&entry| value.is_none_or(|value| self.entries[entry].value == value));
            return matches.min_by_key(|&entry| self.entries[entry].cost_beside(around));
        }
        match value {
            Some(value) => (self.floor..=ceiling)
                .contains(&value)
                .then(|| self.work_back(set, value, around, ceiling))?,
            None => {
                let start = self.entries.len();
                self.list(set);
                (start..self.entries.len())
                    .min_by_key(|&entry| self.entries[entry].cost_beside(around))
            }
        }
    }

    fn work_back(
        &mut self,
        set: usize,
        value: u64,
        around: u64,
        mut ceiling: u64,
    ) -> Option<usize> {
        let mut best: Option<Entry> = None;
        for side in halves(set) {
            let other = set ^ side;
            for known in self.tables[side].clone() {
                let Entry { value: y, cost, .. } = self.entries[known];
                let (divides, quotient) = quotient(value.max(y), value.min(y));
                let needs = [
                    (true, value + y),
                    (true, value.abs_diff(y)),
                    (y != 0, value.saturating_mul(y)),
                    (divides, quotient),
                ];
                let is_open =
                    needs.map(|(is_legal, needed)| is_legal & self.may_make(other, needed));
                // A zero absorbs any other operand.
                let absorbs = (value | y) == 0;
                if !(is_open.contains(&true) | absorbs) || cost.0 > ceiling {
                    continue;
                }
                let is_larger = y > value;
                let moves = [
                    (BasicOp::Sub, false),
                    (
                        if is_larger {
                            BasicOp::Sub
                        } else {
                            BasicOp::Add
                        },
                        is_larger,
                    ),
                    (BasicOp::Div, false),
                    (
                        if is_larger {
                            BasicOp::Div
                        } else {
                            BasicOp::Mul
                        },
                        is_larger,
                    ),
                ];
                let open = (0..4)
                    .filter(|&nth| is_open[nth] && needs[nth].1 < BOUND)
                    .map(|nth| (Some(needs[nth].1), moves[nth]));
                for (needed, (op, known_first)) in
                    open.chain(absorbs.then_some((None, (BasicOp::Mul, false))))
                {
                    let Some(found) =
                        self.make(other, needed, around.max(value).max(cost.0), ceiling)
                    else {
                        continue;
                    };
                    let step = if known_first {
                        (known, op, found)
                    } else {
                        (found, op, known)
                    };
                    let entry = Entry::new(value, self.combined_cost(known, found), step);
                    if best.is_none_or(|best| entry.cost_beside(around) < best.cost_beside(around))
                    {
                        (best, ceiling) = (Some(entry), ceiling.min(entry.cost.0.max(around)));
                    }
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
        self.write(left as usize, nodes);
        self.write(right as usize, nodes);
        nodes.push(Node::Binary(op.into()));
    }
}

impl Entry {
    /// Beside any other steps.
    #[inline]
    fn is_as_simple_as(&self, other: &Self) -> bool {
        self.cost.0 <= other.cost.0 && self.cost.1 / PRODUCT <= other.cost.1 / PRODUCT
    }

    /// The cost, in an expression whose other steps go up to `largest`.
    #[inline]
    fn cost_beside(&self, largest: u64) -> (u64, u64) {
        (self.cost.0.max(largest), self.cost.1)
    }

    #[inline]
    fn new(value: u64, operands: (u64, u64), (left, op, right): (usize, BasicOp, usize)) -> Self {
        Self {
            value,
            cost: (
                operands.0.max(value),
                operands.1 + value + PRODUCT * u64::from(!op.is_additive()),
            ),
            step: Some((left as u32, op, right as u32)),
        }
    }
}
