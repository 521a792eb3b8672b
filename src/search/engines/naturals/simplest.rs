//! The simplest witness in a hand of up to six, for one value at a time.
//!
//! The values of up to three cards are listed, and those of up to four are noted in a filter. From
//! the wanted value the search works back, and follows only what the filter passes.

use std::ops::Range;

use super::steps::{BOUND, fits, quotient, steps};
use crate::expr::Node;
use crate::search::core::BasicOp::{self, Add, Div, Mul, Sub};
use crate::search::core::{bits_of, halves};
use crate::{Expr, Number, Usage};

const MOST_CARDS: usize = 6;
const FILTER_SLOTS: usize = 4096;
/// The most cards whose values are listed.
const LISTED: usize = 3;

/// For each size, one bit for each set of that many cards.
const SETS: [u64; MOST_CARDS + 1] = {
    let (mut sets, mut set) = ([0; MOST_CARDS + 1], 0u32);
    while set < 1 << MOST_CARDS {
        sets[set.count_ones() as usize] |= 1 << set;
        set += 1;
    }
    sets
};

/// The order of [`Cost`](crate::search::solutions::Cost), where no step is odd.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct Cost {
    /// Of the steps in an expression, and of those around it.
    largest: u64,
    products: u32,
}

/// A card, or an operator between two earlier entries.
#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    cost: Cost,
    step: Option<(usize, BasicOp, usize)>,
}

pub(super) struct Simplest {
    size: usize,
    usage: Usage,
    floor: u64,
    /// The cards, and then the parts of the expression that is being built.
    entries: Vec<Entry>,
    values: Vec<u64>,
    /// For each set of cards, its values.
    lists: [Range<usize>; 1 << MOST_CARDS],
    /// For each value modulo its length, one bit for each set that may make it.
    filter: Box<[u64; FILTER_SLOTS]>,
    /// The sets of up to this many cards are in the filter, and these sets are not.
    filtered: usize,
    unfiltered: u64,
    /// The cards that equal the one before: a set with one of them and not its twin is a repeat.
    twins: usize,
}

impl Simplest {
    /// For steps from `floor` up. `None` unless the hand fits this search.
    pub fn new(usage: Usage, floor: i64, cards: &[Number]) -> Option<Self> {
        if cards.len() > MOST_CARDS || !fits(cards) {
            return None;
        }
        let mut values = Vec::with_capacity(1024);
        values.extend(cards.iter().filter_map(Number::to_i64).map(|card| card as u64));
        values.sort_unstable();
        let mut entries = Vec::with_capacity(64);
        entries.extend(values.iter().map(|&value| Entry {
            value,
            cost: Cost::default(),
            step: None,
        }));
        let mut simplest = Self {
            size: cards.len(),
            usage,
            floor: floor as u64,
            entries,
            twins: (1..cards.len()).filter(|&i| values[i] == values[i - 1]).map(|i| 1 << i).sum(),
            values,
            lists: [const { 0..0 }; 1 << MOST_CARDS],
            filter: vec![0; FILTER_SLOTS].try_into().ok()?,
            filtered: 1,
            unfiltered: !SETS[1],
        };
        (0..cards.len()).for_each(|card| simplest.register(1 << card, card..card + 1));
        Some(simplest)
    }

    /// The simplest expression for `value`, which must not be 0.
    pub fn witness(&mut self, value: u64) -> Option<Expr> {
        let fewest = if self.usage == Usage::Any { 1 } else { self.size };
        (fewest..=self.size).find_map(|size| {
            while self.filtered < (size - 1).min(self.size.saturating_sub(2)) {
                self.add_next_size();
            }
            self.entries.truncate(self.size);
            let (mut best, twins) = (None::<usize>, self.twins);
            for set in self.sets(size).filter(|set| set & twins & !(set << 1) == 0) {
                let limit = best.map_or(Cost::ANY, |best| self.entries[best].cost);
                if self.may_make(set, value) {
                    best = self.make(set, value, 0, limit).or(best);
                }
            }
            let mut nodes = Vec::with_capacity(2 * size);
            self.write(best?, &mut nodes);
            Some(Expr::from_postfix(nodes))
        })
    }

