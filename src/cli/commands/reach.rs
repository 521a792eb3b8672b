//! `reach`: the integers that each hand can make.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use numgame::fields::Value;
use numgame::{BigInt, DealOptions, Error, Number, Solution, Solver};

use super::job::Job;
use crate::cli::args::JobArgs;
use crate::cli::exit::Trouble;
use crate::cli::input::{Row, Wants};
use crate::cli::output::{Format, Sink};

#[derive(clap::Args)]
#[command(mut_arg("target", |arg| arg.hide(true)))]
pub struct Args {
    /// Only the integers from A to B
    #[arg(long, value_name = "A..B", value_parser = DealOptions::read_range)]
    range: Option<RangeInclusive<i64>>,
    #[command(flatten)]
    job: JobArgs,
    /// Print VALUE = EXPRESSION
    #[arg(short, long, group = "view")]
    witness: bool,
    /// Print how many there are
    #[arg(long, group = "view")]
    count: bool,
    /// Print the integers of --range that cannot be made
    #[arg(long, requires = "range", conflicts_with_all = ["witness", "first_gap"])]
    missing: bool,
    /// Print the first positive integer that is missing
    #[arg(long, group = "view", conflicts_with = "range")]
    first_gap: bool,
}

/// Writing no more than this many takes no longer than a stop may.
const MOST_MISSING: u128 = 1_000_000;

impl Args {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.job.rows.target.is_none(),
            "`reach` has no target; to narrow it, give a range such as --range 1..100"
        );
        ensure!(
            !self.missing || self.count || self.width() <= MOST_MISSING,
            "--missing lists at most {MOST_MISSING} integers; narrow --range, or add --count"
        );
        let results: &[&str] = match self {
            Self { first_gap: true, .. } => &["first_gap"],
            Self { count: true, .. } => &["count"],
            Self { missing: true, .. } => &["missing"],
            _ => &["value", "expression"],
        };
        let wants_witness =
            results.len() > 1 && (self.witness || self.job.common.format != Format::Text);
        let mut job = Job::new(
            "reach",
            &self.job,
            &[&["numbers"], results, &["status", "line", "error"]].concat(),
        );
        job.options.wants = Wants::Hand;
        job.run(|options| options.exact_rules("reach"), wants_witness, &|solver, rows, sink| {
            sink.each_row(rows, !self.first_gap && !self.count, |row, sink| {
                self.reach(solver, row, sink)
            });
        })
    }

    /// How many integers the range has.
    fn width(&self) -> u128 {
        self.range.as_ref().map_or(0, |range| u128::from(range.end().abs_diff(*range.start())) + 1)
    }

    fn reach(&self, solver: &Solver, row: &Row, sink: &mut Sink) -> Result<(), Trouble> {
        let hand = row.puzzle?.hand();
        let (own, numbers) = (row.fields, Value::Hand(hand));
        let write = |figure: Number, sink: &mut Sink| {
            sink.result(own, &[numbers, Value::Number(&figure)], &figure)
        };
        if self.first_gap {
            let gap = sink.search(|| solver.first_gap(hand))?;
            sink.rest_on(solver.doubt_of_reach(hand, Some(gap..=gap), &[]));
            write(gap.into(), sink);
            return Ok(());
        }
        // What was found before a stop is proven, but no count or gap is.
        let (reached, stopped) =
            sink.search(|| match solver.reach_until_stopped(hand, self.range.clone())? {
                (reached, Some(stop)) if reached.is_empty() || self.count || self.missing => {
                    Err(stop.into())
                }
                listed => Ok(listed),
            })?;
        if stopped.is_none() {
            sink.rest_on(solver.doubt_of_reach(hand, self.range.clone(), &reached));
        }
        let count =
            if self.missing { self.width() - reached.len() as u128 } else { reached.len() as u128 };
        if self.count {
            write(BigInt::from(count).into(), sink);
        } else if count == 0 {
            // A row with nothing to list keeps its record.
            let nulls = &[Value::Null; 2][usize::from(self.missing)..];
            sink.record(own, &[&[numbers], nulls, &[Value::Text("none")]].concat());
        } else if self.missing {
            let mut reached = reached.iter().peekable();
            for number in self.range.clone().into_iter().flatten().map(Number::from) {
                if reached.next_if(|found| found.value == number).is_none() {
                    write(number, sink);
                }
            }
        } else {
            for Solution { value, witness, .. } in &reached {
                let values =
                    [numbers, Value::Number(value), Value::or_null(witness.as_ref(), Value::Expr)];
                match witness {
                    Some(witness) => sink.result(own, &values, format_args!("{value} = {witness}")),
                    None => sink.result(own, &values, value),
                }
            }
        }
        stopped.map_or(Ok(()), |stop| Err(Error::from(stop).into()))
    }
}
