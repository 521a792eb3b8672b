//! Single steps: moves, labels and hints.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use numgame::{
    BigRational, Error, Game, Goal, Hand, Limits, Number, Op, Puzzle, Reading, Reason, RuleOptions,
    Rules, Solver, Stop, Unary,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::puzzle;
use crate::support::cases::{
    any_card, any_rules, cases, hands, natural_card, plain_rules, wider_rules,
};
use crate::support::{reference, seeded};

fn labelling() -> Reading {
    let mut reading = Reading::default();
    reading.label_steps = true;
    reading
}

fn the_24_game() -> Solver {
    Solver::new(Game::TwentyFour.rules()).unwrap()
}

/// What each different step leaves, by trying every operator on every choice of places.
fn plain_moves(hand: &[BigRational], rules: &Rules) -> Vec<Vec<BigRational>> {
    let mut moves = std::collections::BTreeMap::new();
    let mut add = |name: String, places: &[usize], value: Option<BigRational>| {
        let Some(value) = value.filter(|value| reference::is_allowed(value, rules)) else { return };
        let kept = (0..hand.len()).filter(|place| !places.contains(place));
        let mut left = Vec::from_iter(kept.map(|place| hand[place].clone()).chain([value]));
        left.sort();
        moves.insert(name, left);
    };
    for (i, a) in hand.iter().enumerate() {
        for (j, b) in hand.iter().enumerate().filter(|(j, _)| *j != i) {
            for &op in rules.ops.iter().filter(|op| a <= b || ![Op::Add, Op::Mul].contains(op)) {
                add(format!("{a} {op} {b}"), &[i, j], reference::apply(a, op, b));
            }
        }
        let unaries = [Unary::Negate, Unary::Sqrt, Unary::Factorial];
        let allowed = unaries.into_iter().zip([rules.negation, rules.sqrt, rules.factorial]);
        for (unary, _) in allowed.filter(|(_, is_allowed)| *is_allowed) {
            add(
                format!("{unary} {a}"),
                &[i],
                reference::apply_unary(unary, a).filter(|it| it != a),
            );
        }
    }
    let mut lefts = Vec::from_iter(moves.into_values());
    lefts.sort();
    lefts
}

fn ratios(numbers: &[Number]) -> Vec<BigRational> {
    numbers.iter().map(Number::to_ratio).collect()
}

/// Rules under which what a step leaves is a hand, with steps small enough for the reference.
fn free_rules() -> BoxedStrategy<Rules> {
    let wider = wider_rules().prop_map(|wide| {
        let mut rules = Rules::default();
        (rules.ops, rules.sqrt, rules.factorial) = (wide.ops, wide.sqrt, wide.factorial);
        (rules.negation, rules.max_step) = (wide.negation, Some(200.into()));
        rules
    });
    let free = any_rules().prop_map(|mut rules| {
        (rules.in_order, rules.concat, rules.brackets, rules.with_ops) = (false, false, true, None);
        rules
    });
    prop_oneof![plain_rules(), free, wider].boxed()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_random_game_has_the_moves_and_labels_of_the_reference(
        case in cases(free_rules(), hands(2..=4, prop_oneof![natural_card(), any_card()].boxed()))
            .prop_filter("small enough", |case| case.is_within(8)),
        aim: Index,
        walk in prop::collection::vec(any::<(Index, Index)>(), 1..6),
    ) {
        let (rules, solver) = (&case.rules, Solver::new(case.rules.clone())?);
        let values = Vec::from_iter(case.reachable().into_keys());
        let target = values.get(aim.index(values.len() + 1)).cloned().unwrap_or(7.into());
        let hits = |left: &[Number]| reference::reachable(&ratios(left), rules).contains_key(&target);

        // Each step goes on from any earlier state, as a search would.
        let (mut states, mut taken) = (vec![case.hand().numbers().to_vec()], Vec::new());
        for (state, choice) in walk {
            let hand = state.get(&states).clone();
            let moves = solver.moves(&Puzzle::new(Hand::new(hand.clone())?, target.clone())?)?.list;
            let mut lefts = Vec::from_iter(moves.iter().map(|it| ratios(&it.left)));
            lefts.sort();
            prop_assert_eq!(lefts, plain_moves(&ratios(&hand), rules));
            for each in &moves {
                prop_assert_eq!(each.reachable, Some(hits(&each.left)), "{}", each);
            }
            if !moves.is_empty() {
                taken.push(choice.get(&moves).clone());
                states.push(choice.get(&moves).left.clone());
            }
        }
        let working = Vec::from_iter(taken.iter().map(ToString::to_string)).join("\n");
        let grade = solver.grade(&Puzzle::new(case.hand(), target.clone())?, &working, &labelling())?;
        let labels = grade.steps.iter().flatten().map(|it| (it.left.as_ref(), it.reachable));
        let expected = taken.iter().map(|it| (Some(&it.left), it.reachable));
        prop_assert_eq!(Vec::from_iter(labels), Vec::from_iter(expected), "{}", working);
        let first_lost = taken.iter().position(|it| it.reachable == Some(false));
        prop_assert_eq!(grade.first_bad_step(), first_lost.map(|place| place + 1));
    }

    #[test]
    fn hints_are_valid_working(
        case in cases(any_rules(), hands(3..=5, any_card())),
        target in -5..30i64,
    ) {
        let mut rules = case.rules.clone();
        rules.goal = Goal::Exact;
        let (solver, puzzle) = (Solver::new(rules)?, Puzzle::new(case.hand(), target)?);
        let hints = solver.hints(&puzzle, "")?;
        prop_assert_eq!(hints.is_some(), solver.solve(&puzzle)?.value().is_some());
        if let Some(steps) = hints.filter(|steps| !steps.is_empty()) {
            let working = Vec::from_iter(steps.iter().map(ToString::to_string)).join("\n");
            prop_assert_eq!(solver.check(&puzzle, &working)?, numgame::Verdict::Valid, "{}", working);
        }
    }
}

