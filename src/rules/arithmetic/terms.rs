//! Steps on a numerator and a denominator, in the narrowest integers that hold them: a word, 128
//! bits, or big integers.

use num_bigint::BigInt;
use num_integer::Roots;
use num_traits::{CheckedAdd, CheckedMul, Signed, ToPrimitive, checked_pow};

use super::{Bound, Refusal, Value};
use crate::{Number, Op};

pub(crate) trait Term:
    Roots + Signed + CheckedAdd + CheckedMul + ToPrimitive + From<i64> + Into<BigInt> + Clone
{
}

impl Term for i64 {}
impl Term for i128 {}
impl Term for BigInt {}

/// Evaluates `body` with each name bound to the terms of the number that has that name.
macro_rules! with_terms {
    (|$($number:ident),*| $body:expr) => {
        if let ($(Some($number),)*) = ($($number.small(),)*) {
            $body
        } else if let ($(Some($number),)*) = ($($number.wide(),)*) {
            $body
        } else {
            $(let $number = $number.to_ratio().into_raw();)*
            $body
        }
    };
}
pub(super) use with_terms;

/// `x op y`, for one of `+ - * /` or a power. A divisor must not be zero, and an exponent must be a
/// natural number that has been sized.
#[inline(always)]
pub(super) fn apply(x: &Number, op: Op, y: &Number, bound: &Bound) -> Value {
    if let (Some(x), Some(y)) = (x.small(), y.small())
        && let Some((num, den)) = step(x, op, y)
    {
        return bound.admit_terms(num.into(), den.into());
    }
    apply_large(x, op, y, bound)
}

#[inline(never)]
fn apply_large(x: &Number, op: Op, y: &Number, bound: &Bound) -> Value {
    if let (Some(x), Some(y)) = (x.wide(), y.wide()) {
        match (step(x, op, y), bound) {
            (Some((num, den)), _) => return bound.admit_terms(num, den),
            // A product overflows only once its terms are the lowest. Those of a sum may yet cancel.
            (None, Bound::Wide(_)) if !op.is_additive() => return Err(Refusal::TooLarge),
            (None, _) => {}
        }
    }
    let terms = step(x.to_ratio().into_raw(), op, y.to_ratio().into_raw());
    let (num, den) = terms.ok_or(Refusal::TooLarge)?;
    bound.admit(Number::from_lowest_terms(num, den))
}

/// From lowest terms to lowest terms; `None` on an overflow.
#[inline(always)]
fn step<T: Term>((a, b): (T, T), op: Op, (c, d): (T, T)) -> Option<(T, T)> {
    let (c, d) = match op {
        Op::Pow => return Some((checked_pow(a, c.to_usize()?)?, checked_pow(b, c.to_usize()?)?)),
        Op::Sub => (-c, d),
        Op::Div => (d * c.signum(), c.abs()),
        _ => (c, d),
    };
    if op.is_additive() {
        // Only a factor that the denominators share can cancel.
        let (b, d, shared) = cancel(b, d);
        let num = a.checked_mul(&d)?.checked_add(&c.checked_mul(&b)?)?;
        let (num, shared, _) = cancel(num, shared);
        return Some((num, b.checked_mul(&d)?.checked_mul(&shared)?));
    }
    let (a, d, _) = cancel(a, d);
    let (c, b, _) = cancel(c, b);
    Some((a.checked_mul(&c)?, b.checked_mul(&d)?))
}

/// Two terms without their greatest common divisor, and that divisor. `den` must be positive.
#[inline(always)]
fn cancel<T: Term>(num: T, den: T) -> (T, T, T) {
    let common = if den.is_one() { T::one() } else { gcd(num.clone(), den.clone()) };
    if common.is_one() {
        return (num, den, common);
    }
    (num / common.clone(), den / common.clone(), common)
}

/// `y` must be positive. Remainders bring the terms into a word, often at once, and shifts do the
/// rest. On their own, those would take a long term down a bit at a time.
#[inline]
fn gcd<T: Term>(x: T, y: T) -> T {
    let (mut low, mut high) = if x.is_positive() && x < y { (x, y) } else { (y, x) };
    while low > T::one() {
        (low, high) = (high.mod_floor(&low), low);
        if let (Some(low), Some(high)) = (low.to_i64(), high.to_i64()) {
            return num_integer::gcd(low, high).into();
        }
    }
    if low.is_zero() { high } else { low }
}
