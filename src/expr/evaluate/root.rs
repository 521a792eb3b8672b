//! The value of a step: a rational number, or a root of one, as in `sqrt(3) * sqrt(12)`.

use std::fmt;

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::{Fault, apply_binary, growing, height};
use crate::{Number, Op, Unary};

/// A root in its lowest degree, so that it is rational just if the degree is 1. The radicand's sign
/// stands outside the root.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Root {
    radicand: Number,
    degree: u64,
}

impl From<Number> for Root {
    #[inline]
    fn from(radicand: Number) -> Self {
        Self { radicand, degree: 1 }
    }
}

impl Root {
    fn in_lowest_degree(mut radicand: Number, mut degree: u64) -> Self {
        let bits = height(&radicand).to_ratio().numer().bits();
        if bits <= 1 {
            return radicand.into();
        }
        // A number above 1 is no power with more factors than it has bits.
        for factor in 2..=degree.min(bits) {
            while degree.is_multiple_of(factor)
                && let Some(root) = growing::root(&radicand, factor as u32)
            {
                (radicand, degree) = (root, degree / factor);
            }
        }
        Self { radicand, degree }
    }

    #[inline]
    pub(super) fn rational(&self) -> Option<&Number> {
        (self.degree == 1).then_some(&self.radicand)
    }

    /// Whether the numerator or the denominator is above `bound`, which is whole.
    #[inline]
    pub(super) fn passes(&self, bound: &Number) -> bool {
        let height = height(&self.radicand);
        height > *bound
            && growing::power(bound, &self.degree.into(), 0).is_ok_and(|most| height > most)
    }

    /// `at` is the node to blame, here and below.
    pub(super) fn unary(&self, unary: Unary, at: usize) -> Result<Self, Fault> {
        match unary {
            Unary::Negate => Ok(Self { radicand: negated(&self.radicand, at)?, ..*self }),
            Unary::Sqrt => self.power(&Number::from_lowest_terms(1, 2).into(), at),
            Unary::Factorial => growing::factorial(self.rational(), 1, at).map(Self::from),
            Unary::DoubleFactorial => growing::factorial(self.rational(), 2, at).map(Self::from),
        }
    }

    #[inline]
    pub(super) fn binary(&self, op: Op, right: &Self, at: usize) -> Result<Self, Fault> {
        match (op, self.rational().zip(right.rational())) {
            (Op::Pow, _) => self.power(right, at),
            (Op::Join, operands) => growing::join(operands, at).map(Self::from),
            (_, Some((left, right))) => apply_binary(left, op, right, at).map(Self::from),
            (Op::Mul | Op::Div, None) => self.product(op, right, at),
            (Op::Add | Op::Sub, None) => self.sum(op, right, at),
        }
    }

    fn product(&self, op: Op, right: &Self, at: usize) -> Result<Self, Fault> {
        let degree = (self.degree / self.degree.gcd(&right.degree)).checked_mul(right.degree);
        let degree = degree.ok_or(Fault::TooLarge { at })?;
        let radicand = |root: &Self| {
            let times = degree / root.degree;
            let raised = growing::power(&root.radicand, &times.into(), at)?;
            if raised.sign() == root.radicand.sign() { Ok(raised) } else { negated(&raised, at) }
        };
        let product = apply_binary(&radicand(self)?, op, &radicand(right)?, at)?;
        Ok(Self::in_lowest_degree(product, degree))
    }

    /// Two roots add up to a root only if one is a rational multiple of the other.
    fn sum(&self, op: Op, right: &Self, at: usize) -> Result<Self, Fault> {
        if right.radicand.sign().is_eq() {
            return Ok(self.clone());
        }
        let quotient = self.product(Op::Div, right, at)?;
        let step = "a sum of unlike roots, which is no root of a rational number";
        let multiple = quotient.rational().ok_or(Fault::Undefined { at, step })?;
        Self::from(apply_binary(multiple, op, &1.into(), at)?).product(Op::Mul, right, at)
    }

    fn power(&self, exponent: &Self, at: usize) -> Result<Self, Fault> {
        let undefined = |step| Err(Fault::Undefined { at, step });
        if self.radicand.sign().is_lt() && !exponent.rational().is_some_and(Number::is_integer) {
            return undefined("a root of a negative number");
        }
        // Of 0 and 1, every root is the number itself.
        if matches!(self.radicand.to_i64(), Some(0 | 1)) {
            let sign = exponent.radicand.sign() as i64;
            return growing::power(&self.radicand, &sign.into(), at).map(Self::from);
        }
        let Some(exponent) = exponent.rational().map(Number::to_ratio) else {
            return undefined("an exponent that is not rational");
        };
        // The root is taken first, as it keeps the numbers small.
        let (times, degree) = (&exponent / num_bigint::BigInt::from(self.degree)).into_raw();
        let degree = degree.to_u64().ok_or(Fault::TooLarge { at })?;
        let root = Self::in_lowest_degree(self.radicand.to_ratio().abs().into(), degree);
        let raised = growing::power(&root.radicand, &times.into(), at)?;
        let is_negative = self.radicand.sign().is_lt() && exponent.numer().is_odd();
        let radicand = if is_negative { negated(&raised, at)? } else { raised };
        Ok(Self { radicand, ..root })
    }
}

fn negated(number: &Number, at: usize) -> Result<Number, Fault> {
    apply_binary(&0.into(), Op::Sub, number, at)
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.radicand.sign().is_lt() { "-" } else { "" };
        let radicand = self.radicand.to_ratio().abs();
        match self.degree {
            1 => write!(f, "{sign}{radicand}"),
            2 => write!(f, "{sign}sqrt({radicand})"),
            degree => write!(f, "{sign}({radicand})^(1/{degree})"),
        }
    }
}
