//! The reference: a brute force on `BigRational` that follows the rules to the letter, and uses
//! nothing of the library but its rules.

mod arithmetic;
mod numbers;

pub use arithmetic::{apply, apply_unary, is_allowed};

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use numgame::{Goal, Op, Rules, Unary, Usage};

#[derive(Debug)]
pub enum Tree {
    /// As it is written.
    Number(String),
    Unary(Unary, Rc<Tree>),
    Binary(Rc<Tree>, Op, Rc<Tree>),
}

/// The operators; the decimal points and fractional steps; the negative steps; and the largest step.
pub type Cost = (usize, (usize, usize), usize, BigRational);

/// One legal expression.
#[derive(Debug, Clone)]
pub struct Made {
    pub value: BigRational,
    pub tree: Rc<Tree>,
    pub cost: Cost,
    /// Whether it has a unary step that changes nothing, such as `2!`, or such brackets, as in
    /// `1 | (2 | 3)`.
    pub has_idle_step: bool,
    /// Whether it ends with a join whose left operand is not 0.
    is_open_join: bool,
    /// The binary operators, sorted.
    ops: Vec<Op>,
    layout: Layout,
}

/// All that the rules on brackets can ask of an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Layout {
    top: Level,
    pairs: usize,
    has_negation: bool,
}

/// From the loosest binding to the tightest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Level {
    Sum,
    Product,
    Negation,
    Power,
    Join,
    Factorial,
    Atom,
}

impl Layout {
    /// Its pairs of brackets, in a place that asks for at least this level.
    fn pairs_at(self, least: Level) -> usize {
        self.pairs + usize::from(self.top < least)
    }

    fn if_allowed(self, rules: &Rules) -> Option<Self> {
        let most = if rules.brackets { rules.max_brackets } else { Some(0) };
        most.is_none_or(|most| self.pairs <= most).then_some(self)
    }
}

/// What an expression costs for the way that its numbers are written.
pub fn without_steps(written: &str) -> Cost {
    (0, (written.matches('.').count(), 0), 0, BigRational::default())
}

pub fn with_step(cost: Cost, value: &BigRational) -> Cost {
    let (fractional, negative) =
        (usize::from(!value.is_integer()), usize::from(value.is_negative()));
    (cost.0 + 1, (cost.1.0, cost.1.1 + fractional), cost.2 + negative, cost.3.max(value.abs()))
}

/// Every legal expression with an integer value; or, unless `keep_all`, the cheapest for each value.
/// For numbers that repeat, see [`fewest_numbers`].
pub fn expressions(cards: &[BigRational], rules: &Rules, keep_all: bool) -> Vec<Made> {
    let all = with_any_value(cards, rules, keep_all).into_iter();
    all.filter(|made| made.value.is_integer()).collect()
}

/// The same, with those that make a fraction.
pub fn with_any_value(cards: &[BigRational], rules: &Rules, keep_all: bool) -> Vec<Made> {
    let full = (1 << cards.len()) - 1;
    let mut made: Vec<Vec<Made>> = vec![Vec::new(); full + 1];
    let in_order = rules.in_order || (rules.concat && !rules.any_order);
    for set in 1..=full {
        let is_run = (set + (set & set.wrapping_neg())) & set == 0;
        if in_order && rules.usage == Usage::All && !is_run {
            continue;
        }
        let mut found = Vec::new();
        if set.is_power_of_two() || (rules.concat && (is_run || !in_order)) {
            let chosen = (0..cards.len()).filter(|card| set >> card & 1 == 1);
            let chosen: Vec<_> = chosen.map(|card| &cards[card]).collect();
            found.extend(numbers::numbers(&chosen, rules).into_iter().map(number));
        }
        for left in (1..set).filter(|left| left & set == *left) {
            let right = set ^ left;
            if in_order && left >> right.trailing_zeros() != 0 {
                continue;
            }
            for (a, b) in made[left].iter().flat_map(|a| made[right].iter().map(move |b| (a, b))) {
                found.extend(rules.ops.iter().filter_map(|&op| join(a, op, b, rules)));
            }
        }
        let thin = |found| {
            if keep_all { found } else { cheapest(found, rules) }
        };
        let mut newest = thin(found);
        while !newest.is_empty() {
            made[set].extend(newest.iter().cloned());
            let unary = [Unary::Negate, Unary::Sqrt, Unary::Factorial, Unary::DoubleFactorial];
            newest = (newest.iter())
                .flat_map(|made| unary.map(|unary| under(unary, made, rules)))
                .flatten()
                .collect();
        }
        made[set] = thin(std::mem::take(&mut made[set]));
    }
    let mut demanded = rules.with_ops.clone();
    demanded.iter_mut().for_each(|ops| ops.sort());
    let whole = made.into_iter().skip(if rules.usage == Usage::All { full } else { 0 }).flatten();
    whole.filter(|made| demanded.as_ref().is_none_or(|ops| *ops == made.ops)).collect()
}

