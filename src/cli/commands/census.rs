//! `census`: how many deals of a game can be solved.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use numgame::fields::Value::{Count, Hand, Number};
use numgame::{Census, Error};

use super::WHOLE_RUN;
use crate::cli::args::{Common, DealArgs};
use crate::cli::output::{Sink, plot};
use crate::cli::{remarks, session};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help(WHOLE_RUN)))]
pub struct Args {
    #[command(flatten)]
    deals: DealArgs,
    #[command(flatten)]
    common: Common,
    /// Print a row for each hand or target, instead of the totals
    #[arg(long, value_name = "ROW")]
    by: Option<By>,
    /// Draw how solvable each target is
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Hand,
    Target,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { deals, common, by, plot } = self;
        ensure!(
            plot.iter()
                .flat_map(|path| path.extension())
                .all(|end| end.eq_ignore_ascii_case("svg")),
            "a plot is drawn as SVG; give --plot a name that ends in .svg"
        );
        let solver = session::solver(common.rules.exact_rules("census")?, common.limits)?;
        let deals = deals.deals(&common.rules)?;
        ensure!(
            plot.is_none() || deals.held_out.is_empty(),
            "a plot shows one range of targets; give --targets a range such as 1..100"
        );
        let columns: &[&str] = match by {
            None => &["hands", "puzzles", "solvable", "perfect"],
            Some(By::Hand) => &["numbers", "targets", "solvable"],
            Some(By::Target) => &["target", "hands", "solvable"],
        };
        // A census refuses more targets than could be counted, before it shows a hand.
        let targets = LazyCell::new(|| deals.each_target().count() as u64);
        let mut sink = Sink::new(common.format, common.columns(columns, &None));
        let (mut hands, mut solvable) = (0u64, 0);
        let census = solver.census(&deals, |hand, hits| {
            (hands, solvable) = (hands + 1, solvable + hits);
            if by == Some(By::Hand) {
                sink.result(
                    &[],
                    &[Hand(hand), Count(*targets), Count(hits)],
                    format_args!("{hand}\t{hits}"),
                );
            }
            ControlFlow::Continue(())
        });
        let census = match census {
            Err(Error::Stopped(_)) => census.context(format!(
                "the census is incomplete, at {solvable} solvable in {hands} hands"
            ))?,
            _ => census?,
        };
        let Census { hands, puzzles, solvable, perfect, .. } = census;
        match by {
            // The hands were written before it was known what they rest on.
            Some(By::Hand) => remarks::rest_on(census.doubt.clone()),
            _ => sink.rest_on(census.doubt.clone()),
        }
        if by.is_none() {
            let percent = 100.0 * solvable as f64 / puzzles as f64;
            let text = format!(
                "hands     {hands}\npuzzles   {puzzles}\nsolvable  {solvable} ({percent:.2}%)\nperfect   {perfect}"
            );
            sink.result(&[], &[hands, puzzles, solvable, perfect].map(Count), text);
        } else if by == Some(By::Target) {
            for (target, &hits) in deals.each_target().zip(&census.by_target) {
                sink.result(
                    &[],
                    &[Number(&target.into()), Count(hands), Count(hits)],
                    format_args!("{target}\t{hits}"),
                );
            }
        }
        let Some(path) = plot else { return Ok(()) };
        std::fs::write(&path, plot::svg(&census, &deals, &common.rules))
            .context(format!("cannot write {}", path.display()))
    }
}
