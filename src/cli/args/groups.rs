//! The options for input, output and limits.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use clap::Args;
use numgame::{Number, fields};

use super::{Options, ReadArgs, RuleArgs};
use crate::cli::output::Format;
use crate::cli::{input, memory};

/// The options that mean nothing beside a hand on the command line.
const FOR_FILES: [&str; 7] =
    ["input", "input_format", "encoding", "sheet", "numbers_field", "target_field", "rules_field"];

#[derive(Args, Default)]
pub struct JobArgs {
    /// Integers, fractions (1/2), decimals (0.5) or cards (A J Q K); with none, rows are read
    #[arg(conflicts_with_all = FOR_FILES, help_heading = None)]
    pub numbers: Vec<String>,
    /// Read a batch from these files
    #[arg(short, long, value_name = "FILE", num_args = 1.., help_heading = "Input")]
    pub input: Vec<PathBuf>,
    #[command(flatten)]
    pub rows: RowArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct TemplateArgs {
    /// A filling may add brackets
    #[arg(long)]
    pub place_brackets: bool,
    /// The column or key with the equation that has blanks
    #[arg(long, value_name = "NAME", help_heading = "Input", conflicts_with = "numbers")]
    pub template_field: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Input")]
pub struct RowArgs {
    /// The target; in a batch, for rows that have none
    #[arg(short, long, value_name = "N", value_parser = |text: &str| input::target(text, false), conflicts_with = "target_last")]
    pub target: Option<Number>,
    #[command(flatten)]
    read: ReadArgs,
    /// The column or key with a row's own rule options or operators
    #[arg(long, value_name = "NAME")]
    pub rules_field: Option<String>,
    /// Ignore a column or key of rules that is not applied
    #[arg(long, hide_short_help = true)]
    no_rules_field: bool,
}

impl RowArgs {
    pub fn options(&self, common: &Common) -> Options {
        Options {
            target: self.target.clone(),
            rules_field: self.rules_field.clone(),
            ignores_rules: self.no_rules_field,
            ..Options::new(&self.read, common)
        }
    }
}

// The options that a command declares after these stand under "Output" too, before --format.
#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Common {
    /// text, json (one object a line) or csv
    #[arg(long, default_value = "text", display_order = 100)]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    pub format: Format,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Common {
    /// A command's own columns, and then those that say what a result rests on. These are needed
    /// only under rules with a limit that nobody set, which those in a `rules_field` may be.
    pub fn columns(&self, own: &[&'static str], rules_field: &Option<String>) -> Vec<&'static str> {
        let may_doubt = rules_field.is_some() || self.rules.rules().implied_max_step().is_some();
        [own, if may_doubt { fields::DOUBT } else { &[] }].concat()
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct LimitArgs {
    /// Threads to use (default: every core)
    #[arg(short = 'j', long, value_name = "N", value_parser = threads, help_heading = "Limits")]
    pub threads: Option<usize>,
    /// Time for each puzzle, such as 2.5s
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// Such as 500M (default: half of what is available)
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    pub memory_limit: Option<u64>,
}

fn threads(text: &str) -> Result<usize> {
    let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
    threads.context("give a number from 1 to 1024, or leave it out to use every core")
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration
        .filter(|time| !time.is_zero())
        .context("write a time above zero, such as 500ms, 2.5s or 10m")
}

fn bytes(text: &str) -> Result<u64> {
    let ByteSize(bytes) = text.parse().ok().context("write a size such as 500M or 4G")?;
    ensure!(bytes >= memory::LEAST, "numgame itself needs about 10M; allow at least that");
    Ok(bytes)
}
