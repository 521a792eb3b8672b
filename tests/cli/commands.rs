//! The commands other than solving. The manual's examples cover their ordinary use.

use std::fs;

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
    assert!(notes.contains("--expr-field"), "{notes}");
    let notes = piped("check", "1 2 = 3 | So <answer>1 + 2</answer>\n").stderr;
    assert!(notes.contains("add --extract"), "{notes}");
}

#[test]
fn a_hand_that_reaches_nothing_keeps_its_row() {
    let records = piped("reach --range 50..60 --format json", "1 2\n5 10\n").records();
    assert_eq!(records[0]["status"], "none");
    assert_eq!(records[1]["value"], 50);
}

#[test]
fn a_seed_gives_the_same_solvable_set_on_any_thread_count() {
    let recipe = "generate --from 1..50 --targets 1..500 -n 3000 --seed 5";
    let set = numgame(&format!("{recipe} -j 1")).stdout;
    assert_eq!(numgame(&format!("{recipe} -j 3")).stdout, set);
    let solved = piped("-e", set);
    assert_eq!((solved.lines().len(), solved.code), (3000, 0));
}

#[test]
fn unsolvable_puzzles_have_no_solution() {
    let set = numgame("generate --game 24 --unsolvable -n 30 --seed 1").stdout;
    assert_eq!(piped("--game 24", set).lines(), ["No solution found"; 30]);
}

#[test]
fn census_draws_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let mut census = crate::run::command("census --size 3 --targets 1..40 --plot plot.svg");
    assert!(census.current_dir(&folder).status().unwrap().success());
    let plot = fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert!(plot.starts_with("<svg") && plot.trim_end().ends_with("</svg>"));
}

#[test]
fn play_explains_hints_and_keeps_score() {
    let deal = "--game 24 -n 2 --seed 3";
    let puzzles = numgame(&format!("generate {deal} --format json")).records();
    let answer = puzzles[0]["expression"].as_str().unwrap();
    let moves = format!("99 + 1\nhint\n{answer}\nsolutions\n");
    let run = piped(&format!("play {deal}"), moves);
    let mut rest = run.stdout.as_str();
    for expected in ["Hand 1", "Not yet", "Right", "Hand 2", "24 = ", "1 of 2"] {
        let found = rest.split_once(expected);
        (_, rest) = found.unwrap_or_else(|| panic!("no {expected} in {}", run.stdout));
    }
    assert_eq!(run.code, 0);
}

#[test]
fn completions_and_the_man_page_know_every_command() {
    for arguments in ["completions bash", "completions zsh", "man"] {
        let text = numgame(arguments).stdout;
        for word in ["census", "generate", "witness", "extract"] {
            assert!(text.contains(word), "{arguments} lacks {word}");
        }
    }
}

#[test]
fn short_help_fits_two_screens() {
    assert!(numgame("-h").lines().len() <= 80);
}
