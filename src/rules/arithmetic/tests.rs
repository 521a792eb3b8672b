//! Each operator's value against the checker's evaluator, and its inverses against its value.

use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Bound, Refusal, Value};
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, evaluate_under};
use crate::{Number, Op, Rules, Unary};

/// Small numbers and their powers, and numbers on either side of each width.
fn numbers() -> Vec<Number> {
    let power = |base: i64, exponent| BigInt::from(base).pow(exponent);
    let small = [0, 1, 2, 3, 4, 8, 20, 33, 34, 104].map(BigInt::from);
    let large =
        [power(2, 63) - 1, power(2, 63), power(3_037_000_499, 2), power(6, 48), power(2, 127)];
    let dens = [1.into(), 2.into(), 27.into(), power(6, 30)];
    let nums = small.iter().chain(&large).flat_map(|num| [num.clone(), -num]);
    let ratios = nums.flat_map(|num| dens.clone().map(|den| BigRational::new(num.clone(), den)));
    let mut numbers: Vec<Number> = ratios.map(Number::from).collect();
    numbers.sort();
    numbers.dedup();
    numbers
}

fn under_each_bound(test: impl Fn(&Bound, &dyn Fn(&[Node]) -> Option<Number>)) {
    for most in ["100", "9223372036854775807", "1e38", "1e60"] {
        let most: Number = most.parse().unwrap();
        let rules = Rules { max_step: Some(most.clone()), ..Rules::default() };
        let evaluate = |nodes: &[Node]| evaluate_under(nodes, &Allowed::by(&rules)).ok();
        test(&Bound::of(&most), &evaluate);
    }
}

/// An operand may be a number of the hand, and so be past the bound on steps.
fn wide_bound() -> Bound {
    Bound::of(&super::digits::ten_to(60))
}

fn pairs() -> impl Iterator<Item = (Number, Op, Number)> {
    let lefts = numbers().into_iter();
    let pairs = lefts.flat_map(|x| numbers().into_iter().map(move |y| (x.clone(), y)));
    pairs.flat_map(|(x, y)| Op::EVERY.map(|op| (x.clone(), op, y.clone())))
}

#[test]
fn binary_values_agree_with_the_evaluator() {
    under_each_bound(|bound, evaluate| {
        for (x, op, y) in pairs() {
            let value = (op.facts().value)(&x, &y, bound).ok();
            let is_whole = value.as_ref().is_some_and(Number::is_integer);
            assert!(!is_whole || super::field::may_be_whole(&x, op, &y), "{x} {op} {y}");
            let nodes = [Node::Number(x), Node::Number(y), Node::Binary(op)];
            assert_eq!(value, evaluate(&nodes), "{nodes:?} under {bound:?}");
        }
    });
}

#[test]
fn binary_inverses_miss_no_operand() {
    let bound = &wide_bound();
    let covers = |undone: Value, operand: &Number| match undone {
        Ok(only) => only == *operand || only.negated() == *operand,
        Err(refusal) => refusal == Refusal::Ambiguous,
    };
    for (x, op, y) in pairs() {
        let facts = op.facts();
        if let Ok(made) = (facts.value)(&x, &y, bound) {
            assert!(covers((facts.left)(&made, &y, bound), &x), "{x:?} {op} {y:?}");
            assert!(covers((facts.right)(&made, &x, bound), &y), "{x:?} {op} {y:?}");
        }
    }
}

#[test]
fn unary_values_agree_with_the_evaluator_and_are_undone() {
    under_each_bound(|bound, evaluate| {
        for (number, unary) in
            numbers().into_iter().flat_map(|x| Unary::ALL.map(|unary| (x.clone(), unary)))
        {
            let (facts, x) = (unary.facts(), number.clone());
            let value = (facts.value)(&x, bound).ok();
            assert_eq!(
                value,
                evaluate(&[Node::Number(number), Node::Unary(unary)]),
                "{unary} {x:?}"
            );
            if let Some(value) = value.filter(|value| *value != x) {
                assert_eq!((facts.inverse)(&value, &wide_bound()), Ok(x.clone()), "{unary}");
            }
            if let Ok(operand) = (facts.inverse)(&x, bound) {
                assert_eq!((facts.value)(&operand, &wide_bound()), Ok(x), "{unary}");
            }
        }
    });
}

#[test]
fn a_step_with_no_value_is_not_called_too_large() {
    let bound = Bound::of(&super::digits::ten_to(38));
    for (x, op, y, refusal) in [
        ("1", Op::Div, "0", Refusal::Undefined),
        ("2", Op::Pow, "1001/2", Refusal::Undefined),
        ("4", Op::Pow, "1001/2", Refusal::TooLarge),
        ("2", Op::Pow, "1e30", Refusal::TooLarge),
        ("-2", Op::Pow, "1/3", Refusal::Undefined),
        ("1e38", Op::Join, "1/2", Refusal::Undefined),
        ("1e38", Op::Join, "1", Refusal::TooLarge),
        ("1e38", Op::Add, "1/3", Refusal::TooLarge),
    ] {
        let value = (op.facts().value)(&x.parse().unwrap(), &y.parse().unwrap(), &bound);
        assert_eq!(value, Err(refusal), "{x} {op} {y}");
    }
}
