//! The independent evaluator. It shares no arithmetic with the searches, so it can vouch for them.

use num_integer::Integer;
use smallvec::SmallVec;

use super::Node;
use crate::{Intermediates, Number, Op};

/// Why an expression has no value, with the index of the node at fault.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    DivisionByZero { at: usize },
    ForbiddenStep { at: usize, value: Number },
}

/// The value of a postfix expression whose every step must be allowed.
#[inline]
pub(crate) fn evaluate(nodes: &[Node], allowed: Intermediates) -> Result<Number, Fault> {
    trace(nodes, allowed, |_, _, _, _| {})
}

/// Evaluates, and shows `on_step` the left operand (none for a negation), the operator, the right
/// operand and the result of each step.
#[inline]
pub(super) fn trace(
    nodes: &[Node],
    allowed: Intermediates,
    mut on_step: impl FnMut(Option<&Number>, Op, &Number, &Number),
) -> Result<Number, Fault> {
    let mut stack = SmallVec::<[Number; 8]>::new();
    let pop = |stack: &mut SmallVec<_>| stack.pop().expect("an operator follows its operands");
    for (at, node) in nodes.iter().enumerate() {
        let (right, op, left) = match node {
            Node::Number(number) => {
                stack.push(number.clone());
                continue;
            }
            Node::Negate => (pop(&mut stack), Op::Sub, None),
            Node::Binary(op) => (pop(&mut stack), *op, Some(pop(&mut stack))),
        };
        let value = apply(left.as_ref().unwrap_or(&0.into()), op, &right)
            .ok_or(Fault::DivisionByZero { at })?;
        if !is_allowed(&value, allowed) {
            return Err(Fault::ForbiddenStep { at, value });
        }
        on_step(left.as_ref(), op, &right, &value);
        stack.push(value);
    }
    Ok(pop(&mut stack))
}

#[inline]
fn is_allowed(value: &Number, allowed: Intermediates) -> bool {
    match allowed {
        Intermediates::Fractions => true,
        Intermediates::Integers => value.is_integer(),
        Intermediates::NonNegative => value.is_natural(),
        Intermediates::Positive => value.is_integer() && value.sign().is_gt(),
    }
}

/// `None` for a division by zero.
#[inline]
pub(crate) fn apply(left: &Number, op: Op, right: &Number) -> Option<Number> {
    if op == Op::Div && right.sign().is_eq() {
        return None;
    }
    Some(apply_small(left, op, right).unwrap_or_else(|| apply_big(left, op, right)))
}

/// `None` on overflow.
#[inline]
fn apply_small(left: &Number, op: Op, right: &Number) -> Option<Number> {
    let ((a, b), (c, d)) = (left.small()?, right.small()?);
    let (b, d) = (i64::from(b), i64::from(d));
    let (num, den) = match op {
        Op::Add => (
            a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?,
            b.checked_mul(d)?,
        ),
        Op::Sub => (
            a.checked_mul(d)?.checked_sub(c.checked_mul(b)?)?,
            b.checked_mul(d)?,
        ),
        Op::Mul => (a.checked_mul(c)?, b.checked_mul(d)?),
        Op::Div => (
            a.checked_mul(d * c.signum())?,
            b.checked_mul(c.checked_abs()?)?,
        ),
    };
    if den == 1 {
        return Some(num.into());
    }
    let common = (num % den).gcd(&den);
    Some(Number::from_lowest_terms(
        (num / common).into(),
        (den / common).into(),
    ))
}

#[cold]
fn apply_big(left: &Number, op: Op, right: &Number) -> Number {
    let (left, right) = (left.to_ratio(), right.to_ratio());
    Number::from(match op {
        Op::Add => left + right,
        Op::Sub => left - right,
        Op::Mul => left * right,
        Op::Div => left / right,
    })
}

#[cfg(test)]
mod tests {
    use num_rational::BigRational;

    use super::*;

    #[test]
    fn small_arithmetic_agrees_with_big_at_every_edge() {
        let terms = [
            0,
            1,
            -1,
            6,
            -4,
            1 << 31,
            u32::MAX.into(),
            1 << 32,
            i64::MAX,
            i64::MIN,
        ];
        let numbers: Vec<Number> = terms
            .iter()
            .flat_map(|&num| terms[1..].iter().map(move |&den| (num, den)))
            .map(|(num, den)| BigRational::new(num.into(), den.into()).into())
            .collect();
        for (left, right) in numbers
            .iter()
            .flat_map(|l| numbers.iter().map(move |r| (l, r)))
        {
            for op in Op::ALL {
                let defined = op != Op::Div || *right != 0.into();
                let expected = defined.then(|| apply_big(left, op, right));
                assert_eq!(apply(left, op, right), expected, "{left} {op} {right}");
            }
        }
    }
}
