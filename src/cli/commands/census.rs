//! `census`: how many deals of a game can be solved.

use std::cell::LazyCell;

use anyhow::{Context, Result, ensure};
use numgame::Census;
use numgame::fields::Value::{Count, Hand, Number};

use super::rows::Remarks;
use crate::args::{CensusArgs, CensusRow, Common};
use crate::exit::Status;
use crate::output::{Format, Printer, plot};
use crate::session;

pub fn run(args: &CensusArgs) -> Result<Status> {
    let extension = args.plot.as_ref().and_then(|path| path.extension());
    ensure!(
        extension.is_none_or(|extension| extension.eq_ignore_ascii_case("svg")),
        "a plot is drawn as SVG; give --plot a name that ends in .svg"
    );
    let Common { format, rules, limits } = &args.common;
    let solver = session::solver(rules.exact_rules("census")?, limits)?;
    let deals = args.deals.deals(rules)?;
    ensure!(
        args.plot.is_none() || deals.held_out.is_empty(),
        "a plot shows one range of targets; give --targets a range such as 1..100"
    );
    let columns: &[&str] = match args.by {
        None => &["hands", "puzzles", "solvable", "perfect"],
        Some(CensusRow::Hand) => &["numbers", "targets", "solvable"],
        Some(CensusRow::Target) => &["target", "hands", "solvable"],
    };
    let mut printer = Printer::new(*format, columns, args.common.may_doubt());
    // A census refuses more targets than could be counted, before it shows a hand.
    let targets = LazyCell::new(|| deals.each_target().count() as u64);

    let (mut hands, mut solvable) = (0u64, 0);
    let census = solver.census(&deals, |hand, hits| {
        (hands, solvable) = (hands + 1, solvable + hits);
        if args.by == Some(CensusRow::Hand) {
            printer.result(
                &[Hand(hand), Count(*targets), Count(hits)],
                format_args!("{hand}\t{hits}"),
            );
        }
        printer.keep_up()
    });
    printer.flush()?;
    let census = census.map_err(|error| match error {
        numgame::Error::Stopped(_) => anyhow::Error::from(error)
            .context(format!("the census is incomplete, at {solvable} solvable in {hands} hands")),
        _ => error.into(),
    })?;

    printer.doubt = census.doubt.clone();
    match args.by {
        None => {
            let counts = [census.hands, census.puzzles, census.solvable, census.perfect];
            printer.result(&counts.map(Count), totals(&census));
        }
        Some(CensusRow::Target) => {
            for (target, &hits) in deals.each_target().zip(&census.by_target) {
                let values = [Number(&target.into()), Count(census.hands), Count(hits)];
                printer.result(&values, format_args!("{target}\t{hits}"));
                if printer.keep_up().is_break() {
                    break;
                }
            }
        }
        Some(CensusRow::Hand) => {}
    }
    printer.flush()?;
    // The hands were written before it was known what they rest on.
    let remarks = Remarks::default();
    remarks.rest_on(
        &census.doubt,
        if args.by == Some(CensusRow::Hand) { Format::Text } else { *format },
    );
    remarks.print();
    if let Some(path) = &args.plot {
        std::fs::write(path, plot::svg(&census, &deals, rules))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Status::Answered)
}

fn totals(census: &Census) -> String {
    let Census { hands, puzzles, solvable, perfect, .. } = census;
    let percent = 100.0 * *solvable as f64 / *puzzles as f64;
    format!(
        "hands     {hands}\npuzzles   {puzzles}\nsolvable  {solvable} ({percent:.2}%)\nperfect   {perfect}"
    )
}
