//! `check`: a verdict on each answer.

use std::sync::Mutex;

use anyhow::Result;
use numgame::{Flaw, Solver, Verdict, extract_answer};

use super::job::Job;
use super::sink::{Sink, Trouble, line_cell, puzzle_cells};
use super::tally::{Kind, Tally};
use crate::args::CheckArgs;
use crate::exit::Status;
use crate::input::{Options, Row, Rows};
use crate::output::{Cell, Schema, push_line, terminal};
use crate::session::{self, lock};

const NOTHING_TO_EXTRACT: &str = "has no <answer> tags, \\boxed{} or `Answer:` line";

pub fn run(args: &CheckArgs) -> Result<Status> {
    let solver = session::solver(args.rules.checking_rules(), &args.limits)?;
    let options = Options {
        wants_answer: true,
        answer_field: args.expr_field.clone(),
        ..Options::new(&args.input, &args.rules)
    };
    let columns = vec![
        "numbers",
        "target",
        "valid",
        "reason",
        "message",
        "column",
        "extracted",
        "status",
        "line",
        "error",
    ];
    let job = Job {
        command: Some("check"),
        numbers: &args.numbers,
        answer: args.expr.clone(),
        input: &args.input,
        options,
        format: args.format.format,
        schema: Schema {
            columns,
            signature: &["valid", "reason", "message"],
        },
        limits: &args.limits,
    };
    let tally = Mutex::new(Tally::default());
    let status = job.run(|rows, sink| {
        let judge = |row| check(&solver, args.extract, rows, row, sink);
        let kinds: Vec<Kind> = rows.rows.iter().map(judge).collect();
        let mut tally = lock(&tally);
        for (row, kind) in rows.rows.iter().zip(kinds) {
            tally.add(kind, args, rows, row);
        }
    })?;
    if args.numbers.is_empty() {
        lock(&tally).print();
    }
    Ok(status)
}

fn check(solver: &Solver, extract: bool, rows: &Rows, row: &Row, sink: &mut Sink) -> Kind {
    sink.start_row(rows, row);
    let answer = match extract {
        true => extract_answer(rows.answer(row)),
        false => Some(rows.answer(row)),
    };
    let puzzle = rows.puzzle(row).map_err(Trouble::from);
    let verdict = puzzle.and_then(|puzzle| Ok(solver.check(puzzle, answer.unwrap_or(""))?));
    let flaw = match &verdict {
        Ok(Verdict::Invalid(flaw)) => Some(flaw),
        _ => None,
    };
    let message = flaw.map(|flaw| answer.map_or(NOTHING_TO_EXTRACT, |_| &flaw.message));
    let placed = flaw.zip(answer);
    let column = placed.and_then(|(flaw, answer)| column(flaw, answer));
    let trouble = verdict.as_ref().err();
    let status = trouble.map(|trouble| sink.give_up(row, trouble));
    if flaw.is_some() {
        sink.output.raise(Status::Missed);
    }

    let out = &mut sink.output.text;
    if let Some(records) = sink.records {
        let [numbers, target] = puzzle_cells(rows, row);
        let reason = flaw.map(|flaw| flaw.reason.to_string());
        let cells = [
            numbers,
            target,
            Cell::or_null(verdict.is_ok().then_some(flaw.is_none()), Cell::Bool),
            Cell::or_null(reason.as_deref(), Cell::Text),
            Cell::or_null(message, Cell::Text),
            Cell::or_null(column, |column| Cell::Count(column as u64)),
            Cell::or_absent(extract.then_some(answer), |found| {
                Cell::or_null(found, Cell::Text)
            }),
            Cell::or_absent(status, Cell::Text),
            Cell::or_absent(status, |_| line_cell(row)),
            Cell::or_absent(trouble, |trouble| Cell::Text(&trouble.cause)),
        ];
        records.write(out, rows.fields(row), &cells);
    } else if let Some(message) = message {
        match column {
            Some(column) => push_line(out, format_args!("invalid: {message} (column {column})")),
            None => push_line(out, format_args!("invalid: {message}")),
        }
        if let Some((flaw, answer)) = placed.filter(|_| row.line == 0) {
            sink.output.messages.extend(pointer(flaw, answer));
        }
    } else if verdict.is_ok() {
        out.extend_from_slice(b"valid\n");
    }
    match (status, flaw) {
        (Some(status), _) => Kind::Unjudged(status),
        (None, Some(flaw)) => Kind::Invalid(flaw.reason),
        (None, None) => Kind::Valid,
    }
}

/// The character of the answer at which the flaw starts, from 1.
fn column(flaw: &Flaw, answer: &str) -> Option<usize> {
    Some(answer.get(..flaw.span.as_ref()?.start)?.chars().count() + 1)
}

/// A short answer, with carets under its flaw.
pub fn pointer(flaw: &Flaw, answer: &str) -> Option<String> {
    let span = flaw.span.clone().filter(|_| answer.len() <= 200)?;
    let width = |text: &str| terminal::printable(text).chars().count();
    let (before, at) = (width(answer.get(..span.start)?), width(answer.get(span)?));
    Some(format!(
        "  {}\n  {}{}\n",
        terminal::printable(answer),
        " ".repeat(before),
        "^".repeat(at.max(1))
    ))
}