    fn sets(&self, size: usize) -> impl Iterator<Item = usize> + use<> {
        bits_of(SETS[size] & u64::MAX >> (64 - (1 << self.size)))
    }

    fn register(&mut self, set: usize, list: Range<usize>) {
        for &value in &self.values[list.clone()] {
            self.filter[value as usize % FILTER_SLOTS] |= 1 << set;
        }
        self.lists[set] = list;
    }

    fn add_next_size(&mut self) {
        self.filtered += 1;
        self.unfiltered &= !SETS[self.filtered];
        for set in self.sets(self.filtered) {
            if self.filtered > LISTED {
                self.note_in_filter(set);
            } else {
                let list = self.list(set);
                self.register(set, list);
            }
        }
    }

    /// Appends the values of a set whose halves are listed, with few repeats.
    fn list(&mut self, set: usize) -> Range<usize> {
        let start = self.values.len();
        let pairs = |side: usize| self.lists[side].len() * self.lists[set ^ side].len();
        self.values.resize(start + 4 * halves(set).map(pairs).sum::<usize>(), 0);
        let ((known, new), mut len) = (self.values.split_at_mut(start), 0);
        // The last value to take each slot.
        let mut recent = [u64::MAX; 64];
        for side in sides(set, self.twins) {
            for &a in &known[self.lists[side].clone()] {
                for &b in &known[self.lists[set ^ side].clone()] {
                    for (is_whole, value) in steps(a.max(b), a.min(b)) {
                        let (slot, is_legal) =
                            (&mut recent[value as usize % 64], is_whole & (value >= self.floor));
                        new[len] = value;
                        len += usize::from(is_legal & (*slot != value));
                        *slot = std::hint::select_unpredictable(is_legal, value, *slot);
                    }
                }
            }
        }
        self.values.truncate(start + len);
        start..start + len
    }

    fn note_in_filter(&mut self, set: usize) {
        let (filter, bit) = (&mut *self.filter, 1 << set);
        for side in sides(set, self.twins) {
            for &a in &self.values[self.lists[side].clone()] {
                for &b in &self.values[self.lists[set ^ side].clone()] {
                    // A quotient that is not whole only makes the filter pass a little more.
                    for (_, value) in steps(a.max(b), a.min(b)) {
                        filter[value as usize % FILTER_SLOTS] |= bit;
                    }
                }
            }
        }
    }

    /// False only if `set` cannot make `value`.
    #[inline(always)]
    fn may_make(&self, set: usize, value: u64) -> bool {
        (self.filter[value as usize % FILTER_SLOTS] | self.unfiltered) >> set & 1 == 1
    }

    /// The simplest entry over `set` for `value`, if it costs less than `limit`. The steps around it
    /// go up to `around`.
    #[inline]
    fn make(&mut self, set: usize, value: u64, around: u64, limit: Cost) -> Option<usize> {
        if set.is_power_of_two() {
            let card = set.trailing_zeros() as usize;
            return (self.values[card] == value).then_some(card);
        }
        let own = Cost { largest: around.max(value), products: 0 };
        (value >= self.floor && value < BOUND && own < limit)
            .then(|| self.work_back(set, value, own.largest, limit))?
    }

    fn work_back(&mut self, set: usize, value: u64, around: u64, mut limit: Cost) -> Option<usize> {
        let mut best = None;
        for side in sides(set, self.twins) {
            let other = set ^ side;
            let mut untried = self.lists[side].clone();
            while let Some((y, needs, open)) = self.next_open(&mut untried, value, other) {
                let is_larger = y > value;
                let (sum, product) = if is_larger { (Sub, Div) } else { (Add, Mul) };
                let moves = [(Sub, false), (sum, is_larger), (Div, false), (product, is_larger)];
                let is_possible =
                    |&nth: &usize| nth != 2 || (y != 0 && value.checked_mul(y).is_some());
                let open = bits_of(open).filter(is_possible).map(|nth| (needs[nth], moves[nth]));
                let absorbed = if value | y == 0 { self.values_of(other) } else { Vec::new() };
                for (needed, (op, is_first)) in
                    open.chain(absorbed.into_iter().map(|any| (any, (Mul, false))))
                {
                    let Some((cost, operands)) =
                        self.pair([(side, y), (other, needed)], op, around, limit)
                    else {
                        continue;
                    };
                    let [left, right] =
                        if is_first { operands } else { [operands[1], operands[0]] };
                    (best, limit) =
                        (Some(Entry { value, cost, step: Some((left, op, right)) }), cost);
                }
            }
        }
        self.entries.push(best?);
        Some(self.entries.len() - 1)
    }

