//! `moves`, labels, faulty rows, and the fields that programs read.

use serde_json::json;

use crate::run::{among, numgame, piped};

#[test]
fn moves_are_listed_as_text_or_records() {
    let lines = ["4 + 6 = 10 (left: 10)  # out of reach", "4 * 6 = 24 (left: 24)"];
    assert_eq!(numgame("moves 4 6 -g 24 --ops=+*").lines(), lines);
    let records =
        piped("moves --ops=/ --format json", r#"{"id": 1, "nums": [8, 3, 3], "target": 8}"#);
    let shown = |record: &serde_json::Value| {
        json!([record["id"], record["step"], record["left"], record["reachable"]])
    };
    assert_eq!(
        Vec::from_iter(records.records().iter().map(shown)),
        [
            json!([1, "8 / 3 = 8/3", ["8/3", 3], false]),
            json!([1, "3 / 8 = 3/8", ["3/8", 3], true]),
            json!([1, "3 / 3 = 1", [1, 8], true]),
        ]
    );
    numgame("moves 1 2 3 -g century").assert_refused("--concat");
}

#[test]
fn labels_are_objects_in_json_and_one_cell_in_csv() {
    let row = "4 5 6 10 = 24 | 10 - 4 = 6, 5 * 6 = 31";
    let steps = json!([
        {"step": "10 - 4 = 6", "legal": true, "left": [5, 6, 6], "reachable": true},
        {"step": "5 * 6 = 31", "legal": false, "left": null, "reachable": null},
    ]);
    let run = piped("check --label-steps --format json", row);
    assert_eq!((&run.records()[0]["steps"], run.code), (&steps, 1));
    assert_eq!(run.records()[0]["first_bad_step"], 2);
    let csv = piped("check --label-steps --format csv", row).stdout;
    assert!(csv.contains(r#","[{""step"":""10 - 4 = 6"","#), "{csv}");
}

#[test]
fn a_limit_leaves_a_label_null_and_says_so() {
    let row = "101 103 107 109 113 127 131 137 139 149 151 157 163 = 1000000000000000009 | 101 + 103 = 204";
    let run = piped("check --label-steps --format json --time-limit 50ms", row);
    assert_eq!((&run.records()[0]["steps"][0]["reachable"], run.code), (&json!(null), 3));
}

#[test]
fn figures_combine_in_a_record_but_not_in_text() {
    let record = &numgame("1 2 3 4 -g 24 --steps --left --all --count --difficulty --format json")
        .records()[0];
    let steps = ["1 + 3 = 4 (left: 2 4 4)", "2 + 4 = 6 (left: 4 6)", "4 * 6 = 24 (left: 24)"];
    assert_eq!(
        json!([record["exact"], record["steps"], record["count"], record["difficulty"]]),
        json!([true, steps, 3, 2.6])
    );
    assert_eq!(record["solutions"].as_array().unwrap().len(), 3);
    numgame("1 2 3 4 -g 24 --steps --count").assert_refused("--format json");
}

#[test]
fn a_count_is_for_the_target_unless_a_goal_is_named() {
    assert_eq!(numgame("3 4 5 -t 18 --count").stdout, "0\n");
    assert_eq!(numgame("3 4 5 -t 18 --count --goal at-least").stdout, "1\n");
    assert_eq!(numgame("3 4 5 -t 18 --difficulty").stdout, "No solution found\n");
}

#[test]
fn scores_come_without_a_filter() {
    let mut scored = numgame("generate -n 20 --seed 1 --format json --difficulty").records();
    assert!(
        scored.iter_mut().all(|it| it
            .as_object_mut()
            .unwrap()
            .remove("difficulty")
            .unwrap()
            .is_f64())
    );
    assert_eq!(scored, numgame("generate -n 20 --seed 1 --format json").records());
}

#[test]
fn every_faulty_row_is_named() {
    let train = "1 1 = 24\n".repeat(7) + "\n3 8 = 24\n3 x = 1\n";
    let files = [("a.txt", &*train), ("b.csv", "nums,target\n4 6,24\n8 3,24\n")];
    let run = among(&files, "audit a.txt b.csv --rows --format csv");
    let lines = run.lines();
    assert_eq!(
        lines[..3],
        [
            "file,row,line,numbers,target,fault",
            "a.txt,0,1,1 1,24,unsolvable",
            "a.txt,1,2,1 1,24,duplicate"
        ]
    );
    assert_eq!(
        (&lines[8..], run.code),
        (&["a.txt,8,10,,,error", "b.csv,1,3,8 3,24,leaked"][..], 2)
    );
}
