//! One puzzle, given as arguments.

use serde_json::json;

use crate::run::{among, numgame, piped};

#[test]
fn minus_one_means_none_only_where_it_cannot_be_an_answer() {
    assert_eq!(numgame("1 2 3 4 -t 100").stdout, "-1\n");
    assert_eq!(numgame("1 2 3 4 -t 100 -w").stdout, "-1\n");
    assert_eq!(numgame("1 2 -t -1 -w").stdout, "-1 = 1 - 2\n");
    let status =
        |puzzle| numgame(&format!("{puzzle} --format json")).records()[0]["status"].clone();
    assert_eq!([status("1 2 -t -1"), status("1 2 -t 100")], ["solved", "none"]);
    assert_eq!(numgame("-5 -t -4").stdout, "No solution found\n");
    assert_eq!(numgame("1 1 1 1 --game 24").stdout, "No solution found\n");
}

#[test]
fn reads_cards_fractions_and_negative_numbers() {
    assert_eq!(numgame("a J q K -t 37 --goal exact").stdout, "37\n");
    assert_eq!(numgame("-1/2 -0.25 -t 2.0").stdout, "2\n");
}

#[test]
fn writes_huge_values_in_full() {
    let huge = format!("1{}", "0".repeat(99));
    let run = numgame(&format!("{huge} 7 -t {huge} --goal at-most --format json"));
    let value = format!("\"value\":{}3,", "9".repeat(98));
    assert!(run.stdout.contains(&value), "{}", run.stdout);
}

#[test]
fn json_carries_the_witness() {
    let expected = json!({
        "numbers": [13, 7, 5, 2], "target": 33,
        "status": "solved", "value": 34, "expression": "13 + 7 * (5 - 2)", "exact": false,
    });
    let run = numgame("13 7 5 2 -t 33 --format json");
    assert_eq!(run.records(), [expected]);
}

#[test]
fn a_missed_target_fails_only_on_request() {
    assert_eq!(numgame("13 7 5 2 -t 33").code, 0);
    assert_eq!(numgame("13 7 5 2 -t 33 -e").code, 1);
    assert_eq!(numgame("13 7 5 2 -t 34 -e").code, 0);
}

#[test]
fn the_witness_is_the_same_on_any_thread_count() {
    let puzzle = "3 7 11 19 23 31 43 47 50 -t 987654321 -w";
    let alone = numgame(&format!("{puzzle} -j 1")).stdout;
    assert!(alone.contains(" = "));
    assert_eq!(numgame(&format!("{puzzle} -j 3")).stdout, alone);
}

#[test]
fn mistakes_are_named_with_their_fix() {
    numgame("1 2 x3 -t 6").assert_refused("`x3` is not a number");
    numgame("1 2 3").assert_refused("--target");
    numgame("1 2 3 -t 2.5").assert_refused("--goal exact");
    numgame("1/0 2 -t 2").assert_refused("zero");
    numgame("chekc 1 2 -t 3").assert_refused("check");
    numgame("1 2 -t 3 --game countdwn").assert_refused("'countdown'");
    numgame(&format!("{} -t 1", "1 ".repeat(65))).assert_refused("64");
}

#[test]
fn the_first_few_missed_rows_are_named_in_order() {
    let run = piped("-e -j 3", "1 2 = 3\n1 2 = 4\n".repeat(3000));
    let named = [2, 4, 6, 8, 10].map(|line| format!("line {line}: 1 2 cannot make 4\n"));
    assert_eq!((run.stderr, run.code), (named.concat() + "and 2995 more\n", 1));
}

#[test]
fn digits_that_run_together_get_a_hint() {
    assert!(numgame("3388 -g 24").stderr.contains("--digits"));
    assert_eq!(numgame("3388 -g 24 --digits").stderr, "");
}

#[test]
fn a_file_may_be_named_like_a_command() {
    assert_eq!(among(&[("man", "4 6 = 24")], "-wi man").stdout, "24 = 4 * 6\n");
}
