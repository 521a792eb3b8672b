//! Finds the rows in an object that holds one list of them, such as `{"version": 1, "levels": [...]}`.

use anyhow::{Result, anyhow, bail};
use numgame::fields::plain_name;

use super::window;
use crate::input::columns::{Columns, Names};
use crate::input::frame::json::{Within, value};
use crate::input::frame::{Cut, Framer, Framing};
use crate::input::json;
use crate::input::options::{Options, Wants};
use crate::input::row::fields::Fields;
use crate::input::row::{argument_target, line};
use crate::input::rows::{Content, Field};
use crate::quote::quote;

/// If the object that the framer stands at wraps the rows, moves into their list. Only the object's
/// start is looked at, so the list may be of any length.
pub fn enter(framer: &mut Framer, options: &mut Options) -> Result<()> {
    let length = loop {
        let (bytes, is_all) = window(framer);
        match value(bytes, 0, false) {
            Cut::Row(length) => break length,
            _ if is_all => break bytes.len(),
            _ => framer.fill(),
        }
    };
    // Every byte keeps its place, whatever the encoding.
    let mut text = String::new();
    for chunk in framer.buffered()[..length].utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    let (mut members, mut end) = (Vec::new(), 1);
    let is_known = json::members(&text, |name, value| {
        end = json::offset(value, &text) + value.len();
        members.push((name, value));
    })
    .is_ok();
    let unfinished = unfinished_member(&text[end..]).filter(|_| !is_known);
    let holds_rows = |(_, value): &(_, &str)| is_list_of_rows(value, options);
    let (lists, others): (Vec<_>, Vec<_>) = members.into_iter().partition(holds_rows);
    let lists = Vec::from_iter(lists.into_iter().chain(unfinished.filter(holds_rows)));
    let others = Vec::from_iter(
        others.into_iter().map(|(name, value)| Field::new(name, Content::Json(value))),
    );
    let (name, list) = match (&lists[..], own_hand(&others, options)) {
        ([], _) | (_, Some(Hand::AtTop)) => return Ok(()),
        ([(name, _), ..], Some(Hand::Nested)) => bail!(
            "the object holds a hand of its own, and the list {}; name the hand's field with --numbers-field",
            quote(name)
        ),
        ([(first, _), (second, _), ..], None) => bail!(
            "the object holds several lists of rows, {} and {}; give each a file of its own",
            quote(first),
            quote(second)
        ),
        ([only], None) => only,
    };
    let is_target =
        |field: &&Field| matches!(&*plain_name(&field.name), "target" | "targets" | "goal");
    if let Some(field) = others.iter().find(is_target) {
        match argument_target(&field.text()) {
            Ok(target) if plain_name(&field.name) != "targets" => options.target = Some(target),
            _ if list[1..].trim_start().starts_with('{') => {}
            _ => Err(anyhow!(
                "the hands are in {} and their targets in {}; write an object for each puzzle",
                quote(name),
                quote(&field.name)
            ))?,
        }
    }
    framer.pass(json::offset(list, &text) + 1);
    framer.framing = Framing::Json(Within::WrappedArray { is_known });
    Ok(())
}

/// The key, and the start of the value, of the member that the end of the text cuts short.
fn unfinished_member(rest: &str) -> Option<(std::borrow::Cow<'_, str>, &str)> {
    let rest = rest.trim_start().trim_start_matches(',').trim_start();
    let key = json::first_value(rest)?;
    let value = rest[key.len()..].trim_start().strip_prefix(':')?;
    Some((json::as_text(key), value.trim_start()))
}

/// Whether one of the first few items is a row: a few, since one may be bad.
fn is_list_of_rows(list: &str, options: &Options) -> bool {
    let mut rest = list.strip_prefix('[');
    let items = std::iter::from_fn(|| {
        let text = rest?.trim_start();
        let item = json::first_value(text)?;
        rest = text[item.len()..].trim_start().strip_prefix(',');
        Some(item)
    });
    items.take(3).any(|item| {
        let mut fields = Vec::new();
        match json::members(item, |name, value| fields.push(Field::new(name, Content::Json(value))))
        {
            Ok(()) => own_hand(&fields, options).is_some(),
            Err(_) => line::puzzle(&json::as_text(item), options)
                .is_ok_and(|(hand, _)| hand.numbers().len() > 1),
        }
    })
}

enum Hand {
    AtTop,
    Nested,
}

/// Where an object has a hand of several numbers, if it has one.
fn own_hand(fields: &[Field], options: &Options) -> Option<Hand> {
    let options = &Options {
        wants: Wants::Hand,
        numbers_field: options.numbers_field.clone(),
        rules: options.rules.clone(),
        ..Options::default()
    };
    let columns = Columns::find(&Names::of_object(fields), options).ok()?;
    let (hand, _) = Fields::of_object(fields, &columns, options).hand().ok()?;
    let is_nested =
        columns.is_guess && columns.taken().first().is_some_and(|pick| !pick.path.is_empty());
    (hand.numbers().len() > 1).then_some(if is_nested { Hand::Nested } else { Hand::AtTop })
}
