//! Holds an expression against a hand and the rules. Every witness passes here before it is
//! returned, and so does every answer that is checked.

use super::{Flaw, Reason};
use crate::expr::evaluate::{Fault, evaluate};
use crate::expr::{Node, needs_brackets, split_operand};
use crate::{Intermediates, Number, Op, Rules, Usage};

/// The value of a legal expression. A flaw's span counts nodes.
#[inline]
pub(crate) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Result<Number, Flaw> {
    audit_operators(nodes, rules)?;
    if !rules.brackets {
        audit_flatness(nodes)?;
    }
    if rules.concat {
        audit_runs(nodes, cards, rules.usage)?;
    } else {
        audit_numbers(nodes, cards, rules.usage)?;
        if rules.in_order {
            audit_order(nodes, cards)?;
        }
    }
    evaluate(nodes, rules.intermediates).map_err(|fault| match fault {
        Fault::DivisionByZero { at } => flaw(at, Reason::DivisionByZero, "divides by zero"),
        Fault::ForbiddenStep { at, value } => {
            let allowed = match rules.intermediates {
                Intermediates::Positive => "a whole number from 1",
                Intermediates::NonNegative => "a whole number from 0",
                _ => "a whole number",
            };
            let message = format!("has a step that makes {value}; each must make {allowed}");
            flaw(at, Reason::IntermediateNotAllowed, message)
        }
    })
}

#[cold]
fn flaw(at: usize, reason: Reason, message: impl Into<String>) -> Flaw {
    Flaw::at(at..at + 1, reason, message)
}

fn numbers(nodes: &[Node]) -> impl Iterator<Item = (usize, &Number)> {
    nodes
        .iter()
        .enumerate()
        .filter_map(|(at, node)| match node {
            Node::Number(number) => Some((at, number)),
            _ => None,
        })
}

#[inline]
fn audit_operators(nodes: &[Node], rules: &Rules) -> Result<(), Flaw> {
    for (at, node) in nodes.iter().enumerate() {
        let forbidden = match node {
            Node::Negate if !rules.negation => "a minus sign as a negation".into(),
            Node::Binary(op) if !rules.allows(*op) => op.to_string(),
            _ => continue,
        };
        let message = format!("uses {forbidden}, which is not allowed");
        return Err(flaw(at, Reason::OperatorNotAllowed, message));
    }
    let Some(demanded) = &rules.with_ops else {
        return Ok(());
    };
    for op in Op::ALL {
        let used = nodes
            .iter()
            .filter(|node| **node == Node::Binary(op))
            .count();
        let due = demanded.iter().filter(|other| **other == op).count();
        if used != due {
            let message = format!("uses {op} {}; it must be used {}", times(used), times(due));
            return Err(Flaw {
                reason: Reason::OperatorNotAllowed,
                message,
                span: None,
            });
        }
    }
    Ok(())
}

fn audit_flatness(nodes: &[Node]) -> Result<(), Flaw> {
    let op_at = |index: usize| match nodes[index] {
        Node::Binary(op) => Some(op),
        _ => None,
    };
    for (at, node) in nodes.iter().enumerate() {
        let message = match *node {
            Node::Negate if at != 1 => "negates more than the first number",
            Node::Binary(op)
                if needs_brackets(op_at(at - 1), op, true)
                    || needs_brackets(
                        op_at(split_operand(&nodes[..at]).0.len() - 1),
                        op,
                        false,
                    ) =>
            {
                "uses brackets, which are not allowed"
            }
            _ => continue,
        };
        return Err(flaw(at, Reason::OperatorNotAllowed, message));
    }
    Ok(())
}

#[inline]
fn audit_numbers(nodes: &[Node], cards: &[Number], usage: Usage) -> Result<(), Flaw> {
    let mut used = 0u64;
    for (at, number) in numbers(nodes) {
        match (0..cards.len()).find(|&index| used >> index & 1 == 0 && cards[index] == *number) {
            Some(index) => used |= 1 << index,
            None => {
                return Err(flaw(
                    at,
                    Reason::WrongNumbers,
                    overuse(nodes, cards, number),
                ));
            }
        }
    }
    if usage == Usage::Any || used.count_ones() as usize == cards.len() {
        return Ok(());
    }
    let unused = (0..cards.len()).filter(|index| used >> index & 1 == 0);
    Err(left_out(
        unused.map(|index| cards[index].to_string()).collect(),
    ))
}

fn left_out(cards: Vec<String>) -> Flaw {
    let message = format!("leaves out {}; every number must be used", cards.join(", "));
    Flaw {
        reason: Reason::WrongNumbers,
        message,
        span: None,
    }
}

fn overuse(nodes: &[Node], cards: &[Number], number: &Number) -> String {
    let used = times(numbers(nodes).filter(|(_, other)| *other == number).count());
    match cards.iter().filter(|card| *card == number).count() {
        0 => format!("uses {number}, which is not in the hand"),
        1 => format!("uses {number} {used}; the hand has one"),
        2 => format!("uses {number} {used}; the hand has two"),
        held => format!("uses {number} {used}; the hand has {held}"),
    }
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

fn audit_order(nodes: &[Node], cards: &[Number]) -> Result<(), Flaw> {
    let mut ahead = cards.iter();
    match numbers(nodes).find(|(_, number)| !ahead.any(|card| card == *number)) {
        Some((at, number)) => Err(flaw(
            at,
            Reason::WrongOrder,
            format!("uses {number} out of order"),
        )),
        None => Ok(()),
    }
}

/// Under concatenation, each number must spell the next run of neighbours.
fn audit_runs(nodes: &[Node], cards: &[Number], usage: Usage) -> Result<(), Flaw> {
    let cards: Vec<String> = cards.iter().map(Number::to_string).collect();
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
    for (at, number) in numbers(nodes) {
        let digits = number.to_string();
        let last_start = if usage == Usage::All {
            next
        } else {
            cards.len()
        };
        if let Some(end) = (next..=last_start)
            .filter_map(|start| run_end(start, &digits))
            .min()
        {
            next = end;
            continue;
        }
        let written: String = numbers(nodes)
            .map(|(_, number)| number.to_string())
            .collect();
        let (written, held) = (digit_counts(&written), digit_counts(&cards.concat()));
        let fits = written
            .iter()
            .zip(&held)
            .all(|(written, held)| written <= held);
        return Err(if written == held || (fits && usage == Usage::Any) {
            flaw(
                at,
                Reason::WrongOrder,
                format!("uses {number} out of order"),
            )
        } else {
            flaw(
                at,
                Reason::WrongNumbers,
                format!("uses {number}, which is not next in the hand"),
            )
        });
    }
    if usage == Usage::All && next < cards.len() {
        return Err(left_out(cards[next..].into()));
    }
    Ok(())
}

/// How often each digit occurs; the last place counts every other character.
fn digit_counts(text: &str) -> [usize; 11] {
    let mut counts = [0; 11];
    text.chars()
        .for_each(|c| counts[c.to_digit(10).unwrap_or(10) as usize] += 1);
    counts
}
