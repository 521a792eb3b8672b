//! Answers in steps.

use numgame::{BigRational, Game, Number, Op, Reading, Reason, Solver, Step, Usage, Verdict};
use proptest::prelude::*;

use crate::checking::{exact, reason};
use crate::puzzle;
use crate::support::cases::{any_card, any_rules, cases, hands, natural_card, wider_rules};
use crate::support::seeded;

#[test]
fn steps_are_read_in_any_usual_layout() {
    for answer in [
        "7 * 5 = 35\n35 - 3 = 32",
        "7*5=35,35-3=32",
        "7 × 5 = 35; then 35 − 3 = 32.",
        "35 = 7 * 5\r\n32 = 35 - 3\r\n",
        "Steps:\n7 * 5 = 35 (left: 3 35)\n\n35 - 3 = 32 (left: 32)",
        "7 * 5 = 35 (Left: 35, 3), 35 - 3 = 32 (left: 32)",
        "7 * 5 = 35, left: 3, 35\n35 - 3 = 32, left: 32",
        "1. 7 * 5 = 35\n2. 35 - 3 = 32",
        "1) 7 * 5 = 35\n(2) 35 - 3 = 32",
        "**Step 1:** 7 * 5 = 35\nStep 2 - 35 - 3 = 32",
        "- $7 \\times 5 = 35$\n- **35 - 3 = 32**",
        "1️⃣ 7 ✖️ 5 🟰 35\n2️⃣ 35 ➖ 3 🟰 32",
        "```text\n(7) * (5) = 35\n(35) - (3) = 32\n```",
        "\\begin{aligned}\n7 \\cdot 5 &= 35 \\\\ 35\\,-\\,3 &= 32\n\\end{aligned}",
        "['7*5=35', '35-3=32']",
        "7 * 5 - 3 = 35 - 3 = 32\n32 = 32",
        "1: 7 * 5 = 35\n2: 35 - 3 = 32",
        "7 * 5 = 35\n35 - 3 = 32\n7 * 5 - 3 = 32",
        "7 * 5 = 35, 35 - 3 = 32, so (5 * 7) - 3",
        "7 * 5 = 35\n35 - 3 = 32\n**Final answer:** 7 * 5 - 3 = 32",
        "7 * 5 = 35\n35 - 3 = 32\nAnswer: 32",
        "Step 1: 7 * 5 - 3 = 32 (left: 32)",
    ] {
        assert_eq!(reason(&exact(|_| {}), "7 5 3", 32, answer), None, "{answer}");
    }
}

#[test]
fn the_first_wrong_step_is_named_with_its_place() {
    use Reason::{DivisionByZero, OperatorNotAllowed, Syntax, WrongNumbers, WrongStep, WrongValue};
    #[rustfmt::skip]
    let faults = [
        ("7*5=36, 36-3=32", WrongStep, "step 1 makes 35, not 36", "36"),
        ("7/3=2.33, 2.33*5=32", WrongStep, "step 1 makes 7/3, not 2.33", "2.33"),
        ("7*5=35, 35-3=31", WrongStep, "step 2 makes 32, not 31", "31"),
        ("7*5=35 (left: 5 35)\n35-3=32", WrongStep, "step 1 leaves 3 35, not what it lists", " 5 35)"),
        ("7*5=35 (left: 35)\n35-3=32", WrongStep, "step 1 leaves 3 35, not what it lists", " 35)"),
        ("7*5=35, 35-7=28", WrongNumbers, "step 2 uses 7, with 3 in hand", "7"),
        ("7-5=2, 2*2=4, 4*3=12", WrongNumbers, "step 2 uses 2, with 3 in hand", "2"),
        ("7*5=35, 35=35", WrongNumbers, "leaves out 3; every number must be used", ""),
        ("7*5=35, 35+3=38", WrongValue, "makes 38, not 32", ""),
        ("7*5=35, -3+35=32", OperatorNotAllowed, "step 2 uses a minus sign as a negation, which is not allowed", "-"),
        ("7*5=34, 34-3=32, 7*5-3=32", WrongStep, "step 1 makes 35, not 34", "34"),
        ("7*5=35, 35+3=38, 7*5-3=32", WrongNumbers, "step 3 uses 7, with 38 in hand", "7"),
        ("7*5=36", WrongStep, "step 1 makes 35, not 36", "36"),
        ("7*5=35 (left: 3 35)", WrongNumbers, "leaves out 3; every number must be used", ""),
        ("7*5=35-3=32", WrongStep, "step 1 is a chain that is not true: it makes 35, but `35-3` makes 32; write each step on its own", "35-3"),
        ("7*5=35, 35-3, 32=32", Syntax, "step 2 has no `=` and result", "35-3"),
        ("7*5=35, 35-3=32, or 31", Syntax, "step 3 uses `or`, which is no part of an expression", "or"),
    ];
    for (answer, expected, message, place) in faults {
        let Ok(Verdict::Invalid(flaw)) = exact(|_| {}).check(&puzzle("7 5 3", 32), answer) else {
            panic!("{answer}")
        };
        let found = (flaw.reason, &*flaw.message, &answer[flaw.span.unwrap_or(0..0)]);
        assert_eq!(found, (expected, message, place));
    }
    let zero = reason(&exact(|_| {}), "2 2 3", 1, "2-2=0, 3/0=1");
    assert_eq!(zero, Some(DivisionByZero));
}

