//! Searches that a limit or Ctrl-C stops.

use crate::run::{command, finish, numgame, piped};

/// Far too large to exhaust, with a target too high to hit by luck.
const ENDLESS: &str = "2 3 5 7 11 13 17 19 23 29 31 37 41 43 -t 1234567890123457";

#[test]
fn a_stopped_search_gives_its_best_but_no_value() {
    let run = numgame(&format!("{ENDLESS} --memory-limit 20M -e --format json"));
    let record = &run.records()[0];
    assert_eq!((record["status"].as_str(), run.code), (Some("stopped"), 3));
    assert!(record["value"].is_null());
    assert!(record["best"].as_u64() > Some(1_234_567_890_123_457), "{record}");
}

#[test]
fn the_rows_after_a_stopped_one_are_solved() {
    for limit in ["--time-limit 0.2s", "--memory-limit 20M"] {
        let run = piped(limit, format!("{ENDLESS}\n13 7 5 2 = 33\n"));
        assert_eq!((run.lines(), run.code), (vec!["stopped", "34"], 3));
    }
}

#[test]
fn a_bad_row_wins_over_a_stopped_one() {
    let run = piped("--time-limit 0.1s", format!("{ENDLESS}\n1 y = 3\n"));
    assert_eq!((run.lines(), run.code), (vec!["stopped", "error"], 2));
}

#[test]
fn limits_hold_for_every_command() {
    for arguments in [
        "reach 2 3 5 7 11 13 17 19 23 29 31 37 --count",
        "2 3 5 7 11 13 17 19 23 29 31 37 -t 24 --count",
        "check 2 3 5 7 11 13 17 19 23 29 31 37 41 43 -t 1234567890123457 --expr -1",
        "census --size 9 --from 1..50",
        "generate --size 12 --from 1..99 -t 1234567890123457 --unsolvable --seed 1",
    ] {
        let run = numgame(&format!("{arguments} --time-limit 0.1s"));
        assert_eq!(run.code, 3, "{arguments}: {}", run.stderr);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_rows() {
    use crate::run::ask;

    let mut child = command("").spawn().unwrap();
    assert_eq!(ask(&mut child, "13 7 5 2 = 33\n"), "34");
    assert_eq!(ask(&mut child, &format!("1 2 = 3\n{ENDLESS}\n")), "3");
    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", &format!("kill -INT {}", child.id())]);
    assert!(kill.status().unwrap().success());
    assert_eq!(finish(child).code, 3);
}

#[test]
fn a_row_that_fits_in_memory_alone_finishes_on_any_thread_count() {
    let rows = "3 7 11 19 23 31 43 = 24\n".repeat(8);
    let alone = piped("--count --memory-limit 20M -j 1", &rows);
    let together = piped("--count --memory-limit 20M -j 8", &rows);
    assert_eq!((together.stdout, together.code), (alone.stdout, 0));
}

#[test]
fn the_time_limit_holds_while_exclusions_are_read() {
    let mut child = command("generate --exclude - --time-limit 0.1s").spawn().unwrap();
    let _open_pipe = child.stdin.take();
    assert_eq!(finish(child).code, 3);
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_memory_limit_respects_ulimit() {
    for limit in ["-v 300000", "-d 60000"] {
        let script = format!("ulimit {limit}; exec {} {ENDLESS} 2>&1", crate::run::BINARY);
        let run = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(run.status.code(), Some(3), "{}", String::from_utf8_lossy(&run.stdout));
    }
}
