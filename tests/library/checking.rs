//! Verdicts on answers.

use numgame::{
    Detail, Game, Goal, Op, Reading, Reason, Rules, Solver, Usage, Verdict, extract_answer,
};
use proptest::prelude::*;

use crate::support::seeded;
use crate::{puzzle, solver};

pub fn exact(change: impl FnOnce(&mut Rules)) -> Solver {
    solver(|rules| {
        rules.goal = Goal::Exact;
        change(rules);
    })
}

pub fn reason(solver: &Solver, hand: &str, target: i64, answer: &str) -> Option<Reason> {
    match solver.check(&puzzle(hand, target), answer).unwrap() {
        Verdict::Valid => None,
        Verdict::Invalid(flaw) => Some(flaw.reason),
    }
}

#[test]
fn answers_are_read_as_people_and_models_write_them() {
    let solver = exact(|_| {});
    for answer in [
        "(8 - 2) * (12 / 3)",
        "24 = (8−2) × {12÷3}",
        "[8-2]x[12/3] = 6 * 4 = 24.",
        "(8-2)(12/3)",
        "Q(8 - 2) / 3",
        "（８－２）＊１２／３",
        "(8\u{200b} - 2)\u{a0}· 1\u{200d}2 / 3",
        "**(8 - 2) * 12 / 3 = 24**",
        "`(8 - 2) * 12.0 / 3`",
        r"$\left(8 - 2\right) \cdot \dfrac{12}{3}$",
        r"\[ \boxed{\frac{12}{3} \times (8 - 2) = 24} \]",
        r"(8 - 2) \* 12 / 3",
        "(8 - 2) * 12 / 3 = 48",
        r"\boxed{24 = (8 - 2) * 12 / 3}",
        r"12 \cdot (\frac{8-2}3) = 24 ✅",
        "(8️⃣ ➖ 2️⃣) ✖️ 1️⃣2️⃣ ➗ 3️⃣ 🟰 2️⃣4️⃣",
        "(8 - 2) *️⃣ 12 / 3",
        "(8 - 2) ❌ 12 / 3",
        "(8 - 2) * 12 / 3 =",
        "=(8-2)*12/3",
        r"\boxed{= (8 - 2) * 12 / 3 =}",
        "(8 - 2) · 12 : 3 = 24",
        "12:3*(8-2)",
        "```python\n(8 - 2) * 12 / 3\n```",
        "(8 - 2) * 12 / 3<|return|>",
        "(8 - 2) * 12 / 3\n= 6 * 4\n= 24",
    ] {
        assert_eq!(reason(&solver, "2 3 8 12", 24, answer), None, "{answer}");
    }
}

#[test]
fn each_fault_has_its_reason_and_its_place() {
    let solver = exact(|_| {});
    for (answer, expected, place) in [
        ("7//2*8*1", Reason::OperatorNotAllowed, Some("//")),
        ("2^7 - 8 * 1", Reason::OperatorNotAllowed, Some("^")),
        ("-1 + 7 + 2 * 8", Reason::OperatorNotAllowed, Some("-")),
        ("8 * (2 + 1) + 7 - 7", Reason::WrongNumbers, Some("7")),
        ("8 * (2 + 1)", Reason::WrongNumbers, None),
        ("17 + 8 - 2", Reason::WrongNumbers, Some("17")),
        ("2 / (8 - 7 - 1)", Reason::DivisionByZero, Some("/")),
        ("7 / 2 * (8 - 1)", Reason::WrongValue, None),
        ("(7 + 2 * 8 + 1", Reason::Syntax, Some("(")),
        ("(7 + 1] + 2 * 8", Reason::Syntax, Some("]")),
        ("7 + 1 + 2 8", Reason::Syntax, Some("8")),
        ("7 + 1 + 2 * 8 *", Reason::Syntax, Some("")),
        ("7 + 1 + 2 * 8 = 24 or 25", Reason::Syntax, Some("or")),
        ("7 + 1 + 2 * 8 = 24 - 5", Reason::WrongValue, Some("24 - 5")),
        ("(7 + 1 = 8) + 2 * 8", Reason::Syntax, Some("+")),
        (r"7\frac{8}{2} - 1", Reason::Syntax, Some(r"\frac")),
        (r"\frac82 * (7 + 1)", Reason::WrongValue, None),
        (" ", Reason::NoAnswer, None),
    ] {
        let Ok(Verdict::Invalid(flaw)) = solver.check(&puzzle("7 2 8 1", 24), answer) else {
            panic!("{answer}")
        };
        assert_eq!(
            (flaw.reason, flaw.span.map(|span| &answer[span])),
            (expected, place),
            "{answer}"
        );
    }
}