#[test]
fn a_colon_that_opens_a_step_may_divide() {
    for answer in
        ["12:4=3, 3*5=15", "12 : 4 = 3\n3 · 5 = 15", "12: 4 = 3; 3*5=15", "1: 12:4=3\n2: 3*5=15"]
    {
        assert_eq!(reason(&exact(|_| {}), "12 4 5", 15, answer), None, "{answer}");
    }
}

#[test]
fn one_equation_is_an_expression_whatever_it_claims() {
    assert_eq!(reason(&exact(|_| {}), "4 6", 24, "4 * 6 = 25"), None);
}

#[test]
fn the_rules_hold_for_the_expression_that_steps_build() {
    let countdown = Solver::new(Game::Countdown.rules()).unwrap();
    let in_order = exact(|rules| rules.in_order = true);
    let century = Solver::new(Game::Century.rules()).unwrap();
    let counted =
        exact(|rules| (rules.usage, rules.with_ops) = (Usage::Any, Some(vec![Op::Add; 2])));
    #[rustfmt::skip]
    let answers = [
        (&countdown, "7 5 3 9", 32, "7*5=35, 35-3=32", None),
        (&countdown, "7 5 3 9 1", 35, "9+1=10, 7*5=35", None),
        (&countdown, "7 5 3 9", 35, "7+3=10, 7*5=35", Some(Reason::WrongNumbers)),
        (&countdown, "7 2 100", 350, "7/2=3.5, 3.5*100=350", Some(Reason::IntermediateNotAllowed)),
        (&in_order, "6 2 3", 1, "2*3=6, 6/6=1", None),
        (&in_order, "1 2 3", 8, "1+3=4, 4*2=8", Some(Reason::WrongOrder)),
        (&century, "1 2 3 4", 11, "12+3=15 (left: 15 4), 15-4=11", None),
        (&century, "1 2 3 4", 5, "3+4=7, 12-7=5", Some(Reason::OperatorNotAllowed)),
        (&counted, "1 2 3 4", 6, "1+2=3, 3+3=6", None),
        (&counted, "1 2 3 5", 8, "1+2=3, 3+5=8", None),
        (&counted, "1 2 4 5", 9, "1+2=3, 4+5=9", Some(Reason::OperatorNotAllowed)),
    ];
    for (solver, hand, target, answer, expected) in answers {
        assert_eq!(reason(solver, hand, target, answer), expected, "{answer}");
    }
}

