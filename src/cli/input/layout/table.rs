//! What a table's header says.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Error, Result};

use super::dialect::Dialect;
use crate::input::{Columns, Content, Field, Options, Pick};

pub struct Table {
    pub dialect: Dialect,
    /// A row with no values.
    pub header: Vec<Field<'static>>,
    pub columns: Columns,
    /// Whether the file has no header, so that its columns are named by their numbers.
    pub is_numbered: bool,
}

impl Table {
    /// Fails if the names lack what is needed.
    pub fn new(dialect: Dialect, names: &[String], options: &Options) -> Result<Self> {
        let mut seen = HashSet::new();
        let field = |name: &String| Field {
            is_repeat: !seen.insert(name.clone()),
            ..Field::new(name.clone(), Content::Text("".into()))
        };
        let mut header = Vec::from_iter(names.iter().map(field));
        let columns = Columns::find(&header, options).map_err(Error::msg)?;
        if let Some(name) = &options.rules_field {
            Pick::named(&header, name).map_err(Error::msg)?;
            options.has_seen_rules_field.store(true, Relaxed);
        }
        columns.mark(&mut header);
        Ok(Self { dialect, header, columns, is_numbered: false })
    }

    /// A table with no header, whose first row has `width` cells.
    pub fn numbered(dialect: Dialect, width: usize, options: &Options) -> Result<Self> {
        let names = Vec::from_iter((1..=width).map(|number| number.to_string()));
        Ok(Self { is_numbered: true, ..Self::new(dialect, &names, options)? })
    }

    /// Whether it has one name alone, as a title such as "Puzzles" has.
    pub fn may_be_title(&self) -> bool {
        self.header.iter().filter(|field| !field.name.is_empty()).count() < 2
    }
}
