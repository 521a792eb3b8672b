//! The independent evaluator. It shares no arithmetic with the searches, so it can vouch for them.

mod growing;
mod root;

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use smallvec::SmallVec;

use self::root::Root;
use super::Node;
use crate::{Intermediates, Number, Op, Rules};

/// The longest numerator or denominator that is worked out, where the rules set no bound.
pub(crate) const MOST_STEP_DIGITS: u32 = 10_000;

static LARGEST_STEP: LazyLock<Number> =
    LazyLock::new(|| (BigInt::from(10).pow(MOST_STEP_DIGITS) - 1u8).into());

/// Why an expression has no value, with the index of the node at fault.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    DivisionByZero {
        at: usize,
    },
    ForbiddenStep {
        at: usize,
        value: Root,
    },
    /// A step, here in words, that is no root of a rational number.
    Undefined {
        at: usize,
        step: &'static str,
    },
    /// A step past the bound, or past [`MOST_STEP_DIGITS`].
    TooLarge {
        at: usize,
    },
    /// Every step is allowed, but the last is not rational.
    Irrational {
        value: Root,
    },
}

/// What a step may yield.
pub(crate) struct Allowed<'r> {
    kind: Intermediates,
    bound: Option<&'r Number>,
}

impl<'r> Allowed<'r> {
    pub const ANY: Self = Self { kind: Intermediates::Fractions, bound: None };

    #[inline]
    pub fn by(rules: &'r Rules) -> Self {
        Self { kind: rules.intermediates, bound: rules.max_step.as_ref() }
    }

    #[inline]
    fn admit(&self, value: Root, at: usize) -> Result<Root, Fault> {
        let rational = value.rational();
        let is_of_kind = match self.kind {
            Intermediates::Fractions => true,
            Intermediates::Integers => rational.is_some_and(Number::is_integer),
            Intermediates::NonNegative => rational.is_some_and(Number::is_natural),
            Intermediates::Positive => {
                rational.is_some_and(|it| it.is_integer() && it.sign().is_gt())
            }
        };
        let is_small = rational.and_then(Number::small).is_some();
        let bound = self.bound.or_else(|| (!is_small).then(|| &*LARGEST_STEP));
        if bound.is_some_and(|bound| value.passes(bound)) {
            Err(Fault::TooLarge { at })
        } else if is_of_kind {
            Ok(value)
        } else {
            Err(Fault::ForbiddenStep { at, value })
        }
    }
}

/// The larger of the numerator and the denominator, without a sign.
pub(super) fn height(value: &Number) -> Number {
    if let Some((num, den)) = value.small() {
        return num.abs().max(den).into();
    }
    let (num, den) = value.to_ratio().into_raw();
    num.abs().max(den).into()
}

/// The value of a postfix expression whose every step must be of one kind.
#[inline]
pub(crate) fn evaluate(nodes: &[Node], kind: Intermediates) -> Result<Number, Fault> {
    evaluate_under(nodes, &Allowed { kind, bound: None })
}

/// The value of a postfix expression whose every step must be allowed.
#[inline]
pub(crate) fn evaluate_under(nodes: &[Node], allowed: &Allowed) -> Result<Number, Fault> {
    match in_small_integers(nodes, allowed) {
        Some(value) => Ok(value.into()),
        None => trace(nodes, allowed, |_, _, _, _| {}),
    }
}

/// The usual case, several times faster than [`trace`]. `None` for any other, and for every fault.
#[inline]
fn in_small_integers(nodes: &[Node], allowed: &Allowed) -> Option<i64> {
    let floor = allowed.kind.floor().unwrap_or(i64::MIN);
    let (mut stack, mut depth) = ([0i64; 8], 0usize);
    for node in nodes.iter().filter(|_| allowed.bound.is_none()) {
        if let Node::Binary(op) = node {
            depth = depth.checked_sub(1)?;
            let (right, left) = (*stack.get(depth)?, stack.get_mut(depth.checked_sub(1)?)?);
            let value = match op {
                Op::Add => left.checked_add(right),
                Op::Sub => left.checked_sub(right),
                Op::Mul => left.checked_mul(right),
                Op::Div if left.checked_rem(right)? == 0 => left.checked_div(right),
                _ => None,
            };
            *left = value.filter(|&value| value >= floor)?;
        } else {
            *stack.get_mut(depth)? = node.number()?.to_i64()?;
            depth += 1;
        }
    }
    (depth == 1).then_some(stack[0])
}

