//! An expression, one operation at a time.

use std::fmt;

use super::evaluate::{Allowed, trace};
use super::{Expr, Node, split_operand};
use crate::{Number, Op, Unary};

/// An operator of either kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    /// One with a single operand.
    Unary(Unary),
    /// One with two.
    Binary(Op),
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unary(unary) => unary.fmt(f),
            Self::Binary(op) => op.fmt(f),
        }
    }
}

/// One operation of an [`Expr`]. It prints as `3 - 8/3 = 1/3`, or as `4! = 24`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The left operand; `None` for a unary operator.
    pub left: Option<Number>,
    /// The operator.
    pub op: Operator,
    /// The right operand, or the only one.
    pub right: Number,
    /// What the operation yields.
    pub value: Number,

    /// The left and right operands, where they were written with a point.
    decimals: [Option<String>; 2],
}

impl Expr {
    /// The operations, in the order in which they are done. A lone number has none.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        let decimal = |operand: &[Node]| match operand.last() {
            Some(Node::Decimal(decimal)) => Some(decimal.to_string()),
            _ => None,
        };
        // Only expressions that have a value leave the library.
        let nodes = self.nodes();
        let _ = trace(&nodes, &Allowed::ANY, |at, left, right, value| {
            let op = match nodes[at] {
                Node::Binary(op) => Operator::Binary(op),
                Node::Unary(unary) => Operator::Unary(unary),
                Node::Number(_) | Node::Decimal(_) => return,
            };
            let (before, last) = split_operand(&nodes[..at]);
            steps.push(Step {
                left: left.cloned(),
                op,
                right: right.clone(),
                value: value.clone(),
                decimals: [left.and_then(|_| decimal(before)), decimal(last)],
            });
        });
        steps
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { op, value, .. } = self;
        let splits_fractions = matches!(op, Operator::Binary(Op::Div | Op::Pow));
        let operand = |number: &Number, side: usize| {
            let reads_wrong = number.sign().is_lt() || (splits_fractions && !number.is_integer());
            match &self.decimals[side] {
                Some(decimal) => decimal.clone(),
                None if reads_wrong && self.left.is_some() => format!("({number})"),
                None => number.to_string(),
            }
        };
        let right = operand(&self.right, 1);
        match (&self.left, op) {
            (Some(left), _) => write!(f, "{} {op} {right} = {value}", operand(left, 0)),
            (None, Operator::Unary(unary)) if unary.facts().printed.0.is_empty() => {
                write!(f, "{right}{op} = {value}")
            }
            (None, _) => write!(f, "{op}({right}) = {value}"),
        }
    }
}
