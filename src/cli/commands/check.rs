//! `check`: a verdict on each answer.

use std::sync::Mutex;

use anyhow::Result;
use numgame::fields::{self, Value};
use numgame::{Flaw, Grade, Label, Puzzle, Reading, Reason, Solver, extract_answer};

use super::moves;
use super::rows::{Job, Sink, Trouble};
use super::tally::{Kind, Tally};
use crate::args::CheckArgs;
use crate::exit::{self, Status};
use crate::input::{Field, Place, Row, Wants};
use crate::lock::lock;
use crate::output::{Schema, Signature, labels_as_json, push_line};
use crate::quote::printable;
use crate::session::Solvers;

const SIGNATURE: Signature =
    Signature { names: ["valid", "reason", "message"], words: &["true", "false"] };

const LABELS: &[&str] = &["steps", "first_bad_step"];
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
    if args.label_steps {
        args.common.rules.rules().validate_moves()?;
    }
    let has_templates = args.template.is_some() || args.templates.template_field.is_some();
    let subject = if has_templates { &["template"] } else { fields::PUZZLE };
    let labels = if args.label_steps { LABELS } else { &[] };
    let sample = args.each.then_some("sample");
    let schema = Schema {
        columns: [subject, fields::VERDICT, labels, sample.as_slice(), TROUBLE].concat(),
        signature: Some(SIGNATURE),
        json_column: labels.first().copied(),
    };
    let solvers = Solvers::new(&args.common, |options| Ok(options.checking_rules()), false)?;
    let mut job = Job::new("check", &args.hand, &args.common, schema, solvers);
    job.answer = args.expr.clone();
    job.options.wants = if args.each { Wants::Answers } else { Wants::Answer };
    job.options.answer_field = args.expr_field.clone();
    if has_templates {
        job.read_templates(args.template.as_deref(), &args.templates);
    }
    let mut reading = Reading::default();
    (reading.extract, reading.after) = (args.extract, args.after.clone());
    (reading.working, reading.label_steps) = (args.working, args.label_steps);
    let (checking, total) = (Checking { args, reading }, Mutex::new(Tally::default()));
    let status = job.run(&|solver, rows, sink| {
        let mut tally = Tally::default();
        tally.fields = rows.answer_fields.clone();
        rows.iter().for_each(|row| checking.row(solver, row, &mut tally, sink));
        lock(&total).absorb(tally);
    })?;
    if args.expr.is_none() {
        lock(&total).print();
    }
    Ok(status)
}

impl Checking<'_> {
    fn row(&self, solver: &Solver, row: Row, tally: &mut Tally, sink: &mut Sink) {
        let mut valid = 0;
        if let Err(cause) = row.puzzle() {
            sink.start_row(row, self.args.label_steps);
            let sample = Sample { row, fields: row.fields(), reply: "", number: None };
            tally.add(self.give_up(&sample, &cause.into(), sink));
        }
        for (puzzle, ((reply, fields), number)) in
            row.puzzle().into_iter().cycle().zip(row.samples().zip(1..))
        {
            sink.start_row(row, self.args.label_steps);
            let number = self.args.each.then_some(number);
            let sample = Sample { row, fields: &fields, reply, number };
            let grade = || match row.template() {
                Some(template) => solver.grade_filling(template, reply, &self.reading),
                None => solver.grade(puzzle, reply, &self.reading),
            };
            let kind = match sink.search(grade) {
                Ok(grade) => report(puzzle, &sample, &grade, sink),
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

fn report(puzzle: &Puzzle, sample: &Sample, grade: &Grade, sink: &mut Sink) -> Kind {
    let flaw = grade.flaw();
    sink.rest_on(grade.doubt.clone());
    if let Some(stop) = grade.stop {
        sink.note_stop(sample.row.place(), &format!("stopped by {stop}; some labels are unproven"));
    }
    if let Some((out, labels)) = sink.text().zip(grade.steps.as_ref()) {
        for Label { step, left, reachable, .. } in labels {
            push_line(out, moves::in_text(printable(step), left.as_deref(), *reachable));
        }
    }
    match (sink.text(), flaw, grade.column()) {
        (None, ..) => record(puzzle, sample, grade, sink),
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
    sink.raise(flaw.map_or(Status::Answered, |_| Status::Missed));
    flaw.map_or(Kind::Valid, |flaw| Kind::Invalid(flaw.reason))
}

fn record(puzzle: &Puzzle, sample: &Sample, grade: &Grade, sink: &mut Sink) {
    let template = sample.row.template().map(ToString::to_string);
    let labels = grade.steps.as_deref().map(labels_as_json);
    let mut values = match &template {
        Some(template) => vec![Value::Text(template)],
        None => Vec::from_iter(fields::puzzle(puzzle)),
    };
    values.extend(fields::verdict(grade));
    if let Some(labels) = &labels {
        let first_bad = grade.first_bad_step().map(|step| step as u64);
        values.extend([Value::Text(labels), Value::or_null(first_bad, Value::Count)]);
    }
    values.extend(sample.number.map(Value::Count));
    sink.record(sample.fields, &values);
}

/// A short answer, with carets under its flaw.
pub fn pointer(flaw: &Flaw, answer: &str) -> Option<String> {
    let span = flaw.span.clone().filter(|_| answer.len() <= 200)?;
    let width = |text: &str| printable(text).chars().count();
    let (before, at) = (width(answer.get(..span.start)?), width(answer.get(span)?));
    Some(format!("  {}\n  {}{}\n", printable(answer), " ".repeat(before), "^".repeat(at.max(1))))
}
