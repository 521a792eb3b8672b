//! Rules that come with a row, and the bound on steps.

use crate::run::{numgame, piped};

#[test]
fn a_rows_own_rules_override_the_command_lines() {
    let table = "cards,rules\n4 6,--ops=+-\n4 6,\n46,--digits\n4 6,--nonsense\n4 6,--any-order\n4 6,--ops=*\n";
    let run = piped("-g 24 --rules-field rules", table);
    let right = "24 = 4 * 6";
    assert_eq!(run.lines(), ["No solution found", right, right, "error", "error", right]);
    run.assert_refused("line 5: in `rules`");
    run.assert_refused("line 6: --any-order");
}

#[test]
fn own_rules_hold_in_every_command_and_form() {
    for rules in [r#""--ops=+-""#, r#"["--ops", "+-"]"#, r#"{"ops": "+-"}"#] {
        let row = format!(r#"{{"nums": [4, 6], "target": 24, "answer": "4*6", "rules": {rules}}}"#);
        assert_eq!(piped("reach --rules-field rules", &row).lines(), ["-2", "2", "10"]);
        assert_eq!(piped("check --rules-field rules", &row).code, 1);
    }
    let table = "cards,ops\n4 6,+-\n";
    assert_eq!(piped("-g 24 -e --rules-field ops", table).code, 1);
}

#[test]
fn a_misnamed_rules_field_is_an_error() {
    piped("-g 24 --rules-field rulez", "cards,rules\n4 6,\n").assert_refused("`rulez`");
    piped("-g 24 --rules-field rulez", r#"{"cards": [4, 6]}"#).assert_refused("`rulez`");
}

#[test]
fn rules_that_are_not_applied_get_one_warning() {
    let warnings = |rows: String| piped("-g 24", rows).stderr.matches("--rules-field").count();
    assert_eq!(warnings("{\"cards\": [4, 6], \"ops\": \"+-\"}\n".repeat(99)), 1);
    assert_eq!(warnings("cards,Rules\n4 6,\n4 6,--ops=+-\n".into()), 1);
    assert_eq!(warnings("cards,rules\n4 6,\n".into()), 0);
}

#[test]
fn a_result_that_rests_on_the_default_bound_says_so() {
    let rows = "9 9 = 5\n".repeat(2);
    let misses = piped("--factorial --goal exact", &rows);
    assert_eq!(
        (misses.lines(), &*misses.stderr),
        (vec!["No solution with steps up to 10^38"; 2], "")
    );
    for arguments in [
        "-i - --count",
        "audit -",
        "audit - --rows",
        "moves",
        "reach --range 1..9",
        "census --size 2 --from 9 -t 5",
        "generate --size 2 --from 9 -t 5 --unsolvable -n 1 --seed 1",
    ] {
        let run = |more: &str| piped(&format!("{arguments} --factorial {more}"), &rows);
        assert_eq!(
            run("").stderr.matches("proven with steps up to 10^38").count(),
            1,
            "{arguments}"
        );
        let records = run("--format json").records();
        assert!(records.iter().all(|record| record["max_step"] == 1e38), "{arguments}");
        for (format, name) in [("", "10^38"), ("--format csv", "max_step")] {
            let bounded = run(&format!("--max-step 1e38 {format}"));
            assert!(!(bounded.stdout + &bounded.stderr).contains(name), "{arguments}");
        }
    }
    let claim =
        piped("check --factorial --format json", "9 9 = 5 | No solution with steps up to 10^38");
    assert_eq!((claim.code, claim.records()[0]["max_step"].as_f64()), (0, Some(1e38)));
    assert_eq!(numgame("1 1 -t 5 --factorial").stdout, "-1\n");
    assert_eq!(
        numgame("1 -t 100 --use repeat --ops=+-").stdout,
        "No solution with up to 64 numbers\n"
    );
}

#[test]
fn a_score_that_has_no_meaning_is_refused_once() {
    let run = piped("--difficulty --sqrt", "4 9 = 5\n4 9 = 6\n");
    assert_eq!((run.stdout.as_str(), run.stderr.lines().count(), run.code), ("", 1, 2));
}

#[test]
fn a_verdict_is_refused_under_rules_that_are_not_applied() {
    for rules in
        [r#""operators": ["+", "-"]"#, r#""Allowed ops": "+ -""#, r#""task": {"ops": "+-"}"#]
    {
        let row = format!(r#"{{"nums": [4, 6], "target": 24, "answer": "4*6", {rules}}}"#);
        for command in ["-e", "check", "audit -"] {
            piped(command, &row).assert_refused("--rules-field");
            assert_eq!(piped(&format!("{command} --no-rules-field"), &row).code, 0);
        }
    }
}

#[test]
fn a_list_of_operators_is_applied() {
    for cell in ["+-", "\"+, -\"", "\"['+', '-']\"", r#""[""+"", ""-""]""#] {
        let table = format!("cards,signs\n4 6,{cell}\n4 20,{cell}\n");
        let run = piped("-g 24 --rules-field signs", table);
        assert_eq!(run.lines(), ["No solution found", "24 = 4 + 20"], "{cell}");
    }
}
