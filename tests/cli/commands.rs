//! The smaller commands. The manual's examples cover their ordinary use.

use std::fs;

use crate::run::{numgame, piped};

#[test]
fn a_hand_that_reaches_nothing_keeps_its_row() {
    let records = piped("reach --range 50..60 --format json", "1 2\n5 10\n").records();
    assert_eq!(records[0]["status"], "none");
    assert_eq!(records[1]["value"], 50);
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

#[test]
fn missing_integers_are_those_that_are_not_reached() {
    assert_eq!(numgame("reach 2 3 --range -1..6 --missing").lines(), ["0", "2", "3", "4"]);
    assert_eq!(numgame("reach 2 3 --range 1..1e15 --missing --count").stdout, "999999999999997\n");
    let records = piped("reach --range 5..6 --missing --format json", "2 3\n1 4\n").records();
    assert_eq!((&records[0]["status"], &records[1]["missing"]), (&"none".into(), &6.into()));
    numgame("reach 2 3 --missing").assert_refused("--range");
    numgame("reach 2 3 --range 1..1e15 --missing").assert_refused("narrow");
}

#[test]
fn help_is_a_command() {
    assert!(numgame("help").stdout.contains("--max-step"));
    assert!(numgame("help check").stdout.contains("--extract"));
}

#[test]
fn completions_go_on_past_numbers_and_offer_no_stray_files() {
    let zsh = numgame("completions zsh").stdout;
    assert!(zsh.contains(":-*:number:()}") && !zsh.contains("::numbers"));
    let fish = numgame("completions fish").stdout;
    assert!(!fish.contains("needs_command\" -l"));
    let offers_files = |flag| fish.lines().any(|line| line.contains(flag) && !line.contains(" -f"));
    assert!(offers_files("-l input ") && !offers_files("-l game ") && !offers_files("-l target "));
}

#[test]
fn a_value_past_every_float_has_its_solutions() {
    let card = format!("1{}", "0".repeat(90));
    let listed = numgame(&format!("{card} {card} {card} {card} --ops=* -t 1 --all"));
    assert!(listed.stdout.starts_with(&format!("1{} = ", "0".repeat(360))));
}
