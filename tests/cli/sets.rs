//! Puzzle sets: `generate` and `audit`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::run::{among, numgame, piped};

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

fn hands(arguments: &str) -> Vec<Vec<i64>> {
    let records = numgame(&format!("generate --seed 1 --format json {arguments}")).records();
    let hand =
        |record: &serde_json::Value| serde_json::from_value(record["numbers"].clone()).unwrap();
    records.iter().map(hand).collect()
}

#[test]
fn deals_follow_their_options() {
    let sizes = |arguments| BTreeSet::from_iter(hands(arguments).iter().map(Vec::len));
    assert_eq!(sizes("-n 60 --size 2..4"), [2, 3, 4].into());
    assert_eq!(sizes("-n 60 -g countdown-ml"), [3, 4].into());
    assert_eq!(sizes("-n 60 -g countdown-ml --size 3"), [3].into());
    let above =
        |hand: &Vec<i64>, bound| Vec::from_iter(hand.iter().copied().filter(|&card| card > bound));
    assert!(hands("-g countdown --large 2").iter().all(|hand| above(hand, 10).len() == 2));
    let is_single = |high: Vec<i64>| BTreeSet::from_iter(&high).len() == high.len();
    assert!(hands("-n 200 -g krypto --from krypto").iter().all(|hand| is_single(above(hand, 17))));
}

#[test]
fn generated_working_is_a_valid_answer() {
    for format in ["json", "csv"] {
        let set =
            numgame(&format!("generate -g 24 -n 30 --seed 1 --steps --format {format}")).stdout;
        assert_eq!(piped("check --expr-field steps", set).lines(), ["valid"; 30]);
    }
}

#[test]
fn a_filter_on_difficulty_shows_the_score() {
    let set = numgame("generate -g 24 -n 5 --seed 1 --difficulty hard --format json");
    let scores =
        Vec::from_iter(set.records().iter().map(|record| record["difficulty"].to_string()));
    assert_eq!(piped("--difficulty", &set.stdout).lines(), scores);
}

#[test]
fn exclusion_obeys_the_input_options() {
    let files = [("test.jsonl", r#"{"input": "4,3,2,1,24", "mine": "1 2 3 4"}"#)];
    let generate = |options| {
        among(
            &files,
            &format!("generate -g 24 --from 1,2,3,4 -n 1 --seed 1 --exclude test.jsonl {options}"),
        )
    };
    generate("--target-last").assert_refused("besides those excluded");
    generate("--numbers-field mine").assert_refused("besides those excluded");
    assert!(generate("").stderr.contains("excludes nothing"));
}

#[test]
fn excluded_puzzles_count_against_the_memory_limit() {
    let rows = String::from_iter((0..100_000).map(|target| format!("1 2 3 4 = {target}\n")));
    let run = piped("generate --seed 1 --exclude - --memory-limit 10M", rows);
    assert_eq!((run.stdout.as_str(), run.code), ("", 3));
}

const SETS: [(&str, &str); 4] = [
    ("train.txt", "1 2 3 4 = 24\n4 3 2 1 = 24\n1 1 1 1 = 24\n3 3 8 8 = 24\n1 2 3 4 = 10\n"),
    ("test.csv", "nums,target\n8 3 8 3,24\n1 5 5 5,24\n"),
    ("bad.txt", "1 y = 3\n1 2 = 3\n"),
    ("levels.csv", "nums,target,rules\n1 2,3,\n1 2,3,--ops=+\n1 2,3,--ops=*\n2 1,3,--ops +\n"),
];

#[test]
fn an_audit_counts_and_names_each_kind_of_fault() {
    let run = among(&SETS, "audit train.txt test.csv --format json");
    let expected = [
        json!({"file": "train.txt", "rows": 5, "errors": 0, "duplicates": 1, "unsolvable": 1, "leaked": 0, "stopped": 0}),
        json!({"file": "test.csv", "rows": 2, "errors": 0, "duplicates": 0, "unsolvable": 0, "leaked": 1, "stopped": 0}),
    ];
    assert_eq!((&run.records()[..], run.code), (&expected[..], 1));
    let text = among(&SETS, "audit train.txt test.csv").stdout;
    for finding in
        ["line 2: 4 3 2 1 = 24 repeats", "line 3: 1 1 1 1", "line 2: 8 3 8 3 = 24 is in train.txt"]
    {
        assert!(text.contains(finding), "{text}");
    }
    assert_eq!(among(&SETS, "audit test.csv").code, 0);
}

#[test]
fn an_audit_follows_the_rules() {
    let counts = |arguments| {
        let record = &among(&SETS, &format!("audit --format json {arguments}")).records()[0];
        [record["duplicates"].clone(), record["unsolvable"].clone()]
    };
    assert_eq!(counts("train.txt --in-order")[0], 0);
    assert_eq!(counts("levels.csv --rules-field rules"), [1, 1]);
}

#[test]
fn an_audit_goes_on_past_what_it_cannot_read() {
    let run = among(&SETS, "audit absent.txt bad.txt test.csv --format csv");
    assert_eq!(
        run.lines()[1..],
        ["absent.txt,0,1,0,0,0,0", "bad.txt,2,1,0,0,0,0", "test.csv,2,0,0,0,0,0"]
    );
    run.assert_refused("bad.txt: line 1");
}
