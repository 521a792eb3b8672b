//! Verdicts under the wider rules: powers, roots, factorials, joins, points and chains.

use numgame::Reason::{
    IntermediateNotAllowed, OperatorNotAllowed, Syntax, WrongNumbers, WrongStep, WrongValue,
};
use numgame::{Extract, Reading, Reason, RuleOptions, Solver};

use crate::checking::reason;
use crate::puzzle;

fn under(options: &str) -> Solver {
    Solver::new(options.parse::<RuleOptions>().unwrap().checking_rules()).unwrap()
}

fn assert_verdicts(options: &str, answers: &[(&str, i64, &str, Option<Reason>)]) {
    let solver = under(options);
    for &(hand, target, answer, expected) in answers {
        assert_eq!(reason(&solver, hand, target, answer), expected, "{answer}");
    }
}

#[test]
#[rustfmt::skip]
fn powers_are_read_in_every_spelling() {
    assert_verdicts("--ops=+-*/^ --negation", &[
        ("5 2 1", 24, "5^2 - 1", None),
        ("5 2 1", 24, "**5 ** 2 - 1**", None),
        ("5 2 1", 24, "5² − 1", None),
        ("5 2 1", 24, "$5^{2} - 1$", None),
        ("2 10", 1024, "2¹⁰", None),
        ("2 1 8", 4, "2⁻¹ · 8", None),
        ("2 1 8", 4, "2^-1 * 8", None),
        ("2 3 2", 512, "2^3^2", None),
        ("2 2", -4, "-2^2", None),
        ("2 3 4", 32, "2^3(4)", None),
        ("9 1/2", 3, "9^(1/2)", None),
        ("0 0", 1, "0^0", None),
        ("5 1", 24, "5² - 1", Some(WrongNumbers)),
        ("2 3 4", 32, "2^3 4", Some(Syntax)),
        ("2 3 2", 64, "2³^2", Some(Syntax)),
        ("2 1 2 2", 2, "(2^(1/2))^2", None),
        ("8 1 3", -2, "(-8)^(1/3)", Some(IntermediateNotAllowed)),
        ("0 1", 0, "0^-1", Some(Reason::DivisionByZero)),
        ("4", 2, "√4", Some(OperatorNotAllowed)),
    ]);
}

#[test]
#[rustfmt::skip]
fn four_fours_are_read_as_people_write_them() {
    assert_verdicts("--game four-fours", &[
        ("4 4 4 4", 33, "4! + 4 + √4/.4", None),
        ("4 4 4 4", 20, r"4^{\sqrt{4}} + \sqrt{4 \cdot 4}", None),
        ("4 4 4 4", 52, "4√4 + 44", None),
        ("4 4 4 4", 11, "4.4 / .4 * 4 / 4", Some(WrongNumbers)),
        ("4 4 4", 11, "4.4 / .4", None),
        ("4 4", 10, "4 / 0.4", Some(WrongNumbers)),
        ("2 0 2 6", 60, "6 / (0.2 / 2)", None),
        ("0 2 5 4", 10, "02.5 * 4", Some(WrongNumbers)),
        ("9", 6, "sqrt(9)!", None),
        ("9", 6, "√9!", None),
        ("3", 720, "factorial(3!)", None),
        ("3", 720, "(3!)!", None),
        ("3", 720, "3!!", Some(OperatorNotAllowed)),
        ("4 8", 16, r"\sqrt[4]{8}", Some(OperatorNotAllowed)),
        ("2 2", 2, "√2 √2", None),
        ("4", 1, "(.4)!", Some(IntermediateNotAllowed)),
    ]);
}

