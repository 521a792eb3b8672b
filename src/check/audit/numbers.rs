//! Audits which numbers an expression uses, where each is one number of the hand.

use super::{flaw, times};
use crate::check::{Detail, Flaw, Reason};
use crate::expr::Node;
use crate::puzzle::hand::MAX_CARDS;
use crate::{Number, Rules, Usage};

#[inline]
pub(super) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Result<(), Flaw> {
    if rules.usage == Usage::Repeat {
        return audit_repeats(nodes, cards);
    }
    let mut used = 0u64;
    for (at, number) in numbers(nodes) {
        match (0..cards.len()).find(|&index| used >> index & 1 == 0 && cards[index] == *number) {
            Some(index) => used |= 1 << index,
            None => return Err(overuse(nodes, cards, at, number)),
        }
    }
    if rules.usage == Usage::All && (used.count_ones() as usize) < cards.len() {
        let unused = (0..cards.len()).filter(|index| used >> index & 1 == 0);
        return Err(left_out(unused.map(|index| &cards[index])));
    }
    if rules.in_order {
        audit_order(nodes, cards)?;
    }
    Ok(())
}

fn numbers(nodes: &[Node]) -> impl Iterator<Item = (usize, &Number)> {
    let places = nodes.iter().enumerate();
    places.filter_map(|(at, node)| Some((at, node.number()?)))
}

fn audit_repeats(nodes: &[Node], cards: &[Number]) -> Result<(), Flaw> {
    match numbers(nodes).find(|(_, number)| !cards.contains(number)) {
        Some((at, number)) => Err(overuse(nodes, cards, at, number)),
        None => audit_total(numbers(nodes).count()),
    }
}

/// Numbers may repeat, but only up to the size of the largest hand.
pub(super) fn audit_total(used: usize) -> Result<(), Flaw> {
    if used <= MAX_CARDS {
        return Ok(());
    }
    let message = format!("uses {used} numbers; the most allowed is {MAX_CARDS}");
    Err(Flaw::new(Reason::WrongNumbers, message).with(Detail::Reused))
}

fn audit_order(nodes: &[Node], cards: &[Number]) -> Result<(), Flaw> {
    let mut ahead = cards.iter();
    match numbers(nodes).find(|(_, number)| !ahead.any(|card| card == *number)) {
        Some((at, number)) => {
            Err(flaw(at, Reason::WrongOrder, format!("uses {number} out of order")))
        }
        None => Ok(()),
    }
}

pub(super) fn left_out(cards: impl IntoIterator<Item = impl ToString>) -> Flaw {
    let cards: Vec<String> = cards.into_iter().map(|card| card.to_string()).collect();
    let message = format!("leaves out {}; every number must be used", cards.join(", "));
    Flaw::new(Reason::WrongNumbers, message).with(Detail::Unused)
}

fn overuse(nodes: &[Node], cards: &[Number], at: usize, number: &Number) -> Flaw {
    let used = times(numbers(nodes).filter(|(_, other)| *other == number).count());
    let message = match cards.iter().filter(|card| *card == number).count() {
        0 => {
            return flaw(
                at,
                Reason::WrongNumbers,
                format!("uses {number}, which is not in the hand"),
            );
        }
        1 => format!("uses {number} {used}; the hand has one"),
        2 => format!("uses {number} {used}; the hand has two"),
        held => format!("uses {number} {used}; the hand has {held}"),
    };
    flaw(at, Reason::WrongNumbers, message).with(Detail::Reused)
}
