//! Files are read as they were meant, or refused with the way out.

use serde_json::json;

use crate::run::piped;

/// Each holds `13 7 5 2 = 33` and nothing else.
const SAME_PUZZLE: [&str; 31] = [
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
    "Numbers 13 7 5 2 Target 33",
    " #1: 13 7 5 2 = 33",
    "# a;b;c;d;goal\n# made today\n13;7;5;2;33",
    r#"{"predictions": [{"nums": [13,7,5,2], "target": 33, "solution": {"nums": [13,7]}}]}"#,
    "| numbers | target |\n|---|---|\n| 13 7 5 2 | 33 |\n",
    "Try these:\n\n| # | Cards | Goal |\n|:-:|---|--:|\n| 1 | `13, 7, 5, 2` | **33** |\n\nGood luck!\n",
    "{\"numbers\":\n [13,7,5,2],\n \"target\":33}",
    r#"{"version": 1, "levels": [{"numbers": [13,7,5,2], "target": 33}]}"#,
    r#"{"target": 33, "hands": [[13,7,5,2]]}"#,
    r#"{"reward_model": {"ground_truth": {"numbers": [13,7,5,2], "target": 33}}}"#,
    r#"{"puzzle": {"numbers": [13,7,5,2], "target": 33}}"#,
    r#"{"nums": [13,7,5,2], "meta": {"nums": [1,2], "target": 33}}"#,
    r#"{"nums": [13,7,5,2], "target": 33, "usage": {"input": 9, "output": 5}}"#,
    r#"{"truth": "{\"numbers\": [13,7,5,2], \"target\": 33}"}"#,
    r#"{"numbers": [13,7,5,2], "target": 33, "loss": [NaN, -Infinity], "note": "NaN"}"#,
    "n1,n2,n3,n4,target,percentile,discard\n13,7,5,2,33,90,4\n",
    "Puzzles\n\nnumbers,target\n13 7 5 2,33\n",
    "# a,b,c,d,target\n1.3e+01,7.0e+00,5.0e+00,2.0e+00,3.3e+01\n",
    "# a b c d target\n13 7 5 2 33\n",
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
    assert_eq!(piped("", "a,b,target\n\"2,500\",\"0,5\",1 250\n").stdout, "1250\n");
    assert_eq!(piped("-t 33 --input-format csv", "0,1,2,3\n13,7,5,2\n").stdout, "34\n");
    assert_eq!(piped("-t 6 --input-format lines", "0,1,2,3\n").stdout, "6\n");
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
        (r#"{"puzzle": 7, "input": "13 7 5 2", "target": 33}"#, "--numbers-field"),
        (
            &"{\"a\": {\"nums\": [1,2]}, \"b\": {\"nums\": [3,4]}}\n".repeat(2),
            "`a.nums` and `b.nums`",
        ),
        (&"{\"gold\": [[3, 8], [4, 6]]}\n".repeat(2), "--numbers-field"),
        (r#"{"numbers": [4, 6], "target": NaN}"#, "`NaN`"),
        ("0,1,2,3\n13,7,5,2\n", "--input-format csv"),
        ("# w,x,y,target\n1,2,3,6\n", "--numbers-field"),
        ("Karte,Karte,Ziel\n4,6,24\n", "--numbers-field"),
        ("1,1,1,2,,1,1,1,2\n", "more than one hand"),
        ("n1,n2,,n1,n2\n4,6,,3,8\n", "--numbers-field"),
        ("cards,target,,cards,target\n4 6,24,,3 8,24\n", "equally likely"),
        ("n1,n2,n3,target\n4,6,24\n", "fewer cells"),
        ("name,a,b,target\nTotal,9,9,18\n", "totals"),
        ("a;b;target\n2.500;2;5\n", "thousands"),
        ("(1) 3 3 8 8", "more than one hand"),
        ("hand 99\nhand 100\n", "`hand`"),
        ("levels:\n  - numbers: [13, 7, 5, 2]\n    target: 33\n", "YAML"),
        ("first:\n  cards: [13, 7, 5, 2]\n", "YAML"),
        ("[[levels]]\nnumbers = [13, 7, 5, 2]\ntarget = 33\n", "TOML"),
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

#[test]
fn every_object_with_a_hand_is_a_row_at_any_depth() {
    let level = |sum: u32| json!({"nums": [1, sum - 1], "target": sum});
    let world = |sum: u32| json!({"levels": [level(sum)], "name": "w", "owners": [{"id": 1}]});
    for document in [
        json!({"easy": [level(3)], "hard": [level(4), level(5)]}),
        json!({"cards": 2, "goal": "have fun", "worlds": [world(3), world(4), world(5)]}),
        json!([world(3), world(4), world(5)]),
        json!({"a": level(3), "b": level(4), "c": {"d": level(5)}, "meta": {"version": 1}}),
        json!({"easy": ["1 2 = 3"], "hard": ["1 3 = 4", "1 4 = 5"]}),
        json!({"grid": [[0, 1], [1, 0]], "hands": ["1 2 = 3", "1 3 = 4", "1 4 = 5"], "tags": ["set 1"]}),
        json!({"grid": [[0, 1], [1, 0]], "boss": level(3), "levels": [[level(4)], [level(5)]]}),
        json!([{"nums": [1, 2], "target": 3, "unlocks": [level(4)]}, level(5)]),
        json!([{"copy": {"nums": [1, 2]}, "reward": {"truth": level(3)}}, level(4), level(5)]),
        json!({"a": {"hands": [[1, 2]], "target": 3}, "b": {"levels": [{"nums": [1, 3]}, level(5)], "target": 4}}),
    ] {
        for text in [format!("{document}"), format!("{document:#}")] {
            let run = piped("-e", &text);
            assert_eq!((run.lines(), run.code), (vec!["3", "4", "5"], 0), "{text}\n{}", run.stderr);
        }
    }
}

#[test]
fn a_document_skips_nothing_that_may_be_a_row_or_bind_one() {
    let sound = r#"{"nums": [4, 6]}"#;
    for (members, cause) in [
        (format!(r#""levels": [{{"nmus": [3, 8]}}, {sound}]"#), "no field holds the numbers"),
        (format!(r#""a": {sound}, "b": {{"nmus": [3, 8]}}, "c": [{sound}]"#), "no field holds"),
        (format!(r#""config": {{"target": 10}}, "levels": [{sound}]"#), "belongs to no hand"),
        (format!(r#""levels": [{sound}], "targets": [10]"#), "belongs to no hand"),
        (format!(r#""ops": "+-", "levels": [{sound}]"#), "--no-rules-field"),
    ] {
        let run = piped("-e -g 24", format!("{{\n{members}}}"));
        assert!(run.stdout.contains("24 = 4 * 6"), "{members}");
        run.assert_refused(cause);
    }
}

#[test]
fn a_line_of_json_lines_is_one_row_the_first_like_the_others() {
    let rows = "{\"gold\": [[3, 8], [24]]}\n".repeat(2);
    assert_eq!(piped("-t 24 --numbers-field gold.0", rows).lines(), ["24"; 2]);
    for hand in [r#""nums": [3, 8]"#, r#""task": {"nums": [3, 8]}"#] {
        let rows = format!("{{{hand}, \"examples\": [{{\"nums\": [1, 2]}}]}}\n").repeat(2);
        assert_eq!(piped("-t 24", rows).lines(), ["24"; 2]);
    }
}

#[test]
fn columns_without_a_header_are_named_by_number() {
    let table = "heat A;13,7,5,2;33\nheat B;1,2,3,4;100;no\n";
    let records = piped("--numbers-field 2 --target-field 3 --format json", table).records();
    assert_eq!(
        json!([records[0]["value"], records[1]["1"], records[1]["4"]]),
        json!([34, "heat B", "no"])
    );
    assert_eq!(piped("--numbers-field 2,3 -t 6", "x,2,3\ny,1,6\n").lines(), ["6", "6"]);
}

#[test]
fn a_comment_is_no_header_and_a_census_has_no_target() {
    for comment in ["# hit the target exactly", "# cards, in, any, order"] {
        assert_eq!(piped("-t 24", format!("{comment}\n3, 3, 8, 8\n")).stdout, "24\n", "{comment}");
    }
    // The last 8 may be the target.
    piped("-t 24", "# numbers, target\n3, 3, 8, 8\n").assert_refused("more cells than the header");
    for format in ["json", "csv"] {
        let census = piped(&format!("census --size 2 --from 4..4 --by hand --format {format}"), "");
        assert_eq!(piped("-t 16", census.stdout).stdout, "16\n");
    }
}

#[test]
fn under_the_header_of_pandas_a_row_that_counts_from_zero_is_a_row() {
    let run = piped("-t 24", ",0,1,2,3\n0,1,2,3,4\n1,1,1,1,1\n");
    assert_eq!(run.stdout, "24\n-1\n");
}
