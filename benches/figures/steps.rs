//! Single steps and equations with blanks, each on one thread.

use crate::inputs::{Dealer, line, rows};
use crate::measure::{best_run, numgame};

pub fn table() {
    println!("| Work | Time | Memory |\n|---|---|---|");
    let time = |name: &str, arguments: &str, count, row: fn(&mut Dealer) -> String| {
        let figure = best_run(numgame(&format!("{arguments} -j1"), Some(&rows(count, row))));
        println!("| {name} | {figure} | {} |", figure.memory());
    };
    let hand = |dealer: &mut Dealer| line(&dealer.hand(4, 1..=13), 24);
    time("`moves` of 20,000 hands of four, as JSON", "moves --format json", 20_000, hand);
    time(
        "labels for 50,000 workings of three steps, as JSON",
        "check --label-steps --format json",
        50_000,
        working,
    );
    time("the 136 fillings of the nine-digit snake", "fill --all", 1, |_| {
        let snake = "_ + 13 * _ : _ + _ + 12 * _ - _ - 11 + _ * _ : _ - 10 = 66";
        format!(r#"{{"template": "{snake}", "numbers": [1, 2, 3, 4, 5, 6, 7, 8, 9]}}"#)
    });
    time("a filling for sixteen operator blanks", "fill", 1, |_| {
        template(&Vec::from_iter(2..=18), 1000)
    });
    time("10,000 templates of five operator blanks", "fill", 10_000, |dealer| {
        template(&dealer.hand(6, 1..=13), dealer.number(1..=100))
    });
}

fn working(dealer: &mut Dealer) -> String {
    let [a, b, c, d] = [(); 4].map(|()| dealer.number(1..=13));
    let (sum, product) = (a + b, (a + b) * c);
    let steps =
        format!("{a} + {b} = {sum}, {sum} * {c} = {product}, {product} + {d} = {}", product + d);
    format!("{} | {steps}", line(&[a, b, c, d], product + d))
}

fn template(numbers: &[i64], target: i64) -> String {
    format!("{} = {target}", Vec::from_iter(numbers.iter().map(i64::to_string)).join(" _ "))
}
