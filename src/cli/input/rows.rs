//! Rows that have been read: their puzzles, and the fields that travel with them.

use std::ops::Range;
use std::{fmt, iter};

use anyhow::Result;
use numgame::{Puzzle, RuleOptions, Template};

use super::{Field, Notes, Parsed};

/// Where a row starts. It prints as the opening of a message.
#[derive(Clone, Copy)]
pub struct Place<'r> {
    /// What counts the rows, such as `line` or `a.xlsx: row`.
    unit: &'r str,
    /// From 1; `None` on the command line.
    pub number: Option<u64>,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.number.map_or(Ok(()), |number| write!(f, "{} {number}: ", self.unit))
    }
}

/// One row, as a command sees it.
#[derive(Clone, Copy)]
pub struct Row<'r> {
    pub place: Place<'r>,
    /// The puzzle, or why there is none.
    pub puzzle: Result<&'r Puzzle, &'r str>,
    pub fields: &'r [Field<'r>],
    pub notes: Option<&'r Notes>,
}

impl Row<'_> {
    pub fn template(&self) -> Option<&Template> {
        self.notes?.template.as_ref()
    }
}

/// What a row says beyond its puzzle, or why it has none.
type Reading = Result<Option<Box<Notes>>, Box<str>>;

struct Entry {
    line: u64,
    reading: Reading,
    fields: Range<usize>,
}

/// Consecutive rows under the same rules. Their puzzles stand together, to be solved as a batch.
#[derive(Default)]
pub struct Rows<'p> {
    /// `None` for the command line's.
    pub rules: Option<RuleOptions>,
    pub puzzles: Vec<Puzzle>,
    unit: &'p str,
    entries: Vec<Entry>,
    fields: Vec<Field<'p>>,
}

impl<'p> Rows<'p> {
    pub(super) fn with_capacity(count: usize, unit: &'p str) -> Self {
        Self {
            unit,
            entries: Vec::with_capacity(count),
            puzzles: Vec::with_capacity(count),
            ..Self::default()
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        let mut puzzles = self.puzzles.iter();
        self.entries.iter().map(move |Entry { line, reading, fields }| {
            let reading = reading.as_ref().map_err(AsRef::as_ref);
            Row {
                place: Place { unit: self.unit, number: Some(*line).filter(|&line| line > 0) },
                puzzle: reading.map(|_| puzzles.next().expect("a sound row has a puzzle")),
                fields: &self.fields[fields.clone()],
                notes: reading.ok().and_then(Option::as_deref),
            }
        })
    }

    /// Makes every row a bad one.
    pub fn refuse(&mut self, cause: &str) {
        self.puzzles.clear();
        for entry in self.entries.iter_mut().filter(|entry| entry.reading.is_ok()) {
            entry.reading = Err(cause.into());
        }
    }

    /// Adds a row, good or bad, and takes its fields.
    pub(super) fn push(&mut self, line: u64, parsed: Result<Parsed>, fields: &mut Vec<Field<'p>>) {
        let reading = parsed.map(|parsed| {
            self.puzzles.push(parsed.puzzle);
            parsed.notes
        });
        self.end_row(line, reading.map_err(|cause| format!("{cause:#}").into()), fields)
    }

    /// Ends a row whose puzzle, if it has one, is the last of `puzzles`.
    #[inline(always)]
    pub(super) fn end_row(&mut self, line: u64, reading: Reading, own: &mut Vec<Field<'p>>) {
        let start = self.fields.len();
        // Both an empty `append` and the copy that `push` makes show in a profile.
        if !own.is_empty() {
            self.fields.append(own);
        }
        let fields = start..self.fields.len();
        self.entries.extend(iter::once_with(|| Entry { line, reading, fields }));
    }
}
