//! The evaluator's powers, roots, factorials and joins. Each is sized before it is worked out, so
//! that `9^9^9^9` costs nothing.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Fault;
use crate::Number;
use crate::puzzle::literal::MAX_DIGITS;

/// More bits than any bound on steps has.
const MOST_BITS: u64 = 4 * MAX_DIGITS as u64;

/// `at` is the node to blame, here and below.
pub(super) fn power(base: &Number, exponent: &Number, at: usize) -> Result<Number, Fault> {
    let (base, exponent) = (base.to_ratio(), exponent.to_ratio());
    let undefined = |step| Fault::Undefined { at, step };
    if base.is_zero() && exponent.is_negative() {
        return Err(Fault::DivisionByZero { at });
    }
    if base.is_negative() && !exponent.is_integer() {
        return Err(undefined("a negative base with an exponent that is not whole"));
    }
    let raise = |term: &BigInt| {
        let root = root(term, exponent.denom()).ok_or(undefined("a power that is not rational"))?;
        let times = exponent.numer().abs();
        let times = match root.bits() {
            // Of 0, 1 and -1, it matters only whether the exponent is 0, odd or even.
            0 | 1 if !times.is_zero() => Some(2 - u32::from(times.bit(0))),
            bits => (times.to_u32()).filter(|&times| u64::from(times) * bits <= 2 * MOST_BITS),
        };
        Ok(root.pow(times.ok_or(Fault::TooLarge { at })?))
    };
    let value = BigRational::new(raise(base.numer())?, raise(base.denom())?);
    Ok(if exponent.is_negative() { value.recip() } else { value }.into())
}

fn root(term: &BigInt, degree: &BigInt) -> Option<BigInt> {
    if degree.is_one() || term.bits() <= 1 {
        return Some(term.clone());
    }
    let degree = degree.to_u32().filter(|&degree| u64::from(degree) < term.bits())?;
    Some(term.nth_root(degree)).filter(|root| root.pow(degree) == *term)
}

pub(super) fn square_root(operand: &Number, at: usize) -> Result<Number, Fault> {
    let half = Number::from_lowest_terms(1, 2);
    power(operand, &half, at)
        .map_err(|_| Fault::Undefined { at, step: "a square root that is not rational" })
}

pub(super) fn factorial(operand: &Number, at: usize) -> Result<Number, Fault> {
    if !operand.is_natural() {
        let step = "a factorial of something other than a whole number from 0";
        return Err(Fault::Undefined { at, step });
    }
    // From 25 up, n! has more than n digits.
    let last = operand.to_i64().filter(|&last| last <= MAX_DIGITS as i64);
    let product: BigInt = (1..=last.ok_or(Fault::TooLarge { at })?).product();
    Ok(product.into())
}

pub(super) fn join(left: &Number, right: &Number, at: usize) -> Result<Number, Fault> {
    if !left.is_natural() || !right.is_natural() {
        let step = "a | between other than whole numbers from 0";
        return Err(Fault::Undefined { at, step });
    }
    let joined = format!("{left}{right}").parse::<BigInt>().ok();
    let joined = joined.filter(|joined| joined.bits() <= MOST_BITS);
    joined.map(Number::from).ok_or(Fault::TooLarge { at })
}
