//! Runs a command over its rows: the one on the command line, or a batch.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use numgame::{Game, Solver};

use super::definition;
use crate::cli::args::{JobArgs, TemplateArgs};
use crate::cli::batch;
use crate::cli::exit::{self, Status};
use crate::cli::input::{self, Options, Rows, Source};
use crate::cli::output::{Format, Sink};
use crate::cli::session::{RulesOf, Solvers};
use crate::cli::terminal::quote;

pub struct Job<'a> {
    command: &'static str,
    args: &'a JobArgs,
    columns: Vec<&'static str>,
    /// The template on the command line, if any, and the answer there.
    template: Option<&'a str>,
    pub answer: Option<String>,
    pub options: Options,
}

/// A command's work on rows that share their rules.
type Work<'a> = &'a (dyn Fn(&Solver, &Rows, &mut Sink) + Sync);

impl<'a> Job<'a> {
    pub fn new(command: &'static str, args: &'a JobArgs, columns: &[&'static str]) -> Self {
        let JobArgs { rows, common, .. } = args;
        let (columns, options) = (common.columns(columns, &rows.rules_field), rows.options(common));
        Self { command, args, columns, template: None, answer: None, options }
    }

    /// Makes each row an equation with blanks: the one that is `typed`, or those of a batch.
    pub fn read_templates(&mut self, typed: &'a Option<String>, args: &TemplateArgs) {
        self.template = typed.as_deref();
        self.options.has_templates = true;
        self.options.template_field = args.template_field.clone();
        self.options.places_brackets = args.place_brackets;
    }

    pub fn run(mut self, rules_of: RulesOf, wants_witness: bool, work: Work) -> Result<()> {
        let JobArgs { numbers, input, common, .. } = self.args;
        let solvers = Solvers::new(common, rules_of, wants_witness)?;
        let work =
            |mut rows: Rows, sink: &mut Sink| work(&solvers.for_rows(&mut rows), &rows, sink);
        let is_typed = !numbers.is_empty() || self.template.is_some() || self.answer.is_some();
        if !is_typed && (!input.is_empty() || !std::io::stdin().is_terminal()) {
            self.options.carries_fields = common.format != Format::Text;
            return batch::run(Source::new(input, self.options), common, self.columns, &work);
        }
        let lacks_answer = self.answer.is_none() && self.options.wants_answer();
        // With nothing typed or piped in, it can only be the hand of a game that has just one.
        let words =
            match common.rules.game().filter(|_| !lacks_answer && !self.options.has_templates) {
                _ if is_typed => &numbers[..],
                Some(Game::FourFours) => &["4 4 4 4".into()],
                Some(Game::Century) => &["1 2 3 4 5 6 7 8 9".into()],
                _ => {
                    exit::raise(Status::Failed);
                    let cli = definition();
                    return Ok(cli
                        .find_subcommand(self.command)
                        .unwrap_or(&cli)
                        .clone()
                        .print_help()?);
                }
            };
        let rows = input::argument_row(words, self.template, self.answer, &self.options);
        let rows = rows.map_err(|cause| {
            numbers.first().and_then(|word| advice(word)).map_or(cause, |advice| anyhow!(advice))
        })?;
        ensure!(!lacks_answer, "there is no answer to check; give one with --expr TEXT");
        work(rows, &mut Sink::new(common.format, self.columns));
        Ok(())
    }
}

/// A first argument that is no number may have been meant as a file, a game or a command.
fn advice(word: &str) -> Option<String> {
    let is_close = |name: &&str| word.len() > 2 && strsim::jaro_winkler(word, name) > 0.82;
    let is_file_name = regex::regex!(r".\.[A-Za-z][^./]*$").is_match(word);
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
            let cli = definition();
            let name = cli.get_subcommands().map(clap::Command::get_name).find(is_close)?;
            format!("{quoted} is not a number or a command; did you mean `{name}`?")
        }
    })
}