/// Evaluates, and shows `on_step` the node, the left operand (none for a unary operator), the right
/// operand and the result of each step that is rational, as all of a witness's are.
#[inline]
pub(super) fn trace(
    nodes: &[Node],
    allowed: &Allowed,
    mut on_step: impl FnMut(usize, Option<&Number>, &Number, &Number),
) -> Result<Number, Fault> {
    let mut stack = SmallVec::<[Root; 8]>::new();
    let pop = |stack: &mut SmallVec<_>| stack.pop().expect("an operator follows its operands");
    for (at, node) in nodes.iter().enumerate() {
        let (value, left, right) = match node {
            Node::Number(_) | Node::Decimal(_) => {
                stack.extend(node.number().cloned().map(Root::from));
                continue;
            }
            Node::Unary(unary) => {
                let operand: Root = pop(&mut stack);
                (operand.unary(*unary, at)?, None, operand)
            }
            Node::Binary(op) => {
                let (right, left) = (pop(&mut stack), pop(&mut stack));
                (left.binary(*op, &right, at)?, Some(left), right)
            }
        };
        let value = allowed.admit(value, at)?;
        if let Some((right, value)) = right.rational().zip(value.rational()) {
            on_step(at, left.as_ref().and_then(Root::rational), right, value);
        }
        stack.push(value);
    }
    let value = pop(&mut stack);
    value.rational().cloned().ok_or(Fault::Irrational { value })
}

/// `op` is one of `+ - * /`.
#[inline]
pub(super) fn apply_binary(
    left: &Number,
    op: Op,
    right: &Number,
    at: usize,
) -> Result<Number, Fault> {
    if op == Op::Div && right.sign().is_eq() {
        return Err(Fault::DivisionByZero { at });
    }
    Ok(apply_small(left, op, right).unwrap_or_else(|| apply_big(left, op, right)))
}

/// `None` unless machine words will do.
#[inline]
fn apply_small(left: &Number, op: Op, right: &Number) -> Option<Number> {
    let ((a, b), (c, d)) = (left.small()?, right.small()?);

    let (num, den) = match op {
        Op::Add => (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?),
        Op::Sub => (a.checked_mul(d)?.checked_sub(c.checked_mul(b)?)?, b.checked_mul(d)?),
        Op::Mul => (a.checked_mul(c)?, b.checked_mul(d)?),
        Op::Div => (a.checked_mul(d * c.signum())?, b.checked_mul(c.checked_abs()?)?),
        _ => return None,
    };
    if den == 1 {
        return Some(num.into());
    }
    let common = (num % den).gcd(&den);
    Some(Number::from_lowest_terms((num / common).into(), (den / common).into()))
}

#[cold]
fn apply_big(left: &Number, op: Op, right: &Number) -> Number {
    let (a, b) = (left.to_ratio(), right.to_ratio());
    Number::from(match op {
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        _ => a / b,
    })
}

#[cfg(test)]
mod tests {
    use num_rational::BigRational;

    use super::*;

    #[test]
    fn small_arithmetic_agrees_with_big_at_every_edge() {
        let terms = [0, 1, -1, 6, -4, 1 << 31, u32::MAX.into(), 1 << 32, i64::MAX, i64::MIN];
        let numbers: Vec<Number> = terms
            .iter()
            .flat_map(|&num| terms[1..].iter().map(move |&den| (num, den)))
            .map(|(num, den)| BigRational::new(num.into(), den.into()).into())
            .collect();
        for (left, right) in numbers.iter().flat_map(|l| numbers.iter().map(move |r| (l, r))) {
            for op in Op::ALL {
                let defined = op != Op::Div || *right != 0.into();
                let expected = defined.then(|| apply_big(left, op, right));
                assert_eq!(apply_binary(left, op, right, 0).ok(), expected, "{left} {op} {right}");
                let nodes =
                    [Node::Number(left.clone()), Node::Number(right.clone()), Node::Binary(op)];
                for kind in [Intermediates::Fractions, Intermediates::Positive] {
                    let traced = trace(&nodes, &Allowed { kind, bound: None }, |_, _, _, _| {});
                    assert_eq!(evaluate(&nodes, kind), traced, "{left} {op} {right}");
                }
            }
        }
    }
}
