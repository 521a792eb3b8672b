//! Audits numbers that are spelled from the digits of a hand: written together, or with a point.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::flaw;
use super::numbers::{audit_total, left_out};
use crate::check::{Detail, Flaw, Reason};
use crate::expr::Node;
use crate::{Number, Rules, Usage};

/// A number as it was written.
struct Word {
    at: usize,
    shown: String,
    digits: String,
}

impl Word {
    fn refuse(&self, reason: Reason, why: &str) -> Flaw {
        flaw(self.at, reason, format!("uses {}{why}", self.shown))
    }
}

/// Each number that has a point, as the number of the hand that was given one.
pub(super) fn without_points(nodes: &[Node]) -> Result<Vec<Node>, Flaw> {
    let plain = |(at, node): (usize, &Node)| {
        let Node::Decimal(decimal) = node else {
            return Ok(node.clone());
        };
        let card = decimal.digits().parse::<Number>().ok();
        let card = card.filter(|card| card.to_string() == decimal.digits());
        card.map(Node::Number).ok_or_else(|| {
            let message = format!("uses {decimal}, whose digits are no number of the hand");
            flaw(at, Reason::WrongNumbers, message)
        })
    };
    nodes.iter().enumerate().map(plain).collect()
}

/// Under concatenation, each number must spell one or more numbers of the hand.
pub(super) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Result<(), Flaw> {
    let word = |(at, node): (usize, &Node)| {
        let (shown, digits) = match node {
            Node::Decimal(decimal) if rules.decimal_point => {
                (decimal.to_string(), decimal.digits().into())
            }
            _ => node.number().map(|number| (number.to_string(), number.to_string()))?,
        };
        Some(Word { at, shown, digits })
    };
    let words: Vec<Word> = nodes.iter().enumerate().filter_map(word).collect();
    let cards: Vec<String> = cards.iter().map(Number::to_string).collect();
    match rules.usage {
        Usage::Repeat => audit_repeats(&words, &cards),
        usage if rules.keeps_order() => audit_runs(&words, &cards, usage),
        usage => audit_any_order(&words, &cards, usage),
    }
}

/// What is wrong with the digits of the words as a whole. `None` if the hand may well write them.
fn misused_digits(words: &[Word], cards: &[String], usage: Usage) -> Option<Detail> {
    let written = digit_counts(words.iter().map(|word| &word.digits));
    let detail = |(written, held): (usize, usize)| match written.cmp(&held) {
        Ordering::Greater if held == 0 => Some(Detail::Foreign),
        Ordering::Greater => Some(Detail::Reused),
        Ordering::Less if usage == Usage::All => Some(Detail::Unused),
        _ => None,
    };
    written.into_iter().zip(digit_counts(cards)).filter_map(detail).max()
}

const NOT_IN_HAND: &str = ", which cannot be written with the numbers in hand";

/// Each word must spell the next run of neighbours.
fn audit_runs(words: &[Word], cards: &[String], usage: Usage) -> Result<(), Flaw> {
    let run_end = |start: usize, mut digits: &str| {
        for (index, card) in cards.iter().enumerate().skip(start) {
            digits = digits.strip_prefix(card.as_str())?;
            if digits.is_empty() {
                return Some(index + 1);
            }
        }
        None
    };
    let mut next = 0;
    for word in words {
        let last_start = if usage == Usage::All { next } else { cards.len() };
        let ends = (next..=last_start).filter_map(|start| run_end(start, &word.digits));
        next = ends.min().ok_or_else(|| match misused_digits(words, cards, usage) {
            None => word.refuse(Reason::WrongOrder, " out of order"),
            Some(detail) => {
                word.refuse(Reason::WrongNumbers, ", which is not next in the hand").with(detail)
            }
        })?;
    }
    if usage == Usage::All && next < cards.len() {
        return Err(left_out(&cards[next..]));
    }
    Ok(())
}

/// How often each digit occurs; the last place counts every other character.
fn digit_counts<'t>(texts: impl IntoIterator<Item = &'t String>) -> [usize; 11] {
    let mut counts = [0; 11];
    let characters = texts.into_iter().flat_map(|text| text.chars());
    characters.for_each(|c| counts[c.to_digit(10).unwrap_or(10) as usize] += 1);
    counts
}

fn audit_repeats(words: &[Word], cards: &[String]) -> Result<(), Flaw> {
    let mut used = 0;
    for word in words {
        // The fewest numbers that spell each start of the word.
        let mut fewest = vec![Some(0)];
        for end in 1..=word.digits.len() {
            let last = cards.iter().filter(|card| word.digits[..end].ends_with(*card));
            fewest.push(last.filter_map(|card| Some(fewest[end - card.len()]? + 1)).min());
        }
        used += (fewest.pop().flatten())
            .ok_or_else(|| word.refuse(Reason::WrongNumbers, NOT_IN_HAND))?;
    }
    audit_total(used)
}

/// The words must be cut into different cards. With 1, 2 and 12 in hand there are several ways.
fn audit_any_order(words: &[Word], cards: &[String], usage: Usage) -> Result<(), Flaw> {
    /// Only dozens of numbers that are each other's starts and ends come near this.
    const MOST_TRIES: usize = 1 << 20;
    let mut cards = cards.to_vec();
    cards.sort_unstable();
    // The word, how many of its digits are spelled, and the cards used.
    let (mut open, mut seen) = (vec![(0, 0, 0u64)], FxHashSet::default());
    let mut furthest = (0, 0);
    while let Some((nth, spelled, used)) = open.pop() {
        furthest = furthest.max((nth, used));
        let is_free = |index: &usize| used >> index & 1 == 0;
        let mut free = (0..cards.len()).filter(is_free);
        let Some(word) = words.get(nth) else {
            if usage == Usage::Any || free.next().is_none() {
                return Ok(());
            }
            continue;
        };
        for index in free {
            let card = &cards[index];
            let has_free_twin = index > 0 && cards[index - 1] == *card && is_free(&(index - 1));
            let (spelled, fits) = (spelled + card.len(), word.digits[spelled..].starts_with(card));
            let used = used | 1 << index;
            if fits && !has_free_twin && seen.insert(used) {
                let is_done = spelled == word.digits.len();
                open.push(if is_done { (nth + 1, 0, used) } else { (nth, spelled, used) });
            }
        }
        if seen.len() > MOST_TRIES {
            let message = "writes numbers together in too many possible ways to follow";
            return Err(Flaw::new(Reason::WrongNumbers, message));
        }
    }
    let (nth, used) = furthest;
    let unused = (0..cards.len()).filter(|index| used >> index & 1 == 0);
    Err(match words.get(nth) {
        Some(word) => {
            let detail = misused_digits(words, &cards, Usage::Any).unwrap_or(Detail::Foreign);
            word.refuse(Reason::WrongNumbers, NOT_IN_HAND).with(detail)
        }
        None => left_out(unused.map(|index| &cards[index])),
    })
}
