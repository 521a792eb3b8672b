//! The magnitudes that one set of cards can make, as exact fractions in floats.

use std::ops::Range;

use smallvec::SmallVec;

use crate::Stop;
use crate::run::Lease;
use crate::search::core::{Family, Filters, Fraction, PADDING, Ring, Signs, Span, View};

/// The place of a set of cards in the order of sides: by size, and then by its cards.
pub(super) type Rank = u16;
/// A rank has a bit for each card, and four for the size.
pub(super) const MOST_CARDS: usize = 12;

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
    pub signs: Signs,
}

impl Value {
    #[inline(always)]
    pub fn new(num: f64, den: f64, signs: Signs, ranks: [Rank; 2]) -> Self {
        Self { num, den, quotient: num / den, ranks, signs }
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
    /// A short table has none.
    index: Option<Index>,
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
        let index = (values.len() > SHORT).then(|| Index::of_distinct(&mut values));
        if let Some(index) = &index {
            let bytes_each = size_of::<Value>() + 12 + Filters::BYTES_A_VALUE;
            memory.grow(bytes_each * values.len() + size_of_val(&index.buckets[..]))?;
        }
        let is_card = values.first().is_some_and(|value| value.ranks == [Rank::MAX; 2]);
        let products = products(&values);
        Ok(Self {
            column: values.iter().map(|value| value.quotient).chain(PADDING).collect(),
            strongest: Family::BOTH.map(|family| {
                let strengths = values.iter().map(|value| value.strength(family) as i64);
                strengths.max().unwrap_or(0) as f64 * (1.0 + 1e-9)
            }),
            zero: values[products..].iter().find(|value| value.num == 0.0).copied(),
            sides: [products..values.len(), 0..products + usize::from(is_card)],
            values,
            is_sorted,
            index,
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
        let values = self.values.iter().map(|value| [value.quotient, value.den / value.num]);
        let filter = self.filters.get(probes, width, values);
        if probes > self.values.len() / 8 {
            filter.preload();
        }
        filter
    }

    /// Shows `found` the values that lie in `span`, which has no minus sign.
    #[inline]
    pub fn each_within<E>(
        &self,
        span: Span,
        found: impl FnMut(&Value) -> Result<(), E>,
    ) -> Result<(), E> {
        let holds = |value: &&Value| (span.lo..=span.hi).contains(&value.quotient);
        match self.index.as_ref().and_then(|index| index.near(span)) {
            Some(near) => near.map(|at| &self.values[at]).filter(holds).try_for_each(found),
            None => self.values.iter().filter(holds).try_for_each(found),
        }
    }
}

/// The places of a table's values, linked into buckets by magnitude. They are counted from 1.
struct Index {
    ring: Ring,
    /// For each cell of the ring, its last value.
    buckets: Vec<u32>,
    /// For each value, the one before it in its bucket.
    links: Vec<u32>,
}

impl Index {
    /// Drops the repeats from `values` as it goes. Equal fractions have equal quotients.
    fn of_distinct(values: &mut Vec<Value>) -> Self {
        let ring = Ring::new(2 * values.len(), Ring::COARSE);
        let buckets = vec![0; ring.last as usize + 1];
        let mut index = Self { ring, buckets, links: Vec::with_capacity(values.len()) };
        for at in 0..values.len() {
            let value = values[at];
            let cell = ring.cell(value.quotient) & ring.last;
            let stands_for_it = |other: &Value| {
                other.quotient == value.quotient
                    && other.signs.include(value.signs)
                    && other.exact().compare(&value.exact()).is_eq()
            };
            // A repeat that stays costs only time, and so does a crowded bucket.
            if !index.bucket(cell).take(6).any(|other| stands_for_it(&values[other])) {
                values[index.links.len()] = value;
                index.links.push(index.buckets[cell as usize]);
                index.buckets[cell as usize] = index.links.len() as u32;
            }
        }
        values.truncate(index.links.len());
        values.shrink_to_fit();
        index
    }

    #[inline]
    fn bucket(&self, cell: u64) -> impl Iterator<Item = usize> {
        let place = |counted: u32| (counted as usize).checked_sub(1);
        let last = self.buckets[(cell & self.ring.last) as usize];
        std::iter::successors(place(last), move |&at| place(self.links[at]))
    }

    /// The places of the values that may lie in `span`; `None` if a scan would be quicker.
    #[inline]
    fn near(&self, span: Span) -> Option<impl Iterator<Item = usize>> {
        let (first, last) = (self.ring.cell(span.lo), self.ring.cell(span.hi));
        let is_narrow = last.wrapping_sub(first) <= self.ring.last / 8;
        is_narrow.then(|| (first..last + 1).flat_map(|cell| self.bucket(cell)))
    }
}
