//! A row of a table.

use std::borrow::Cow;

use super::cell;
use super::comment::{is_blank, is_comment, is_rule};
use super::fields::Fields;
use super::line::Words;
use crate::input::layout::Splitter;
use crate::input::{Content, Dialect, Field, Options, Parsed, Table, UNSURE};

/// Reads the rows of one piece.
pub struct Records<'p> {
    table: &'p Table,
    options: &'p Options,
    splitter: Splitter,
}

impl<'p> Records<'p> {
    pub fn new(table: &'p Table, options: &'p Options) -> Self {
        Self { table, options, splitter: Splitter::new(table.dialect) }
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
        let (Table { dialect, header, columns, .. }, start) = (self.table, all.len());
        let sound = self.split(text, all);
        let missing = header.get(all.len() - start..).unwrap_or_default();
        all.extend(missing.iter().map(|column| with_text(column, "".into())));
        let has_decimal_point = matches!(dialect, Dialect::Delimited(b',') | Dialect::Spaces);
        let row =
            Fields { fields: &all[start..], columns, has_decimal_point, options: self.options };
        let has_series = !columns.cards.is_empty();
        let parsed = match sound {
            // With a card left out, the target would move up and pass for one.
            Ok(())
                if has_series
                    && *dialect != Dialect::Sheet
                    && missing.iter().any(|column| column.is_source) =>
            {
                Err(format!("the row has fewer cells than the header's {}", header.len()))
            }
            Ok(()) if has_series && row.fields[0].text().eq_ignore_ascii_case("total") => {
                Err("the row may hold the columns' totals; remove it, or rename it".into())
            }
            sound => sound.and_then(|()| row.parse()),
        };
        // Files that were joined repeat their header.
        let is_header = || (row.fields.iter()).all(|field| cell::bare(&field.text()) == field.name);
        // A full row that opens with `#12` or `#hard` is named so, and is no comment.
        let is_named = || missing.is_empty() && !header[0].is_source && !text.starts_with("# ");
        // A Markdown table stands in a page.
        let is_prose =
            || *dialect == Dialect::Markdown && !text.contains('|') && Words::of(text).numbers < 2;
        let is_aside =
            || (is_comment(text) && !is_named()) || is_rule(text) || is_header() || is_prose();
        (parsed.is_ok() || !is_aside()).then_some(parsed)
    }

    /// Adds the row's cells to `all`, and fails if they are too many or one that is read is unsure.
    fn split(&mut self, text: &'p str, all: &mut Vec<Field<'p>>) -> Result<(), String> {
        let (Table { header, columns, is_numbered, .. }, start) = (self.table, all.len());
        let mut fault = None;
        self.splitter.split(text, |mut cell| {
            let index = all.len() - start;
            if cell.starts_with(UNSURE) {
                let is_read = columns.read().any(|pick| pick.index == index);
                fault = fault.take().or(cell::refuse_unsure(&cell).err().filter(|_| is_read));
                cell.to_mut().remove(0);
            }
            match header.get(index) {
                Some(column) => all.push(with_text(column, cell)),
                None if *is_numbered => all.push(Field::new((index + 1).to_string(), Content::Text(cell))),
                None if cell.trim().is_empty() || fault.is_some() => {}
                None => {
                    fault = Some(format!(
                        "the row has more cells than the header's {index}; put quotes around a cell that holds the delimiter"
                    ))
                }
            }
        });
        fault.map_or(Ok(()), Err)
    }
}

#[inline]
fn with_text<'p>(column: &'p Field, text: Cow<'p, str>) -> Field<'p> {
    Field { name: column.name.as_ref().into(), content: Content::Text(text), ..*column }
}
