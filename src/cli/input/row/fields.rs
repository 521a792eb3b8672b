//! Reads a puzzle, with its answer and its rules, from the fields of a record or of an object.

use numgame::fields::plain_name;
use numgame::{Number, RuleOptions};

use super::answers;
use super::cell::{self, Locale};
use crate::input::columns::{Columns, Pick};
use crate::input::json;
use crate::input::options::Options;
use crate::input::rows::{Content, Field, Parsed};
use crate::quote::quote;

/// A row's fields, and how to read them.
#[derive(Clone, Copy)]
pub struct Fields<'f> {
    pub fields: &'f [Field<'f>],
    pub columns: &'f Columns,
    pub locale: Locale,
    pub options: &'f Options,
}

impl<'f> Fields<'f> {
    /// The fields of a JSON object.
    pub fn of_object(fields: &'f [Field<'f>], columns: &'f Columns, options: &'f Options) -> Self {
        Self { fields, columns, locale: Locale::Unknown, options }
    }

    pub fn parse(self) -> Result<Parsed, String> {
        let Some(rules) = self.own_rules()? else {
            return self.parse_under_its_rules();
        };
        // They may say that the hand is digits, or name a game with a target.
        let options = &Options { rules: rules.clone().into(), ..self.options.clone() };
        Ok(Parsed { rules: Some(rules), ..Fields { options, ..self }.parse_under_its_rules()? })
    }

    /// The name of a field that holds rules which nothing applies.
    pub fn unapplied_rules(self) -> Option<String> {
        let mut fields = self.columns.unapplied.iter().map(|&index| &self.fields[index]);
        let field = fields.find(|field| !matches!(field.text().trim(), "" | "[]" | "{}"))?;
        Some(field.name.to_string())
    }

    fn parse_under_its_rules(self) -> Result<Parsed, String> {
        let (hand, inline_target) = self.hand()?;
        let target = match (self.target()?, inline_target) {
            (Some(own), Some(inline)) if own != inline => {
                return Err(format!("the row has two targets, {inline} and {own}; remove one"));
            }
            (own, inline) => own.or(inline),
        };
        let mut parsed = Parsed::from(self.options.puzzle(hand, target)?);
        if let Some(pick) = &self.columns.answer {
            let is_object = pick.path.is_empty()
                && matches!(self.fields[pick.index].content, Content::Json(value) if value.starts_with('{'));
            let text = pick.text(self.fields)?;
            parsed.answers = answers::in_field(&text, is_object, &parsed.puzzle, self.options)?;
            parsed.answer_field = Some(pick.name(self.fields));
        }
        Ok(parsed)
    }

    fn target(self) -> Result<Option<Number>, String> {
        let Some(pick) = &self.columns.target else {
            return Ok(None);
        };
        match cell::bare(&pick.text(self.fields)?) {
            "" => Ok(None),
            text => cell::target(text, self.locale_of(pick)).map(Some).map_err(|cause| {
                match plain_name(&pick.name(self.fields)) == "output" && self.options.target_field.is_none() {
                    true => format!("{cause}; if `output` is not the target, use --target-field or --target-last"),
                    false => cause,
                }
            }),
        }
    }

    /// In JSON, only a string can hold a mark between thousands.
    pub(super) fn locale_of(self, pick: &Pick) -> Locale {
        match self.fields[pick.index].content {
            Content::Json(value) if !value.starts_with('"') => Locale::DecimalPoint,
            _ => self.locale,
        }
    }

    /// The row's rule options, laid over the command line's.
    fn own_rules(self) -> Result<Option<RuleOptions>, String> {
        let Some(pick) = &self.columns.rules else {
            return Ok(None);
        };
        let (text, name) = (pick.text(self.fields).unwrap_or_default(), pick.name(self.fields));
        if cell::bare(&text).is_empty() {
            return Ok(None);
        }
        match rule_options(cell::bare(&text), &name) {
            Ok(own) => Ok(Some(own.over(&self.options.rules.options))),
            Err(cause) => Err(format!("in {}: {cause}", quote(&name))),
        }
    }
}

/// Options as they are typed, a list or an object of them, or the value of the option that the field
/// is named after.
fn rule_options(text: &str, field: &str) -> Result<RuleOptions, numgame::Error> {
    let joined = |value: &str| match json::first_items(value, 100) {
        Some(items) => Vec::from_iter(items.into_iter().map(json::as_text)).join(" "),
        None => json::as_text(value).into_owned(),
    };
    let (mut options, mut members) = (RuleOptions::default(), Vec::new());
    if json::members(text, |name, value| members.push((name, value))).is_ok() {
        for (name, value) in members.iter().filter(|(_, value)| *value != "null") {
            options.set(name, &joined(value))?;
        }
        return Ok(options);
    }
    let (text, field) = (joined(text), field.rsplit('.').next().unwrap_or(field));
    let as_value = |error| options.set(field, &text).map(|()| options).or(Err(error));
    text.parse().or_else(as_value)
}
