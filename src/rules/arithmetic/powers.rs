//! Powers, roots and factorials. Each is sized before it is worked out.

use num_integer::Integer;
use num_traits::{Signed, checked_pow};

use super::field::{product, quotient};
use super::terms::{Term, apply, with_terms};
use super::{Bound, Operand, Refusal, Value};
use crate::{Number, Op};

pub(crate) fn power(base: &Number, exponent: &Number, bound: &Bound) -> Value {
    if exponent.is(0) || base.is(1) {
        return Ok(1.into());
    } else if base.is(0) {
        return if exponent.is_negative() { Err(Refusal::Undefined) } else { Ok(0.into()) };
    } else if base.is_negative() && !exponent.is_integer() {
        return Err(Refusal::Undefined);
    } else if base.is(-1) {
        return Ok(Number::from(if is_even(exponent) { 1 } else { -1 }));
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

fn is_even(value: &Number) -> bool {
    with_terms!(|value| value.0.is_even())
}

/// The `x` of `x ^ exponent = value`.
pub(crate) fn base(value: &Number, exponent: &Number, bound: &Bound) -> Operand {
    if exponent.is(0) {
        return Operand::many_if(value.is(1));
    }
    // Only 0 and 1 have a root of a degree beyond their bits. That settles most large exponents at once.
    if value.bits() > 1
        && exponent.small().is_some_and(|(degree, _)| degree.unsigned_abs() >= value.bits())
    {
        return Operand::None;
    }
    let unsigned = if value.is_negative() { value.negated() } else { value.clone() };
    let Ok(size) = reciprocal(exponent).and_then(|inverse| power(&unsigned, &inverse, bound))
    else {
        return Operand::None;
    };
    let is_whole = exponent.is_integer();
    match (value.is_negative(), is_whole && is_even(exponent)) {
        (false, true) if !size.is(0) => Operand::EitherSign(size),
        (false, _) => Operand::One(size),
        (true, false) if is_whole => Operand::One(size.negated()),
        (true, _) => Operand::None,
    }
}

/// The `x` of `base ^ x = value`.
pub(crate) fn exponent(value: &Number, base: &Number, bound: &Bound) -> Operand {
    if base.is(1) || base.is(-1) {
        return Operand::many_if(value.is(1) || value == base);
    } else if value.is(1) {
        return Operand::One(0.into());
    } else if base.is(0) || value.is(0) {
        return Operand::many_if(value == base);
    }
    // The longer terms are powers of each other, whichever way up the two fractions are.
    let size =
        with_terms!(|value, base| logarithm(value.0.abs().max(value.1), base.0.abs().max(base.1)));
    let size = size.and_then(|(num, den)| bound.admit_terms(num, den).ok());
    let mut either = size.into_iter().flat_map(|size| [size.negated(), size]);
    let own = |exponent: &Number| power(base, exponent, &Bound::of(value)).as_ref() == Ok(value);
    either.find(own).map_or(Operand::None, Operand::One)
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

/// The first factorials whose factors are `STRIDE` apart. `i128` holds no 34!.
const fn factorials<const STRIDE: usize>() -> [i128; 34] {
    let (mut factorials, mut whole) = ([1; _], STRIDE);
    while whole < factorials.len() {
        factorials[whole] = factorials[whole - STRIDE] * whole as i128;
        whole += 1;
    }
    factorials
}

/// `value!` for a stride of 1, and `value!!` for 2.
pub(crate) fn factorial<const STRIDE: usize>(value: &Number, bound: &Bound) -> Value {
    if !value.is_natural() {
        return Err(Refusal::Undefined);
    }
    let whole = value.to_i64().and_then(|whole| usize::try_from(whole).ok()).unwrap_or(usize::MAX);
    if let Some(&tabled) = const { &factorials::<STRIDE>() }.get(whole) {
        return bound.admit_terms(tabled, 1);
    }
    // From there on, the factors have over three bits each on average.
    if (whole / STRIDE) as u64 > bound.bits() / 3 {
        return Err(Refusal::TooLarge);
    }
    let mut factors = (1..=whole as i64).rev().step_by(STRIDE);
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
