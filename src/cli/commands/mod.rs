//! The commands, each with its own options. Help, completions and the man page all come from here.

mod audit;
mod census;
mod check;
mod completions;
mod fill;
mod generate;
mod job;
mod man;
mod moves;
mod play;
mod reach;
mod solve;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::session;

const EXAMPLES: &str = "\
Examples:
  numgame 13 7 5 2 --target 33                       prints 34
  numgame 3 3 8 8 --game 24                          24 = 8 / (3 - 8 / 3)
  numgame 25 50 75 100 3 6 -t 952 --game countdown --steps
  numgame 123456789 --game century --all
  numgame -i levels.csv --game 24 --exit-status      fails if one is unsolvable

Exit codes: 0 answered, 1 target missed (with -e) or answer invalid,
2 bad usage, bad row or failed I/O, 3 stopped by a limit or Ctrl-C.";

/// Solve make-a-number puzzles, exactly.
///
/// By default, prints the smallest integer at or above the target that uses every number once
/// with + - * / and brackets, or -1 if there is none. With no numbers, reads puzzles from stdin: lines
/// such as `13 7 5 2 = 33`, CSV, JSON, Markdown, Parquet, Arrow or xlsx, perhaps compressed.
#[derive(Parser, Default)]
#[command(name = "numgame", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 100, mut_arg("goal", |arg| arg.hide(false)))]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Judge an answer, or a file of answers
    #[command(after_help = "Examples:
  numgame check 3 3 8 8 -t 24 --expr '8/(3-8/3)'
  numgame check -i replies.jsonl --extract --expr-field response --format json
  numgame check -i samples.parquet --game countdown-ml --extract=tags --each")]
    Check(check::Args),
    /// Fill in the blanks of an equation
    #[command(after_help = "Examples:
  numgame fill '3 _ 4 _ 5 = 17'
  numgame fill '_ * _ - _ = 10' 2 3 4 --all
  numgame fill '2 + 5 * 4 = 28' --place-brackets")]
    Fill(fill::Args),
    /// List the next steps, and which keep the target in reach
    #[command(after_help = "Example:
  numgame moves 4 5 6 10 --game 24 --format json")]
    Moves(moves::Args),
    /// List the integers that a hand can make
    #[command(after_help = "Examples:
  numgame reach 1 2 5 8 --range 1..100 --witness
  numgame reach 2026 --game year --range 1..100 --missing
  numgame reach 1 2 5 8 --first-gap")]
    Reach(reach::Args),
    /// Count the solvable deals of a game
    #[command(after_help = "Examples:
  numgame census --game 24
  numgame census --game countdown --by target --plot countdown.svg")]
    Census(census::Args),
    /// Make a set of puzzles
    #[command(after_help = "Examples:
  numgame generate --game 24 -n 100 --seed 1 --format json > test.jsonl
  numgame generate --game 24 -n 1000 --seed 2 --exclude test.jsonl")]
    Generate(generate::Args),
    /// Find repeated, unsolvable and leaked rows in puzzle sets
    #[command(after_help = "Example:
  numgame audit train.parquet test.parquet --game countdown-ml")]
    Audit(audit::Args),
    /// Practise at the terminal
    Play(play::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// The help of `--time-limit` in a command that does not work row by row.
const WHOLE_RUN: &str = "Time for the whole run, such as 2.5s";

impl Cli {
    pub fn run(self) -> Result<()> {
        session::catch_interrupts()?;
        match self.command {
            None => self.solve.run(),
            Some(Command::Check(args)) => args.run(),
            Some(Command::Fill(args)) => args.run(),
            Some(Command::Moves(args)) => args.run(),
            Some(Command::Reach(args)) => args.run(),
            Some(Command::Census(args)) => args.run(),
            Some(Command::Generate(args)) => args.run(),
            Some(Command::Audit(args)) => args.run(),
            Some(Command::Play(args)) => args.run(),
            Some(Command::Completions { shell }) => completions::print(shell),
            Some(Command::Man) => man::print(),
        }
    }
}

/// Every command, with all of its options.
pub fn definition() -> clap::Command {
    let mut cli = Cli::command();
    cli.build();
    cli
}
