//! Holds each search, in each width, against the reference. The solver would pick only one of them.

use num_bigint::BigInt;
use proptest::prelude::*;

use super::core::arithmetic::Int;
use super::core::grammar::Grammar;
use super::core::simd;
use super::engines::dense;
use super::plan::grammar_for;
use super::solve::*;
use super::*;
use crate::Puzzle;
use crate::check::audit::audit;
use crate::run::{Resources, Watch};
use crate::testing::cases::*;
use crate::testing::{reference, seeded};
use crate::{Number, Rules};

/// Checks an outcome's value and, up to six cards, that its witness is the simplest.
fn judge(
    case: &Case,
    run: impl Fn(&Puzzle, &Query, &Watch) -> Option<Outcome>,
) -> Result<(), TestCaseError> {
    let (reachable, unlimited, rules) = (case.reachable(), Resources::default(), &case.rules);
    for (puzzle, expected) in case.puzzles(&reachable) {
        let query = Query {
            rules,
            cards: puzzle.cards(),
            target: puzzle.target(),
            goal: rules.goal,
            wants_witness: true,
        };
        let Some(outcome) = run(&puzzle, &query, &Watch::start(&unlimited)) else {
            continue;
        };
        prop_assert_eq!(
            outcome.value().cloned(),
            expected.clone().map(Number::from),
            "{}",
            puzzle
        );
        let Some(((value, witness), expected)) = outcome.best.zip(expected) else {
            continue;
        };
        let witness = witness.expect("a witness was asked for");
        prop_assert_eq!(
            audit(witness.nodes(), puzzle.cards(), rules),
            Ok(value),
            "{}",
            witness
        );
        let cost = witness
            .steps()
            .iter()
            .fold(Default::default(), |cost, step| {
                reference::with_step(cost, &step.value.to_ratio())
            });
        let simplest = &reachable[&expected];
        prop_assert_eq!(cost.0, simplest.0, "{}: {}", puzzle, witness);
        // Steps are weighed as floats, which cannot order those beyond 2^53.
        if case.cards.len() <= 6 && cost.3 < BigInt::from(1u64 << 50).into() && simplest.1 == 0 {
            prop_assert_eq!(&cost, simplest, "{}: {}", puzzle, witness);
        }
    }
    Ok(())
}

fn on_lanes(puzzle: &Puzzle, query: &Query, _: &Watch) -> Option<Outcome> {
    Batches::default()
        .solve(query.rules, std::slice::from_ref(puzzle), true)
        .pop()?
}

fn meet_in<I: Int>(_: &Puzzle, query: &Query, watch: &Watch) -> Option<Outcome> {
    let grammar = grammar_for(query);
    let bits = grammar.bits(grammar.size());
    (bits < f64::from(I::BITS)).then(|| exhaust_in::<I>(query, &grammar, bits, watch))
}

fn ordered_rules() -> BoxedStrategy<Rules> {
    any_rules()
        .prop_map(|rules| Rules {
            in_order: true,
            usage: crate::Usage::All,
            ..rules
        })
        .boxed()
}

