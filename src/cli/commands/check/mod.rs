//! `check`: a verdict on each answer.

mod tally;

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use numgame::fields::{self, Data, Value};
use numgame::{Extract, Flaw, Grade, Label, Reading, Reason, Solver, extract_answer};
use parking_lot::Mutex;

use super::job::Job;
use super::moves;
use crate::cli::args::{JobArgs, TemplateArgs};
use crate::cli::exit::{self, Status, Trouble};
use crate::cli::input::{Row, Wants};
use crate::cli::output::{Sink, labels_as_json, push_line};
use crate::cli::terminal::{self, printable};
use tally::Event;

#[derive(clap::Args)]
#[command(mut_arg("goal", |arg| arg.hide(false).help("exact (default), at-least, at-most or nearest")))]
pub struct Args {
    /// The answer to judge
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "input")]
    expr: Option<String>,
    /// First find the answer in the reply: marked (default), tags or lenient
    ///
    /// Every mode skips the reasoning in <think>. `marked` takes the last <answer> tags, else the last
    /// \boxed{}, else the last `Answer:` line, else the last code fence. `tags` takes only the last
    /// closed <answer>. `lenient` falls back on the last expression that the reply states.
    #[arg(long, value_name = "MODE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "marked", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(Extract::NAMES).try_map(|mode| mode.parse::<Extract>()))]
    extract: Option<Extract>,
    /// Read only what follows the first TEXT, for logs that repeat the prompt
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    after: Option<String>,
    /// The steps before the final answer must be right too; implies --extract
    #[arg(long)]
    working: bool,
    /// Say of each step whether it is legal, and keeps the target in reach
    #[arg(long)]
    label_steps: bool,
    /// A list holds several answers: judge each, and tally pass@k
    #[arg(long, conflicts_with_all = ["numbers", "expr"])]
    each: bool,
    /// Judge the answer as a filling of this equation with blanks
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "expr")]
    template: Option<String>,
    #[command(flatten)]
    templates: TemplateArgs,
    /// The column or key that holds the answer
    #[arg(long, value_name = "NAME", help_heading = "Input", conflicts_with_all = ["numbers", "expr"])]
    expr_field: Option<String>,
    #[command(flatten)]
    job: JobArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        *exit::IS_VERDICT.lock() = true;
        let has_templates = self.template.is_some() || self.templates.template_field.is_some();
        anyhow::ensure!(
            !has_templates || !(self.working || self.label_steps),
            "a filling has no steps; a template cannot be used with --working or --label-steps"
        );
        let mut columns =
            [if has_templates { &["template"] } else { fields::PUZZLE }, fields::VERDICT].concat();
        if self.label_steps {
            self.job.common.rules.rules().validate_moves()?;
            columns.extend(["steps", "first_bad_step"]);
        }
        columns.extend(self.each.then_some("sample"));
        columns.extend(["status", "line", "error"]);
        let mut job = Job::new("check", &self.job, &columns);
        job.answer = self.expr.clone();
        job.options.wants = if self.each { Wants::Answers } else { Wants::Answer };
        job.options.answer_field = self.expr_field.clone();
        if has_templates {
            job.read_templates(&self.template, &self.templates);
        }
        let Self { extract, working, label_steps, .. } = self;
        let reading = Reading {
            extract,
            after: self.after.clone(),
            working,
            label_steps,
            fixed_effort: false,
        };
        let tally = Mutex::new(BTreeMap::new());
        job.run(|options| Ok(options.checking_rules()), false, &|solver, rows, sink| {
            let mut events = Vec::new();
            rows.iter().for_each(|row| self.check(solver, &reading, row, &mut events, sink));
            let mut tally = tally.lock();
            events.into_iter().for_each(|event| *tally.entry(event).or_default() += 1);
        })?;
        if self.expr.is_none() {
            tally::print(tally.into_inner());
        }
        Ok(())
    }

    fn check(
        &self,
        solver: &Solver,
        reading: &Reading,
        row: Row,
        events: &mut Vec<Event>,
        sink: &mut Sink,
    ) {
        let extracts = reading.extract.is_some() || reading.working;
        let answers = row.notes.map_or(&[][..], |notes| &notes.answers);
        events.extend(row.notes.and_then(|notes| notes.answer_field.clone()).map(Event::Graded));
        let place = row.fields.iter().position(|field| field.is_answer && answers.len() > 1);
        let list = place.and_then(|at| Some((at, row.fields[at].content.opened().items()?)));
        let mut valid = 0;
        // A bad row has no answer, but keeps its place.
        for nth in 0..answers.len().max(1) {
            // Each sample's record shows it in place of the list.
            let mut fields = Cow::from(row.fields);
            if let Some((at, items)) = &list {
                fields.to_mut()[*at].content = items[nth].clone();
            }
            let row = Row { fields: &fields, ..row };
            let reply = answers.get(nth).map_or("", String::as_str);
            let sample = (self.each && row.puzzle.is_ok()).then_some(nth as u64 + 1);
            sink.start_row(&row, self.label_steps);
            let grade = row.puzzle.map_err(Trouble::from).and_then(|puzzle| {
                sink.search(|| match row.template() {
                    Some(template) => solver.grade_filling(template, reply, reading),
                    None => solver.grade(puzzle, reply, reading),
                })
            });
            let event = match grade {
                Ok(grade) => report(row, &grade, sample, sink),
                Err(trouble) => {
                    let event = Event::Unjudged(trouble.word());
                    sink.give_up(row, trouble, |name| match name {
                        "extracted" if !extracts => Value::Absent,
                        "extracted" => Value::or_null(reading.find(reply), Value::Text),
                        "sample" => Value::or_null(sample, Value::Count),
                        _ => Value::Null,
                    });
                    event
                }
            };
            valid += u64::from(event == Event::Valid);
            if event == Event::Invalid(Reason::Syntax) && !extracts {
                events.extend(extract_answer(reply).map(|_| Event::WholeReply));
            }
            events.push(event);
        }
        events.extend(self.each.then_some(Event::Row { samples: answers.len() as u64, valid }));
    }
}

