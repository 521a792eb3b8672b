//! Holds the engines to the reference, and to each other. The solver would pick only one of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::core::{Features, Grammar, Int, WEIGHED_UP_TO, simd};
use super::engines::lanes::{self, Lanes};
use super::engines::{dense, extremes, flat, general, growth, hunt, meet, naturals, sums};
use super::plan::{self, Engine, grammar_for};
use super::{Batches, Outcome, Query, solutions, witness};
use crate::check::audit::audit;
use crate::run::{Resources, Watch};
use crate::testing::cases::*;
use crate::testing::{reference, seeded};
use crate::{
    Distinct, Expr, Goal, Hand, Intermediates, Number, Op, Operator, Puzzle, RuleOptions, Rules,
    Usage,
};

/// Each engine, the rules that it accepts, and whether its witness for a small hand is the simplest.
/// The plan gives the others only large hands.
const ENGINES: [(&str, Engine, Features, bool); 13] = [
    ("lanes", on_lanes, lanes::ACCEPTS, true),
    ("extremes", extremes::solve, Features::FOUR_OPERATORS, false),
    ("naturals", naturals::solve, naturals::ACCEPTS, true),
    ("sums", sums::solve, sums::ACCEPTS, false),
    ("growth", growth::solve, growth::ACCEPTS, false),
    ("dense", dense::solve, dense::ACCEPTS, true),
    ("flat", flat_from_five, flat::ACCEPTS, true),
    ("hunt", hunt::solve, Features::FOUR_OPERATORS, true),
    ("meet in i64", meet_in::<i64>, Features::FOUR_OPERATORS, true),
    ("meet in i128", meet_in::<i128>, Features::FOUR_OPERATORS, true),
    ("meet in big integers", meet_in::<BigInt>, Features::FOUR_OPERATORS, true),
    ("nested meet", meet::solve, meet::ACCEPTS_NESTED, true),
    ("general", general::solve, Features::all(), true),
];

fn on_lanes(query: &Query, _: &Grammar, _: &Watch) -> Option<Outcome> {
    let puzzle = Puzzle::new(Hand::new(query.cards.to_vec()).ok()?, query.target.clone()).ok()?;
    Batches::new(query.rules).solve(query.rules, &[puzzle], query.wants_witness).pop()?
}

fn flat_from_five(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    (grammar.size() >= 5).then(|| flat::solve(query, grammar, watch))?
}

fn meet_in<I: Int>(query: &Query, grammar: &Grammar, watch: &Watch) -> Option<Outcome> {
    (grammar.bits() < f64::from(I::BITS)).then(|| meet::solve_in::<I>(query, grammar, watch))
}

