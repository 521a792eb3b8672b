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
fn a_miss_under_the_default_bound_is_remarked_on_once() {
    let remarks = |run: crate::run::Finished| run.stderr.matches("--max-step").count();
    let rows = "10 99 = 7\n".repeat(9);
    assert_eq!(remarks(piped("--goal exact --ops=^", &rows)), 1);
    assert_eq!(remarks(piped("audit - --ops=^", &rows)), 1);
    assert_eq!(remarks(numgame("reach 2 3 --ops=^ --range 1..9 --missing")), 1);
    assert_eq!(remarks(numgame("census --size 2 --from 2..3 --ops=^")), 1);
    assert_eq!(remarks(piped("--goal exact --ops=^ --max-step 100", &rows)), 0);
    assert_eq!(remarks(piped("--goal exact", &rows)), 0);
    assert_eq!(remarks(numgame("2 3 -t 8 --ops=^")), 0);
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
