//! Pipes that are slow, stay open, or close early.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use crate::run::{ask, command, finish, piped};

#[test]
fn answers_each_row_while_the_pipe_is_open() {
    let json = "{\"nums\": [13, 7, 5, 2], \"target\": 33}\n";
    for arguments in ["", if cfg!(unix) { "-i /dev/stdin" } else { "-i -" }] {
        for (header, row) in
            [("", "13 7 5 2 = 33\n"), ("nums,target\n", "13 7 5 2,33\n"), ("", json)]
        {
            let mut child = command(arguments).spawn().unwrap();
            assert_eq!(ask(&mut child, &format!("{header}{row}")), "34");
            assert_eq!(ask(&mut child, row), "34");
            assert_eq!(finish(child).code, 0);
        }
    }
}

#[test]
fn a_pause_changes_nothing() {
    for (before, after) in [
        ("My levels\n", "nums,target\n13 7 5 2,33\n"),
        ("{\"nums\": [1, 2], \"target\": 3}\n", "{\"id\": 7, \"nums\": [1, 2], \"target\": 3}\n"),
    ] {
        let mut child = command("--format csv").spawn().unwrap();
        for part in [before, after] {
            child.stdin.as_mut().unwrap().write_all(part.as_bytes()).unwrap();
            sleep(Duration::from_millis(300));
        }
        let (paused, at_once) = (finish(child), piped("--format csv", [before, after].concat()));
        assert_eq!((paused.stdout, paused.code), (at_once.stdout, 0));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit_but_never_a_pass() {
    for (arguments, row, code) in [
        ("", "1 2 = 3\n", 0),
        ("-e", "1 2 = 3\n", 141),
        ("check", "1 2 = 3 | 1+2\n", 141),
        ("audit -", "1 2 = 3\n", 141),
    ] {
        let mut child = command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.as_mut().unwrap().write_all(row.as_bytes()).unwrap();
        let run = finish(child);
        assert_eq!((run.stderr.as_str(), run.code), ("", code), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let child = command("1 2 -t 3").stdout(full).spawn().unwrap();
    finish(child).assert_refused("No space left");
}
