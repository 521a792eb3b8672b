//! Prints the tables of `docs/performance.md`. Name some of them to run only those:
//! `cargo bench --bench figures -- growth peer`.

mod cliffs;
mod easy;
#[cfg(feature = "formats")]
mod files;
mod inputs;
mod measure;
mod peer;
mod steps;
mod stops;
mod wider;

use inputs::{Dealer, framed_rows, line, power_of_product, rows, spaced};
use measure::{best_run, best_runs, numgame};

const MILLION: usize = 1_000_000;

fn main() {
    let tables: &[(&str, fn())] = &[
        ("batches", batches),
        ("streaming", streaming),
        #[cfg(feature = "formats")]
        ("files", files::table),
        ("growth", growth),
        ("hardest", hardest),
        ("cliffs", cliffs::table),
        ("threads", threads),
        ("games", games),
        ("easy", easy::table),
        ("steps", steps::table),
        ("stops", stops::table),
        ("wider", wider::table),
        ("peer", peer::table),
    ];
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for &(name, table) in tables {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            table();
        }
    }
}

fn four(dealer: &mut Dealer) -> String {
    dealer.line(4, 0..=50)
}

fn four_as_json(dealer: &mut Dealer) -> String {
    let hand = dealer.hand(4, 0..=50);
    format!(r#"{{"numbers": {hand:?}, "target": {}}}"#, dealer.target(&hand))
}

/// Distinct numbers, and a target so high that an exact hit is rare: the whole search must run.
fn hard(dealer: &mut Dealer, size: usize) -> String {
    let hand = dealer.draw(size, 2..=50);
    line(&hand, power_of_product(&hand, 0.72))
}

/// Prints a table's row: the time for each of `count` puzzles, on one thread.
fn each(name: &str, options: &str, count: usize, row: impl FnMut(&mut Dealer) -> String) {
    let figure = best_run(numgame(&format!("{options} -j1"), Some(&rows(count, row))));
    println!("| {name} | {} | {} |", figure.each_of(count), figure.memory());
}

fn batches() {
    println!("| Four numbers to 50 | Time a puzzle | Memory |\n|---|---|---|");
    each("plain lines", "", MILLION, four);
    each("numbers to 100", "", MILLION, |dealer| dealer.line(4, 0..=100));
    each("two to four numbers, mixed", "", MILLION, |dealer| {
        let size = dealer.number(2..=4) as usize;
        dealer.line(size, 0..=50)
    });
    each("negative numbers", "", MILLION, |dealer| dealer.line(4, -50..=50));
    each("`--ops=+-*`", "--ops=+-*", MILLION, four);
    each("one number of 10 digits", "", MILLION, |dealer| {
        format!("1234567891 {}", dealer.line(3, 0..=50))
    });
    each("one number of 31 digits", "", 20_000, |dealer| {
        format!("{} {}", 10u128.pow(30), dealer.line(3, 0..=50))
    });
    each("`--witness`", "--witness", MILLION, four);
    each("`--game 24`, numbers to 13", "--game 24", MILLION, |dealer| {
        spaced(&dealer.hand(4, 1..=13))
    });
    each("JSON in", "", MILLION, four_as_json);
    each("JSON out", "--format json", MILLION, four);
    each("JSON in and out", "--format json", MILLION, four_as_json);
    each("`check`", "check", MILLION, |dealer| {
        let [a, b, c, d] = [(); 4].map(|()| dealer.number(1..=50));
        format!("{} | ({a} + {b}) * {c} - {d}", line(&[a, b, c, d], (a + b) * c - d))
    });
}

fn streaming() {
    println!("| Format | A million rows | Ten million rows |\n|---|---|---|");
    let as_csv: fn(&mut Dealer) -> String = |dealer| four(dealer).replace(" = ", ",");
    let as_tsv: fn(&mut Dealer) -> String = |dealer| four(dealer).replace(" = ", "\t");
    for (name, frame, row) in [
        ("plain lines", ["", "\n", "\n"], four as fn(&mut Dealer) -> String),
        ("CSV", ["numbers,target\n", "\n", "\n"], as_csv),
        ("TSV", ["numbers\ttarget\n", "\n", "\n"], as_tsv),
        ("JSON Lines", ["", "\n", "\n"], four_as_json),
        ("JSON array, on one line", ["[", ",", "]"], four_as_json),
    ] {
        let [small, large] = [MILLION, 10 * MILLION].map(|count| {
            let figure = best_run(numgame("-j2", Some(&framed_rows(frame, count, row))));
            format!("{figure}, {}", figure.memory())
        });
        println!("| {name} | {small} | {large} |");
    }
}

fn growth() {
    println!("| Numbers | Hands | Time a hand | Memory |\n|---|---|---|---|");
    for (size, count) in (4..).zip([MILLION, 50_000, 5_000, 500, 50, 5, 3, 1]) {
        each(&format!("{size} | {count}"), "", count, |dealer| hard(dealer, size));
    }
}

/// Exact hits run out somewhere among these powers of the hand's product, and there a search is slowest.
fn hardest() {
    println!("| Numbers | Slowest power | Time a hand | Memory |\n|---|---|---|---|");
    for (size, count) in (4..).zip([200_000, 20_000, 2_000, 200, 30, 5, 2, 1]) {
        let at = |power: f64| {
            let input = rows(count, |dealer| {
                let hand = dealer.draw(size, 2..=50);
                line(&hand, power_of_product(&hand, power))
            });
            (power, best_run(numgame("-j1", Some(&input))))
        };
        let powers = if size < 11 { &[0.5, 0.55, 0.6, 0.65, 0.7][..] } else { &[0.65, 0.68] };
        let (power, figure) = powers.iter().copied().map(at).max_by_key(|run| run.1.time).unwrap();
        println!("| {size} | {power} | {} | {} |", figure.each_of(count), figure.memory());
    }
}

fn threads() {
    println!("| Work | One thread | Two threads | Gain |\n|---|---|---|---|");
    let compare = |name: &str, input: std::path::PathBuf| {
        let [one, two] = best_runs(["-j1", "-j2"].map(|threads| numgame(threads, Some(&input))));
        let gain = one.time.div_duration_f64(two.time);
        println!("| {name} | {one} | {two} | {gain:.2}x |");
    };
    compare("5,000,000 hands of four", rows(5 * MILLION, four));
    compare("20,000 hands of six", rows(20_000, |dealer| dealer.line(6, 0..=50)));
    compare("one hand of ten", rows(1, |dealer| hard(dealer, 10)));
}

fn games() {
    println!("| Work | Time | Memory |\n|---|---|---|");
    each("a Countdown round", "--game countdown", 20_000, |dealer| {
        let tiles = (1..=10).chain(1..=10).chain([25, 50, 75, 100]);
        line(&dealer.draw(6, tiles), dealer.number(101..=999))
    });
    each("six numbers to 50, with a witness", "-w", 2_000, |dealer| dealer.line(6, 0..=50));
    each("15 numbers to 100, a target under 1,000", "-w", 200, |dealer| {
        line(&dealer.hand(15, 1..=100), dealer.number(1..=999))
    });
    each("24 numbers to 100, a nine-digit target", "-w", 20, |dealer| {
        line(&dealer.hand(24, 1..=100), dealer.number(100_000_000..=999_999_999))
    });
    for arguments in [
        "13 7 5 2 -t 33",
        "31415926535897932384 --game century -j1",
        "123456789 --game century --ops=+-*/ --brackets -j1",
        "3 7 11 19 23 31 43 47 --game 24 --count -j1",
        "census --game countdown -j1",
        "generate -n 1000000 --from 1..100 -t 1..1000 --seed 1 --format json -j2",
    ] {
        let figure = best_run(numgame(arguments, None));
        println!("| `{arguments}` | {figure} | {} |", figure.memory());
    }
}
