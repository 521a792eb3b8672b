//! The values of the small sets of up to six cards, and a filter of those of the larger ones.
//!
//! A set of cards is a bit mask below 64. So a word has one bit for each set, and speaks of many at once.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::steps::steps;
use crate::search::core::{Grammar, HALVES, bits_of, first};

pub(super) const MOST_CARDS: usize = 6;
/// The most cards whose values are listed.
const LISTED: usize = 3;
const FILTER_SLOTS: usize = 2048;

/// For each size, one bit for each set of that many cards.
const SETS: [u64; MOST_CARDS + 1] = {
    let (mut sets, mut set) = ([0; MOST_CARDS + 1], 0u32);
    while set < 1 << MOST_CARDS {
        sets[set.count_ones() as usize] |= 1 << set;
        set += 1;
    }
    sets
};

pub(super) struct Lists<'g> {
    grammar: &'g Grammar<'g>,
    /// No step is lower.
    pub floor: u64,
    /// The cards, and then the lists.
    pub values: Vec<u64>,
    /// For each set, the place of its list.
    pub places: [Range<usize>; 1 << MOST_CARDS],
    /// For each value modulo its length, the sets that may make it.
    filter: Box<[u64; FILTER_SLOTS]>,
    /// The sets of up to this many cards are in the filter, and these sets are not.
    filtered: usize,
    unfiltered: u64,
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
        };
        for (at, card) in grammar.cards().iter().enumerate() {
            lists.values.extend(card.to_i64().map(|card| card as u64));
            lists.register(1 << at, at..at + 1);
        }
        lists
    }

    /// A bit for each set of `size` cards in the hand.
    pub fn sets(&self, size: usize) -> u64 {
        SETS[size] & first(1 << self.grammar.size())
    }

    /// A bit for each set that may make `value`.
    #[inline(always)]
    pub fn makers(&self, value: u64) -> u64 {
        self.filter[value as usize % FILTER_SLOTS] | self.unfiltered
    }

    /// The smaller half of each way to cut a set, but for those that swapping equal cards makes of another.
    #[inline]
    fn sides(&self, set: usize) -> impl Iterator<Item = usize> + use<> {
        let twins = self.grammar.twins.0 as usize;
        bits_of(HALVES[set]).filter(move |side| side & twins & (set ^ side) << 1 == 0)
    }

    /// Puts the sets of up to `size` cards in the filter.
    pub fn filter_up_to(&mut self, size: usize) {
        while self.filtered < size {
            self.filtered += 1;
            self.unfiltered &= !SETS[self.filtered];
            for set in bits_of(self.sets(self.filtered)) {
                if self.filtered > LISTED { self.note(set) } else { self.list(set) }
            }
        }
    }

    /// Every value of a set.
    #[cold]
    pub fn values_of(&mut self, set: usize) -> Vec<u64> {
        if self.places[set].is_empty() {
            self.filter_up_to(LISTED);
            self.list(set);
        }
        self.values[self.places[set].clone()].to_vec()
    }

    /// Makes a stretch of the values the list of a set, and notes each in the filter.
    fn register(&mut self, set: usize, list: Range<usize>) {
        for &value in &self.values[list.clone()] {
            self.filter[value as usize % FILTER_SLOTS] |= 1 << set;
        }
        self.places[set] = list;
    }

    /// Lists a set whose halves are listed, with few repeats.
    fn list(&mut self, set: usize) {
        let start = self.values.len();
        let pairs = |side: usize| self.places[side].len() * self.places[set ^ side].len();
        self.values.resize(start + 4 * bits_of(HALVES[set]).map(pairs).sum::<usize>(), 0);
        let mut len = start;
        // Every result is written, and kept by moving on if it is legal and not the last one of its
        // remainder. That drops most repeats, and has no branch to mispredict.
        let mut recent = [u64::MAX; 64];
        for side in self.sides(set) {
            let values = &mut self.values[..];
            for a in self.places[side].clone() {
                for b in self.places[set ^ side].clone() {
                    for (is_whole, value) in steps(values[a], values[b]) {
                        let slot = &mut recent[value as usize % 64];
                        let is_legal = is_whole & (value >= self.floor);
                        values[len] = value;
                        len += usize::from(is_legal & (*slot != value));
                        *slot = select_unpredictable(is_legal, value, *slot);
                    }
                }
            }
        }
        self.values.truncate(len);
        self.register(set, start..len);
    }

    /// Puts a set in the filter that has too many values to list.
    fn note(&mut self, set: usize) {
        for side in self.sides(set) {
            for &a in &self.values[self.places[side].clone()] {
                for &b in &self.values[self.places[set ^ side].clone()] {
                    for (is_whole, value) in steps(a, b) {
                        self.filter[value as usize % FILTER_SLOTS] |= u64::from(is_whole) << set;
                    }
                }
            }
        }
    }
}
