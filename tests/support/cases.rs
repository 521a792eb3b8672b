//! Random hands, rules and targets for the property tests.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_rational::BigRational;
use numgame::{Game, Goal, Hand, Intermediates, Op, Puzzle, Rules, Usage};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::reference::{self, Cost};

const OPS: [Op; 4] = [Op::Add, Op::Sub, Op::Mul, Op::Div];

#[derive(Clone)]
pub struct Case {
    pub rules: Rules,
    pub cards: Vec<BigRational>,
    /// Which reachable values to aim at, and by how much to miss them.
    aims: Vec<(usize, i64)>,
}

impl Case {
    pub fn hand(&self) -> Hand {
        Hand::new(self.cards.clone()).unwrap()
    }

    pub fn reachable(&self) -> BTreeMap<BigInt, Cost> {
        reference::reachable(&self.cards, &self.rules)
    }

    /// Keeps the reference quick: each number weighs 2, and each rule that multiplies the values 1,
    /// once there are three numbers.
    pub fn is_within(&self, weight: usize) -> bool {
        let rules = &self.rules;
        let rich = [
            rules.negation,
            rules.sqrt,
            rules.factorial,
            rules.double_factorial,
            rules.decimal_point,
            rules.repeating,
            rules.max_brackets.is_some(),
        ];
        let spared = usize::from(rules.in_order) + usize::from(rules.left_to_right);
        self.cards.len() < 3
            || 2 * self.cards.len() + rich.iter().filter(|on| **on).count() <= weight + spared
    }

    /// Puzzles on, beside and beyond reachable values, each with its answer.
    pub fn puzzles(&self, reachable: &BTreeMap<BigInt, Cost>) -> Vec<(Puzzle, Option<BigInt>)> {
        let values: Vec<&BigInt> = reachable.keys().collect();
        let near = self.aims.iter().map(|&(nth, miss)| {
            values.get(nth % values.len().max(1)).map_or(miss.into(), |&value| value + miss)
        });
        let beyond = values
            .first()
            .map(|&low| low - 1)
            .into_iter()
            .chain(values.last().map(|&high| high + 1));
        let puzzle = |target: BigInt| {
            let answer = reference::answer(reachable.keys(), self.rules.goal, &target);
            // A larger target raises the default bound on steps, and with it what is reachable.
            let raises_bound = self.rules.implied_max_step().is_some() && target.bits() > 63;
            Some((Puzzle::new(self.hand(), target).ok().filter(|_| !raises_bound)?, answer))
        };
        near.chain(beyond)
            .chain([0, 1, -1, 24, i64::MAX, i64::MIN].map(BigInt::from))
            .filter_map(puzzle)
            .collect()
    }
}

impl std::fmt::Debug for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} under {:?}", self.hand(), self.rules)
    }
}

fn whole(value: impl Into<BigInt>) -> BigRational {
    BigRational::from(value.into())
}

/// Small numbers, with plenty of zeros and repeats.
pub fn natural_card() -> BoxedStrategy<BigRational> {
    prop_oneof![0..4, 0..14, 1..101].prop_map(|card: i32| whole(card)).boxed()
}

pub fn any_card() -> BoxedStrategy<BigRational> {
    let fraction = (-6..10, 2..5).prop_map(|(num, den): (i32, i32)| whole(num) / whole(den));
    prop_oneof![6 => natural_card(), 2 => (-9..0).prop_map(|card: i32| whole(card)), 1 => fraction]
        .boxed()
}

/// Small numbers, and ones so large that floats lose their last digits, or overflow.
pub fn huge_card() -> BoxedStrategy<BigRational> {
    let huge = (select(&[31u32, 53, 64, 90, 128, 330][..]), -2..3)
        .prop_map(|(bits, offset): (u32, i32)| whole((BigInt::from(1) << bits) + offset));
    prop_oneof![3 => any_card(), 3 => huge.clone(), 1 => huge.prop_map(|card| -card.recip())]
        .boxed()
}

/// Hands whose product is just below or just above one of the bounds between widths.
pub fn edge_hand(sizes: RangeInclusive<usize>) -> BoxedStrategy<Vec<BigRational>> {
    let offsets = prop::collection::vec(-2..3, sizes);
    (select(&[23u32, 24, 48, 52, 53, 56, 61, 63, 64, 125, 127, 128, 1000, 1024][..]), offsets)
        .prop_map(|(bits, offsets): (u32, Vec<i32>)| {
            let root = (BigInt::from(1) << bits)
                .nth_root(offsets.len() as u32)
                .min(BigInt::from(1) << 330);
            offsets.iter().map(|offset| whole(&root + offset)).collect()
        })
        .boxed()
}

