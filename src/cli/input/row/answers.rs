//! A row's answer: what follows the puzzle on a line, or what a field holds.

use std::borrow::Cow;

use numgame::fields::{self, Data};
use numgame::{Hand, Number, Puzzle};

use super::{comment, line};
use crate::input::json;
use crate::input::options::{Options, Wants};

/// No hand is longer, so no separator is looked for past this.
const LONGEST_PUZZLE: usize = 16 << 10;

/// A line such as `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`, in which a tab or a colon may take the bar's place.
pub fn split<'l>(
    line: &'l str,
    options: &Options,
) -> Result<(Hand, Option<Number>, &'l str), String> {
    let end = comment::start(line).unwrap_or(line.len());
    let marks = line[..end].match_indices(['|', '\t', ':']).map(|(at, _)| at);
    let marks = marks.take_while(|&at| at < LONGEST_PUZZLE).take(100);
    let (bars, others): (Vec<usize>, Vec<usize>) = marks
        .filter(|&at| !line::is_labelled(&line[at + 1..]))
        .partition(|&at| line[at..].starts_with('|'));
    // Tabs and colons also stand within puzzles, so the longest puzzle is the one.
    let mut refusal = None;
    for at in bars.into_iter().chain(others.into_iter().rev()) {
        match line::puzzle(&line[..at], options) {
            Ok((hand, target)) => return Ok((hand, target, line[at + 1..].trim())),
            Err(cause) if line[at..].starts_with('|') => refusal = refusal.or(Some(cause)),
            // What failed as a row of a table must not pass as a shorter hand.
            Err(cause) if cause.contains("header") => return Err(cause),
            Err(cause) if line[..at].contains(char::is_numeric) => {
                refusal = refusal.or(Some(cause))
            }
            Err(_) => {}
        }
    }
    Err(refusal.unwrap_or_else(|| {
        "the row has no answer; write it like `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`".into()
    }))
}

/// The answers in a field's text: at least one.
pub fn in_field(
    text: &str,
    is_object: bool,
    puzzle: &Puzzle,
    options: &Options,
) -> Result<Vec<String>, String> {
    let text = text.trim();
    let opens_list = |rest: &str| rest.trim_start().starts_with(['{', '"', '[', ']', 'n']);
    let is_data = is_object
        || text.strip_prefix('[').is_some_and(opens_list)
        || Json(text).member("content").is_some();
    if !is_data || json::first_value(text) != Some(text) {
        return Ok(vec![unguarded(text).into()]);
    }
    match (fields::replies(&Json(text), puzzle), fields::reply(&Json(text), puzzle)) {
        (Some(samples), _) if options.wants == Wants::Answers => Ok(samples),
        (_, Some(reply)) => Ok(vec![reply.into()]),
        (Some(_), None) => Err(
            "the answer is a list of answers; judge them all with --each, or pick one, as in --expr-field response.0"
                .into(),
        ),
        (None, None) => Err(
            "an answer is neither text, a chat nor steps; name the field within it, as in --expr-field tries.text"
                .into(),
        ),
    }
}

/// Drops the `'` that keeps a spreadsheet from running an answer as a formula.
fn unguarded(answer: &str) -> &str {
    let rest = answer.strip_prefix('\'');
    rest.filter(|rest| rest.starts_with(['-', '+', '='])).unwrap_or(answer)
}

struct Json<'t>(&'t str);

impl Data for Json<'_> {
    fn text(&self) -> Option<Cow<'_, str>> {
        (!self.0.starts_with(['[', '{']) && self.0 != "null").then(|| json::as_text(self.0))
    }

    fn items(&self) -> Option<Vec<Self>> {
        let list = Some(self.0).filter(|text| text.starts_with('['))?;
        Some(json::first_items(list, usize::MAX)?.into_iter().map(Self).collect())
    }

    fn members(&self) -> Option<Vec<(String, Self)>> {
        let mut members = Vec::new();
        json::members(self.0, |name, value| members.push((name.into(), Self(value)))).ok()?;
        Some(members)
    }
}
