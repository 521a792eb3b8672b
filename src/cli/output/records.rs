//! Writes a row's own fields and its result as one record.

use clap::ValueEnum;
use numgame::Doubt;
use numgame::fields::{self, Value};

use super::{Schema, csv, json};
use crate::input::Field;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
    Csv,
}

pub struct Records {
    pub schema: Schema,
    layout: Layout,
}

enum Layout {
    Json(json::Layout),
    Csv(csv::Layout),
}

impl Records {
    /// `None` for text. The fields of the `first` row become columns. With `has_free_fields`, later
    /// rows may have others.
    pub fn new(
        format: Format,
        schema: Schema,
        first: &[Field],
        has_free_fields: bool,
    ) -> Option<Self> {
        let layout = match format {
            Format::Text => return None,
            Format::Json => Layout::Json(json::Layout::new(&schema)),
            Format::Csv => Layout::Csv(csv::Layout::new(&schema, first, has_free_fields)),
        };
        Some(Self { schema, layout })
    }

    /// What stands before the first record.
    pub fn header(&self) -> Vec<u8> {
        match &self.layout {
            Layout::Json(_) => Vec::new(),
            Layout::Csv(layout) => layout.header(),
        }
    }

    /// `values` follow the schema's columns; those left off the end are absent.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, own: &[Field], values: &[Value], doubt: &Doubt) {
        let mut all = Vec::new();
        if doubt.max_step.is_some() || doubt.max_numbers.is_some() {
            all.extend(values);
            all.resize(self.schema.columns.len() - fields::DOUBT.len(), Value::Absent);
            all.extend(fields::doubt(doubt));
        }
        let values = if all.is_empty() { values } else { &all };
        match &self.layout {
            Layout::Json(layout) => layout.record(out, &self.schema, own, values),
            Layout::Csv(layout) => layout.record(out, &self.schema, own, values),
        }
    }
}
