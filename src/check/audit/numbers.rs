//! Audits which numbers an expression uses, where each is one number of the hand.

use std::fmt::Display;

use itertools::Itertools;

use super::times;
use crate::check::{Checked, Detail, Flaw, Reason};
use crate::expr::Node;
use crate::puzzle::hand::MAX_CARDS;
use crate::{Number, Rules, Usage};

#[inline]
pub(super) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked {
    let mut numbers = nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node.number()?)));
    let mut used = 0u64;
    for (at, number) in numbers.clone() {
        let place =
            (0..cards.len()).find(|&place| used >> place & 1 == 0 && cards[place] == *number);
        let place = place.ok_or_else(|| overuse(nodes, cards, number).at_node(at))?;
        used |= u64::from(rules.usage != Usage::Repeat) << place;
    }
    let mut ahead = cards.iter();
    if rules.usage == Usage::Repeat {
        audit_total(numbers.count())
    } else if rules.usage == Usage::All && (used.count_ones() as usize) < cards.len() {
        Err(left_out(cards, used))
    } else if rules.in_order
        && let Some((at, number)) = numbers.find(|(_, number)| !ahead.contains(number))
    {
        Err(Reason::WrongOrder.flaw(format!("uses {number} out of order")).at_node(at))
    } else {
        Ok(())
    }
}

/// Numbers may repeat, but only up to the size of the largest hand.
pub(super) fn audit_total(used: usize) -> Checked {
    if used <= MAX_CARDS {
        return Ok(());
    }
    Err(Detail::Reused.flaw(format!("uses {used} numbers; the most allowed is {MAX_CARDS}")))
}

/// `used` has a bit for each card that is not left out.
pub(super) fn left_out(cards: &[impl Display], used: u64) -> Flaw {
    let unused = (0..cards.len()).filter(|at| used >> at & 1 == 0).map(|at| &cards[at]).join(", ");
    Detail::Unused.flaw(format!("leaves out {unused}; every number must be used"))
}

fn overuse(nodes: &[Node], cards: &[Number], number: &Number) -> Flaw {
    let held = match cards.iter().filter(|card| *card == number).count() {
        0 => return Detail::Foreign.flaw(format!("uses {number}, which is not in the hand")),
        1 => "one".into(),
        2 => "two".into(),
        held => held.to_string(),
    };
    let used = times(nodes.iter().filter(|node| node.number() == Some(number)).count());
    Detail::Reused.flaw(format!("uses {number} {used}; the hand has {held}"))
}
