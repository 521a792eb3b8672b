//! Which targets each of many hands can hit, with every smaller set of cards worked out once.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::arithmetic::Fraction;
use super::tables::OnceMap;
use super::whole;
use crate::limits::{Lease, Watch};
use crate::{Op, Rules, Stop, Usage};

const MOST_CARDS: usize = 7;

/// Sorted cards, with `i32::MAX` in the places left over.
type Cards = [i32; MOST_CARDS];

/// The hands of one census share one of these.
pub(crate) enum Shared<'w> {
    Natural(Subsets<'w, u64>),
    Rational(Subsets<'w, Fraction<i64>>),
}

impl<'w> Shared<'w> {
    /// `None` unless any `size` cards from the range `cards` can be combined in any order and width.
    pub fn new(
        rules: &'w Rules,
        size: usize,
        cards: &RangeInclusive<i64>,
        watch: &'w Watch<'w>,
    ) -> Option<Self> {
        let largest = cards
            .start()
            .unsigned_abs()
            .max(cards.end().unsigned_abs())
            .max(2);
        let fits =
            size <= MOST_CARDS && largest < 1 << 30 && largest.checked_pow(size as u32)? < 1 << 50;
        (fits && rules.combine_freely()).then(|| match whole::fits(rules) && *cards.start() >= 0 {
            true => Self::Natural(Subsets::new(rules, watch)),
            false => Self::Rational(Subsets::new(rules, watch)),
        })
    }

    /// The memory that the shared tables take.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Natural(subsets) => subsets.bytes.load(Relaxed),
            Self::Rational(subsets) => subsets.bytes.load(Relaxed),
        }
    }

    /// For each of `targets`, whether the sorted `hand` can hit it.
    pub fn hits(&self, hand: &[i64], targets: &RangeInclusive<i64>) -> Result<Vec<bool>, Stop> {
        let width = targets.end().abs_diff(*targets.start()) as usize + 1;
        let mut marks = Marks {
            first: *targets.start(),
            last: *targets.end(),
            hit: vec![false; width + 1],
        };
        let cards =
            std::array::from_fn(|index| hand.get(index).map_or(i32::MAX, |&card| card as i32));
        match self {
            Self::Natural(subsets) => subsets.mark(cards, &mut marks)?,
            Self::Rational(subsets) => subsets.mark(cards, &mut marks)?,
        }
        marks.hit.truncate(width);
        Ok(marks.hit)
    }
}

/// The targets that were hit. One more place at the end takes every other value, with no branch.
pub(crate) struct Marks {
    first: i64,
    last: i64,
    hit: Vec<bool>,
}

impl Marks {
    #[inline(always)]
    fn mark(&mut self, value: i64) {
        let place = (value.wrapping_sub(self.first) as u64).min(self.hit.len() as u64 - 1);
        self.hit[place as usize] = true;
    }
}

pub(crate) trait Value: Sized + Clone {
    fn card(card: i32) -> Self;
    fn integer(&self) -> Option<i64>;
    /// Shows `found` the result of every legal step between two values.
    fn steps(&self, other: &Self, rules: &Rules, found: impl FnMut(Self));
    fn sort_distinct(values: &mut Vec<Self>);

    /// Marks the results of every step between this value and one of the sorted `others`.
    fn mark_steps(&self, others: &[Self], rules: &Rules, marks: &mut Marks) {
        mark_every_step(self, others, rules, marks);
    }
}

fn mark_every_step<V: Value>(value: &V, others: &[V], rules: &Rules, marks: &mut Marks) {
    for other in others {
        value.steps(other, rules, |result| {
            result
                .integer()
                .into_iter()
                .for_each(|result| marks.mark(result))
        });
    }
}

impl Value for u64 {
    fn card(card: i32) -> Self {
        card as u64
    }

    fn integer(&self) -> Option<i64> {
        Some(*self as i64)
    }

    #[inline(always)]
    fn steps(&self, other: &Self, rules: &Rules, mut found: impl FnMut(Self)) {
        let floor = rules.intermediates.floor().unwrap_or(0) as u64;
        whole::each_step(*self.max(other), *self.min(other), floor, |_, value| {
            found(value)
        });
    }

    fn sort_distinct(values: &mut Vec<Self>) {
        values.sort_unstable();
        values.dedup();
    }

    /// Each operator reaches the targets from only one stretch of the sorted values.
    fn mark_steps(&self, others: &[Self], rules: &Rules, marks: &mut Marks) {
        if marks.first < 1 || *self == 0 {
            return mark_every_step(self, others, rules, marks);
        }
        let (a, first, last) = (*self, marks.first as u64, marks.last as u64);
        let between = |lo: u64, hi: u64| {
            let rest = &others[others.partition_point(|&b| b < lo)..];
            rest.iter().copied().take_while(move |&b| b <= hi)
        };
        for b in between(a.saturating_sub(last), a + last) {
            marks.mark((a + b) as i64);
            marks.mark(a.abs_diff(b) as i64);
        }
        others
            .iter()
            .map(|b| a * b)
            .take_while(|&product| product <= last)
            .for_each(|product| marks.mark(product as i64));
        // Below 2^50, the rounded product with the reciprocal is the quotient, if there is one.
        let reciprocal = 1.0 / a as f64;
        for b in between(a.saturating_mul(first), a.saturating_mul(last)) {
            let quotient = (b as i64 as f64 * reciprocal + 0.5) as i64;
            marks.mark(if quotient * a as i64 == b as i64 {
                quotient
            } else {
                0
            });
        }
        for &b in others
            .iter()
            .take_while(|&&b| b.saturating_mul(first) <= a)
            .filter(|&&b| b > 0 && a.is_multiple_of(b))
        {
            marks.mark((a / b) as i64);
        }
    }
}

