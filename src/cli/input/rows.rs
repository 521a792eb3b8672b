//! Rows that have been read: their puzzles, and the fields that travel with them.

use std::borrow::Cow;
use std::ops::Range;

use numgame::Puzzle;

use super::json;

/// A row's puzzle, with its answer where one is wanted; or why it has none.
pub type Parsed = Result<(Puzzle, Option<String>), String>;

/// One of a row's own fields.
pub struct Field<'p> {
    pub name: Cow<'p, str>,
    pub value: Value<'p>,
    /// Whether it is nothing but the hand or the target.
    pub is_source: bool,
}

pub enum Value<'p> {
    Text(Cow<'p, str>),
    Json(&'p str),
}

impl Value<'_> {
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.as_ref().into(),
            Self::Json(value) => json::as_text(value),
        }
    }
}

pub struct Row {
    /// Where the row starts, from 1; 0 for the command line.
    pub line: u64,
    /// The place of its puzzle, or why it has none.
    puzzle: Result<usize, Box<str>>,
    fields: Range<u32>,
}

/// The rows of a piece. Their puzzles stand together, so that they can be solved as a batch.
#[derive(Default)]
pub struct Rows<'p> {
    pub rows: Vec<Row>,
    pub puzzles: Vec<Puzzle>,
    /// One for each puzzle, where answers are wanted.
    answers: Vec<String>,
    pub(super) fields: Vec<Field<'p>>,
}

impl<'p> Rows<'p> {
    /// The one row that the command line gives.
    pub fn single(puzzle: Puzzle, answer: Option<String>) -> Self {
        let mut rows = Self::default();
        rows.push(0, Ok((puzzle, answer)), 0);
        rows
    }

    pub(super) fn with_capacity(count: usize) -> Self {
        Self {
            rows: Vec::with_capacity(count),
            puzzles: Vec::with_capacity(count),
            ..Self::default()
        }
    }

    /// Adds a row, whose own fields are those from `first_field` on.
    #[inline(always)]
    pub(super) fn push(&mut self, line: u64, parsed: Parsed, first_field: usize) {
        let puzzle = match parsed {
            Ok((puzzle, answer)) => {
                self.puzzles.push(puzzle);
                self.answers.extend(answer);
                Ok(self.puzzles.len() - 1)
            }
            Err(cause) => Err(cause.into()),
        };
        let fields = first_field as u32..self.fields.len() as u32;
        self.rows.push(Row {
            line,
            puzzle,
            fields,
        });
    }

    #[inline]
    pub fn puzzle<'r>(&'r self, row: &'r Row) -> Result<&'r Puzzle, &'r str> {
        row.puzzle
            .as_ref()
            .map(|&index| &self.puzzles[index])
            .map_err(AsRef::as_ref)
    }

    pub fn answer(&self, row: &Row) -> &str {
        row.puzzle
            .as_ref()
            .ok()
            .and_then(|&index| self.answers.get(index))
            .map_or("", String::as_str)
    }

    #[inline]
    pub fn fields(&self, row: &Row) -> &[Field<'p>] {
        &self.fields[row.fields.start as usize..row.fields.end as usize]
    }
}
