//! The fields that a command writes, and how a row's own fields are carried beside them.

use crate::input::Field;

pub struct Schema {
    pub columns: Vec<&'static str>,
    /// How many of the last columns are newer than CSV's `other_fields`, and so stand after it.
    pub newer: usize,
    pub signature: Option<Signature>,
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
        Self { columns: columns.into(), newer: 0, signature: None }
    }

    pub(super) fn carried(&self, index: usize, row: &[Field]) -> Carried {
        let field = &row[index];
        match &*field.name {
            name if !self.columns.contains(&name) => Carried::AsItIs,
            "numbers" | "target" if field.is_source => Carried::UnlessRepeated,
            // These two are only ever written together.
            "line" | "error" if !has_line_and_error(row, |_| true) => Carried::Renamed,
            _ if self.earlier_result(row).is_some_and(|start| start <= index) => Carried::Not,
            _ => Carried::Renamed,
        }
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
