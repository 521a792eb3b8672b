//! Rows that have been read: their puzzles, and the fields that travel with them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use numgame::fields::Data;
use numgame::{Puzzle, RuleOptions, Template};

use super::Field;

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

/// What a row says, once it has been read.
pub(super) struct Parsed {
    pub puzzle: Puzzle,
    pub template: Option<Template>,
    pub answers: Vec<String>,
    pub answer_field: Option<String>,
    /// Its own rule options, laid over the command line's.
    pub rules: Option<RuleOptions>,
}

impl From<Puzzle> for Parsed {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, template: None, answers: Vec::new(), answer_field: None, rules: None }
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
        self.rows.templates.get(*self.entry.puzzle.as_ref().ok()?)
    }

    pub fn answers(self) -> &'r [String] {
        let index = self.entry.puzzle.as_ref().ok();
        let answers = index.and_then(|&index| self.rows.answers.get(index));
        answers.map_or(&[], Vec::as_slice)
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
    /// The fields of the row that is being read follow those of the rows before it.
    pub(super) fields: Vec<Field<'p>>,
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
    pub(super) fn push_puzzle(&mut self, line: u64, puzzle: Puzzle) {
        self.puzzles.push(puzzle);
        self.push_entry(line, Ok(self.puzzles.len() - 1));
    }

    /// Adds a row. If its rules are new, it starts afresh, and returns the rows before it.
    pub(super) fn push(&mut self, line: u64, parsed: Result<Parsed, String>) -> Option<Self> {
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(cause) => {
                self.push_entry(line, Err(cause.into()));
                return None;
            }
        };
        let earlier = (parsed.rules != self.rules).then(|| {
            let next = Self {
                rules: parsed.rules,
                unit: self.unit,
                fields: self.fields.split_off(self.first_open_field()),
                ..Self::default()
            };
            std::mem::replace(self, next)
        });
        if !parsed.answers.is_empty() {
            self.answers.push(parsed.answers);
            self.answer_fields.extend(parsed.answer_field);
        }
        self.templates.extend(parsed.template);
        self.push_puzzle(line, parsed.puzzle);
        earlier.filter(|rows| !rows.is_empty())
    }

    #[inline(always)]
    fn push_entry(&mut self, line: u64, puzzle: Result<usize, Box<str>>) {
        let fields = self.first_open_field() as u32..self.fields.len() as u32;
        self.entries.push(Entry { line, puzzle, fields });
    }
}
