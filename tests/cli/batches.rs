//! Batches: their formats, their order, their bad rows and their own fields.

use crate::run::{among, command, finish, numgame, piped};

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
    piped("--encoding klingon", table).assert_refused("shift_jis");
}

#[test]
fn text_that_is_not_valid_is_never_guessed_at() {
    let table = b"name,nums,target\n# caf\xe9\n\x81 ,1 2,3\nok,1 2,3\n";
    for arguments in ["", "--encoding shift_jis"] {
        let run = piped(arguments, table);
        assert_eq!(run.lines(), ["error", "3"]);
        run.assert_refused("line 3: the text is not valid; name its encoding, as in --encoding");
    }
    let unmarked = Vec::from_iter("1 2 = 3\n".encode_utf16().flat_map(u16::to_le_bytes));
    piped("", &unmarked).assert_refused("utf-16le");
    assert_eq!(piped("--encoding utf-16le", &unmarked).stdout, "3\n");
    assert_eq!(piped("--encoding shift_jis", "\u{feff}1 2 → 3").stdout, "3\n");
}

#[test]
fn several_files_are_one_batch_and_a_bad_one_loses_no_other() {
    let files = [
        ("a.csv", "id,cards,target\n7,1 2,3\n"),
        ("b.jsonl", "{\"file\": \"mine\", \"nums\": [1, 3], \"target\": 4}\n1 y = 3\n"),
    ];
    let run = among(&files, "-i a.csv absent -i b.jsonl");
    assert_eq!(run.lines(), ["3", "4", "error"]);
    run.assert_refused("cannot read absent");
    run.assert_refused("b.jsonl: line 2");
    let records = among(&files, "-i a.csv b.jsonl --format json").records();
    let names = [&records[0]["file"], &records[1]["file"], &records[1]["input_file"]];
    assert_eq!(names, ["a.csv", "b.jsonl", "mine"]);
    let table = among(&files, "-i a.csv b.jsonl --format csv");
    assert!(
        table.lines()[0].starts_with("file,id,") && table.lines()[0].ends_with(",other_fields")
    );
    assert!(table.lines()[2].starts_with("b.jsonl,,") && table.lines()[2].contains("mine"));
}

#[test]
fn a_verdict_never_passes_on_nothing() {
    for arguments in ["-e", "check", "audit -"] {
        for input in ["", "# nothing\n", "numbers,target,answer\n", "[]"] {
            piped(arguments, input).assert_refused("no puzzles");
        }
    }
    among(&[("a", "1 2 = 3"), ("b", "")], "-e -i a b").assert_refused("cannot read b");
}

#[test]
fn the_output_is_never_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1 2 = 3\n").unwrap();
    let output = std::fs::File::options().append(true).open(&file).unwrap();
    let child = command("--input").arg(file.path()).stdout(output).spawn().unwrap();
    finish(child).assert_refused("also the output");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "1 2 = 3\n");
}

#[test]
fn past_five_errors_of_a_kind_only_their_count_is_shown() {
    let rows = String::from_iter((0..100).map(|nth| format!("1 y{nth} = 3\n")));
    let run = piped("", rows + "1 2\n");
    assert_eq!((run.lines().len(), run.stderr.lines().count()), (101, 7));
    run.assert_refused("line 101: there is no target");
    run.assert_refused("and 95 more like line 5");
}

#[test]
fn csv_keeps_every_key_wherever_it_stands() {
    let rows = r#"{"p": 1, "q": 2, "numbers": [1, 2], "target": 3}
        {"c": NaN, "q": 5, "p": 4, "numbers": [1, 2], "target": 3}"#;
    let table = piped("--format csv", rows);
    assert!(table.lines()[2].starts_with("4,5,1 2,3,"));
    assert!(table.lines()[2].ends_with(r#","{""c"":null}""#));
}

#[test]
fn a_mistake_is_pointed_to_what_was_meant() {
    for (arguments, meant) in [
        ("1 2 -t 3 --json", "--format json"),
        ("1 2 -t 3 --exact", "--goal exact"),
        ("1 2 -t 3 -o out", "> FILE"),
        ("countdown 25 50 -t 75", "--game"),
        ("check levels.csv", "-i"),
        ("check 1 2 -t 3", "--expr"),
        ("1 2 -t x", "an integer such as 24"),
    ] {
        numgame(arguments).assert_refused(meant);
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    piped("", b"\xfd7zXZ\0\0\x04").assert_refused("xz -dc");
    piped("", b"\xff\xfe\0\x001\0\0\0").assert_refused("UTF-32");
}
