//! What a command needs from each row, and where the user says to find it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use numgame::{Number, RuleOptions};

use super::Common;
use crate::cli::{exit, memory};

/// A text format that the user may name.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Syntax {
    #[value(alias = "text")]
    Lines,
    Csv,
    Tsv,
    #[value(alias = "jsonl")]
    Json,
}

/// What each row must give.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Wants {
    /// Any target is left unused.
    Hand,
    #[default]
    Puzzle,
    Answer,
    /// A list holds several answers.
    Answers,
}

// The flags of every command that reads rows.
#[derive(clap::Args, Clone, Default)]
pub struct ReadArgs {
    /// The last number of each hand is its target
    #[arg(long)]
    pub target_last: bool,
    /// lines, csv, tsv or json (default: from the content)
    #[arg(id = "input_format", long = "input-format", value_name = "FORMAT")]
    #[arg(hide_possible_values = true, hide_short_help = true)]
    pub syntax: Option<Syntax>,
    /// Such as windows-1252 or shift_jis (default: UTF-8, or what a byte order mark says)
    #[arg(long, value_name = "NAME", value_parser = encoding, hide_short_help = true)]
    pub encoding: Option<&'static Encoding>,
    /// The one sheet of a workbook to read (default: every visible one with puzzles)
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub sheet: Option<String>,
    /// The column or key with the hand: a.b nests, a,b lists
    #[arg(long, value_name = "NAME")]
    pub numbers_field: Option<String>,
    /// The column or key with the target
    #[arg(long, value_name = "NAME")]
    pub target_field: Option<String>,
}

/// Those flags, with what the command and the rest of its line say about reading.
#[derive(Clone, Default, derive_more::Deref)]
pub struct Options {
    #[deref]
    pub flags: ReadArgs,
    pub wants: Wants,
    /// Whether the output shows each row's own fields.
    pub carries_fields: bool,
    /// Whether the exit code is a verdict, which must not pass on what was never looked at.
    pub is_verdict: bool,
    pub memory_limit: Option<u64>,
    /// For rows that have no target. It beats the game's.
    pub target: Option<Number>,
    pub answer_field: Option<String>,
    pub rules_field: Option<String>,
    /// Whether any row has had that field.
    pub has_seen_rules_field: Arc<AtomicBool>,
    /// Whether the user knows that other fields of rules are not applied.
    pub ignores_rules: bool,
    /// Whether each row is an equation with blanks.
    pub has_templates: bool,
    pub template_field: Option<String>,
    pub places_brackets: bool,
    pub rules: RuleOptions,
    /// What those say of reading, which is too slow to ask on each row.
    pub digits: bool,
    pub game_target: Option<Number>,
}

impl Options {
    pub fn new(flags: &ReadArgs, common: &Common) -> Self {
        Self {
            flags: flags.clone(),
            is_verdict: *exit::IS_VERDICT.lock(),
            memory_limit: common.limits.memory_limit,
            ..Self::default().with_rules(&common.rules)
        }
    }

    pub fn with_rules(&self, rules: &RuleOptions) -> Self {
        Self {
            rules: rules.clone(),
            digits: rules.reads_digits(),
            game_target: rules.target(),
            ..self.clone()
        }
    }

    /// The bytes that reading may hold.
    pub fn memory(&self) -> u64 {
        self.memory_limit.map(memory::for_data).or_else(memory::spare).unwrap_or(usize::MAX) as u64
    }

    pub fn wants_answer(&self) -> bool {
        self.wants >= Wants::Answer
    }

    /// What the options that name a field say.
    pub fn named_fields(&self) -> impl Iterator<Item = &String> {
        let options = [
            &self.numbers_field,
            &self.target_field,
            &self.answer_field,
            &self.rules_field,
            &self.template_field,
        ];
        options.into_iter().flatten()
    }

    pub fn names_fields(&self) -> bool {
        self.named_fields().next().is_some()
    }

    /// Whether they are all named by number, as in a table with no header.
    pub fn numbers_fields(&self) -> bool {
        let mut names = self.named_fields().flat_map(|names| names.split(','));
        self.numbers_field.is_some() && names.all(|name| name.trim().parse::<u16>().is_ok())
    }

    /// Whether rows are plain lists of numbers, which the fast paths can read.
    pub fn reads_plainly(&self) -> bool {
        let needs_more = self.has_templates || self.wants_answer() || self.rules_field.is_some();
        !self.digits && !self.target_last && !needs_more
    }

    /// The target of a row that has none.
    pub fn default_target(&self) -> Option<Number> {
        let unused = (self.wants == Wants::Hand).then(|| 0.into());
        unused.or(self.target.clone()).or(self.game_target.clone())
    }
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context(
        "name an encoding as browsers do, such as shift_jis, gbk, windows-1251 or macintosh",
    )
}
