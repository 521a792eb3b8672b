//! The independent evaluator. It shares no arithmetic with the searches, so it can vouch for them.

mod growing;

use num_integer::Integer;
use num_traits::Signed;
use smallvec::SmallVec;

use super::Node;
use crate::{Intermediates, Number, Op, Rules, Unary};

/// Why an expression has no value, with the index of the node at fault.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    DivisionByZero {
        at: usize,
    },
    ForbiddenStep {
        at: usize,
        value: Number,
    },
    /// A step, here in words, that has no rational value.
    Undefined {
        at: usize,
        step: &'static str,
    },
    /// A step past the bound; or a power, factorial or join that is past every bound.
    TooLarge {
        at: usize,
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
    fn admit(&self, value: Number, at: usize) -> Result<Number, Fault> {
        let is_of_kind = match self.kind {
            Intermediates::Fractions => true,
            Intermediates::Integers => value.is_integer(),
            Intermediates::NonNegative => value.is_natural(),
            Intermediates::Positive => value.is_integer() && value.sign().is_gt(),
        };
        if self.bound.is_some_and(|bound| height(&value) > *bound) {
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

/// The value of a postfix expression whose every step must be of one kind, and has no bound.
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
/// operand and the result of each step.
#[inline]
pub(super) fn trace(
    nodes: &[Node],
    allowed: &Allowed,
    mut on_step: impl FnMut(usize, Option<&Number>, &Number, &Number),
) -> Result<Number, Fault> {
    let mut stack = SmallVec::<[Number; 8]>::new();
    let pop = |stack: &mut SmallVec<_>| stack.pop().expect("an operator follows its operands");
    for (at, node) in nodes.iter().enumerate() {
        let (value, left, right) = match node {
            Node::Number(_) | Node::Decimal(_) => {
                stack.extend(node.number().cloned());
                continue;
            }
            Node::Unary(unary) => {
                let operand = pop(&mut stack);
                (apply_unary(*unary, &operand, at)?, None, operand)
            }
            Node::Binary(op) => {
                let (right, left) = (pop(&mut stack), pop(&mut stack));
                (apply_binary(&left, *op, &right, at)?, Some(left), right)
            }
        };
        let value = allowed.admit(value, at)?;
        on_step(at, left.as_ref(), &right, &value);
        stack.push(value);
    }
    Ok(pop(&mut stack))
}

pub(super) fn apply_unary(unary: Unary, operand: &Number, at: usize) -> Result<Number, Fault> {
    match unary {
        Unary::Negate => apply_binary(&0.into(), Op::Sub, operand, at),
        Unary::Sqrt => growing::square_root(operand, at),
        Unary::Factorial => growing::factorial(operand, at),
    }
}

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
    apply_small(left, op, right).map_or_else(|| apply_big(left, op, right, at), Ok)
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
fn apply_big(left: &Number, op: Op, right: &Number, at: usize) -> Result<Number, Fault> {
    let (a, b) = (left.to_ratio(), right.to_ratio());
    Ok(match op {
        Op::Add => (a + b).into(),
        Op::Sub => (a - b).into(),
        Op::Mul => (a * b).into(),
        Op::Div => (a / b).into(),
        Op::Pow => growing::power(left, right, at)?,
        Op::Join => growing::join(left, right, at)?,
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
                let expected = defined.then(|| apply_big(left, op, right, 0).unwrap());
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
