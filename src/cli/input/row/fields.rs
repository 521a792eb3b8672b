//! Reads a puzzle and its answer from the fields of a table's row or of an object.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use numgame::{Hand, Number};

use super::{Parsed, Stated, Words, answers, cell, line};
use crate::cli::input::{Columns, Content, Field, Options, Pick};

/// A row's fields, and how to read them.
#[derive(Clone, Copy)]
pub struct Fields<'f> {
    pub fields: &'f [Field<'f>],
    pub columns: &'f Columns,
    /// Whether a point in a cell surely marks decimals.
    pub has_decimal_point: bool,
    pub options: &'f Options,
}

impl<'f> Fields<'f> {
    pub fn parse(self) -> Result<Parsed> {
        let rules = self.own_rules()?;
        // They may say that the hand is digits, or name a game with a target.
        let own =
            rules.clone().map(|rules| Options { rules: rules.into(), ..self.options.clone() });
        let mut parsed =
            Fields { options: own.as_ref().unwrap_or(self.options), ..self }.puzzle()?;
        if let Some(pick) = &self.columns.answer {
            parsed.notes().answers =
                answers::in_field(&self.content(pick)?, &parsed.puzzle, self.options)?;
            parsed.notes().answer_field = Some(pick.keys.join("."));
        }
        if rules.is_some() {
            parsed.notes().rules = rules;
        }
        self.mind_unapplied_rules()?;
        Ok(parsed)
    }

    fn puzzle(self) -> Result<Parsed> {
        if let Some(pick) = &self.columns.template {
            let text = self.text(pick)?;
            let numbers = self.columns.hand.first().map(|_| Ok(self.hand()?.0));
            let has_right_side = text.trim_end_matches(['=', ' ']).contains('=');
            let target = if has_right_side { None } else { self.target()? };
            return Parsed::of_template(&text, numbers, target, self.options);
        }
        match (self.hand()?, self.target()?) {
            ((_, Some(inline)), Some(own)) if own != inline => {
                bail!("the row has two targets, {inline} and {own}; remove one")
            }
            ((hand, inline), own) => Parsed::new((hand, own.or(inline)), self.options),
        }
    }

    fn target(self) -> Result<Option<Number>> {
        let Some(pick) = &self.columns.target else { return Ok(None) };
        let text = self.text(pick)?;
        let target =
            (!text.is_empty()).then(|| cell::target(&text, self.has_point(pick))).transpose();
        target.map_err(|cause| {
            anyhow!("{cause}; if it is in another field, use --target-field or --target-last")
        })
    }

    fn hand(self) -> Result<Stated> {
        let Columns { hand, rival, .. } = self.columns;
        let read = self.hand_in(hand);
        // Beside a series of cards, `Puzzle` numbers or names the row, and `cards` counts them.
        let is_hand = |rival: &&Pick| self.size_of(rival) > usize::from(!self.options.rules.digits);
        let Some(rival) = rival.as_ref().filter(is_hand) else { return read };
        let whole = self.hand_in_cell(rival)?;
        let sorted = |(hand, _): &Stated| hand.numbers().iter().cloned().sorted();
        ensure!(
            read.is_ok_and(|read| sorted(&read).eq(sorted(&whole)))
                || hand.iter().all(|card| self.size_of(card) == 0),
            "{} and the columns around {} hold different hands; name one with --numbers-field",
            rival.quoted(),
            hand[0].quoted()
        );
        Ok(whole)
    }

    /// Hands may differ in size, so the last columns may be empty, but none before a number.
    fn hand_in(self, mut picks: &[Pick]) -> Result<Stated> {
        while let [before @ .., last] = picks
            && !before.is_empty()
            && self.text(last)?.is_empty()
        {
            picks = before;
        }
        if let [whole] = picks {
            return self.hand_in_cell(whole);
        }
        let mut cards = Vec::new();
        for pick in picks {
            let text = self.text(pick)?;
            ensure!(!text.is_empty(), "the number in {} is missing", pick.quoted());
            ensure!(
                self.size_of(pick) < 2 || cell::number(&text, true).is_ok(),
                "{} holds several numbers, beside other cards; name the hand's column with --numbers-field",
                pick.quoted()
            );
            cards.push((text, self.has_point(pick)));
        }
        let target = cards
            .pop_if(|_| self.ends_with_target())
            .map(|(text, point)| cell::target(&text, point));
        let hand = if self.options.rules.digits {
            Hand::from_digits(&cards.iter().map(|card| &card.0).join(" "))
        } else {
            let numbers = cards.iter().map(|(text, point)| cell::number(text, *point));
            numbers.process_results(|numbers| Hand::new(numbers))?
        };
        Ok((hand?, target.transpose()?))
    }

    /// The cell may hold a whole line, target and all.
    fn hand_in_cell(self, pick: &Pick) -> Result<Stated> {
        let text = self.text(pick)?;
        let mut read = if self.ends_with_target() || text.contains(['=', '>', ':', '→']) {
            line::puzzle(&text, self.options)
        } else {
            cell::hand(&text, self.options.rules.digits).map(|hand| (hand, None))
        };
        let is_lone = read.as_ref().is_ok_and(|(hand, _)| hand.numbers().len() == 1);
        // Beside other fields, a lone number more likely numbers the row, or counts its cards.
        let may_be_label = || {
            self.columns.is_guess
                && self.fields.len() > self.columns.read().filter(|pick| pick.is_whole()).count()
        };
        if is_lone && may_be_label() && !text.starts_with('[') {
            read = Err(anyhow!("the hand has only one number"));
        }
        match read {
            Err(cause) if self.columns.is_guess && (is_lone || self.size_of(pick) == 0) => {
                bail!(
                    "{cause}; if the hand is not in {}, name its field with --numbers-field",
                    pick.quoted()
                )
            }
            read => read,
        }
    }

    fn ends_with_target(self) -> bool {
        self.options.target_last && self.columns.target.is_none()
    }

    /// In JSON, only a string can hold a mark between thousands.
    fn has_point(self, pick: &Pick) -> bool {
        self.has_decimal_point || !self.fields[pick.index].content.is_text()
    }

    /// How many numbers a field holds, if it holds nothing else.
    fn size_of(self, pick: &Pick) -> usize {
        let words = Words::of(&pick.text(self.fields));
        if words.numbers == words.all { words.all } else { 0 }
    }

    fn content(self, pick: &Pick) -> Result<Content<'f>> {
        let content = pick.content(self.fields);
        let content = content.with_context(|| format!("there is no field {}", pick.quoted()))?;
        cell::refuse_unsure(&content.raw).and(Ok(content))
    }

    fn text(self, pick: &Pick) -> Result<Cow<'f, str>> {
        Ok(match self.content(pick)? {
            Content { raw: Cow::Borrowed(text), is_json: false } => cell::bare(text).into(),
            other => cell::bare(&other.as_text()).to_owned().into(),
        })
    }
}
