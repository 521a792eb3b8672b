//! The magnitudes that one set of cards can make, as exact fractions in floats.

use std::ops::Range;

use smallvec::SmallVec;

use crate::Stop;
use crate::run::Lease;
use crate::search::core::{
    Family, Filters, Fraction, Level, PADDING, Ring, Span, View, bits_of, dispatch, within,
};

/// The place of a set of cards in the order of sides: by size, and then by its cards.
pub(super) type Rank = u16;

/// A table of up to this many values is scanned, and keeps its repeats.
const SHORT: usize = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    /// Not in lowest terms.
    pub num: f64,
    pub den: f64,
    pub quotient: f64,
    /// For the family of the step that yields the value, the rank of its side; else the last rank.
    pub ranks: [Rank; 2],
    /// The value before it in its bucket, counted from 1.
    next: u32,
}

impl Value {
    #[inline(always)]
    pub fn new(num: f64, den: f64, ranks: [Rank; 2]) -> Self {
        Self { num, den, quotient: num / den, ranks, next: 0 }
    }

    /// Times that of another operand, this bounds the height of their product, or the denominator
    /// of their sum.
    #[inline(always)]
    pub fn strength(&self, family: Family) -> f64 {
        match family {
            Family::Products => self.num + self.den,
            Family::Sums => self.den,
        }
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

pub(super) struct FloatTable {
    /// The products, and then the sums.
    pub values: Vec<Value>,
    /// Their quotients, padded.
    column: SmallVec<[f64; 13]>,
    /// A zero that may be the side of a product.
    pub zero: Option<Value>,
    /// For each family, the values that may be the side of its steps.
    sides: [Range<usize>; 2],
    /// For each family, the greatest strength of any value, rounded up.
    pub strongest: [f64; 2],
    /// Whether each list of sides has the strongest first.
    pub is_sorted: bool,
    /// For each cell of `ring`, its last value, counted from 1. A short table has none.
    buckets: Vec<u32>,
    ring: Ring,
    filters: Filters,
}

impl FloatTable {
    /// `values` has the products first.
    pub fn new(mut values: Vec<Value>, is_sorted: bool, memory: &Lease) -> Result<Self, Stop> {
        let products =
            |values: &[Value]| values.partition_point(|value| value.ranks[0] < Rank::MAX);
        if is_sorted {
            let products = products(&values);
            let (products, sums) = values.split_at_mut(products);
            for (sides, family) in [(products, Family::Sums), (sums, Family::Products)] {
                sides.sort_unstable_by_key(|side| !side.strength(family).to_bits());
            }
        }
        let (ring, mut buckets) = (Ring::new(2 * values.len(), Ring::COARSE), Vec::new());
        if values.len() > SHORT {
            buckets = index(&mut values, ring);
            memory.grow(
                (size_of::<Value>() + 8 + Filters::BYTES_A_VALUE / 2) * values.len()
                    + size_of_val(&buckets[..]),
            )?;
        }
        let is_card = values.first().is_some_and(|value| value.ranks == [Rank::MAX; 2]);
        let products = products(&values);
        let mut column = SmallVec::from_elem(f64::NAN, values.len() + PADDING.len());
        column.iter_mut().zip(&values).for_each(|(slot, value)| *slot = value.quotient);
        Ok(Self {
            column,
            strongest: Family::BOTH.map(|family| {
                let strengths = values.iter().map(|value| value.strength(family) as i64);
                strengths.max().unwrap_or(0) as f64 * (1.0 + 1e-9)
            }),
            zero: values[products..].iter().find(|value| value.num == 0.0).copied(),
            sides: [products..values.len(), 0..products + usize::from(is_card)],
            values,
            is_sorted,
            buckets,
            ring,
            filters: Default::default(),
        })
    }

    #[inline]
    pub fn sides(&self, family: Family) -> &[Value] {
        &self.values[self.sides[family as usize].clone()]
    }

    /// The quotients of [`FloatTable::sides`], and more after them.
    #[inline]
    pub fn column(&self, family: Family) -> &[f64] {
        &self.column[self.sides[family as usize].start..]
    }

    /// The quotients of the other operands, padded: all, or only those that may be sides too.
    #[inline]
    pub fn operands(&self, family: Family, only_sides: bool) -> (&[f64], usize) {
        if only_sides {
            (self.column(family), self.sides(family).len())
        } else {
            (&self.column, self.values.len())
        }
    }

    /// The filter for so many `probes`, of about this relative `width`.
    #[inline]
    pub fn filter(&self, probes: usize, width: f64) -> View<'_> {
        self.filters.get(
            probes,
            width,
            self.values.iter().map(|value| [value.quotient, value.den / value.num]),
        )
    }

    /// Shows `found` the values that lie in `span`, which has no minus sign.
    #[inline]
    pub fn each_within<E>(
        &self,
        level: Level,
        span: Span,
        mut found: impl FnMut(&Value) -> Result<(), E>,
    ) -> Result<(), E> {
        let holds = |value: &Value| (span.lo <= value.quotient) & (value.quotient <= span.hi);
        let (first, last) = (self.ring.cell(span.lo), self.ring.cell(span.hi));
        if self.buckets.is_empty() || last.wrapping_sub(first) > self.ring.last / 8 {
            for start in (0..self.values.len()).step_by(64) {
                let held = dispatch!(level, simd => within(simd, &self.column[start..], span));
                bits_of(held).try_for_each(|at| found(&self.values[start + at]))?;
            }
            return Ok(());
        }
        let cells = (first..last + 1).map(|cell| self.buckets[(cell & self.ring.last) as usize]);
        let near = cells.flat_map(|last| bucket(&self.values, last));
        near.filter(|value| holds(value)).try_for_each(found)
    }
}

/// The values of a bucket, from its `last`.
#[inline]
fn bucket(values: &[Value], last: u32) -> impl Iterator<Item = &Value> {
    let at = |place: u32| values.get((place as usize).wrapping_sub(1));
    std::iter::successors(at(last), move |value| at(value.next))
}

/// Links the values into buckets, and drops repeats. Equal fractions have equal quotients.
fn index(values: &mut Vec<Value>, ring: Ring) -> Vec<u32> {
    let (mut buckets, mut kept) = (vec![0; ring.last as usize + 1], 0);
    for at in 0..values.len() {
        let value = values[at];
        let last = &mut buckets[(ring.cell(value.quotient) & ring.last) as usize];
        let is_equal = |other: &Value| {
            other.quotient == value.quotient && other.exact().compare(&value.exact()).is_eq()
        };
        // A repeat that stays costs only time, and so does a crowded bucket.
        if !bucket(values, *last).take(6).any(is_equal) {
            values[kept] = Value { next: *last, ..value };
            kept += 1;
            *last = kept as u32;
        }
    }
    values.truncate(kept);
    values.shrink_to_fit();
    buckets
}
