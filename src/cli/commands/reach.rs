//! `reach`: the integers that each hand can make.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use numgame::fields::Value;
use numgame::{Error, Hand, Number, Solution, Solver};

use super::rows::{Job, Sink, Trouble};
use crate::args::ReachArgs;
use crate::exit::Status;
use crate::input::{Row, Wants};
use crate::output::{Format, Schema};
use crate::session::Solvers;

/// Writing no more than this many takes no longer than a stop may.
const MOST_MISSING: u64 = 1_000_000;

pub fn run(args: &ReachArgs) -> Result<Status> {
    ensure!(
        args.hand.rows.target.is_none(),
        "`reach` has no target; to narrow it, give a range such as --range 1..100"
    );
    ensure!(
        !args.missing
            || args.count
            || args.range.as_ref().is_some_and(|range| width(range) <= MOST_MISSING.into()),
        "--missing lists at most {MOST_MISSING} integers; narrow --range, or add --count"
    );
    let results: &[&str] = match () {
        () if args.first_gap => &["first_gap"],
        () if args.count => &["count"],
        () if args.missing => &["missing"],
        () => &["value", "expression"],
    };
    let wants_witness = results.len() > 1 && (args.witness || args.common.format != Format::Text);
    let schema = Schema::new(&[&["numbers"], results, &["status", "line", "error"]].concat());
    let solvers =
        Solvers::new(&args.common, |options| options.exact_rules("reach"), wants_witness)?;
    let mut job = Job::new("reach", &args.hand, &args.common, schema, solvers);
    job.options.wants = Wants::Hand;
    job.run(&|solver, rows, sink| {
        let is_list = !args.first_gap && !args.count;
        sink.each_row(rows, is_list, |row, sink| reach(solver, args, row, sink));
    })
}

fn reach(solver: &Solver, args: &ReachArgs, row: Row, sink: &mut Sink) -> Result<(), Trouble> {
    let hand = row.puzzle()?.hand();
    if args.first_gap {
        let gap = sink.search(|| solver.first_gap(hand))?;
        sink.rest_on(solver.doubt_of_reach(hand, Some(gap..=gap), &[]));
        figure(row, hand, gap.into(), sink);
        return Ok(());
    }
    let is_list = !args.count && !args.missing;
    let (reached, stopped) =
        sink.search(|| match solver.reach_until_stopped(hand, args.range.clone())? {
            (reached, Some(stop)) if reached.is_empty() || !is_list => Err(stop.into()),
            listed => Ok(listed),
        })?;
    let missing = args.range.as_ref().map(|range| width(range) - reached.len() as u128);
    if stopped.is_none() {
        sink.rest_on(solver.doubt_of_reach(hand, args.range.clone(), &reached));
    }
    let (own, numbers) = (row.fields(), Value::Hand(hand));
    match args.range.clone().filter(|_| args.missing) {
        _ if args.count => {
            let count = missing.filter(|_| args.missing).unwrap_or(reached.len() as u128);
            figure(row, hand, numgame::BigInt::from(count).into(), sink);
        }
        // A row with nothing to list keeps its record.
        Some(_) if missing == Some(0) => {
            sink.record(own, &[numbers, Value::Null, Value::Text("none")])
        }
        None if reached.is_empty() => {
            sink.record(own, &[numbers, Value::Null, Value::Null, Value::Text("none")])
        }
        Some(range) => {
            let mut reached = reached.iter().peekable();
            for number in range.map(Number::from) {
                if reached.next_if(|found| found.value == number).is_none() {
                    figure(row, hand, number, sink);
                }
            }
        }
        None => {
            for Solution { value, witness, .. } in &reached {
                let values =
                    [numbers, Value::Number(value), Value::or_null(witness.as_ref(), Value::Expr)];
                match witness {
                    Some(witness) => sink.result(own, &values, format_args!("{value} = {witness}")),
                    None => sink.result(own, &values, value),
                }
                sink.checkpoint();
            }
        }
    }
    stopped.map_or(Ok(()), |stop| Err(Error::from(stop).into()))
}

fn figure(row: Row, hand: &Hand, figure: Number, sink: &mut Sink) {
    sink.result(row.fields(), &[Value::Hand(hand), Value::Number(&figure)], &figure);
    sink.checkpoint();
}

fn width(range: &RangeInclusive<i64>) -> u128 {
    u128::from(range.end().abs_diff(*range.start())) + 1
}
