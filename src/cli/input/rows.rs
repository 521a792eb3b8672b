//! Rows that have been read: their puzzles, and the fields that travel with them.

use std::fmt;
use std::ops::Range;

use anyhow::Result;
use numgame::{Puzzle, RuleOptions, Template};

use super::{Field, Parsed};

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
    /// All that a sound row says, unless a fast path found that to be only its puzzle.
    pub parsed: Option<&'r Parsed>,
    pub template: Option<&'r Template>,
}

struct Entry {
    line: u64,
    /// The index of its puzzle, or why it has none.
    puzzle: Result<usize, Box<str>>,
    fields: Range<usize>,
    parsed: Option<Box<Parsed>>,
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

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.entries.iter().map(|Entry { line, puzzle, fields, parsed }| Row {
            place: Place { unit: self.unit, number: Some(*line).filter(|&line| line > 0) },
            puzzle: puzzle.as_ref().map(|&index| &self.puzzles[index]).map_err(AsRef::as_ref),
            fields: &self.fields[fields.clone()],
            parsed: parsed.as_deref(),
            template: parsed.as_ref().and_then(|parsed| parsed.template.as_ref()),
        })
    }

    /// Makes every row a bad one.
    pub fn refuse(&mut self, cause: &str) {
        self.puzzles.clear();
        for entry in self.entries.iter_mut().filter(|entry| entry.puzzle.is_ok()) {
            entry.puzzle = Err(cause.into());
        }
    }

    /// Adds a row, good or bad, and takes its fields.
    pub(super) fn push(&mut self, line: u64, parsed: Result<Parsed>, fields: &mut Vec<Field<'p>>) {
        match parsed {
            Ok(parsed) => {
                self.rules = parsed.rules.clone();
                self.push_entry(line, Ok(parsed.puzzle.clone()), Some(parsed.into()), fields)
            }
            Err(cause) => self.push_entry(line, Err(format!("{cause:#}").into()), None, fields),
        }
    }

    #[inline(always)]
    pub(super) fn push_entry(
        &mut self,
        line: u64,
        puzzle: Result<Puzzle, Box<str>>,
        parsed: Option<Box<Parsed>>,
        fields: &mut Vec<Field<'p>>,
    ) {
        let (index, start) = (self.puzzles.len(), self.fields.len());
        self.fields.append(fields);
        let puzzle = puzzle.map(|puzzle| self.puzzles.push(puzzle)).map(|()| index);
        self.entries.push(Entry { line, puzzle, fields: start..self.fields.len(), parsed });
    }
}