#[test]
fn working_holds_a_reply_to_the_steps_before_its_answer() {
    let mut reading = Reading::default();
    reading.working = true;
    #[rustfmt::skip]
    let replies = [
        ("7 5 3", "7 * 5 = 35 (left: 3 35)\n35 - 3 = 32 (left: 32)\nAnswer: 7*5-3", None),
        ("7 5 3", "First, 5 x 7 = 35. Taking away 3 gives 35 - 3 = 32. \\boxed{7*5-3}", None),
        ("7 5 3", "7*5 = 35 and 35-3 = 32, so 7*5-3 = 32.\nAnswer: 7*5-3", None),
        ("7 5 3", "<answer>7*5=35, 35-3=32</answer>", None),
        ("8 4", "8 * 4 = 32\nAnswer: 8 * 4", None),
        ("32", "Answer: 32", None),
        ("1 1", "Answer: no solution", None),
        ("7 5 3", "7+5 = 12, 12*3 = 36. Back: 7*5 = 35, 35+3 = 38, 35-3 = 32\nAnswer: 7*5-3", None),
        ("7 5 3", "<think>7*5 = 34, oops, 7*5 = 35, 35-3 = 32</think>Answer: 7*5-3", None),
        ("7 5 3", "7*5 = 35, 35-3 = 32, 7+5 = 12\nAnswer: 7*5-3", Some(Reason::WrongNumbers)),
        ("8 4", "8 * 4 = 36\nAnswer: 8 * 4", Some(Reason::WrongStep)),
        ("7 5 3", "7*5 = 34\n34-3 = 32\nAnswer: 7*5-3", Some(Reason::WrongStep)),
        ("7 5 3", "7+5 = 12\n12*3 = 36\nAnswer: 7*5-3", Some(Reason::WrongValue)),
        ("7 5 3", "7*5 = 35\n35-3 = 32\nAnswer: 7*5", Some(Reason::WrongNumbers)),
        ("7 5 3", "Answer: 7*5-3\n7*5 = 35\n35-3 = 32", Some(Reason::NoAnswer)),
    ];
    for (hand, reply, expected) in replies {
        let grade = exact(|_| {}).grade(&puzzle(hand, 32), reply, &reading);
        let found = grade.unwrap().flaw().map(|flaw| flaw.reason);
        assert_eq!(found, expected, "{reply}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_witness_in_steps_is_valid_until_one_is_spoilt(
        case in prop_oneof![
            cases(any_rules(), hands(3..=5, any_card())),
            cases(wider_rules(), hands(2..=3, prop_oneof![any_card(), natural_card()].boxed()))
                .prop_filter("small enough", |case| case.is_within(8)),
        ],
        spoilt: prop::sample::Index,
        separator in prop::sample::select(&["\n", ", ", ";"][..]),
    ) {
        let solver = Solver::new(case.rules.clone())?;
        for solution in solver.reach(&case.hand(), Some(-12..=40))? {
            let witness = solution.witness.unwrap();
            let puzzle = numgame::Puzzle::new(case.hand(), solution.value)?;
            prop_assert_eq!(solver.check(&puzzle, &witness.to_string())?, Verdict::Valid, "{}", witness);
            let mut steps = witness.steps();
            if steps.len() < 2 {
                continue;
            }
            let print = |steps: &[Step]| steps.iter().map(Step::to_string).collect::<Vec<_>>().join(separator);
            prop_assert_eq!(solver.check(&puzzle, &print(&steps))?, Verdict::Valid, "{}", print(&steps));

            // No other reading of a step can be off by this much.
            let nth = spoilt.index(steps.len());
            steps[nth].value = Number::from(steps[nth].value.to_ratio() + BigRational::new(1.into(), 9973.into()));
            let Verdict::Invalid(flaw) = solver.check(&puzzle, &print(&steps))? else {
                panic!("{}", print(&steps))
            };
            prop_assert_eq!(flaw.reason, Reason::WrongStep, "{}: {}", print(&steps), flaw);
            prop_assert!(flaw.message.starts_with(&format!("step {} ", nth + 1)), "{flaw}");
        }
    }
}
