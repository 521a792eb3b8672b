//! Audits which operators an expression uses, and how they nest.

use super::times;
use crate::check::Reason::OperatorNotAllowed;
use crate::check::{Checked, Flaw};
use crate::expr::{Node, brackets_at, split_operand};
use crate::{Op, Rules};

#[inline]
pub(super) fn audit_signs(nodes: &[Node], rules: &Rules) -> Checked {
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

#[inline]
pub(super) fn audit_nesting(nodes: &[Node], rules: &Rules) -> Checked {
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

pub(in crate::check) fn too_many_brackets(used: usize, most: usize) -> Flaw {
    OperatorNotAllowed.flaw(match most {
        0 => "uses brackets, which are not allowed".into(),
        _ => format!("uses {used} pairs of brackets; the most allowed is {most}"),
    })
}