#[test]
#[rustfmt::skip]
fn each_wider_rule_is_enforced() {
    assert_verdicts("--ops=+*^|", &[
        ("1 2 4", 34, "(1 + 2) | 4", None),
        ("1 2 4", 25, "1 + 2 || 4", None),
        ("2 1 0", 1024, "2^1|0", None),
    ]);
    assert_verdicts("--left-to-right --ops=+-*/^| --negation", &[
        ("1 1 1 8", 24, "1+1+1*8", None),
        ("1 1 1 8", 24, "(1 + 1 + 1) * 8 = 3 * 8", None),
        ("1 1 1 8", 10, "1+1+1*8", Some(WrongValue)),
        ("1 1 1 8", 10, "1+1+(1*8)", Some(OperatorNotAllowed)),
        ("1 2 4", 34, "1 + 2 | 4", None),
        ("2 3 2", 64, "2^3^2", None),
        ("2 2 5", 1, "-2^2 + 5", None),
    ]);
    assert_verdicts("--max-brackets 1", &[
        ("1 2 3 4", 13, r"\boxed{(1 + 2) * 3 + (4)} = (9) + (2 + 2)", None),
        ("1 2 -3 1/2", -18, "(1 + 2) * (-3) / (1/2)", None),
        ("1 2 3 4", 21, "{1 + 2} * {3 + 4}", Some(OperatorNotAllowed)),
        ("1 2 3 4", 14, "(1 * 2) + (3 * 4)", Some(OperatorNotAllowed)),
    ]);
    assert_verdicts("--max-step 20", &[
        ("4 6 2", 12, "4 / 2 * 6", None),
        ("4 6 2", 12, "4 * 6 / 2", Some(IntermediateNotAllowed)),
    ]);
    assert_verdicts("--use repeat --concat", &[
        ("4", 11, "44 / 4", None),
        ("4", 11, "55 / 5", Some(WrongNumbers)),
        ("1", 65, &["1"; 65].join("+"), Some(WrongNumbers)),
    ]);
}

