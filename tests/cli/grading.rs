//! `check`, on files of answers.

use serde_json::json;

use crate::run::{numgame, piped};

#[test]
fn a_wrong_answer_is_a_verdict_and_a_bad_hand_is_an_error() {
    let rows = "1 2 = 3 | 1+2\n1 2 = 3 | 1*2\n1 2 = 3 | 1+\n";
    let run = piped("check --format json", rows);
    let records = run.records();
    let reasons: Vec<_> = records.iter().map(|row| row["reason"].as_str()).collect();
    assert_eq!(reasons, [None, Some("wrong-value"), Some("syntax")]);
    assert_eq!(run.code, 1);
    assert!(run.stderr.starts_with("1 of 3 valid"), "{}", run.stderr);
    piped("check", "1 y = 3 | 1+2\n").assert_refused("line 1");
}

#[test]
fn a_chat_is_graded_on_its_last_assistant_turn() {
    let chat = serde_json::json!({"nums": [1, 2], "target": 3, "completion": [
        {"role": "assistant", "content": "<answer>1 * 2</answer>"},
        {"role": "assistant", "content": "<answer>1 + 2</answer>"},
        {"role": "user", "content": "<answer>2 - 1</answer>"},
    ]});
    let run = piped("check --extract", chat.to_string());
    assert_eq!(run.lines(), ["valid"]);
}

#[test]
fn the_tally_warns_of_grading_the_wrong_text() {
    let set = numgame("generate -n 2 --seed 1 --format json").stdout;
    let notes = piped("check", set).stderr;
    assert!(notes.contains("graded `expression`"), "{notes}");
    let notes = piped("check", "1 2 = 3 | So <answer>1 + 2</answer>\n").stderr;
    assert!(notes.contains("add --extract"), "{notes}");
}

#[test]
fn each_mode_finds_its_own_answer() {
    let reply = "User: like <answer>6-4</answer>\nAssistant: I get 4*6.";
    let row = json!({"nums": [4, 6], "target": 24, "response": reply}).to_string();
    let reason = |options| {
        piped(&format!("check --format json {options}"), &row).records()[0]["reason"].clone()
    };
    assert_eq!(reason("--extract"), "wrong-value");
    assert_eq!(reason("--extract=tags --after Assistant:"), "no-answer");
    assert_eq!(reason("--extract lenient --after Assistant:"), json!(null));
}

#[test]
fn working_holds_a_reply_to_its_steps() {
    let reply = "7 * 5 = 36\n36 - 3 = 32\nAnswer: 7 * 5 - 3";
    let row = json!({"nums": [7, 5, 3], "target": 32, "response": reply}).to_string();
    assert_eq!(piped("check --extract", &row).code, 0);
    assert!(piped("check --extract --working", &row).stderr.contains("1 wrong-step"));
}

#[test]
fn each_sample_gets_a_record_and_the_rows_a_pass_rate() {
    let row =
        |replies| json!({"nums": [4, 6], "target": 24, "response": replies}).to_string() + "\n";
    let rows = row(["4+6", "4*6", "4/6"]) + &row(["4+6", "6-4", "4"]);
    piped("check", &rows).assert_refused("--each");
    let run = piped("check --each --format json", &rows);
    let shown = |name| {
        Vec::from_iter(run.records().iter().map(|record| record[name].to_string())).join(" ")
    };
    assert_eq!(shown("sample"), "1 2 3 1 2 3");
    assert_eq!(shown("made"), r#"10 24 "2/3" 10 2 4"#);
    assert_eq!(run.records()[1]["response"], "4*6");
    assert!(run.stderr.ends_with("pass@1 16.7%, pass@2 33.3%, pass@3 50.0%\n"), "{}", run.stderr);
}

#[test]
fn a_tab_or_a_colon_may_stand_before_the_answer() {
    let rows = "4 6 = 24\t4*6\n4 6 = 24: 4*6 = 24\nTarget: 24 | Numbers: 4 6 | 4*6\n24: 4 6: 4*6\n";
    assert_eq!(piped("check", rows).lines(), ["valid"; 4]);
}

#[test]
fn the_replies_come_before_a_stored_answer() {
    let row = json!({"nums": [4, 6], "target": 24, "answer": "4*6", "responses": ["4+6"]});
    let run = piped("check --each", row.to_string());
    assert_eq!(run.lines(), ["invalid: makes 10, not 24"]);
    assert!(run.stderr.contains("graded `responses`"), "{}", run.stderr);
}

#[test]
fn a_sample_that_is_an_object_needs_a_path() {
    let row = json!({"nums": [4, 6], "target": 24, "tries": [{"text": "4*6"}, {"text": "4+6"}]});
    let check = |field| piped(&format!("check --each --expr-field {field}"), row.to_string());
    assert_eq!(check("tries.text").lines(), ["valid", "invalid: makes 10, not 24"]);
    check("tries").assert_refused("neither text, a chat nor steps");
}
