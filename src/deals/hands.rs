//! The hands of a deal: all of them in order, how many there are, and one at random.

use std::ops::RangeInclusive;

use itertools::Itertools;
use smallvec::SmallVec;

use super::targets::Targets;
use super::{Deals, Deck};
use crate::dice::Dice;
use crate::puzzle::hand::MAX_CARDS;
use crate::{Error, Hand, Rules};

pub(super) type Cards = SmallVec<[i64; 6]>;

/// In Countdown, a tile above this is a large one.
const LARGEST_SMALL: i64 = 10;

pub(super) struct Hands {
    /// Whether the same numbers in another order are another hand.
    pub ordered: bool,
    /// From the lowest card to the highest.
    pub range: RangeInclusive<i64>,
    /// How many hands there are; exact up to 2^53 or so.
    pub count: f64,
    /// For each size of hand, its small cards and its large ones. Where the deal does not tell
    /// them apart, none counts as large.
    sizes: Vec<[Draw; 2]>,
}

impl Hands {
    /// Refuses a deal that is empty, or that the rules have no meaning for.
    pub fn new(deals: &Deals, rules: &Rules) -> Result<Self, Error> {
        let ordered = rules.keeps_order();
        let (fewest, most) = deals.sizes.clone().into_inner();
        let refuse = |fault: String| Err(Error::Rules(fault));
        let is_unfit = |size: &usize| !(1..=MAX_CARDS).contains(size);
        if let Some(size) = [most, fewest].into_iter().find(is_unfit) {
            return refuse(format!("a hand has 1 to {MAX_CARDS} numbers, not {size}"));
        }
        let whole = Draw::new(&deals.deck, i64::MIN..=i64::MAX, most, ordered);
        if whole.range.is_empty() || deals.targets.is_empty() || fewest > most {
            return refuse("a range ends before it starts".into());
        }
        if Targets::of(deals).0.is_empty() {
            return refuse("every target is held out".into());
        }
        if let Some(cards) = whole.too_few_cards() {
            return refuse(format!("a deck of {cards} cannot deal a hand of {most}"));
        }
        let large = deals.large.unwrap_or(0);
        if large > fewest {
            return refuse(format!("a hand of {fewest} cannot hold {large} large numbers"));
        }
        if deals.large.is_some() && ordered {
            return refuse("large numbers are dealt only where the order does not matter".into());
        }
        let highest = deals.large.map_or(i64::MAX, |_| LARGEST_SMALL);
        let mut sizes = Vec::new();
        for size in fewest..=most {
            rules.validate_hand(&vec![(*whole.range.start()).into(); size])?;
            let draws = [
                Draw::new(&deals.deck, i64::MIN..=highest, size - large, ordered),
                Draw::new(&deals.deck, LARGEST_SMALL + 1..=i64::MAX, large, ordered),
            ];
            for (draw, kind) in draws.iter().zip(["up to", "above"]) {
                if let Some(cards) = draw.too_few_cards() {
                    return refuse(format!(
                        "a hand needs {} of the numbers {kind} {LARGEST_SMALL}, and the deck has {cards}",
                        draw.size
                    ));
                }
            }
            sizes.push(draws);
        }
        let count = sizes.iter().map(|[small, large]| small.count() * large.count()).sum();
        Ok(Self { ordered, range: whole.range, count, sizes })
    }

    /// Every hand, by size and then in dictionary order. Unless order matters, each is sorted.
    pub fn all(&self) -> impl Iterator<Item = Cards> {
        self.sizes.iter().flat_map(|[small, large]| {
            small.all().flat_map(|small| {
                large.all().map(move |large| small.iter().copied().chain(large).collect())
            })
        })
    }

    /// A hand of the smallest size as it would fall from a shuffled deck, any large cards first.
    pub fn deal(&self, dice: &mut Dice) -> Cards {
        let [small, large] = &self.sizes[0];
        let mut hand = Cards::new();
        large.deal(dice, &mut hand);
        small.deal(dice, &mut hand);
        hand
    }
}

pub(super) fn to_hand(cards: &[i64]) -> Result<Hand, Error> {
    Hand::new(cards.iter().copied())
}

/// The ways to draw so many cards from a deck.
struct Draw {
    size: usize,
    ordered: bool,
    /// From the lowest card to the highest.
    range: RangeInclusive<i64>,
    /// The sorted cards, for a deck that can run out.
    cards: Option<Vec<i64>>,
}

impl Draw {
    /// `size` of the deck's cards that lie `within` a range.
    fn new(deck: &Deck, within: RangeInclusive<i64>, size: usize, ordered: bool) -> Self {
        let (lowest, highest, cards) = match deck {
            Deck::Range(range) => (*range.start(), *range.end(), None),
            Deck::Cards(cards) => {
                let cards = cards.iter().copied().filter(|card| within.contains(card));
                let cards = cards.sorted().collect_vec();
                (*cards.first().unwrap_or(&0), *cards.last().unwrap_or(&0), Some(cards))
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
    fn too_few_cards(&self) -> Option<usize> {
        let cards = self.cards.as_ref().map(Vec::len);
        let cards = cards.or(self.range.is_empty().then_some(0));
        cards.filter(|&cards| cards < self.size)
    }

    /// How many hands there are; exact up to 2^53 or so.
    fn count(&self) -> f64 {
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
    fn all(&self) -> impl Iterator<Item = Cards> {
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
    fn deal(&self, dice: &mut Dice, hand: &mut Cards) {
        let Some(cards) = &self.cards else {
            return hand.extend((0..self.size).map(|_| dice.within(&self.range)));
        };
        let mut deck = cards.clone();
        dice.shuffle(&mut deck, self.size);
        hand.extend_from_slice(&deck[..self.size]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_of_the_whole_deck_is_listed_without_trying_every_subset() {
        let deals = Deals::new(60, Deck::Cards((1..=60).collect()), 0..=0);
        assert_eq!(Hands::new(&deals, &Rules::default()).unwrap().all().count(), 1);
    }

    #[test]
    fn the_count_matches_the_list() {
        for deck in [Deck::Range(-1..=3), Deck::Cards(vec![5, 1, 1, 2, 1, 5, 9])] {
            for (size, in_order) in (1..=5).flat_map(|size| [(size, false), (size, true)]) {
                let rules = Rules { in_order, ..Rules::default() };
                let hands = Hands::new(&Deals::new(size, deck.clone(), 0..=0), &rules).unwrap();
                let all: Vec<Cards> = hands.all().collect();
                assert!(all.is_sorted_by(|a, b| a < b));
                assert_eq!(all.len() as f64, hands.count, "{deck:?} {size} {in_order}");
            }
        }
    }
}
