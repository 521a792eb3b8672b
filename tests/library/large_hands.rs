//! Hands beyond the reference: their answers are known by construction, or from another search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use num_rational::BigRational;
use numgame::{
    Answer, Error, Game, Goal, Hand, Limits, Number, Op, Puzzle, RuleOptions, Rules, Solver, Stop,
    Verdict,
};
use proptest::prelude::*;

use crate::support::cases::*;
use crate::support::{reference, seeded};
use crate::{puzzle, solver};

fn limited(change: impl FnOnce(&mut Limits)) -> Solver {
    let mut limits = Limits::default();
    change(&mut limits);
    solver(|_| {}).with_limits(limits)
}

/// The value of a random expression over all the cards.
fn planted(mut values: Vec<BigRational>, picks: &[(usize, usize, usize)]) -> Option<BigRational> {
    for &(first, second, op) in &picks[..values.len() - 1] {
        let left = values.swap_remove(first % values.len());
        let right = values.swap_remove(second % values.len());
        values.push(reference::apply(
            &left,
            [Op::Add, Op::Sub, Op::Mul, Op::Mul, Op::Div][op],
            &right,
        )?);
    }
    values.pop().filter(BigRational::is_integer)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_planted_solution_is_found(
        cards in prop_oneof![hands(6..=8, any_card()), hands(6..=6, huge_card())],
        picks in prop::collection::vec((0..64usize, 0..64usize, 0..5usize), 8),
    ) {
        let puzzle = planted(cards.clone(), &picks).and_then(|value| Puzzle::new(Hand::new(cards).ok()?, value).ok());
        prop_assume!(puzzle.is_some());
        let (puzzle, solver) = (puzzle.unwrap(), solver(|rules| rules.goal = Goal::Exact));
        prop_assert_eq!(solver.solve(&puzzle)?.value().cloned(), Some(puzzle.target().clone()), "{}", puzzle);
    }

    /// The planted value is high, where values are far apart and pruning is strongest. A target just
    /// short of it must give it, or a better one that the checker accepts.
    #[test]
    fn nothing_worse_than_a_planted_value_is_the_answer(
        cards in prop::collection::vec(2..50i64, 8..=9),
        picks in prop::collection::vec((0..64usize, 0..64usize, prop_oneof![1 => 0..5usize, 1 => Just(2)]), 9),
        (goal, short) in (prop_oneof![Just(Goal::AtLeast), Just(Goal::AtMost), Just(Goal::Nearest)], 1..6i64),
    ) {
        let value = planted(cards.iter().map(|&card| BigRational::from_integer(card.into())).collect(), &picks);
        let value = value.and_then(|value| Number::from(value).to_i64()).map(i64::abs);
        prop_assume!(value.is_some_and(|value| value > 100_000));
        let target = value.unwrap() + if goal == Goal::AtMost { short } else { -short };
        let puzzle = Puzzle::new(Hand::new(cards)?, target)?;
        let answer = solver(|rules| rules.goal = goal).solve(&puzzle)?;
        let found = answer.value().and_then(Number::to_i64).unwrap();
        prop_assert!((found - target).abs() <= short, "{}: {}", puzzle, found);
        let hit = Puzzle::new(puzzle.hand().clone(), found)?;
        prop_assert_eq!(solver(|_| {}).check(&hit, &answer.witness().unwrap().to_string())?, Verdict::Valid);
    }

    /// Reach builds whole tables and has no holes, so it is a second opinion on the meet.
    #[test]
    fn the_meet_agrees_with_reach(case in cases(any_rules(), hands(6..=7, any_card()))) {
        let solver = Solver::new(case.rules.clone())?.with_witnesses(false);
        prop_assume!(case.cards.len() == 6 || case.rules.ops.len() < 4 || case.rules.in_order || !case.rules.brackets);
        let reached = solver.reach(&case.hand(), None)?;
        let reachable = reached.iter().map(|found| (found.value.to_ratio().to_integer(), Default::default())).collect();
        for (puzzle, expected) in case.puzzles(&reachable) {
            prop_assert_eq!(solver.solve(&puzzle)?.value().cloned(), expected.map(Number::from), "{}", puzzle);
        }
    }
}

#[test]
fn the_witness_is_the_same_on_any_number_of_threads() {
    let puzzle = puzzle("1 38 30 40 31 49 3 15 39", 26_617_623_845);
    let answers =
        [1, 2, 5].map(|threads| limited(|limits| limits.threads = threads).solve(&puzzle).unwrap());
    assert_eq!(answers[0].value(), Some(&29_715_285_600i64.into()));
    assert!(answers.iter().all(|answer| *answer == answers[0]));
}

fn line(options: &str, cards: std::ops::RangeInclusive<i64>, target: i128) -> Option<String> {
    let solver = Solver::new(options.parse::<RuleOptions>().unwrap().rules()).unwrap();
    let answer = solver.solve(&Puzzle::new(Hand::new(cards).unwrap(), target).unwrap()).unwrap();
    Some(format!("{} = {}", answer.value()?, answer.witness()?))
}

#[test]
fn a_large_hand_gets_a_plain_witness() {
    assert_eq!(line("", 1..=7, 28).unwrap(), "28 = 1 + 2 + 3 + 4 + 5 + 6 + 7");
    assert!(!line("", 1..=12, 40).unwrap().contains(['*', '/', '(']));
    assert_eq!(line("--use=any", 1..=15, 210).unwrap(), "210 = 14 * 15");
}

