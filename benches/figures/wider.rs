//! The games that need the general engine, each on one thread.

use std::path::PathBuf;

use crate::inputs::{Dealer, line, rows, spaced};
use crate::measure::{best_run, numgame};

pub fn table() {
    println!("| Work | Time | Memory |\n|---|---|---|");
    let time = |name: &str, arguments: &str, input: Option<PathBuf>| {
        let figure = best_run(numgame(&format!("{arguments} -j1"), input.as_deref()));
        println!("| {name} | {figure} | {} |", figure.memory());
    };
    time(
        "the 1,820 hands of the 24 game, with `^` and `!`",
        "--game 24 --ops=+-*/^ --factorial",
        Some(listed(hands_of_24())),
    );
    time(
        "all that two hands of six reach to 20,000, with `^`",
        "reach --ops=+-*/^ --use any --range 1..20000",
        Some(listed(vec!["1 2 3 4 5 6".into(), "2 3 5 7 8 9".into()])),
    );
    time("the year game, 1 to 100", "reach 2026 --game year --range 1..100 -w", None);
    time(
        "integer complexity to 10,000, by `reach`",
        "reach 1 --use repeat --ops=+* --range 1..10000 -w",
        None,
    );
    time(
        "the same, as 10,000 rows",
        "--use repeat --ops=+* --goal exact -w",
        Some(listed((1..=10_000).map(|target| line(&[1], target)).collect())),
    );
    time(
        "Tchisla: 2016 from each digit",
        "--use repeat --ops=+-*/^ --sqrt --factorial --concat --goal exact -w",
        Some(listed((1..=9).map(|digit| line(&[digit], 2016)).collect())),
    );
    time(
        r"1,000 rows of twelve numbers, left to right with `+ * \|`",
        "--left-to-right --in-order --ops=+*| --goal exact -w",
        Some(rows(1000, row_of_twelve)),
    );
}

fn listed(lines: Vec<String>) -> PathBuf {
    let mut lines = lines.into_iter();
    rows(lines.len(), |_| lines.next().unwrap())
}

fn hands_of_24() -> Vec<String> {
    let hands =
        (0..13i64.pow(4)).map(|nth| [0, 1, 2, 3].map(|place| 1 + nth / 13i64.pow(place) % 13));
    hands.filter(|hand| hand.is_sorted()).map(|hand| spaced(&hand)).collect()
}

/// Numbers of one to three digits. The target is what random operators make of them, or one more.
fn row_of_twelve(dealer: &mut Dealer) -> String {
    loop {
        let hand = [9, 99, 9, 999, 9, 9, 99, 9, 9, 999, 9, 99].map(|most| dealer.number(1..=most));
        let made = hand[1..].iter().try_fold(hand[0], |so_far, &next| match dealer.number(0..=2) {
            0 => so_far.checked_add(next),
            1 => so_far.checked_mul(next),
            _ => format!("{so_far}{next}").parse().ok(),
        });
        if let Some(made) = made.filter(|&made| made < 10i64.pow(18)) {
            return line(&hand, made + dealer.number(0..=1));
        }
    }
}
