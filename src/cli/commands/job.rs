//! Runs a command over its rows: the one on the command line, or a batch.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};
use clap::CommandFactory;

use super::sink::Sink;
use crate::args::{Cli, Format, InputArgs, LimitArgs, command_names};
use crate::batch::{self, HandIn, Output};
use crate::exit::Status;
use crate::input::{Options, Reader, Rows, Source};
use crate::output::{Records, Schema, terminal};
use crate::session;

pub struct Job<'a> {
    /// The command's name; `None` for solving.
    pub command: Option<&'static str>,
    /// The hand on the command line, if any, and the answer that goes with it.
    pub numbers: &'a [String],
    pub answer: Option<String>,
    pub input: &'a InputArgs,
    pub options: Options,
    pub format: Format,
    pub schema: Schema,
    pub limits: &'a LimitArgs,
}

impl Job<'_> {
    pub fn run(self, work: impl Fn(&Rows, &mut Sink) + Sync) -> Result<Status> {
        let mut output = Output::default();
        if !self.numbers.is_empty() {
            let puzzle = Reader::arguments(self.numbers, self.options)
                .map_err(|cause| anyhow!(with_advice(&self.numbers[0], cause)))?;
            let records = Records::new(self.format, self.schema, &[], false);
            records
                .iter()
                .for_each(|records| records.header(&mut output.text));
            let mut sink = Sink::new(records.as_ref(), &mut output, &|_| {}, true);
            work(&Rows::single(puzzle, self.answer), &mut sink);
            output.write()?;
            return Ok(output.status);
        }
        if self.input.input.is_none() && std::io::stdin().is_terminal() {
            return show_help(self.command);
        }
        session::set_idle(true);
        let (mut source, reader) = Source::open(self.input.input.as_deref(), self.options)?;
        // The first rows of JSON decide the columns of CSV.
        let wants_sample = self.format == Format::Csv && reader.has_free_fields();
        let first = source
            .next_piece(if wants_sample { 8 } else { 1 })?
            .unwrap_or_default();
        let records = match wants_sample.then(|| reader.read(&first)) {
            Some(rows) => {
                let sample = rows
                    .rows
                    .iter()
                    .map(|row| rows.fields(row))
                    .find(|fields| !fields.is_empty());
                Records::new(self.format, self.schema, sample.unwrap_or_default(), true)
            }
            None => Records::new(self.format, self.schema, &reader.header(), false),
        };
        records
            .iter()
            .for_each(|records| records.header(&mut output.text));
        output.write()?;
        let has_rows = AtomicBool::new(false);
        let on_piece = |rows: &Rows, is_first_row, output: &mut Output, hand_in: HandIn| {
            has_rows.fetch_or(!rows.rows.is_empty(), Relaxed);
            work(
                rows,
                &mut Sink::new(records.as_ref(), output, hand_in, is_first_row),
            );
        };
        let status = batch::run(source, first, &reader, self.limits.threads, on_piece);
        // An empty pipe is ordinary, but an empty file is more often a failed export.
        if self.input.input.is_some() && !has_rows.into_inner() {
            terminal::note("the file has no puzzles");
        }
        Ok(status)
    }
}

/// A first argument that is no number may have been meant as a command, or as a file.
fn with_advice(word: &str, cause: String) -> String {
    let is_close = |name: &&String| word.len() > 2 && strsim::jaro_winkler(word, name) > 0.82;
    let quoted = terminal::quote(word);
    match command_names().iter().find(is_close) {
        _ if word.parse::<numgame::Hand>().is_ok() => cause,
        _ if Path::new(word).is_file() => {
            format!("{quoted} is not a number; to read that file, put --input before it")
        }
        _ if word == "solve" => {
            "solving needs no command; try `numgame 13 7 5 2 --target 33`".into()
        }
        _ if word == "help" => "for help, run `numgame --help`".into(),
        Some(name) => format!("{quoted} is not a number or a command; did you mean `{name}`?"),
        None => cause,
    }
}

fn show_help(command: Option<&str>) -> Result<Status> {
    let mut cli = Cli::command();
    cli.build();
    let mut shown = command
        .and_then(|name| cli.find_subcommand(name).cloned())
        .unwrap_or(cli);
    shown.print_help()?;
    Ok(Status::Failed)
}
