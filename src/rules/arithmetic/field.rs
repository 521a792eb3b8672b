//! Sums, differences, products and quotients.

use super::terms::apply;
use super::{Bound, Refusal, Value};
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
    if y.is(0) { Refusal::of_constant(x.is(0)) } else { apply(x, Op::Div, y, bound) }
}

pub(crate) fn negation(x: &Number, bound: &Bound) -> Value {
    bound.admit(x.negated())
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
