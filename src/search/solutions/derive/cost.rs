//! What makes one witness simpler than another.

use std::ops::Add;

use crate::search::core::BasicOp;
use crate::search::core::arithmetic::{Fraction, Int};

/// Compared field by field, in order; less is simpler.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Default)]
pub(crate) struct Cost {
    pub operators: usize,
    fractional_steps: usize,
    negative_steps: usize,
    largest_step: f64,
    /// How many operators are `*` or `/`.
    products: usize,
    sum_of_steps: f64,
}

impl Cost {
    pub fn operators(operators: usize) -> Self {
        Self { operators, ..Self::default() }
    }

    /// One operation that yields `value`, which is in lowest terms.
    pub fn step<I: Int>(value: &Fraction<I>) -> Self {
        let size = value.approx().abs();
        Self {
            operators: 1,
            fractional_steps: usize::from(!value.den().is_one()),
            negative_steps: usize::from(value.is_negative()),
            largest_step: size,
            products: 0,
            sum_of_steps: size,
        }
    }

    /// What an operator adds to the cost of its step.
    pub fn of_op(op: BasicOp) -> Self {
        Self { products: usize::from(!op.is_additive()), ..Self::default() }
    }

    pub fn has_products(&self) -> bool {
        self.products > 0
    }

    /// A cost that makes every step up to this one's largest count alike.
    pub fn largest_only(&self) -> Self {
        Self { largest_step: self.largest_step, ..Self::default() }
    }

    pub fn compare(&self, other: &Self) -> std::cmp::Ordering {
        self.partial_cmp(other).unwrap_or(std::cmp::Ordering::Equal)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            operators: self.operators + other.operators,
            fractional_steps: self.fractional_steps + other.fractional_steps,
            negative_steps: self.negative_steps + other.negative_steps,
            largest_step: self.largest_step.max(other.largest_step),
            products: self.products + other.products,
            sum_of_steps: self.sum_of_steps + other.sum_of_steps,
        }
    }
}
