//! Rule options by name.

use numgame::{Game, Goal, Op, RuleOptions, Rules, Usage};

fn options(line: &str) -> RuleOptions {
    line.parse().unwrap()
}

#[test]
fn a_line_is_read_as_the_command_reads_it() {
    let expected = options("--game=krypto --ops=-+ --in-order");
    for line in [
        "-g krypto --in-order --ops -+",
        "--ops='- +' --game krypto --in_order=yes",
        "  --in-order --ops \"-+\"\t--game=krypto ",
    ] {
        assert_eq!(options(line), expected, "{line}");
    }
    assert_eq!(options(&expected.to_string()), expected);
    assert_eq!(options("").rules(), Rules::default());
    assert_eq!(options("--with-ops --+").rules().with_ops, Some(vec![Op::Sub, Op::Sub, Op::Add]));
}

#[test]
fn a_bad_option_names_the_choices() {
    for (line, words) in [
        ("--goal=most", "at-least, at-most, nearest, exact"),
        ("--in-ordre", "in-order"),
        ("--no-goal", "not a rule option"),
        ("--concat=maybe", "true, false"),
        ("--ops", "needs a value"),
        ("--ops=%", "not an operator"),
        ("+-", "such as --ops=+-"),
        ("--concat 4", "`4` is not a rule option"),
    ] {
        let error = line.parse::<RuleOptions>().unwrap_err().to_string();
        assert!(error.contains(words), "{line}: {error}");
    }
}

#[test]
fn options_lie_over_a_game_and_over_each_other() {
    let base = options("--use=any --brackets --game=century");
    assert!(base.rules().brackets && base.rules().concat && base.reads_digits());
    let row = options("--no-brackets --game=24").over(&base);
    assert!(!row.rules().brackets && !row.rules().concat && !row.reads_digits());
    assert_eq!(row.rules().usage, Usage::Any);
}

#[test]
fn checking_and_exact_tasks_default_to_an_exact_hit() {
    assert_eq!(options("").checking_rules().goal, Goal::Exact);
    assert_eq!(options("-g countdown").checking_rules().goal, Goal::Nearest);
    assert_eq!(options("-g countdown").exact_rules("reach").unwrap().goal, Goal::Exact);
    assert!(options("--goal nearest").exact_rules("reach").is_err());
}

#[test]
fn every_game_has_its_name_and_the_target_that_it_deals() {
    for name in RuleOptions::choices("game") {
        let game: Game = name.parse().unwrap();
        assert_eq!(game.to_string(), *name);
        let targets = game.deals().targets;
        let single = (targets.start() == targets.end()).then(|| (*targets.start()).into());
        assert_eq!(options(&format!("-g {name}")).target(), single);
    }
}