/// Runs every engine on `count` cases. Each that takes a puzzle must give the reference's value, and
/// a witness of the same cost as the others. An engine may decline; but of the puzzles whose rules it
/// accepts, it must take the share that `takes` gives it.
fn hold(count: u32, cases: impl Strategy<Value = Case>, takes: &[(&str, f64)]) {
    // For each engine: the puzzles that it took, and those that it declined.
    let (tally, unlimited) = (RefCell::new(BTreeMap::<_, [f64; 2]>::new()), Resources::default());
    let test = |case: Case| {
        let (reachable, watch) = (case.reachable(), Watch::start(&unlimited));
        for (puzzle, expected) in case.puzzles(&reachable) {
            let (query, mut first_cost) = (Query::new(&case.rules, &puzzle, true), None);
            for (name, engine, _, is_simplest) in
                ENGINES.iter().filter(|engine| engine.2.covers(&case.rules))
            {
                let outcome = engine(&query, &grammar_for(&query), &watch);
                tally.borrow_mut().entry(*name).or_default()[usize::from(outcome.is_none())] += 1.0;
                let Some(outcome) = outcome else { continue };
                let best = witness::complete(&query, outcome, &watch).best;
                let found = best.as_ref().map(|best| best.0.to_ratio().to_integer());
                prop_assert_eq!(&found, &expected, "{} by {}", puzzle, name);
                let Some(((value, witness), expected)) = best.zip(found) else { continue };
                let witness = witness.expect("a witness was asked for");
                prop_assert_eq!(
                    audit(&witness.nodes(), puzzle.cards(), &case.rules),
                    Ok(value),
                    "{} by {}",
                    witness,
                    name
                );
                let (cost, simplest) = (cost_of(&witness), &reachable[&expected]);
                prop_assert!(!is_simplest || cost.0 == simplest.0, "{} by {}", witness, name);
                // Steps are weighed as floats, which cannot order those that are very near each other.
                let is_weighed = case.cards.len() <= WEIGHED_UP_TO
                    && simplest.1.1 == 0
                    && simplest.3 < BigInt::from(1u64 << 50).into();
                if *is_simplest && is_weighed {
                    prop_assert_eq!(&cost, simplest, "{} by {}", witness, name);
                    let (products, first) = first_cost.get_or_insert((products(&witness), name));
                    prop_assert_eq!(
                        self::products(&witness),
                        *products,
                        "{} by {}, against {}",
                        witness,
                        name,
                        first
                    );
                }
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(count)).run(&cases, test).unwrap();
    let tally = tally.into_inner();
    // One of the two meets accepts the rules of every case, and may decline no puzzle.
    let is_nested = !tally.contains_key("meet in big integers");
    let meet = if is_nested { "nested meet" } else { "meet in big integers" };
    for (name, share) in takes.iter().chain(&[("general", 1.0), (meet, 1.0)]) {
        let [taken, declined] = tally[name];
        assert!(taken >= share * (taken + declined), "{name} took {taken} and declined {declined}");
    }
}

fn products(witness: &Expr) -> usize {
    witness
        .steps()
        .iter()
        .filter(|step| matches!(step.op, Operator::Binary(Op::Mul | Op::Div)))
        .count()
}

fn cost_of(witness: &Expr) -> reference::Cost {
    let steps = witness.steps();
    steps.iter().fold(reference::without_steps(&witness.to_string()), |cost, step| {
        reference::with_step(cost, &step.value.to_ratio())
    })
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
fn small_hands_under_any_rules() {
    let takes = [("lanes", 0.6), ("extremes", 0.01), ("meet in i64", 1.0)];
    hold(200, cases(any_rules(), hands(1..=4, any_card())), &takes);
}

#[test]
fn small_hands_at_the_edge_of_each_width() {
    hold(60, cases(plain_rules(), edge_hand(2..=4)), &[("lanes", 0.1), ("meet in i128", 0.3)]);
}

#[test]
fn more_cards_under_any_rules() {
    hold(16, cases(any_rules(), hands(5..=5, any_card())), &[("meet in i64", 1.0)]);
    let ordered =
        any_rules().prop_map(|rules| Rules { in_order: true, usage: Usage::All, ..rules });
    hold(16, cases(ordered.boxed(), hands(6..=7, natural_card())), &[("hunt", 1.0)]);
}

#[test]
fn five_cards_that_combine_freely() {
    let hands = prop_oneof![hands(5..=5, natural_card()), hands(5..=5, any_card())].boxed();
    hold(20, cases(with_any_usage(plain_rules()), hands), &[("dense", 0.5), ("flat", 0.5)]);
}

#[test]
fn five_cards_with_fewer_operators_or_no_brackets() {
    use Op::{Add, Div, Mul, Sub};
    let ops =
        select(vec![vec![Add, Mul], vec![Add, Mul, Div], vec![Add, Sub, Mul], Op::ALL.into()]);
    let rules = (with_any_usage(plain_rules()), ops, any::<bool>())
        .prop_map(|(rules, ops, brackets)| Rules { ops, brackets, ..rules });
    hold(30, cases(rules.boxed(), hands(5..=5, natural_card())), &[("dense", 0.4)]);
}

/// The rules, but from left to right or with at most two pairs of brackets.
fn with_nesting(rules: BoxedStrategy<Rules>) -> BoxedStrategy<Rules> {
    let nest = |(rules, max_brackets): (Rules, Option<usize>)| Rules {
        brackets: true,
        left_to_right: max_brackets.is_none(),
        max_brackets,
        ..rules
    };
    (rules, prop::option::weighted(0.6, 0..3usize)).prop_map(nest).boxed()
}

#[test]
fn limits_on_nesting() {
    let takes = [("lanes", 0.6)];
    hold(100, cases(with_nesting(any_rules()), hands(1..=4, any_card())), &takes);
}

/// A puzzle is first solved without its bound, on the lanes or alone.
#[test]
fn a_bound_on_steps_holds_whichever_way_a_puzzle_goes() {
    let bounded = (any_rules(), select(&[1, 12, 100, 5000][..]))
        .prop_map(|(rules, most)| Rules { max_step: Some(most.into()), ..rules });
    let unlimited = Resources::default();
    let test = |case: Case| {
        let watch = Watch::start(&unlimited);
        for (puzzle, expected) in case.puzzles(&case.reachable()) {
            let query = Query::new(&case.rules, &puzzle, true);
            let batched = on_lanes(&query, &grammar_for(&query), &watch);
            for outcome in batched.into_iter().chain([super::solve(&query, &watch)]) {
                prop_assert_eq!(
                    outcome.value().cloned(),
                    expected.clone().map(Number::from),
                    "{}",
                    puzzle
                );
            }
        }
        Ok(())
    };
    TestRunner::new(seeded(100))
        .run(&cases(bounded.boxed(), hands(1..=4, any_card())), test)
        .unwrap();
}

#[test]
fn a_target_above_every_value_gives_the_product_of_a_large_hand() {
    let options = [
        "",
        "--use any",
        "--in-order --no-brackets",
        "--ops=*",
        "--negation",
        "--ops=+* --intermediates positive",
    ];
    let unlimited = Resources::default();
    for (options, size) in options.into_iter().cartesian_product([7, 8, 11, 13, 30, 64]) {
        let rules = Rules { goal: Goal::AtMost, ..options.parse::<RuleOptions>().unwrap().rules() };
        let cards = (0..size).map(|nth| BigInt::from(2 + nth * nth % 23)).collect_vec();
        let product: BigInt = cards.iter().product();
        let puzzle = Puzzle::new(Hand::new(cards).unwrap(), &product + 5).unwrap();
        let outcome = super::solve(&Query::new(&rules, &puzzle, true), &Watch::start(&unlimited));
        let witness = outcome.best.and_then(|best| best.1).unwrap();
        assert_eq!(
            audit(&witness.nodes(), puzzle.cards(), &rules),
            Ok(product.into()),
            "{options}: {witness}"
        );
    }
}

/// Its splits could never all be listed.
#[test]
fn a_meet_of_a_huge_hand_stops_at_its_limit() {
    let unlimited = Resources::default();
    let puzzle = Puzzle::new(Hand::new(2..66).unwrap(), 1u128 << 100).unwrap();
    for brackets in [true, false] {
        let rules = Rules { brackets, ..Rules::default() };
        let query = Query::new(&rules, &puzzle, false);
        let meet =
            |watch: &Watch| meet::solve(&query, &grammar_for(&query), watch).unwrap().proven();
        assert_eq!(Watch::start(&unlimited).with_effort(100, meet), Ok(None));
    }
}

#[test]
fn natural_numbers() {
    hold(25, cases(natural_rules(), hands(1..=6, natural_card())), &[("naturals", 0.3)]);
}

#[test]
fn few_operators() {
    let rules = with_ops(&[&[Op::Add], &[Op::Add, Op::Sub]]);
    hold(100, cases(rules, hands(1..=6, any_card())), &[("sums", 0.4)]);
    let card = prop_oneof![1..4, 1..12].prop_map(|card: i32| BigInt::from(card).into());
    hold(
        80,
        cases(with_ops(&[&[Op::Add, Op::Mul]]), hands(1..=6, card.boxed())),
        &[("growth", 0.6)],
    );
}

/// In such a hand few values are whole, so the flat meet looks for each integer by itself.
#[test]
fn the_flat_meet_matches_the_plain_one_on_small_fractions() {
    let (hand, unlimited) =
        ("1/3 1/7 1/11 1/19 1/23 1/31".parse::<Hand>().unwrap(), Resources::default());
    for (goal, target) in [Goal::AtLeast, Goal::AtMost, Goal::Nearest, Goal::Exact]
        .into_iter()
        .cartesian_product([-40, 0, 1, 300])
    {
        let (rules, puzzle) =
            (Rules { goal, ..Rules::default() }, Puzzle::new(hand.clone(), target).unwrap());
        let query = Query::new(&rules, &puzzle, false);
        let [found, expected] = [flat::solve, meet::solve]
            .map(|solve| solve(&query, &grammar_for(&query), &Watch::start(&unlimited)).unwrap());
        assert_eq!(found.value(), expected.value(), "{goal} {target}");
    }
}

const RULES_FOR_FIVE: [&str; 16] = [
    "",
    "--use any",
    "--intermediates integers",
    "--ops=+-*",
    "--ops=+*/ --intermediates integers",
    "--in-order --no-brackets",
    "--concat",
    "--left-to-right",
    "--left-to-right --intermediates positive --use any",
    "--left-to-right --in-order",
    "--with-ops=--*/",
    "--in-order --intermediates positive",
    "--ops=-*/ --intermediates non-negative",
    "--intermediates positive",
    "--intermediates positive --use any",
    "--intermediates non-negative --ops=+-*",
];

proptest! {
    #![proptest_config(seeded(60))]

    /// These hands are too slow for the reference, so the meet stands in for it.
    #[test]
    fn the_dense_and_flat_meets_match_the_plain_one_on_every_instruction_set(
        case in cases(with_any_usage(plain_rules()), prop_oneof![4 => hands(5..=8, natural_card()), 3 => hands(5..=7, any_card()), 1 => edge_hand(5..=7)].boxed()),
        exponents in prop::collection::vec(prop_oneof![1 => -0.1..0.3, 4 => 0.3..1.0], 4),
        sign in select(&[1, 1, -1][..]),
    ) {
        let (hand, unlimited) = (case.hand(), Resources::default());
        let (watch, grammar) = (Watch::start(&unlimited), Grammar::new(&case.rules, hand.numbers()));
        prop_assume!(grammar.bits() < 66.0);
        for exponent in exponents {
            let puzzle = Puzzle::new(hand.clone(), sign * grammar.bound(grammar.all_cards()).powf(exponent) as i128)?;
            let query = Query::new(&case.rules, &puzzle, false);
            let grammar = grammar_for(&query);
            let expected = meet::solve(&query, &grammar, &watch).unwrap();
            for level in simd::tests::levels() {
                simd::tests::force(level);
                if let Some(found) = dense::solve(&query, &grammar, &watch) {
                    prop_assert_eq!(found.value(), expected.value(), "{} on {:?}", puzzle, level);
                }
                let found = flat::solve(&query, &grammar, &watch);
                prop_assert_eq!(found.unwrap().best.map(|best| best.0), expected.value().cloned(), "{} on {:?}", puzzle, level);
            }
        }
    }

    /// These hands are too slow for the reference, so the general engine stands in for it.
    #[test]
    fn the_meets_match_the_general_engine_under_limits_on_nesting(
        case in cases(with_nesting(with_any_usage(plain_rules())), hands(5..=6, natural_card())),
        exponent in 0.0..0.8,
    ) {
        let (hand, unlimited) = (case.hand(), Resources::default());
        let (watch, grammar) = (Watch::start(&unlimited), Grammar::new(&case.rules, hand.numbers()));
        let puzzle = Puzzle::new(hand.clone(), grammar.bound(grammar.all_cards()).powf(exponent) as i64)?;
        let query = Query::new(&case.rules, &puzzle, false);
        let expected = general::solve(&query, &grammar, &watch).unwrap();
        for found in [dense::solve, meet::solve].into_iter().filter_map(|solve| solve(&query, &grammar_for(&query), &watch)) {
            prop_assert_eq!(found.value(), expected.value(), "{}", puzzle);
        }
    }

    /// `a/b - c/d` is `1/(b*d)` where `a*d - b*c` is 1, and floats keep only a few digits of it. The
    /// target divides by that difference, in the one expression that is likely to make it.
    #[test]
    fn the_flat_meet_keeps_a_difference_that_rounding_swamps(
        (b, d) in (500..7000i128, 500..7000i128).prop_filter("coprime", |(b, d)| b.gcd(d) == 1),
        [p, q, r] in prop::array::uniform3(2..30i128),
    ) {
        let a = d.extended_gcd(&b).x.rem_euclid(b);
        let hand = Hand::new([a, b, (a * d - 1) / b, d, p, q, r])?;
        let puzzle = Puzzle::new(hand, (p * b * d + q) * r)?;
        let (rules, unlimited) = (Rules { goal: Goal::Exact, ..Rules::default() }, Resources::default());
        let query = Query::new(&rules, &puzzle, false);
        let found = flat::solve(&query, &grammar_for(&query), &Watch::start(&unlimited)).unwrap();
        prop_assert_eq!(found.value(), Some(puzzle.target()));
    }

    /// Cards of every size, so that the stages run on both widths of float.
    #[test]
    fn the_stages_of_five_match_the_meet_on_every_instruction_set(
        (goal, nth) in (plain_rules().prop_map(|rules| rules.goal), 0..RULES_FOR_FIVE.len()),
        hands in prop::collection::vec((prop_oneof![hands(5..=5, any_card()), hands(5..=5, natural_card()), edge_hand(5..=5)], -1.0..1.0f64), 12),
    ) {
        static LANES: [OnceLock<Lanes>; RULES_FOR_FIVE.len()] = [const { OnceLock::new() }; _];
        let rules = Rules { goal, ..RULES_FOR_FIVE[nth].parse::<RuleOptions>().unwrap().rules() };
        let lanes = LANES[nth].get_or_init(Lanes::default);

        let deal = |(cards, exponent): (Vec<BigRational>, f64)| {
            let hand = Hand::new(cards).unwrap();
            let size = Grammar::new(&rules, hand.numbers()).bound(0b11111).min(1e15).powf(exponent.abs());
            Puzzle::new(hand, size.copysign(exponent + 0.2) as i64).unwrap()
        };
        let (puzzles, unlimited): (Vec<Puzzle>, _) = (hands.into_iter().map(deal).filter(|puzzle| rules.validate_puzzle(puzzle).is_ok()).collect(), Resources::default());
        for level in simd::tests::levels() {
            simd::tests::force(level);
            let outcomes = lanes.solve(&rules, &puzzles, 5, false);
            prop_assert!(outcomes.iter().any(Option::is_some));
            for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                let query = Query::new(&rules, puzzle, false);
                let expected = meet::solve(&query, &grammar_for(&query), &Watch::start(&unlimited)).unwrap();
                prop_assert!(outcome.is_none_or(|found| found.value() == expected.value()), "{} on {:?}", puzzle, level);
            }
        }
    }

    /// Of the expressions that are equal in all else, no other has fewer products.
    #[test]
    fn a_witness_has_the_fewest_products_among_its_equals(
        case in cases(prop_oneof![plain_rules(), natural_rules()].boxed(), hands(3..=4, natural_card())),
    ) {
        fn products_of(tree: &reference::Tree) -> usize {
            match tree {
                reference::Tree::Binary(left, op, right) => products_of(left) + usize::from(matches!(op, Op::Mul | Op::Div)) + products_of(right),
                _ => 0,
            }
        }
        let (all, unlimited) = (reference::expressions(&case.cards, &case.rules, true), Resources::default());
        for (puzzle, expected) in case.puzzles(&case.reachable()) {
            let equals = all.iter().filter(|made| Some(made.value.to_integer()) == expected);
            let simplest = equals.map(|made| (made.cost.clone(), products_of(&made.tree))).min().filter(|(cost, _)| cost.1.1 == 0);
            let outcome = super::solve(&Query::new(&case.rules, &puzzle, true), &Watch::start(&unlimited));
            if let Some((witness, simplest)) = outcome.best.and_then(|best| best.1).zip(simplest) {
                prop_assert_eq!((cost_of(&witness), products(&witness)), simplest, "{}: {}", puzzle, witness);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_lanes_list_as_many_solutions_as_the_lister(
        case in cases(prop_oneof![plain_rules(), any_rules(), with_nesting(any_rules())].boxed(), hands(1..=4, any_card())),
        distinct in select(&[Distinct::Player, Distinct::Algebra][..]),
    ) {
        prop_assume!(plan::most_cards_listed_on_lanes(&case.rules) > 0);
        let (batches, unlimited) = (Batches::new(&case.rules), Resources::default());
        let watch = Watch::start(&unlimited);
        for (puzzle, _) in case.puzzles(&case.reachable()) {
            let Some(listing) = batches.list(&case.rules, std::slice::from_ref(&puzzle), distinct).swap_remove(0) else {
                prop_assert!(case.rules.intermediates.are_whole() && !puzzle.cards().iter().all(Number::is_natural));
                continue;
            };
            let expected = solutions(&case.rules, puzzle.cards(), &listing.value, distinct, &watch).unwrap();
            let found = listing.expressions;
            prop_assert_eq!(found.len(), expected.len(), "{}: {:?} against {:?}", puzzle, found, expected);
        }
    }

    #[test]
    fn tidying_keeps_the_value_and_the_rules_and_adds_no_odd_step(case in cases(any_rules(), hands(2..=6, any_card())), target in -5..60) {
        let (puzzle, unlimited) = (Puzzle::new(Hand::new(case.cards.clone())?, target)?, Resources::default());
        let outcome = super::solve(&Query::new(&case.rules, &puzzle, true), &Watch::start(&unlimited));
        prop_assume!(outcome.best.is_some());
        let (value, found) = outcome.best.map(|(value, found)| (value, found.unwrap())).unwrap();
        let tidy = found.tidy(puzzle.cards(), &case.rules);
        prop_assert_eq!(audit(&tidy.nodes(), puzzle.cards(), &case.rules), Ok(value), "{} from {}", tidy, found);
        let (before, after) = (cost_of(&found), cost_of(&tidy));
        prop_assert!(after.0 == before.0 && after.1 <= before.1 && after.2 <= before.2, "{} from {}", tidy, found);
    }
}
