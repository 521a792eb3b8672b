//! The hands of a deal: all of them in order, how many there are, and one at random.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::Deals;
use super::draw::Draw;
use super::targets::Targets;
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
    pub fn all(&self) -> impl Iterator<Item = Cards> + '_ {
        self.sizes.iter().flat_map(|[small, large]| {
            small.all().flat_map(|small| {
                (large.all()).map(move |large| small.iter().copied().chain(large).collect())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Deck;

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
