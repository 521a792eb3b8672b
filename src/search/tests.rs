//! Holds each engine, in each width, against the reference. The solver would pick only one of them.

use std::cell::Cell;
use std::sync::OnceLock;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::core::arithmetic::Int;
use super::core::grammar::Grammar;
use super::core::{bound, simd};
use super::engines::lanes::Lanes;
use super::engines::{dense, extremes, flat, growth, sums};
use super::plan::{self, grammar_for};
use super::solve::{self, dense_meet, flat_meet, in_naturals, meet};
use super::{Batches, Outcome, Query, solutions};
use crate::check::audit::audit;
use crate::run::{Resources, Watch};
use crate::testing::cases::*;
use crate::testing::{reference, seeded};
use crate::{Distinct, Expr, Hand, Intermediates, Number, Op, Puzzle, Rules, Usage};

/// An engine's outcome; `None` where it declines the puzzle.
type Engine<'a> = &'a dyn Fn(&Puzzle, &Query, &Watch) -> Option<Outcome>;

#[derive(Clone, Copy, PartialEq)]
enum Witness {
    Simplest,
    Any,
    None,
}

/// Runs an engine on `count` cases. It may decline some, but must take at least `share` of them.
fn hold(
    count: u32,
    cases: impl Strategy<Value = Case>,
    share: f64,
    witness: Witness,
    engine: Engine,
) {
    let (asked, taken, unlimited) = (Cell::new(0.0), Cell::new(0.0), Resources::default());
    let test = |case: Case| {
        let reachable = case.reachable();
        for (puzzle, expected) in case.puzzles(&reachable) {
            asked.set(asked.get() + 1.0);
            let query = Query::new(&case.rules, &puzzle, witness != Witness::None);
            let Some(outcome) = engine(&puzzle, &query, &Watch::start(&unlimited)) else {
                continue;
            };
            taken.set(taken.get() + 1.0);
            prop_assert_eq!(
                outcome.value().cloned(),
                expected.clone().map(Number::from),
                "{}",
                puzzle
            );
            if let Some(((value, found), expected)) =
                outcome.best.zip(expected).filter(|_| query.wants_witness)
            {
                let found = found.expect("a witness was asked for");
                prop_assert_eq!(
                    audit(&found.nodes(), puzzle.cards(), &case.rules),
                    Ok(value),
                    "{}",
                    found
                );
                if witness == Witness::Simplest {
                    is_simplest(&found, &reachable[&expected], case.cards.len())?;
                }
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(count)).run(&cases, test).unwrap();
    assert!(taken.get() >= share * asked.get(), "it took {taken:?} of {asked:?}");
}

fn cost_of(witness: &Expr) -> reference::Cost {
    let steps = witness.steps();
    steps
        .iter()
        .fold(Default::default(), |cost, step| reference::with_step(cost, &step.value.to_ratio()))
}

fn is_simplest(
    witness: &Expr,
    simplest: &reference::Cost,
    size: usize,
) -> Result<(), TestCaseError> {
    let cost = cost_of(witness);
    prop_assert_eq!(cost.0, simplest.0, "{}", witness);
    // Steps are weighed as floats, which cannot order those beyond 2^53.
    if size <= 6 && cost.3 < BigInt::from(1u64 << 50).into() && simplest.1 == 0 {
        prop_assert_eq!(&cost, simplest, "{}", witness);
    }
    Ok(())
}

fn on_lanes(puzzle: &Puzzle, query: &Query, _: &Watch) -> Option<Outcome> {
    Batches::new(query.rules)
        .solve(query.rules, std::slice::from_ref(puzzle), query.wants_witness)
        .pop()?
}

fn meet_in<I: Int>(_: &Puzzle, query: &Query, watch: &Watch) -> Option<Outcome> {
    let grammar = grammar_for(query);
    (grammar.bits() < f64::from(I::BITS)).then(|| solve::meet_in::<I>(query, &grammar, watch))
}

fn flat_on(level: simd::Level, query: &Query, watch: &Watch) -> Option<Outcome> {
    let grammar = grammar_for(query);
    flat::fits(query, &grammar).then(|| flat_meet(query, &grammar, level, watch))?
}

/// Zeros, repeats and fractions, but no sign.
fn magnitude_card() -> BoxedStrategy<BigRational> {
    any_card().prop_map(|card| card.abs()).boxed()
}

fn with_any_usage(rules: BoxedStrategy<Rules>) -> BoxedStrategy<Rules> {
    let usage = select(&[Usage::All, Usage::All, Usage::Any][..]);
    (rules, usage).prop_map(|(rules, usage)| Rules { usage, ..rules }).boxed()
}

fn with_ops(choices: &'static [&'static [Op]]) -> BoxedStrategy<Rules> {
    let rules = |(rules, ops): (Rules, &[Op])| Rules {
        ops: ops.into(),
        with_ops: None,
        concat: false,
        ..rules
    };
    (any_rules(), select(choices)).prop_map(rules).boxed()
}

fn natural_rules() -> BoxedStrategy<Rules> {
    let floor = select(&[Intermediates::Positive, Intermediates::NonNegative][..]);
    (with_any_usage(plain_rules()), floor)
        .prop_map(|(rules, intermediates)| Rules { intermediates, ..rules })
        .boxed()
}

#[test]
fn the_lanes_match_the_reference() {
    hold(300, cases(any_rules(), hands(1..=4, any_card())), 0.5, Witness::Simplest, &on_lanes);
    hold(200, cases(plain_rules(), edge_hand(2..=4)), 0.1, Witness::Simplest, &on_lanes);
}

/// A batch of sixteen takes the lean program.
#[test]
fn the_lean_program_matches_the_reference() {
    let rules = prop_oneof![plain_rules(), any_rules()].boxed();
    let hands = prop_oneof![edge_hand(2..=4), hands(1..=4, any_card())].boxed();
    hold(100, cases(rules, hands), 0.3, Witness::None, &|puzzle, query, _| {
        Batches::new(query.rules).solve(query.rules, &vec![puzzle.clone(); 16], false).pop()?
    });
}

#[test]
fn the_meet_matches_the_reference_in_every_width() {
    for engine in [&meet_in::<i64> as Engine, &meet_in::<i128>, &meet_in::<BigInt>] {
        hold(200, cases(any_rules(), hands(1..=4, any_card())), 1.0, Witness::Simplest, engine);
    }
    hold(
        200,
        cases(plain_rules(), edge_hand(2..=4)),
        1.0,
        Witness::Simplest,
        &|_, query, watch| Some(meet(query, &grammar_for(query), watch)),
    );
}

#[test]
fn the_meet_matches_the_reference_on_more_cards() {
    hold(40, cases(any_rules(), hands(5..=5, any_card())), 1.0, Witness::Simplest, &meet_in::<i64>);
    let ordered =
        any_rules().prop_map(|rules| Rules { in_order: true, usage: Usage::All, ..rules });
    hold(
        40,
        cases(ordered.boxed(), hands(6..=7, natural_card())),
        1.0,
        Witness::Simplest,
        &meet_in::<i128>,
    );
}

#[test]
fn the_flat_meet_matches_the_reference() {
    let hands =
        prop_oneof![3 => hands(5..=5, natural_card()), 1 => hands(5..=5, any_card())].boxed();
    hold(
        40,
        cases(with_any_usage(plain_rules()), hands),
        0.3,
        Witness::Simplest,
        &|_, query, watch| flat_on(simd::level(), query, watch),
    );
}

#[test]
fn the_dense_meet_matches_the_reference() {
    let engine: Engine = &|_, query, watch| {
        let grammar = grammar_for(query);
        dense::fits(&grammar).then(|| dense_meet(query, &grammar, simd::level(), watch))?
    };
    hold(12, cases(plain_rules(), hands(5..=5, magnitude_card())), 0.2, Witness::Simplest, engine);
}

#[test]
fn natural_numbers_match_the_reference() {
    hold(
        40,
        cases(natural_rules(), hands(1..=6, natural_card())),
        0.3,
        Witness::Simplest,
        &|_, query, watch| in_naturals(query, &grammar_for(query), watch),
    );
}

#[test]
fn sums_match_the_reference() {
    let rules = with_ops(&[&[Op::Add], &[Op::Add, Op::Sub]]);
    hold(200, cases(rules, hands(1..=6, any_card())), 0.4, Witness::Any, &|_, query, watch| {
        plan::sums_take(query).then(|| sums::solve(query, watch).unwrap())
    });
}

#[test]
fn growth_matches_the_reference() {
    let card = prop_oneof![1..4, 1..12].prop_map(|card: i32| BigInt::from(card).into());
    hold(
        150,
        cases(with_ops(&[&[Op::Add, Op::Mul]]), hands(1..=6, card.boxed())),
        0.4,
        Witness::Any,
        &|_, query, watch| {
            let takes =
                growth::ACCEPTS.contains(plan::features(query.rules)) && growth::fits(query);
            takes.then(|| growth::solve(query, watch).unwrap())
        },
    );
}

#[test]
fn extremes_match_the_reference() {
    hold(200, cases(any_rules(), hands(1..=4, any_card())), 0.03, Witness::Any, &|_, query, _| {
        extremes::solve(query, &grammar_for(query))
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    /// These hands are too slow for the reference, so the general meet stands in for it.
    #[test]
    fn the_dense_and_flat_meets_match_the_general_one_on_every_instruction_set(
        case in cases(with_any_usage(plain_rules()), prop_oneof![4 => hands(5..=8, natural_card()), 2 => hands(5..=7, magnitude_card()), 1 => edge_hand(5..=7)].boxed()),
        exponents in prop::collection::vec(prop_oneof![1 => 0.0..0.3, 4 => 0.3..1.0], 4),
    ) {
        let (hand, unlimited) = (case.hand(), Resources::default());
        let (watch, grammar) = (Watch::start(&unlimited), Grammar::new(&case.rules, hand.numbers()));
        prop_assume!(grammar.bits() < 66.0);
        for exponent in exponents {
            let puzzle = Puzzle::new(hand.clone(), grammar.bound(grammar.all_cards()).powf(exponent) as i128)?;
            let query = Query::new(&case.rules, &puzzle, false);
            let expected = meet(&query, &grammar_for(&query), &watch);
            for level in simd::levels() {
                let grammar = grammar_for(&query);
                if case.rules.usage == Usage::All && dense::fits(&grammar) {
                    let found = dense_meet(&query, &grammar, level, &watch).unwrap();
                    prop_assert_eq!(found.value(), expected.value(), "{} on {:?}", puzzle, level);
                }
                let found = flat_on(level, &query, &watch);
                prop_assert!(found.is_some() || expected.value().is_none_or(|value| value.sign().is_lt()), "{}", puzzle);
                prop_assert!(found.is_none_or(|found| found.value() == expected.value()), "{} on {:?}", puzzle, level);
            }
        }
    }

    /// Cards of every size, so that the stages run on both widths of float.
    #[test]
    fn the_stages_of_five_match_the_general_meet_on_every_instruction_set(
        rules in with_any_usage(plain_rules()),
        hands in prop::collection::vec((prop_oneof![hands(5..=5, any_card()), edge_hand(5..=5)], -1.0..1.0f64), 12),
    ) {
        static LANES: [OnceLock<Lanes>; 2] = [OnceLock::new(), OnceLock::new()];
        let lanes = LANES[usize::from(rules.usage == Usage::Any)].get_or_init(Lanes::default);
        let deal = |(cards, exponent): (Vec<BigRational>, f64)| {
            let hand = Hand::new(cards).unwrap();
            let size = bound::of(hand.numbers()).min(1e15).powf(exponent.abs());
            Puzzle::new(hand, size.copysign(exponent + 0.2) as i64).unwrap()
        };
        let (puzzles, unlimited): (Vec<Puzzle>, _) = (hands.into_iter().map(deal).collect(), Resources::default());
        for level in simd::levels() {
            let mut outcomes: Vec<_> = puzzles.iter().map(|_| None).collect();
            lanes.solve_fives(level, &rules, &puzzles, &mut outcomes);
            prop_assert!(outcomes.iter().any(Option::is_some));
            for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                let query = Query::new(&rules, puzzle, false);
                let expected = meet(&query, &grammar_for(&query), &Watch::start(&unlimited));
                prop_assert!(outcome.is_none_or(|found| found.value() == expected.value()), "{} on {:?}", puzzle, level);
            }
        }
    }

    /// Of the expressions that are equal in all else, no other has fewer products.
    #[test]
    fn a_witness_has_the_fewest_products_among_its_equals(
        case in cases(prop_oneof![plain_rules(), natural_rules()].boxed(), hands(3..=4, natural_card())),
    ) {
        fn products(tree: &reference::Tree) -> usize {
            match tree {
                reference::Tree::Binary(left, op, right) => products(left) + usize::from(matches!(op, Op::Mul | Op::Div)) + products(right),
                _ => 0,
            }
        }
        let (all, unlimited) = (reference::expressions(&case.cards, &case.rules, true), Resources::default());
        let natural: Engine = &|_, query, watch| in_naturals(query, &grammar_for(query), watch);
        for (puzzle, expected) in case.puzzles(&case.reachable()) {
            let equals = all.iter().filter(|made| Some(made.value.to_integer()) == expected);
            let simplest = equals.map(|made| (made.cost.clone(), products(&made.tree))).min().filter(|(cost, _)| cost.1 == 0);
            for engine in [&on_lanes as Engine, &meet_in::<i64>, natural] {
                let outcome = engine(&puzzle, &Query::new(&case.rules, &puzzle, true), &Watch::start(&unlimited));
                if let Some((witness, simplest)) = outcome.and_then(|outcome| outcome.best?.1).zip(simplest.as_ref()) {
                    let products = witness.steps().iter().filter(|step| matches!(step.op, crate::Operator::Binary(Op::Mul | Op::Div))).count();
                    prop_assert_eq!(&(cost_of(&witness), products), simplest, "{}: {}", puzzle, witness);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_lanes_list_as_many_solutions_as_the_general_search(
        case in cases(prop_oneof![plain_rules(), any_rules()].boxed(), hands(1..=4, any_card())),
        distinct in select(&[Distinct::Player, Distinct::Algebra][..]),
    ) {
        prop_assume!(plan::lists_on_lanes(&case.rules));
        let (batches, unlimited) = (Batches::new(&case.rules), Resources::default());
        let watch = Watch::start(&unlimited);
        for (puzzle, _) in case.puzzles(&case.reachable()) {
            let listing = batches.list(&case.rules, std::slice::from_ref(&puzzle), distinct).swap_remove(0).unwrap();
            let expected = solutions(&case.rules, puzzle.cards(), &listing.value, distinct, &watch).unwrap();
            let found = listing.expressions;
            prop_assert_eq!(found.len(), expected.len(), "{}: {:?} against {:?}", puzzle, found, expected);
        }
    }

    #[test]
    fn tidying_keeps_the_value_and_the_rules_and_adds_no_odd_step(case in cases(any_rules(), hands(2..=6, any_card())), target in -5..60) {
        let (puzzle, unlimited) = (Puzzle::new(Hand::new(case.cards.clone())?, target)?, Resources::default());
        let outcome = solve::by_plan(&Query::new(&case.rules, &puzzle, true), &Watch::start(&unlimited));
        prop_assume!(outcome.best.is_some());
        let (value, found) = outcome.best.map(|(value, found)| (value, found.unwrap())).unwrap();
        let tidy = found.tidy(puzzle.cards(), &case.rules);
        prop_assert_eq!(audit(&tidy.nodes(), puzzle.cards(), &case.rules), Ok(value), "{} from {}", tidy, found);
        let (before, after) = (cost_of(&found), cost_of(&tidy));
        prop_assert!(after.0 == before.0 && after.1 <= before.1 && after.2 <= before.2, "{} from {}", tidy, found);
    }
}