    /// The next of the `untried` values that may make `value` with one of the set `other`; what each
    /// of four moves would need of that set; and a bit for each need that it may meet.
    #[inline(always)]
    fn next_open(
        &self,
        untried: &mut Range<usize>,
        value: u64,
        other: usize,
    ) -> Option<(u64, [u64; 4], u64)> {
        let (filter, bit) = (&*self.filter, 1 << other);
        for (&y, after) in self.values[untried.clone()].iter().zip(untried.start + 1..) {
            let (divides, quotient) = quotient(value.max(y), value.min(y));
            let needs = [value + y, value.abs_diff(y), value.wrapping_mul(y), quotient];
            let [a, b, c, d] = needs.map(|needed| filter[needed as usize % FILTER_SLOTS]);
            if (a | b | c | d & u64::from(divides).wrapping_neg() | self.unfiltered) & bit != 0
                || y == 0
            {
                let [a, b, c, d] = needs.map(|needed| u64::from(self.may_make(other, needed)));
                untried.start = after;
                return Some((y, needs, a | b << 1 | c << 2 | (d & u64::from(divides)) << 3));
            }
        }
        None
    }

    /// The simplest entries for both operands of a step, and the cost of the whole if that is less
    /// than `limit`.
    fn pair(
        &mut self,
        [side, other]: [(usize, u64); 2],
        op: BasicOp,
        around: u64,
        limit: Cost,
    ) -> Option<(Cost, [usize; 2])> {
        let step = Cost { largest: around, products: u32::from(!op.is_additive()) };
        let rest = limit.less(step)?;
        let second = self.make(other.0, other.1, around, rest)?;
        let so_far = step.plus(self.entries[second].cost);
        let first = self.make(side.0, side.1, so_far.largest, rest)?;
        // Beside a larger step, the other operand may do with fewer products.
        let largest = self.entries[first].cost.largest;
        let second = match largest > so_far.largest {
            true => self.make(other.0, other.1, largest, Cost::ANY)?,
            false => second,
        };
        let cost = step.plus(self.entries[first].cost).plus(self.entries[second].cost);
        (cost < limit).then_some((cost, [first, second]))
    }

    /// Every value of up to four cards.
    #[cold]
    fn values_of(&mut self, set: usize) -> Vec<u64> {
        if self.lists[set].is_empty() {
            self.lists[set] = self.list(set);
        }
        self.values[self.lists[set].clone()].to_vec()
    }

    fn write(&self, entry: usize, nodes: &mut Vec<Node>) {
        let Entry { value, step, .. } = self.entries[entry];
        let Some((left, op, right)) = step else {
            return nodes.push(Node::Number((value as i64).into()));
        };
        self.write(left, nodes);
        self.write(right, nodes);
        nodes.push(Node::Binary(op.into()));
    }
}

/// The smaller half of each way to cut a set, but for those that swapping `twins` makes of another.
#[inline]
fn sides(set: usize, twins: usize) -> impl Iterator<Item = usize> {
    halves(set).filter(move |side| side & twins & (set ^ side) << 1 == 0)
}

impl Cost {
    const ANY: Self = Self { largest: u64::MAX, products: u32::MAX };

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self { largest: self.largest.max(other.largest), products: self.products + other.products }
    }

    /// The limit on the rest of an expression, if `spent` leaves any room under this one.
    #[inline]
    fn less(self, spent: Self) -> Option<Self> {
        (spent < self)
            .then(|| Self { products: self.products.saturating_sub(spent.products), ..self })
    }
}
