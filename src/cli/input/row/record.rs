//! A row of a table.

use std::collections::HashSet;

use super::cell::{self, Locale};
use super::comment::{is_blank, is_comment, is_rule};
use super::fields::Fields;
use super::line;
use super::split::{Dialect, Splitter};
use crate::input::columns::Columns;
use crate::input::options::Options;
use crate::input::rows::{Content, Field, Parsed};

/// What a header says.
pub struct Table {
    pub dialect: Dialect,
    pub columns: Columns,
    header: Vec<Field<'static>>,
}

impl Table {
    pub fn new(dialect: Dialect, names: &[String], columns: Columns) -> Self {
        let mut seen = HashSet::new();
        let field = |name: &String| Field {
            is_repeat: !seen.insert(name.clone()),
            ..Field::new(name.clone(), Content::Text("".into()))
        };
        let mut header = Vec::from_iter(names.iter().map(field));
        columns.mark(&mut header);
        Self { dialect, header, columns }
    }

    pub fn empty_row(&self) -> Vec<Field<'_>> {
        self.header.iter().map(|column| with_text(column, "")).collect()
    }
}

#[inline]
fn with_text<'p>(column: &'p Field, text: impl Into<std::borrow::Cow<'p, str>>) -> Field<'p> {
    Field { name: column.name.as_ref().into(), content: Content::Text(text.into()), ..*column }
}

/// Reads the rows of one piece.
pub struct Records<'p> {
    table: &'p Table,
    options: &'p Options,
    splitter: Splitter,
    pub unapplied_rules: Option<String>,
}

impl<'p> Records<'p> {
    pub fn new(table: &'p Table, options: &'p Options) -> Self {
        Self { table, options, splitter: Splitter::new(table.dialect), unapplied_rules: None }
    }

    /// Adds the row's fields to `all`. `None` for a line that is no row.
    pub fn read(
        &mut self,
        text: &'p str,
        all: &mut Vec<Field<'p>>,
    ) -> Option<Result<Parsed, String>> {
        if is_blank(text) {
            return None;
        }
        let (header, start, mut spills) = (&self.table.header, all.len(), false);
        self.splitter.split(text, |cell| match header.get(all.len() - start) {
            Some(column) => all.push(with_text(column, cell)),
            None => spills |= !cell.trim().is_empty(),
        });
        let missing = &header[all.len() - start..];
        all.extend(missing.iter().map(|column| with_text(column, "")));
        let row = Fields {
            fields: &all[start..],
            columns: &self.table.columns,
            locale: match self.table.dialect {
                Dialect::Delimited(b',') => Locale::DecimalPoint,
                Dialect::Delimited(b';') => Locale::PerhapsDecimalComma,
                _ => Locale::Unknown,
            },
            options: self.options,
        };
        let parsed = match spills {
            true => Err(format!(
                "the row has more cells than the header's {}; put quotes around a cell that holds the delimiter",
                header.len()
            )),
            false => row.parse(),
        };
        // Files that were joined repeat their header.
        let is_header = || (row.fields.iter()).all(|field| cell::bare(&field.text()) == field.name);
        // A full row that opens with `#12` or `#hard` is named so, and is no comment.
        let is_named = || missing.is_empty() && !header[0].is_source && !text.starts_with("# ");
        // A Markdown table stands in a page.
        let is_prose = || {
            self.table.dialect == Dialect::Markdown
                && !text.contains('|')
                && line::count_numbers(text).0 < 2
        };
        if parsed.is_err()
            && ((is_comment(text) && !is_named()) || is_rule(text) || is_header() || is_prose())
        {
            return None;
        }
        if self.unapplied_rules.is_none() {
            self.unapplied_rules = row.unapplied_rules();
        }
        Some(parsed)
    }
}
