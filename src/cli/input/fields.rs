//! Reads a puzzle, and its answer, from the fields of a table's row or of a JSON object.

use std::borrow::Cow;

use numgame::{Hand, Number};

use super::cell::{self, Locale};
use super::columns::{self, Columns, Pick};
use super::rows::{Field, Parsed};
use super::{Options, json, line};
use crate::output::terminal::quote;

pub fn parse(fields: &[Field], columns: &Columns, locale: Locale, options: &Options) -> Parsed {
    let (hand, inline_target) = match &columns.numbers[..] {
        [pick] => hand_from_cell(&text(fields, pick)?, columns, options)?,
        picks => (hand_from_columns(fields, picks, locale, options)?, None),
    };
    let optional = |pick: &Option<Pick>| pick.as_ref().map(|pick| text(fields, pick)).transpose();
    let target = match optional(&columns.target)?.as_deref().map(cell::bare) {
        None | Some("") => inline_target,
        Some(target) => Some(cell::target(target, locale)?),
    };
    let answer = optional(&columns.answer)?
        .map(|answer| reply(answer.trim()))
        .transpose()?;
    Ok((options.puzzle(hand, target)?, answer))
}

/// The cell may hold a whole line, target and all.
fn hand_from_cell(
    text: &str,
    columns: &Columns,
    options: &Options,
) -> Result<(Hand, Option<Number>), String> {
    match cell::hand(cell::bare(text), options.digits) {
        Ok(hand) if !options.target_last || columns.target.is_some() => Ok((hand, None)),
        Err(cause) if !options.target_last && !text.contains(['=', '>']) => Err(cause),
        _ => line::puzzle(text, options),
    }
}

/// Hands may differ in size, so the last columns may be empty, but none before a number.
fn hand_from_columns(
    fields: &[Field],
    picks: &[Pick],
    locale: Locale,
    options: &Options,
) -> Result<Hand, String> {
    let texts = picks.iter().map(|pick| text(fields, pick));
    let texts = texts.collect::<Result<Vec<_>, _>>()?;
    let mut cells: Vec<&str> = texts.iter().map(|text| cell::bare(text)).collect();
    while cells.pop_if(|last| last.is_empty()).is_some() {}
    if let Some(gap) = cells.iter().position(|text| text.is_empty()) {
        let name = quote(&fields[picks[gap].index].name);
        return Err(format!("the number in {name} is missing"));
    }
    if options.digits {
        return cell::hand(&cells.join(" "), true);
    }
    let numbers = cells.iter().map(|text| cell::number(text, locale));
    Hand::new(numbers.collect::<Result<Vec<_>, _>>()?).map_err(|error| error.to_string())
}

/// The text of an answer, or of the last turn that the assistant took in a chat.
fn reply(answer: &str) -> Result<String, String> {
    const MOST_TURNS: usize = 10_000;
    let opens_json = |rest: &str| rest.trim_start().starts_with(['{', '"']);
    let turns = answer.strip_prefix('[').filter(|rest| opens_json(rest));
    let Some(turns) = turns.and_then(|_| json::first_items(answer, MOST_TURNS)) else {
        return Ok(unguarded(answer).into());
    };
    let member = |turn, key| nested(turn, key).map(json::as_text);
    if turns.iter().any(|turn| member(turn, "role").is_none()) {
        return Err("the answer is a list; pick one item, as in --expr-field response.0".into());
    }
    let last = turns
        .iter()
        .rfind(|turn| member(turn, "role").as_deref() == Some("assistant"));
    Ok(last
        .and_then(|turn| member(turn, "content"))
        .unwrap_or_default()
        .into())
}

/// Drops the `'` that keeps a spreadsheet from running an answer as a formula.
fn unguarded(answer: &str) -> &str {
    let rest = answer.strip_prefix('\'');
    rest.filter(|rest| rest.starts_with(['-', '+', '=']))
        .unwrap_or(answer)
}

/// The text of a field, or of the value nested in it.
#[inline]
fn text<'f>(fields: &'f [Field], pick: &Pick) -> Result<Cow<'f, str>, String> {
    let Field { name, value, .. } = &fields[pick.index];
    pick.path
        .iter()
        .try_fold(value.text(), |outer, key| match nested(&outer, key) {
            Some(inner) => Ok(json::as_text(inner).into_owned().into()),
            None => Err(format!(
                "there is no field {} in {}",
                quote(key),
                quote(name)
            )),
        })
}

/// The item of an array, or the member of an object, that `key` names.
fn nested<'t>(outer: &'t str, key: &str) -> Option<&'t str> {
    if outer.starts_with('[') {
        let index: usize = key.parse().ok()?;
        return json::first_items(outer, index.saturating_add(1))?
            .get(index)
            .copied();
    }
    let mut found = None;
    let visit = |name: Cow<str>, value| {
        if name == key || columns::plain(&name) == columns::plain(key) {
            found.get_or_insert(value);
        }
    };
    json::members(outer, visit).ok()?;
    found
}
