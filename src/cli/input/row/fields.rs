//! Reads a puzzle, with its answer and its rules, from the fields of a table's row or of an object.

use numgame::fields::plain_name;
use numgame::{Number, Puzzle};

use super::answers;
use super::cell;
use crate::input::{Columns, Field, Options, Parsed, Pick};

/// A row's fields, and how to read them.
#[derive(Clone, Copy)]
pub struct Fields<'f> {
    pub fields: &'f [Field<'f>],
    pub columns: &'f Columns,
    /// Whether a point in a cell surely marks decimals.
    pub has_decimal_point: bool,
    pub options: &'f Options,
}

impl Fields<'_> {
    pub fn parse(self) -> Result<Parsed, String> {
        let parsed = match self.own_rules()? {
            None => self.parse_under_its_rules(),
            // They may say that the hand is digits, or name a game with a target.
            Some(rules) => {
                let options = &Options { rules: rules.clone().into(), ..self.options.clone() };
                let parsed = Fields { options, ..self }.parse_under_its_rules();
                parsed.map(|parsed| Parsed { rules: Some(rules), ..parsed })
            }
        };
        let parsed = parsed.map_err(|cause| self.unsure_value().unwrap_or(cause))?;
        self.mind_unapplied_rules().map(|()| parsed)
    }

    fn parse_under_its_rules(self) -> Result<Parsed, String> {
        let mut parsed = match &self.columns.template {
            Some(pick) => {
                let numbers = || self.hand().map(|(hand, _)| hand);
                let text = pick.text(self.fields)?;
                let target = if text.trim_end_matches(['=', ' ']).contains('=') {
                    None
                } else {
                    self.target()?
                };
                self.options.template(cell::bare(&text), numbers, target)?
            }
            None => self.puzzle()?.into(),
        };
        if let Some(pick) = &self.columns.answer {
            let field = pick.content(self.fields)?;
            parsed.answers = answers::in_field(&field, &parsed.puzzle, self.options)?;
            parsed.answer_field = Some(pick.name(self.fields));
        }
        Ok(parsed)
    }

    fn puzzle(self) -> Result<Puzzle, String> {
        let (hand, inline_target) = self.hand()?;
        let target = match (self.target()?, inline_target) {
            (Some(own), Some(inline)) if own != inline => {
                return Err(format!("the row has two targets, {inline} and {own}; remove one"));
            }
            (own, inline) => own.or(inline),
        };
        self.options.puzzle(hand, target)
    }

    fn target(self) -> Result<Option<Number>, String> {
        let Some(pick) = &self.columns.target else {
            return Ok(None);
        };
        let with_advice = |cause| {
            let is_guess = self.options.target_field.is_none();
            if is_guess && plain_name(&pick.name(self.fields)) == "output" {
                return format!(
                    "{cause}; if `output` is not the target, use --target-field or --target-last"
                );
            }
            cause
        };
        match cell::bare(&pick.text(self.fields)?) {
            "" => Ok(None),
            text => cell::target(text, self.has_point(pick)).map(Some).map_err(with_advice),
        }
    }

    /// In JSON, only a string can hold a mark between thousands.
    pub(super) fn has_point(self, pick: &Pick) -> bool {
        self.has_decimal_point || !self.fields[pick.index].content.is_text()
    }

    /// Why a rounded float of Parquet or Arrow was not read, if the puzzle has one.
    fn unsure_value(self) -> Option<String> {
        let mut texts = self.columns.read().flat_map(|pick| pick.text(self.fields));
        texts.find_map(|text| cell::refuse_unsure(&text.replace("\\u001c", "\x1c")).err())
    }
}
