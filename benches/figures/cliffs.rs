//! Each goal, and each rule that adds no operator or number, beside the default, for four to nine cards.

use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::inputs::{Dealer, line, rows};
use crate::measure::numgame;

/// A name that is no option changes the hand instead.
const VARIANTS: [&str; 21] = [
    "--goal exact",
    "--goal at-most",
    "--goal nearest",
    "--use any",
    "--intermediates integers",
    "--intermediates non-negative",
    "--intermediates positive",
    "--ops=+-*",
    "--ops=+*/",
    "--with-ops",
    "--in-order",
    "--concat",
    "--no-brackets",
    "--negation",
    "--max-step 1e18",
    "--max-step 100000",
    "--max-brackets 1",
    "--left-to-right",
    "--witness",
    "a negative card",
    "a fraction",
];
/// Each size, and enough hands of it to outweigh starting the command.
const SIZES: [(usize, usize); 6] =
    [(4, 100_000), (5, 10_000), (6, 2_000), (7, 200), (8, 30), (9, 6)];
const CLIFF: f64 = 5.0;
/// A run is given up at this many times the default.
const PATIENCE: f64 = 100.0;

pub fn table() {
    println!("| Times the default | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|---|---|---|---|---|");
    let mut cliffs = Vec::new();
    for variant in VARIANTS {
        print!(
            "| {} |",
            if variant.starts_with('-') { format!("`{variant}`") } else { variant.into() }
        );
        for size in SIZES {
            // A shared machine changes its pace, so the default is timed afresh beside each variant.
            let usual = seconds("", size, f64::INFINITY);
            let ratio = seconds(variant, size, PATIENCE * usual) / usual;
            print!(" {} |", shown(ratio));
            cliffs.extend((ratio > CLIFF).then_some((ratio, variant, size.0)));
        }
        println!();
    }
    cliffs.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!();
    for (ratio, variant, size) in cliffs {
        println!("- {} times: {variant}, with {size} numbers", shown(ratio));
    }
}

fn shown(ratio: f64) -> String {
    if ratio.is_finite() { format!("{ratio:.1}") } else { format!(">{PATIENCE}") }
}

/// The best of five runs, on the same hands for every variant. Infinite if the first passes `most`.
fn seconds(variant: &str, (size, count): (usize, usize), most: f64) -> f64 {
    let input = rows(count, |dealer: &mut Dealer| {
        let hand = dealer.draw(size, 2..=50);
        let row = line(&hand, dealer.target(&hand));
        match variant {
            "a negative card" => format!("-{row}"),
            "a fraction" => row.replacen(' ', "/2 ", 1),
            _ => row,
        }
    });
    let options = match variant {
        "--with-ops" => &format!("--with-ops={}", &"+-*/+-*/"[..size - 1]),
        _ if variant.starts_with('-') => variant,
        _ => "",
    };
    let run = |_| {
        let started = Instant::now();
        let mut command = numgame(&format!("-j1 {options}"), Some(&input));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() && started.elapsed().as_secs_f64() < most {
            sleep(Duration::from_micros(100));
        }
        let seconds = started.elapsed().as_secs_f64();
        child.kill().unwrap();
        assert!(child.wait().unwrap().success() || seconds >= most);
        (seconds < most).then_some(seconds)
    };
    (0..5).map_while(run).fold(f64::INFINITY, f64::min)
}
