//! Fractions that are not kept in lowest terms: a gcd costs more than all the rest of a step.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::int::Int;
use crate::search::core::moves::{BasicOp, Move};
use crate::{Intermediates, Number};

/// A fraction over a positive denominator.
#[derive(Debug, Clone)]
pub(crate) struct Fraction<I> {
    pub num: I,
    pub den: I,
}

impl<I: Int> Fraction<I> {
    #[inline]
    pub fn new(num: I, den: I) -> Self {
        Self { num, den }
    }

    #[inline]
    pub fn whole(value: I) -> Self {
        Self::new(value, I::one())
    }

    /// `None` if the number is too wide for `I`.
    pub fn from_number(number: &Number) -> Option<Self> {
        match number.small() {
            Some((num, den)) => Some(Self::new(num.into(), den.into())),
            None => {
                let (num, den) = number.to_ratio().into_raw();
                Some(Self::new(num.try_into().ok()?, den.try_into().ok()?))
            }
        }
    }

    pub fn to_number(&self) -> Number {
        let Self { num, den } = self.reduced();
        Number::from_lowest_terms(num, den)
    }

    pub fn widened(&self) -> Fraction<BigInt> {
        Fraction::new(self.num.clone().into(), self.den.clone().into())
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.num.is_zero()
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        self.num.is_negative()
    }

    #[inline]
    pub fn negated(&self) -> Self {
        Self::new(-self.num.clone(), self.den.clone())
    }

    #[inline]
    pub fn magnitude(&self) -> Self {
        Self::new(self.num.abs(), self.den.clone())
    }

    #[inline]
    pub fn approx(&self) -> f64 {
        self.num.over(&self.den)
    }

    #[inline]
    pub fn to_integer(&self) -> Option<I> {
        if self.den.is_one() {
            return Some(self.num.clone());
        }
        let (quotient, remainder) = self.num.div_rem(&self.den);
        remainder.is_zero().then_some(quotient)
    }

    #[inline]
    pub fn reduced(&self) -> Self {
        if let Some(whole) = self.to_integer() {
            return Self::whole(whole);
        }
        let common = self.num.gcd(&self.den);
        Self::new(self.num.div_floor(&common), self.den.div_floor(&common))
    }

    /// The result of a move with `side`, which comes from other cards; `None` for a division by zero.
    #[inline(always)]
    pub fn step(&self, how: Move, side: &Self) -> Option<Self> {
        let (Self { num: a, den: b }, Self { num: c, den: d }) = how.order(side, self);
        Some(match how.op {
            BasicOp::Add => Self::new(a.times(d).plus(&c.times(b)), b.times(d)),
            BasicOp::Sub => Self::new(a.times(d).minus(&c.times(b)), b.times(d)),
            BasicOp::Mul => Self::new(a.times(c), b.times(d)),
            BasicOp::Div if c.is_zero() => return None,
            BasicOp::Div if c.is_negative() => Self::new(-a.times(d), -b.times(c)),
            BasicOp::Div => Self::new(a.times(d), b.times(c)),
        })
    }

    /// The one operand that gives `self` with `sibling`, if there is exactly one.
    ///
    /// The result and the sibling share cards, so the hand's bound does not cover their products.
    #[inline]
    pub fn undo(&self, how: Move, sibling: &Self) -> Option<Self> {
        if sibling.is_zero() && !how.op.is_additive() {
            return None;
        }
        self.step(how.inverse(), sibling)
    }

    /// The value, if a step may yield it.
    #[inline(always)]
    pub fn into_step(self, allowed: Intermediates) -> Option<Self> {
        if !allowed.are_whole() {
            return Some(self);
        }
        let is_high_enough = |whole: &I| allowed.floor().is_none_or(|floor| *whole >= floor.into());
        self.to_integer().filter(is_high_enough).map(Self::whole)
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        I::cmp_products(&self.num, &other.den, &other.num, &self.den)
    }
}
