//! What a command needs from each row, and where the user says to find it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use encoding_rs::Encoding;
use numgame::{Number, RuleOptions};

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

#[derive(Clone, Default)]
pub struct Options {
    pub wants: Wants,
    /// Whether the output shows each row's own fields.
    pub carries_fields: bool,
    /// Whether the exit code is a verdict, which must not pass on what was never looked at.
    pub is_verdict: bool,
    pub memory_limit: Option<u64>,
    pub sheet: Option<String>,
    pub syntax: Option<Syntax>,
    pub encoding: Option<&'static Encoding>,
    /// For rows that have no target. It beats the game's.
    pub target: Option<Number>,
    pub target_last: bool,
    pub numbers_field: Option<String>,
    pub target_field: Option<String>,
    pub answer_field: Option<String>,
    pub rules_field: Option<String>,
    /// Whether each row is an equation with blanks.
    pub has_templates: bool,
    pub template_field: Option<String>,
    pub places_brackets: bool,
    /// Whether any row has had that field.
    pub has_seen_rules_field: Arc<AtomicBool>,
    /// Whether the user knows that other fields of rules are not applied.
    pub ignores_rules: bool,
    pub rules: ReadingRules,
}

/// Rule options, and what they say about how to read a row.
#[derive(Clone, Default)]
pub struct ReadingRules {
    pub options: RuleOptions,
    pub digits: bool,
    target: Option<Number>,
}

impl From<RuleOptions> for ReadingRules {
    fn from(options: RuleOptions) -> Self {
        Self { digits: options.reads_digits(), target: options.target(), options }
    }
}

impl Options {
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

    /// Whether rows are plain lists of numbers, which the fast paths can read.
    pub fn reads_plainly(&self) -> bool {
        let needs_more = self.has_templates || self.wants_answer() || self.rules_field.is_some();
        !self.rules.digits && !self.target_last && !needs_more
    }

    /// The target of a row that has none.
    pub fn default_target(&self) -> Option<Number> {
        let unused = (self.wants == Wants::Hand).then(|| 0.into());
        unused.or(self.target.clone()).or(self.rules.target.clone())
    }
}