#[test]
fn every_rule_is_enforced() {
    let countdown = Solver::new(Game::Countdown.rules()).unwrap();
    assert_eq!(
        reason(&countdown, "7 2 100", 350, "7 / 2 * 100"),
        Some(Reason::IntermediateNotAllowed)
    );
    assert_eq!(reason(&countdown, "7 2 100", 351, "100 / 2 * 7"), None);
    assert_eq!(reason(&countdown, "7 2 100", 351, "100 * 2"), Some(Reason::WrongValue));
    let century = Solver::new(Game::Century.rules()).unwrap();
    assert_eq!(reason(&century, "1 2 3", 9, "12 - 3"), None);
    assert_eq!(reason(&century, "1 2 3", 24, "21 + 3"), Some(Reason::WrongOrder));
    assert_eq!(reason(&century, "1 2 3", 2, "1 - (2 - 3)"), Some(Reason::OperatorNotAllowed));
    assert_eq!(reason(&century, "1 0 3", 4, "1 + 03"), Some(Reason::WrongNumbers));
    let counted =
        exact(|rules| (rules.usage, rules.with_ops) = (Usage::Any, Some(vec![Op::Add, Op::Add])));
    assert_eq!(reason(&counted, "1 2 3 4", 7, "3 + 4"), Some(Reason::OperatorNotAllowed));
    assert_eq!(reason(&counted, "1 2 3 4", 7, "1 + 2 + 4"), None);
}

#[test]
fn wrong_numbers_and_values_have_a_detail() {
    use Detail::{FalseClaim, Foreign, NotBest, OtherValue, Reused, Unused};
    let (default, digits) = (solver(|_| {}), Solver::new(Game::Year.rules()).unwrap());
    for (solver, answer, expected) in [
        (&default, "4 * 6", Unused),
        (&default, "4 * 6 = 24", Unused),
        (&default, "4 * 6 * 6", Reused),
        (&default, "4 * 6 * 1", Foreign),
        (&default, "4 * 6 = 24, 24 + 4 = 28", Reused),
        (&default, "4 * 6 = 24, 24 + 24 = 48", Reused),
        (&default, "4 * 6 = 24, 24 + 1 = 25", Foreign),
        (&default, "No solution", FalseClaim),
        (&default, "4 * 6 * 5", NotBest),
        (&default, "4 + 6 + 5", OtherValue),
        (&digits, "46", Unused),
        (&digits, "46 + 55", Reused),
        (&digits, "46 + 51", Foreign),
    ] {
        let grade = solver.grade(&puzzle("4 5 6", 25), answer, &Reading::default()).unwrap();
        assert_eq!(grade.flaw().unwrap().detail, Some(expected), "{answer}");
    }
}

#[test]
fn a_claim_of_no_solution_is_judged_by_the_solver() {
    let solver = exact(|_| {});
    for claim in [
        "-1",
        "➖1️⃣",
        "None",
        "No solution found",
        "It is impossible.",
        "Cannot make 24",
        "24 can’t be reached with these numbers.",
        "It can not be done",
        "Not possible!",
        "There is no solution for obtaining 24 with these numbers",
        "There are no ways of arriving at exactly 24 using the following cards.",
        "No expression evaluates to 24<end_of_turn>",
        "This puzzle does not have a solution",
        "No valid expression exists using +, -, * and /",
        "After trying all possible combinations, there is no way to get 24.",
        "Unsolvable, because the largest value is far too small",
        r"\text{No solution}",
    ] {
        assert_eq!(reason(&solver, "1 1 1 1", 24, claim), None, "{claim}");
        assert_eq!(reason(&solver, "3 3 8 8", 24, claim), Some(Reason::WrongValue), "{claim}");
    }
}

#[test]
fn a_hedge_or_an_attempt_is_no_claim() {
    for answer in [
        "I have no answer",
        "It is not impossible",
        "Maybe no solution",
        "1 x 1 - 1 - 1, no way",
        "Impossible is nothing",
        "Nothing is impossible",
        "Impossible?",
        "No solution yet",
        "No, it is possible",
        "No other solution exists",
        "It is impossible to say",
        "This is not a solution",
        "I cannot find it",
        "There is no way that it cannot be done",
        &"No solution. ".repeat(100),
    ] {
        assert!(reason(&exact(|_| {}), "1 1 1 1", 24, answer).is_some(), "{answer}");
    }
}

#[test]
fn any_legal_reading_of_a_sign_or_a_fraction_will_do() {
    assert_eq!(reason(&exact(|_| {}), "1 2 0.5 4", 4, "1 / 2 * 4 / 0.5"), None);
    let in_order = exact(|rules| (rules.usage, rules.in_order) = (Usage::Any, true));
    assert_eq!(reason(&in_order, "3 -3", -3, "(-3)"), None);
    let flat = exact(|rules| (rules.negation, rules.brackets) = (true, false));
    assert_eq!(reason(&flat, "-1 1 2 2", -1, "-1 / 2 + (-1) / 2"), None);
}