impl Value for Fraction<i64> {
    fn card(card: i32) -> Self {
        Self::whole(card.into())
    }

    fn integer(&self) -> Option<i64> {
        self.to_integer()
    }

    #[inline(always)]
    fn steps(&self, other: &Self, rules: &Rules, mut found: impl FnMut(Self)) {
        for op in Op::ALL.into_iter().filter(|&op| rules.allows(op)) {
            let results = [
                self.apply(op, other),
                (!op.commutes()).then(|| other.apply(op, self)).flatten(),
            ];
            results
                .into_iter()
                .filter_map(|result| result?.into_step(rules.intermediates))
                .for_each(&mut found);
        }
    }

    fn sort_distinct(values: &mut Vec<Self>) {
        values.sort_unstable_by(Self::compare);
        values.dedup_by(|a, b| a.compare(b).is_eq());
    }
}

pub(crate) struct Subsets<'w, V> {
    rules: &'w Rules,
    watch: &'w Watch<'w>,
    tables: OnceMap<Cards, Result<Box<[V]>, Stop>>,
    memory: Lease<'w>,
    bytes: AtomicUsize,
}

impl<'w, V: Value> Subsets<'w, V> {
    fn new(rules: &'w Rules, watch: &'w Watch<'w>) -> Self {
        Self {
            rules,
            watch,
            tables: OnceMap::default(),
            memory: watch.lease(),
            bytes: AtomicUsize::new(0),
        }
    }

    fn mark(&self, hand: Cards, marks: &mut Marks) -> Result<(), Stop> {
        let mut alone = Vec::new();
        if hand[1] == i32::MAX {
            alone.push(self.table(hand)?);
        }
        for (side, other) in halves(hand) {
            let (sides, others) = (self.table(side)?, self.table(other)?);
            if sides.len() * others.len() > 1 << 14 {
                self.watch.check()?;
            }
            sides
                .iter()
                .for_each(|side| side.mark_steps(others, self.rules, marks));
            alone.extend(
                [sides, others]
                    .into_iter()
                    .filter(|_| self.rules.usage == Usage::Any),
            );
        }
        for values in alone {
            values
                .iter()
                .filter_map(V::integer)
                .for_each(|value| marks.mark(value));
        }
        self.watch.check()
    }

    /// The sorted values of some cards, all of them used.
    fn table(&self, cards: Cards) -> Result<&[V], Stop> {
        let build = || {
            let (mut values, scratch) = (Vec::new(), self.watch.lease());
            values.extend((cards[1] == i32::MAX).then(|| V::card(cards[0])));
            for (side, other) in halves(cards) {
                let (sides, others) = (self.table(side)?, self.table(other)?);
                scratch.reserve(&mut values, 6 * sides.len() * others.len(), size_of::<V>())?;
                for side in sides {
                    others.iter().for_each(|other| {
                        side.steps(other, self.rules, |value| values.push(value))
                    });
                }
            }
            V::sort_distinct(&mut values);
            let bytes = 256 + size_of_val(&values[..]);
            self.memory.grow(bytes)?;
            self.bytes.fetch_add(bytes, Relaxed);
            self.watch.check()?;
            Ok(Box::from(&values[..]))
        };
        self.tables
            .get_or_init(cards, build)
            .as_ref()
            .map(|values| &**values)
            .map_err(|stop| *stop)
    }
}

/// Each different way to cut sorted cards in two, the smaller half first.
fn halves(cards: Cards) -> impl Iterator<Item = (Cards, Cards)> {
    let size = cards.iter().filter(|&&card| card != i32::MAX).count();
    let twins: usize = (1..size)
        .filter(|&index| cards[index] == cards[index - 1])
        .map(|index| 1 << index)
        .sum();
    let pick = move |set: usize| {
        let mut chosen = super::grammar::bits_of(set as u64).map(|index| cards[index]);
        std::array::from_fn(|_| chosen.next().unwrap_or(i32::MAX))
    };
    (1..1usize << size)
        .filter(move |set| set & twins & !(set << 1) == 0 && 2 * set.count_ones() as usize <= size)
        .map(move |set| {
            (
                2 * set.count_ones() as usize,
                pick(set),
                pick(((1 << size) - 1) ^ set),
            )
        })
        .filter(move |(twice, side, other)| *twice < size || side <= other)
        .map(|(_, side, other)| (side, other))
}
