//! The evaluator's powers, roots, factorials and joins. Each is sized before it is worked out, so
//! that `9^9^9^9` costs nothing.

use num_traits::{Signed, ToPrimitive, Zero};

use super::{Fault, MOST_STEP_DIGITS};
use crate::{BigInt, BigRational};

/// More bits than any step may have.
const MOST_BITS: u64 = 4 * MOST_STEP_DIGITS as u64;

/// The larger of the numerator and the denominator, without a sign.
pub(super) fn height(ratio: &BigRational) -> BigInt {
    ratio.numer().abs().max(ratio.denom().clone())
}

pub(super) fn power(base: &BigRational, exponent: BigInt) -> Result<BigRational, Fault> {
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
pub(super) fn root(ratio: &BigRational, degree: u32) -> Option<BigRational> {
    let root = |term: BigInt| Some(term.nth_root(degree)).filter(|root| root.pow(degree) == term);
    let (num, den) = ratio.abs().into_raw();
    Some(BigRational::new_raw(root(num)? * ratio.numer().signum(), root(den)?))
}

/// The operand is `None` unless it is a whole number from 0, here and below.
pub(super) fn factorial(operand: Option<&BigInt>, stride: usize) -> Result<BigInt, Fault> {
    let step = "a factorial of something other than a whole number from 0";
    let last = operand.ok_or(Fault::Undefined(step))?.to_usize();
    // Above 3,000, each factor adds more than three digits on average.
    let last = last.filter(|&last| last <= MOST_STEP_DIGITS as usize / 3 * stride);
    Ok((1..=last.ok_or(Fault::TooLarge)?).rev().step_by(stride).product())
}

pub(super) fn join(left: Option<&BigInt>, right: Option<&BigInt>) -> Result<BigInt, Fault> {
    let step = "a | between other than whole numbers from 0";
    let (left, right) = left.zip(right).ok_or(Fault::Undefined(step))?;
    format!("{left}{right}").parse().or(Err(Fault::TooLarge))
}
