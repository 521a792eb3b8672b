//! How late a search can be for its time limit: a seeded sweep of rules, commands and hands.

use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use crate::inputs::{Dealer, spaced};
use crate::measure::numgame;

const RUNS: usize = 600;
const LIMIT: Duration = Duration::from_millis(50);
/// A run that is this late is ended.
const PATIENCE: Duration = Duration::from_secs(5);

/// Each run takes an option from some of these lists.
const RULES: &[&[&str]] = &[
    &["--goal at-most", "--goal nearest", "--goal exact"],
    &["--use any", "--use any", "--use repeat"],
    &["--intermediates integers", "--intermediates non-negative", "--intermediates positive"],
    &[
        "--ops=+",
        "--ops=-",
        "--ops=*",
        "--ops=/",
        "--ops=+-",
        "--ops=+*",
        "--ops=*/",
        "--ops=-/",
        "--ops=+-*",
        "--ops=+-*/^",
        "--ops=+*|",
    ],
    &["--in-order", "--in-order", "--concat", "--concat --any-order", "--with-ops=+-**/"],
    &["--no-brackets", "--no-brackets", "--left-to-right", "--max-brackets 1"],
    &["--negation", "--negation", "--negation", "--sqrt", "--factorial", "--max-step 5000"],
    &["-j1", "-j4"],
];

pub fn table() {
    let (mut dealer, mut runs, mut stopped) = (Dealer::new(), Vec::new(), 0);
    while runs.len() < RUNS {
        let arguments = format!("{} --time-limit {}ms", command(&mut dealer), LIMIT.as_millis());
        let (time, code) = run(&arguments);
        // Rules that have no meaning together are refused, and do not count.
        if code != Some(2) {
            stopped += usize::from(code == Some(3));
            runs.push((time.saturating_sub(LIMIT), arguments));
        }
    }
    runs.sort();
    println!("{RUNS} runs, of which the limit of {LIMIT:?} stopped {stopped}.\n");
    println!("| Late by | Arguments |\n|---|---|");
    for (late, arguments) in runs.iter().rev().take(5) {
        println!("| {} ms | `{arguments}` |", late.as_millis());
    }
}

fn command(dealer: &mut Dealer) -> String {
    let size = *dealer.pick(&[6, 7, 8, 9, 10, 12, 14, 17, 20, 26, 33, 48, 64]);
    let cards =
        dealer.pick(&[0..=9, 1..=3, 1..=13, 1..=100, -20..=20, 1..=1_000_000_000_000]).clone();
    let (hand, digits) = (spaced(&dealer.hand(size, cards)), dealer.number(1..=18));
    let target = dealer.number(0..=10i64.pow(digits as u32)) * dealer.pick(&[1, 1, 1, -1]);
    let mut command = match dealer.number(0..=11) {
        0..=3 => format!("{hand} --target={target} -w"),
        4 => format!("{hand} --target={target} --count"),
        5 => format!("{hand} --target={target} --difficulty"),
        6 => format!("reach {hand}"),
        7 => format!("reach {hand} --range 1..{} -w", dealer.pick(&[30, 100_000])),
        8 => format!("reach {hand} --first-gap"),
        9 => format!("check {hand} --target={target} --expr impossible"),
        10 => format!("generate --size {size} --from 1..100 -t 1..1000000 -n 1000 --seed 1"),
        _ => format!("census --size {} --from 1..9 -t 1..1000", size.min(12)),
    };
    for options in RULES {
        if dealer.number(0..=2) == 0 {
            command = format!("{command} {}", dealer.pick(options));
        }
    }
    command
}

/// The time that a run took, and its exit code.
fn run(arguments: &str) -> (Duration, Option<i32>) {
    let started = Instant::now();
    let mut child =
        numgame(arguments, None).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
    let time = started.elapsed();
    child.kill().unwrap();
    let output = child.wait_with_output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        !complaint.contains("internal error") && !complaint.contains("panicked"),
        "{arguments}: {complaint}"
    );
    (time, output.status.code())
}
