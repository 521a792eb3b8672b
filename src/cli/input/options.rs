//! What a command needs from each row, and where the user says to find it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use encoding_rs::Encoding;
use numgame::{Hand, Number, Puzzle, RuleOptions, Template};

use super::Parsed;

/// A text format that the user may name.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Lines,
    Csv,
    Tsv,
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

    /// Whether hands are plain lists of numbers, which the fast paths can read.
    pub fn reads_plainly(&self) -> bool {
        !self.rules.digits && !self.target_last && !self.has_templates
    }

    /// The target of a row that has none.
    #[inline]
    pub fn default_target(&self) -> Option<Number> {
        match self.wants {
            Wants::Hand => Some(0.into()),
            _ => self.target.clone().or_else(|| self.rules.target.clone()),
        }
    }

    /// The row of a template. It has a puzzle only so that it stands in line with other rows.
    pub(super) fn template(
        &self,
        text: &str,
        numbers: impl FnOnce() -> Result<Hand, String>,
        target: Option<Number>,
    ) -> Result<Parsed, String> {
        let template = Template::read(text, target.or_else(|| self.default_target()).as_ref());
        let mut template = template.map_err(|flaw| flaw.in_template(text).to_string())?;
        if template.needs_numbers() {
            template = template.with_numbers(&numbers()?);
        }
        let puzzle =
            self.puzzle(Hand::new([0; 5]).map_err(|it| it.to_string())?, Some(0.into()))?;
        Ok(Parsed {
            template: Some(template.placing_brackets(self.places_brackets)),
            ..puzzle.into()
        })
    }

    /// The puzzle of a row, which takes the default target if it has none.
    #[inline]
    pub fn puzzle(&self, hand: Hand, target: Option<Number>) -> Result<Puzzle, String> {
        let target = target.or_else(|| self.default_target()).ok_or(
            "the row has no target; add one such as `= 24`, give --target N, or use --target-last if it is the last number",
        )?;
        Puzzle::new(hand, target).map_err(|error| error.to_string())
    }
}
