//! What makes one witness simpler than another.
//!
//! The lanes and `naturals` pack this order, less its last tie, into a few words. A test holds every
//! engine's witnesses to it.

use std::ops::Add;

use crate::expr::Node;
use crate::rules::Binding;
use crate::{Number, Op};

/// Compared field by field, in order; less is simpler.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct Cost {
    pub operators: u16,
    /// The numbers that are written with a point.
    points: u16,
    fractional_steps: u16,
    negative_steps: u16,
    /// The bits of a float from 0 up, which sort as it does.
    largest_step: u64,
    /// A sum weighs nothing, a product 1, and a power or a join more.
    pub weight: u16,
    /// Also the bits of a float.
    sum_of_steps: u64,
}

impl Cost {
    pub fn operators(operators: u16) -> Self {
        Self { operators, ..Self::default() }
    }

    pub fn number(node: &Node) -> Self {
        Self { points: u16::from(matches!(node, Node::Decimal(_))), ..Self::default() }
    }

    /// One operation that yields `value`.
    #[inline]
    pub fn step(value: &Number) -> Self {
        let size = value.magnitude().to_bits();
        Self {
            operators: 1,
            points: 0,
            fractional_steps: u16::from(!value.is_integer()),
            negative_steps: u16::from(value.is_negative()),
            largest_step: size,
            weight: 0,
            sum_of_steps: size,
        }
    }

    /// The same, by a binary operator.
    #[inline]
    pub fn binary(op: Op, value: &Number) -> Self {
        Self { weight: op.facts().binding as u16 - Binding::Sum as u16, ..Self::step(value) }
    }

    /// A cost that makes every step up to this one's largest count alike.
    pub fn largest_only(self) -> Self {
        Self { largest_step: self.largest_step, ..Self::default() }
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum_of_steps = f64::from_bits(self.sum_of_steps) + f64::from_bits(other.sum_of_steps);
        Self {
            operators: self.operators + other.operators,
            points: self.points + other.points,
            fractional_steps: self.fractional_steps + other.fractional_steps,
            negative_steps: self.negative_steps + other.negative_steps,
            largest_step: self.largest_step.max(other.largest_step),
            weight: self.weight + other.weight,
            sum_of_steps: sum_of_steps.to_bits(),
        }
    }
}
