//! Numbers as strings of decimal digits: the operator `|`, and lengths.

use super::field::{difference, product, quotient, sum};
use super::terms::{Term, apply, with_terms};
use super::{Bound, Refusal, Value};
use crate::{Number, Op};

/// How many digits a whole number from 0 is written with.
pub(crate) fn length(natural: &Number) -> usize {
    match natural.small() {
        Some((whole, _)) => whole.checked_ilog10().unwrap_or(0) as usize + 1,
        None => natural.to_string().len(),
    }
}

pub(crate) fn ten_to(exponent: usize) -> Number {
    apply(&10.into(), Op::Pow, &exponent.into(), &Bound::None).expect("nothing bounds the power")
}

/// `whole` with `zeros` zeros after it.
pub(crate) fn shifted(whole: &Number, zeros: usize, bound: &Bound) -> Value {
    product(whole, &ten_to(zeros), bound)
}

/// The fewest digits after a point that write `value`, if any do.
pub(crate) fn places(value: &Number) -> Option<usize> {
    fn of<I: Term>(mut den: I) -> Option<usize> {
        let [twos, fives] = [2, 5].map(|prime| {
            let (prime, mut times) = (I::from(prime), 0);
            while den.is_multiple_of(&prime) {
                (den, times) = (den.div_floor(&prime), times + 1);
            }
            times
        });
        den.is_one().then_some(twos.max(fives))
    }
    with_terms!(|value| of(value.1))
}

pub(crate) fn join(head: &Number, tail: &Number, bound: &Bound) -> Value {
    if !head.is_natural() || !tail.is_natural() {
        return Err(Refusal::Undefined);
    }
    sum(&shifted(head, length(tail), bound)?, tail, bound)
}

/// The `x` of `x | tail = value`.
pub(crate) fn head(value: &Number, tail: &Number, bound: &Bound) -> Value {
    quotient(&difference(value, tail, &Bound::None)?, &ten_to(length(tail)), bound)
}

/// The `x` of `head | x = value`.
pub(crate) fn tail(value: &Number, head: &Number, bound: &Bound) -> Value {
    let digits = length(value).saturating_sub(length(head));
    difference(value, &shifted(head, digits, &Bound::None)?, bound)
}
