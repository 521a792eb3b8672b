//! The hands of a deal: all of them in order, how many there are, and one at random.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::{Deals, Deck};
use crate::dice::Dice;
use crate::puzzle::hand::MAX_CARDS;
use crate::{Error, Hand, Rules};

pub(super) type Cards = SmallVec<[i64; 6]>;

pub(super) struct Hands {
    size: usize,
    /// Whether the same numbers in another order are another hand.
    pub ordered: bool,
    /// From the lowest card to the highest.
    pub range: RangeInclusive<i64>,
    /// The sorted cards, for a deck that can run out.
    cards: Option<Vec<i64>>,
}

impl Hands {
    /// Refuses a deal that is empty, or that the rules have no meaning for.
    pub fn new(deals: &Deals, rules: &Rules) -> Result<Self, Error> {
        let size = deals.size;
        let (range, cards) = match &deals.deck {
            Deck::Range(range) => (range.clone(), None),
            Deck::Cards(cards) => {
                let mut cards = cards.clone();
                cards.sort_unstable();
                (
                    *cards.first().unwrap_or(&0)..=*cards.last().unwrap_or(&0),
                    Some(cards),
                )
            }
        };
        let fault = match &cards {
            _ if !(1..=MAX_CARDS).contains(&size) => {
                format!("a hand has 1 to {MAX_CARDS} numbers, not {size}")
            }
            Some(cards) if cards.len() < size => {
                format!("a deck of {} cannot deal a hand of {size}", cards.len())
            }
            _ if range.is_empty() || deals.targets.is_empty() => {
                "a range ends before it starts".into()
            }
            _ => {
                rules.validate_hand(&vec![(*range.start()).into(); size])?;
                return Ok(Self {
                    size,
                    ordered: rules.keeps_order(),
                    range,
                    cards,
                });
            }
        };
        Err(Error::Rules(fault))
    }

    /// How many hands there are; exact up to 2^53 or so.
    pub fn count(&self) -> f64 {
        let choose = |n: f64, k: usize| {
            (0..k).fold(1.0, |ways, i| {
                (ways * (n - i as f64) / (i + 1) as f64).round()
            })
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
                    if self.ordered {
                        choose(size as f64, copies)
                    } else {
                        1.0
                    }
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
    }

    /// The lowest card above `after` that can follow `hand`.
    fn next_card(&self, hand: &[i64], after: Option<i64>) -> Option<i64> {
        let floor = hand
            .last()
            .filter(|_| !self.ordered)
            .unwrap_or(self.range.start());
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

    /// A hand as it would fall from a shuffled deck.
    pub fn deal(&self, dice: &mut Dice) -> Cards {
        let Some(cards) = &self.cards else {
            return (0..self.size).map(|_| dice.within(&self.range)).collect();
        };
        let mut deck = cards.clone();
        dice.shuffle(&mut deck, self.size);
        deck[..self.size].into()
    }
}

pub(super) fn to_hand(cards: &[i64]) -> Result<Hand, Error> {
    Hand::new(cards.iter().copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_of_the_whole_deck_is_listed_without_trying_every_subset() {
        let deals = Deals::new(60, Deck::Cards((1..=60).collect()), 0..=0);
        assert_eq!(
            Hands::new(&deals, &Rules::default()).unwrap().all().count(),
            1
        );
    }

    #[test]
    fn the_count_matches_the_list() {
        for deck in [Deck::Range(-1..=3), Deck::Cards(vec![5, 1, 1, 2, 1, 5, 9])] {
            for (size, in_order) in (1..=5).flat_map(|size| [(size, false), (size, true)]) {
                let rules = Rules {
                    in_order,
                    ..Rules::default()
                };
                let hands = Hands::new(&Deals::new(size, deck.clone(), 0..=0), &rules).unwrap();
                let all: Vec<Cards> = hands.all().collect();
                assert!(all.is_sorted_by(|a, b| a < b));
                assert_eq!(
                    all.len() as f64,
                    hands.count(),
                    "{deck:?} {size} {in_order}"
                );
            }
        }
    }
}