pub fn hands(
    sizes: RangeInclusive<usize>,
    card: BoxedStrategy<BigRational>,
) -> BoxedStrategy<Vec<BigRational>> {
    prop::collection::vec(card, sizes).boxed()
}

/// The default rules, under any goal.
pub fn plain_rules() -> BoxedStrategy<Rules> {
    select(&[Goal::AtLeast, Goal::AtMost, Goal::Nearest, Goal::Exact][..])
        .prop_map(|goal| {
            let mut rules = Game::TwentyFour.rules();
            rules.goal = goal;
            rules
        })
        .boxed()
}

/// Every rule of the four-operator games, in random combination. [`cases`] fits them to a hand.
pub fn any_rules() -> BoxedStrategy<Rules> {
    use Intermediates::{Fractions, Integers, NonNegative, Positive};
    let ops = prop_oneof![Just(OPS.to_vec()), subsequence(&OPS[..], 1..=4)];
    let intermediates = select(&[Fractions, Fractions, Integers, NonNegative, Positive][..]);
    let flags = [(); 6].map(|()| prop::bool::weighted(0.22));
    (plain_rules(), ops, intermediates, flags, prop::collection::vec(0..4usize, 64))
        .prop_map(
            |(
                mut rules,
                ops,
                intermediates,
                [any, in_order, concat, flat, negation, counted],
                picks,
            )| {
                rules.usage = if any { Usage::Any } else { Usage::All };
                rules.with_ops =
                    counted.then(|| picks.iter().map(|pick| ops[pick % ops.len()]).collect());
                rules.negation = negation && matches!(intermediates, Fractions | Integers);
                (rules.ops, rules.intermediates, rules.in_order, rules.concat, rules.brackets) =
                    (ops, intermediates, in_order, concat, !flat);
                rules
            },
        )
        .boxed()
}

/// At least one of the wider rules, in random combination with the others and the rest.
pub fn wider_rules() -> BoxedStrategy<Rules> {
    let max_step =
        prop::option::weighted(0.3, select(&["1", "12", "100", "5000", "1e19", "1e40"][..]));
    let max_brackets = prop::option::weighted(0.25, 0..3usize);
    let flags = [(); 9].map(|()| prop::bool::weighted(0.3));
    let widen = |(mut rules, flags, max_step, max_brackets): (
        Rules,
        [bool; 9],
        Option<&str>,
        Option<usize>,
    )| {
        let [power, join, sqrt, factorial, any_order, point, left_to_right, double, repeating] =
            flags;
        for (op, nth) in [(Op::Pow, power), (Op::Join, join)]
            .into_iter()
            .filter_map(|(op, on)| on.then_some(op))
            .zip(0..)
        {
            rules.ops.push(op);
            rules.with_ops.iter_mut().for_each(|ops| ops[nth] = op);
        }
        (rules.sqrt, rules.factorial, rules.decimal_point) = (sqrt, factorial, point || repeating);
        (rules.double_factorial, rules.repeating) = (double, repeating);
        rules.any_order = any_order && !rules.in_order;
        rules.concat |= rules.any_order;
        rules.max_brackets = max_brackets.filter(|_| rules.brackets);
        rules.left_to_right = left_to_right && rules.brackets && max_brackets.is_none();
        rules.max_step = max_step.map(|most| most.parse().unwrap());
        // The other rules may not fit the hand; this one always does.
        if rules.implied_max_step().is_none()
            && rules.max_brackets.is_none()
            && !rules.left_to_right
        {
            rules.max_step.get_or_insert(1_000_000.into());
        }
        rules
    };
    (any_rules(), flags, max_step, max_brackets).prop_map(widen).boxed()
}

pub fn cases(
    rules: BoxedStrategy<Rules>,
    hands: BoxedStrategy<Vec<BigRational>>,
) -> impl Strategy<Value = Case> {
    let aims = prop::collection::vec((0..usize::MAX, select(&[0, 0, 1, -1, 3][..])), 12);
    (rules, hands, aims, 0..3usize).prop_map(|(mut rules, cards, aims, fewer)| {
        let are_natural = cards.iter().all(|card| card.is_integer() && *card >= whole(0));
        for rule in [
            &mut rules.concat,
            &mut rules.any_order,
            &mut rules.decimal_point,
            &mut rules.repeating,
        ] {
            *rule &= are_natural;
        }
        let fewer = if rules.concat || rules.usage == Usage::Any { fewer } else { 0 };
        rules
            .with_ops
            .iter_mut()
            .for_each(|ops| ops.truncate(cards.len().saturating_sub(1 + fewer)));
        Case { rules, cards, aims }
    })
}
