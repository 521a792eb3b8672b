//! Holds an expression against a hand and the rules. Every witness passes here before it is
//! returned, and so does every answer that is checked.

pub(crate) mod short;
pub(super) mod spelling;

use std::fmt::Display;

use itertools::Itertools;

use super::Reason::OperatorNotAllowed;
use super::{Checked, Detail, Flaw, Reason};
use crate::expr::evaluate::{Allowed, Fault, MOST_STEP_DIGITS, evaluate_under};
use crate::expr::{Node, brackets_at, split_operand};
use crate::puzzle::hand::MAX_CARDS;
use crate::{Number, Op, Rules, Usage};

/// The value of a legal expression. A flaw's span counts nodes.
#[inline]
pub(crate) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked<Number> {
    audit_signs(nodes, rules)?;
    audit_nesting(nodes, rules)?;
    if rules.concat {
        spelling::audit(nodes, cards, rules)?;
    } else if rules.decimal_point {
        audit_numbers(&spelling::without_points(nodes)?, cards, rules)?;
    } else {
        audit_numbers(nodes, cards, rules)?;
    }
    evaluate_under(nodes, &Allowed::by(rules)).map_err(|fault| explain(fault, rules))
}

/// Holds what a filling puts in its blanks, in order, to the rules.
pub(super) fn audit_choices(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked {
    audit_signs(nodes, rules)?;
    audit_numbers(nodes, cards, rules)
}

/// Which operators an expression uses.
#[inline]
fn audit_signs(nodes: &[Node], rules: &Rules) -> Checked {
    for (at, node) in nodes.iter().enumerate() {
        let forbidden = match *node {
            Node::Unary(unary) if !rules.allows_unary(unary) => unary.facts().name.into(),
            Node::Binary(op) if !rules.allows(op) => op.to_string(),
            Node::Decimal(_) if !rules.decimal_point => "a decimal point".into(),
            _ => continue,
        };
        let message = format!("uses {forbidden}, which is not allowed");
        return Err(OperatorNotAllowed.flaw(message).at_node(at));
    }
    let Some(demanded) = &rules.with_ops else {
        return Ok(());
    };
    for op in Op::EVERY {
        let used = times(nodes.iter().filter(|node| **node == Node::Binary(op)).count());
        let due = times(demanded.iter().filter(|other| **other == op).count());
        if used != due {
            return Err(OperatorNotAllowed.flaw(format!("uses {op} {used}; it must be used {due}")));
        }
    }
    Ok(())
}

/// How its operators nest.
#[inline]
fn audit_nesting(nodes: &[Node], rules: &Rules) -> Checked {
    let mut pairs = (0..nodes.len()).flat_map(|at| std::iter::repeat_n(at, brackets_at(nodes, at)));
    if let Some(most) = rules.bracket_limit()
        && let Some(at) = pairs.nth(most)
    {
        return Err(too_many_brackets(most + 1 + pairs.count(), most).at_node(at));
    }
    let is_binary = |node: &Node| matches!(node, Node::Binary(_));
    for (at, node) in nodes.iter().enumerate() {
        let message = match *node {
            Node::NEGATE if !rules.brackets && !split_operand(&nodes[..at]).0.is_empty() => {
                "negates more than the first number"
            }
            Node::Binary(_)
                if rules.left_to_right && split_operand(&nodes[..at]).1.iter().any(is_binary) =>
            {
                "works out a part on its own; each operator must apply to the result so far"
            }
            _ => continue,
        };
        return Err(OperatorNotAllowed.flaw(message).at_node(at));
    }
    Ok(())
}

pub(super) fn too_many_brackets(used: usize, most: usize) -> Flaw {
    OperatorNotAllowed.flaw(match most {
        0 => "uses brackets, which are not allowed".into(),
        _ => format!("uses {used} pairs of brackets; the most allowed is {most}"),
    })
}

/// Which numbers an expression uses, where each is one number of the hand.
#[inline]
fn audit_numbers(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked {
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
fn audit_total(used: usize) -> Checked {
    if used <= MAX_CARDS {
        return Ok(());
    }
    Err(Detail::Reused.flaw(format!("uses {used} numbers; the most allowed is {MAX_CARDS}")))
}

/// `used` has a bit for each card that is not left out.
fn left_out(cards: &[impl Display], used: u64) -> Flaw {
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

/// Why an expression has no value under the rules.
#[cold]
pub(super) fn explain((at, fault): (usize, Fault), rules: &Rules) -> Flaw {
    let step = match fault {
        Fault::DivisionByZero => return Reason::DivisionByZero.flaw("divides by zero").at_node(at),
        Fault::Irrational(value) => {
            return Detail::OtherValue.flaw(format!("makes {value}, which is not rational"));
        }
        Fault::Undefined(step) => step.into(),
        Fault::TooLarge => {
            let excess = match &rules.max_step {
                Some(most) => format!("above {most}; --max-step sets that bound"),
                None => format!("of more than {MOST_STEP_DIGITS} digits, which is the limit"),
            };
            format!("a step with a numerator or denominator {excess}")
        }
        Fault::Forbidden(value) => {
            let floor =
                rules.intermediates.floor().map_or(String::new(), |it| format!(" from {it}"));
            format!("a step that makes {value}; each must make a whole number{floor}")
        }
    };
    Reason::IntermediateNotAllowed.flaw(format!("has {step}")).at_node(at)
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
