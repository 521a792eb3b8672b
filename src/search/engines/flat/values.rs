//! The magnitudes that each set of cards can make, as exact fractions in floats.

use std::sync::OnceLock;

use crate::Stop;
use crate::run::{Lease, Watch};
use crate::search::core::arithmetic::{Fraction, Span};
use crate::search::core::grammar::{Grammar, Mask};

/// The place of a set of cards in the order of sides: by size, and then by its cards.
pub(super) type Rank = u16;

/// The two families of operators.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Products,
    Sums,
}

pub(super) const FAMILIES: [Family; 2] = [Family::Products, Family::Sums];

/// A table of up to this many values is neither sorted nor rid of repeats.
const SHORT: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Value {
    /// Not in lowest terms.
    pub num: f64,
    pub den: f64,
    pub quotient: f64,
    /// For each family, the least side with which a step of it is known to yield the value.
    sides: [Rank; 2],
}

impl Value {
    #[inline(always)]
    fn new(num: f64, den: f64, sides: [Rank; 2]) -> Self {
        Self {
            num,
            den,
            quotient: num / den,
            sides,
        }
    }

    /// Whether the value may be the side of a step of this family.
    #[inline(always)]
    pub fn may_join(&self, family: Family) -> bool {
        self.sides[family as usize] == Rank::MAX
    }

    #[inline]
    pub fn exact(&self) -> Fraction<i128> {
        exact(self.num, self.den)
    }
}

#[inline]
pub(super) fn exact(num: f64, den: f64) -> Fraction<i128> {
    Fraction::new((num as i64).into(), (den as i64).into())
}

/// The tables of one hand, shared by every thread that searches it.
pub(super) struct Values<'s> {
    pub grammar: &'s Grammar<'s>,
    pub watch: &'s Watch<'s>,
    /// For each set, the product of its cards' heights, rounded up.
    heights: Vec<f64>,
    /// A value that has less than this share of its cards' height leads to no result of use.
    least_share: f64,
    tables: Vec<OnceLock<Result<Vec<Value>, Stop>>>,
    memory: Lease<'s>,
}

impl<'s> Values<'s> {
    pub fn new(grammar: &'s Grammar<'s>, lowest: f64, watch: &'s Watch<'s>) -> Self {
        let mut heights = Vec::with_capacity(1 << grammar.size());
        heights.push(1.0 + 1e-9);
        for (num, den) in grammar.cards().iter().map(|card| card.rounded_terms()) {
            (0..heights.len()).for_each(|set| heights.push(heights[set] * (num + den)));
        }
        Self {
            grammar,
            watch,
            least_share: lowest / heights[heights.len() - 1] * (1.0 - 1e-8),
            tables: heights.iter().map(|_| OnceLock::new()).collect(),
            heights,
            memory: watch.lease(),
        }
    }

    /// No value of the set is higher.
    #[inline]
    pub fn height(&self, set: Mask) -> f64 {
        self.heights[set as usize]
    }

    #[inline]
    pub fn rank(&self, set: Mask) -> Rank {
        (set.count_ones() as Rank) << super::MOST_CARDS | self.grammar.canonical(set) as Rank
    }

    /// Each way to cut a set in two, as the side and the other operand.
    #[inline]
    pub fn splits(&self, set: Mask) -> impl Iterator<Item = (Mask, Mask)> {
        let splits = self
            .grammar
            .choices(set)
            .map(move |side| (side, set ^ side));
        splits.filter(|&(side, other)| self.rank(side) <= self.rank(other))
    }

    #[inline]
    pub fn table(&self, set: Mask) -> Result<&[Value], Stop> {
        let set = self.grammar.canonical(set);
        let table = self.tables[set as usize].get_or_init(|| self.build(set));
        table.as_deref().map_err(|stop| *stop)
    }

    fn build(&self, set: Mask) -> Result<Vec<Value>, Stop> {
        let mut table = self.list(set)?;
        if table.len() > SHORT {
            table.sort_unstable_by_key(|value| value.quotient.to_bits());
            table.dedup_by(merge);
            table.shrink_to_fit();
            self.memory.grow(size_of_val(&table[..]))?;
        }
        Ok(table)
    }

    /// The values of a set, in no order, and with a few repeats.
    pub fn list(&self, set: Mask) -> Result<Vec<Value>, Stop> {
        let least = self.least_share * self.height(set);
        let mut list = Vec::with_capacity(most_values(set));
        self.each(
            set,
            #[inline(always)]
            |value| {
                // With no branch, since none could be predicted.
                let kept = list.len() + usize::from(value.num + value.den >= least);
                list.push(value);
                list.truncate(kept);
            },
        )?;
        Ok(list)
    }

    /// Shows `found` every value of a set whose halves have tables.
    #[inline(always)]
    pub fn each(&self, set: Mask, mut found: impl FnMut(Value)) -> Result<(), Stop> {
        if set.is_power_of_two() {
            let (num, den) = self.grammar.cards()[set.trailing_zeros() as usize].rounded_terms();
            found(Value::new(num, den, [Rank::MAX; 2]));
        }
        for (side, other) in self.splits(set) {
            let (rank, others) = (self.rank(side), self.table(other)?);
            for a in self.table(side)? {
                let follows = |family: Family| {
                    let others = if a.may_join(family) { others } else { &[] };
                    others
                        .iter()
                        .filter(move |b| b.sides[family as usize] >= rank)
                };
                for b in follows(Family::Sums) {
                    let (ad, bc, den) = (a.num * b.den, a.den * b.num, a.den * b.den);
                    found(Value::new(ad + bc, den, [Rank::MAX, rank]));
                    found(Value::new((ad - bc).abs(), den, [Rank::MAX, rank]));
                }
                for b in follows(Family::Products) {
                    let (ad, bc) = (a.num * b.den, a.den * b.num);
                    found(Value::new(a.num * b.num, a.den * b.den, [rank, Rank::MAX]));
                    if ad != 0.0 && bc != 0.0 {
                        found(Value::new(ad, bc, [rank, Rank::MAX]));
                        found(Value::new(bc, ad, [rank, Rank::MAX]));
                    }
                }
            }
        }
        Ok(())
    }
}

/// About the most values that [`Values::each`] shows for a set.
pub(super) fn most_values(set: Mask) -> usize {
    [0, 1, 6, 50, 850, 19_000, 520_000][set.count_ones() as usize]
}

/// Lets `kept` stand for `other` too, if they are equal. Equal fractions have equal quotients.
fn merge(other: &mut Value, kept: &mut Value) -> bool {
    let is_equal = other.quotient == kept.quotient && other.exact().compare(&kept.exact()).is_eq();
    if is_equal {
        kept.sides = [0, 1].map(|family| kept.sides[family].min(other.sides[family]));
        (kept.num, kept.den) = (kept.num.min(other.num), kept.den.min(other.den));
    }
    is_equal
}

/// The values of a table that lie in `span`.
#[inline]
pub(super) fn within(table: &[Value], span: Span) -> impl Iterator<Item = &Value> {
    let stretch = if table.len() > SHORT {
        let from = &table[table.partition_point(|value| value.quotient < span.lo)..];
        &from[..from
            .iter()
            .take_while(|value| value.quotient <= span.hi)
            .count()]
    } else {
        table
    };
    stretch
        .iter()
        .filter(move |value| (span.lo <= value.quotient) & (value.quotient <= span.hi))
}
