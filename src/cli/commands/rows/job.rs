//! Runs a command over its rows: the one on the command line, or a batch.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use numgame::Solver;

use super::{Remarks, Sink};
use crate::args::{Cli, InputArgs, LimitArgs, command_names};
use crate::batch::{self, Outlet};
use crate::exit::Status;
use crate::input::{self, Options, Piece, Reader, Rows, Source};
use crate::output::{self, Format, Records, Schema};
use crate::quote::quote;
use crate::session::{self, Solvers};
use crate::terminal;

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
    pub solvers: Solvers,
    pub limits: &'a LimitArgs,
}

/// A command's work on rows that share their rules.
type Work<'a> = &'a (dyn Fn(&Solver, &Rows, &mut Sink) + Sync);

impl Job<'_> {
    pub fn run(self, work: Work) -> Result<Status> {
        let remarks = Remarks::default();
        let status = match self.numbers {
            [_, ..] => self.run_one(work, &remarks),
            [] if self.input.input.is_none() && std::io::stdin().is_terminal() => {
                show_help(self.command)
            }
            [] => self.run_batch(work, &remarks),
        };
        remarks.print();
        status
    }

    fn run_one(self, work: Work, remarks: &Remarks) -> Result<Status> {
        let puzzle = input::argument_puzzle(self.numbers, &self.options)
            .map_err(|cause| anyhow!(with_advice(&self.numbers[0], cause)))?;
        let records = Records::new(self.format, self.schema, &[], false);
        let (mut rows, mut outlet) = (Rows::single(puzzle, self.answer), Outlet::default());
        outlet.output.text.extend(records.iter().flat_map(Records::header));
        let solver = self.solvers.for_rows(&mut rows);
        work(&solver, &rows, &mut Sink::new(records.as_ref(), &mut outlet, remarks));
        Ok(outlet.close())
    }

    fn run_batch(mut self, work: Work, remarks: &Remarks) -> Result<Status> {
        session::set_idle(true);
        self.options.carries_fields = self.format != Format::Text;
        let (mut source, reader) = Source::open(self.input.input.as_deref(), self.options)?;
        let first = first_row(&mut source, &reader)?;
        // That row alone decides the columns of CSV, since the next may be long in coming.
        let runs = first.as_ref().map(|first| reader.read(first).runs);
        let row = runs.iter().flatten().flat_map(Rows::iter).next();
        let fields = row.map(|row| row.fields()).filter(|fields| !fields.is_empty());
        let records = Records::new(
            self.format,
            self.schema,
            fields.unwrap_or(&reader.header()),
            reader.has_free_fields(),
        );
        drop(runs);
        output::print(&mut records.as_ref().map(Records::header).unwrap_or_default())?;
        let Some(first) = first else {
            // An empty pipe is ordinary, but an empty file is more often a failed export.
            if self.input.input.is_some() {
                terminal::note("the file has no puzzles");
            }
            return Ok(Status::Answered);
        };
        let status = batch::run(source, first, self.limits.threads, &|piece, outlet| {
            let read = reader.read(piece);
            outlet.output.text.reserve(piece.len() * if records.is_some() { 128 } else { 8 });
            let mut sink = Sink::new(records.as_ref(), outlet, remarks);
            remarks.on_unapplied_rules(read.unapplied_rules);
            for mut rows in read.runs {
                work(&self.solvers.for_rows(&mut rows), &rows, &mut sink);
            }
        });
        reader.finish().map(|()| status)
    }
}

/// The first piece with a row in it, and no more than that one.
fn first_row(source: &mut Source, reader: &Reader) -> Result<Option<Piece>> {
    loop {
        match source.next_piece(1)? {
            Some(piece) if reader.read(&piece).runs.is_empty() => {}
            first => return Ok(first),
        }
    }
}

/// A first argument that is no number may have been meant as a command, or as a file.
fn with_advice(word: &str, cause: String) -> String {
    let is_close = |name: &&String| word.len() > 2 && strsim::jaro_winkler(word, name) > 0.82;
    let quoted = quote(word);
    match command_names().iter().find(is_close) {
        _ if word.parse::<numgame::Hand>().is_ok() => cause,
        _ if Path::new(word).is_file() => {
            format!("{quoted} is not a number; to read that file, put --input before it")
        }
        _ if word == "solve" => {
            "solving needs no command; try `numgame 13 7 5 2 --target 33`".into()
        }
        _ if word == "help" => "for help, run `numgame help`".into(),
        Some(name) => format!("{quoted} is not a number or a command; did you mean `{name}`?"),
        None => cause,
    }
}

fn show_help(command: Option<&str>) -> Result<Status> {
    let mut cli = Cli::command();
    cli.build();
    let mut shown = command.and_then(|name| cli.find_subcommand(name).cloned()).unwrap_or(cli);
    shown.print_help()?;
    Ok(Status::Failed)
}
