//! The fields that a command writes, and how a row's own fields are carried beside them.

use std::borrow::Cow;
use std::cell::LazyCell;

use numgame::fields;

use crate::input::Field;

pub struct Schema {
    pub columns: Vec<&'static str>,
    pub signature: Option<Signature>,
    /// The column whose text is JSON already.
    pub json_column: Option<&'static str>,
}

/// What tells this command's own output, read back, from a user's fields of the same names.
#[derive(Clone, Copy)]
pub struct Signature {
    /// The columns that follow `numbers` and `target`.
    pub names: [&'static str; 3],
    /// What the first of them may say.
    pub words: &'static [&'static str],
}

/// How one of a row's own fields is carried.
#[derive(PartialEq)]
pub(super) enum Carried {
    AsItIs,
    /// The result has a field of this name, so it becomes `input_NAME`.
    Renamed,
    /// It is the hand or the target, which the result repeats unless the row is bad.
    UnlessRepeated,
    /// It is an earlier result, which this one replaces.
    Not,
}

impl Schema {
    pub fn new(columns: &[&'static str]) -> Self {
        Self { columns: columns.into(), signature: None, json_column: None }
    }

    /// Adds the last columns, which say what a result rests on, where one may rest on anything.
    pub fn doubting(mut self, may_doubt: bool) -> Self {
        self.columns.extend(fields::DOUBT.iter().filter(|_| may_doubt));
        self
    }

    /// How each of a row's fields is carried.
    #[inline]
    pub(super) fn carried(&self, row: &[Field]) -> impl Iterator<Item = Carried> {
        let result = LazyCell::new(move || self.earlier_result(row));
        let has_trouble = LazyCell::new(move || has_line_and_error(row, |_| true));
        row.iter().enumerate().map(move |(index, field)| match &*field.name {
            name if !self.columns.contains(&name) => Carried::AsItIs,
            "numbers" | "target" | "template" if field.is_source => Carried::UnlessRepeated,
            // These two are only ever written together.
            "line" | "error" if !*has_trouble => Carried::Renamed,
            _ if result.is_some_and(|start| start <= index) => Carried::Not,
            _ => Carried::Renamed,
        })
    }

    /// Where this command's own result starts in a row, if it holds one.
    pub(super) fn earlier_result(&self, row: &[Field]) -> Option<usize> {
        let Signature { names, words } = self.signature?;
        let are_named =
            |fields: &[Field], names: &[&str]| fields.iter().map(|field| &field.name).eq(names);
        let start = row.windows(3).position(|three| are_named(three, &names))?;
        let follows_puzzle =
            are_named(&row[start.saturating_sub(2)..start], &["numbers", "target"]);
        let word = row[start].text();
        let is_result =
            follows_puzzle && words.iter().any(|known| known.eq_ignore_ascii_case(&word));
        (is_result || has_line_and_error(&row[start..], |field| !field.text().is_empty()))
            .then_some(start)
    }
}

fn has_line_and_error(row: &[Field], counts: impl Fn(&Field) -> bool) -> bool {
    let is_pair = |pair: &[Field]| pair[0].name == "line" && pair[1].name == "error";
    row.windows(2).any(|pair| is_pair(pair) && pair.iter().all(&counts))
}

/// A name for a carried field that no other field of the row has.
pub(super) fn renamed(name: &str, row: &[Field]) -> String {
    let mut name = format!("input_{name}");
    while row.iter().any(|field| field.name == name) {
        name.insert_str(0, "input_");
    }
    name
}

/// A row's own fields, after those that say which file or sheet it is from.
#[inline]
pub fn with_origin<'a>(origin: &[Field<'a>], own: &'a [Field<'a>]) -> Cow<'a, [Field<'a>]> {
    if origin.is_empty() {
        return own.into();
    }
    let mut all = [origin, own].concat();
    for field in &mut all[origin.len()..] {
        if origin.iter().any(|its| its.name == field.name) {
            field.name = renamed(&field.name, own).into();
        }
    }
    all.into()
}
