//! A row of a table.

use anyhow::{Result, ensure};

use super::fields::Fields;
use super::line::{is_blank, is_comment, is_rule};
use super::{Parsed, Words, cell};
use crate::cli::input::{Content, Dialect, Field, Options, Table};

impl Table {
    /// Adds the row's fields to `fields`. `None` for a line that is no row.
    pub(super) fn read<'p>(
        &'p self,
        text: &'p str,
        options: &Options,
        fields: &mut Vec<Field<'p>>,
    ) -> Option<Result<Parsed>> {
        let Self { dialect, header, columns, is_numbered, .. } = self;
        let mut cells = dialect.cells(text).into_iter();
        let missing = header.get(cells.len()..).unwrap_or_default();
        for column in header {
            let content = Content { raw: cells.next().unwrap_or_default(), is_json: false };
            fields.push(Field { name: column.name.as_ref().into(), content, ..*column });
        }
        while *is_numbered && let Some(cell) = cells.next() {
            fields.push(Field::new((fields.len() + 1).to_string(), cell));
        }
        let mut parse = || {
            let width = header.len();
            ensure!(
                cells.all(|cell| cell.trim().is_empty()),
                "the row has more cells than the header's {width}; put quotes around a cell that holds the delimiter"
            );
            if columns.hand.len() > 1 {
                // With a card left out, the target would move up and pass for one.
                let is_short =
                    *dialect != Dialect::Sheet && missing.iter().any(|column| column.is_source);
                ensure!(!is_short, "the row has fewer cells than the header's {width}");
                let is_total = fields[0].text().eq_ignore_ascii_case("total");
                ensure!(!is_total, "the row may hold the columns' totals; remove it, or rename it");
            }
            let has_decimal_point = matches!(dialect, Dialect::Delimited(',') | Dialect::Spaces);
            Fields { fields, columns, has_decimal_point, options }.parse()
        };
        let is_aside = || {
            // Files that were joined repeat their header.
            let is_header = fields.iter().all(|field| cell::bare(&field.text()) == field.name);
            // A full row that opens with `#12` or `#hard` is named so, and is no comment.
            let is_named = missing.is_empty() && !header[0].is_source && !text.starts_with("# ");
            // A Markdown table stands in a page.
            let is_prose =
                *dialect == Dialect::Markdown && !text.contains('|') && Words::of(text).numbers < 2;
            is_blank(text)
                || (is_comment(text) && !is_named)
                || is_rule(text)
                || is_header
                || is_prose
        };
        Some(parse()).filter(|parsed| parsed.is_ok() || !is_aside())
    }
}
