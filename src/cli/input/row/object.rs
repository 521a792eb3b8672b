//! A row that describes itself: a JSON object, or a plain line. A file may mix the two.

use anyhow::{Context, Result};

use super::fields::Fields;
use super::stencil::Stencil;
use super::{Parsed, line};
use crate::cli::input::{Columns, Field, Options, json};

/// Usual names are looked for this deep.
const MOST_DEPTH: usize = 8;

/// What the rows of one piece share.
#[derive(Default)]
pub struct Objects<'p> {
    /// The last object's keys, and its columns, which are found again only when those change.
    keys: String,
    columns: Columns,
    /// The fast path for objects that are spelt like the piece's first.
    pub stencil: Option<Stencil<'p>>,
}

impl<'p> Objects<'p> {
    /// Sets `fields` to the row's. `None` for a line that is no row.
    pub fn read(
        &mut self,
        text: &'p str,
        is_json: bool,
        options: &Options,
        fields: &mut Vec<Field<'p>>,
    ) -> Option<Result<Parsed>> {
        let bare = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a},".contains(c));
        if json::opens_object(bare) {
            Some(self.object(bare, options, fields))
        } else if is_json && bare.starts_with('"') {
            line::row(&json::as_text(bare), options)
        } else {
            line::row(text, options)
        }
    }

    fn object(
        &mut self,
        text: &'p str,
        options: &Options,
        fields: &mut Vec<Field<'p>>,
    ) -> Result<Parsed> {
        json::validate(text).context("the row is not valid JSON")?;
        *fields = Field::all_of(text);
        let is_first = self.keys.is_empty();
        let mut keys = String::with_capacity(64);
        add_keys(&mut keys, fields, MOST_DEPTH);
        if keys != self.keys {
            (self.columns, self.keys) = (Columns::find(fields, options)?, keys);
        }
        self.columns.mark(fields);
        if is_first {
            self.stencil = Stencil::new(text, fields, &self.columns, options);
        }
        Fields { fields, columns: &self.columns, has_decimal_point: false, options }.parse()
    }
}

/// Adds the names of fields and of those within them, so that objects with other names add other text.
fn add_keys(keys: &mut String, fields: &[Field], depth: usize) {
    keys.push('\u{1}');
    for Field { name, content, .. } in fields {
        keys.extend([name, "\0"]);
        if depth > 0 && json::may_be_object(&content.raw) {
            add_keys(keys, &Field::all_of(&content.opened().raw), depth - 1);
        }
    }
    keys.push('\u{2}');
}
