//! Sums, differences, products and quotients.

use super::{Bound, Operand, Refusal, Value, large};
use crate::{Number, Op};

#[inline]
pub(crate) fn sum(x: &Number, y: &Number, bound: &Bound) -> Value {
    let (Some((a, b)), Some((c, d))) = (x.small(), y.small()) else {
        return large::apply(x, Op::Add, y, bound);
    };
    // Only a factor that the denominators share can cancel.
    let shared = gcd(b, d);
    if shared == 1 {
        return bound.admit_terms(wide(a, d) + wide(c, b), wide(b, d));
    }
    let num = wide(a, d / shared) + wide(c, b / shared);
    let (num, common) = match i64::try_from(num) {
        Ok(num) => {
            let common = gcd(num % shared, shared);
            ((num / common).into(), common)
        }
        Err(_) => {
            let common = gcd((num % i128::from(shared)) as i64, shared);
            (num / i128::from(common), common)
        }
    };
    bound.admit_terms(num, wide(b / shared, d / common))
}

#[inline]
pub(crate) fn difference(x: &Number, y: &Number, bound: &Bound) -> Value {
    match y.small() {
        Some(_) => sum(x, &y.negated(), bound),
        None => large::apply(x, Op::Sub, y, bound),
    }
}

#[inline]
pub(crate) fn product(x: &Number, y: &Number, bound: &Bound) -> Value {
    match (x.small(), y.small()) {
        (Some(x), Some(y)) => small_product(x, y, bound),
        _ => large::apply(x, Op::Mul, y, bound),
    }
}

#[inline]
fn small_product((a, b): (i64, i64), (c, d): (i64, i64), bound: &Bound) -> Value {
    if b == 1 && d == 1 {
        return bound.admit_terms(wide(a, c), 1);
    }
    let ((a, d), (c, b)) = (cancel(a, d), cancel(c, b));
    bound.admit_terms(wide(a, c), wide(b, d))
}

#[inline]
pub(crate) fn quotient(x: &Number, y: &Number, bound: &Bound) -> Value {
    match (x.small(), y.small()) {
        (_, Some((0, _))) => Err(Refusal::Undefined),
        (Some(x), Some((c, d))) => small_product(x, (d * c.signum(), c.abs()), bound),
        _ => large::apply(x, Op::Div, y, bound),
    }
}

pub(crate) fn negation(x: &Number, bound: &Bound) -> Value {
    bound.admit(x.negated())
}

/// The `x` of `x + known = value`.
pub(crate) fn term(value: &Number, known: &Number, bound: &Bound) -> Operand {
    difference(value, known, bound).into()
}

/// The `x` of `x - subtrahend = value`.
pub(crate) fn minuend(value: &Number, subtrahend: &Number, bound: &Bound) -> Operand {
    sum(value, subtrahend, bound).into()
}

/// The `x` of `minuend - x = value`.
pub(crate) fn subtrahend(value: &Number, minuend: &Number, bound: &Bound) -> Operand {
    difference(minuend, value, bound).into()
}

/// The `x` of `x * known = value`.
pub(crate) fn factor(value: &Number, known: &Number, bound: &Bound) -> Operand {
    if known.is(0) { Operand::many_if(value.is(0)) } else { quotient(value, known, bound).into() }
}

/// The `x` of `x / divisor = value`.
pub(crate) fn dividend(value: &Number, divisor: &Number, bound: &Bound) -> Operand {
    if divisor.is(0) { Operand::None } else { product(value, divisor, bound).into() }
}

/// The `x` of `dividend / x = value`.
pub(crate) fn divisor(value: &Number, dividend: &Number, bound: &Bound) -> Operand {
    if dividend.is(0) {
        Operand::many_if(value.is(0))
    } else {
        quotient(dividend, value, bound).into()
    }
}

/// False only if `x op y` is no integer.
#[inline]
pub(crate) fn may_be_whole(x: &Number, op: Op, y: &Number) -> bool {
    let (Some((a, b)), Some((c, d))) = (x.small(), y.small()) else {
        return true;
    };
    let divides = |factor: i64, whole: i64| {
        factor == 1
            || whole == 0
            || (factor.abs() <= whole.abs() && whole.checked_rem(factor) == Some(0))
    };
    match op {
        Op::Add | Op::Sub => b == d,
        Op::Mul => divides(b, c) && divides(d, a),
        Op::Div => divides(b, d) && divides(c, a),
        Op::Pow => c == 0 || if c > 0 { b == 1 } else { a.abs() == 1 },
        Op::Join => true,
    }
}

#[inline]
fn wide(x: i64, y: i64) -> i128 {
    i128::from(x) * i128::from(y)
}

#[inline]
fn cancel(num: i64, den: i64) -> (i64, i64) {
    match gcd(num, den) {
        1 => (num, den),
        common => (num / common, den / common),
    }
}

/// `y` must be positive. One division brings terms of unlike size together, and shifts do the rest.
#[inline]
pub(super) fn gcd(x: i64, y: i64) -> i64 {
    let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
    let (low, high) = (x.min(y), x.max(y));
    match low {
        0 => high as i64,
        1 => 1,
        _ => num_integer::gcd(high % low, low) as i64,
    }
}