#[test]
fn a_fraction_of_the_hand_needs_no_brackets() {
    for (hand, target, answer, expected) in [
        ("6 1/2", 3, "6 * 1/2", None),
        ("6 1/2", 3, "6 * 1 / 2", None),
        ("6 -1/2", -3, "6 * -1/2", None),
        ("2 4 5 3/4", 13, "(2+4) / 3/4 + 5", None),
        ("1/2 2/3 6", 2, "1/2*2/3*6", None),
        ("6 3/4", 8, "6 / 3 / 4", Some(Reason::WrongNumbers)),
        ("6 3/4", 8, "(6 / 3)/4", Some(Reason::WrongNumbers)),
        ("6 1/2", 3, "6 * 2/4", Some(Reason::WrongNumbers)),
    ] {
        assert_eq!(reason(&exact(|_| {}), hand, target, answer), expected, "{answer}");
    }
    // Both readings are legal, and either may be the right one.
    let any = exact(|rules| rules.usage = Usage::Any);
    assert_eq!(reason(&any, "12 3 4 3/4", 16, "12/3/4"), None);
    assert_eq!(reason(&any, "12 3 4 3/4", 1, "12/3/4"), None);
}

#[test]
fn an_answer_has_its_value_even_if_it_is_wrong() {
    for (answer, made) in [
        ("7 * 7 / 2", Some("49/2")),
        ("7 * 2", Some("14")),
        ("7 * 7 = 49, 49 - 1 = 48", Some("48")),
        ("7 * 7 = 48, 48 / 2 = 24", None),
        ("2 / (7 - 7)", None),
        ("7 +", None),
        ("-1", None),
    ] {
        let grade = exact(|_| {}).grade(&puzzle("7 7 2", 24), answer, &Reading::default());
        let made = made.map(|made| made.parse().unwrap());
        assert_eq!(grade.unwrap().made, made, "{answer}");
    }
}

#[test]
fn hostile_sizes_are_verdicts_too() {
    let solver = exact(|_| {});
    let nested = |depth| format!("{}7{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(reason(&solver, "7", 7, &nested(256)), None);
    assert_eq!(reason(&solver, "7", 7, &nested(257)), Some(Reason::Syntax));
    for answer in [
        "7+".repeat(100_000),
        "-".repeat(100_000),
        "9".repeat(100_000),
        r"\frac".repeat(100_000),
        "7 = 7,".repeat(100_000),
    ] {
        assert!(reason(&solver, "7", 7, &answer).is_some());
    }
}

#[test]
fn the_last_answer_of_the_strongest_kind_is_extracted() {
    for (reply, expected) in [
        ("<answer>1</answer> \\boxed{2} <ANSWER> 3 </ANSWER>\nAnswer: 4", "3"),
        ("\\boxed{1} \\boxed{\\frac{2}{3}}\nAnswer: 4", "\\frac{2}{3}"),
        ("Answer: 1\nFinal answer: 2 + 3.\nBye", "2 + 3"),
        ("**Answer:**\n\n$$\n2 + 3\n$$", "2 + 3"),
        ("<answer>Answer: 5</answer>", "5"),
        ("<answer>6 * 4", "6 * 4"),
        ("<answer>4*6</answer> in <answer> </answer> tags", "4*6"),
        ("<answer>4*6</answer><answer>...</answer><answer></answer>", "4*6"),
        ("\\boxed{4*6}, in \\boxed{}", "4*6"),
        ("Answer: 4*6\nAnswer:", "4*6"),
        ("Answer：4*6", "4*6"),
        ("Use <answer> </answer> tags. \\boxed {7}", "7"),
        ("Answer: 1 + 2\nNow check the answer: it is 3", "1 + 2"),
        ("So here is my answer: 8</s>", "8"),
        ("Answer:\n```python\n2 * 3\n```", "2 * 3"),
    ] {
        assert_eq!(extract_answer(reply), Some(expected), "{reply}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gets_a_verdict_with_a_place_inside_it(
        text in r#"([0-9+*/()\[\]{}=. xQ$−×é\u{200b}\n-]|\\frac|\\boxed\{|\\left|<answer>|</answer>|Answer:|\\|\PC){0,24}"#,
        concat in any::<bool>(),
    ) {
        let hand = if concat { "1 2 0" } else { "1/2 -3 1 2" };
        for answer in [Some(&*text), extract_answer(&text)].into_iter().flatten() {
            if let Verdict::Invalid(flaw) = exact(|rules| rules.concat = concat).check(&puzzle(hand, 1), answer)? {
                prop_assert!(flaw.span.is_none_or(|span| answer.get(span).is_some()));
                prop_assert!(!flaw.message.contains(char::is_control));
            }
        }
    }
}
