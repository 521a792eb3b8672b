//! Audits which operators an expression uses, and how they nest.

use super::{flaw, times};
use crate::check::{Flaw, Reason};
use crate::expr::{Node, brackets_at, split_operand};
use crate::{Op, Rules, Unary};

#[inline]
pub(super) fn audit(nodes: &[Node], rules: &Rules) -> Result<(), Flaw> {
    audit_signs_used(nodes, rules)?;
    if let Some(most) = rules.bracket_limit() {
        audit_brackets(nodes, most)?;
    }
    if !rules.brackets {
        audit_negations(nodes)?;
    }
    if rules.left_to_right {
        audit_chain(nodes)?;
    }
    Ok(())
}

#[inline]
pub(super) fn audit_signs_used(nodes: &[Node], rules: &Rules) -> Result<(), Flaw> {
    for (at, node) in nodes.iter().enumerate() {
        let forbidden = match *node {
            Node::Unary(unary) if !rules.allows_unary(unary) => unary.facts().name.into(),
            Node::Binary(op) if !rules.allows(op) => op.to_string(),
            _ => continue,
        };
        return refuse(at, format!("uses {forbidden}, which is not allowed"));
    }
    if let Some(demanded) = &rules.with_ops {
        audit_counts(nodes, demanded)?;
    }
    Ok(())
}

fn refuse(at: usize, message: impl Into<String>) -> Result<(), Flaw> {
    Err(flaw(at, Reason::OperatorNotAllowed, message))
}

fn audit_counts(nodes: &[Node], demanded: &[Op]) -> Result<(), Flaw> {
    for op in Op::EVERY {
        let used = nodes.iter().filter(|node| **node == Node::Binary(op)).count();
        let due = demanded.iter().filter(|other| **other == op).count();
        if used != due {
            let message = format!("uses {op} {}; it must be used {}", times(used), times(due));
            return Err(Flaw::new(Reason::OperatorNotAllowed, message));
        }
    }
    Ok(())
}

fn audit_brackets(nodes: &[Node], most: usize) -> Result<(), Flaw> {
    let mut pairs = (0..nodes.len()).flat_map(|at| std::iter::repeat_n(at, brackets_at(nodes, at)));
    pairs.nth(most).map_or(Ok(()), |at| {
        let flaw = too_many_brackets(most + 1 + pairs.count(), most);
        refuse(at, flaw.message)
    })
}

pub(in crate::check) fn too_many_brackets(used: usize, most: usize) -> Flaw {
    let message = match most {
        0 => "uses brackets, which are not allowed".into(),
        _ => format!("uses {used} pairs of brackets; the most allowed is {most}"),
    };
    Flaw::new(Reason::OperatorNotAllowed, message)
}

/// A flat line may have a minus sign only at its start.
fn audit_negations(nodes: &[Node]) -> Result<(), Flaw> {
    let is_inside = |&at: &usize| {
        nodes[at] == Node::Unary(Unary::Negate) && !split_operand(&nodes[..at]).0.is_empty()
    };
    let inside = (0..nodes.len()).find(is_inside);
    inside.map_or(Ok(()), |at| refuse(at, "negates more than the first number"))
}

/// From left to right, each operator joins the result so far to one number.
fn audit_chain(nodes: &[Node]) -> Result<(), Flaw> {
    let is_binary = |node: &Node| matches!(node, Node::Binary(_));
    let branches =
        |&at: &usize| is_binary(&nodes[at]) && split_operand(&nodes[..at]).1.iter().any(is_binary);
    (0..nodes.len()).find(branches).map_or(Ok(()), |at| {
        refuse(at, "works out a part on its own; each operator must apply to the result so far")
    })
}
