//! Reads a puzzle, its answer and its rules from the fields of a table's row or of an object.

use std::borrow::Cow;
use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use numgame::fields::{self, Data};
use numgame::{Error, Hand, Number, Puzzle, RuleOptions};
use regex::regex;

use super::{Parsed, Stated, Words, cell, line};
use crate::cli::input::{Columns, Content, Field, Options, Pick, Wants};
use crate::cli::terminal;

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
        let own = rules.as_ref().map(|rules| self.options.with_rules(rules));
        let mut parsed =
            Fields { options: own.as_ref().unwrap_or(self.options), ..self }.puzzle()?;
        if let Some(pick) = &self.columns.answer {
            parsed.notes().answers = answers(&self.content(pick)?, &parsed.puzzle, self.options)?;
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
        let is_hand = |rival: &&Pick| self.size_of(rival) > usize::from(!self.options.digits);
        let Some(rival) = rival.as_ref().filter(is_hand) else { return read };
        let whole = self.hand_in_cell(rival)?;
        let sorted = |(hand, _): &Stated| hand.numbers().iter().cloned().sorted();
        ensure!(
            read.is_ok_and(|read| sorted(&read).eq(sorted(&whole)))
                || hand.iter().all(|card| self.size_of(card) == 0),
            "{rival} and the columns around {} hold different hands; name one with --numbers-field",
            hand[0]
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
            ensure!(!text.is_empty(), "the number in {pick} is missing");
            ensure!(
                self.size_of(pick) < 2 || cell::number(&text, true).is_ok(),
                "{pick} holds several numbers, beside other cards; name the hand's column with --numbers-field"
            );
            cards.push((text, self.has_point(pick)));
        }
        let target = cards
            .pop_if(|_| self.ends_with_target())
            .map(|(text, point)| cell::target(&text, point));
        let hand = if self.options.digits {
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
            cell::hand(&text, self.options.digits).map(|hand| (hand, None))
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
                bail!("{cause}; if the hand is not in {pick}, name its field with --numbers-field")
            }
            read => read,
        }
    }

    /// The row's rule options, laid over the command line's.
    fn own_rules(self) -> Result<Option<RuleOptions>> {
        let Some(pick) = &self.columns.rules else { return Ok(None) };
        let Some(content) = pick.content(self.fields) else { return Ok(None) };
        self.options.has_seen_rules_field.store(true, Relaxed);
        let own = rule_options(&content.opened(), &pick.keys[pick.keys.len() - 1])
            .with_context(|| format!("in {pick}"))?;
        Ok((own != RuleOptions::default()).then(|| own.over(&self.options.rules)))
    }

    /// A verdict under other rules than the row's own would be worthless. Any other run is warned.
    fn mind_unapplied_rules(self) -> Result<()> {
        static WARNING: Once = Once::new();
        // A number counts the operators.
        let has_rules =
            |pick: &&Pick| !regex!(r"^\s*(\[\]|\{\}|[\d.]*)\s*$").is_match(&pick.text(self.fields));
        if let Some(name) = self.columns.unapplied.iter().find(has_rules) {
            let fault =
                "is not applied; name it with --rules-field, or ignore it with --no-rules-field";
            ensure!(!self.options.is_verdict, "the field {name} {fault}");
            WARNING.call_once(|| terminal::note(format!("warning: the field {name} {fault}")));
        }
        Ok(())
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
        let content = content.with_context(|| format!("there is no field {pick}"))?;
        cell::refuse_unsure(&content.raw).and(Ok(content))
    }

    fn text(self, pick: &Pick) -> Result<Cow<'f, str>> {
        Ok(match self.content(pick)? {
            Content { raw: Cow::Borrowed(text), is_json: false } => cell::bare(text).into(),
            other => cell::bare(&other.as_text()).to_owned().into(),
        })
    }
}

/// The answers in a field: at least one.
fn answers(field: &Content, puzzle: &Puzzle, options: &Options) -> Result<Vec<String>> {
    // Text may store a list or a chat, but `[3]` and any other JSON are what the model wrote.
    let data = field.opened();
    let is_answer = |item: &Content| item.is_text() || item.text().is_none();
    let is_stored = data.items().is_some_and(|items| items.first().is_none_or(is_answer))
        || data.member("content").is_some();
    if let Some(text) = field.text().filter(|_| !is_stored) {
        return Ok(vec![cell::bare(&text).into()]);
    }
    let takes_several = options.wants == Wants::Answers;
    if !takes_several && let Some(reply) = fields::reply(&data, puzzle) {
        return Ok(vec![reply.into()]);
    }
    let samples = fields::replies(&data, puzzle);
    ensure!(
        !samples.is_empty(),
        "an answer is neither text, a chat nor steps; name the field within it, as in --expr-field tries.text"
    );
    ensure!(
        takes_several,
        "the answer is a list of answers; judge them all with --each, or pick one, as in --expr-field response.0"
    );
    Ok(samples)
}

/// Options as they are typed, a list or an object of them, the value of the option that the field
/// is named after, or a list of operators.
fn rule_options(content: &Content, field: &str) -> Result<RuleOptions, Error> {
    let joined = |value: &Content| match value.items() {
        Some(items) => items.iter().map(Content::as_text).join(" "),
        None => cell::bare(&value.as_text()).into(),
    };
    let mut options = RuleOptions::default();
    if let Some(members) = content.members() {
        for (name, value) in members.iter().filter(|(_, value)| value.raw != "null") {
            options.set(name, &joined(value))?;
        }
        return Ok(options);
    }
    let text = joined(content);
    text.parse().or_else(|error| {
        // Python prints a list as `['+', '-']`.
        let value = text.replace(['[', ']', '\''], "");
        options
            .set(field, &value)
            .or_else(|_| options.set("ops", &value))
            .or(Err(error))
            .and(Ok(options))
    })
}
