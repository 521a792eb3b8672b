//! Points at one of a row's fields, or at a value within it.

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::cli::input::field::position;
use crate::cli::input::{Content, Field, quote};

#[derive(PartialEq)]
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

    /// As an option would name it, for a message.
    pub fn quoted(&self) -> String {
        quote(&self.keys.join("."))
    }
}

/// The first few names, for a message.
pub fn list(fields: &[Field]) -> String {
    fields.iter().take(12).map(|field| quote(&field.name)).join(", ")
        + if fields.len() > 12 { ", ..." } else { "" }
}
