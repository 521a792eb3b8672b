//! Powers, roots and factorials. Each is sized before it is worked out.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_rational::BigRational;

use super::field::product;
use super::ratio::height;
use super::{Bound, Operand, Ratio};

pub(crate) fn power(base: &Ratio, exponent: &Ratio, bound: &Bound) -> Option<Ratio> {
    if exponent.is(0) || base.is(1) {
        return Some(Ratio::whole(1));
    } else if base.is(0) {
        return (!exponent.is_negative()).then(|| base.clone());
    } else if base.is_negative() && !exponent.is_integer() {
        return None;
    } else if base.is(-1) {
        return Some(Ratio::whole(if is_even(exponent) { 1 } else { -1 }));
    }
    // Any other base has a term of 2 or more, which a huge exponent or degree rules out.
    let (times, degree) = exponent.small()?;
    let root = root(base, u32::try_from(degree).ok()?)?;
    let root = if times < 0 { root.recip()? } else { root };
    let times = u32::try_from(times.abs()).ok()?;
    if (root.bits() - 1).saturating_mul(times.into()) >= bound.bits() {
        return None;
    }
    let small = |(num, den): (i64, i64)| Some((num.checked_pow(times)?, den.checked_pow(times)?));
    match (root.small().and_then(small), bound) {
        (Some((num, den)), _) => Ratio::from_terms(num.into(), den.into(), bound),
        (None, Bound::Small(_)) => None,
        (None, _) => {
            let (num, den) = root.to_big().into_raw();
            Ratio::from_big(BigRational::new_raw(num.pow(times), den.pow(times)), bound)
        }
    }
}

/// `value` must not be negative, unless the degree is 1.
fn root(value: &Ratio, degree: u32) -> Option<Ratio> {
    if degree == 1 {
        return Some(value.clone());
    } else if u64::from(degree) >= value.bits() {
        return (value.is(0) || value.is(1)).then(|| value.clone());
    }
    if let Some((num, den)) = value.small() {
        let exact = |term: i64| {
            // The guess is within rounding of the root, and is then confirmed exactly.
            let guess = match degree {
                _ if term == 1 => 1.0,
                2 => (term as f64).sqrt(),
                _ => (term as f64).powf(f64::from(degree).recip()),
            };
            Some((guess + 0.5) as i64).filter(|root| root.checked_pow(degree) == Some(term))
        };
        let twos = (num.trailing_zeros() + den.trailing_zeros()) % degree;
        let (num, den) = (twos == 0).then(|| Some((exact(num)?, exact(den)?)))??;
        return Ratio::from_terms(num.into(), den.into(), &Bound::None);
    }
    let exact =
        |term: BigInt| Some(Roots::nth_root(&term, degree)).filter(|root| root.pow(degree) == term);
    let (num, den) = value.to_big().into_raw();
    Some(BigRational::new_raw(exact(num)?, exact(den)?).into())
}

fn is_even(value: &Ratio) -> bool {
    match value {
        Ratio::Small(num, _) => num % 2 == 0,
        Ratio::Big(ratio) => ratio.numer().is_even(),
    }
}

/// The `x` of `x ^ exponent = value`.
pub(crate) fn base(value: &Ratio, exponent: &Ratio, bound: &Bound) -> Operand {
    let Some(inverse) = exponent.recip() else {
        return Operand::many_if(value.is(1));
    };
    let Some(size) = power(&value.abs(), &inverse, bound) else {
        return Operand::None;
    };
    let is_whole = exponent.is_integer();
    match (value.is_negative(), is_whole && is_even(exponent)) {
        (false, true) if !size.is(0) => Operand::EitherSign(size),
        (false, _) => Operand::One(size),
        (true, false) if is_whole => Operand::One(-&size),
        (true, _) => Operand::None,
    }
}

/// The `x` of `base ^ x = value`.
pub(crate) fn exponent(value: &Ratio, base: &Ratio, bound: &Bound) -> Operand {
    if base.is(1) || base.is(-1) {
        return Operand::many_if(value.is(1) || value == base);
    } else if value.is(1) {
        return Operand::One(Ratio::whole(0));
    } else if base.is(0) || value.is(0) {
        return Operand::many_if(value == base);
    }
    // The longer terms are powers of each other, whichever way up the two fractions are.
    let size = match (value.small(), base.small()) {
        (Some((a, b)), Some((c, d))) => logarithm(a.abs().max(b), c.abs().max(d)),
        _ => logarithm(height(&value.to_big()).clone(), height(&base.to_big()).clone()),
    };
    let size = size.and_then(|(num, den)| Ratio::from_terms(num, den, bound));
    let mut either = size.into_iter().flat_map(|size| [-&size, size]);
    let own = |exponent: &Ratio| power(base, exponent, &Bound::of(value)).as_ref() == Some(value);
    either.find(own).into()
}

/// The rational `x` of `base ^ x = value`, by Euclid's algorithm on the exponents. `base` must be
/// above 1.
fn logarithm<I: Integer + Clone>(mut value: I, base: I) -> Option<(i128, i128)> {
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

pub(crate) fn square_root(value: &Ratio, bound: &Bound) -> Option<Ratio> {
    let root = (!value.is_negative()).then(|| root(value, 2))?;
    root.filter(|root| bound.admits(root))
}

/// The `x` of `sqrt(x) = value`.
pub(crate) fn square(value: &Ratio, bound: &Bound) -> Option<Ratio> {
    (!value.is_negative()).then(|| product(value, value, bound))?
}

/// The largest factorial that is a small [`Ratio`].
const LAST_SMALL_FACTORIAL: i64 = 20;

pub(crate) fn factorial(value: &Ratio, bound: &Bound) -> Option<Ratio> {
    let (whole @ 0.., 1) = value.small()? else {
        return None;
    };
    let small: i64 = (1..=whole.min(LAST_SMALL_FACTORIAL)).product();
    let small = Ratio::from_terms(small.into(), 1, bound)?;
    (LAST_SMALL_FACTORIAL..whole)
        .try_fold(small, |so_far, last| product(&so_far, &Ratio::whole(last + 1), bound))
}

/// The least `x` of `x! = value`.
pub(crate) fn factorial_of(value: &Ratio, bound: &Bound) -> Option<Ratio> {
    fn of<I: Integer + From<i64>>(mut rest: I) -> Option<i64> {
        let mut last = 0;
        while !rest.is_one() {
            last += 1;
            let (quotient, remainder) = rest.div_rem(&last.into());
            rest = remainder.is_zero().then_some(quotient)?;
        }
        Some(last)
    }
    let whole = match value {
        _ if !value.is_natural() || value.is(0) => None,
        Ratio::Small(whole, _) => of(*whole),
        Ratio::Big(ratio) => of(ratio.to_integer()),
    };
    whole.map(Ratio::whole).filter(|whole| bound.admits(whole))
}
