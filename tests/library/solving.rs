//! Answers and reach, against the reference.

use num_bigint::BigInt;
use numgame::{
    Answer, Error, Intermediates, Number, Op, Puzzle, RuleOptions, Solver, Usage, Verdict,
};
use proptest::prelude::*;

use crate::support::cases::*;
use crate::support::seeded;
use crate::{puzzle, solver};

/// Solves singly, and as a batch with no witnesses; reads each printed witness back.
pub fn solves(case: &Case) -> Result<(), TestCaseError> {
    let puzzles = case.puzzles(&case.reachable());
    let solver = Solver::new(case.rules.clone())?;
    for (puzzle, expected) in &puzzles {
        let answer = solver.solve(puzzle)?;
        prop_assert_eq!(answer.value().cloned(), expected.clone().map(Number::from), "{}", puzzle);
        let text = answer.witness().map_or("No solution found".into(), ToString::to_string);
        prop_assert_eq!(solver.check(puzzle, &text)?, Verdict::Valid, "{}: {}", puzzle, text);
    }
    let (batch, expected): (Vec<_>, Vec<_>) = puzzles.into_iter().unzip();
    let solver = solver.with_witnesses(false);
    for ((answer, expected), puzzle) in solver.solve_batch(&batch).zip(expected).zip(&batch) {
        prop_assert_eq!(answer?.value().cloned(), expected.map(Number::from), "{}", puzzle);
    }
    Ok(())
}

