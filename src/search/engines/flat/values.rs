//! The [tables](FloatTable) of one hand, each built on first use and shared by every thread.

use std::sync::OnceLock;

use super::table::{FloatTable, MOST_CARDS, Rank, Value};
use crate::Stop;
use crate::run::{Lease, Watch};
use crate::search::core::{BasicOp, Family, Grammar, Mask, Signs, bound, count};

/// A cut of a set of cards in two: the side, and the other operand.
pub(super) type Split = (Mask, Mask);

pub(super) struct Values<'s> {
    pub grammar: &'s Grammar<'s>,
    pub watch: &'s Watch<'s>,
    /// For each set, the product of its cards' heights, rounded up; and its rank.
    sets: Vec<(f64, Rank)>,
    /// A value that has less than this share of its cards' height leads to no result of use.
    least_share: f64,
    tables: Vec<OnceLock<Result<FloatTable, Stop>>>,
    memory: Lease<'s>,
}

impl<'s> Values<'s> {
    /// No magnitude below `lowest` is of use.
    pub fn new(grammar: &'s Grammar<'s>, lowest: f64, watch: &'s Watch<'s>) -> Self {
        let mut sets = Vec::with_capacity(1 << grammar.size());
        sets.push((1.0 + 1e-9, 0));
        for (num, den) in grammar.cards().iter().map(bound::terms) {
            for without in 0..sets.len() {
                let set = grammar.twins.canonical(sets.len() as Mask);
                let rank = (set.count_ones() as Rank) << MOST_CARDS | set as Rank;
                sets.push((sets[without].0 * (num + den), rank));
            }
        }
        Self {
            grammar,
            watch,
            least_share: lowest / sets[sets.len() - 1].0 * (1.0 - 1e-8),
            tables: sets.iter().map(|_| OnceLock::new()).collect(),
            sets,
            memory: watch.lease(),
        }
    }

    /// No value of the set is higher.
    #[inline]
    pub fn height(&self, set: Mask) -> f64 {
        self.sets[set as usize].0
    }

    #[inline]
    pub fn rank(&self, set: Mask) -> Rank {
        self.sets[set as usize].1
    }

    #[inline]
    pub fn splits(&self, set: Mask) -> impl Iterator<Item = Split> {
        let splits = self.grammar.twins.choices(set).map(move |side| (side, set ^ side));
        splits.filter(|&(side, other)| self.rank(side) <= self.rank(other))
    }

    #[inline]
    pub fn table(&self, set: Mask) -> Result<&FloatTable, Stop> {
        let set = cards_of(self.rank(set));
        let table = self.tables[set as usize].get_or_init(|| self.build(set, &self.memory));
        table.as_ref().map_err(|stop| *stop)
    }

    /// The table of a set, with `memory` to cover it.
    pub fn build(&self, set: Mask, memory: &Lease) -> Result<FloatTable, Stop> {
        let size = count(set);
        if size == 1 {
            let card = &self.grammar.cards()[set.trailing_zeros() as usize];
            let (num, den) = bound::terms(card);
            let value = Value::new(num, den, Signs::of_card(card, self.grammar), [Rank::MAX; 2]);
            return FloatTable::new(vec![value], false, memory);
        }
        if size > 4 {
            self.watch.check()?;
        }
        let mut values = Vec::with_capacity([8, 64, 1024][size.min(4) - 2]);
        let least = self.least_share * self.height(set);
        for family in Family::BOTH {
            for (side, other) in self.splits(set) {
                let (sides, others) = (self.table(side)?.sides(family), &self.table(other)?.values);
                push_steps(family, (sides, self.rank(side)), others, least, &mut values);
            }
        }
        // Sorting pays where the set can be a side in many holes.
        let is_sorted = size > 2 && self.grammar.size() >= 2 * size + 2;
        FloatTable::new(values, is_sorted, memory)
    }
}

/// The lowest set of cards that has this rank.
#[inline]
pub(super) fn cards_of(rank: Rank) -> Mask {
    Mask::from(rank) % (1 << MOST_CARDS)
}

/// Adds the results of one family's steps, if their height is at least `least`.
#[inline(always)]
fn push_steps(
    family: Family,
    (sides, rank): (&[Value], Rank),
    others: &[Value],
    least: f64,
    values: &mut Vec<Value>,
) {
    let (mut len, mut ranks) = (values.len(), [Rank::MAX; 2]);
    ranks[family as usize] = rank;
    values.resize(len + 3 * sides.len() * others.len(), Value::default());
    let slots = &mut values[..];
    for a in sides {
        for b in others {
            let (ad, bc, den) = (a.num * b.den, a.den * b.num, a.den * b.den);
            let is_in_order = b.ranks[family as usize] >= rank;
            // With no branch, since none could be predicted.
            let mut push = |op, num: f64, den: f64, is_legal: bool| {
                slots[len] = Value::new(num, den, a.signs.step(op, b.signs, ad > bc), ranks);
                len += usize::from(is_in_order & is_legal & (num + den >= least));
            };
            if family == Family::Sums {
                push(BasicOp::Add, ad + bc, den, true);
                push(BasicOp::Sub, (ad - bc).abs(), den, true);
            } else {
                push(BasicOp::Mul, a.num * b.num, den, true);
                push(BasicOp::Div, ad, bc, ad * bc != 0.0);
                push(BasicOp::Div, bc, ad, ad * bc != 0.0);
            }
        }
    }
    values.truncate(len);
}
