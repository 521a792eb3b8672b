//! `check`: a verdict on each answer.

mod tally;

use std::borrow::Cow;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use numgame::fields::{self, Data, Value};
use numgame::{Extract, Flaw, Grade, Label, Reading, Reason, Solver, extract_answer};
use parking_lot::Mutex;

use super::job::Job;
use super::moves;
use crate::cli::args::{JobArgs, TemplateArgs};
use crate::cli::exit::{self, Status, Trouble};
use crate::cli::input::{Field, Row, Wants};
use crate::cli::output::{Sink, labels_as_json, push_line};
use crate::cli::terminal::{self, printable};
use tally::{Event, Tally};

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

/// One answer to one row.
struct Sample<'r> {
    row: Row<'r>,
    fields: &'r [Field<'r>],
    reply: &'r str,
    /// Its place in the row's list, from 1, under `--each`.
    number: Option<u64>,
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
        let mut reading = Reading::default();
        (reading.extract, reading.after) = (self.extract, self.after.clone());
        (reading.working, reading.label_steps) = (self.working, self.label_steps);
        let tally = Mutex::new(Tally::default());
        job.run(|options| Ok(options.checking_rules()), false, &|solver, rows, sink| {
            let mut events = Vec::new();
            rows.iter().for_each(|row| self.check(solver, &reading, row, &mut events, sink));
            tally.lock().add(events);
        })?;
        if self.expr.is_none() {
            tally.into_inner().print();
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
        let give_up = |sample: Sample, trouble: Trouble, sink: &mut Sink| {
            let event = Event::Unjudged(trouble.word());
            sink.give_up(Row { fields: sample.fields, ..row }, trouble, |name| match name {
                "extracted" if !extracts => Value::Absent,
                "extracted" => Value::or_null(reading.find(sample.reply), Value::Text),
                "sample" => Value::or_null(sample.number, Value::Count),
                _ => Value::Null,
            });
            event
        };
        let (answers, mut valid) = (row.notes.map_or(&[][..], |notes| &notes.answers), 0);
        events.extend(row.notes.and_then(|notes| notes.answer_field.clone()).map(Event::Graded));
        match row.puzzle {
            Err(cause) => {
                sink.start_row(&row, self.label_steps);
                events.push(give_up(
                    Sample { row, fields: row.fields, reply: "", number: None },
                    cause.into(),
                    sink,
                ));
            }
            Ok(puzzle) => {
                for ((reply, fields), number) in
                    answers.iter().zip(fields_of_samples(row.fields, answers.len())).zip(1..)
                {
                    sink.start_row(&row, self.label_steps);
                    let sample =
                        Sample { row, fields: &fields, reply, number: self.each.then_some(number) };
                    let grade = sink.search(|| match row.template() {
                        Some(template) => solver.grade_filling(template, reply, reading),
                        None => solver.grade(puzzle, reply, reading),
                    });
                    let event = match grade {
                        Ok(grade) => sample.report(&grade, sink),
                        Err(error) => give_up(sample, error.into(), sink),
                    };
                    valid += u64::from(event == Event::Valid);
                    if event == Event::Invalid(Reason::Syntax) && !extracts {
                        events.extend(extract_answer(reply).map(|_| Event::WholeReply));
                    }
                    events.push(event);
                }
            }
        }
        events.extend(self.each.then_some(Event::Row { samples: answers.len() as u64, valid }));
    }
}

impl Sample<'_> {
    fn report(&self, grade: &Grade, sink: &mut Sink) -> Event {
        let (flaw, place) = (grade.flaw(), self.row.place);
        sink.rest_on(grade.doubt.clone());
        if let Some(stop) = grade.stop {
            sink.note_stop(place, stop, "some labels are unproven");
        }
        if let Some(out) = sink.text() {
            for Label { step, left, reachable, .. } in grade.steps.iter().flatten() {
                push_line(out, moves::in_text(printable(step), left.as_deref(), *reachable));
            }
            match (flaw, grade.column()) {
                (None, _) => out.extend(b"valid\n"),
                (Some(flaw), None) => push_line(out, format_args!("invalid: {flaw}")),
                (Some(flaw), Some(column)) => {
                    push_line(out, format_args!("invalid: {flaw} (column {column})"));
                    let typed = grade.answer.filter(|_| place.number.is_none());
                    typed
                        .and_then(|answer| pointer(flaw, answer))
                        .into_iter()
                        .flatten()
                        .for_each(terminal::note);
                }
            }
        } else {
            self.record(grade, sink);
        }
        flaw.inspect(|_| exit::raise(Status::Missed))
            .map_or(Event::Valid, |flaw| Event::Invalid(flaw.reason))
    }

    fn record(&self, grade: &Grade, sink: &mut Sink) {
        let template = self.row.template().map(ToString::to_string);
        let labels = grade.steps.as_deref().map(labels_as_json);
        let mut values = match &template {
            Some(template) => vec![Value::Text(template)],
            None => self.row.puzzle.into_iter().flat_map(fields::puzzle).collect(),
        };
        values.extend(fields::verdict(grade));
        if let Some(labels) = &labels {
            let first_bad =
                Value::or_null(grade.first_bad_step(), |step| Value::Count(step as u64));
            values.extend([Value::Text(labels), first_bad]);
        }
        values.extend(self.number.map(Value::Count));
        sink.record(self.fields, &values);
    }
}

/// For each of so many answers, a row's fields as they would be if that were the only one.
fn fields_of_samples<'r>(
    fields: &'r [Field<'r>],
    count: usize,
) -> impl Iterator<Item = Cow<'r, [Field<'r>]>> {
    let place = fields.iter().position(|field| field.is_answer && count > 1);
    let list = place.and_then(|index| Some((index, fields[index].content.opened().items()?)));
    (0..count).map(move |nth| {
        let mut fields = Cow::from(fields);
        if let Some((index, items)) = &list {
            fields.to_mut()[*index].content = items[nth].clone();
        }
        fields
    })
}

/// A short answer, and a line with carets under its flaw.
pub fn pointer(flaw: &Flaw, answer: &str) -> Option<[String; 2]> {
    let span = flaw.span.clone().filter(|_| answer.len() <= 200)?;
    let width = |text: &str| printable(text).chars().count();
    let (before, at) = (width(answer.get(..span.start)?), width(answer.get(span)?));
    Some([format!("  {}", printable(answer)), " ".repeat(2 + before) + &"^".repeat(at.max(1))])
}