#[test]
fn each_step_is_labelled_and_the_last_path_is_judged() {
    const GOOD: Option<bool> = Some(true);
    const LOST: Option<bool> = Some(false);
    use Reason::{WrongNumbers, WrongStep, WrongValue};
    #[rustfmt::skip]
    let workings: [(&str, &[Option<bool>], _, _); _] = [
        ("10 - 4 = 6 (left: 5 6 6)", &[GOOD], None, Some(WrongNumbers)),
        ("10 * 6 = 60, 4 * 5 = 20, 60 / 20 = 3", &[LOST, LOST, LOST], Some(1), Some(WrongValue)),
        ("10 - 4 = 6, 5 * 6 = 31", &[GOOD, None], Some(2), Some(WrongStep)),
        ("10 - 4 = 6, 5 * 6 = 31, no: 5 * 6 = 30. Then 30 - 6 = 24.", &[GOOD, None, GOOD, GOOD], Some(2), None),
        ("10 - 4 = 6\n5 + 6 = 11\nGo back.\n5 * 6 = 30\n30 - 6 = 24", &[GOOD, LOST, GOOD, GOOD], Some(2), None),
        // Only its list tells that the second step starts afresh.
        ("10 - 4 = 6\n5 * 6 = 30 (left: 4 10 30)\n30 + 4 = 34", &[GOOD, GOOD, GOOD], None, Some(WrongNumbers)),
        ("5 * (10 - 4) - 6", &[], None, None),
    ];
    for (working, reachable, first_bad, reason) in workings {
        let grade = the_24_game().grade(&puzzle("4 5 6 10", 24), working, &labelling()).unwrap();
        let labels = grade.steps.as_ref().unwrap().iter().map(|label| label.reachable);
        assert_eq!(Vec::from_iter(labels), reachable, "{working}");
        assert_eq!((grade.first_bad_step(), grade.flaw().map(|it| it.reason)), (first_bad, reason));
    }
}

#[test]
fn a_reply_that_was_cut_off_is_labelled_too() {
    let mut reading = labelling();
    reading.extract = Some(numgame::Extract::Tags);
    let reply = format!("<think>{}10 - 4 = 6, so", "4 + 5 = 9, 9 * 6 = 54, no. ".repeat(400));
    let grade = the_24_game().grade(&puzzle("4 5 6 10", 24), &reply, &reading).unwrap();
    let labels = grade.steps.as_ref().unwrap();
    assert_eq!((labels.len(), labels[800].reachable), (801, Some(true)));
    assert_eq!(grade.flaw().unwrap().reason, Reason::NoAnswer);
}

#[test]
fn what_a_limit_leaves_unproven_is_not_false() {
    let mut limits = Limits::default();
    limits.interrupt = Some(Arc::new(AtomicBool::new(true)));
    let solver = the_24_game().with_limits(limits);
    let hard = puzzle("101 103 107 109 113 127 131 137 139 149", 1_000_000_000_000_007);
    let moves = solver.moves(&hard).unwrap();
    assert_eq!(moves.stop, Some(Stop::Interrupt));
    assert_eq!(moves.list[0].reachable, None);
    let grade = solver.grade(&hard, "101 + 103 = 204", &labelling()).unwrap();
    assert_eq!((grade.stop, grade.first_bad_step()), (Some(Stop::Interrupt), None));
}

#[test]
fn rules_that_bind_later_steps_are_refused() {
    for rule in ["--in-order", "--concat", "--with-ops=+*", "--use repeat", "--no-brackets"] {
        let solver = Solver::new(rule.parse::<RuleOptions>().unwrap().rules()).unwrap();
        let refusal = solver.moves(&puzzle("1 2 3", 9)).unwrap_err();
        assert!(refusal.to_string().contains(rule.split('=').next().unwrap()), "{refusal}");
        assert_eq!(solver.grade(&puzzle("1 2 3", 9), "1 + 2 = 3", &labelling()), Err(refusal));
    }
}

#[test]
fn a_fixed_effort_decides_small_hands_and_ends_on_large_ones() {
    let mut reading = Reading::default();
    reading.fixed_effort = true;
    let judge = |puzzle| {
        the_24_game().grade(&puzzle, "No solution", &reading).map(|it| it.flaw().is_none())
    };
    assert_eq!(judge(puzzle("83 12 47 5 91 66 28 39 74", 1_162_712_451)), Ok(true));
    let endless =
        puzzle("101 103 107 109 113 127 131 137 139 149 151 157", 1_000_000_000_000_000_009);
    assert_eq!(judge(endless), Err(Error::Stopped(Stop::Time)));
}
