//! Sums, differences, products and quotients.

use super::terms::apply;
use super::{Bound, Operand, Refusal, Value};
use crate::{Number, Op};

pub(crate) fn sum(x: &Number, y: &Number, bound: &Bound) -> Value {
    apply(x, Op::Add, y, bound)
}

pub(crate) fn difference(x: &Number, y: &Number, bound: &Bound) -> Value {
    apply(x, Op::Sub, y, bound)
}

pub(crate) fn product(x: &Number, y: &Number, bound: &Bound) -> Value {
    apply(x, Op::Mul, y, bound)
}

pub(crate) fn quotient(x: &Number, y: &Number, bound: &Bound) -> Value {
    if y.is(0) { Err(Refusal::Undefined) } else { apply(x, Op::Div, y, bound) }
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
