//! Audits numbers that are spelled from the digits of a hand: written together, or with a point.

use std::cmp::Ordering;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{audit_total, left_out};
use crate::check::{Checked, Detail, Flaw, Reason};
use crate::expr::Node;
use crate::{Number, Rules, Usage};

/// Only dozens of numbers that are each other's starts and ends come near this.
const MOST_TRIES: usize = 1 << 20;
const NOT_IN_HAND: &str = ", which cannot be written with the numbers in hand";

/// Each number that has a point, as the number of the hand that was given one.
pub(super) fn without_points(nodes: &[Node]) -> Checked<Vec<Node>> {
    let plain = nodes.iter().enumerate().map(|(at, node)| {
        let Node::Decimal(decimal) = node else {
            return Ok(node.clone());
        };
        let card = decimal.digits.parse().ok().map(Node::Number);
        card.filter(|card| card.digits() == decimal.digits).ok_or_else(|| {
            let message = format!("uses {decimal}, whose digits are no number of the hand");
            Detail::Foreign.flaw(message).at_node(at)
        })
    });
    plain.collect()
}

/// Under concatenation, each number must spell one or more numbers of the hand.
pub(super) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked {
    let places = nodes.iter().positions(|node| node.number().is_some()).collect_vec();
    let words = places.iter().map(|&at| nodes[at].digits()).collect_vec();
    let mut cards = cards.iter().map(Number::to_string).collect_vec();
    let blame = |nth: usize, flaw: Flaw| {
        let message = match &nodes[places[nth]] {
            Node::Decimal(decimal) => format!("uses {decimal}{flaw}"),
            _ => format!("uses {}{flaw}", words[nth]),
        };
        Flaw { message, ..flaw }.at_node(places[nth])
    };
    if rules.usage == Usage::Repeat {
        let counts = words.iter().enumerate().map(|(nth, word)| {
            fewest_cards(word, &cards).ok_or_else(|| blame(nth, Detail::Foreign.flaw(NOT_IN_HAND)))
        });
        return audit_total(counts.sum::<Checked<_>>()?);
    }
    let (in_order, may_skip) = (rules.keeps_order(), rules.usage == Usage::Any);
    if !in_order {
        cards.sort_unstable();
    }
    let mut furthest = Attempt::default();
    for attempt in attempts(&words, &cards, in_order, may_skip).take(MOST_TRIES) {
        if attempt.words == words.len()
            && (may_skip || attempt.used.count_ones() as usize == cards.len())
        {
            return Ok(());
        }
        furthest = furthest.max(attempt);
    }
    if furthest.words == words.len() {
        return Err(left_out(&cards, furthest.used));
    }
    let flaw = match misused_digits(&words.concat(), &cards.concat(), may_skip || !in_order) {
        detail if !in_order => detail.unwrap_or(Detail::Foreign).flaw(NOT_IN_HAND),
        Some(detail) => detail.flaw(", which is not next in the hand"),
        None => Reason::WrongOrder.flaw(" out of order"),
    };
    Err(blame(furthest.words, flaw))
}

/// How far some cards go in spelling a row of words.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::check) struct Attempt {
    /// The words that are done.
    pub words: usize,
    /// One bit for each card that is used, or passed over.
    used: u64,
    /// The digits of the next word that are done.
    digits: usize,
}

impl Attempt {
    pub fn is_free(&self, card: usize) -> bool {
        self.used >> card & 1 == 0
    }
}

/// Every start at cutting the words into different cards, depth first. With 1, 2 and 12 in hand there
/// are several ways. Cards that go `in_order` may be left out only between words, if they `may_skip`.
pub(in crate::check) fn attempts(
    words: &[String],
    cards: &[String],
    in_order: bool,
    may_skip: bool,
) -> impl Iterator<Item = Attempt> {
    let (mut open, mut seen) = (vec![Attempt::default()], FxHashSet::default());
    std::iter::from_fn(move || {
        let last = open.pop()?;
        let rest = words.get(last.words).map_or("", |word| &word[last.digits..]);
        let free = (0..cards.len()).filter(|&at| last.is_free(at));
        let must_be_next = in_order && !(may_skip && last.digits == 0);
        for at in free.clone().take(if must_be_next { 1 } else { cards.len() }) {
            let is_twin = || free.clone().any(|other| other < at && cards[other] == cards[at]);
            if rest.starts_with(&cards[at]) && (in_order || !is_twin()) {
                let used = if in_order { u64::MAX >> (63 - at) } else { last.used | 1 << at };
                let next = match rest.len() - cards[at].len() {
                    0 => Attempt { words: last.words + 1, used, digits: 0 },
                    _ => Attempt { used, digits: last.digits + cards[at].len(), ..last },
                };
                open.extend(seen.insert(next).then_some(next));
            }
        }
        Some(last)
    })
}

/// What is wrong with the digits that are written, as a whole. `None` if the hand may well write them.
fn misused_digits(written: &str, held: &str, may_leave_out: bool) -> Option<Detail> {
    let detail = |digit| match written.matches(digit).count().cmp(&held.matches(digit).count()) {
        Ordering::Greater if held.contains(digit) => Some(Detail::Reused),
        Ordering::Greater => Some(Detail::Foreign),
        Ordering::Less if !may_leave_out => Some(Detail::Unused),
        _ => None,
    };
    "0123456789/".chars().filter_map(detail).max()
}

/// The fewest cards that spell a word, if they may repeat.
fn fewest_cards(word: &str, cards: &[String]) -> Option<usize> {
    // For each start of the word.
    let mut fewest = vec![Some(0)];
    for end in 1..=word.len() {
        let last = cards.iter().filter(|card| word[..end].ends_with(*card));
        fewest.push(last.filter_map(|card| Some(fewest[end - card.len()]? + 1)).min());
    }
    fewest.pop()?
}
