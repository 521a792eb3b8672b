//! Large hands that their rules or their target make easy, and the first gaps of OEIS A060315.

use crate::inputs::{Dealer, spaced};
use crate::measure::{best_run, numgame};

pub fn table() {
    println!("| Work | Time |\n|---|---|");
    let to = |last: i64| spaced(&Vec::from_iter(1..=last));
    let random = spaced(&Dealer::new().hand(64, 1..=100));
    let positive = "--use any --intermediates positive";
    for (name, arguments) in [
        (
            "1 to 16, only `+ -`, a target of the wrong parity",
            format!("{} -t 101 --ops=+- -w", to(16)),
        ),
        ("64 numbers to 100, only `+ -`", format!("{random} -t 1234 --ops=+- -w")),
        ("1 to 20, only `+ *`, for 300", format!("{} -t 300 --ops=+* -w", to(20))),
        ("1 to 20, only `+`, for 100", format!("{} -t 100 --ops=+ -w", to(20))),
        ("1 to 20, a target above every value", format!("{} -t {} -w", to(20), 10u128.pow(30))),
        (
            "1 to 20, at most a target below every value",
            format!("{} --target=-{} --goal at-most -w", to(20), 10u128.pow(30)),
        ),
        ("1 to 9, `--in-order --negation`", format!("{} -t 10958 --in-order --negation -w", to(9))),
        ("`reach` of 1 to 7, from 5000 to 5010", format!("reach {} --range 5000..5010", to(7))),
        ("the first gap of 1 to 7", format!("reach {} --first-gap", to(7))),
        (
            "the first gap of 1 to 8, in positive steps",
            format!("reach {} {positive} --first-gap", to(8)),
        ),
        ("the same of 1 to 10", format!("reach {} {positive} --first-gap", to(10))),
    ] {
        println!("| {name} | {} |", best_run(numgame(&format!("{arguments} -j1"), None)));
    }
}
