//! Numbers as strings of decimal digits: the operator `|`, and lengths.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;

use super::field::{difference, product, quotient, sum};
use super::{Bound, Operand, Ratio};

/// How many digits a whole number from 0 is written with.
pub(crate) fn length(natural: &Ratio) -> usize {
    match natural {
        Ratio::Small(whole, _) => whole.checked_ilog10().unwrap_or(0) as usize + 1,
        Ratio::Big(ratio) => ratio.numer().to_string().len(),
    }
}

pub(crate) fn ten_to(exponent: usize) -> Ratio {
    let exponent = exponent as u32;
    match 10i64.checked_pow(exponent) {
        Some(small) => Ratio::whole(small),
        None => BigRational::from(BigInt::from(10).pow(exponent)).into(),
    }
}

/// `whole` with `zeros` zeros after it.
pub(crate) fn shifted(whole: &Ratio, zeros: usize, bound: &Bound) -> Option<Ratio> {
    product(whole, &ten_to(zeros), bound)
}

/// The fewest digits after a point that write `value`, if any do.
pub(crate) fn places(value: &Ratio) -> Option<usize> {
    fn of<I: Integer + From<u8>>(mut den: I) -> Option<usize> {
        let [twos, fives] = [2, 5].map(|prime| {
            let (prime, mut times) = (I::from(prime), 0);
            while den.is_multiple_of(&prime) {
                (den, times) = (den.div_floor(&prime), times + 1);
            }
            times
        });
        den.is_one().then_some(twos.max(fives))
    }
    match value {
        Ratio::Small(_, den) => of(den.get()),
        Ratio::Big(ratio) => of(ratio.denom().clone()),
    }
}

pub(crate) fn join(head: &Ratio, tail: &Ratio, bound: &Bound) -> Option<Ratio> {
    if !head.is_natural() || !tail.is_natural() {
        return None;
    }
    sum(&shifted(head, length(tail), bound)?, tail, bound)
}

/// The `x` of `x | tail = value`.
pub(crate) fn head(value: &Ratio, tail: &Ratio, bound: &Bound) -> Operand {
    if !value.is_natural() || !tail.is_natural() {
        return Operand::None;
    }
    let rest = difference(value, tail, &Bound::None);
    let head = rest.and_then(|rest| quotient(&rest, &ten_to(length(tail)), bound));
    head.filter(Ratio::is_natural).into()
}

/// The `x` of `head | x = value`.
pub(crate) fn tail(value: &Ratio, head: &Ratio, bound: &Bound) -> Operand {
    if !value.is_natural() || !head.is_natural() {
        return Operand::None;
    }
    // A 0 in front leaves no trace.
    let digits = length(value).saturating_sub(if head.is(0) { 0 } else { length(head) });
    let tail = shifted(head, digits, &Bound::None).and_then(|head| difference(value, &head, bound));
    tail.filter(|tail| tail.is_natural() && length(tail) == digits).into()
}
