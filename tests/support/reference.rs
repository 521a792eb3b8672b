//! The reference: a brute force on `BigRational` that follows the rules to the letter, and uses
//! nothing of the library but its rules.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};
use numgame::{Goal, Intermediates, Op, Rules, Usage};

#[derive(Debug)]
pub enum Tree {
    /// The cards that are written here, as a bit mask, and their value.
    Number(usize, BigRational),
    Negate(Rc<Tree>),
    Binary(Rc<Tree>, Op, Rc<Tree>),
}

/// The operators, the fractional steps, the negative steps, and the largest step.
pub type Cost = (usize, usize, usize, BigRational);

/// One legal expression.
#[derive(Debug, Clone)]
pub struct Made {
    pub value: BigRational,
    pub tree: Rc<Tree>,
    pub cost: Cost,
    /// The binary operators, sorted.
    ops: Vec<Op>,
    /// 0 for a number, 1 for a product, 2 for a sum.
    looseness: u8,
    is_negated: bool,
}

pub fn apply(left: &BigRational, op: Op, right: &BigRational) -> Option<BigRational> {
    match op {
        Op::Add => Some(left + right),
        Op::Sub => Some(left - right),
        Op::Mul => Some(left * right),
        _ => (!right.is_zero()).then(|| left / right),
    }
}

pub fn with_step(cost: Cost, value: &BigRational) -> Cost {
    let (fractional, negative) = (
        usize::from(!value.is_integer()),
        usize::from(value.is_negative()),
    );
    (
        cost.0 + 1,
        cost.1 + fractional,
        cost.2 + negative,
        cost.3.max(value.abs()),
    )
}

/// Every legal expression with an integer value; or, unless `keep_all`, the cheapest for each value.
pub fn expressions(cards: &[BigRational], rules: &Rules, keep_all: bool) -> Vec<Made> {
    let full = (1 << cards.len()) - 1;
    let mut made: Vec<Vec<Made>> = vec![Vec::new(); full + 1];
    let in_order = rules.in_order || rules.concat;
    for set in 1..=full {
        let is_run = (set + (set & set.wrapping_neg())) & set == 0;
        if in_order && rules.usage == Usage::All && !is_run {
            continue;
        }
        let mut found = Vec::from_iter(number(cards, set, rules.concat && is_run));
        for left in (1..set).filter(|left| left & set == *left) {
            let right = set ^ left;
            if in_order && left >> right.trailing_zeros() != 0 {
                continue;
            }
            for (a, b) in made[left]
                .iter()
                .flat_map(|a| made[right].iter().map(move |b| (a, b)))
            {
                found.extend(rules.ops.iter().filter_map(|&op| join(a, op, b, rules)));
            }
        }
        let negations: Vec<Made> = found
            .iter()
            .filter_map(|made| negate(made, rules))
            .collect();
        found.extend(negations);
        made[set] = if keep_all {
            found
        } else {
            cheapest(found, rules)
        };
    }
    let mut demanded = rules.with_ops.clone();
    demanded.iter_mut().for_each(|ops| ops.sort());
    let whole = made
        .into_iter()
        .skip(if rules.usage == Usage::All { full } else { 0 })
        .flatten();
    whole
        .filter(|made| {
            made.value.is_integer() && demanded.as_ref().is_none_or(|ops| *ops == made.ops)
        })
        .collect()
}

/// Each reachable integer, with the cost of its simplest witness.
pub fn reachable(cards: &[BigRational], rules: &Rules) -> BTreeMap<BigInt, Cost> {
    let mut all = expressions(cards, rules, false);
    all.sort_by(|a, b| b.cost.cmp(&a.cost));
    all.into_iter()
        .map(|made| (made.value.to_integer(), made.cost))
        .collect()
}

pub fn answer<'v>(
    values: impl Iterator<Item = &'v BigInt>,
    goal: Goal,
    target: &BigInt,
) -> Option<BigInt> {
    let meets = |value: &&BigInt| match goal {
        Goal::AtLeast => *value >= target,
        Goal::AtMost => *value <= target,
        Goal::Exact => *value == target,
        _ => true,
    };
    values
        .filter(meets)
        .min_by_key(|&value| ((value - target).abs(), value))
        .cloned()
}

fn number(cards: &[BigRational], set: usize, may_concat: bool) -> Option<Made> {
    let chosen: Vec<_> = (0..cards.len())
        .filter(|card| set >> card & 1 == 1)
        .map(|card| &cards[card])
        .collect();
    let value = match chosen[..] {
        [card] => card.clone(),
        _ if may_concat && !chosen[0].is_zero() => chosen
            .iter()
            .map(|card| card.to_string())
            .collect::<String>()
            .parse()
            .ok()?,
        _ => return None,
    };
    let tree = Rc::new(Tree::Number(set, value.clone()));
    Some(Made {
        value,
        tree,
        cost: Cost::default(),
        ops: Vec::new(),
        looseness: 0,
        is_negated: false,
    })
}

fn join(a: &Made, op: Op, b: &Made, rules: &Rules) -> Option<Made> {
    let looseness = if matches!(op, Op::Add | Op::Sub) {
        2
    } else {
        1
    };
    if !rules.brackets && (a.looseness > looseness || b.looseness >= looseness || b.is_negated) {
        return None;
    }
    let value = apply(&a.value, op, &b.value).filter(|value| is_allowed(value, rules))?;
    let operands = (
        a.cost.0 + b.cost.0,
        a.cost.1 + b.cost.1,
        a.cost.2 + b.cost.2,
        (&a.cost.3).max(&b.cost.3).clone(),
    );
    let mut ops = [&a.ops[..], &b.ops, &[op]].concat();
    ops.sort();
    let tree = Rc::new(Tree::Binary(a.tree.clone(), op, b.tree.clone()));
    Some(Made {
        cost: with_step(operands, &value),
        value,
        tree,
        ops,
        looseness,
        is_negated: a.is_negated,
    })
}

fn negate(made: &Made, rules: &Rules) -> Option<Made> {
    let value = -&made.value;
    (rules.negation && (rules.brackets || made.looseness == 0) && is_allowed(&value, rules)).then(
        || {
            let (tree, cost) = (
                Rc::new(Tree::Negate(made.tree.clone())),
                with_step(made.cost.clone(), &value),
            );
            Made {
                value,
                tree,
                cost,
                is_negated: true,
                ..made.clone()
            }
        },
    )
}

fn is_allowed(value: &BigRational, rules: &Rules) -> bool {
    match rules.intermediates {
        Intermediates::Fractions => true,
        Intermediates::Integers => value.is_integer(),
        Intermediates::NonNegative => value.is_integer() && !value.is_negative(),
        _ => value.is_integer() && value.is_positive(),
    }
}

/// One expression for each combination of all that later steps can depend on.
fn cheapest(found: Vec<Made>, rules: &Rules) -> Vec<Made> {
    let mut best: HashMap<_, Made> = HashMap::new();
    for made in found {
        let ops = rules.with_ops.as_ref().map(|_| made.ops.clone());
        let shape = (!rules.brackets).then_some((made.looseness, made.is_negated));
        let key = (
            made.value.numer().clone(),
            made.value.denom().clone(),
            ops,
            shape,
        );
        if best.get(&key).is_none_or(|kept| made.cost < kept.cost) {
            best.insert(key, made);
        }
    }
    best.into_values().collect()
}
