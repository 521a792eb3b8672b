//! What each operator yields, and which steps the rules allow.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use numgame::{Intermediates, Op, Rules, Unary};

/// Past this exponent or factorial, a value is past every bound that the rules can set.
const LARGEST_OPERAND: u32 = 340;

pub fn apply(left: &BigRational, op: Op, right: &BigRational) -> Option<BigRational> {
    match op {
        Op::Add => Some(left + right),
        Op::Sub => Some(left - right),
        Op::Mul => Some(left * right),
        Op::Div => (!right.is_zero()).then(|| left / right),
        Op::Pow => power(left, right),
        _ => (is_natural(left) && is_natural(right))
            .then(|| format!("{left}{right}").parse().unwrap()),
    }
}

pub fn apply_unary(unary: Unary, operand: &BigRational) -> Option<BigRational> {
    match unary {
        Unary::Negate => Some(-operand),
        Unary::Sqrt => power(operand, &BigRational::new(1.into(), 2.into())),
        _ if is_natural(operand) => {
            let stride = if unary == Unary::Factorial { 1 } else { 2 };
            Some((1..=small(operand.numer())?).rev().step_by(stride).product::<BigInt>().into())
        }
        _ => None,
    }
}

fn power(base: &BigRational, exponent: &BigRational) -> Option<BigRational> {
    if (base.is_negative() && !exponent.is_integer()) || (base.is_zero() && exponent.is_negative())
    {
        return None;
    } else if exponent.is_zero() {
        return Some(BigRational::one());
    } else if base.is_zero() || base.abs().is_one() {
        return Some(if exponent.numer().bit(0) { base.clone() } else { base.abs() });
    }
    let (times, degree) = (small(exponent.numer())?, small(exponent.denom())?);
    let raised = |term: &BigInt| {
        let root = term.nth_root(degree);
        (root.pow(degree) == *term).then(|| root.pow(times))
    };
    let value = BigRational::new_raw(raised(base.numer())?, raised(base.denom())?);
    Some(if exponent.is_negative() { value.recip() } else { value })
}

fn small(whole: &BigInt) -> Option<u32> {
    whole.abs().to_u32().filter(|&size| size <= LARGEST_OPERAND)
}

fn is_natural(value: &BigRational) -> bool {
    value.is_integer() && !value.is_negative()
}

pub fn is_allowed(value: &BigRational, rules: &Rules) -> bool {
    let is_of_kind = match rules.intermediates {
        Intermediates::Fractions => true,
        Intermediates::Integers => value.is_integer(),
        Intermediates::NonNegative => is_natural(value),
        _ => value.is_integer() && value.is_positive(),
    };
    let bound = rules.max_step.as_ref().or(rules.implied_max_step());
    let height = value.numer().magnitude().max(value.denom().magnitude());
    is_of_kind && bound.is_none_or(|bound| height <= bound.to_ratio().numer().magnitude())
}
