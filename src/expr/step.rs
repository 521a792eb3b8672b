//! An expression, one operation at a time.

use std::fmt;

use derive_more::Display;

use super::evaluate::{Allowed, evaluate_under};
use super::{Expr, Node, split_operand};
use crate::{Number, Op, Unary};

/// An operator of either kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display)]
pub enum Operator {
    /// One with a single operand.
    Unary(Unary),
    /// One with two.
    Binary(Op),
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
        let nodes = self.nodes();
        (1..=nodes.len()).filter_map(|end| Step::last_of(&nodes[..end], &Allowed::ANY)).collect()
    }
}

impl Step {
    /// The operation with which `nodes` end, if they end with one that is allowed.
    pub(crate) fn last_of(nodes: &[Node], allowed: &Allowed) -> Option<Self> {
        let (_, whole) = split_operand(nodes);
        let (last, operands) = whole.split_last()?;
        let op = match *last {
            Node::Binary(op) => Operator::Binary(op),
            Node::Unary(unary) => Operator::Unary(unary),
            _ => return None,
        };
        let (left, right) = split_operand(operands);
        let value = |nodes| evaluate_under(nodes, allowed).ok();
        let decimal = |operand: &[Node]| match operand {
            [Node::Decimal(decimal)] => Some(decimal.to_string()),
            _ => None,
        };
        Some(Self {
            left: left.first().and_then(|_| value(left)),
            op,
            right: value(right)?,
            value: value(whole)?,
            decimals: [left, right].map(decimal),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { op, value, .. } = self;
        let splits_fractions = matches!(op, Operator::Binary(Op::Div | Op::Pow));
        let operand = |number: &Number, side: usize| {
            let reads_wrong = number.is_negative() || (splits_fractions && !number.is_integer());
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
