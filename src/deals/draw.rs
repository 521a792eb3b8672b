//! The ways to draw so many cards from a deck.

use std::ops::RangeInclusive;

use super::Deck;
use super::hands::Cards;
use crate::dice::Dice;

pub(super) struct Draw {
    pub size: usize,
    ordered: bool,
    /// From the lowest card to the highest.
    pub range: RangeInclusive<i64>,
    /// The sorted cards, for a deck that can run out.
    cards: Option<Vec<i64>>,
}

impl Draw {
    /// `size` of the deck's cards that lie `within` a range.
    pub fn new(deck: &Deck, within: RangeInclusive<i64>, size: usize, ordered: bool) -> Self {
        let (lowest, highest, cards) = match deck {
            Deck::Range(range) => (*range.start(), *range.end(), None),
            Deck::Cards(cards) => {
                let mut cards = cards.clone();
                cards.retain(|card| within.contains(card));
                cards.sort_unstable();
                let ends = [cards.first(), cards.last()].map(|card| *card.unwrap_or(&0));
                (ends[0], ends[1], Some(cards))
            }
        };
        Self {
            size,
            ordered,
            range: lowest.max(*within.start())..=highest.min(*within.end()),
            cards,
        }
    }

    /// How many cards there are, if they do not suffice.
    pub fn too_few_cards(&self) -> Option<usize> {
        let cards = self.cards.as_ref().map(Vec::len);
        let cards = cards.or(self.range.is_empty().then_some(0));
        cards.filter(|&cards| cards < self.size)
    }

    /// How many hands there are; exact up to 2^53 or so.
    pub fn count(&self) -> f64 {
        let choose = |n: f64, k: usize| {
            (0..k).fold(1.0, |ways, i| (ways * (n - i as f64) / (i + 1) as f64).round())
        };
        let Some(cards) = &self.cards else {
            let values = self.range.end().abs_diff(*self.range.start()) as f64 + 1.0;
            return match self.ordered {
                true => (0..self.size).map(|_| values).product(),
                false => choose(values + self.size as f64 - 1.0, self.size),
            };
        };
        // The hands of each size, from the values taken in so far.
        let mut ways = vec![0.0; self.size + 1];
        ways[0] = 1.0;
        for equal in cards.chunk_by(|a, b| a == b) {
            for size in (1..=self.size).rev() {
                let places = |copies| {
                    if self.ordered { choose(size as f64, copies) } else { 1.0 }
                };
                ways[size] += (1..=equal.len().min(size))
                    .map(|copies| ways[size - copies] * places(copies))
                    .sum::<f64>();
            }
        }
        ways[self.size]
    }

    /// Every hand, in dictionary order. Unless order matters, each is sorted.
    pub fn all(&self) -> impl Iterator<Item = Cards> + '_ {
        let mut hand = Cards::new();
        std::iter::from_fn(move || {
            // The card to move on from; none at the start, and when a place is first filled.
            let mut after = hand.pop();
            while hand.len() < self.size {
                match self.next_card(&hand, after.take()) {
                    Some(card) => hand.push(card),
                    None => after = Some(hand.pop()?),
                }
            }
            Some(hand.clone())
        })
        .fuse()
        .take(if self.size == 0 { 1 } else { usize::MAX })
    }

    /// The lowest card above `after` that can follow `hand`.
    fn next_card(&self, hand: &[i64], after: Option<i64>) -> Option<i64> {
        let floor = hand.last().filter(|_| !self.ordered).unwrap_or(self.range.start());
        let lowest = after.map_or(Some(*floor), |after| after.checked_add(1))?;
        let Some(cards) = &self.cards else {
            return Some(lowest).filter(|card| self.range.contains(card));
        };
        let higher = &cards[cards.partition_point(|&card| card < lowest)..];
        let held = |card: i64| hand.iter().filter(|&&other| other == card).count();
        let mut groups = higher.chunk_by(|a, b| a == b);
        let card = groups.find(|equal| held(equal[0]) < equal.len())?[0];
        // A sorted hand must leave enough cards above it, or the walk is spent on dead ends.
        let left = cards.len() - cards.partition_point(|&other| other < card) - held(card);
        (self.ordered || hand.len() + left >= self.size).then_some(card)
    }

    /// Adds the cards to `hand`, as they would fall from a shuffled deck.
    pub fn deal(&self, dice: &mut Dice, hand: &mut Cards) {
        let Some(cards) = &self.cards else {
            return hand.extend((0..self.size).map(|_| dice.within(&self.range)));
        };
        let mut deck = cards.clone();
        dice.shuffle(&mut deck, self.size);
        hand.extend_from_slice(&deck[..self.size]);
    }
}
