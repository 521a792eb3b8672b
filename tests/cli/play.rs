//! `play`, through a pipe.

use crate::run::{Finished, numgame, piped};

/// The only hand is 3 3 8 8.
const ONE_HAND: &str = "play -n 1 --from 3,3,8,8";

#[track_caller]
fn assert_says(run: &Finished, in_order: &[&str]) {
    let mut rest = run.stdout.as_str();
    for expected in in_order {
        let found = rest.split_once(expected);
        (_, rest) = found.unwrap_or_else(|| panic!("no {expected} in {}", run.stdout));
    }
}

#[test]
fn play_explains_hints_and_keeps_score() {
    let deal = "--game 24 -n 2 --seed 3";
    let puzzles = numgame(&format!("generate {deal} --format json")).records();
    let answer = puzzles[0]["expression"].as_str().unwrap();
    let moves = format!("99 + 1\nhint\n{answer}\nsolutions\n");
    let run = piped(&format!("play {deal}"), moves);
    assert_says(&run, &["Hand 1", "Not yet", "Right", "Hand 2", "24 = ", "1 of 2"]);
    assert_eq!(run.code, 0);
}

#[test]
fn a_hand_is_played_a_step_at_a_time() {
    let moves = "8 + 8 = 16\nundo\n8/3 = 8/3\n3 - 8/3 = 1\n3 - 8/3\n8 * (1/3)\n8 / (1/3) = 24\n";
    #[rustfmt::skip]
    assert_says(&piped(ONE_HAND, moves), &[
        "In hand: 3 3 16", "In hand: ", "8/3\n",
        "  3 - 8/3 = 1\n            ^\nNot yet: step 2 makes 1/3, not 1.",
        "In hand: 8 1/3", "Not yet: that makes 8/3, not 24.", "Right", "1 of 1",
    ]);
}

#[test]
fn the_rules_are_stated_and_kept() {
    let krypto = piped("play --game krypto", "");
    assert_says(&krypto, &["every number once", "whole number from 0", "Hand 1"]);
    let fours = piped("play -n 1 -g four-fours --size 2 -t 26", "4! = 24\n√4 = 2\n24 + 2\n");
    assert_says(&fours, &["+ - * / ^", "sqrt(4)", "In hand: 4 24", "Right"]);
}

#[test]
fn a_seed_keeps_its_krypto_deals() {
    let dealt = numgame("generate -g krypto -n 1 --seed 5").stdout;
    let (hand, _) = dealt.split_once(" = ").unwrap();
    assert_says(&piped("play -g krypto --seed 5", ""), &[hand]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_score() {
    use crate::run::{ask, command, finish};

    let mut child = command("play").spawn().unwrap();
    ask(&mut child, "skip\n");
    while !ask(&mut child, "").starts_with("Hand 2") {}
    // Waiting would close the pipe, and so end the game in the usual way.
    let _open = child.stdin.take();
    let mut kill = std::process::Command::new("kill");
    kill.args(["-INT", &child.id().to_string()]).status().unwrap();
    let run = finish(child);
    assert_eq!((run.stdout.trim(), run.code), ("You solved 0 of 1.", 3));
}

#[test]
fn q_quits() {
    let run = piped("play --seed 3", "q\n1 + 1\n");
    assert!(run.stdout.ends_with("You solved 0 of 0.\n") && !run.stdout.contains("Not yet"));
}
