//! Reads a puzzle, with its answer and its rules, from the fields of a record or of an object.

use numgame::fields::plain_name;
use numgame::{Hand, Number, RuleOptions};

use super::cell::{self, Locale};
use super::{answers, line, plain};
use crate::input::columns::{Columns, Pick};
use crate::input::json;
use crate::input::options::Options;
use crate::input::rows::{Content, Field, Parsed};
use crate::quote::quote;

type HandAndTarget = (Hand, Option<Number>);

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
        Self {
            fields,
            columns,
            locale: Locale::Unknown,
            options,
        }
    }

    pub fn parse(self) -> Result<Parsed, String> {
        let Some(rules) = self.own_rules()? else {
            return self.parse_under_its_rules();
        };
        // They may say that the hand is digits, or name a game with a target.
        let options = &Options {
            rules: rules.clone().into(),
            ..self.options.clone()
        };
        Ok(Parsed {
            rules: Some(rules),
            ..Fields { options, ..self }.parse_under_its_rules()?
        })
    }

    /// The name of a field that holds rules which nothing applies.
    pub fn unapplied_rules(self) -> Option<String> {
        let mut fields = self
            .columns
            .unapplied
            .iter()
            .map(|&index| &self.fields[index]);
        let field = fields.find(|field| !matches!(field.text().trim(), "" | "[]" | "{}"))?;
        Some(field.name.to_string())
    }

    fn parse_under_its_rules(self) -> Result<Parsed, String> {
        let (hand, inline_target) = self.hand()?;
        let target = match (self.target()?, inline_target) {
            (Some(own), Some(inline)) if own != inline => {
                return Err(format!(
                    "the row has two targets, {inline} and {own}; remove one"
                ));
            }
            (own, inline) => own.or(inline),
        };
        let mut parsed = Parsed::from(self.options.puzzle(hand, target)?);
        if let Some(pick) = &self.columns.answer {
            parsed.answers =
                answers::in_field(&pick.text(self.fields)?, &parsed.puzzle, self.options)?;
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
    fn locale_of(self, pick: &Pick) -> Locale {
        match self.fields[pick.index].content {
            Content::Json(value) if !value.starts_with('"') => Locale::DecimalPoint,
            _ => self.locale,
        }
    }

    /// The hand, from whichever of the fields that could hold it does.
    pub fn hand(self) -> Result<HandAndTarget, String> {
        let Columns { hands, cards, .. } = self.columns;
        let Some((first, others)) = hands.split_first() else {
            return self.hand_from_cards();
        };
        let text = first.text(self.fields)?;
        let mut read = self.hand_from_cell(&text);
        // `Puzzle` often numbers or names the row, and `cards` may count them.
        let is_label = self.columns.is_guess
            && match &read {
                Ok((hand, _)) => hand.numbers().len() == 1 && !text.starts_with('['),
                Err(_) => line::count_numbers(&text).0 < 2,
            };
        if is_label {
            let cell = |pick: &Pick| self.hand_from_cell(&pick.text(self.fields).ok()?).ok();
            match others
                .iter()
                .filter_map(cell)
                .find(|read| read.0.numbers().len() > 1)
            {
                Some(better) => read = Ok(better),
                None if self.filled_cards() > 1 => return self.hand_from_cards(),
                None if read.is_ok() => self.refuse_a_hand_elsewhere(first)?,
                None => {}
            }
        }
        if let Ok((hand, _)) = &read
            && self.filled_cards() > 1
            && let Ok(other) = self.cards()
            && sorted(hand) != sorted(&other.0)
        {
            return Err(format!(
                "{} and the columns from {} on hold different hands; name one with --numbers-field",
                quote(&first.name(self.fields)),
                quote(&cards[0].name(self.fields))
            ));
        }
        read
    }

    /// The cell may hold a whole line, target and all.
    fn hand_from_cell(self, text: &str) -> Result<HandAndTarget, String> {
        let (bare, options) = (cell::bare(text), self.options);
        if options.reads_plainly()
            && let Some(hand) = plain::hand(bare)
        {
            return Ok((hand, None));
        }
        let has_own_target = options.target_last && self.columns.target.is_none();
        match line::hand(bare, options) {
            Ok(hand) if !has_own_target => Ok((hand, None)),
            Err(cause) if !has_own_target && !text.contains(['=', '>', ':', '→']) => Err(cause),
            _ => line::puzzle(text, options),
        }
    }

    /// A lone number under a guessed name is no hand, if other fields look more like one.
    fn refuse_a_hand_elsewhere(self, lone: &Pick) -> Result<(), String> {
        let size = |&index: &usize| {
            let hand = cell::hand(cell::bare(&self.fields[index].text()), false);
            (index, hand.map_or(0, |hand| hand.numbers().len()))
        };
        let sizes: Vec<_> = self
            .columns
            .unused
            .iter()
            .map(size)
            .filter(|size| size.1 > 0)
            .collect();
        let are_neighbours = |pair: &[(usize, usize)]| pair[0].0 + 1 == pair[1].0;
        if lone.path.is_empty()
            && sizes.iter().all(|size| size.1 == 1)
            && !sizes.windows(2).any(are_neighbours)
        {
            return Ok(());
        }
        Err(format!(
            "{} holds only one number, and the hand may be in other fields; name its field or fields with --numbers-field",
            quote(&lone.name(self.fields))
        ))
    }

    fn filled_cards(self) -> usize {
        let is_filled = |pick: &&Pick| {
            pick.text(self.fields)
                .is_ok_and(|text| !text.trim().is_empty())
        };
        self.columns.cards.iter().filter(is_filled).count()
    }

    fn hand_from_cards(self) -> Result<HandAndTarget, String> {
        let is_number = |pick: &&Pick| {
            let text = pick.text(self.fields).unwrap_or_default();
            !text.is_empty() && cell::number(cell::bare(&text), self.locale).is_ok()
        };
        match self.columns.strays.iter().find(is_number) {
            None => self.cards(),
            Some(stray) => Err(format!(
                "the column {} may be part of the hand; list the hand's columns, as in --numbers-field a,b,c",
                quote(&stray.name(self.fields))
            )),
        }
    }

    /// Hands may differ in size, so the last columns may be empty, but none before a number.
    fn cards(self) -> Result<HandAndTarget, String> {
        let picks = &self.columns.cards;
        let texts = picks.iter().map(|pick| pick.text(self.fields));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        let mut cells: Vec<&str> = texts.iter().map(|text| cell::bare(text)).collect();
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        if let Some(gap) = cells.iter().position(|text| text.is_empty()) {
            let name = quote(&picks[gap].name(self.fields));
            return Err(format!("the number in {name} is missing"));
        }
        let target = cells.pop_if(|_| self.options.target_last && self.columns.target.is_none());
        let target = target.map(|text| cell::target(text, self.locale_of(&picks[cells.len()])));
        let numbers = cells
            .iter()
            .zip(picks)
            .map(|(text, pick)| cell::number(text, self.locale_of(pick)));
        let hand = match self.options.rules.digits {
            true => cell::hand(&cells.join(" "), true)?,
            false => Hand::new(numbers.collect::<Result<Vec<_>, _>>()?)
                .map_err(|error| error.to_string())?,
        };
        Ok((hand, target.transpose()?))
    }

    /// The row's rule options, laid over the command line's.
    fn own_rules(self) -> Result<Option<RuleOptions>, String> {
        let Some(pick) = &self.columns.rules else {
            return Ok(None);
        };
        let (text, name) = (
            pick.text(self.fields).unwrap_or_default(),
            pick.name(self.fields),
        );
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

fn sorted(hand: &Hand) -> Vec<Number> {
    let mut numbers = hand.numbers().to_vec();
    numbers.sort_unstable();
    numbers
}
