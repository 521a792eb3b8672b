//! The value of a step: a rational number, or a root of one, as in `sqrt(3) * sqrt(12)`.
//!
//! A power or a factorial is sized before it is worked out, so that `9^9^9^9` costs nothing.

use std::fmt;

use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Fault, MOST_STEP_DIGITS};
use crate::{BigInt, BigRational, Number, Op, Unary};

/// More bits than any step may have.
const MOST_BITS: u64 = 4 * MOST_STEP_DIGITS as u64;

/// A root in its lowest degree, so that it is rational just if the degree is 1. The radicand's sign
/// stands outside the root.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Root {
    radicand: BigRational,
    degree: u64,
}

impl Root {
    pub(super) fn of(rational: impl Into<BigRational>) -> Self {
        Self { radicand: rational.into(), degree: 1 }
    }

    fn in_lowest_degree(mut radicand: BigRational, mut degree: u64) -> Self {
        let bits = height(&radicand).bits();
        // A number above 1 is no power with more factors than it has bits.
        for factor in 2..=degree.min(bits) {
            while degree.is_multiple_of(factor)
                && let Some(root) = exact_root(&radicand, factor as u32)
            {
                (radicand, degree) = (root, degree / factor);
            }
        }
        Self { radicand, degree: if bits > 1 { degree } else { 1 } }
    }

    pub(super) fn rational(&self) -> Option<&BigRational> {
        (self.degree == 1).then_some(&self.radicand)
    }

    pub(super) fn integer(&self) -> Option<&BigInt> {
        self.rational().filter(|it| it.is_integer()).map(BigRational::numer)
    }

    fn natural(&self) -> Option<&BigInt> {
        self.integer().filter(|it| !it.is_negative())
    }

    /// Whether the numerator or the denominator is above `bound`, which is whole.
    pub(super) fn passes(&self, bound: &Number) -> bool {
        let height = height(&self.radicand);
        height.bits() >= bound.bits()
            && power(&bound.to_ratio(), self.degree.into()).is_ok_and(|most| height > *most.numer())
    }

    pub(super) fn unary(self, unary: Unary) -> Result<Self, Fault> {
        match unary {
            Unary::Negate => Ok(Self { radicand: -self.radicand, ..self }),
            Unary::Sqrt => self.power(Self::of((1.into(), 2.into()))),
            Unary::Factorial => self.factorial(1),
            Unary::DoubleFactorial => self.factorial(2),
        }
    }

    pub(super) fn binary(self, op: Op, right: Self) -> Result<Self, Fault> {
        match op {
            Op::Add => self.sum(right),
            Op::Sub => self.sum(right.unary(Unary::Negate)?),
            Op::Mul => self.product(right),
            Op::Div if right.radicand.is_zero() => Err(Fault::DivisionByZero),
            Op::Div => self.product(Self { radicand: right.radicand.recip(), ..right }),
            Op::Pow => self.power(right),
            Op::Join => self.join(right),
        }
    }

    fn factorial(self, stride: usize) -> Result<Self, Fault> {
        let step = "a factorial of something other than a whole number from 0";
        let last = self.natural().ok_or(Fault::Undefined(step))?.to_usize();
        // Above 3,000, each factor adds more than three digits on average.
        let last = last.filter(|&last| last <= MOST_STEP_DIGITS as usize / 3 * stride);
        let factors = (1..=last.ok_or(Fault::TooLarge)?).rev().step_by(stride);
        Ok(Self::of(factors.product::<BigInt>()))
    }

    fn join(self, right: Self) -> Result<Self, Fault> {
        let step = "a | between other than whole numbers from 0";
        let (left, right) = self.natural().zip(right.natural()).ok_or(Fault::Undefined(step))?;
        format!("{left}{right}").parse::<BigInt>().map(Self::of).or(Err(Fault::TooLarge))
    }

    fn product(self, right: Self) -> Result<Self, Fault> {
        let degree = (self.degree / self.degree.gcd(&right.degree)).checked_mul(right.degree);
        let degree = degree.ok_or(Fault::TooLarge)?;
        let radicand = |root: Self| match degree / root.degree {
            1 => Ok(root.radicand),
            times => Ok(power(&root.radicand.abs(), times.into())? * root.radicand.signum()),
        };
        Ok(Self::in_lowest_degree(radicand(self)? * radicand(right)?, degree))
    }

    /// Two roots add up to a root only if one is a rational multiple of the other.
    fn sum(self, right: Self) -> Result<Self, Fault> {
        if right.radicand.is_zero() || self.degree.max(right.degree) == 1 {
            return Ok(Self { radicand: self.radicand + right.radicand, ..self });
        }
        let quotient = self.binary(Op::Div, right.clone())?;
        let step = "a sum of unlike roots, which is no root of a rational number";
        Self::of(quotient.rational().ok_or(Fault::Undefined(step))? + BigInt::one()).product(right)
    }

    fn power(self, exponent: Self) -> Result<Self, Fault> {
        if self.radicand.is_negative() && exponent.integer().is_none() {
            return Err(Fault::Undefined("a root of a negative number"));
        }
        // Of 0 and 1, every root is the number itself.
        if self.radicand.is_zero() || self.radicand.is_one() {
            return power(&self.radicand, exponent.radicand.numer().signum()).map(Self::of);
        }
        let exponent =
            exponent.rational().ok_or(Fault::Undefined("an exponent that is not rational"))?;
        // The root is taken first, as it keeps the numbers small.
        let (times, degree) = (exponent / BigInt::from(self.degree)).into_raw();
        let root =
            Self::in_lowest_degree(self.radicand.abs(), degree.to_u64().ok_or(Fault::TooLarge)?);
        let size = power(&root.radicand, times)?;
        let is_negative = self.radicand.is_negative() && exponent.numer().is_odd();
        Ok(Self { radicand: if is_negative { -size } else { size }, ..root })
    }
}

/// The larger of the numerator and the denominator, without a sign.
fn height(ratio: &BigRational) -> BigInt {
    ratio.numer().abs().max(ratio.denom().clone())
}

fn power(base: &BigRational, exponent: BigInt) -> Result<BigRational, Fault> {
    if base.is_zero() && exponent.is_negative() {
        return Err(Fault::DivisionByZero);
    }
    let times = match height(base).bits() - 1 {
        // Of 0, 1 and -1, it matters only whether the exponent is 0, odd or even.
        0 if !exponent.is_zero() => Some(2 - i32::from(exponent.bit(0))),
        doublings => {
            exponent.to_i32().filter(|it| u64::from(it.unsigned_abs()) * doublings <= MOST_BITS)
        }
    };
    Ok(base.pow(times.ok_or(Fault::TooLarge)?))
}

/// The root of a number's magnitude, with its sign, if that is rational.
fn exact_root(ratio: &BigRational, degree: u32) -> Option<BigRational> {
    let root = |term: BigInt| Some(term.nth_root(degree)).filter(|root| root.pow(degree) == term);
    let (num, den) = ratio.abs().into_raw();
    Some(BigRational::new_raw(root(num)? * ratio.numer().signum(), root(den)?))
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.radicand.is_negative() { "-" } else { "" };
        let radicand = self.radicand.abs();
        match self.degree {
            1 => write!(f, "{sign}{radicand}"),
            2 => write!(f, "{sign}sqrt({radicand})"),
            degree => write!(f, "{sign}({radicand})^(1/{degree})"),
        }
    }
}