/// `sample` is the answer's place in the row's list, from 1, under `--each`.
fn report(row: Row, grade: &Grade, sample: Option<u64>, sink: &mut Sink) -> Event {
    sink.rest_on(grade.doubt.clone());
    if let Some(stop) = grade.stop {
        sink.note_stop(row.place, stop, "some labels are unproven");
    }
    match sink.text() {
        Some(out) => text(row, grade, out),
        None => record(row, grade, sample, sink),
    }
    let Some(flaw) = grade.flaw() else { return Event::Valid };
    exit::raise(Status::Missed);
    Event::Invalid(flaw.reason)
}

fn text(row: Row, grade: &Grade, out: &mut Vec<u8>) {
    for Label { step, left, reachable, .. } in grade.steps.iter().flatten() {
        push_line(out, moves::in_text(printable(step), left.as_deref(), *reachable));
    }
    match (grade.flaw(), grade.column()) {
        (None, _) => out.extend(b"valid\n"),
        (Some(flaw), None) => push_line(out, format_args!("invalid: {flaw}")),
        (Some(flaw), Some(column)) => {
            push_line(out, format_args!("invalid: {flaw} (column {column})"));
            if let (Some(typed), None) = (grade.answer, row.place.number) {
                pointer(flaw, typed).into_iter().flatten().for_each(terminal::note);
            }
        }
    }
}

fn record(row: Row, grade: &Grade, sample: Option<u64>, sink: &mut Sink) {
    let template = row.template().map(ToString::to_string);
    let labels = grade.steps.as_deref().map(labels_as_json);
    let mut values = match &template {
        Some(template) => vec![Value::Text(template)],
        None => row.puzzle.into_iter().flat_map(fields::puzzle).collect(),
    };
    values.extend(fields::verdict(grade));
    if let Some(labels) = &labels {
        let first_bad = Value::or_null(grade.first_bad_step(), |step| Value::Count(step as u64));
        values.extend([Value::Text(labels), first_bad]);
    }
    values.extend(sample.map(Value::Count));
    sink.record(row.fields, &values);
}

/// A short answer, and a line with carets under its flaw.
pub fn pointer(flaw: &Flaw, answer: &str) -> Option<[String; 2]> {
    let span = flaw.span.clone().filter(|_| answer.len() <= 200)?;
    let width = |text: &str| printable(text).chars().count();
    let (before, at) = (width(answer.get(..span.start)?), width(answer.get(span)?));
    Some([format!("  {}", printable(answer)), " ".repeat(2 + before) + &"^".repeat(at.max(1))])
}
