//! Which targets each of many hands can hit, with every smaller set of cards worked out once.

use std::ops::RangeInclusive;

use super::marks::{Marks, SHIFTED, ValueSet};
use super::table::table;
use crate::run::{Lease, Watch};
use crate::search::core::{OnceMap, Twins, bits_of, bound, count, first};
use crate::{Rules, Stop, Usage};

const MOST_CARDS: usize = 7;

/// Sorted cards, with `i32::MAX` in the places left over.
type Cards = [i32; MOST_CARDS];

/// The hands of one census share one of these.
pub(crate) struct SubsetTables<'w> {
    usage: Usage,
    floor: u64,
    watch: &'w Watch<'w>,
    sets: OnceMap<Cards, Result<ValueSet, Stop>>,
    pub memory: Lease<'w>,
}

impl<'w> SubsetTables<'w> {
    /// `None` unless every step is natural, the values of any `size` cards from the range `cards` are narrow enough, and the
    /// `targets` are low.
    pub fn new(
        rules: &Rules,
        size: usize,
        [cards, targets]: [&RangeInclusive<i64>; 2],
        watch: &'w Watch<'w>,
    ) -> Option<Self> {
        let bound = bound::weight((*cards.end() as f64, 1.0)).powi(size as i32);
        let fits = super::ACCEPTS.covers(rules)
            && size <= MOST_CARDS
            && *cards.start() >= 0
            && *cards.end() < 1 << 30
            && bound < (1u64 << 50) as f64
            && *targets.start() > 0
            && *targets.end() < SHIFTED as i64;
        fits.then_some(Self {
            usage: rules.usage,
            floor: rules.intermediates.floor()? as u64,
            watch,
            sets: OnceMap::default(),
            memory: watch.lease(),
        })
    }

    /// For each of `targets`, whether the sorted `hand` can hit it.
    pub fn hits(&self, hand: &[i64], targets: &RangeInclusive<i64>) -> Result<Vec<bool>, Stop> {
        let mut marks = Marks::new(targets);
        let cards =
            std::array::from_fn(|index| hand.get(index).map_or(i32::MAX, |&card| card as i32));
        if hand.len() == 1 {
            self.set(cards)?.mark_shifted(0, &mut marks);
        }
        for (side, other) in halves(cards) {
            let (sides, others) = (self.set(side)?, self.set(other)?);
            self.watch.spend(sides.values().len() * others.values().len() / 4)?;
            sides.values().iter().for_each(|&side| others.mark_steps_with(side, &mut marks));
            if self.usage == Usage::Any {
                sides.mark_shifted(0, &mut marks);
                others.mark_shifted(0, &mut marks);
            }
        }
        self.watch.check().map(|()| marks.into_hits())
    }

    fn set(&self, cards: Cards) -> Result<&ValueSet, Stop> {
        let build = || {
            let values = |half| self.set(half).map(ValueSet::values);
            let halves = halves(cards).map(|(side, other)| Ok((values(side)?, values(other)?)));
            let halves = halves.collect::<Result<Vec<_>, _>>()?;
            let card = (cards[1] == i32::MAX).then_some(cards[0] as u64).into_iter();
            let set = ValueSet::new(table(&halves, self.floor..u64::MAX, card, self.watch)?);
            self.memory.grow(256 + size_of::<ValueSet>() + size_of_val(set.values()))?;
            self.watch.check().map(|()| set)
        };
        self.sets.get_or_init(cards, build).as_ref().map_err(|stop| *stop)
    }
}

/// Each different way to cut sorted cards in two, the smaller half first.
fn halves(cards: Cards) -> impl Iterator<Item = (Cards, Cards)> {
    let size = cards.iter().filter(|&&card| card != i32::MAX).count();
    let (twins, all) = (Twins::of(&cards[..size]), first(size));
    let pick = move |set| {
        let mut chosen = bits_of(set).map(|index| cards[index]);
        std::array::from_fn(|_| chosen.next().unwrap_or(i32::MAX))
    };
    let sides = twins.subsets(all, 1..=size / 2);
    let once =
        sides.filter(move |&side| 2 * count(side) < size || side <= twins.canonical(all ^ side));
    once.map(move |side| (pick(side), pick(all ^ side)))
}
