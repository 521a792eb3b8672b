//! The simplest witness in a hand of up to six, for one value at a time.
//!
//! A set of cards is a bit mask. The values of each set of up to three cards are listed. A filter
//! holds, for each value modulo its length, the sets of up to four cards that may make it.
//!
//! The search works back from the wanted value. It cuts the set in two, runs through the listed
//! values of the smaller half, and works out what each of four steps would need of the other half.
//! It follows only the needs that the filter passes, and only while they could still cost less than
//! the best expression so far.

use std::ops::Range;

use super::steps::{BOUND, fits, quotient, steps};
use crate::expr::Node;
use crate::search::core::BasicOp::{self, Add, Div, Mul, Sub};
use crate::search::core::{Move, Twins, bits_of, halves};
use crate::{Expr, Number, Usage};

const MOST_CARDS: usize = 6;
const FILTER_SLOTS: usize = 4096;
/// The most cards whose values are listed.
const LISTED: usize = 3;

/// The place of `value * y` among the four needs: the other operand is then divided by `y`.
const DIVIDEND: usize = 2;

/// For each size, one bit for each set of that many cards.
const SETS: [u64; MOST_CARDS + 1] = {
    let (mut sets, mut set) = ([0; MOST_CARDS + 1], 0u32);
    while set < 1 << MOST_CARDS {
        sets[set.count_ones() as usize] |= 1 << set;
        set += 1;
    }
    sets
};

/// The order of [`Cost`](crate::search::solutions::Cost), where no step is fractional or negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct NaturalCost {
    /// Of the steps in an expression, and of those around it.
    largest: u64,
    products: u32,
}

/// A card, or an operator between two earlier entries.
#[derive(Clone, Copy)]
struct Entry {
    value: u64,
    cost: NaturalCost,
    step: Option<(usize, BasicOp, usize)>,
}

