//! Calls the whole public API, and through it every engine, on the stack that a spawned
//! thread or a `#[test]` gets. Unoptimised, an inlined kernel gives each temporary its own slot.

use std::ops::ControlFlow::Continue;

use numgame::{
    Deals, Deck, Distinct, Error, Game, Hand, Puzzle, PuzzleSet, Reading, Recipe, RuleOptions,
    Solver, Verdict,
};

const STACK: usize = 2 << 20;

const PUZZLES: &[(&str, &str, i64)] = &[
    ("", "13 7 5 2", 33),
    ("--goal exact", "3 3 8 8", 24),
    ("--goal nearest", "1/2 700 900 1100", 1000),
    ("--goal at-most", "9 95 44 9 25", 73_217),
    ("", "3 7 11 19 23 31", 98_765),
    ("--ops=+-*", "-3 7 11 19 23", 9_876),
    ("", "1e40 7 11 19", 10),
    ("--game countdown", "1 3 7 10 25 50", 765),
    ("--game century", "1 2 3 4 5 6 7 8 9", 100),
    ("--game four-fours", "4 4 4 4", 31),
    ("--use repeat --ops=+*", "1", 23),
];

/// Too large to list or to score.
const LARGE_PUZZLES: &[(&str, &str, i64)] = &[
    ("", "3 7 11 19 23 31 43 47", 98_765_431),
    ("--ops=+-", "1 2 3 4 5 6 7 8 9 10 11 12", 5),
    ("--ops=+*", "1 2 3 4 5 6 7 8 9 10 11 12", 100),
    ("", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", 987),
    ("--use repeat --ops=+", "3", 192),
];

fn under(options: &str) -> Result<Solver, Error> {
    Solver::new(options.parse::<RuleOptions>()?.rules())
}

fn solve_and_check(solver: &Solver, puzzle: &Puzzle) -> Result<(), Error> {
    let answer = solver.solve(puzzle)?;
    let witness = answer.witness().expect("each of these puzzles has an answer");
    assert!(!witness.steps().is_empty());
    assert_eq!(solver.check(puzzle, &witness.to_string())?, Verdict::Valid, "{puzzle}");
    assert_eq!(solver.doubt(puzzle, &answer).max_numbers, None);
    Ok(())
}

fn single_puzzles() -> Result<(), Error> {
    for &(options, hand, target) in LARGE_PUZZLES {
        solve_and_check(&under(options)?, &Puzzle::new(hand.parse()?, target)?)?;
    }
    for &(options, hand, target) in PUZZLES {
        let (solver, puzzle) = (under(options)?, Puzzle::new(hand.parse()?, target)?);
        solve_and_check(&solver, &puzzle)?;
        assert!(!solver.solutions(&puzzle, Distinct::Player)?.expressions.is_empty());
        if solver.rules().validate_difficulty().is_ok() {
            assert!(solver.difficulty(&puzzle)?.is_some());
        }
    }
    Ok(())
}

fn batches_and_games() -> Result<(), Error> {
    let solver = Solver::new(Game::TwentyFour.rules())?;
    let fives = vec![Puzzle::new("1 2 3 4 5".parse()?, 24)?; 1100];
    let values = solver.with_rules(solver.rules().clone())?.with_witnesses(false);
    assert!(values.solve_batch(&fives).all(|answer| answer.is_ok_and(|it| it.value().is_some())));
    let answers = solver.in_parallel(&fives[..4], |some| solver.solve_batch(some).collect());
    assert_eq!(answers.len(), 4);

    assert_eq!(solver.census(&Game::TwentyFour.deals(), |_, _| Continue(()))?.solvable, 1362);
    let rounds = Deals::new(5, Deck::Range(1..=2), 1..=50);
    assert_eq!(under("--game countdown")?.census(&rounds, |_, _| Continue(()))?.hands, 6);

    let mut dealt = PuzzleSet::new(solver.rules());
    solver.generate(&Recipe::new(Game::TwentyFour.deals(), 10, 1), |puzzle, _| {
        dealt.insert(puzzle);
        Continue(())
    })?;
    assert_eq!(dealt.len(), 10);

    let hand = Hand::new([1, 2, 5, 8])?;
    assert_eq!(solver.first_gap(&hand)?, 52);
    assert_eq!(solver.reach(&hand, Some(1..=52))?.len(), 51);
    assert_eq!(solver.left_after(&hand, "5 * 8 = 40").map(|left| left.len()), Ok(3));
    Ok(())
}

/// The deepest answers that the reader takes, and ones that are deeper.
fn deep_answers() -> Result<(), Error> {
    let solver = under("--ops=+-*/^ --sqrt --negation")?;
    let puzzle = Puzzle::new("1 1".parse()?, 2)?;
    for depth in [255, 10_000] {
        for (before, after) in
            [("(", ")"), ("sqrt(", ")"), ("-", ""), ("1^", ""), ("\\frac{1}{", "}")]
        {
            let answer = format!("1 + {}1{}", before.repeat(depth), after.repeat(depth));
            let grade = solver.grade(&puzzle, &answer, &Reading::default())?;
            assert!(before != "(" || (grade.verdict == Verdict::Valid) == (depth == 255));
        }
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let parts: [(&str, fn() -> _); 3] =
        [("puzzles", single_puzzles), ("batches", batches_and_games), ("answers", deep_answers)];
    for (name, part) in parts {
        let thread = std::thread::Builder::new().name(name.into()).stack_size(STACK).spawn(part);
        thread.expect("a thread can be started").join().expect("no call panics")?;
    }
    Ok(())
}
