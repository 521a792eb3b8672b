//! The four operators on terms past 64 bits: in `i128` where that holds them, else in big integers.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{CheckedAdd, CheckedMul, Signed, ToPrimitive};

use super::{Bound, Refusal, Value, field};
use crate::{Number, Op};

trait Term: Integer + Signed + CheckedAdd + CheckedMul + ToPrimitive + From<i64> + Clone {}

impl Term for i128 {}
impl Term for num_bigint::BigInt {}

/// `x op y`, for one of `+ - * /`. A divisor must not be zero.
#[inline(never)]
pub(super) fn apply(x: &Number, op: Op, y: &Number, bound: &Bound) -> Value {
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
    bound.admit(Number::from_reduced(BigRational::new_raw(num, den)))
}

/// From lowest terms to lowest terms; `None` on an overflow.
fn step<T: Term>((a, b): (T, T), op: Op, (c, d): (T, T)) -> Option<(T, T)> {
    match op {
        Op::Sub => step((a, b), Op::Add, (-c, d)),
        Op::Div => step((a, b), Op::Mul, (d * c.signum(), c.abs())),
        Op::Add => {
            // Only a factor that the denominators share can cancel.
            let (b, d, shared) = cancel(b, d);
            let num = a.checked_mul(&d)?.checked_add(&c.checked_mul(&b)?)?;
            let (num, shared, _) = cancel(num, shared);
            Some((num, b.checked_mul(&d)?.checked_mul(&shared)?))
        }
        _ => {
            let (a, d, _) = cancel(a, d);
            let (c, b, _) = cancel(c, b);
            Some((a.checked_mul(&c)?, b.checked_mul(&d)?))
        }
    }
}

/// Two terms without their greatest common divisor, and that divisor. `den` must be positive.
fn cancel<T: Term>(num: T, den: T) -> (T, T, T) {
    let common = if den.is_one() { T::one() } else { gcd(num.clone(), den.clone()) };
    if common.is_one() {
        return (num, den, common);
    }
    (num / common.clone(), den / common.clone(), common)
}

/// Euclid's, until a word holds the terms. One remainder often does that, where the usual binary
/// method would shift the longer term down a bit at a time. `y` must be positive.
fn gcd<T: Term>(mut x: T, mut y: T) -> T {
    loop {
        let rest = x.mod_floor(&y);
        if let (Some(rest), Some(y)) = (rest.to_i64(), y.to_i64()) {
            return field::gcd(rest, y).into();
        }
        if rest.is_zero() {
            return y;
        }
        (x, y) = (y, rest);
    }
}
