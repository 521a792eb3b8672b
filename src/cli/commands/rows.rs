//! What the commands that read puzzles have in common: where rows come from, and how a row that has
//! no result is reported.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;

use crate::args::{Cli, Format, InputArgs, LimitArgs, command_names};
use crate::batch::{self, Checkpoint, Output};
use crate::exit::Status;
use crate::input::{Options, Reader, Row, Rows, Source};
use crate::output::{Cell, Records, Schema, terminal};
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

/// Where a command puts the results of some rows.
pub struct Sink<'a> {
    /// `None` for text.
    pub records: Option<&'a Records>,
    pub output: &'a mut Output,
    checkpoint: Checkpoint<'a>,
    is_first_row: bool,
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
            let mut sink = Sink {
                records: records.as_ref(),
                output: &mut output,
                checkpoint: &mut |_| {},
                is_first_row: true,
            };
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
        Ok(batch::run(
            source,
            first,
            &reader,
            self.limits.threads,
            |rows, is_first_row, output, checkpoint| {
                work(
                    rows,
                    &mut Sink {
                        records: records.as_ref(),
                        output,
                        checkpoint,
                        is_first_row,
                    },
                );
            },
        ))
    }
}

impl Sink<'_> {
    /// Starts a result that may take several lines of text. A blank line parts it from the last.
    pub fn start_paragraph(&mut self) {
        if !std::mem::take(&mut self.is_first_row) && self.records.is_none() {
            self.output.text.push(b'\n');
        }
    }

    /// Call after a row that may have taken a while.
    pub fn checkpoint(&mut self) {
        (self.checkpoint)(self.output);
    }

    /// Reports a bad row on stderr and, in text, holds its place.
    pub fn fail(&mut self, row: &Row, cause: &str) {
        self.output.raise(Status::Failed);
        self.output
            .messages
            .push_str(&terminal::complaint(&placed(row, cause)));
        if self.records.is_none() && row.line > 0 {
            self.output.text.extend_from_slice(b"error\n");
        }
    }

    /// Reports a stopped row on stderr and, in text, holds its place.
    pub fn stop(&mut self, row: &Row, what: &str) {
        self.output.raise(Status::Stopped);
        self.output.messages.push_str(&(placed(row, what) + "\n"));
        if self.records.is_none() {
            self.output.text.extend_from_slice(b"stopped\n");
        }
    }

    /// Reports a row for which the library gave an error. Returns the row's `status` field.
    pub fn give_up(&mut self, row: &Row, trouble: &Trouble) -> &'static str {
        if trouble.is_stop {
            self.stop(row, &trouble.cause)
        } else {
            self.fail(row, &trouble.cause)
        }
        if trouble.is_stop { "stopped" } else { "error" }
    }
}

/// Why a row has no result.
pub struct Trouble {
    pub cause: String,
    pub is_stop: bool,
}

impl From<numgame::Error> for Trouble {
    fn from(error: numgame::Error) -> Self {
        Self {
            cause: error.to_string(),
            is_stop: matches!(error, numgame::Error::Stopped(_)),
        }
    }
}

impl From<&str> for Trouble {
    fn from(cause: &str) -> Self {
        Self {
            cause: cause.into(),
            is_stop: false,
        }
    }
}

/// The `numbers` and `target` cells, which a row that could not be read does not have.
pub fn puzzle_cells<'r>(rows: &'r Rows, row: &'r Row) -> [Cell<'r>; 2] {
    rows.puzzle(row).map_or([Cell::Absent; 2], |puzzle| {
        [Cell::Hand(puzzle.hand()), Cell::Number(puzzle.target())]
    })
}

fn placed(row: &Row, message: &str) -> String {
    if row.line == 0 {
        message.into()
    } else {
        format!("line {}: {message}", row.line)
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
