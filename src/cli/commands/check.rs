//! `check`: a verdict on each answer.

use std::sync::Mutex;

use anyhow::Result;
use numgame::fields::{self, Value};
use numgame::{Flaw, Grade, Puzzle, Reading, Reason, Solver, extract_answer};

use super::rows::{Job, Sink, Trouble};
use super::tally::{Kind, Tally};
use crate::args::CheckArgs;
use crate::exit::{self, Status};
use crate::input::{Field, Options, Place, Row, Wants};
use crate::lock::lock;
use crate::output::{Schema, Signature, push_line};
use crate::quote::printable;
use crate::session::Solvers;

const SIGNATURE: Signature =
    Signature { names: ["valid", "reason", "message"], words: &["true", "false"] };

/// The fields that only a row without a verdict has.
const TROUBLE: &[&str] = &["status", "line", "error"];

struct Checking<'a> {
    args: &'a CheckArgs,
    reading: Reading,
}

/// One answer to one row.
struct Sample<'r> {
    row: Row<'r>,
    fields: &'r [Field<'r>],
    reply: &'r str,
    /// Its place in the row's list, from 1, under `--each`.
    number: Option<u64>,
}

pub fn run(args: &CheckArgs) -> Result<Status> {
    exit::code_is_a_verdict();
    let sample = args.each.then_some("sample");
    let job = Job {
        command: Some("check"),
        numbers: &args.numbers,
        answer: args.expr.clone(),
        input: &args.input,
        options: Options {
            wants: if args.each { Wants::Answers } else { Wants::Answer },
            answer_field: args.expr_field.clone(),
            ..args.input.rows.options(&args.rules, &args.limits)
        },
        format: args.format.format,
        schema: Schema {
            columns: [fields::PUZZLE, fields::VERDICT, sample.as_slice(), TROUBLE].concat(),
            signature: Some(SIGNATURE),
        },
        solvers: Solvers::new(
            &args.rules,
            |options| Ok(options.checking_rules()),
            &args.limits,
            false,
        )?,
        limits: &args.limits,
    };
    let mut reading = Reading::default();
    (reading.extract, reading.after, reading.working) =
        (args.extract, args.after.clone(), args.working);
    let (checking, total) = (Checking { args, reading }, Mutex::new(Tally::default()));
    let status = job.run(&|solver, rows, sink| {
        let mut tally = Tally::default();
        tally.fields = rows.answer_fields.clone();
        rows.iter().for_each(|row| checking.row(solver, row, &mut tally, sink));
        lock(&total).absorb(tally);
    })?;
    if args.numbers.is_empty() {
        lock(&total).print();
    }
    Ok(status)
}

impl Checking<'_> {
    fn row(&self, solver: &Solver, row: Row, tally: &mut Tally, sink: &mut Sink) {
        let mut valid = 0;
        if let Err(cause) = row.puzzle() {
            let sample = Sample { row, fields: row.fields(), reply: "", number: None };
            tally.add(self.give_up(&sample, &cause.into(), sink));
        }
        for (puzzle, ((reply, fields), number)) in
            row.puzzle().into_iter().cycle().zip(row.samples().zip(1..))
        {
            sink.start_row(row);
            let number = self.args.each.then_some(number);
            let sample = Sample { row, fields: &fields, reply, number };
            let kind = match sink.search(|| solver.grade(puzzle, reply, &self.reading)) {
                Ok(grade) => report(solver, puzzle, &sample, &grade, sink),
                Err(error) => self.give_up(&sample, &error.into(), sink),
            };
            valid += u64::from(kind == Kind::Valid);
            let is_unreadable = kind == Kind::Invalid(Reason::Syntax) && !self.extracts();
            tally.replies += u64::from(is_unreadable && extract_answer(reply).is_some());
            tally.add(kind);
        }
        if self.args.each {
            tally.add_row(row.answers().len() as u64, valid);
        }
    }

    fn extracts(&self) -> bool {
        self.reading.extract.is_some() || self.reading.working
    }

    fn give_up(&self, sample: &Sample, trouble: &Trouble, sink: &mut Sink) -> Kind {
        sink.give_up(sample.row, sample.fields, trouble, |name| match name {
            "extracted" if !self.extracts() => Value::Absent,
            "extracted" => Value::or_null(self.reading.find(sample.reply), Value::Text),
            "sample" => Value::or_null(sample.number, Value::Count),
            _ => Value::Null,
        });
        Kind::Unjudged(trouble.word())
    }
}

fn report(
    solver: &Solver,
    puzzle: &Puzzle,
    sample: &Sample,
    grade: &Grade,
    sink: &mut Sink,
) -> Kind {
    let flaw = grade.flaw();
    match (sink.text(), flaw, grade.column()) {
        (None, ..) => {
            let mut values = Vec::from_iter(fields::puzzle(puzzle));
            values
                .extend(fields::verdict(grade).into_iter().chain(sample.number.map(Value::Count)));
            sink.record(sample.fields, &values);
        }
        (Some(out), None, _) => out.extend_from_slice(b"valid\n"),
        (Some(out), Some(flaw), None) => push_line(out, format_args!("invalid: {flaw}")),
        (Some(out), Some(flaw), Some(column)) => {
            push_line(out, format_args!("invalid: {flaw} (column {column})"));
            if let Some(answer) = grade.answer.filter(|_| sample.row.place() == Place::CommandLine)
            {
                sink.outlet.output.messages.extend(pointer(flaw, answer));
            }
        }
    }
    match flaw {
        Some(_) => sink.raise(Status::Missed),
        None if grade.made.as_ref() != Some(puzzle.target()) => {
            sink.remarks.on_miss(solver.rules())
        }
        None => {}
    }
    flaw.map_or(Kind::Valid, |flaw| Kind::Invalid(flaw.reason))
}

/// A short answer, with carets under its flaw.
pub fn pointer(flaw: &Flaw, answer: &str) -> Option<String> {
    let span = flaw.span.clone().filter(|_| answer.len() <= 200)?;
    let width = |text: &str| printable(text).chars().count();
    let (before, at) = (width(answer.get(..span.start)?), width(answer.get(span)?));
    Some(format!("  {}\n  {}{}\n", printable(answer), " ".repeat(before), "^".repeat(at.max(1))))
}
