//! Numbers as strings of decimal digits: the operator `|`, and lengths.

use super::field::{difference, product, quotient, sum};
use super::terms::{Term, apply, with_terms};
use super::{Bound, Operand, Refusal, Value};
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
pub(crate) fn head(value: &Number, tail: &Number, bound: &Bound) -> Operand {
    if !value.is_natural() || !tail.is_natural() {
        return Operand::None;
    }
    let rest = difference(value, tail, &Bound::None);
    let head = rest.and_then(|rest| quotient(&rest, &ten_to(length(tail)), bound));
    head.ok().filter(Number::is_natural).map_or(Operand::None, Operand::One)
}

/// The `x` of `head | x = value`.
pub(crate) fn tail(value: &Number, head: &Number, bound: &Bound) -> Operand {
    if !value.is_natural() || !head.is_natural() {
        return Operand::None;
    }
    // A 0 in front leaves no trace.
    let digits = length(value).saturating_sub(if head.is(0) { 0 } else { length(head) });
    let tail = shifted(head, digits, &Bound::None).and_then(|head| difference(value, &head, bound));
    let fits = |tail: &Number| tail.is_natural() && length(tail) == digits;
    tail.ok().filter(fits).map_or(Operand::None, Operand::One)
}
