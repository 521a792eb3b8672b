//! Groups of options that several commands share.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use encoding_rs::Encoding;
use numgame::{DealOptions, Deals, Deck, Distinct, Number, Recipe, RuleOptions};

use super::{RuleArgs, values};
use crate::input::{Options, Syntax};
use crate::output::Format;

/// The options that mean nothing beside a hand on the command line.
const FOR_FILES: [&str; 7] =
    ["input", "input_format", "encoding", "sheet", "numbers_field", "target_field", "rules_field"];

#[derive(Args)]
pub struct HandArgs {
    /// Integers, fractions (1/2), decimals (0.5) or cards (A J Q K); with none, rows are read
    #[arg(conflicts_with_all = FOR_FILES, help_heading = None::<&str>)]
    pub numbers: Vec<String>,
    /// Read a batch from these files
    #[arg(short, long, value_name = "FILE", num_args = 1.., help_heading = "Input")]
    pub input: Vec<PathBuf>,
    #[command(flatten)]
    pub rows: RowArgs,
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

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct RowArgs {
    /// The target; in a batch, for rows that have none
    #[arg(short, long, value_name = "N", value_parser = values::target, conflicts_with = "target_last")]
    pub target: Option<Number>,
    #[command(flatten)]
    read: ReadArgs,
    /// The column or key with a row's own rule options or operators
    #[arg(long, value_name = "NAME")]
    rules_field: Option<String>,
    /// Ignore a column or key of rules that is not applied
    #[arg(long, hide_short_help = true)]
    no_rules_field: bool,
}

impl RowArgs {
    /// Whether a result may rest on a limit that nobody set.
    pub fn may_doubt(&self, common: &Common) -> bool {
        self.rules_field.is_some() || common.may_doubt()
    }

    pub fn options(&self, common: &Common) -> Options {
        Options {
            target: self.target.clone(),
            rules_field: self.rules_field.clone(),
            ignores_rules: self.no_rules_field,
            ..self.read.options(common)
        }
    }
}

#[derive(Args)]
pub struct ReadArgs {
    /// The last number of each hand is its target
    #[arg(long)]
    target_last: bool,
    /// lines, csv, tsv or json (default: from the content)
    #[arg(long, value_name = "FORMAT", value_parser = values::syntax(), hide_possible_values = true, hide_short_help = true)]
    input_format: Option<Syntax>,
    /// Such as windows-1252 or shift_jis (default: UTF-8, or what a byte order mark says)
    #[arg(long, value_name = "NAME", value_parser = values::encoding, hide_short_help = true)]
    encoding: Option<&'static Encoding>,
    /// The one sheet of a workbook to read (default: every visible one with puzzles)
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    sheet: Option<String>,
    /// The column or key with the hand: a.b nests, a,b lists
    #[arg(long, value_name = "NAME")]
    numbers_field: Option<String>,
    /// The column or key with the target
    #[arg(long, value_name = "NAME")]
    target_field: Option<String>,
}

impl ReadArgs {
    pub fn options(&self, Common { rules, limits, .. }: &Common) -> Options {
        Options {
            is_verdict: crate::exit::is_verdict(),
            memory_limit: limits.memory_limit,
            sheet: self.sheet.clone(),
            syntax: self.input_format,
            encoding: self.encoding,
            target_last: self.target_last,
            numbers_field: self.numbers_field.clone(),
            target_field: self.target_field.clone(),
            rules: RuleOptions::clone(rules).into(),
            ..Options::default()
        }
    }
}

#[derive(Args)]
pub struct Common {
    /// text, json (one object a line) or csv
    #[arg(long, help_heading = "Output", default_value = "text")]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    pub format: Format,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Common {
    pub fn may_doubt(&self) -> bool {
        self.rules.rules().implied_max_step().is_some()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Threads to use (default: every core)
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<NonZero<usize>>,
    /// Time for each puzzle, such as 2.5s
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub time_limit: Option<Duration>,
    /// Such as 500M (default: half of what is available)
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub memory_limit: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Deal (each overrides the game's setting)")]
pub struct DealArgs {
    /// The numbers in a hand, or a range such as 3..4
    #[arg(long, value_name = "N", value_parser = DealOptions::read_size)]
    size: Option<RangeInclusive<usize>>,
    /// A range with repeats, a deck such as 1..10,1..10,25,50, or krypto
    #[arg(long, value_name = "A..B")]
    from: Option<Deck>,
    /// Exactly this many numbers above 10, as in Countdown
    #[arg(long, value_name = "N")]
    large: Option<usize>,
    /// The targets: a range, a number, or a list such as 10..40,50
    #[arg(short, long, alias = "target", value_name = "A..B")]
    targets: Option<String>,
}

impl DealArgs {
    pub fn deals(&self, rules: &RuleOptions) -> Result<Deals> {
        let mut options = DealOptions::default();
        (options.size, options.from) = (self.size.clone(), self.from.clone());
        options.large = self.large;
        if let Some(targets) = &self.targets {
            options.set_targets(targets).context("bad --targets")?;
        }
        Ok(options.deals(rules)?)
    }
}

#[derive(Args)]
pub struct DrawArgs {
    /// The same seed gives the same puzzles (default: a new one)
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    deals: DealArgs,
    /// easy, medium, hard, scores A..B, or any (to get scores and filter nothing)
    #[arg(long, value_name = "LEVEL", help_heading = "Filters", num_args = 0..=1)]
    #[arg(default_missing_value = "any")]
    pub difficulty: Option<String>,
    /// Only puzzles with a single distinct solution
    #[arg(long, help_heading = "Filters")]
    unique: bool,
    /// What counts as the same solution (default: player)
    #[arg(long, value_name = "BY", help_heading = "Filters", requires = "unique")]
    #[arg(value_parser = values::distinct())]
    distinct: Option<Distinct>,
    /// Only puzzles that cannot be solved in whole steps
    #[arg(long, help_heading = "Filters")]
    needs_fractions: bool,
}

impl DrawArgs {
    pub fn recipe(&self, rules: &RuleOptions, count: usize) -> Result<Recipe> {
        let fresh =
            || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 1_000_000_000;
        let mut recipe =
            Recipe::new(self.deals.deals(rules)?, count, self.seed.unwrap_or_else(fresh));
        recipe.set_difficulty(self.difficulty.as_deref().unwrap_or("any"))?;
        recipe.unique = self.unique.then(|| self.distinct.unwrap_or_default());
        recipe.needs_fractions = self.needs_fractions;
        Ok(recipe)
    }
}