/// Each reachable integer, with the cost of its simplest witness.
pub fn reachable(cards: &[BigRational], rules: &Rules) -> BTreeMap<BigInt, Cost> {
    let mut all = expressions(cards, rules, false);
    all.sort_by(|a, b| b.cost.cmp(&a.cost));
    all.into_iter().map(|made| (made.value.to_integer(), made.cost)).collect()
}

/// Where numbers repeat: each integer that at most `most` of them make, with the fewest that do and
/// the cost of its simplest witness.
pub fn fewest_numbers(
    cards: &[BigRational],
    rules: &Rules,
    most: usize,
) -> BTreeMap<BigInt, (usize, Cost)> {
    let mut once = rules.clone();
    (once.usage, once.any_order) = (Usage::All, rules.concat);
    once.max_step = rules.max_step.clone().or(rules.implied_max_step().cloned());
    let (mut all, mut hands) = (BTreeMap::new(), vec![Vec::new()]);
    for size in 1..=most {
        let longer = |hand: &Vec<BigRational>| {
            Vec::from_iter(
                cards.iter().map(|card| [&hand[..], std::slice::from_ref(card)].concat()),
            )
        };
        hands = hands.iter().flat_map(longer).filter(|hand| hand.is_sorted()).collect();
        for (value, cost) in hands.iter().flat_map(|hand| reachable(hand, &once)) {
            let best = all.entry(value).or_insert((size, cost.clone()));
            *best = (size, cost).min(best.clone());
        }
    }
    all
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
    values.filter(meets).min_by_key(|&value| ((value - target).abs(), value)).cloned()
}

fn number((written, value): (String, BigRational)) -> Made {
    Made {
        value,
        cost: without_steps(&written),
        tree: Rc::new(Tree::Number(written)),
        has_idle_step: false,
        is_open_join: false,
        ops: Vec::new(),
        layout: Layout { top: Level::Atom, pairs: 0, has_negation: false },
    }
}

fn join(a: &Made, op: Op, b: &Made, rules: &Rules) -> Option<Made> {
    if (rules.left_to_right && !b.ops.is_empty()) || (!rules.brackets && b.layout.has_negation) {
        return None;
    }
    let (left, top, right) = match op {
        Op::Add | Op::Sub => (Level::Sum, Level::Sum, Level::Product),
        Op::Mul | Op::Div => (Level::Product, Level::Product, Level::Negation),
        Op::Pow => (Level::Join, Level::Power, Level::Negation),
        _ => (Level::Join, Level::Join, Level::Factorial),
    };
    let pairs = a.layout.pairs_at(left) + b.layout.pairs_at(right);
    let layout = Layout { top, pairs, ..a.layout }.if_allowed(rules)?;
    let value = apply(&a.value, op, &b.value).filter(|value| is_allowed(value, rules))?;
    let operands = (
        a.cost.0 + b.cost.0,
        (a.cost.1.0 + b.cost.1.0, a.cost.1.1 + b.cost.1.1),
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
        has_idle_step: a.has_idle_step || b.has_idle_step || (op == Op::Join && b.is_open_join),
        is_open_join: op == Op::Join && a.value.is_positive(),
        layout,
    })
}

/// A root or factorial that changes nothing, or a second negation, could go on for ever.
fn under(unary: Unary, made: &Made, rules: &Rules) -> Option<Made> {
    let is_negated = matches!(*made.tree, Tree::Unary(Unary::Negate, _));
    let (is_allowed_here, top, operand) = match unary {
        Unary::Negate => (rules.negation && !is_negated, Level::Negation, Level::Power),
        Unary::Sqrt => (rules.sqrt, Level::Atom, Level::Atom),
        Unary::Factorial => (rules.factorial, Level::Factorial, Level::Atom),
        _ => (rules.double_factorial, Level::Factorial, Level::Atom),
    };
    let value = is_allowed_here.then(|| apply_unary(unary, &made.value))??;
    let (is_idle, negates) = (value == made.value, unary == Unary::Negate);
    let layout = Layout {
        top,
        pairs: made.layout.pairs_at(operand),
        has_negation: made.layout.has_negation || negates,
    };
    let layout = layout.if_allowed(rules)?;
    (is_allowed(&value, rules) && (negates || !is_idle)).then(|| Made {
        tree: Rc::new(Tree::Unary(unary, made.tree.clone())),
        cost: with_step(made.cost.clone(), &value),
        has_idle_step: made.has_idle_step || is_idle,
        is_open_join: false,
        ops: made.ops.clone(),
        value,
        layout,
    })
}

/// One expression for each combination of all that later steps can depend on.
fn cheapest(found: Vec<Made>, rules: &Rules) -> Vec<Made> {
    let mut best: HashMap<_, Made> = HashMap::new();
    for made in found {
        let ops = rules.with_ops.as_ref().map(|_| made.ops.clone());
        let shape = (!rules.brackets || rules.max_brackets.is_some()).then_some(made.layout);
        let is_lone = rules.left_to_right && made.ops.is_empty();
        let key = (made.value.numer().clone(), made.value.denom().clone(), ops, shape, is_lone);
        if best.get(&key).is_none_or(|kept| made.cost < kept.cost) {
            best.insert(key, made);
        }
    }
    best.into_values().collect()
}
