//! One of a row's own fields, and what is nested in it.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use numgame::fields::{Data, plain_name};

use super::{json, quote};
use Content::{Json, Text};

#[derive(Clone)]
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

#[derive(Clone)]
pub enum Content<'p> {
    Text(Cow<'p, str>),
    Json(Cow<'p, str>),
}

impl<'p> Field<'p> {
    pub fn new(name: impl Into<Cow<'p, str>>, content: Content<'p>) -> Self {
        Self { name: name.into(), content, is_source: false, is_answer: false, is_repeat: false }
    }

    /// The members of a JSON object, or the items of a list.
    pub fn all_of(value: &'p str) -> Vec<Self> {
        json::parts(value).map(|(name, part)| Self::new(name, Json(part.into()))).collect()
    }

    pub fn text(&self) -> Cow<'_, str> {
        self.content.as_text()
    }
}

/// The field with exactly this name, else the one that is the same but for case and punctuation.
pub fn position(fields: &[Field], name: &str) -> Result<Option<usize>> {
    let is_exact = fields.iter().any(|field| field.name == name) || plain_name(name).is_empty();
    let is_it = |given: &str| given == name || !is_exact && plain_name(given) == plain_name(name);
    let mut found = (0..fields.len()).filter(|&index| is_it(&fields[index].name));
    let first = found.next();
    ensure!(found.next().is_none(), "several fields are named {}; rename all but one", quote(name));
    Ok(first)
}

impl Content<'_> {
    /// As it is written.
    pub fn raw(&self) -> &str {
        let (Text(raw) | Json(raw)) = self;
        raw
    }

    /// A cell's or a string's text, nothing for `null`, and any other value as it is written.
    pub fn as_text(&self) -> Cow<'_, str> {
        match self {
            Text(text) => text.as_ref().into(),
            Json(value) => json::as_text(value),
        }
    }

    pub fn remove(&mut self, mark: char) {
        let (Text(raw) | Json(raw)) = self;
        raw.to_mut().retain(|c| c != mark);
    }

    pub fn borrowed(&self) -> Content<'_> {
        match self {
            Text(text) => Text(text.as_ref().into()),
            Json(value) => Json(value.as_ref().into()),
        }
    }

    /// Whether it is a cell or a string.
    pub fn is_text(&self) -> bool {
        matches!(self, Text(_)) || self.raw().starts_with('"')
    }

    /// The list or object that is stored in it as text; else itself.
    pub fn opened(&self) -> Content<'_> {
        if self.is_text() && self.raw().trim_start_matches(['"', ' ']).starts_with(['[', '{']) {
            let text = self.as_text().trim().to_owned();
            if json::validate(&text).is_ok() {
                return Json(text.into());
            }
        }
        self.borrowed()
    }

    /// The JSON of the member or the item that `key` names, or else a list of that member of each item.
    pub fn child(&self, key: &str) -> Option<String> {
        let Json(outer) = self.opened() else { return None };
        if !outer.starts_with('[') {
            return member(&outer, key);
        }
        let mut items = json::parts(&outer).map(|(_, item)| item);
        if let Ok(index) = key.parse() {
            return items.nth(index).map(String::from);
        }
        let members: Option<Vec<_>> = items.map(|item| member(item, key)).collect();
        Some(format!("[{}]", members?.join(",")))
    }

    /// Its members or items, if it is JSON that opens with this bracket.
    fn parts(&self, bracket: char) -> Option<Vec<(String, Content<'static>)>> {
        let parts = json::parts(self.raw());
        let parts = parts.map(|(name, part)| (name.into(), Json(part.to_owned().into())));
        (!self.is_text() && self.raw().starts_with(bracket)).then(|| parts.collect())
    }
}

fn member(object: &str, key: &str) -> Option<String> {
    let members = Field::all_of(object);
    Some(members[position(&members, key).ok()??].content.raw().into())
}

impl Data for Content<'_> {
    fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Json(value) if value.starts_with(['[', '{']) || value == "null" => None,
            _ => Some(self.as_text()),
        }
    }

    fn items(&self) -> Option<Vec<Self>> {
        Some(self.parts('[')?.into_iter().map(|(_, item)| item).collect())
    }

    fn members(&self) -> Option<Vec<(String, Self)>> {
        self.opened().parts('{')
    }
}