pub(super) struct NaturalSearch {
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

impl NaturalSearch {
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
            cost: NaturalCost::default(),
            step: None,
        }));
        let mut simplest = Self {
            size: cards.len(),
            usage,
            floor: floor as u64,
            entries,
            twins: Twins::of(&values).0 as usize,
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
            // Filtering larger sets would cost more than working back through them.
            while self.filtered < (size - 1).min(self.size.saturating_sub(2)) {
                self.add_next_size();
            }
            self.entries.truncate(self.size);
            let (mut best, twins) = (None::<usize>, self.twins);
            let is_canonical = |set: &usize| set & twins & !(set << 1) == 0;
            for set in self.sets(size).filter(is_canonical) {
                let limit = best.map_or(NaturalCost::ANY, |best| self.entries[best].cost);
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

    /// Makes a stretch of the values the list of a set, and notes each in the filter.
    fn register(&mut self, set: usize, list: Range<usize>) {
        for &value in &self.values[list.clone()] {
            self.filter[value as usize % FILTER_SLOTS] |= 1 << set;
        }
        self.lists[set] = list;
    }

    /// Puts the sets of one card more in the filter.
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
        let (known, new) = self.values.split_at_mut(start);
        let mut len = 0;
        // Every result is written, and kept by moving on if it is legal and not the last one of its
        // remainder. That drops most repeats, and has no branch to mispredict.
        let mut recent = [u64::MAX; 64];
        for side in sides(set, self.twins) {
            for &a in &known[self.lists[side].clone()] {
                for &b in &known[self.lists[set ^ side].clone()] {
                    for (is_whole, value) in steps(a.max(b), a.min(b)) {
                        let slot = &mut recent[value as usize % 64];
                        let is_legal = is_whole & (value >= self.floor);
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

    /// For a set that has too many values to list.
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
    fn make(&mut self, set: usize, value: u64, around: u64, limit: NaturalCost) -> Option<usize> {
        if set.is_power_of_two() {
            let card = set.trailing_zeros() as usize;
            return (self.values[card] == value).then_some(card);
        }
        let own = NaturalCost { largest: around.max(value), products: 0 };
        (value >= self.floor && value < BOUND && own < limit)
            .then(|| self.work_back(set, value, own.largest, limit))?
    }

    /// Tries every last step that makes `value`, each under the cost of the best before it.
    fn work_back(
        &mut self,
        set: usize,
        value: u64,
        around: u64,
        mut limit: NaturalCost,
    ) -> Option<usize> {
        let mut best = None;
        for side in sides(set, self.twins) {
            let other = set ^ side;
            let mut untried = self.lists[side].clone();
            while let Some((y, needs, open)) = self.next_open(&mut untried, value, other) {
                // For each need: the operator, and whether the side stands first.
                let is_larger = y > value;
                let (sum, product) = if is_larger { (Sub, Div) } else { (Add, Mul) };
                let moves = [(Sub, false), (sum, is_larger), (Div, false), (product, is_larger)];
                let may_divide = y != 0 && value.checked_mul(y).is_some();
                let open = if may_divide { open } else { open & !(1 << DIVIDEND) };
                let by_need = bits_of(open).map(|nth| (needs[nth], moves[nth]));
                // Zero times anything is zero.
                let absorbed =
                    if value == 0 && y == 0 { self.values_of(other) } else { Vec::new() };
                let by_zero = absorbed.into_iter().map(|any| (any, (Mul, false)));
                for (needed, (op, side_first)) in by_need.chain(by_zero) {
                    if let Some((cost, [of_side, of_other])) =
                        self.pair([(side, y), (other, needed)], op, around, limit)
                    {
                        let (left, right) = Move { op, side_first }.order(of_side, of_other);
                        best = Some(Entry { value, cost, step: Some((left, op, right)) });
                        limit = cost;
                    }
                }
            }
        }
        self.entries.push(best?);
        Some(self.entries.len() - 1)
    }

    /// The next of the `untried` values `y` that may make `value` with one of the set `other`. With it
    /// come the four operands that it would need (`value + y`, their difference, `value * y` and their
    /// quotient), and a bit for each that the filter passes.
    ///
    /// This is the hot loop. Nearly every `y` fails all four, so their slots of the filter are merged
    /// and tested with one branch.
    #[inline(always)]
    fn next_open(
        &self,
        untried: &mut Range<usize>,
        value: u64,
        other: usize,
    ) -> Option<(u64, [u64; 4], u64)> {
        let filter = &*self.filter;
        for (&y, after) in self.values[untried.clone()].iter().zip(untried.start + 1..) {
            let (divides, quotient) = quotient(value.max(y), value.min(y));
            let needs = [value + y, value.abs_diff(y), value.wrapping_mul(y), quotient];
            let mut makers =
                needs.map(|needed| filter[needed as usize % FILTER_SLOTS] | self.unfiltered);
            makers[3] &= u64::from(divides).wrapping_neg();
            if (makers[0] | makers[1] | makers[2] | makers[3]) & 1 << other != 0 || y == 0 {
                untried.start = after;
                let open = makers.iter().rev().fold(0, |open, sets| open << 1 | sets >> other & 1);
                return Some((y, needs, open));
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
        limit: NaturalCost,
    ) -> Option<(NaturalCost, [usize; 2])> {
        let step = NaturalCost { largest: around, products: u32::from(!op.is_additive()) };
        let rest = limit.less(step)?;
        let second = self.make(other.0, other.1, around, rest)?;
        let so_far = step.plus(self.entries[second].cost);
        let first = self.make(side.0, side.1, so_far.largest, rest)?;
        // Beside a larger step, the other operand may do with fewer products.
        let largest = self.entries[first].cost.largest;
        let second = if largest > so_far.largest {
            self.make(other.0, other.1, largest, NaturalCost::ANY)?
        } else {
            second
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

impl NaturalCost {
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