/// Lists every value, and those of a range from `low`, and finds the first gap.
pub fn reaches(case: &Case, low: i64) -> Result<(), TestCaseError> {
    let (solver, hand, reachable) =
        (Solver::new(case.rules.clone())?, case.hand(), case.reachable());
    for range in [None, Some(low..=low + 40)] {
        let is_in =
            |value: &&BigInt| range.is_none() || (low.into()..=(low + 40).into()).contains(*value);
        let expected: Vec<Number> =
            reachable.keys().filter(is_in).cloned().map(Number::from).collect();
        let found: Vec<Number> =
            solver.reach(&hand, range.clone())?.into_iter().map(|found| found.value).collect();
        prop_assert_eq!(found, expected);
    }
    prop_assert_eq!(
        Some(solver.first_gap(&hand)?),
        (1..).find(|&gap| !reachable.contains_key(&gap.into()))
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_hands_under_any_rules(case in cases(any_rules(), hands(1..=4, any_card()))) {
        solves(&case)?;
    }

    #[test]
    fn reach_under_any_rules(case in cases(any_rules(), hands(1..=4, any_card())), low in -30..10i64) {
        reaches(&case, low)?;
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn five_cards_under_any_rules(case in cases(any_rules(), hands(5..=5, any_card()))) {
        solves(&case)?;
    }

    #[test]
    fn huge_numbers_under_any_rules(case in cases(any_rules(), hands(2..=4, huge_card()))) {
        solves(&case)?;
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn five_cards_with_huge_numbers(case in cases(plain_rules(), hands(5..=5, huge_card()))) {
        solves(&case)?;
    }

    #[test]
    fn six_cards_under_any_rules(case in cases(any_rules(), hands(6..=6, natural_card()))) {
        solves(&case)?;
    }
}

#[test]
fn the_ten_examples() {
    let solver = solver(|_| {});
    for (hand, target, value) in [
        ("7", 7, Some(7)),
        ("1 2", 3, Some(3)),
        ("2 2", 2, Some(4)),
        ("0 1 5 3", 3, Some(3)),
        ("3 4 6 13", 26, Some(26)),
        ("11 4", 2, Some(7)),
        ("13 7 5 2", 7, Some(7)),
        ("13 7 5 2", 33, Some(34)),
        ("6 12 31 3", 744, Some(744)),
        ("1 2 3 4", 100, None),
    ] {
        assert_eq!(
            solver.solve(&puzzle(hand, target)).unwrap().value().cloned(),
            value.map(Number::from),
            "{hand}"
        );
    }
}

#[test]
fn overflow_makes_no_false_solution() {
    let exact = solver(|rules| rules.goal = numgame::Goal::Exact);
    assert_eq!(
        exact.solve(&puzzle("65536 65536 25", 24)).unwrap().witness().unwrap().to_string(),
        "25 - 65536 / 65536"
    );
    assert_eq!(exact.solve(&puzzle("4294967296 4294967296 30", 24)), Ok(Answer::None));
}

#[test]
fn brackets_stay_only_where_they_are_needed() {
    let witness = |hand, target, intermediates| {
        let solver = solver(|rules| (rules.in_order, rules.intermediates) = (true, intermediates));
        solver.solve(&puzzle(hand, target)).unwrap().witness().unwrap().to_string()
    };
    assert_eq!(witness("9 8 4", 18, Intermediates::Fractions), "9 * 8 / 4");
    assert_eq!(witness("1/2 4 3", 6, Intermediates::Fractions), "(1/2) * 4 * 3");
    assert_eq!(witness("1/2 3 2", 3, Intermediates::Fractions), "(1/2) * (3 * 2)");
    assert_eq!(witness("-5 3 40", 38, Intermediates::Positive), "(-5) + (3 + 40)");
}

#[test]
fn rules_with_no_meaning_are_refused() {
    let refusal = |change: &dyn Fn(&mut numgame::Rules), hand| {
        let mut rules = numgame::Rules::default();
        change(&mut rules);
        match Solver::new(rules).and_then(|solver| solver.solve(&puzzle(hand, 1))) {
            Err(error @ Error::Rules { .. }) => error.to_string(),
            other => panic!("{other:?}"),
        }
    };
    assert!(refusal(&|rules| rules.ops.clear(), "1 2").contains("no operator"));
    assert!(
        refusal(&|r| (r.ops, r.with_ops) = (vec![Op::Add], Some(vec![Op::Mul])), "1 2")
            .contains("not among")
    );
    assert!(
        refusal(&|r| (r.negation, r.intermediates) = (true, Intermediates::Positive), "1 2")
            .contains("negation")
    );
    assert!(refusal(&|rules| rules.concat = true, "1 -2").contains("-2"));
    assert!(refusal(&|rules| rules.with_ops = Some(vec![Op::Add]), "1 2 3").contains("exactly 2"));
    assert!(
        refusal(&|r| (r.usage, r.with_ops) = (Usage::Any, Some(vec![Op::Add; 300])), "1 2 3")
            .contains("at most 2")
    );
}

/// A batch switches on the lean program from 16 rows, and the lanes for five cards from 1,000. Where
/// numbers repeat, it keeps tables from row to row.
#[test]
fn an_answer_depends_on_nothing_but_its_row() {
    let hands = [
        "9 95 44 9 25",
        "1 2 3 4 5",
        "7 7 0 2 50",
        "-3 8 1/2 6 11",
        "6 3 8 2",
        "2 5 13",
        "25 50 3 6 1 8",
    ];
    let targets = [73_217, 89, 24, 0, -17, 1_000];
    let rows = |hands: &[&str], targets: &[i64]| {
        Vec::from_iter(
            hands.iter().flat_map(|hand| targets.iter().map(|&target| puzzle(hand, target))),
        )
    };
    for (options, rows, copies) in [
        ("", rows(&hands, &targets), 60),
        ("--use any", rows(&hands[..5], &targets), 60),
        ("--negation", rows(&hands[..3], &targets), 80),
        ("--intermediates positive", rows(&hands, &targets), 2),
        ("--use repeat --ops=+-*", rows(&["1", "3 4"], &targets[1..5]), 2),
    ] {
        for goal in ["at-least", "at-most", "nearest", "exact"] {
            let options = format!("{options} --goal {goal}");
            let fresh = || Solver::new(options.parse::<RuleOptions>().unwrap().rules()).unwrap();
            let alone = Vec::from_iter(rows.iter().map(|row| fresh().solve(row)));
            let (solver, batch) = (fresh(), vec![rows.clone(); copies].concat());
            let answers = solver.in_parallel(&batch, |some| solver.solve_batch(some).collect());
            let in_one_stretch = solver.solve_batch(&rows);
            for (nth, answer) in answers.into_iter().chain(in_one_stretch).enumerate() {
                let row = nth % rows.len();
                assert_eq!(answer, alone[row], "{} under {options}", rows[row]);
            }
        }
    }
}

#[test]
fn a_batch_refuses_the_hands_that_cannot_be_written_together() {
    let huge = i64::MAX;
    let hands = [format!("-{huge} 1"), format!("1 -{huge}"), format!("1/{huge} 1"), "1 2".into()];
    for (goal, target) in [("at-most", 1 << 60), ("at-least", -1 << 60), ("nearest", 12i64)] {
        let options: RuleOptions = format!("--concat --goal {goal}").parse().unwrap();
        let puzzles = hands.each_ref().map(|it| Puzzle::new(it.parse().unwrap(), target).unwrap());
        let solver = Solver::new(options.rules()).unwrap();
        let refused = solver.solve_batch(&puzzles).map(|answer| answer.is_err());
        assert_eq!(Vec::from_iter(refused), [true, true, true, false], "{goal}");
    }
}
