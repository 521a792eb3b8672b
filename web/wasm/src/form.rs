//! The page's fields as they were typed, and what the library reads in each.

use std::fmt::Display;
use std::ops::RangeInclusive;

use numgame::{Game, Hand, Number, Puzzle, Recipe, RuleOptions, Template};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// More cells than this are no use to look at.
const MOST_CELLS: u64 = 2000;

/// The text of every field.
#[derive(Clone, Deserialize, Tsify)]
pub struct Form {
    pub numbers: String,
    /// A number, or an equation with blanks.
    pub target: String,
    /// `true` if brackets may be added to that equation.
    #[serde(rename = "place-brackets")]
    pub place_brackets: String,
    /// The ends of a grid of targets.
    pub from: String,
    pub to: String,
    /// The difficulty to deal at.
    pub level: String,
    /// Rule options, by name.
    pub rules: Vec<(String, String)>,
}

/// What is wrong with one field.
#[derive(Serialize, Tsify)]
pub struct Fault {
    /// A field of the form, or a rule option.
    pub field: String,
    pub message: String,
}

impl Fault {
    pub fn new(field: &str, cause: impl Display) -> Self {
        Self { field: field.into(), message: cause.to_string() }
    }
}

impl Form {
    /// The options that can be read, and a fault for each of the others.
    pub fn options(&self) -> (RuleOptions, Vec<Fault>) {
        let (mut options, mut faults) = (RuleOptions::default(), Vec::new());
        for (name, value) in &self.rules {
            let refusal = options.set(name, value).err();
            faults.extend(refusal.map(|error| Fault::new(name, error)));
        }
        (options, faults)
    }

    pub fn hand(&self, options: &RuleOptions) -> Result<Hand, Fault> {
        let hand = match options.reads_digits() {
            true => Hand::from_digits(&self.numbers),
            false => self.numbers.parse(),
        };
        hand.map_err(|error| Fault::new("numbers", error))
    }

    /// A blank target is the game's own, if it has one.
    pub fn target(&self, options: &RuleOptions) -> Result<Number, Fault> {
        match options.target().filter(|_| is_blank(&self.target)) {
            Some(target) => Ok(target),
            None => number("target", &self.target),
        }
    }

    pub fn puzzle(&self, options: &RuleOptions) -> Result<Puzzle, Fault> {
        Puzzle::new(self.hand(options)?, self.target(options)?)
            .map_err(|error| Fault::new("target", error))
    }

    pub fn has_equation(&self) -> bool {
        self.target.contains(['_', '?', '□', '='])
    }

    /// The equation, with the numbers if its blanks take any.
    pub fn template(&self, options: &RuleOptions) -> Result<Template, Fault> {
        let template = Template::read(&self.target, options.target().as_ref())
            .map_err(|flaw| Fault::new("target", flaw.in_template(&self.target)))?
            .placing_brackets(self.place_brackets == "true");
        if template.needs_numbers() && !is_blank(&self.numbers) {
            return Ok(template.with_numbers(&self.hand(options)?));
        }
        Ok(template)
    }

    /// The targets of the grid. A blank end is that of the game's targets.
    pub fn range(&self, options: &RuleOptions) -> Result<RangeInclusive<i64>, Fault> {
        let end = |field, text: &str, usual: &i64| match is_blank(text) {
            true => Ok(*usual),
            false => (number(field, text)?.to_i64())
                .ok_or_else(|| Fault::new(field, "write an integer of at most 18 digits")),
        };
        let usual = usual_range(options);
        let from = end("from", &self.from, usual.start())?;
        let to = end("to", &self.to, usual.end())?;
        if to < from || to.abs_diff(from) >= MOST_CELLS {
            let most = i128::from(from) + i128::from(MOST_CELLS) - 1;
            let fix = format!("end it between {from} and {most}");
            let cause = format!("a grid holds 1 to {MOST_CELLS} targets; {fix}");
            return Err(Fault::new("to", cause));
        }
        Ok(from..=to)
    }

    /// A blank level is any difficulty, and so is every level under rules that have none.
    pub fn set_difficulty(&self, recipe: &mut Recipe, options: &RuleOptions) -> Result<(), Fault> {
        if is_blank(&self.level) || !has_levels(options) {
            return Ok(());
        }
        recipe.set_difficulty(&self.level).map_err(|error| Fault::new("level", error))
    }
}

pub fn has_levels(options: &RuleOptions) -> bool {
    options.rules().validate_difficulty().is_ok()
}

/// The targets that the game deals, if there are several.
pub fn usual_range(options: &RuleOptions) -> RangeInclusive<i64> {
    let dealt = options.game().map(Game::deals).map(|deals| deals.targets);
    (dealt.filter(|targets| targets.start() < targets.end())).unwrap_or(1..=100)
}

pub fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

fn number(field: &str, text: &str) -> Result<Number, Fault> {
    text.parse().map_err(|error| Fault::new(field, error))
}
