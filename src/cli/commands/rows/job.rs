//! Runs a command over its rows: the one on the command line, or a batch.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use clap::CommandFactory;
use numgame::{Game, Solver};

use super::{Remarks, Sink};
use crate::args::{Cli, InputArgs, LimitArgs, command_names};
use crate::batch::{self, Outlet};
use crate::exit::{self, Status};
use crate::input::{self, Options, Piece, Row, Rows, Source};
use crate::output::{self, Format, Records, Schema, with_origin};
use crate::quote::quote;
use crate::session::{self, Solvers};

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
        let is_typed = self.input.input.is_empty()
            && self.numbers.is_empty()
            && std::io::stdin().is_terminal();
        let status = match self.games_hand().filter(|_| is_typed) {
            Some(hand) => self.run_one(&[hand.into()], work, &remarks),
            None if is_typed => show_help(self.command),
            None if self.numbers.is_empty() => self.run_batch(work, &remarks),
            None => {
                let numbers = self.numbers;
                self.run_one(numbers, work, &remarks)
            }
        };
        remarks.print();
        status
    }

    /// The hand of a game that has only one.
    fn games_hand(&self) -> Option<&'static str> {
        match self.options.rules.options.game().filter(|_| !self.options.wants_answer())? {
            Game::FourFours => Some("4 4 4 4"),
            Game::Century => Some("1 2 3 4 5 6 7 8 9"),
            _ => None,
        }
    }

    fn run_one(self, numbers: &[String], work: Work, remarks: &Remarks) -> Result<Status> {
        let puzzle = input::argument_puzzle(numbers, &self.options)
            .map_err(|cause| anyhow!(advice(&numbers[0]).unwrap_or(cause)))?;
        ensure!(
            self.answer.is_some() || !self.options.wants_answer(),
            "there is no answer to check; give one with --expr TEXT"
        );
        let records = Records::new(self.format, self.schema, &[], false);
        let (mut rows, mut outlet) = (Rows::single(puzzle, self.answer), Outlet::default());
        outlet.output.text.extend(records.iter().flat_map(Records::header));
        let solver = self.solvers.for_rows(&mut rows);
        work(&solver, &rows, &mut Sink::new(records.as_ref(), &[], &mut outlet, remarks));
        Ok(outlet.close())
    }

    fn run_batch(mut self, work: Work, remarks: &Remarks) -> Result<Status> {
        session::set_idle(true);
        self.options.carries_fields = self.format != Format::Text;
        let (mut source, mut status) =
            (Source::new(&self.input.input, self.options), Status::Answered);
        let first = loop {
            match source.next_piece(1) {
                Ok(first) => break first,
                Err(error) => status = status.max(exit::report(&error)),
            }
        };
        let Some(part) = source.part().filter(|_| first.is_some() || status == Status::Answered)
        else {
            return Ok(status);
        };
        // The first row alone decides the columns of CSV, since the next may be long in coming.
        let runs = first.as_ref().map(Piece::read).unwrap_or_default();
        let fields = runs.iter().flat_map(Rows::iter).next().map(Row::fields);
        let fields = fields.filter(|fields| !fields.is_empty()).unwrap_or(part.header());
        let records = Records::new(
            self.format,
            self.schema,
            &with_origin(&part.origin, fields),
            part.has_free_fields(),
        );
        output::print(&mut records.as_ref().map(Records::header).unwrap_or_default())?;
        drop(runs);
        let Some(first) = first else { return Ok(status) };
        let worked = batch::run(&mut source, first, self.limits.threads, &|piece, outlet| {
            outlet.output.text.reserve(piece.len() * if records.is_some() { 128 } else { 8 });
            let mut sink = Sink::new(records.as_ref(), &piece.part.origin, outlet, remarks);
            for mut rows in piece.read() {
                work(&self.solvers.for_rows(&mut rows), &rows, &mut sink);
            }
        });
        source.finish().map(|()| status.max(worked))
    }
}

/// A first argument that is no number may have been meant as a file, a game or a command.
fn advice(word: &str) -> Option<String> {
    let is_close = |name: &&String| word.len() > 2 && strsim::jaro_winkler(word, name) > 0.82;
    let is_file_name = Path::new(word)
        .extension()
        .and_then(|end| end.to_str())
        .is_some_and(|end| end.starts_with(char::is_alphabetic));
    let quoted = quote(word);
    Some(match word {
        _ if word.parse::<numgame::Hand>().is_ok() => return None,
        _ if is_file_name || Path::new(word).is_file() => {
            format!("{quoted} is not a number; to read that file, put -i (--input) before it")
        }
        _ if word.parse::<Game>().is_ok() => {
            format!("{quoted} is not a number; to play by its rules, put --game before it")
        }
        "solve" => "solving needs no command; try `numgame 13 7 5 2 --target 33`".into(),
        "help" => "for help, run `numgame help`".into(),
        _ => {
            let name = command_names().iter().find(is_close)?.clone();
            format!("{quoted} is not a number or a command; did you mean `{name}`?")
        }
    })
}

fn show_help(command: Option<&str>) -> Result<Status> {
    let mut cli = Cli::command();
    cli.build();
    let mut shown = command.and_then(|name| cli.find_subcommand(name).cloned()).unwrap_or(cli);
    shown.print_help()?;
    Ok(Status::Failed)
}
