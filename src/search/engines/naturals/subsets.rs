//! The values of every smaller set of a hand's cards, each worked out once. The hands of a census
//! share them.

use std::ops::RangeInclusive;

use itertools::Itertools;
use smallvec::SmallVec;

use super::marks::{Marks, SHIFTED, ValueSet};
use super::table::table;
use crate::run::{Lease, Watch};
use crate::search::core::{OnceMap, Reach, Reached, Twins, bits_of, count, first};
use crate::{Number, Rules, Stop, Usage};

/// Sorted.
type Cards = SmallVec<[i64; 6]>;

/// A larger hand is worth threads, and has too many values for a census to list them all.
const MOST_CARDS: usize = 7;

/// The values alone, of a hand that [fits](super::fits). It keeps to a bound on steps too.
pub(crate) fn reach(reach: &Reach, found: &mut Reached, watch: &Watch) -> Result<(), Stop> {
    let cards = reach.cards.iter().filter_map(Number::to_i64).sorted().collect();
    let range = reach.range.clone().unwrap_or(0..=i64::MAX);
    let mut values = SubsetTables::new(reach.rules, watch).up_to(&cards, *range.end())?;
    values.retain(|&value| range.contains(&(value as i64)));
    watch.lease().grow(values.len() * reach.bytes_each(0))?;
    found.extend(values.into_iter().map(|value| (value.into(), None)));
    Ok(())
}

pub(crate) struct SubsetTables<'w> {
    rules: &'w Rules,
    watch: &'w Watch<'w>,
    sets: OnceMap<Cards, Result<ValueSet, Stop>>,
    pub memory: Lease<'w>,
}

impl<'w> SubsetTables<'w> {
    fn new(rules: &'w Rules, watch: &'w Watch<'w>) -> Self {
        Self { rules, watch, sets: OnceMap::default(), memory: watch.lease() }
    }

    /// For all the hands of `size` from a range of `cards`, if they [fit](super::fits) and every step
    /// is natural.
    pub fn for_census(
        rules: &'w Rules,
        size: usize,
        cards: &RangeInclusive<i64>,
        watch: &'w Watch<'w>,
    ) -> Option<Self> {
        let fits = size <= MOST_CARDS
            && *cards.start() >= 0
            && super::fits(&vec![(*cards.end()).into(); size]);
        (fits && super::takes_every_step(rules)).then(|| Self::new(rules, watch))
    }

    /// For each of `targets`, whether the hand can hit it.
    pub fn hits(&self, hand: &Cards, targets: &RangeInclusive<i64>) -> Result<Vec<bool>, Stop> {
        if hand.len() == 1 || *targets.start() < 1 || *targets.end() >= SHIFTED as i64 {
            let values = self.up_to(hand, *targets.end())?;
            return Ok(targets
                .clone()
                .map(|target| values.binary_search(&(target as u64)).is_ok())
                .collect());
        }
        let mut marks = Marks::new(targets);
        for (sides, others) in self.halves(hand)? {
            self.watch.spend(sides.sorted.len() * others.sorted.len() / 4)?;
            sides.sorted.iter().for_each(|&side| others.mark_steps_with(side, &mut marks));
            if self.rules.usage == Usage::Any {
                sides.mark_shifted(0, &mut marks);
                others.mark_shifted(0, &mut marks);
            }
        }
        Ok(marks.into_hits())
    }

    /// The results of a whole hand, ascending: at least those up to `highest`.
    fn up_to(&self, hand: &Cards, highest: i64) -> Result<Vec<u64>, Stop> {
        if hand.len() > MOST_CARDS {
            let without = |at: usize| Cards::from([&hand[..at], &hand[at + 1..]].concat());
            self.watch.map(&Vec::from_iter((0..hand.len()).map(without)), |cards| self.set(cards));
        }
        self.values(hand, highest, self.rules.usage)
    }

    fn set(&self, cards: &Cards) -> Result<&ValueSet, Stop> {
        let build = || {
            let set = ValueSet::new(self.values(cards, i64::MAX, Usage::All)?);
            self.memory.grow(256 + size_of::<ValueSet>() + size_of_val(&set.sorted[..]))?;
            Ok(set)
        };
        self.sets.get_or_init(cards, build).as_ref().map_err(|stop| *stop)
    }

    fn values(&self, cards: &Cards, highest: i64, usage: Usage) -> Result<Vec<u64>, Stop> {
        let halves = self
            .halves(cards)?
            .into_iter()
            .map(|(sides, others)| (&*sides.sorted, &*others.sorted))
            .collect_vec();
        let with_fewer = halves
            .iter()
            .filter(|_| usage == Usage::Any)
            .flat_map(|&(sides, others)| sides.iter().chain(others));
        let card = (cards.len() == 1).then_some(cards[0] as u64);
        let bound = cards.iter().map(|&card| card.max(2)).product::<i64>();
        let max_step = self.rules.max_step.as_ref().and_then(Number::to_i64).unwrap_or(bound);
        let floor = self.rules.intermediates.floor().unwrap_or(0);
        let legal = floor as u64..bound.min(max_step).min(highest).max(0) as u64 + 1;
        table(&halves, legal, with_fewer.copied().chain(card), self.watch)
    }

    /// The values of both halves, for each different way to cut the cards in two. The smaller comes first.
    fn halves(&self, cards: &Cards) -> Result<Vec<(&ValueSet, &ValueSet)>, Stop> {
        let (twins, size, all) = (Twins::of(cards), cards.len(), first(cards.len()));
        let set = |set| self.set(&bits_of(set).map(|at| cards[at]).collect());
        let sides = twins.subsets(all, 1..=size / 2);
        let once =
            sides.filter(|&side| 2 * count(side) < size || side <= twins.canonical(all ^ side));
        once.map(|side| Ok((set(side)?, set(all ^ side)?))).collect()
    }
}
