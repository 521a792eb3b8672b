//! Points at one of a row's fields, or at a value within it.

use std::borrow::Cow;

use numgame::fields::Found;

use crate::input::field::is_alike;
use crate::input::{Content, Field};
use crate::quote::quote;

#[derive(Clone, PartialEq)]
pub struct Pick {
    pub index: usize,
    /// The keys that lead on from that field.
    pub path: Vec<String>,
}

impl Pick {
    pub fn whole(index: usize) -> Self {
        Self { index, path: Vec::new() }
    }

    /// The field that an option names, as it is or as a path such as `a.b`.
    pub fn named(fields: &[Field], name: &str) -> Result<Self, String> {
        if let Some(index) = position(fields, name)? {
            return Ok(Self::whole(index));
        }
        let mut keys = name.split('.');
        match position(fields, keys.next().unwrap_or(name))? {
            Some(index) => Ok(Self { index, path: keys.map(String::from).collect() }),
            None => Err(format!("there is no field {}, only {}", quote(name), list(fields))),
        }
    }

    /// The field that the library found by its usual name.
    pub fn found(fields: &[Field], found: Found<Content>) -> Option<Self> {
        let (name, path) = found.path.split_first()?;
        Some(Self {
            index: fields.iter().position(|field| field.name == *name)?,
            path: path.into(),
        })
    }

    #[inline]
    pub fn content<'f>(&self, fields: &'f [Field]) -> Result<Content<'f>, String> {
        let field = &fields[self.index];
        self.path.iter().try_fold(field.content.borrowed(), |outer, key| match outer.child(key) {
            Some(inner) => Ok(Content::Json(inner.into())),
            None => Err(format!("there is no field {} in {}", quote(key), quote(&field.name))),
        })
    }

    #[inline]
    pub fn text<'f>(&self, fields: &'f [Field]) -> Result<Cow<'f, str>, String> {
        if self.path.is_empty() {
            return Ok(fields[self.index].text());
        }
        Ok(self.content(fields)?.as_text().into_owned().into())
    }

    pub fn is_within(&self, outer: &Self) -> bool {
        self.index == outer.index && self.path.starts_with(&outer.path)
    }

    /// Its name, and then its path.
    pub fn keys(&self, fields: &[Field]) -> Vec<String> {
        [&[fields[self.index].name.to_string()], &self.path[..]].concat()
    }

    /// As an option would name it.
    pub fn name(&self, fields: &[Field]) -> String {
        self.keys(fields).join(".")
    }
}

/// The field with exactly this name, else the one that is the same but for case and punctuation.
fn position(fields: &[Field], name: &str) -> Result<Option<usize>, String> {
    let is_exact = fields.iter().any(|field| field.name == name);
    let is_it = |given: &str| if is_exact { given == name } else { is_alike(given, name) };
    let mut found = (0..fields.len()).filter(|&index| is_it(&fields[index].name));
    match (found.next(), found.next()) {
        (first, None) => Ok(first),
        _ => Err(format!("several fields are named {}; rename all but one", quote(name))),
    }
}

/// The first few names, for a message.
pub fn list(fields: &[Field]) -> String {
    let shown = Vec::from_iter(fields.iter().take(12).map(|field| quote(&field.name)));
    shown.join(", ") + if fields.len() > 12 { ", ..." } else { "" }
}
