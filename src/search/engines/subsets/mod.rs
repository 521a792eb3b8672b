//! Which targets each of many hands can hit, with every smaller set of cards worked out once.

mod natural;
mod rational;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::run::{Lease, Watch};
use crate::search::core::tables::OnceMap;
use crate::search::core::{Features, bound};
use crate::{Rules, Stop, Usage};
use natural::{Naturals, SHIFTED};
use rational::Rationals;

pub(crate) const ACCEPTS: Features = Features::of(&[
    Features::ANY_CARDS,
    Features::WHOLE_STEPS,
    Features::STEP_FLOOR,
    Features::FEWER_OPS,
]);

const MOST_CARDS: usize = 7;

/// Sorted cards, with `i32::MAX` in the places left over.
type Cards = [i32; MOST_CARDS];

/// The hands of one census share one of these.
pub(crate) enum SubsetTables<'w> {
    Natural(Subsets<'w, Naturals>),
    Rational(Subsets<'w, Rationals>),
}

impl<'w> SubsetTables<'w> {
    /// `None` unless the values of any `size` cards from the range `cards` are narrow enough.
    pub fn new(
        rules: &'w Rules,
        in_naturals: bool,
        size: usize,
        cards: &RangeInclusive<i64>,
        watch: &'w Watch<'w>,
    ) -> Option<Self> {
        let largest = cards.start().unsigned_abs().max(cards.end().unsigned_abs()) as f64;
        let bound = bound::weight((largest, 1.0)).powi(size as i32);
        let fits =
            size <= MOST_CARDS && largest < f64::from(1 << 30) && bound < (1u64 << 50) as f64;
        fits.then(|| match in_naturals && *cards.start() >= 0 {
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
            low: Default::default(),
        };
        let cards =
            std::array::from_fn(|index| hand.get(index).map_or(i32::MAX, |&card| card as i32));
        match self {
            Self::Natural(subsets) => subsets.mark(cards, &mut marks)?,
            Self::Rational(subsets) => subsets.mark(cards, &mut marks)?,
        }
        marks.hit.truncate(width);
        if marks.are_low() {
            for (hit, target) in marks.hit.iter_mut().zip(marks.first as usize..) {
                *hit |= marks.low[target / 64] >> (target % 64) & 1 == 1;
            }
        }
        Ok(marks.hit)
    }
}

/// The targets that were hit. One more place at the end takes every other value, with no branch.
pub(crate) struct Marks {
    first: i64,
    last: i64,
    hit: Vec<bool>,
    /// More hits, one bit for each value from 0, where the targets [are low](Marks::are_low).
    low: [u64; SHIFTED as usize / 64],
}

impl Marks {
    fn are_low(&self) -> bool {
        self.first >= 1 && self.last < SHIFTED as i64
    }

    #[inline(always)]
    fn mark(&mut self, value: i64) {
        let place = (value.wrapping_sub(self.first) as u64).min(self.hit.len() as u64 - 1);
        self.hit[place as usize] = true;
    }
}

/// The distinct values of some cards, all of them used.
pub(crate) trait ValueSet: Sized {
    type Value;

    fn card(card: i32) -> Self::Value;
    fn integer(value: &Self::Value) -> Option<i64>;
    /// Adds the result of every legal step between two values.
    fn steps(a: &Self::Value, b: &Self::Value, rules: &Rules, found: &mut Vec<Self::Value>);
    fn new(values: Vec<Self::Value>) -> Self;
    fn values(&self) -> &[Self::Value];

    fn mark_values(&self, marks: &mut Marks) {
        mark_each::<Self>(self.values(), marks);
    }

    /// Marks the result of every step between a value of this set and one of `others`.
    fn mark_steps(&self, others: &Self, rules: &Rules, marks: &mut Marks) {
        mark_every_step(self, others, rules, marks);
    }
}

fn mark_each<S: ValueSet>(values: &[S::Value], marks: &mut Marks) {
    values
        .iter()
        .filter_map(S::integer)
        .for_each(|value| marks.mark(value));
}

fn mark_every_step<S: ValueSet>(sides: &S, others: &S, rules: &Rules, marks: &mut Marks) {
    let mut results = Vec::new();
    for side in sides.values() {
        for other in others.values() {
            results.clear();
            S::steps(side, other, rules, &mut results);
            mark_each::<S>(&results, marks);
        }
    }
}

pub(crate) struct Subsets<'w, S> {
    rules: &'w Rules,
    watch: &'w Watch<'w>,
    sets: OnceMap<Cards, Result<S, Stop>>,
    memory: Lease<'w>,
    bytes: AtomicUsize,
}

impl<'w, S: ValueSet> Subsets<'w, S> {
    fn new(rules: &'w Rules, watch: &'w Watch<'w>) -> Self {
        Self {
            rules,
            watch,
            sets: OnceMap::default(),
            memory: watch.lease(),
            bytes: AtomicUsize::new(0),
        }
    }

    fn mark(&self, hand: Cards, marks: &mut Marks) -> Result<(), Stop> {
        if hand[1] == i32::MAX {
            self.set(hand)?.mark_values(marks);
        }
        for (side, other) in halves(hand) {
            let (sides, others) = (self.set(side)?, self.set(other)?);
            if sides.values().len() * others.values().len() > 1 << 14 {
                self.watch.check()?;
            }
            sides.mark_steps(others, self.rules, marks);
            if self.rules.usage == Usage::Any {
                sides.mark_values(marks);
                others.mark_values(marks);
            }
        }
        self.watch.check()
    }

    fn set(&self, cards: Cards) -> Result<&S, Stop> {
        let build = || {
            let (mut values, scratch) = (Vec::new(), self.watch.lease());
            values.extend((cards[1] == i32::MAX).then(|| S::card(cards[0])));
            for (side, other) in halves(cards) {
                let (sides, others) = (self.set(side)?.values(), self.set(other)?.values());
                scratch.reserve(
                    &mut values,
                    6 * sides.len() * others.len(),
                    size_of::<S::Value>(),
                )?;
                for side in sides {
                    others
                        .iter()
                        .for_each(|other| S::steps(side, other, self.rules, &mut values));
                }
            }
            let set = S::new(values);
            let bytes = 256 + size_of::<S>() + size_of_val(set.values());
            self.memory.grow(bytes)?;
            self.bytes.fetch_add(bytes, Relaxed);
            self.watch.check().map(|()| set)
        };
        self.sets
            .get_or_init(cards, build)
            .as_ref()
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
        let mut chosen =
            crate::search::core::grammar::bits_of(set as u64).map(|index| cards[index]);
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
