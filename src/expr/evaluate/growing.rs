//! The evaluator's powers, roots, factorials and joins. Each is sized before it is worked out, so
//! that `9^9^9^9` costs nothing.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Fault, MOST_STEP_DIGITS};
use crate::Number;

/// More bits than any step may have.
const MOST_BITS: u64 = 4 * MOST_STEP_DIGITS as u64;

/// The exponent is whole. `at` is the node to blame, here and below.
pub(super) fn power(base: &Number, exponent: &Number, at: usize) -> Result<Number, Fault> {
    let (base, exponent) = (base.to_ratio(), exponent.to_ratio().to_integer());
    if base.is_zero() && exponent.is_negative() {
        return Err(Fault::DivisionByZero { at });
    }
    let times = exponent.abs();
    let times = match base.numer().bits().max(base.denom().bits()) - 1 {
        // Of 0, 1 and -1, it matters only whether the exponent is 0, odd or even.
        0 if !times.is_zero() => Some(2 - i32::from(times.bit(0))),
        doublings => times.to_i32().filter(|&times| times as u64 * doublings <= MOST_BITS),
    };
    let times = times.ok_or(Fault::TooLarge { at })?;
    Ok(base.pow(if exponent.is_negative() { -times } else { times }).into())
}

/// The root of a number's magnitude, with its sign, if that is rational.
pub(super) fn root(number: &Number, degree: u32) -> Option<Number> {
    let root = |term: BigInt| {
        let root = term.magnitude().nth_root(degree);
        (root.pow(degree) == *term.magnitude()).then(|| BigInt::from_biguint(term.sign(), root))
    };
    let (num, den) = number.to_ratio().into_raw();
    Some(BigRational::new_raw(root(num)?, root(den)?).into())
}

/// The operand is `None` if it is not rational, here and below.
pub(super) fn factorial(
    operand: Option<&Number>,
    stride: usize,
    at: usize,
) -> Result<Number, Fault> {
    let step = "a factorial of something other than a whole number from 0";
    let operand = operand.filter(|it| it.is_natural()).ok_or(Fault::Undefined { at, step })?;
    // Above 3,000, each factor adds more than three digits on average.
    let most = i64::from(MOST_STEP_DIGITS) / 3 * stride as i64;
    let last = operand.to_i64().filter(|&last| last <= most).ok_or(Fault::TooLarge { at })?;
    let product: BigInt = (1..=last).rev().step_by(stride).product();
    Ok(product.into())
}

pub(super) fn join(operands: Option<(&Number, &Number)>, at: usize) -> Result<Number, Fault> {
    let step = "a | between other than whole numbers from 0";
    let operands = operands.filter(|(left, right)| left.is_natural() && right.is_natural());
    let (left, right) = operands.ok_or(Fault::Undefined { at, step })?;
    let joined = format!("{left}{right}").parse::<BigInt>();
    joined.map(Number::from).or(Err(Fault::TooLarge { at }))
}
