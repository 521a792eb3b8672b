//! How a row's own fields are carried beside the columns that a command writes.

use std::borrow::Cow;
use std::cell::LazyCell;

use numgame::fields::PUZZLE;

use crate::cli::input::Field;

/// What tells a command's own output, read back, from a user's fields of the same names: the three
/// columns that follow the puzzle, and what the first of them may say.
const SIGNATURES: [(&[&str], &[&str]); 2] = [
    (&["status", "value", "expression"], &["solved", "none", "stopped", "error"]),
    (&["valid", "reason", "message"], &["true", "false"]),
];

pub enum Carried {
    AsItIs,
    /// The result has a field of this name, so it becomes `input_NAME`.
    Renamed,
    /// It is the hand or the target, which the result repeats unless the row is bad.
    UnlessRepeated,
    /// It is an earlier result, which this one replaces.
    Not,
}

/// Each of a row's fields, with its place and how it is carried.
#[inline]
pub fn carried<'r>(
    columns: &[&str],
    row: &'r [Field],
) -> impl Iterator<Item = (usize, &'r Field<'r>, Carried)> {
    let result = LazyCell::new(move || earlier_result(columns, row));
    let has_trouble = LazyCell::new(move || troubles(row).next().is_some());
    row.iter().enumerate().map(move |(index, field)| {
        let carried = match &*field.name {
            name if !columns.contains(&name) => Carried::AsItIs,
            "numbers" | "target" | "template" if field.is_source => Carried::UnlessRepeated,
            // These two are only ever written together.
            "line" | "error" if !*has_trouble => Carried::Renamed,
            _ if result.is_some_and(|start| start <= index) => Carried::Not,
            _ => Carried::Renamed,
        };
        (index, field, carried)
    })
}

/// Where a result with these columns starts in a row, if it holds one.
pub fn earlier_result(columns: &[&str], row: &[Field]) -> Option<usize> {
    let (names, words) =
        SIGNATURES.iter().find(|(names, _)| columns.windows(3).any(|three| three == *names))?;
    let start = row.windows(3).position(|three| are_named(three, names))?;
    let is_result = are_named(&row[start.saturating_sub(2)..start], PUZZLE)
        && words.contains(&&*row[start].text().to_ascii_lowercase());
    let is_filled = |pair: &[Field]| pair.iter().all(|field| !field.text().is_empty());
    (is_result || troubles(&row[start..]).any(is_filled)).then_some(start)
}

/// The pairs of fields that say why a row had no result.
fn troubles<'r>(row: &'r [Field]) -> impl Iterator<Item = &'r [Field<'r>]> {
    row.windows(2).filter(|pair| are_named(pair, &["line", "error"]))
}

fn are_named(fields: &[Field], names: &[&str]) -> bool {
    fields.iter().map(|field| &field.name).eq(names)
}

/// A name for a carried field that no other field of the row has.
pub fn renamed(name: &str, row: &[Field]) -> String {
    let mut name = format!("input_{name}");
    while row.iter().any(|field| field.name == name) {
        name.insert_str(0, "input_");
    }
    name
}

/// A row's own fields, after those that say which file or sheet it is from.
#[inline]
pub fn with_origin<'a>(origin: &[Field<'a>], own: &'a [Field]) -> Cow<'a, [Field<'a>]> {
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
