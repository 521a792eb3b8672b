//! The values of the small sets of up to six cards, and a filter of those of the larger ones.
//!
//! A set of cards is a bit mask below 64. So a word has one bit for each set, and speaks of many at once.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::slots::{FILTER_SLOTS, LANES, slot, slots};
use super::steps::steps;
use crate::search::core::{Grammar, HALVES, bits_of, dispatch, first, simd};

pub(super) const MOST_CARDS: usize = 6;

/// For each size, one bit for each set of that many cards.
const SETS: [u64; MOST_CARDS + 1] = {
    let (mut sets, mut set) = ([0; MOST_CARDS + 1], 0u32);
    while set < 1 << MOST_CARDS {
        sets[set.count_ones() as usize] |= 1 << set;
        set += 1;
    }
    sets
};

/// For each set, a bit for each set of which it is [the smaller half](HALVES).
const WHOLES: [u64; 64] = {
    let (mut wholes, mut pair) = ([0; 64], 0);
    while pair < 64 * 64 {
        let (half, whole) = (pair / 64, pair % 64);
        wholes[half] |= (HALVES[whole] >> half & 1) << whole;
        pair += 1;
    }
    wholes
};

pub(super) struct Lists<'g> {
    grammar: &'g Grammar<'g>,
    /// No step is lower.
    pub floor: u64,
    /// The lists, each padded with its last value to fill whole vectors.
    pub values: Vec<u64>,
    /// For each set, the place of its list.
    pub places: [Range<usize>; 1 << MOST_CARDS],
    /// For each [slot], the sets that may make one of its values.
    filter: Box<[u64; FILTER_SLOTS]>,
    /// The sets of up to this many cards are in the filter, and these sets are not.
    filtered: usize,
    unfiltered: u64,
    /// By the leading zeros of a value, the sets whose [bound](crate::search::core::bound) is as long.
    as_high: [u64; 65],
}

impl<'g> Lists<'g> {
    pub fn new(grammar: &'g Grammar<'g>, floor: u64) -> Self {
        let mut lists = Self {
            grammar,

            floor,
            values: Vec::with_capacity(1024),
            places: [const { 0..0 }; _],
            filter: Box::new([0; _]),
            filtered: 1,
            unfiltered: !SETS[1],
            as_high: [0; _],
        };
        let mut bounds = [1; 1 << MOST_CARDS];
        for (at, card) in grammar.cards().iter().enumerate() {
            let card = card.to_i64().unwrap_or(0) as u64;
            lists.values.push(card);
            lists.register(1 << at, LANES * at);
            lists.filter[slot(card)] |= 1 << (1 << at);
            for set in 1 << at..2 << at {
                bounds[set] = bounds[set - (1 << at)] * card.max(2);
                lists.as_high[bounds[set].leading_zeros() as usize] |= 1 << set;
            }
        }
        for zeros in 1..lists.as_high.len() {
            lists.as_high[zeros] |= lists.as_high[zeros - 1];
        }
        lists
    }

    #[inline]
    pub fn card(&self, at: usize) -> u64 {
        self.values[LANES * at]
    }

    /// A bit for each set of `size` cards in the hand.
    pub fn sets(&self, size: usize) -> u64 {
        SETS[size] & first(1 << self.grammar.size())
    }

    /// A bit for each set that may make `value`.
    #[inline(always)]
    pub fn makers(&self, value: u64) -> u64 {
        let as_high = self.as_high[value.leading_zeros() as usize];
        (self.filter[slot(value)] | self.unfiltered) & as_high
    }

    /// A bit for each smaller half of `sets` that may have a step to `value` with the other half.
    ///
    /// This is the hot loop. Most sides have none, so all their values are tested with no branch.
    pub fn open_sides(&self, sets: u64, value: u64) -> u64 {
        dispatch!(simd::level_without_gathers(), simd => {
            let mut open = 0;
            for side in bits_of(bits_of(sets).fold(0, |sides, set| sides | HALVES[set])) {
                // Zero times anything is zero.
                let mut makers = if value == 0 { u64::MAX } else { self.unfiltered };
                for ys in vectors(&self.values, &self.places[side]) {
                    for &slot in slots(simd, value, ys).as_flattened() {
                        makers |= self.filter[slot];
                    }
                }
                open |= u64::from(makers & others(sets, side) != 0) << side;
            }
            open
        })
    }

