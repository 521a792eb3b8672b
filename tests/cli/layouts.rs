//! Files are read as they were meant, or refused with the way out.

use crate::run::piped;

/// Each holds `13 7 5 2 = 33` and nothing else.
const SAME_PUZZLE: [&str; 22] = [
    "Puzzle,n1,n2,n3,n4,Target\n1,13,7,5,2,33\n",
    "Hand,Card 1,Card 2,Card 3,Card 4,Goal\nfirst,13,7,5,2,33\n",
    "Numbers,,,,Target\n13,7,5,2,33\n",
    "number,number.1,number.2,number.3,target\n13,7,5,2,33\n",
    "a,b,c,d,e,target\n13,7,5,2,,33\n",
    "Week 3, set 2\nnumbers,target\n13 7 5 2,33\n",
    "1) 13 7 5 2 = 33",
    "Puzzle 1: 13 7 5 2 = 33",
    "Target: 33 | Numbers: [13  7  5  2]",
    "Numbers: 13, 7, 5, 2; Goal: 33",
    "33: 13 7 5 2",
    "| numbers | target |\n|---|---|\n| 13 7 5 2 | 33 |\n",
    "Try these:\n\n| # | Cards | Goal |\n|:-:|---|--:|\n| 1 | `13, 7, 5, 2` | **33** |\n\nGood luck!\n",
    "{\"numbers\":\n [13,7,5,2],\n \"target\":33}",
    r#"{"version": 1, "levels": [{"numbers": [13,7,5,2], "target": 33}]}"#,
    r#"{"target": 33, "hands": [[13,7,5,2]]}"#,
    r#"{"reward_model": {"ground_truth": {"numbers": [13,7,5,2], "target": 33}}}"#,
    r#"{"puzzle": {"numbers": [13,7,5,2], "target": 33}}"#,
    r#"{"nums": [13,7,5,2], "meta": {"nums": [1,2], "target": 33}}"#,
    r#"{"nums": [13,7,5,2], "target": 33, "usage": {"input": 9, "output": 5}}"#,
    r#"{"puzzle": 7, "input": "13 7 5 2", "target": 33}"#,
    r#"["13 7 5 2 = 33"]"#,
];

#[test]
fn every_layout_gives_the_same_puzzle() {
    for file in SAME_PUZZLE {
        let run = piped("--format json", file);
        let read = Vec::from_iter(
            run.records().iter().map(|row| format!("{} {}", row["numbers"], row["target"])),
        );
        assert_eq!((read, run.code), (vec!["[13,7,5,2] 33".into()], 0), "{file}");
    }
}

#[test]
fn every_card_column_counts() {
    let table = "a,b,c,d,e,f,g,h,i,target\n1,1,1,1,1,1,1,1,100,108\n";
    assert_eq!(piped("--ops=+", table).stdout, "108\n");
    assert_eq!(piped("-t 33", ",0,1,2,3\n0,13,7,5,2\n").stdout, "34\n");
}

#[test]
fn two_fair_readings_are_refused_with_the_way_out() {
    for (file, way_out) in [
        ("a,b,c,d,x,target\n13,7,5,2,9,33\n", "--numbers-field"),
        ("numbers,numbers2,target\n13 7,5 2,33\n", "`numbers2`"),
        ("numbers,,target\n13 7 5,2,33\n", "--numbers-field"),
        ("cards,Bonus card,target\n13 7 5,2,33\n", "`Bonus card`"),
        ("numbers,n1,n2,target\n13 7,5,2,33\n", "different hands"),
        ("Puzzle,first,second,target\n1,13,7,20\n", "--numbers-field"),
        (r#"{"puzzle": 7, "meta": {"nums": [1,2], "target": 3}}"#, "--numbers-field"),
        (r#"{"input": "Use 1 and 2 to make 3", "meta": {"nums": [1,2]}}"#, "--numbers-field"),
        (r#"{"a": {"nums": [1,2]}, "b": {"nums": [3,4]}}"#, "`a.nums` and `b.nums`"),
        (r#"{"easy": [[1,2]], "hard": [[3,4]]}"#, "several lists"),
        ("25 40 = 1.000", "thousands"),
        ("7\t13 7 5 2", "--target-last"),
        ("33: 13 7 5 2", "might number the row"),
        ("Numbers (13 7 5 2) | Target (33)\n", "line 1"),
        ("Make 33 from 13 7 5 2\n", "line 1"),
    ] {
        let run = piped("--target 24", file);
        assert!(run.lines().iter().all(|line| *line == "error"), "{file}");
        run.assert_refused(way_out);
    }
}

#[test]
fn a_flag_beats_a_guess() {
    let row = r#"{"input": "7,5,3,32", "output": "7*5=35,35-3=32"}"#;
    assert_eq!(piped("--target-last", row).stdout, "32\n");
    piped("", row).assert_refused("--target-last");
    let table = "numbers,numbers2,target\n13 7,5 2,20\n";
    assert_eq!(piped("--numbers-field numbers", table).stdout, "20\n");
}

#[test]
fn rows_of_one_file_may_differ_in_shape() {
    let rows = r#"{"puzzle": "1 2", "target": 3}
        {"puzzle": {"nums": [1, 3]}, "target": 4}
        {"puzzle": [1, 2
        {"puzzle": [1, 4], "target": 5}
    "#;
    let rows = rows.replace("    ", "").repeat(30);
    assert_eq!(piped("", rows).lines(), ["3", "4", "error", "5"].repeat(30));
}

#[test]
fn json_that_is_cut_short_keeps_its_rows_and_fails() {
    for opening in ["[", "{\"levels\": ["] {
        let run = piped("", format!("{opening}{{\"nums\": [1, 2], \"target\": 3}},"));
        assert_eq!(run.lines()[0], "3");
        run.assert_refused("cut short");
    }
}

#[test]
fn a_comment_starts_no_paragraph() {
    assert_eq!(piped("--all --goal exact", "# note\n4 6 = 24\n").stdout, "24 = 4 * 6\n");
}
