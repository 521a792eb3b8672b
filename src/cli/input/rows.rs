//! Rows that have been read: their puzzles, and the fields that travel with them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use anyhow::Result;
use numgame::fields::Data;
use numgame::{Puzzle, RuleOptions, Template};

use super::{Field, Parsed};

/// Where a row starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Place<'r> {
    CommandLine,
    /// What counts the rows, such as `line` or `a.xlsx: row`, and the number from 1.
    In(&'r str, u64),
}

impl Place<'_> {
    pub fn number(self) -> Option<u64> {
        match self {
            Self::CommandLine => None,
            Self::In(_, number) => Some(number),
        }
    }
}

/// Prints as the opening of a message.
impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CommandLine => Ok(()),
            Self::In(unit, number) => write!(f, "{unit} {number}: "),
        }
    }
}

/// One row, as a command sees it.
#[derive(Clone, Copy)]
pub struct Row<'r> {
    rows: &'r Rows<'r>,
    entry: &'r Entry,
}

impl<'r> Row<'r> {
    pub fn place(self) -> Place<'r> {
        self.rows.unit.map_or(Place::CommandLine, |unit| Place::In(unit, self.entry.line))
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(self) -> Result<&'r Puzzle, &'r str> {
        match &self.entry.puzzle {
            Ok(index) => Ok(&self.rows.puzzles[*index]),
            Err(cause) => Err(cause),
        }
    }

    pub fn template(self) -> Option<&'r Template> {
        self.own(&self.rows.templates)
    }

    pub fn answers(self) -> &'r [String] {
        self.own(&self.rows.answers).map_or(&[], Vec::as_slice)
    }

    /// Its item of a list that has one for each puzzle.
    fn own<T>(self, list: &[T]) -> Option<&T> {
        list.get(*self.entry.puzzle.as_ref().ok()?)
    }

    /// Each answer, with the row's fields as they would be if it were the only one.
    pub fn samples(self) -> impl Iterator<Item = (&'r str, Cow<'r, [Field<'r>]>)> {
        let (answers, fields) = (self.answers(), self.fields());
        let place = fields.iter().position(|field| field.is_answer && answers.len() > 1);
        let list = place.and_then(|index| Some((index, fields[index].content.opened().items()?)));
        answers.iter().enumerate().map(move |(nth, answer)| {
            let mut fields = Cow::from(fields);
            if let Some((index, items)) = &list {
                fields.to_mut()[*index].content = items[nth].clone();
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
    line: u64,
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
    /// For each puzzle, where rows are templates.
    templates: Vec<Template>,
    /// For each puzzle, where answers are wanted.
    answers: Vec<Vec<String>>,
    /// The names of the fields that held them.
    pub answer_fields: BTreeSet<String>,
    /// What counts them in a [`Place`]; `None` on the command line.
    unit: Option<&'p str>,
    entries: Vec<Entry>,
    fields: Vec<Field<'p>>,
}

impl<'p> Rows<'p> {
    pub(super) fn with_capacity(count: usize, unit: &'p str) -> Self {
        Self {
            unit: Some(unit),
            entries: Vec::with_capacity(count),
            puzzles: Vec::with_capacity(count),
            ..Self::default()
        }
    }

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

    /// Adds a row, good or bad, with its fields.
    pub(super) fn push(&mut self, line: u64, parsed: Result<Parsed>, fields: &mut Vec<Field<'p>>) {
        match parsed {
            Ok(parsed) => {
                if !parsed.answers.is_empty() {
                    self.answers.push(parsed.answers);
                }
                self.answer_fields.extend(parsed.answer_field);
                self.templates.extend(parsed.template);
                self.rules = parsed.rules;
                self.push_puzzle(line, parsed.puzzle);
            }
            Err(cause) => self.push_entry(line, Err(format!("{cause:#}").into())),
        }
        self.add_fields(fields);
    }

    #[inline(always)]
    pub(super) fn push_puzzle(&mut self, line: u64, puzzle: Puzzle) {
        self.puzzles.push(puzzle);
        self.push_entry(line, Ok(self.puzzles.len() - 1));
    }

    #[inline(always)]
    fn push_entry(&mut self, line: u64, puzzle: Result<usize, Box<str>>) {
        self.entries.push(Entry { line, puzzle, fields: 0..0 });
    }

    /// Moves these fields to the last row.
    pub(super) fn add_fields(&mut self, fields: &mut Vec<Field<'p>>) {
        let start = self.fields.len() as u32;
        self.fields.append(fields);
        if let Some(last) = self.entries.last_mut() {
            last.fields = start..self.fields.len() as u32;
        }
    }
}
