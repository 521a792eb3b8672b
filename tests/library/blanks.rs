//! Equations with blanks.

use std::collections::BTreeSet;

use numgame::{
    BigRational, Error, Hand, Limits, Op, Reading, Reason, RuleOptions, Rules, Solver, Stop,
    Template, Usage,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::support::{reference, seeded};

fn under(options: &str) -> Solver {
    Solver::new(options.parse::<RuleOptions>().unwrap().rules()).unwrap()
}

fn template(text: &str, numbers: &str) -> Template {
    let template: Template = text.parse().unwrap();
    numbers.parse().map_or(template.clone(), |hand: Hand| template.with_numbers(&hand))
}

fn reason(solver: &Solver, template: &Template, reply: &str) -> Option<Reason> {
    let grade = solver.grade_filling(template, reply, &Reading::default()).unwrap();
    grade.flaw().map(|flaw| flaw.reason)
}

/// An expression, its value, how loosely it binds, and its pairs of brackets.
type Tree = (String, BigRational, usize, usize);

/// Every way to group the numbers and operators, without brackets that would change nothing.
fn trees(numbers: &[i64], ops: &[Op], rules: &Rules) -> Vec<Tree> {
    if let [number] = *numbers {
        let text = if number < 0 { format!("({number})") } else { number.to_string() };
        return vec![(text, BigRational::from_integer(number.into()), 0, 0)];
    }
    let mut all = Vec::new();
    for (at, &op) in ops.iter().enumerate() {
        let (looseness, most_left, most_right) = match op {
            Op::Add | Op::Sub => (3, 3, 2),
            Op::Mul | Op::Div => (2, 2, 1),
            _ => (1, 0, 1),
        };
        let wrap = |(text, _, its, pairs): &Tree, most| match *its > most {
            true => (format!("({text})"), pairs + 1),
            false => (text.clone(), *pairs),
        };
        for left in trees(&numbers[..=at], &ops[..at], rules) {
            for right in trees(&numbers[at + 1..], &ops[at + 1..], rules) {
                let is_idle = [Op::Add, Op::Mul].contains(&op) && right.2 == looseness;
                let value = reference::apply(&left.1, op, &right.1);
                if let Some(value) = value.filter(|it| !is_idle && reference::is_allowed(it, rules))
                {
                    let (left, right) = (wrap(&left, most_left), wrap(&right, most_right));
                    let sign = if op == Op::Pow { "^".into() } else { format!(" {op} ") };
                    all.push((
                        format!("{}{sign}{}", left.0, right.0),
                        value,
                        looseness,
                        left.1 + right.1,
                    ));
                }
            }
        }
    }
    all
}

/// Each row of `length` items that `choices` allows, given the items before.
fn rows<T: Clone>(length: usize, choices: impl Fn(&[T]) -> Vec<T>) -> Vec<Vec<T>> {
    (0..length).fold(vec![Vec::new()], |rows, _| {
        let longer = |row: Vec<T>| {
            Vec::from_iter(choices(&row).into_iter().map(|item| [&row[..], &[item]].concat()))
        };
        rows.into_iter().flat_map(longer).collect()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fillings_are_those_of_a_brute_force(
        operands in prop::collection::vec(prop::option::weighted(0.6, 0..7i64), 2..=4),
        signs in prop::collection::vec(prop::option::weighted(0.3, select(&[Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow][..])), 3),
        cards in prop::collection::vec(-2..5i64, 5),
        ops in subsequence(&[Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow][..], 1..=4),
        options in select(&["", "--use any", "--use repeat", "--use any --in-order", "--intermediates integers", "--max-brackets 1"][..]),
        places_brackets: bool,
        aim: prop::sample::Index,
    ) {
        let mut rules = options.parse::<RuleOptions>()?.rules();
        // The brute force has no roots, which a power of a fraction could make.
        if ops.contains(&Op::Pow) || signs.contains(&Some(Op::Pow)) {
            rules.intermediates = numgame::Intermediates::Integers;
        }
        (rules.ops, rules.max_step) = (ops, Some(1000.into()));
        let (signs, blanks) = (&signs[..operands.len() - 1], operands.iter().filter(|it| it.is_none()).count());
        let cards = &cards[..if rules.usage == Usage::All || blanks == 0 { blanks } else { blanks + 1 }];
        let may_take = |taken: &[usize], card: &usize| match (rules.usage, rules.in_order) {
            (Usage::Repeat, _) => true,
            (_, true) => taken.iter().all(|other| other < card),
            _ => !taken.contains(card),
        };
        let most_pairs = if places_brackets { rules.max_brackets.unwrap_or(9) } else { 0 };
        let mut lines = Vec::new();
        for taken in rows(blanks, |taken| (0..cards.len()).filter(|card| may_take(taken, card)).collect()) {
            let mut taken = taken.into_iter();
            let numbers = Vec::from_iter(operands.iter().map(|it| it.unwrap_or_else(|| cards[taken.next().unwrap()])));
            for ops in rows(signs.len(), |so_far| signs[so_far.len()].map_or(rules.ops.clone(), |op| vec![op])) {
                lines.extend(trees(&numbers, &ops, &rules).into_iter().filter(|tree| tree.3 <= most_pairs && tree.1.is_integer()));
            }
        }
        let target = lines.get(aim.index(lines.len() + 1)).map_or(BigRational::from_integer(77.into()), |tree| tree.1.clone());
        let expected = BTreeSet::from_iter(lines.iter().filter(|tree| tree.1 == target).map(|tree| format!("{} = {target}", tree.0)));

        let show = |it: Option<String>| it.unwrap_or("_".into());
        let signs = signs.iter().map(|op| show(op.map(|op| op.to_string()))).chain([format!("= {target}")]);
        let words = operands.iter().zip(signs).map(|(number, sign)| format!("{} {sign}", show(number.map(|it| it.to_string()))));
        let hand = Vec::from_iter(cards.iter().map(i64::to_string)).join(" ");
        let template = template(&Vec::from_iter(words).join(" "), &hand).placing_brackets(places_brackets);
        let solver = Solver::new(rules)?;
        let mut found = solver.fillings(&template)?.lines;
        found.sort();
        prop_assert_eq!(&found, &Vec::from_iter(expected), "{} with {}", template, hand);
        let first = solver.fill(&template)?.lines;
        prop_assert!(first.len() == found.len().min(1) && first.iter().all(|line| found.contains(line)));
        for line in found {
            prop_assert_eq!(reason(&solver, &template, &line), None, "{} for {}", line, template);
        }
    }

    #[test]
    fn any_text_is_a_template_or_has_a_flaw_inside_it(text in r"([0-9_?()=!+*/^ .√²-]|\\frac){0,12}") {
        match Template::read(&text, Some(&3.into())) {
            Err(flaw) => prop_assert!(flaw.span.is_none_or(|span| text.get(span).is_some())),
            Ok(read) => {
                let (solver, template) = (under("--use repeat"), read.clone().placing_brackets(true));
                let template = if read.needs_numbers() { template.with_numbers(&"2 1/2".parse()?) } else { template };
                for line in solver.fillings(&template)?.lines {
                    prop_assert_eq!(reason(&solver, &template, &line), None, "{} for {}", line, text);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(15))]

    /// These are large enough to go to the engines.
    #[test]
    fn a_long_template_has_one_of_the_walks_fillings(
        numbers in prop::collection::vec(1..9i64, 11),
        target in -50..3000i64,
        places_brackets: bool,
    ) {
        let hand = Hand::new(numbers[..if places_brackets { 7 } else { 11 }].to_vec())?;
        let text = Template::of_puzzle(&numgame::Puzzle::new(hand, target)?);
        let (solver, template) = (under("--ops=+-*"), template(&text, "").placing_brackets(places_brackets));
        let (first, all) = (solver.fill(&template)?.lines, solver.fillings(&template)?.lines);
        prop_assert_eq!(first.len(), all.len().min(1), "{}", text);
        prop_assert!(first.iter().all(|line| reason(&solver, &template, line).is_none()), "{first:?}");
    }
}

#[test]
fn whatever_is_written_stays() {
    #[rustfmt::skip]
    let templates = [
        ("9_4_2=17", "", "9 + 4 * 2 = 17"),
        ("12 : ___ × 2.50 = 10", "3", "12 / 3 * 2.50 = 10"),
        ("-2² □ 3! ? √9 = 2(3 _ 2) + 3", "", "-2^2 + 3! + sqrt 9 = 2 * (3 - 2) + 3"),
        ("6 / _ - _ = 15", "-3 1/2", "6 / (1/2) - (-3) = 15"),
        ("2^200 _ 2^199 = 2", "", "2^200 / 2^199 = 2"),
        ("4294967296 _ 4294967296 _ 1 = 18446744073709551617", "", "4294967296 * 4294967296 + 1 = 18446744073709551617"),
    ];
    for (text, numbers, line) in templates {
        let template = template(text, numbers);
        assert_eq!(under("").fillings(&template).unwrap().lines, [line]);
        assert_eq!(reason(&under(""), &template, line), None, "{line}");
    }
    let brackets = template("- 1 + 2! + 10 = 4", "").placing_brackets(true);
    assert_eq!(under("").fillings(&brackets).unwrap().lines, ["-(1 + 2)! + 10 = 4"]);
    let counted = under("--with-ops=+--").fillings(&template("9 _ 1 _ 1 _ 1 = 8", "")).unwrap();
    assert_eq!(counted.lines.len(), 3);
    assert_eq!(
        under("--ops=+|").fill(&template("1 _ 2 _ 3 = 24", "")).unwrap().lines,
        ["1 + 2 | 3 = 24"]
    );
}

#[test]
fn the_snake_has_its_published_count_on_any_threads() {
    let text = "_ + 13 * _ : _ + _ + 12 * _ - _ - 11 + _ * _ : _ - 10 = 66";
    let [one, three] = [1, 3].map(|threads| {
        let mut limits = Limits::default();
        limits.threads = threads;
        let (solver, snake) = (under("").with_limits(limits), template(text, "1 2 3 4 5 6 7 8 9"));
        (solver.fillings(&snake).unwrap().lines, solver.fill(&snake).unwrap().lines)
    });
    assert_eq!((one.0.len(), &one.0[..1]), (136, &one.1[..]));
    assert_eq!(one, three);
}

#[test]
fn a_limit_stops_a_walk_and_a_bound_is_owned_up_to() {
    let mut limits = Limits::default();
    limits.time = Some(std::time::Duration::from_millis(20));
    let endless = template(&format!("{}(2) = 1 / 7919", "2 _ ".repeat(28)), "");
    assert_eq!(under("").with_limits(limits).fill(&endless), Err(Error::Stopped(Stop::Time)));
    let doubt = |text| under("--ops=+^").fill(&template(text, "")).unwrap().doubt.to_string();
    assert_eq!(doubt("9 _ 9 _ 9 = 5"), "with steps up to 10^38");
    assert_eq!(doubt("2 _ 2 _ 2 = 5"), "");
}

#[test]
fn a_bad_template_names_its_place() {
    for (text, place, cause) in [
        ("3 _ 4 _ = 7", "=", "needs a number"),
        ("3 _ 4", "", "needs `=`"),
        ("(3 _ 4 = 7", "(", "never closes"),
        ("(3 _ 4 = 7)", "=", "whole expression"),
        ("3 _ 4 = 7 = 7", "=", "second"),
        ("3 _ y = 7", "y", "no part"),
        (&format!("{}5 = 7", "1 _ ".repeat(32)), "5", "more than 64"),
    ] {
        let flaw = Template::read(text, None).unwrap_err();
        assert!(flaw.message.contains(cause), "{text}: {flaw}");
        assert_eq!(&text[flaw.span.unwrap()], place);
    }
    assert!(under("").fill(&template("_ + _ = 3", "1 2 3")).is_err());
    assert!("3 _ 4".parse::<Hand>().unwrap_err().to_string().contains("`fill`"));
}

#[test]
fn a_filling_is_graded_against_its_template() {
    use Reason::{OperatorNotAllowed, Syntax, WrongNumbers, WrongTemplate, WrongValue};
    let (plain, solver) = (template("(9 _ 4) _ _ = 26", "2"), under("--ops=+-*"));
    for (reply, expected) in [
        ("[9 + 4] × 2 = 26", None),
        ("(9 + 4)(2)", None),
        ("(4 + 9) * 2 = 26", Some(WrongTemplate)),
        ("9 + 4 * 2 = 26", Some(WrongTemplate)),
        ("(9 + 4) + 2 = 15", Some(WrongTemplate)),
        ("(9 + 4) * 2 + 0 = 26", Some(WrongTemplate)),
        ("(9 + 4) + 13 = 26", Some(WrongNumbers)),
        ("(9 + 4) / 2 = 26", Some(OperatorNotAllowed)),
        ("(9 + 4) + 2 = 26", Some(WrongValue)),
        ("(9 + 4) _ 2 = 26", Some(Syntax)),
        ("No solution", Some(WrongValue)),
    ] {
        assert_eq!(reason(&solver, &plain, reply), expected, "{reply}");
    }
    let fixed = template("2 + 5 * 4 = 28", "");
    assert_eq!(reason(&solver, &fixed, "No solution"), None);
    assert_eq!(reason(&solver, &fixed, "(2 + 5) * 4 = 28"), Some(WrongTemplate));
    assert_eq!(reason(&solver, &fixed.placing_brackets(true), "(2 + 5) * 4 = 28"), None);
}