fn whole_rules() -> BoxedStrategy<Rules> {
    (plain_rules(), any::<[bool; 2]>())
        .prop_map(|(rules, [any, positive])| Rules {
            usage: if any {
                crate::Usage::Any
            } else {
                crate::Usage::All
            },
            intermediates: if positive {
                crate::Intermediates::Positive
            } else {
                crate::Intermediates::NonNegative
            },
            ..rules
        })
        .boxed()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lanes_match_the_reference(case in cases(any_rules(), hands(1..=4, any_card()))) {
        judge(&case, on_lanes)?;
    }

    /// A batch of sixteen takes the lean program.
    #[test]
    fn hands_too_wide_for_floats_match_the_reference(
        case in cases(prop_oneof![plain_rules(), any_rules()].boxed(), prop_oneof![edge_hand(2..=4), hands(1..=4, any_card())].boxed()),
        batch in prop_oneof![Just(1), Just(16)],
    ) {
        let lanes = Batches::default();
        for (puzzle, expected) in case.puzzles(&case.reachable()) {
            if let Some(outcome) = lanes.solve(&case.rules, &vec![puzzle.clone(); batch], false).swap_remove(0) {
                prop_assert_eq!(outcome.value().cloned(), expected.map(Number::from), "{}", puzzle);
            }
        }
    }

    #[test]
    fn lanes_list_as_many_solutions_as_the_general_search(
        case in cases(prop_oneof![plain_rules(), any_rules()].boxed(), hands(1..=4, any_card())),
        distinct in prop_oneof![Just(Distinct::Player), Just(Distinct::Algebra)],
    ) {
        let (lanes, unlimited) = (Batches::default(), Resources::default());
        let watch = Watch::start(&unlimited);
        for (puzzle, _) in case.puzzles(&case.reachable()) {
            if let Some(listing) = lanes.list(&case.rules, std::slice::from_ref(&puzzle)).swap_remove(0) {
                let expected = solutions(&case.rules, puzzle.cards(), &listing.value, distinct, &watch).unwrap();
                let found = merge(listing.expressions, distinct, &watch).unwrap();
                prop_assert_eq!(found.len(), expected.len(), "{}: {:?} against {:?}", puzzle, found, expected);
            }
        }
    }

    #[test]
    fn the_meet_matches_the_reference_in_every_width(case in cases(any_rules(), hands(1..=4, any_card()))) {
        judge(&case, meet_in::<i64>)?;
        judge(&case, meet_in::<i128>)?;
        judge(&case, meet_in::<BigInt>)?;
    }

    #[test]
    fn each_width_is_exact_up_to_its_bound(case in cases(plain_rules(), edge_hand(2..=4))) {
        judge(&case, on_lanes)?;
        judge(&case, |_, query, watch| Some(exhaust(query, &grammar_for(query), watch)))?;
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_meet_matches_the_reference_on_five_cards(case in cases(any_rules(), hands(5..=5, any_card()))) {
        judge(&case, meet_in::<i64>)?;
    }

    #[test]
    fn the_meet_matches_the_reference_in_order(case in cases(ordered_rules(), hands(6..=7, natural_card()))) {
        judge(&case, meet_in::<i128>)?;
    }

    #[test]
    fn the_dense_search_matches_the_reference(case in cases(plain_rules(), hands(5..=5, natural_card()))) {
        judge(&case, |_, query, watch| {
            let grammar = grammar_for(query);
            dense::fits(&grammar).then(|| solve_densely(query, &grammar, watch))
        })?;
    }

    /// Six cards are too slow for the reference, so here the meet stands in for it.
    #[test]
    fn the_dense_search_matches_the_meet_on_every_instruction_set(
        case in cases(plain_rules(), prop_oneof![hands(6..=6, natural_card()), edge_hand(5..=6)].boxed()),
        exponents in prop::collection::vec(0.0..1.0, 6),
    ) {
        let (hand, rules, unlimited) = (case.hand(), &case.rules, Resources::default());
        for exponent in exponents {
            let target = Grammar::new(rules, hand.numbers()).bound(!(!0 << case.cards.len())).powf(exponent) as i64;
            let query = Query { rules, cards: hand.numbers(), target: &target.into(), goal: rules.goal, wants_witness: false };
            let grammar = grammar_for(&query);
            for level in simd::levels().filter(|_| dense::fits(&grammar)) {
                let expected = exhaust(&query, &grammar, &Watch::start(&unlimited));
                let found = dense::solve(level, &grammar, rules.goal, target).map(Number::from);
                prop_assert_eq!(found.as_ref(), expected.value(), "{} on {:?}", target, level);
            }
        }
    }

    #[test]
    fn whole_numbers_match_the_reference(case in cases(whole_rules(), hands(1..=6, natural_card()))) {
        judge(&case, |_, query, watch| solve_in_whole_numbers(query, watch))?;
    }
}