#[test]
fn few_operators_and_targets_beyond_every_value_need_no_meet() {
    let value = |options, last, target| {
        line(options, 1..=last, target).map(|line| line.split(' ').next().unwrap().to_owned())
    };
    assert_eq!(value("--ops=+-", 64, 101).unwrap(), "102");
    assert_eq!(value("--ops=+- --goal=exact", 64, 101), None);
    assert_eq!(value("--ops=+", 20, 100).unwrap(), "210");
    assert_eq!(value("--ops=+*", 20, 100).unwrap(), "209");
    assert_eq!(value("", 20, 10i128.pow(30)), None);
}

#[test]
fn a_stop_is_no_error_when_the_best_value_is_the_whole_hand_written_together() {
    let mut limits = Limits::default();
    limits.memory = Some(1 << 20);
    let solver = solver(|rules| rules.concat = true).with_limits(limits);
    let digits = puzzle("3 1 4 1 5 9 2 6 5 3 5 8 9 7 9 3", 314_159_265_358_979);
    assert!(matches!(solver.solve(&digits), Ok(Answer::Stopped { .. })));
}

#[test]
fn big_hands_hit_their_target_under_many_rules() {
    let changes: [fn(&mut Rules); 8] = [
        |_| {},
        |rules| *rules = Game::Countdown.rules(),
        |rules| *rules = Game::Krypto.rules(),
        |rules| rules.in_order = true,
        |rules| rules.brackets = false,
        |rules| rules.negation = true,
        |rules| rules.ops = vec![Op::Sub, Op::Mul],
        |rules| (rules.concat, rules.brackets) = (true, false),
    ];
    for (size, target) in [(15, 987), (24, 123_456), (64, 7_654_321)] {
        let puzzle =
            Puzzle::new(Hand::new((1..=size).map(|nth| nth * nth * 37 % 97 + 2)).unwrap(), target)
                .unwrap();
        for solver in changes.map(solver) {
            let answer = solver.solve(&puzzle).unwrap();
            assert_eq!(answer.value(), Some(puzzle.target()), "{:?}", solver.rules());
            assert_eq!(
                solver.check(&puzzle, &answer.witness().unwrap().to_string()),
                Ok(Verdict::Valid)
            );
        }
    }
}

#[test]
fn a_stopped_search_gives_its_best_as_unproven() {
    let puzzle =
        puzzle("101 103 107 109 113 127 131 137 139 149 151 157 163 167", 999_999_999_999_999_989);
    let flag = Arc::new(AtomicBool::new(false));
    let solver = limited(|limits| limits.interrupt = Some(flag.clone()))
        .on_progress(move |progress| flag.store(progress.best.is_some(), Ordering::Relaxed));
    let answer = solver.solve(&puzzle).unwrap();
    assert_eq!(answer.value(), None);
    let Answer::Stopped { reason: Stop::Interrupt, best: Some(best), .. } = answer else {
        panic!("{answer:?}")
    };
    assert!(best.value > *puzzle.target() && best.witness.is_some());
}

#[test]
fn a_stopped_reach_keeps_what_it_has_proven() {
    // No table fits in this much memory, so it goes target by target until its results fill it.
    let solver = limited(|limits| (limits.memory, limits.threads) = (Some(2 << 20), 1));
    let hand = "2 3 5 7 11 13 17 19".parse().unwrap();
    let (reached, stop) =
        solver.with_witnesses(false).reach_until_stopped(&hand, Some(1..=100_000)).unwrap();
    assert_eq!(stop, Some(Stop::Memory));
    assert!(reached.len() >= 100);
    assert!(reached.iter().zip(1..).all(|(found, due)| found.value == due.into()));
}

#[test]
fn every_search_obeys_the_memory_limit_and_gives_the_memory_back() {
    let solver = limited(|limits| limits.memory = Some(4 << 20));
    let hard = puzzle("10 38 6 18 9 33 30 32 26 15", 2_050_529_426);
    assert!(matches!(solver.solve(&hard), Ok(Answer::Stopped { reason: Stop::Memory, .. })));
    assert_eq!(solver.reach(hard.hand(), None), Err(Error::Stopped(Stop::Memory)));
    let listing =
        solver.solutions(&puzzle("3 7 11 19 23 31 43 47", 24), numgame::Distinct::Player).unwrap();
    assert!(matches!(listing.answer, Answer::Stopped { best: Some(_), .. }));
    assert_eq!(solver.solve(&puzzle("8 24 33 40 6 47 20", 7)).unwrap().value(), Some(&7.into()));
}

#[test]
fn plain_bounds_and_idle_rules_need_no_long_search() {
    let primes = "3 7 11 19 23 31 43 47 53 59 61 67";
    for (options, hand, target, expected) in [
        ("--ops=+-*", "2 4 6 8 10 12 14 16 18 20 22 24 26 28", 101, Some(102)),
        ("--ops=* --goal exact", "2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19", 1, None),
        ("--max-step 1e6", primes, 98_765_431, None),
        ("--left-to-right", primes, i64::MAX, None),
        ("--max-step 1e30 --goal exact", primes, 98_765_431, Some(98_765_431)),
    ] {
        let mut limits = Limits::default();
        limits.memory = Some(64 << 20);
        let rules = options.parse::<RuleOptions>().unwrap().rules();
        let answer =
            Solver::new(rules).unwrap().with_limits(limits).solve(&puzzle(hand, target)).unwrap();
        assert_ne!(answer.status(), "stopped", "{options}");
        assert_eq!(answer.value().and_then(Number::to_i64), expected, "{options}");
    }
}
