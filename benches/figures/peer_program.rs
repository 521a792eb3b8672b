//! `peer FILE first|all ALGORITHM`: solves each hand of the file for 24, with `inrust`.

use std::io::{BufWriter, Write};

use inrust::calc24::{Calc24Algo, Rational, calc24_coll, calc24_first};

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let algorithm = match arguments[3].as_str() {
        "0" => Calc24Algo::DynProg,
        "1" => Calc24Algo::SplitSet,
        "2" => Calc24Algo::Inplace,
        _ => Calc24Algo::Construct,
    };
    let (goal, mut out) = (Rational::from(24), BufWriter::new(std::io::stdout().lock()));
    for line in std::fs::read_to_string(&arguments[1])?.lines() {
        let card = |word: &str| Rational::from(word.parse::<i32>().unwrap());
        let hand: Vec<Rational> = line.split(' ').map(card).collect();
        let solutions = match arguments[2].as_str() {
            "all" => calc24_coll(&goal, &hand, algorithm),
            _ => vec![calc24_first(&goal, &hand, algorithm)],
        };
        for solution in solutions {
            writeln!(out, "24 = {solution}")?;
        }
    }
    out.flush()
}
