//! An expression with its cost, and what makes one simpler than another.

use std::ops::Add;

use crate::expr::Node;
use crate::rules::Binding;
use crate::search::core::grammar::Move;
use crate::{Expr, Number, Op, Unary};

/// Compared field by field, in order; less is simpler.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Cost {
    pub operators: u16,
    fractional_steps: u16,
    negative_steps: u16,
    /// The bits of a float from 0 up, which sort as it does.
    largest_step: u64,
    /// A sum is plainer than a product, and a product than a power.
    strain: u16,
}

impl Cost {
    #[inline]
    pub fn unary(value: &Number) -> Self {
        let (num, den) = value.rounded_terms();
        Self {
            operators: 1,
            fractional_steps: u16::from(!value.is_integer()),
            negative_steps: u16::from(value.is_negative()),
            largest_step: (num.abs() / den).to_bits(),
            strain: 0,
        }
    }

    #[inline]
    pub fn binary(op: Op, value: &Number) -> Self {
        Self { strain: op.facts().binding as u16 - Binding::Sum as u16, ..Self::unary(value) }
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            operators: self.operators + other.operators,
            fractional_steps: self.fractional_steps + other.fractional_steps,
            negative_steps: self.negative_steps + other.negative_steps,
            largest_step: self.largest_step.max(other.largest_step),
            strain: self.strain + other.strain,
        }
    }
}

/// The most operators that an expression may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Operators {
    AtMost(u16),
    Any,
}

impl Operators {
    /// What is left after `used`, unless that is too many.
    #[inline]
    pub fn after(self, used: u16) -> Option<Self> {
        match self {
            Self::AtMost(most) => most.checked_sub(used).map(Self::AtMost),
            Self::Any => Some(Self::Any),
        }
    }

    #[inline]
    pub fn allow(self, used: u16) -> bool {
        self >= Self::AtMost(used)
    }
}

#[derive(Clone)]
pub(super) struct Witness {
    pub cost: Cost,
    pub nodes: Vec<Node>,
}

impl Witness {
    pub fn number(node: Node) -> Self {
        Self { cost: Cost::default(), nodes: vec![node] }
    }

    /// `value` is what the new step yields, here and below.
    pub fn under(mut self, unary: Unary, value: &Number) -> Self {
        self.cost = self.cost + Cost::unary(value);
        self.nodes.push(Node::Unary(unary));
        self
    }

    pub fn joined(how: Move<Op>, side: &Self, other: &Self, value: &Number) -> Self {
        let (left, right) = how.order(side, other);
        Self {
            cost: left.cost + right.cost + Cost::binary(how.op, value),
            nodes: [&left.nodes[..], &right.nodes, &[Node::Binary(how.op)]].concat(),
        }
    }

    /// The memory that it takes, in a list that may be half empty.
    pub fn bytes(&self) -> usize {
        2 * (size_of::<Self>() + size_of_val(&self.nodes[..]))
    }

    pub fn into_expr(self) -> Expr {
        Expr::from_postfix(self.nodes)
    }
}
