//! Turns the framed rows of a piece into puzzles, as the layout of the file demands.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};

use super::frame::Piece;
use super::layout::Layout;
use super::options::Options;
use super::row::{Objects, Records, plain};
use super::rows::{Field, Form, Place, Rows};
use crate::quote::quote;

pub struct Reader {
    layout: Layout,
    form: Form,
    options: Options,
    has_seen_rules_field: AtomicBool,
}

/// The rows of a piece.
#[derive(Default)]
pub struct Read<'p> {
    /// A new run starts wherever the rules change.
    pub runs: Vec<Rows<'p>>,
    /// The name of a field that seems to hold rules, and is not applied.
    pub unapplied_rules: Option<String>,
}

impl Reader {
    pub(super) fn new(layout: Layout, form: Form, options: Options) -> Self {
        Self {
            has_seen_rules_field: matches!(layout, Layout::Table(_)).into(),
            layout,
            form,
            options,
        }
    }

    /// Whether rows may differ in the fields that they have.
    pub fn has_free_fields(&self) -> bool {
        matches!(self.layout, Layout::Json)
    }

    /// The fields of a table's rows, with no values.
    pub fn header(&self) -> Vec<Field<'_>> {
        match &self.layout {
            Layout::Table(table) => table.empty_row(),
            _ => Vec::new(),
        }
    }

    /// Any one object may lack the field with the rules, but if all do, its name is wrong.
    pub fn finish(&self) -> Result<()> {
        match &self.options.rules_field {
            Some(field) if !self.has_seen_rules_field.load(Relaxed) => {
                bail!("no row has the field {} that --rules-field names", quote(field))
            }
            _ => Ok(()),
        }
    }

    pub fn read<'p>(&'p self, piece: &'p Piece) -> Read<'p> {
        let options = &self.options;
        let (mut runs, mut rows) = (Vec::new(), Rows::with_capacity(piece.len()));
        let mut objects = Objects::new(options);
        let mut records = match &self.layout {
            Layout::Table(table) => Some(Records::new(table, options)),
            _ => None,
        };
        let is_plain = options.reads_plainly() && !options.wants_answer();
        let has_plain_lines = is_plain && matches!(self.layout, Layout::Lines);
        let default_target = options.default_target().and_then(|target| target.to_i64());
        for frame in &piece.frames {
            let place = match self.form {
                Form::Text => Place::Line(frame.line),
                _ => Place::Row(frame.line),
            };
            let (onward, length) = (&piece.text[frame.span.start..], frame.span.len());
            if has_plain_lines
                && let Some(puzzle) = plain::line(onward.as_bytes(), length, default_target)
            {
                rows.push_puzzle(place, puzzle);
                continue;
            }
            if let Some(template) = objects.template()
                && let Some(puzzle) = template.read(onward, length, &mut rows.fields)
            {
                rows.push_puzzle(place, puzzle);
                continue;
            }
            let (text, start) = (&onward[..length], rows.first_open_field());
            rows.fields.truncate(start);
            let parsed = match (frame.fault, &mut records) {
                (Some(fault), _) => Some(Err(fault.into())),
                (None, Some(records)) => records.read(text, &mut rows.fields),
                (None, None) => objects.read(text, self.has_free_fields(), &mut rows.fields),
            };
            match parsed {
                Some(parsed) => runs.extend(rows.push(place, parsed)),
                None => rows.fields.truncate(start),
            }
        }
        if objects.has_seen_rules_field {
            self.has_seen_rules_field.store(true, Relaxed);
        }
        runs.extend(Some(rows).filter(|rows| !rows.is_empty()));
        Read {
            runs,
            unapplied_rules: records.map_or(objects.unapplied_rules, |own| own.unapplied_rules),
        }
    }
}
