//! Batches: their formats, their order, their bad rows and their own fields.

use crate::run::{command, numgame, piped};

#[test]
fn every_form_of_a_file_gives_the_same_answers() {
    let table = "Numbers,Target\r\n13 7 5 2,33\r\n\"1,2,3,4\",100\r\n";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 9] = [
        "13 7 5 2 = 33\n\n# note\n1, 2, 3, 4 -> 100".into(),
        "```\n13 7 5 2 = 33\n// note\n1 2 3 4 = 100\n```\n".into(),
        table.into(),
        utf16(&format!("\u{feff}{table}")),
        "My levels\n\nn1;n2;n3;n4;goal\n13;7;5;2;33\n;;;;\n1;2;3;4;100\n".into(),
        "nums\toutput\r[13, 7, 5, 2]\t33\r[1, 2, 3, 4]\t100\r".into(),
        r#"{"nums":[13,7,5,2],"target":33}{"input":"1 2 3 4","target":"100"}"#.into(),
        "[\n{\"nums\": [13,7,5,2],\n\"target\": 33},\n{\"nums\": [1,2,3,4], \"target\": 1e2}]"
            .into(),
        "```json\n{\"nums\":[13,7,5,2],\"target\":33}\n{\"nums\":[1,2,3,4],\"target\":100}\n```"
            .into(),
    ];
    for file in files {
        let run = piped("", &file);
        let shown = String::from_utf8_lossy(&file);
        assert_eq!((run.lines(), run.code), (vec!["34", "-1"], 0), "{shown}");
    }
}

#[test]
fn a_bad_row_keeps_its_place() {
    let too_long = "1".repeat((16 << 20) + 1);
    let run = piped("-e", format!("1 2 = 3\n1 y = 3\n{too_long}\n1 2 = 9\n"));
    assert_eq!(run.lines(), ["3", "error", "error", "-1"]);
    run.assert_refused("line 2: `y`");
    run.assert_refused("16 MiB");
}

#[test]
fn a_bad_row_with_a_hash_is_no_comment() {
    for (file, cause) in [
        ("a,b,target\n#DIV/0!,2,3\n# note\n1,2,3\n", "`#DIV/0!`"),
        ("id,numbers,target\n#1,1 y,3\n#2,1 2,3\n", "`y`"),
        ("#N/A 2 = 3\n1 2 = 3\n", "`#N/A`"),
        ("1 #REF! = 3\n1 2 = 3 # note\n", "`#REF!`"),
    ] {
        let run = piped("", file);
        assert_eq!(run.lines(), ["error", "3"], "{file}");
        run.assert_refused(cause);
    }
}

#[test]
fn a_row_without_a_target_names_both_fixes() {
    let run = piped("", "13 7 5 2 33\n");
    run.assert_refused("--target-last");
    run.assert_refused("--target ");
    assert_eq!(piped("--target-last", "13 7 5 2 33\n").stdout, "34\n");
}

#[test]
fn a_file_without_puzzles_says_so() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "numbers,target\n").unwrap();
    let output = command("--input").arg(file.path()).output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("no puzzles"));
}

#[test]
fn keeps_the_order_on_every_thread() {
    let sums: Vec<_> = (0..60_000).map(|n| (n + 1).to_string()).collect();
    let rows: String = (0..60_000).map(|n| format!("{n} 1 = {}\n", n + 1)).collect();
    assert_eq!(piped("-j 4", rows).lines(), sums);
}

#[test]
fn reads_its_own_output() {
    let rows = "name,cards,goal\n\"a, b\",1/2 -3 8,4\n=cmd,-1 -2,3\n";
    let answers = piped("-w", rows).stdout;
    for first in ["json", "csv"] {
        for second in ["json", "csv"] {
            let once = piped(&format!("--format {first}"), rows).stdout;
            let twice = piped(&format!("--format {second}"), once).stdout;
            assert_eq!(piped("-w", &twice).stdout, answers, "{twice}");
        }
    }
    let solved = numgame("generate -n 20 --seed 1 --format csv").stdout;
    assert_eq!(piped("check", solved).lines(), ["valid"; 20]);
}

#[test]
fn text_from_the_input_stays_text() {
    let row = r#"{"note": "=1+2", "nums": [1, 2], "target": 3}"#;
    assert!(piped("--format csv", row).lines()[1].starts_with("'=1+2,"));
    let run = piped("", "1 \x1b[2J 2 = 3\n");
    run.assert_refused("line 1");
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
fn a_numbered_line_is_refused_but_printed_floats_are_cards() {
    let run = piped("--target 24", "1. 3 3 8 8\n[3. 3. 8. 8.]\n3. 3. 8. 8.\n");
    run.assert_refused("may number the line");
    assert_eq!(run.lines(), ["error", "24", "24"]);
}

#[test]
fn a_python_dict_is_named_as_bad_json() {
    piped("", "{'nums': [1, 2], 'target': 3}\n").assert_refused("JSON");
}

#[test]
fn a_rows_own_fields_outlive_a_result_of_the_same_names() {
    let mine = r#""status":"draft","value":99,"expression":"mine","error":"keep me""#;
    for hand in ["nums", "numbers"] {
        let row = format!("{{\"{hand}\":[1,2],\"target\":3,{mine}}}\n");
        let records = piped("--format json", row.repeat(20)).records();
        assert!(records.iter().all(|record| record == &records[0]));
        let own =
            ["input_status", "input_expression", "error", "status"].map(|name| &records[0][name]);
        assert_eq!(own, ["draft", "mine", "keep me", "solved"]);
    }
    let table = "numbers,target,status,value,expression\n1 2,3,draft,99,mine\n";
    assert!(piped("--format csv", table).lines()[1].starts_with("draft,99,mine,1 2,3,solved"));
    let twice = &piped("--format json", "x,x,numbers,target\na,b,1 2,3\n").records()[0];
    assert_eq!([&twice["x"], &twice["x.2"]], ["a", "b"]);
}

#[test]
fn an_earlier_result_is_replaced() {
    let rows = "1 2 = 3 | 1+2\n1 2 = 9 | 1*2\n".repeat(9);
    let good = piped("check --format json", rows).stdout;
    let good = good.replace("{\"numbers\"", "{\"answer\":\"1\",\"numbers\"");
    assert!(!piped("check --format json", good).stdout.contains("input_"));
    for format in ["--format json", "--format csv"] {
        let once = piped(format, "1 2 = 3\n1 2 = 9\n".repeat(20)).stdout;
        assert_eq!(piped(format, &once).stdout, once);
    }
}

#[test]
fn half_a_surrogate_pair_spoils_only_itself() {
    let row = r#"{"nums":[4,6],"target":24,"response":"\ud83d <answer>\n4\u002a6</answer>"}"#;
    assert_eq!(piped("check --extract", row).lines(), ["valid"]);
}

#[test]
fn any_encoding_can_be_named() {
    let table = b"name,nums,target\n\x93\xfa\x96\x7b,1 2,3\n";
    let name = |arguments| piped(arguments, table).records()[0]["name"].clone();
    assert_eq!(name("--format json --encoding shift_jis"), "日本");
    assert_eq!(name("--format json"), "“ú–{");
    piped("--encoding klingon", table).assert_refused("shift_jis");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    piped("", b"\xfd7zXZ\0\0\x04").assert_refused("xz -dc");
    piped("", b"\xff\xfe\0\x001\0\0\0").assert_refused("UTF-32");
}
