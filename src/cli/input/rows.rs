//! Rows that have been read: their puzzles, and the fields that travel with them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use numgame::{Puzzle, RuleOptions};

use super::json;

/// One of a row's own fields.
#[derive(Clone)]
pub struct Field<'p> {
    pub name: Cow<'p, str>,
    pub content: Content<'p>,
    /// Whether it is nothing but the hand or the target.
    pub is_source: bool,
    /// Whether it is nothing but the answer.
    pub is_answer: bool,
    /// Whether an earlier column of its table has the same name.
    pub is_repeat: bool,
}

#[derive(Clone)]
pub enum Content<'p> {
    Text(Cow<'p, str>),
    Json(&'p str),
}

impl<'p> Field<'p> {
    #[inline]
    pub fn new(name: impl Into<Cow<'p, str>>, content: Content<'p>) -> Self {
        Self { name: name.into(), content, is_source: false, is_answer: false, is_repeat: false }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match &self.content {
            Content::Text(text) => text.as_ref().into(),
            Content::Json(value) => json::as_text(value),
        }
    }
}

/// What a file's rows have been written out as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Text, as it was saved.
    Text,
    /// A JSON object a line.
    Objects,
    /// A line for each row of a sheet.
    Sheet,
}

/// Where a row starts, from 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    CommandLine,
    Line(u64),
    /// In a file that has no lines, such as a workbook.
    Row(u64),
}

impl Place {
    pub fn number(self) -> Option<u64> {
        match self {
            Self::CommandLine => None,
            Self::Line(number) | Self::Row(number) => Some(number),
        }
    }
}

/// Prints as the opening of a message.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CommandLine => Ok(()),
            Self::Line(number) => write!(f, "line {number}: "),
            Self::Row(number) => write!(f, "row {number}: "),
        }
    }
}

/// What a row says, once it has been read.
pub(super) struct Parsed {
    pub puzzle: Puzzle,
    pub answers: Vec<String>,
    pub answer_field: Option<String>,
    /// Its own rule options, laid over the command line's.
    pub rules: Option<RuleOptions>,
}

impl From<Puzzle> for Parsed {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, answers: Vec::new(), answer_field: None, rules: None }
    }
}

/// One row, as a command sees it.
#[derive(Clone, Copy)]
pub struct Row<'r> {
    rows: &'r Rows<'r>,
    entry: &'r Entry,
}

impl<'r> Row<'r> {
    pub fn place(self) -> Place {
        self.entry.place
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(self) -> Result<&'r Puzzle, &'r str> {
        match &self.entry.puzzle {
            Ok(index) => Ok(&self.rows.puzzles[*index]),
            Err(cause) => Err(cause),
        }
    }

    pub fn answers(self) -> &'r [String] {
        let index = self.entry.puzzle.as_ref().ok();
        let answers = index.and_then(|&index| self.rows.answers.get(index));
        answers.map_or(&[], Vec::as_slice)
    }

    /// Each answer, with the row's fields as they would be if it were the only one.
    pub fn samples(self) -> impl Iterator<Item = (&'r str, Cow<'r, [Field<'r>]>)> {
        let (answers, fields) = (self.answers(), self.fields());
        let items = |(index, field): (usize, &'r Field)| {
            let list = match &field.content {
                _ if !field.is_answer || answers.len() < 2 => return None,
                Content::Text(text) => text.as_ref(),
                Content::Json(value) => value,
            };
            Some((index, json::first_items(list, answers.len())?))
        };
        let list = fields.iter().enumerate().find_map(items);
        answers.iter().enumerate().map(move |(nth, answer)| {
            let mut fields = Cow::from(fields);
            if let Some((index, items)) = &list {
                fields.to_mut()[*index].content = Content::Json(items[nth]);
            }
            (answer.as_str(), fields)
        })
    }

    #[inline]
    pub fn fields(self) -> &'r [Field<'r>] {
        let Range { start, end } = self.entry.fields;
        &self.rows.fields[start as usize..end as usize]
    }
}

struct Entry {
    place: Place,
    /// The index of its puzzle, or why it has none.
    puzzle: Result<usize, Box<str>>,
    fields: Range<u32>,
}

/// Consecutive rows under the same rules. Their puzzles stand together, to be solved as a batch.
#[derive(Default)]
pub struct Rows<'p> {
    /// `None` for the command line's.
    pub rules: Option<RuleOptions>,
    pub puzzles: Vec<Puzzle>,
    /// For each puzzle, where answers are wanted.
    answers: Vec<Vec<String>>,
    /// The names of the fields that held them.
    pub answer_fields: BTreeSet<String>,
    entries: Vec<Entry>,
    /// The fields of the row that is being read follow those of the rows before it.
    pub(super) fields: Vec<Field<'p>>,
}

impl<'p> Rows<'p> {
    /// The one row that the command line gives.
    pub fn single(puzzle: Puzzle, answer: Option<String>) -> Self {
        let mut rows = Self::default();
        rows.answers.push(Vec::from_iter(answer));
        rows.push_puzzle(Place::CommandLine, puzzle);
        rows
    }

    pub(super) fn with_capacity(count: usize) -> Self {
        Self {
            entries: Vec::with_capacity(count),
            puzzles: Vec::with_capacity(count),
            ..Self::default()
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.entries.iter().map(|entry| Row { rows: self, entry })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Makes every row a bad one.
    pub fn refuse(&mut self, cause: &str) {
        self.puzzles.clear();
        for entry in self.entries.iter_mut().filter(|entry| entry.puzzle.is_ok()) {
            entry.puzzle = Err(cause.into());
        }
    }

    /// Where the fields of the row that is being read start.
    #[inline]
    pub(super) fn first_open_field(&self) -> usize {
        self.entries.last().map_or(0, |last| last.fields.end) as usize
    }

    #[inline(always)]
    pub(super) fn push_puzzle(&mut self, place: Place, puzzle: Puzzle) {
        self.puzzles.push(puzzle);
        self.push_entry(place, Ok(self.puzzles.len() - 1));
    }

    /// Adds a row. If its rules are new, it starts afresh, and returns the rows before it.
    pub(super) fn push(&mut self, place: Place, parsed: Result<Parsed, String>) -> Option<Self> {
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(cause) => {
                self.push_entry(place, Err(cause.into()));
                return None;
            }
        };
        let earlier = (parsed.rules != self.rules).then(|| {
            let next = Self {
                rules: parsed.rules,
                fields: self.fields.split_off(self.first_open_field()),
                ..Self::default()
            };
            std::mem::replace(self, next)
        });
        if !parsed.answers.is_empty() {
            self.answers.push(parsed.answers);
            self.answer_fields.extend(parsed.answer_field);
        }
        self.push_puzzle(place, parsed.puzzle);
        earlier.filter(|rows| !rows.is_empty())
    }

    #[inline(always)]
    fn push_entry(&mut self, place: Place, puzzle: Result<usize, Box<str>>) {
        let fields = self.first_open_field() as u32..self.fields.len() as u32;
        self.entries.push(Entry { place, puzzle, fields });
    }
}
