//! Powers, roots and factorials. Each is sized before it is worked out.

use num_integer::Integer;
use num_traits::{Signed, checked_pow};

use super::field::{product, quotient};
use super::terms::{Term, apply, with_terms};
use super::{Bound, Refusal, Value};
use crate::{Number, Op};

pub(crate) fn power(base: &Number, exponent: &Number, bound: &Bound) -> Value {
    if exponent.is(0) || base.is(1) {
        return Ok(1.into());
    } else if base.is(0) {
        return if exponent.is_negative() { Err(Refusal::Undefined) } else { Ok(0.into()) };
    } else if base.is_negative() && !exponent.is_integer() {
        return Err(Refusal::Undefined);
    } else if base.is(-1) {
        return Ok(if with_terms!(|exponent| exponent.0.is_even()) { 1 } else { -1 }.into());
    }
    // Any other base has a term of 2 or more, so it has no root of a huge degree and no huge power.
    // Floats hold every exponent and degree that is not huge, and the casts saturate.
    let (times, degree) = exponent.rounded_terms();
    let root = root(base, degree as u32).ok_or(Refusal::Undefined)?;
    let times = times.abs() as u32;
    if (root.bits() - 1).saturating_mul(times.into()) >= bound.bits() {
        return Err(Refusal::TooLarge);
    }
    let root = if exponent.is_negative() { reciprocal(&root)? } else { root };
    apply(&root, Op::Pow, &times.into(), bound)
}

fn reciprocal(value: &Number) -> Value {
    quotient(&1.into(), value, &Bound::None)
}

/// `value` must not be negative, unless the degree is 1.
fn root(value: &Number, degree: u32) -> Option<Number> {
    if degree == 1 {
        return Some(value.clone());
    } else if u64::from(degree) >= value.bits() {
        return (value.is(0) || value.is(1)).then(|| value.clone());
    }
    with_terms!(|value| Some(Number::from_lowest_terms(
        exact_root(value.0, degree)?,
        exact_root(value.1, degree)?
    )))
}

fn exact_root<T: Term>(term: T, degree: u32) -> Option<T> {
    let root = match term.to_i64() {
        // Most terms are ruled out by their twos.
        Some(small) if !small.trailing_zeros().is_multiple_of(degree) => return None,
        // The guess is within rounding of the root.
        Some(small) => ((small as f64).powf(f64::from(degree).recip()).round() as i64).into(),
        None => term.nth_root(degree),
    };
    (checked_pow(T::clone(&root), degree as usize)? == term).then_some(root)
}

/// The `x` of `x ^ exponent = value`.
pub(crate) fn base(value: &Number, exponent: &Number, bound: &Bound) -> Value {
    if exponent.is(0) {
        return Refusal::of_constant(value.is(1));
    }
    // Only 0 and 1 have a root of a degree beyond their bits. That settles most large exponents at once.
    if value.bits() > 1
        && exponent.small().is_some_and(|(degree, _)| degree.unsigned_abs() >= value.bits())
    {
        return Err(Refusal::Undefined);
    }
    let size = if value.is_negative() { &value.negated() } else { value };
    power(size, &reciprocal(exponent)?, bound)
}

/// The `x` of `base ^ x = value`.
pub(crate) fn exponent(value: &Number, base: &Number, bound: &Bound) -> Value {
    if base.is(1) || base.is(-1) {
        return Refusal::of_constant(value.is(1) || value == base);
    } else if value.is(1) {
        return Ok(0.into());
    } else if base.is(0) || value.is(0) {
        return Refusal::of_constant(value == base);
    }
    // The longer terms are powers of each other, whichever way up the two fractions are.
    let size =
        with_terms!(|value, base| logarithm(value.0.abs().max(value.1), base.0.abs().max(base.1)));
    let (num, den) = size.ok_or(Refusal::Undefined)?;
    bound.admit_terms(num, den)
}

/// The rational `x` of `base ^ x = value`, by Euclid's algorithm on the exponents. `base` must be
/// above 1.
fn logarithm<I: Term>(mut value: I, base: I) -> Option<(i128, i128)> {
    let mut whole = 0;
    while value >= base {
        let (fewer, rest) = value.div_rem(&base);
        (value, whole) = (rest.is_zero().then_some(fewer)?, whole + 1);
    }
    if value.is_one() {
        return Some((whole, 1));
    }
    let (den, num) = logarithm(base, value)?;
    Some((whole * den + num, den))
}

pub(crate) fn square_root(value: &Number, bound: &Bound) -> Value {
    let root = if value.is_negative() { None } else { root(value, 2) };
    bound.admit(root.ok_or(Refusal::Undefined)?)
}

/// The `x` of `sqrt(x) = value`.
pub(crate) fn square(value: &Number, bound: &Bound) -> Value {
    if value.is_negative() { Err(Refusal::Undefined) } else { product(value, value, bound) }
}

/// `value!` for a stride of 1, and `value!!` for 2.
pub(crate) fn factorial<const STRIDE: u64>(value: &Number, bound: &Bound) -> Value {
    if !value.is_natural() {
        return Err(Refusal::Undefined);
    }
    // Past 20 factors, they have over three bits each on average.
    let whole = value.to_i64().filter(|&whole| whole as u64 / STRIDE <= (bound.bits() / 3).max(20));
    let mut factors = (1..=whole.ok_or(Refusal::TooLarge)?).rev().step_by(STRIDE as usize);
    factors.try_fold(1.into(), |so_far, factor| product(&so_far, &factor.into(), bound))
}

/// The least `x` whose [`factorial`] is `value`.
pub(crate) fn factorial_of<const STRIDE: usize>(value: &Number, bound: &Bound) -> Value {
    /// The last of the factors, which rise from `first`.
    fn of<I: Term>(mut rest: I, first: i64, stride: i64) -> Option<i64> {
        let mut last = first - stride;
        while !rest.is_one() {
            last += stride;
            let (quotient, remainder) = rest.div_rem(&last.into());
            rest = remainder.is_zero().then_some(quotient)?;
        }
        Some(last)
    }
    let stride = STRIDE as i64;
    let mut firsts = (1..=stride).rev().filter(|_| value.is_natural() && !value.is(0));
    let whole = firsts.find_map(|first| with_terms!(|value| of(value.0, first, stride)));
    bound.admit(whole.ok_or(Refusal::Undefined)?.into())
}
