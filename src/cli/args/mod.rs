//! The command line, as clap sees it. Help, completions and the man page all come from here.

mod argv;
mod groups;
mod rules;
mod values;

pub use argv::{command_names, parse};
pub use groups::{DealArgs, Format, InputArgs, LimitArgs};
pub use rules::RuleArgs;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use numgame::Distinct;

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
/// such as `13 7 5 2 = 33`, CSV, TSV or JSON.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
#[command(disable_help_subcommand = true, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge an answer, or a file of answers
    #[command(after_help = "Examples:
  numgame check 3 3 8 8 -t 24 --expr '8/(3-8/3)'
  numgame check -i replies.jsonl --extract --expr-field response --format json")]
    Check(CheckArgs),
    /// List the integers that a hand can make
    #[command(after_help = "Examples:
  numgame reach 1 2 5 8 --range 1..100 --witness
  numgame reach 1 2 5 8 --first-gap")]
    Reach(ReachArgs),
    /// Count the solvable deals of a game
    #[command(after_help = "Examples:
  numgame census --game 24
  numgame census --game countdown --by target --plot countdown.svg")]
    Census(CensusArgs),
    /// Make a set of puzzles
    #[command(after_help = "Examples:
  numgame generate --game 24 -n 100 --seed 1 --format json > test.jsonl
  numgame generate --game 24 -n 1000 --seed 2 --exclude test.jsonl")]
    Generate(GenerateArgs),
    /// Practise at the terminal
    Play(PlayArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct SolveArgs {
    /// Integers, fractions (1/2), decimals (0.5) or cards (A J Q K)
    pub numbers: Vec<String>,
    #[command(flatten)]
    pub input: InputArgs,

    /// Print VALUE = EXPRESSION
    #[arg(short, long, help_heading = "Output", conflicts_with = "count")]
    pub witness: bool,
    /// Print the witness one operation a line
    #[arg(long, help_heading = "Output", group = "view")]
    pub steps: bool,
    /// Print every distinct solution, simplest first
    #[arg(long, help_heading = "Output", groups = ["view", "listing"])]
    pub all: bool,
    /// Print the number of distinct solutions
    #[arg(long, help_heading = "Output", groups = ["view", "listing"])]
    pub count: bool,
    /// What counts as the same: player (default) or algebra
    #[arg(
        long,
        help_heading = "Output",
        value_name = "BY",
        requires = "listing",
        hide_possible_values = true
    )]
    pub distinct: Option<DistinctArg>,
    /// Print how hard the answer is to find
    #[arg(
        long,
        help_heading = "Output",
        group = "view",
        conflicts_with = "witness"
    )]
    pub difficulty: bool,
    /// Exit 1 unless every target is hit exactly
    #[arg(short, long, help_heading = "Output")]
    pub exit_status: bool,
    #[command(flatten)]
    pub format: groups::FormatArg,

    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

const WHOLE_RUN: &str = "Time for the whole run, such as 2.5s";

#[derive(Args)]
pub struct CheckArgs {
    /// The hand; with none, rows are read from --input or stdin
    #[arg(requires = "expr")]
    pub numbers: Vec<String>,
    /// The answer to judge
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        requires = "numbers"
    )]
    pub expr: Option<String>,
    /// First find the answer in <answer> tags, \boxed{} or an `Answer:` line
    #[arg(long)]
    pub extract: bool,
    #[command(flatten)]
    pub input: InputArgs,
    /// The column or key that holds the answer
    #[arg(
        long,
        value_name = "NAME",
        help_heading = "Input",
        conflicts_with = "numbers"
    )]
    pub expr_field: Option<String>,
    #[command(flatten)]
    pub format: groups::FormatArg,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
#[command(mut_arg("target", |arg| arg.hide(true)), mut_arg("goal", |arg| arg.hide(true)))]
pub struct ReachArgs {
    /// The hand; with none, hands are read from --input or stdin
    pub numbers: Vec<String>,
    /// Only the integers from A to B
    #[arg(long, value_name = "A..B", value_parser = values::range)]
    pub range: Option<RangeInclusive<i64>>,
    #[command(flatten)]
    pub input: InputArgs,
    /// Print VALUE = EXPRESSION
    #[arg(short, long, help_heading = "Output", group = "view")]
    pub witness: bool,
    /// Print how many there are
    #[arg(long, help_heading = "Output", group = "view")]
    pub count: bool,
    /// Print the first positive integer that is missing
    #[arg(
        long,
        help_heading = "Output",
        group = "view",
        conflicts_with = "range"
    )]
    pub first_gap: bool,
    #[command(flatten)]
    pub format: groups::FormatArg,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)), mut_arg("time_limit", |arg| arg.help(WHOLE_RUN)))]
pub struct CensusArgs {
    #[command(flatten)]
    pub deals: DealArgs,
    /// Print a row for each hand or target, instead of the totals
    #[arg(long, value_name = "ROW", help_heading = "Output")]
    pub by: Option<CensusRow>,
    /// Draw how solvable each target is
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub format: groups::FormatArg,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)), mut_arg("time_limit", |arg| arg.help(WHOLE_RUN)))]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    pub count: usize,
    #[command(flatten)]
    pub draw: groups::DrawArgs,
    /// Only puzzles that are proven to have no solution
    #[arg(long, help_heading = "Filters")]
    pub unsolvable: bool,
    /// Leave out the puzzles in this file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    pub exclude: Vec<PathBuf>,
    /// Put a witness after each puzzle, as a comment
    #[arg(short, long, help_heading = "Output")]
    pub witness: bool,
    #[command(flatten)]
    pub format: groups::FormatArg,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)))]
pub struct PlayArgs {
    /// Stop after this many hands
    #[arg(short = 'n', long, value_name = "N")]
    pub rounds: Option<u64>,
    #[command(flatten)]
    pub draw: groups::DrawArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CensusRow {
    Hand,
    Target,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum DistinctArg {
    #[default]
    Player,
    Algebra,
}

impl From<DistinctArg> for Distinct {
    fn from(arg: DistinctArg) -> Self {
        match arg {
            DistinctArg::Player => Self::Player,
            DistinctArg::Algebra => Self::Algebra,
        }
    }
}
