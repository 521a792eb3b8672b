//! Runs a command over its rows: the one on the command line, or a batch.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use clap::CommandFactory;
use numgame::{Game, Solver};

use super::{Remarks, Sink};
use crate::args::{Cli, Common, HandArgs, TemplateArgs, command_names};
use crate::batch::{self, Outlet};
use crate::exit::{self, Status};
use crate::input::{self, Options, Piece, Row, Rows, Source};
use crate::output::{self, Format, Records, Schema, with_origin};
use crate::quote::quote;
use crate::session::{self, Solvers};

pub struct Job<'a> {
    command: &'static str,
    hand: &'a HandArgs,
    common: &'a Common,
    /// The template on the command line, if any, and the answer there.
    template: Option<&'a str>,
    pub answer: Option<String>,
    pub options: Options,
    schema: Schema,
    solvers: Solvers,
}

/// A command's work on rows that share their rules.
type Work<'a> = &'a (dyn Fn(&Solver, &Rows, &mut Sink) + Sync);

impl<'a> Job<'a> {
    pub fn new(
        command: &'static str,
        hand: &'a HandArgs,
        common: &'a Common,
        schema: Schema,
        solvers: Solvers,
    ) -> Self {
        let (options, schema) =
            (hand.rows.options(common), schema.doubting(hand.rows.may_doubt(common)));
        Self { command, hand, common, template: None, answer: None, options, schema, solvers }
    }

    /// Makes each row an equation with blanks: the one that is `typed`, or those of a batch.
    pub fn read_templates(&mut self, typed: Option<&'a str>, args: &TemplateArgs) {
        self.template = typed;
        self.options.has_templates = true;
        self.options.template_field = args.template_field.clone();
        self.options.places_brackets = args.place_brackets;
    }

    pub fn run(self, work: Work) -> Result<Status> {
        let (remarks, HandArgs { numbers, input, .. }) = (Remarks::default(), self.hand);
        let is_one = !numbers.is_empty() || self.template.is_some() || self.answer.is_some();
        let is_typed = !is_one && input.is_empty() && std::io::stdin().is_terminal();
        let status = match self.games_hand().filter(|_| is_typed) {
            Some(hand) => self.run_one(&[hand.into()], work, &remarks),
            None if is_typed => show_help(self.command),
            None if is_one => self.run_one(numbers, work, &remarks),
            None => self.run_batch(work, &remarks),
        };
        remarks.print();
        status
    }

    /// The hand of a game that has only one.
    fn games_hand(&self) -> Option<&'static str> {
        let wants_more = self.options.wants_answer() || self.options.has_templates;
        match self.common.rules.game().filter(|_| !wants_more)? {
            Game::FourFours => Some("4 4 4 4"),
            Game::Century => Some("1 2 3 4 5 6 7 8 9"),
            _ => None,
        }
    }

    fn run_one(self, numbers: &[String], work: Work, remarks: &Remarks) -> Result<Status> {
        let advise =
            |cause| anyhow!(numbers.first().and_then(|word| advice(word)).unwrap_or(cause));
        let mut rows =
            input::argument_row(numbers, self.template, self.answer.clone(), &self.options)
                .map_err(advise)?;
        ensure!(
            self.answer.is_some() || !self.options.wants_answer(),
            "there is no answer to check; give one with --expr TEXT"
        );
        let records = Records::new(self.common.format, self.schema, &[], false);
        let mut outlet = Outlet::default();
        outlet.output.text.extend(records.iter().flat_map(Records::header));
        let solver = self.solvers.for_rows(&mut rows);
        work(&solver, &rows, &mut Sink::new(records.as_ref(), &[], &mut outlet, remarks));
        Ok(outlet.close())
    }

    fn run_batch(mut self, work: Work, remarks: &Remarks) -> Result<Status> {
        session::set_idle(true);
        self.options.carries_fields = self.common.format != Format::Text;
        let (mut source, mut status) =
            (Source::new(&self.hand.input, self.options), Status::Answered);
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
            self.common.format,
            self.schema,
            &with_origin(&part.origin, fields),
            part.has_free_fields(),
        );
        output::print(&mut records.as_ref().map(Records::header).unwrap_or_default())?;
        drop(runs);
        let Some(first) = first else { return Ok(status) };
        let worked =
            batch::run(&mut source, first, self.common.limits.threads, &|piece, outlet| {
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

fn show_help(command: &str) -> Result<Status> {
    let mut cli = Cli::command();
    cli.build();
    let mut shown = cli.find_subcommand(command).cloned().unwrap_or(cli);
    shown.print_help()?;
    Ok(Status::Failed)
}
