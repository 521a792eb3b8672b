//! The options of each command.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, ValueEnum};
use numgame::{Distinct, Extract};

use super::groups::{Common, DealArgs, DrawArgs, HandArgs, ReadArgs, RowArgs, TemplateArgs};
use super::{LimitArgs, RuleArgs, values};

#[derive(Args)]
#[command(group = ArgGroup::new("listing").multiple(true))]
pub struct SolveArgs {
    #[command(flatten)]
    pub hand: HandArgs,
    /// Print VALUE = EXPRESSION
    #[arg(short, long, help_heading = "Output")]
    pub witness: bool,
    /// Print the witness one operation a line
    #[arg(long, help_heading = "Output")]
    pub steps: bool,
    /// After each step, list the numbers that are left
    #[arg(long, help_heading = "Output", requires = "steps", hide_short_help = true)]
    pub left: bool,
    /// Print every distinct solution, simplest first
    #[arg(long, help_heading = "Output", group = "listing")]
    pub all: bool,
    /// Print the number of distinct solutions
    #[arg(long, help_heading = "Output", group = "listing")]
    pub count: bool,
    /// What counts as the same: player (default) or algebra
    #[arg(long, help_heading = "Output", value_name = "BY", requires = "listing")]
    #[arg(value_parser = values::distinct(), hide_possible_values = true)]
    pub distinct: Option<Distinct>,
    /// Print how hard the answer is to find
    #[arg(long, help_heading = "Output")]
    pub difficulty: bool,
    /// Exit 1 unless every target is hit exactly
    #[arg(short, long, help_heading = "Output")]
    pub exit_status: bool,
    #[command(flatten)]
    pub common: Common,
}

const WHOLE_RUN: &str = "Time for the whole run, such as 2.5s";

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.help("exact (default), at-least, at-most or nearest")))]
pub struct CheckArgs {
    /// The answer to judge
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "input")]
    pub expr: Option<String>,
    /// First find the answer in the reply: marked (default), tags or lenient
    ///
    /// Every mode skips the reasoning in <think>. `marked` takes the last <answer> tags, else the last
    /// \boxed{}, else the last `Answer:` line, else the last code fence. `tags` takes only the last
    /// closed <answer>. `lenient` falls back on the last expression that the reply states.
    #[arg(long, value_name = "MODE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "marked", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(Extract::NAMES).try_map(|mode| mode.parse::<Extract>()))]
    pub extract: Option<Extract>,
    /// Read only what follows the first TEXT, for logs that repeat the prompt
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub after: Option<String>,
    /// The steps before the final answer must be right too; implies --extract
    #[arg(long, conflicts_with_all = ["template", "template_field"])]
    pub working: bool,
    /// Say of each step whether it is legal, and keeps the target in reach
    #[arg(long, conflicts_with_all = ["template", "template_field"])]
    pub label_steps: bool,
    /// A list holds several answers: judge each, and tally pass@k
    #[arg(long, conflicts_with_all = ["numbers", "expr"])]
    pub each: bool,
    /// Judge the answer as a filling of this equation with blanks
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "expr")]
    pub template: Option<String>,
    #[command(flatten)]
    pub templates: TemplateArgs,
    #[command(flatten)]
    pub hand: HandArgs,
    /// The column or key that holds the answer
    #[arg(long, value_name = "NAME", help_heading = "Input", conflicts_with_all = ["numbers", "expr"])]
    pub expr_field: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)))]
#[command(mut_arg("numbers", |arg| arg.help("The numbers that blanks may take")))]
pub struct FillArgs {
    /// An equation with blanks, such as '3 _ 4 _ 5 = 17'; with none, they are read from --input or stdin
    #[arg(conflicts_with_all = ["input", "template_field"])]
    pub template: Option<String>,
    #[command(flatten)]
    pub templates: TemplateArgs,
    #[command(flatten)]
    pub hand: HandArgs,
    /// Print every different line
    #[arg(long, help_heading = "Output")]
    pub all: bool,
    /// Print the number of different lines
    #[arg(long, help_heading = "Output")]
    pub count: bool,
    /// Exit 1 unless every template can be filled
    #[arg(short, long, help_heading = "Output")]
    pub exit_status: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)))]
pub struct MovesArgs {
    #[command(flatten)]
    pub hand: HandArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("target", |arg| arg.hide(true)), mut_arg("goal", |arg| arg.hide(true)))]
pub struct ReachArgs {
    /// Only the integers from A to B
    #[arg(long, value_name = "A..B", value_parser = numgame::DealOptions::read_range)]
    pub range: Option<RangeInclusive<i64>>,
    #[command(flatten)]
    pub hand: HandArgs,
    /// Print VALUE = EXPRESSION
    #[arg(short, long, help_heading = "Output", group = "view")]
    pub witness: bool,
    /// Print how many there are
    #[arg(long, help_heading = "Output", group = "view")]
    pub count: bool,
    /// Print the integers of --range that cannot be made
    #[arg(long, help_heading = "Output", requires = "range", conflicts_with_all = ["witness", "first_gap"])]
    pub missing: bool,
    /// Print the first positive integer that is missing
    #[arg(long, help_heading = "Output", group = "view", conflicts_with = "range")]
    pub first_gap: bool,
    #[command(flatten)]
    pub common: Common,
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
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)), mut_arg("time_limit", |arg| arg.help(WHOLE_RUN)))]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    pub count: usize,
    /// Make equations with a blank for each operator, for `fill`
    #[arg(long)]
    pub blanks: bool,
    #[command(flatten)]
    pub draw: DrawArgs,
    /// Only puzzles that are proven to have no solution
    #[arg(long, help_heading = "Filters")]
    pub unsolvable: bool,
    /// Leave out the puzzles in this file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    pub exclude: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Reading the files to exclude")]
    pub read: ReadArgs,
    /// Put a witness after each puzzle, as a comment
    #[arg(short, long, help_heading = "Output")]
    pub witness: bool,
    /// Give the witness as working, one operation a step
    #[arg(long, help_heading = "Output", conflicts_with = "unsolvable")]
    pub steps: bool,
    /// After each step, list the numbers that are left
    #[arg(long, help_heading = "Output", requires = "steps")]
    pub left: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)))]
pub struct AuditArgs {
    /// The sets, in order: a row has leaked if an earlier file has it
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: RowArgs,
    /// Print each faulty row, instead of the counts
    #[arg(long, help_heading = "Output")]
    pub rows: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("goal", |arg| arg.hide(true)))]
pub struct PlayArgs {
    /// Stop after this many hands
    #[arg(short = 'n', long, value_name = "N")]
    pub rounds: Option<u64>,
    #[command(flatten)]
    pub draw: DrawArgs,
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
