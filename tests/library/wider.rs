//! The wider rules, against the reference and against published answers.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use numgame::{
    Answer, Distinct, Error, Expr, Game, Goal, Hand, Limits, Number, Op, Puzzle, Recipe,
    RuleOptions, Solutions, Solver, Stop, Usage, Verdict,
};
use proptest::prelude::*;

use crate::puzzle;
use crate::solving::{reaches, solves};
use crate::support::cases::*;
use crate::support::{reference, seeded};

fn under(options: &str) -> Solver {
    Solver::new(options.parse::<RuleOptions>().unwrap().rules()).unwrap()
}

fn witness(options: &str, hand: &str, target: i64) -> String {
    let answer = under(options).solve(&puzzle(hand, target)).unwrap();
    answer.witness().map_or("none".into(), Expr::to_string)
}

/// The numbers of a witness from a hand of single digits.
fn digits_in(witness: &Expr) -> usize {
    witness.to_string().matches(|c: char| c.is_ascii_digit()).count()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn answers_match_the_reference(case in cases(wider_rules(), hands(1..=5, any_card()))) {
        prop_assume!(case.is_within(9));
        solves(&case)?;
    }

    #[test]
    fn a_fraction_is_hit_exactly_where_the_reference_makes_it(
        case in cases(prop_oneof![any_rules(), wider_rules()].boxed(), hands(1..=4, any_card())),
    ) {
        prop_assume!(case.is_within(8));
        let mut rules = case.rules.clone();
        rules.goal = Goal::Exact;
        let made = reference::with_any_value(&case.cards, &rules, false).into_iter().map(|made| made.value);
        let made = BTreeSet::from_iter(made.filter(|value| !value.is_integer() && value.denom().bits() + value.numer().bits() < 60));
        let solver = Solver::new(rules)?;
        let hits = made.iter().step_by(made.len() / 4 + 1).cloned();
        for target in hits.chain(["1/2", "-2/3", "17/3"].map(|text| text.parse().unwrap())) {
            let puzzle = Puzzle::new(case.hand(), target.clone())?;
            let (answer, listed) = (solver.solve(&puzzle)?, solver.solutions(&puzzle, Distinct::Algebra)?.expressions);
            prop_assert_eq!((answer.value().is_some(), !listed.is_empty()), (made.contains(&target), made.contains(&target)), "{}", puzzle);
            for witness in answer.witness().into_iter().chain(listed.first()) {
                prop_assert_eq!(solver.check(&puzzle, &witness.to_string())?, Verdict::Valid, "{}", witness);
            }
        }
    }

    #[test]
    fn reach_matches_the_reference(case in cases(wider_rules(), hands(1..=4, natural_card())), low in -30..10i64) {
        prop_assume!(case.is_within(9));
        reaches(&case, low)?;
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn huge_numbers_match_the_reference(case in cases(wider_rules(), hands(1..=3, huge_card()))) {
        // A hundred digits take a point in a hundred places.
        prop_assume!(case.is_within(8) && (!case.rules.decimal_point || case.cards.len() == 1));
        solves(&case)?;
    }

    #[test]
    fn a_result_with_no_doubt_stands_under_any_bound(case in cases(wider_rules(), hands(1..=3, any_card()))) {
        let (mut rules, mut loosest) = (case.rules.clone(), case.rules.clone());
        (rules.max_step, loosest.max_step) = (None, Some("1e99".parse()?));
        prop_assume!(case.is_within(8));
        let (solver, loosest) = (Solver::new(rules)?, Solver::new(loosest)?);
        for (puzzle, _) in case.puzzles(&case.reachable()) {
            let answer = solver.solve(&puzzle)?;
            if solver.doubt(&puzzle, &answer).is_none() {
                prop_assert_eq!(loosest.solve(&puzzle)?.value().cloned(), answer.value().cloned(), "{}", puzzle);
            }
        }
    }

    #[test]
    fn repeats_that_only_grow_meet_every_goal(
        mut rules in plain_rules(),
        ops in prop::sample::subsequence(&[Op::Add, Op::Mul, Op::Pow, Op::Join][..], 1..=3),
        cards in prop::collection::vec(3..40i64, 1..=3),
    ) {
        // Below this, no value takes more than 64 numbers.
        const END: i64 = 190;
        let whole = |value: i64| Number::from(value).to_ratio();
        let mut values = Vec::new();
        for value in (1..END).map(whole) {
            let makes = |a, b| ops.iter().any(|&op| reference::apply(a, op, b).as_ref() == Some(&value));
            let is_card = cards.iter().any(|&card| whole(card) == value);
            if is_card || values.iter().any(|a| values.iter().any(|b| makes(a, b))) {
                values.push(value);
            }
        }
        let values = Vec::from_iter(values.iter().map(|value| value.to_integer()));
        (rules.usage, rules.ops) = (Usage::Repeat, ops);
        let solver = Solver::new(rules.clone())?;
        for target in (0..END / 2).step_by(4) {
            let expected = reference::answer(values.iter(), rules.goal, &target.into());
            let answer = solver.solve(&Puzzle::new(Hand::new(cards.clone())?, target)?)?;
            let found = answer.value().cloned().filter(|value| *value < END.into());
            prop_assert_eq!(found, expected.map(Number::from), "{}", target);
        }
    }

    #[test]
    fn repeats_use_the_fewest_numbers_and_then_operators(
        case in cases(wider_rules(), hands(1..=2, (0..10).prop_map(|digit: i32| Number::from(digit).to_ratio()).boxed())),
        demanded in 0..3usize,
    ) {
        let mut rules = case.rules.clone();
        (rules.usage, rules.in_order) = (Usage::Repeat, false);
        rules.with_ops.iter_mut().for_each(|ops| ops.extend(rules.ops.iter().take(demanded)));
        let fewest = reference::fewest_numbers(&case.cards, &rules, if rules.decimal_point { 3 } else { 5 - case.cards.len() });
        let solver = Solver::new(rules)?;
        for (value, (numbers, cost)) in fewest.iter().step_by(fewest.len() / 25 + 1) {
            let puzzle = Puzzle::new(case.hand(), value.clone())?;
            let answer = solver.solve(&puzzle)?;
            let witness = answer.witness().unwrap();
            prop_assert_eq!((answer.value(), digits_in(witness), witness.steps().len()), (Some(puzzle.target()), *numbers, cost.0), "{}", witness);
            prop_assert_eq!(solver.check(&puzzle, &witness.to_string())?, Verdict::Valid, "{}", witness);
            let listed = solver.solutions(&puzzle, Distinct::Algebra)?.expressions;
            prop_assert!(!listed.is_empty() && listed.iter().all(|solution| digits_in(solution) == *numbers), "{:?}", listed);
        }
    }
}

#[test]
fn four_of_a_digit_have_the_published_first_gaps() {
    let solver = Solver::new(Game::FourFours.rules()).unwrap();
    let gap = |digit| solver.first_gap(&Hand::new([digit; 4]).unwrap()).unwrap();
    assert_eq!([2, 4, 5].map(gap), [31, 73, 39]);
}

#[test]
fn repeating_decimals_put_the_first_gap_of_four_fours_at_113() {
    let solver = under("--game=four-fours --repeating --max-step=1e18");
    assert_eq!(solver.first_gap(&Hand::new([4; 4]).unwrap()).unwrap(), 113);
}

#[test]
fn digits_that_repeat_are_read_however_they_are_marked() {
    let solver = under("--game=four-fours --repeating");
    let is_valid = |hand, target, text: String| {
        solver.check(&puzzle(hand, target), &text).unwrap() == Verdict::Valid
    };
    for ninths in [".(4)", r".\overline{4}", r".\bar{4}", r".\dot4", ".4\u{305}", ".4\u{307}"] {
        assert!(is_valid("4 4", 9, format!("4 / {ninths}")), "{ninths}");
    }
    for digits in [".(123)", r".\dot{1}2\dot{3}", ".1\u{305}2\u{305}3\u{305}", ".1\u{307}23\u{307}"]
    {
        assert!(is_valid("1 2 3 9 9 9", 123, format!("999 * {digits}")), "{digits}");
    }
    assert!(is_valid("1 6 6", 1, "6 * .1(6)".into()));
    assert!(!is_valid("4 4 4", 9, "4 / .(4)4".into()));
}

#[test]
fn the_year_game_has_the_double_factorial() {
    let verdict = |options, text| under(options).check(&puzzle("2 0 2 6", 70), text).unwrap();
    assert_eq!(verdict("--game=year", "6!! + 20 + 2"), Verdict::Valid);
    assert_ne!(verdict("--game=year --no-double-factorial", "6!! + 20 + 2"), Verdict::Valid);
    assert_eq!(witness("--goal=exact --factorial --double-factorial", "3", 48), "(3!)!!");
}

#[test]
fn a_key_has_plain_digits_and_joins_that_cannot_be_misread() {
    assert!(!witness("--game=year", "2 0 2 7", 7).contains('.'));
    assert_eq!(witness("--goal=exact --ops=*| --in-order", "6 8 6 15", 7290), "((6 * 8) | 6) * 15");
}

#[test]
fn only_the_goal_exact_takes_a_fraction() {
    let puzzle = Puzzle::new(Hand::new([2, 3, 5]).unwrap(), "17/3".parse::<Number>().unwrap());
    let refusal = under("").solve(&puzzle.unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("`exact`"), "{refusal}");
}

#[test]
fn a_fraction_that_is_hit_leaves_no_doubt_about_better_values() {
    let solver = under("--goal=exact --use=repeat");
    let puzzle = Puzzle::new(Hand::new([4]).unwrap(), "1/2".parse::<Number>().unwrap()).unwrap();
    assert!(solver.doubt(&puzzle, &solver.solve(&puzzle).unwrap()).is_none());
}

/// OEIS A071794.
#[test]
fn the_first_numbers_with_powers_have_the_published_gaps() {
    let solver = under("--ops=+-*/^ --use any");
    let gap = |last| solver.first_gap(&Hand::new(1..=last).unwrap()).unwrap();
    assert_eq!([1, 2, 3, 4, 5].map(gap), [2, 4, 11, 34, 178]);
}

#[test]
fn integer_complexity_matches_its_recurrence() {
    const LAST: usize = 1500;
    let mut ones = vec![0, 1];
    for n in 2..=LAST {
        let sums = (1..n).map(|term| ones[term] + ones[n - term]);
        let products =
            (2..n).filter(|factor| n % factor == 0).map(|factor| ones[factor] + ones[n / factor]);
        ones.push(sums.chain(products).min().unwrap());
    }
    let solver = under("--use repeat --ops=+*");
    let reached = solver.reach(&Hand::new([1]).unwrap(), Some(1..=LAST as i64)).unwrap();
    let counts = reached.iter().map(|found| digits_in(found.witness.as_ref().unwrap()));
    assert_eq!(Vec::from_iter(counts), ones[1..]);
    for n in [107, 719, 720, 1439, 1438] {
        let solve = |solver: &Solver| solver.solve(&puzzle("1", n as i64)).unwrap();
        assert_eq!(digits_in(solve(&solver).witness().unwrap()), ones[n]);
        // What earlier puzzles have left behind changes no witness.
        assert_eq!(solve(&solver), solve(&under("--use repeat --ops=+*")));
    }
}

#[test]
fn repeats_end_at_64_numbers() {
    let solver = under("--use repeat --ops=+ --goal at-most");
    let answer = solver.solve(&puzzle("3", 1000)).unwrap();
    assert_eq!(answer.value(), Some(&192.into()));
}

#[test]
fn repeats_cannot_lose_a_common_factor() {
    assert_eq!(witness("--use repeat --ops=+-* --goal exact", "6 4", 7), "none");
    assert_eq!(witness("--use repeat --ops=+-*", "6 4", 7), "4 + 4");
}

#[test]
fn a_large_hand_is_solved_under_rules_that_leave_most_splits_no_operator() {
    let solver = under("--max-brackets 1 --factorial --negation");
    let answer = solver.solve(&Puzzle::new(Hand::new(1..=40).unwrap(), 820).unwrap()).unwrap();
    assert_eq!(answer.value(), Some(&820.into()));
}

#[test]
fn witnesses_are_as_people_write_them() {
    for (options, hand, target, expected) in [
        ("--ops=+-*/^", "2 5 1", 33, "2^5 + 1"),
        ("--ops=+|", "1 2 4", 34, "(1 + 2) | 4"),
        ("--factorial", "3", 720, "(3!)!"),
        ("--sqrt --factorial", "4 9 1", 14, "4 + 9 + 1"),
        ("--sqrt --goal exact", "16 1", 1, "sqrt(sqrt(16)) - 1"),
        ("--decimal-point --goal exact", "4 4", 10, "4 / .4"),
        ("--concat --any-order --goal exact", "1 2 3", 32, "1 * 32"),
        ("--left-to-right --in-order", "1 1 1 8", 24, "(1 + 1 + 1) * 8"),
        ("--left-to-right --ops=+*", "1 2 30 7 100", 325, "(2 + 30) * 7 + 1 + 100"),
        ("--use repeat --ops=+", "7 10", 34, "7 + 7 + 10 + 10"),
        ("--sqrt", "6 3 8 2 9", 89, "(6 * 2 - 3) * 9 + 8"),
        ("--max-step 99 --goal exact", "1 90 70 45", 141, "none"),
        ("--max-step 200 --goal exact", "1 90 70 45", 141, "1 + 90 / 45 * 70"),
        ("--max-step 9 --ops=+-", "8 7 6", 9, "8 - 6 + 7"),
        ("--max-brackets 1 --goal exact --ops=+*", "11 13 17 20", 888, "none"),
        ("--max-brackets 2 --goal exact --ops=+*", "11 13 17 20", 888, "(11 + 13) * (17 + 20)"),
    ] {
        assert_eq!(witness(options, hand, target), expected, "{options}");
    }
}

#[test]
fn the_default_bound_is_10_to_the_38_or_the_square_of_the_target() {
    let solve = |options, hand: &str, target: &str| {
        let puzzle = Puzzle::new(hand.parse().unwrap(), target.parse::<Number>().unwrap()).unwrap();
        let (solver, count) = (under(options), |listed: Solutions| listed.expressions.len());
        let witness = solver.solve(&puzzle).unwrap().witness().map(Expr::to_string);
        assert_eq!(
            solver.solutions(&puzzle, Distinct::Player).map(count).unwrap() > 0,
            witness.is_some()
        );
        witness
    };
    assert_eq!(solve("--ops=^ --goal exact --max-step 1e18", "10 19", "1e19"), None);
    assert_eq!(solve("--ops=^ --goal exact", "10 19", "1e19").unwrap(), "10^19");
    assert_eq!(solve("--ops=/ --factorial --goal exact", "33 32", "33").unwrap(), "33! / 32!");
    assert_eq!(solve("--ops=/ --factorial --goal exact --in-order", "35 33", "1190"), None);
    assert!(solve("--ops=^ --sqrt --goal exact", "10 62", "1e31").is_some());
    assert!(solve("--ops=^ --goal exact", "10 99", "1e99").is_some());
}

#[test]
fn a_result_is_in_doubt_only_where_a_limit_of_the_search_might_have_mattered() {
    const STEPS: &str = "with steps up to 10^38";
    const NUMBERS: &str = "with up to 64 numbers";
    for (options, hand, target, expected) in [
        ("--goal exact --factorial", "9 9", 5, STEPS),
        ("--goal exact --factorial --max-step 1e38", "9 9", 5, ""),
        ("--factorial", "9 9", 5, STEPS),
        ("--factorial", "9 9", 18, ""),
        ("--goal exact --factorial", "1 1", 5, ""),
        ("--goal exact --sqrt", "2 3 5 7 11", 9_999, ""),
        ("--goal exact --ops=+-*/^", "2 3 4", 1_000, ""),
        ("--goal exact --ops=+-*/^", "99 99", 5, ""),
        ("--goal exact --ops=+-*/^", "99 99 99", 5, STEPS),
        ("--goal exact --ops=+-*/^ --sqrt", "99 99", 5, STEPS),
        ("--ops=+-*/^", "99 99", 10_000, STEPS),
        ("--goal exact --ops=+*^| --factorial", "11 6 16 20", 293, ""),
        ("--use repeat --ops=+-", "1", 100, NUMBERS),
        ("--use repeat --ops=+ --goal exact", "3", 195, NUMBERS),
        ("--use repeat --ops=+ --goal exact", "3 5", 7, ""),
        ("--use repeat --ops=+-*", "6 4", 7, ""),
        ("--use repeat --ops=+*/ --goal exact", "5", 0, ""),
        ("--use repeat --ops=* --goal exact", "2", 1_000, ""),
        ("--use repeat --factorial", "4", 5, STEPS),
        ("--use repeat --factorial", "4", 16, ""),
    ] {
        let (solver, puzzle) = (under(options), puzzle(hand, target));
        let doubt = solver.doubt(&puzzle, &solver.solve(&puzzle).unwrap());
        assert_eq!(doubt.to_string(), expected, "{puzzle} under {options}");
    }
}

#[test]
fn lists_and_counts_carry_their_doubt() {
    let (solver, hand) = (under("--goal exact --factorial"), "3 4".parse().unwrap());
    let of_reach = |range: std::ops::RangeInclusive<i64>| {
        let reached = solver.reach(&hand, Some(range.clone())).unwrap();
        solver.doubt_of_reach(&hand, Some(range), &reached)
    };
    assert!(of_reach(1..=2).is_none() && !of_reach(1..=30).is_none());
    let of_list = |hand| solver.solutions(&puzzle(hand, 2), Distinct::Player).unwrap().doubt;
    assert!(of_list("1 1").is_none() && !of_list("3 4").is_none());
    let of_census = |options| {
        let census =
            under(options).census(&Game::TwentyFour.deals(), |_, _| ControlFlow::Continue(()));
        census.unwrap().doubt
    };
    assert!(!of_census("--ops=+-^").is_none());
    assert!(of_census("--ops=+- --sqrt").is_none());
}

#[test]
fn joins_have_brackets_only_round_a_zero_that_would_vanish() {
    let list = |hand, target| {
        let listed = under("--ops=| --in-order --goal exact")
            .solutions(&puzzle(hand, target), Distinct::Algebra);
        Vec::from_iter(listed.unwrap().expressions.iter().map(Expr::to_string))
    };
    assert_eq!(list("1 2 3 4", 1234), ["1 | 2 | 3 | 4"]);
    assert_eq!(list("1 0 3", 13), ["1 | (0 | 3)"]);
    for (hand, target) in [("1 2 3", 123), ("3 2 1", 123), ("1 2 3 4 5 6 7", 7_654_321)] {
        assert!(!witness("--ops=|", hand, target).contains('('), "{hand}");
    }
}

#[test]
fn wasted_numbers_make_no_new_solution_inside_or_around_a_wider_operator() {
    let solver = under("--ops=+*^ --factorial --goal exact");
    let count =
        |distinct| solver.solutions(&puzzle("2 7 1", 362_880), distinct).unwrap().expressions.len();
    assert!(count(Distinct::Algebra) > 5);
    assert_eq!(count(Distinct::Player), 1);
}

#[test]
fn a_census_and_a_puzzle_set_follow_the_rules() {
    let solver = under("--game 24 --ops=+-*/^");
    let census = solver.census(&Game::TwentyFour.deals(), |_, _| ControlFlow::Continue(()));
    assert_eq!(census.unwrap().solvable, 1416);

    let (solver, mut dealt) = (Solver::new(Game::Year.rules()).unwrap(), 0);
    let confirm = |puzzle: &Puzzle, answer: &Answer| {
        assert_eq!(
            solver.check(puzzle, &answer.witness().unwrap().to_string()),
            Ok(Verdict::Valid)
        );
        dealt += 1;
        ControlFlow::Continue(())
    };
    solver.generate(&Recipe::new(Game::Year.deals(), 5, 1), confirm).unwrap();
    assert_eq!(dealt, 5);
}

#[test]
fn what_has_no_meaning_or_no_score_is_refused() {
    for (options, word) in [
        ("--any-order", "--concat"),
        ("--concat --any-order --in-order", "lifts"),
        ("--use repeat --in-order", "any order"),
        ("--left-to-right --max-brackets 1", "neither"),
        ("--decimal-point", "-2"),
        ("--sqrt", "difficulty"),
        ("--max-step 100", "difficulty"),
    ] {
        let solver = Solver::new(options.parse::<RuleOptions>().unwrap().rules());
        let refusal = solver.and_then(|solver| {
            solver.solve(&puzzle("1 -2", 3)).and(solver.difficulty(&puzzle("1 2", 3)))
        });
        assert!(
            matches!(&refusal, Err(error @ Error::Rules { .. }) if error.to_string().contains(word)),
            "{options}: {refusal:?}"
        );
    }
}

#[test]
fn a_limit_stops_every_job_and_leaves_the_best_so_far() {
    let mut timed = Limits::default();
    timed.time = Some(Duration::from_millis(50));
    let mut cramped = Limits::default();
    cramped.memory = Some(1 << 20);
    let hand: Hand = "11 13 17 19 23 29 31 37 41 43".parse().unwrap();
    let puzzle = Puzzle::new(hand.clone(), 987_654_321_987_654_323i64).unwrap();
    for (limits, stop) in [(timed, Stop::Time), (cramped, Stop::Memory)] {
        let mut rules = Game::Year.rules();
        rules.goal = Goal::Nearest;
        let solver = Solver::new(rules).unwrap().with_limits(limits);
        let answer = solver.solve(&puzzle).unwrap();
        assert!(
            matches!(answer, Answer::Stopped { reason, best: Some(_), .. } if reason == stop),
            "{answer:?}"
        );
        assert_eq!(solver.reach(&hand, None), Err(Error::Stopped(stop)));
    }
}

#[test]
fn a_fraction_below_1_is_above_the_floor_of_positive_steps() {
    let puzzle = Puzzle::new("1 2".parse().unwrap(), "1/2".parse::<Number>().unwrap()).unwrap();
    let answer = under("--ops=+/ --goal exact").solve(&puzzle).unwrap();
    assert_eq!(answer.witness().unwrap().to_string(), "1 / 2");
}
