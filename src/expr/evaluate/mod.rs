//! The independent evaluator. It shares no arithmetic with the searches, so it can vouch for them.

mod root;

use std::sync::LazyLock;

use num_integer::Integer;
use smallvec::SmallVec;

use self::root::Root;
use super::Node;
use crate::{BigInt, Intermediates, Number, Op, Rules};

/// The longest numerator or denominator that is worked out, where the rules set no bound.
pub(crate) const MOST_STEP_DIGITS: u32 = 10_000;

static LARGEST_STEP: LazyLock<Number> =
    LazyLock::new(|| (BigInt::from(10).pow(MOST_STEP_DIGITS) - 1u8).into());

/// Why an expression has no value.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    DivisionByZero,
    /// A step of a kind that the rules forbid.
    Forbidden(Root),
    /// A step, here in words, that is no root of a rational number.
    Undefined(&'static str),
    /// A step past the bound, or past [`MOST_STEP_DIGITS`].
    TooLarge,
    /// Every step is allowed, but the last is not rational.
    Irrational(Root),
}

/// A fault comes with the node to blame.
pub(crate) type Evaluated<T = Number> = Result<T, (usize, Fault)>;

/// What a step may yield.
pub(crate) struct Allowed<'r> {
    kind: Intermediates,
    bound: Option<&'r Number>,
}

impl<'r> Allowed<'r> {
    pub const ANY: Self = Self { kind: Intermediates::Fractions, bound: None };

    pub fn by(rules: &'r Rules) -> Self {
        Self { kind: rules.intermediates, bound: rules.max_step.as_ref() }
    }

    fn admit(&self, value: Root) -> Result<Root, Fault> {
        let is_high_enough =
            |it: &BigInt| self.kind.floor().is_none_or(|floor| *it >= floor.into());
        if value.passes(self.bound.unwrap_or(&LARGEST_STEP)) {
            Err(Fault::TooLarge)
        } else if self.kind.are_whole() && !value.integer().is_some_and(is_high_enough) {
            Err(Fault::Forbidden(value))
        } else {
            Ok(value)
        }
    }
}

/// The value of a postfix expression whose every step must be allowed.
#[inline]
pub(crate) fn evaluate_under(nodes: &[Node], allowed: &Allowed) -> Evaluated {
    in_words(nodes, allowed).map_or_else(|| in_roots(nodes, allowed), Ok)
}

/// The usual case, in fractions of machine words that are reduced only at the end. `None` for any
/// other, and for every fault.
#[inline]
fn in_words(nodes: &[Node], allowed: &Allowed) -> Option<Number> {
    let floor = allowed.kind.floor().unwrap_or(i64::MIN);
    let most = allowed.bound.and_then(Number::to_i64).unwrap_or(i64::MAX);
    let mut stack = SmallVec::<[(i64, i64); 8]>::new();
    for node in nodes {
        let (num, den) = match *node {
            Node::Binary(op) => {
                let ((c, d), (a, b)) = (stack.pop()?, stack.pop()?);
                let times = |x: i64, y: i64| i128::from(x) * i128::from(y);
                match op {
                    Op::Add => (times(a, d) + times(c, b), times(b, d)),
                    Op::Sub => (times(a, d) - times(c, b), times(b, d)),
                    Op::Mul => (times(a, c), times(b, d)),
                    Op::Div => (times(a, d * c.signum()), times(b, c.abs())),
                    _ => return None,
                }
            }
            Node::NEGATE => stack.pop().map(|(num, den)| ((-num).into(), den.into()))?,
            _ => {
                stack.push(node.number()?.small()?);
                continue;
            }
        };
        let (num, den) = (i64::try_from(num).ok()?, i64::try_from(den).ok()?);
        let is_of_kind = || !allowed.kind.are_whole() || (num % den == 0 && num >= floor);
        if den == 0 || num.checked_abs()?.max(den) > most || !is_of_kind() {
            return None;
        }
        stack.push((num, den));
    }
    let (num, den) = stack.pop()?;
    let common = if den == 1 { 1 } else { num.gcd(&den) };
    Some(Number::from_lowest_terms(num / common, den / common))
}

fn in_roots(nodes: &[Node], allowed: &Allowed) -> Evaluated {
    let mut stack = Vec::<Root>::new();
    for (at, node) in nodes.iter().enumerate() {
        let mut pop = || stack.pop().expect("an operator follows its operands");
        let value = match *node {
            Node::Unary(unary) => pop().unary(unary),
            Node::Binary(op) => {
                let right = pop();
                pop().binary(op, right)
            }
            _ => {
                stack.extend(node.number().map(Number::to_ratio).map(Root::of));
                continue;
            }
        };
        stack.push(value.and_then(|value| allowed.admit(value)).map_err(|fault| (at, fault))?);
    }
    let value = stack.remove(0);
    value.rational().cloned().map(Number::from).ok_or((0, Fault::Irrational(value)))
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
            let (a, b) = (left.to_ratio(), right.to_ratio());
            let quotient = (!right.is(0)).then(|| &a / &b);
            let values = [Some(&a + &b), Some(&a - &b), Some(&a * &b), quotient];
            for (op, expected) in Op::ALL.into_iter().zip(values) {
                let [x, y] = [left, right].map(|number| Node::Number(number.clone()));
                let nodes = [x, y, Node::Binary(op), Node::NEGATE];
                let value = evaluate_under(&nodes[..3], &Allowed::ANY).ok();
                assert_eq!(value, expected.map(Number::from), "{left} {op} {right}");
                for kind in
                    [Intermediates::Fractions, Intermediates::Integers, Intermediates::Positive]
                {
                    for (nodes, bound) in [(&nodes[..3], None), (&nodes, Some(&24.into()))] {
                        let allowed = Allowed { kind, bound };
                        assert_eq!(
                            evaluate_under(nodes, &allowed),
                            in_roots(nodes, &allowed),
                            "{nodes:?}"
                        );
                    }
                }
            }
        }
    }
}
