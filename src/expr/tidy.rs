//! Rewrites a witness so that it prints with no needless brackets.

use super::evaluate::evaluate;
use super::{Expr, Node, last_op, split_operand};
use crate::{Op, Rules};

impl Expr {
    /// The same value from the same numbers and operators, under the same rules.
    pub(crate) fn tidy(mut self, rules: &Rules) -> Self {
        tidy(&mut self.nodes, rules);
        self
    }
}

fn tidy(nodes: &mut [Node], rules: &Rules) {
    let top = nodes.len() - 1;
    match nodes[top] {
        Node::Number(_) | Node::Decimal(_) => {}
        Node::NEGATE => {
            tidy(&mut nodes[..top], rules);
            // -(a * b) becomes -a * b.
            regroup(nodes, 0, Op::Mul, rules);
        }
        Node::Unary(_) => tidy(&mut nodes[..top], rules),
        Node::Binary(op) => {
            let mut middle = split_operand(&nodes[..top]).0.len();
            let (left, right) = nodes[..top].split_at_mut(middle);
            tidy(left, rules);
            tidy(right, rules);
            if !op.commutes() {
                return;
            }
            if rules.brackets && !rules.keeps_order() && rank(right, op) < rank(left, op) {
                nodes[..top].rotate_left(middle);
                middle = top - middle;
            }
            // a + (b - c) becomes a + b - c.
            regroup(nodes, middle, op, rules);
        }
    }
}

/// The operand of lower rank goes first: a chain that `op` can extend, else the shorter.
fn rank(operand: &[Node], op: Op) -> (bool, usize) {
    if continues(operand, op) {
        (false, usize::MAX - operand.len())
    } else {
        (true, operand.len())
    }
}

fn continues(operand: &[Node], op: Op) -> bool {
    last_op(operand).is_some_and(|inner| inner.facts().binding == op.facts().binding)
}

/// Applies the last node to the head of the chain that begins at `start`, instead of to the whole
/// chain, unless that makes a step that the rules forbid.
fn regroup(nodes: &mut [Node], start: usize, family: Op, rules: &Rules) {
    let mut end = nodes.len() - 1;
    while continues(&nodes[start..end], family) {
        let head = start + split_operand(&nodes[start..end - 1]).0.len();
        nodes[head..=end].rotate_right(1);
        if rules.intermediates.are_whole()
            && evaluate(&nodes[..=head], rules.intermediates).is_err()
        {
            nodes[head..=end].rotate_left(1);
            return;
        }
        end = head;
    }
}
