//! Works out, from the names of a row's fields, which hold the hand, the target and the answer.

mod cards;
mod pick;

pub use cards::are_counts_from_zero;
pub use pick::Pick;

use anyhow::{Result, anyhow, ensure};
use numgame::Error;
use numgame::fields::{Found, find_answer, find_hand, find_rules, find_target};

use super::{Content, Field, Options};

#[derive(Default)]
pub struct Columns {
    /// The field with the whole hand, or those that each hold one number of it.
    pub hand: Vec<Pick>,
    /// A field with a usual name for a hand, beside a series of cards.
    pub rival: Option<Pick>,
    /// Whether nothing but a usual name says where the hand is.
    pub is_guess: bool,
    pub template: Option<Pick>,
    pub target: Option<Pick>,
    pub answer: Option<Pick>,
    pub rules: Option<Pick>,
    /// Another field whose name says that it holds rules.
    pub unapplied: Option<Pick>,
}

impl Columns {
    pub fn find(fields: &[Field], options: &Options) -> Result<Self> {
        let lacking = |what, option| {
            format!(
                "no field holds the {what}; name one of {} with {option}, or a field within one as a.b",
                pick::list(fields)
            )
        };
        // The field that is named, or else the one with a usual name.
        let free = unnamed(fields, options);
        let choose = |named: &Option<String>, found, option| match named {
            Some(name) => Pick::named(fields, name).map(Some),
            None => usual(fields, found, option),
        };
        let mut columns = Self::of_hand(fields, options)?;
        ensure!(
            !options.has_templates || columns.template.is_some(),
            lacking("template", "--template-field")
        );
        ensure!(columns.read().next().is_some(), lacking("numbers", "--numbers-field"));
        if options.wants_answer() {
            columns.answer = choose(&options.answer_field, find_answer(&free), "--expr-field")?;
            ensure!(columns.answer.is_some(), lacking("answer", "--expr-field"));
        }
        if !options.target_last || options.target_field.is_some() {
            let hand = columns.hand.first().map_or(&[][..], |hand| &hand.keys);
            columns.target =
                choose(&options.target_field, find_target(&free, hand), "--target-field")?;
        }
        // An object may lack it, but a table that does is refused.
        columns.rules = options.rules_field.iter().find_map(|name| Pick::named(fields, name).ok());
        let rules = find_rules(&free);
        // A tie matters only where the rules would.
        if !options.ignores_rules && (options.is_verdict || rules.is_ok()) {
            let rules = usual(fields, rules, "--rules-field, or none with --no-rules-field")?;
            columns.unapplied = rules
                .filter(|rules| !columns.read().any(|pick| pick.keys.starts_with(&rules.keys)));
        }
        Ok(columns)
    }

    /// Only where the hand is, and the template if rows have one.
    pub fn of_hand(fields: &[Field], options: &Options) -> Result<Self> {
        let mut columns = Self::default();
        if let Some(name) = &options.numbers_field {
            let cards = name.split(',').map(|name| Pick::named(fields, name.trim()));
            columns.hand = match Pick::named(fields, name) {
                Ok(whole) => vec![whole],
                Err(_) => cards.collect::<Result<_>>()?,
            };
        } else {
            let free = unnamed(fields, options);
            let mut whole = usual(fields, find_hand(&free), "--numbers-field")?;
            columns.is_guess = !is_a_result(fields);
            if columns.is_guess {
                let names = Vec::from_iter(free.iter().map(|(name, _)| name.as_str()));
                let place = whole.as_ref().filter(|hand| hand.is_whole()).map(|hand| hand.index);
                for index in cards::series(&names, place)? {
                    columns.hand.push(Pick::whole(fields, index));
                }
            }
            if columns.hand.is_empty() {
                columns.hand.extend(whole.take());
            }
            columns.rival = whole.filter(|whole| !columns.hand.contains(whole));
        }
        if let Some(name) = &options.template_field {
            columns.template = Some(Pick::named(fields, name)?);
        } else if options.has_templates {
            let usual =
                Pick::named(fields, "template").or_else(|_| Pick::named(fields, "equation"));
            columns.template = usual.ok().or_else(|| columns.hand.drain(..).next());
        }
        Ok(columns)
    }

    /// Every field that is read for its content.
    pub fn read(&self) -> impl Iterator<Item = &Pick> {
        let others = [&self.rival, &self.template, &self.target, &self.answer, &self.rules];
        self.hand.iter().chain(others.into_iter().flatten())
    }

    /// Marks the fields that are nothing but the hand, the target or the answer.
    pub fn mark(&self, fields: &mut [Field]) {
        for pick in self.read().filter(|pick| pick.is_whole()) {
            let field = &mut fields[pick.index];
            field.is_answer = self.answer.as_ref() == Some(pick);
            field.is_source =
                !field.is_answer && (self.hand.len() == 1 || !self.hand.contains(pick));
        }
    }
}

/// The fields as the library looks through them. Those that an option names are in no other use.
fn unnamed<'f>(fields: &'f [Field], options: &Options) -> Vec<(String, Content<'f>)> {
    let mut free =
        Vec::from_iter(fields.iter().map(|field| (field.name.to_string(), field.content.clone())));
    for pick in options.named_fields().flat_map(|name| Pick::named(fields, name)) {
        if pick.is_whole() {
            free[pick.index] = ("-".into(), Content::default());
        }
    }
    free
}

/// What the library found. A tie is refused, with the `option` that settles it.
fn usual(
    fields: &[Field],
    found: Result<Option<Found<Content>>, Error>,
    option: &str,
) -> Result<Option<Pick>> {
    let found = found.map_err(|tie| anyhow!("{tie}; name one with {option}"))?;
    found.map(|found| Pick::at(fields, found.path)).transpose()
}

/// Whether numgame wrote these fields, so that `numbers` is the hand whatever stands before it.
fn is_a_result(fields: &[Field]) -> bool {
    let names = Vec::from_iter(fields.iter().map(|field| &*field.name));
    names.windows(3).any(|three| matches!(three, ["numbers", "target", "status" | "valid"]))
}