    /// Puts the sets of up to `size` cards in the filter, for which the smaller ones are listed.
    pub fn filter_up_to(&mut self, size: usize) {
        while self.filtered < size {
            bits_of(self.sets(self.filtered)).for_each(|set| self.list(set));
            self.filtered += 1;
            self.note(self.sets(self.filtered));
            self.unfiltered &= !SETS[self.filtered];
        }
    }

    /// Every value of a set.
    #[cold]
    pub fn values_of(&mut self, set: usize) -> Vec<u64> {
        self.filter_up_to(set.count_ones() as usize);
        self.list(set);
        self.values[self.places[set].clone()].to_vec()
    }

    /// Makes the values from `start` on the list of a set.
    fn register(&mut self, set: usize, start: usize) {
        let (end, last) = (self.values.len(), self.values.last().copied().unwrap_or(0));
        self.places[set] = start..end;
        self.values.extend([last; LANES - 1]);
        self.values.truncate(end.next_multiple_of(LANES));
    }

    /// Lists a set whose halves are listed, with few repeats.
    fn list(&mut self, set: usize) {
        if !self.places[set].is_empty() {
            return;
        }
        let start = self.values.len();
        let pairs = |side: usize| self.places[side].len() * self.places[set ^ side].len();
        self.values.resize(start + 4 * bits_of(HALVES[set]).map(pairs).sum::<usize>(), 0);
        let mut len = start;
        // Every result is written, and kept by moving on if it is legal and not the last one of its
        // remainder. That drops most repeats, and has no branch to mispredict.
        let mut recent = [u64::MAX; 64];
        for side in sides(self.grammar, set) {
            let values = &mut self.values[..];
            for a in self.places[side].clone() {
                for b in self.places[set ^ side].clone() {
                    for (is_whole, value) in steps(values[a], values[b]) {
                        let last = &mut recent[value as usize % 64];
                        let is_legal = is_whole & (value >= self.floor);
                        values[len] = value;
                        len += usize::from(is_legal & (*last != value));
                        *last = select_unpredictable(is_legal, value, *last);
                    }
                }
            }
        }
        self.values.truncate(len);
        self.register(set, start);
    }

    /// Puts sets in the filter whose halves are listed.
    fn note(&mut self, sets: u64) {
        let (values, places, filter) = (&self.values, &self.places, &mut *self.filter);
        dispatch!(simd::level_without_gathers(), simd => for set in bits_of(sets) {
            for side in sides(self.grammar, set) {
                for &a in &values[places[side].clone()] {
                    for others in vectors(values, &places[set ^ side]) {
                        for slots in slots(simd, a, others) {
                            // Equal slots are common, and would each wait for the store before.
                            let words = slots.map(|slot| filter[slot] | 1 << set);
                            slots.into_iter().zip(words).for_each(|(slot, word)| filter[slot] = word);
                        }
                    }
                }
            }
        });
    }
}

/// The smaller half of each way to cut a set, but for those that swapping equal cards makes of another.
#[inline(always)]
fn sides(grammar: &Grammar, set: usize) -> impl Iterator<Item = usize> + use<> {
    let twins = grammar.twins.0 as usize;
    bits_of(HALVES[set]).filter(move |side| side & twins & (set ^ side) << 1 == 0)
}

/// What is left of each of `sets` that has `side` as its smaller half.
#[inline(always)]
pub(super) fn others(sets: u64, side: usize) -> u64 {
    // Taking a side out of a set subtracts its mask, and so shifts the set's bit.
    (sets & WHOLES[side]) >> side
}

#[inline(always)]
fn vectors<'v>(values: &'v [u64], list: &Range<usize>) -> &'v [[u64; LANES]] {
    &values.as_chunks().0[list.start / LANES..list.end.div_ceil(LANES)]
}