#[test]
#[rustfmt::skip]
fn steps_keep_the_wider_rules() {
    assert_verdicts("--game four-fours", &[
        ("4 4 4 4", 33, "4! = 24, sqrt(4) = 2, 2 / .4 = 5, 24 + 4 + 5 = 33", None),
        ("4 4 4 4", 1, "4 * .4 = 1.6, 4 * .4 = 8/5, 1.6 / (8/5) = 1", None),
        ("4 4 4 4", 15, "4.4 / .4 = 11 (left: 4 11)\n11 + 4 = 15", None),
        ("4 4", 26, "4! = 22, 22 + 4 = 26", Some(WrongStep)),
        ("4 4", 20, "4 / .4 = 10, 10 / .5 = 20", Some(WrongNumbers)),
    ]);
    assert_verdicts("--use repeat --concat", &[
        ("4", 15, "44 / 4 = 11, 11 + 4 = 15", None),
        ("4", 64, "4 + 4 = 8, 8 * 8 = 64", Some(WrongNumbers)),
    ]);
    assert_verdicts("--left-to-right", &[
        ("1 2 3 4", 13, "1 + 2 * 3 = 9, 9 + 4 = 13", None),
        ("1 2 3 4", 21, "1 + 2 = 3, 3 + 4 = 7, 3 * 7 = 21", Some(OperatorNotAllowed)),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_step_may_be_a_root_of_a_rational() {
    assert_verdicts("--ops=+-*/^| --sqrt --factorial --negation", &[
        ("3 12", 6, "sqrt(3) * sqrt(12)", None),
        ("2 8 2", 3, "(sqrt(2) + sqrt(8)) / sqrt(2)", None),
        ("2 2 5", 5, "sqrt(2) - sqrt(2) + 5", None),
        ("2 4", 2, "sqrt(sqrt(2))^4", None),
        ("2 3 8", -8, "(-sqrt(2))^3 * sqrt(8)", None),
        ("2 1 3 2 2 3", 2, "2^(1/3) * 2^(2/3)", None),
        ("2 8", 2, "sqrt(sqrt(2)) * sqrt(sqrt(8))", None),
        ("1 2", 1, "1^sqrt(2)", None),
        ("3 12 1", 7, "√3 * √12 = 6, 6 + 1 = 7", None),
        ("2 3", 3, "sqrt(2) * 3", Some(WrongValue)),
        ("2 3", 3, "sqrt(2) + sqrt(3)", Some(IntermediateNotAllowed)),
        ("2 2", 2, "2^sqrt(2)", Some(IntermediateNotAllowed)),
        ("2", 1, "sqrt(2)!", Some(IntermediateNotAllowed)),
        ("4 4", -4, "sqrt(-4) * sqrt(-4)", Some(IntermediateNotAllowed)),
    ]);
    assert_verdicts("--sqrt --intermediates integers", &[
        ("3 12", 6, "sqrt(3) * sqrt(12)", Some(IntermediateNotAllowed)),
    ]);
    // The search's answer is 36, as it takes only rational steps.
    assert_verdicts("--sqrt --ops=/* --goal at-least --no-brackets", &[
        ("3 12", 5, "sqrt(3) * sqrt(12)", None),
        ("3 12", 5, "3 * 12", None),
    ]);
    let grade = under("--sqrt").grade(&puzzle("2 3", 3), "√2 + √3", &Reading::default()).unwrap();
    assert!(grade.flaw().unwrap().message.contains("sum of unlike roots"));
}

#[test]
#[rustfmt::skip]
fn only_a_bound_that_is_given_binds_an_answer() {
    assert_verdicts("--ops=/^ --factorial", &[
        ("9 200 9 199", 9, "9^200 / 9^199", None),
        ("3000 2999", 3000, "3000! / 2999!", None),
        ("10 9999 10 9998", 10, "10^9999 / 10^9998", None),
        ("10 10000 10 9999", 10, "10^10000 / 10^9999", Some(IntermediateNotAllowed)),
        ("10 500 10 500", 1, &format!("10^500 = 1{0}, 1{0} / 10^500 = 1", "0".repeat(500)), None),
    ]);
    assert_verdicts("--ops=/^ --max-step 1e18", &[
        ("9 20 9 19", 9, "9^20 / 9^19", Some(IntermediateNotAllowed)),
    ]);
}

#[test]
fn two_stars_are_a_power_unless_operators_are_counted() {
    assert_verdicts(
        "--ops=+**",
        &[("2 3", 8, "2 ** 3", None), ("2 3", 6, "2 * 3", Some(OperatorNotAllowed))],
    );
    assert_verdicts("--with-ops=**", &[("2 3 4", 24, "2 * 3 * 4", None)]);
}

#[test]
#[rustfmt::skip]
fn huge_values_are_never_worked_out() {
    assert_verdicts("--ops=+^| --factorial --sqrt --use any", &[
        ("9 9 9 9", 24, "9^9^9^9", Some(IntermediateNotAllowed)),
        ("99", 24, "((99!)!)!", Some(IntermediateNotAllowed)),
        ("9", 9, "9 = 9 = 9^9^9^9", Some(WrongValue)),
        ("9", 9, &"9^".repeat(100_000), Some(Syntax)),
        ("9", 9, &"√".repeat(100_000), Some(Syntax)),
        ("9", 9, &"⁹".repeat(100_000), Some(WrongNumbers)),
    ]);
}

#[test]
fn a_forbidden_sign_still_has_its_value() {
    let grade = under("").grade(&puzzle("2 3", 8), "2^3", &Reading::default());
    let grade = grade.unwrap();
    assert_eq!(grade.flaw().unwrap().reason, OperatorNotAllowed);
    assert_eq!(grade.made, Some(8.into()));
    assert_eq!(reason(&under(""), "2 3", 1, "|2 - 3|"), Some(Syntax));
}

#[test]
fn prose_keeps_the_signs_of_its_game() {
    let mut reading = Reading::default();
    reading.extract = Some(Extract::Lenient);
    for (options, reply, found) in [
        ("", "It is 4 * 6!", "4 * 6"),
        ("--factorial", "It is 4 + 4!", "4 + 4!"),
        ("--factorial", "So 4! + 4 = 28!", "4! + 4 = 28"),
        ("--game year", "Try 4 x sqrt(4) x .4.", "4 x sqrt(4) x .4"),
        ("--ops=+|", "| Best | is 1 + 2 | 4 |", "1 + 2 | 4"),
        ("", "Take 2⁴ + 8.", "2⁴ + 8"),
    ] {
        let grade = under(options).grade(&puzzle("4 6", 24), reply, &reading);
        assert_eq!(grade.unwrap().answer, Some(found));
    }
}
