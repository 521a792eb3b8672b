//! Batches: their formats, their order, their bad rows and their pipes.

use std::io::Write;

use crate::run::{ask, command, finish, numgame, piped};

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
fn binary_files_are_named() {
    piped("", b"PAR1\x15\x04\x15\0\0\0").assert_refused("Parquet");
    piped("", b"\x1f\x8b\x08\0\0\0\0\0").assert_refused("gzip");
}

#[test]
fn keeps_the_order_on_every_thread() {
    let sums: Vec<_> = (0..60_000).map(|n| (n + 1).to_string()).collect();
    let rows: String = (0..60_000)
        .map(|n| format!("{n} 1 = {}\n", n + 1))
        .collect();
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
fn answers_each_row_while_the_pipe_is_open() {
    let json = "{\"nums\": [13, 7, 5, 2], \"target\": 33}\n";
    for (first, next) in [
        ("13 7 5 2 = 33\n", "13 7 5 2 = 33\n"),
        ("nums,target\n13 7 5 2,33\n", "13 7 5 2,33\n"),
        (json, json),
    ] {
        let mut child = command("").spawn().unwrap();
        assert_eq!(ask(&mut child, first), "34");
        assert_eq!(ask(&mut child, next), "34");
        assert_eq!(finish(child).code, 0);
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let mut child = command("").spawn().unwrap();
    drop(child.stdout.take());
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(b"1 2 = 3\n").unwrap();
    let run = finish(child);
    assert_eq!((run.stderr.as_str(), run.code), ("", 0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let child = command("1 2 -t 3").stdout(full).spawn().unwrap();
    finish(child).assert_refused("No space left");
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
