//! A row's own fields, what is nested in them, and how to point at one.

use std::borrow::Cow;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use numgame::fields::{Data, plain_name};

use super::{json, quote};

#[derive(Clone, Default)]
pub struct Field<'p> {
    pub name: Cow<'p, str>,
    pub content: Content<'p>,
    /// Whether it is nothing but the hand or the target.
    pub is_source: bool,
    /// Whether it is nothing but the answer.
    pub is_answer: bool,
    /// Whether an earlier column of its table has the same name.
    pub is_repeat: bool,
}

/// A cell's text, or a JSON value.
#[derive(Clone, Default)]
pub struct Content<'p> {
    /// As it is written.
    pub raw: Cow<'p, str>,
    pub is_json: bool,
}

impl<'p> Field<'p> {
    /// A field that holds text.
    pub fn new(name: impl Into<Cow<'p, str>>, text: impl Into<Cow<'p, str>>) -> Self {
        Self {
            name: name.into(),
            content: Content { raw: text.into(), is_json: false },
            ..Self::default()
        }
    }

    /// The members of a JSON object, or the items of a list.
    pub fn all_of(value: &'p str) -> Vec<Self> {
        json::parts(value)
            .map(|(name, part)| Self { name, content: Content::json(part), ..Self::default() })
            .collect()
    }

    pub fn text(&self) -> Cow<'_, str> {
        self.content.as_text()
    }
}

/// The field with exactly this name, else the one that is the same but for case and punctuation.
fn position(fields: &[Field], name: &str) -> Result<Option<usize>> {
    let is_exact = fields.iter().any(|field| field.name == name) || plain_name(name).is_empty();
    let is_it = |given: &str| given == name || !is_exact && plain_name(given) == plain_name(name);
    let mut found = (0..fields.len()).filter(|&index| is_it(&fields[index].name));
    let first = found.next();
    ensure!(found.next().is_none(), "several fields are named {}; rename all but one", quote(name));
    Ok(first)
}

impl<'p> Content<'p> {
    pub fn json(value: impl Into<Cow<'p, str>>) -> Self {
        Self { raw: value.into(), is_json: true }
    }

    /// A cell's or a string's text, nothing for `null`, and any other value as it is written.
    pub fn as_text(&self) -> Cow<'_, str> {
        if self.is_json { json::as_text(&self.raw) } else { self.raw.as_ref().into() }
    }

    /// Whether it is a cell or a string.
    pub fn is_text(&self) -> bool {
        !self.is_json || self.raw.starts_with('"')
    }

    /// The list or object that is stored in it as text; else itself.
    pub fn opened(&self) -> Self {
        if self.is_text() && self.raw.trim_start_matches(['"', ' ']).starts_with(['[', '{']) {
            let text = self.as_text().trim().to_owned();
            if json::validate(&text).is_ok() {
                return Self::json(text);
            }
        }
        self.clone()
    }

    /// The member or the item that `key` names, or else a list of that member of each item.
    pub fn child(&self, key: &str) -> Option<Self> {
        let member = |object: &Self| {
            let members = Field::all_of(object.json_in('{')?);
            Some(members[position(&members, key).ok()??].content.raw.to_string())
        };
        let data = self.opened();
        let Some(items) = data.items() else { return member(&data).map(Self::json) };
        if let Ok(index) = key.parse() {
            return items.into_iter().nth(index);
        }
        let members: Option<Vec<_>> = items.iter().map(member).collect();
        Some(Self::json(format!("[{}]", members?.join(","))))
    }

    /// Its text, if it is JSON that opens with this bracket.
    fn json_in(&self, bracket: char) -> Option<&str> {
        (self.is_json && self.raw.starts_with(bracket)).then_some(&self.raw)
    }
}

impl Data for Content<'_> {
    fn text(&self) -> Option<Cow<'_, str>> {
        let has_parts = self.raw.starts_with(['[', '{']) || self.raw == "null";
        (!self.is_json || !has_parts).then(|| self.as_text())
    }

    fn items(&self) -> Option<Vec<Self>> {
        let items = json::parts(self.json_in('[')?);
        Some(items.map(|(_, item)| Self::json(item.to_owned())).collect())
    }

    fn members(&self) -> Option<Vec<(String, Self)>> {
        let own = |(name, value): (Cow<str>, &str)| (name.into(), Self::json(value.to_owned()));
        Some(json::parts(self.opened().json_in('{')?).map(own).collect())
    }
}

/// Points at one of a row's fields, or at a value within it.
/// It prints as an option would name it, in quotes.
#[derive(PartialEq, derive_more::Display)]
#[display("{}", quote(&keys.join(".")))]
pub struct Pick {
    pub index: usize,
    /// That field's name, and then the keys that lead on from it.
    pub keys: Vec<String>,
}

impl Pick {
    pub fn whole(fields: &[Field], index: usize) -> Self {
        Self { index, keys: vec![fields[index].name.to_string()] }
    }

    /// The field that an option names, as it is or as a path such as `a.b`.
    pub fn named(fields: &[Field], name: &str) -> Result<Self> {
        match position(fields, name)? {
            Some(index) => Ok(Self::whole(fields, index)),
            None => Self::at(fields, name.split('.').map(String::from).collect()),
        }
    }

    pub fn at(fields: &[Field], keys: Vec<String>) -> Result<Self> {
        let Some(index) = position(fields, &keys[0])? else {
            bail!("there is no field {}, only {}", quote(&keys.join(".")), list(fields))
        };
        Ok(Self { index, keys })
    }

    pub fn is_whole(&self) -> bool {
        self.keys.len() == 1
    }

    /// `None` if the path leads nowhere in this row.
    pub fn content<'f>(&self, fields: &[Field<'f>]) -> Option<Content<'f>> {
        self.keys[1..]
            .iter()
            .try_fold(fields[self.index].content.clone(), |content, key| content.child(key))
    }

    /// Empty if the path leads nowhere.
    pub fn text(&self, fields: &[Field]) -> String {
        self.content(fields).map_or(String::new(), |content| content.as_text().into())
    }
}

/// The first few names, for a message.
pub fn list(fields: &[Field]) -> String {
    fields.iter().take(12).map(|field| quote(&field.name)).join(", ")
        + if fields.len() > 12 { ", ..." } else { "" }
}
