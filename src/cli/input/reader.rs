//! Turns the framed rows of a piece into puzzles, with the fields that travel with them.

use std::borrow::Cow;
use std::ops::Range;

use numgame::{Hand, Number, Puzzle};

use super::cell::{self, Locale};
use super::columns::{self, Columns, Pick};
use super::sniff::{is_blank, is_comment};
use super::table::Splitter;
use super::{Options, Piece, json, line};
use crate::output::terminal::quote;

pub enum Layout {
    Lines,
    Table {
        delimiter: u8,
        names: Vec<String>,
        columns: Columns,
    },
    Json,
}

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
    fields: Vec<Field<'p>>,
}

impl<'p> Rows<'p> {
    /// The one row that the command line gives.
    pub fn single(puzzle: Puzzle, answer: Option<String>) -> Self {
        let rows = vec![Row {
            line: 0,
            puzzle: Ok(0),
            fields: 0..0,
        }];
        Self {
            rows,
            puzzles: vec![puzzle],
            answers: answer.into_iter().collect(),
            fields: Vec::new(),
        }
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

type Parsed = Result<(Puzzle, Option<String>), String>;

pub struct Reader {
    layout: Layout,
    options: Options,
}

impl Reader {
    pub fn new(layout: Layout, options: Options) -> Self {
        Self { layout, options }
    }

    /// Whether rows may differ in the fields that they have.
    pub fn has_free_fields(&self) -> bool {
        matches!(self.layout, Layout::Json)
    }

    /// The fields of a table's rows, with no values.
    pub fn header(&self) -> Vec<Field<'_>> {
        let Layout::Table { names, columns, .. } = &self.layout else {
            return Vec::new();
        };
        let field = |(name, index): (&'_ String, usize)| Field {
            name: name.clone().into(),
            value: Value::Json("null"),
            is_source: columns.is_source(index),
        };
        names.iter().zip(0..).map(field).collect()
    }

    /// Reads a puzzle from words on the command line.
    pub fn arguments(words: &[String], options: Options) -> Result<Puzzle, String> {
        // An unquoted list is split by the shell at its spaces, so each word stands alone.
        let (hand, target) = line::puzzle(&words.join(" "), &options)?;
        if target.is_none() && options.target.is_none() {
            return Err(
                "there is no target; give one with --target N, or pick a game such as --game 24"
                    .into(),
            );
        }
        Self::new(Layout::Lines, options).puzzle(hand, target)
    }

    pub fn read<'p>(&'p self, piece: &'p Piece) -> Rows<'p> {
        let mut rows = Rows {
            rows: Vec::with_capacity(piece.len()),
            puzzles: Vec::with_capacity(piece.len()),
            ..Rows::default()
        };
        let mut splitter = Splitter::new(if let Layout::Table { delimiter, .. } = self.layout {
            delimiter
        } else {
            0
        });
        let mut last_keys = None;
        let is_bare_lines = matches!(self.layout, Layout::Lines) && !self.options.wants_answer;
        for frame in &piece.frames {
            let (text, start) = (&piece.text[frame.span.clone()], rows.fields.len());
            if is_bare_lines && let Some(puzzle) = self.plain_line(text) {
                rows.rows.push(Row {
                    line: frame.line,
                    puzzle: Ok(rows.puzzles.len()),
                    fields: 0..0,
                });
                rows.puzzles.push(puzzle);
                continue;
            }
            let parsed = match (&self.layout, frame.fault) {
                (_, Some(fault)) => Some(Err(fault.into())),
                (Layout::Lines, _) => self.line(text),
                (Layout::Table { names, columns, .. }, _) => {
                    self.record(text, &mut splitter, names, columns, &mut rows.fields)
                }
                (Layout::Json, _) => self.object(text, &mut last_keys, &mut rows.fields),
            };
            let Some(parsed) = parsed else {
                rows.fields.truncate(start);
                continue;
            };
            let puzzle = parsed
                .map_err(String::into_boxed_str)
                .map(|(puzzle, answer)| {
                    rows.answers.extend(answer);
                    rows.puzzles.push(puzzle);
                    rows.puzzles.len() - 1
                });
            rows.rows.push(Row {
                line: frame.line,
                puzzle,
                fields: start as u32..rows.fields.len() as u32,
            });
        }
        rows
    }

    #[inline]
    fn puzzle(&self, hand: Hand, target: Option<Number>) -> Result<Puzzle, String> {
        let target = target.or_else(|| self.options.target.clone()).ok_or(
            "the row has no target; add one such as `= 24`, give --target N, or use --target-last if it is the last number",
        )?;
        Puzzle::new(hand, target).map_err(|error| error.to_string())
    }

    /// `None` for a line that is no row.
    #[inline]
    fn line(&self, text: &str) -> Option<Parsed> {
        let wants_answer = self.options.wants_answer;
        if is_blank(text)
            || text
                .trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
                .starts_with('#')
        {
            return None;
        }
        if text.trim_start().starts_with("{\"") {
            // JSON among plain lines is read, though its other fields are not carried.
            return self.object(text, &mut None, &mut Vec::new());
        }
        let (puzzle, answer) = text
            .split_once(if wants_answer {
                &['|', '#'][..]
            } else {
                &['#']
            })
            .unzip();
        if wants_answer && answer.is_none() {
            return Some(Err(
                "the row has no answer; write it like `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`".into(),
            ));
        }
        let puzzle = puzzle.unwrap_or(text);
        let parsed = self
            .plain_line(puzzle.trim_end())
            .map(Ok)
            .unwrap_or_else(|| {
                line::puzzle(puzzle, &self.options)
                    .and_then(|(hand, target)| self.puzzle(hand, target))
            });
        let answer = answer
            .filter(|_| wants_answer)
            .map(|answer| answer.trim().to_owned());
        Some(parsed.map(|puzzle| (puzzle, answer)))
    }

    #[inline(always)]
    fn plain_line(&self, text: &str) -> Option<Puzzle> {
        let Options {
            digits,
            target_last,
            target,
            ..
        } = &self.options;
        if *digits || *target_last {
            None
        } else {
            line::plain(text.as_bytes(), target.as_ref())
        }
    }

    fn record<'p>(
        &self,
        text: &'p str,
        splitter: &mut Splitter,
        names: &'p [String],
        columns: &Columns,
        fields: &mut Vec<Field<'p>>,
    ) -> Option<Parsed> {
        if is_blank(text) {
            return None;
        }
        let (start, mut spills) = (fields.len(), false);
        let field = |index: usize, text| Field {
            name: names[index].as_str().into(),
            value: Value::Text(text),
            is_source: columns.is_source(index),
        };
        splitter.split(text, |cell| match fields.len() - start {
            index if index < names.len() => fields.push(field(index, cell)),
            _ => spills |= !cell.trim().is_empty(),
        });
        (fields.len() - start..names.len()).for_each(|index| fields.push(field(index, "".into())));
        let fields = &fields[start..];
        let parsed = match spills {
            true => Err(format!(
                "the row has more cells than the header's {}; put quotes around a cell that holds the delimiter",
                names.len()
            )),
            false => self.fields(fields, columns),
        };
        // Files that were joined repeat their header, and a row may begin with `#1`.
        let is_header = || {
            fields
                .iter()
                .all(|field| cell::bare(&field.value.text()) == field.name)
        };
        (parsed.is_ok() || !(is_comment(text) || is_header())).then_some(parsed)
    }

    /// `last_keys` saves finding the columns again while the keys stay the same.
    fn object<'p>(
        &self,
        text: &'p str,
        last_keys: &mut Option<(Vec<String>, Result<Columns, String>)>,
        fields: &mut Vec<Field<'p>>,
    ) -> Option<Parsed> {
        let text = text
            .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}' | ','));
        if !text.strip_prefix('{').is_some_and(|rest| {
            !rest
                .trim_start()
                .starts_with(|c: char| c.is_ascii_digit() || c == '-')
        }) {
            return self
                .line(&json::as_text(text))
                .or_else(|| (text == "null").then(|| Err("the row is null".into())));
        }
        let start = fields.len();
        if let Err(error) = json::members(text, |name, value| {
            fields.push(Field {
                name,
                value: Value::Json(value),
                is_source: false,
            })
        }) {
            fields.truncate(start);
            return Some(Err(error));
        }
        let fields = &mut fields[start..];
        let keys = || fields.iter().map(|field| &*field.name);
        last_keys.take_if(|(last, _)| !keys().eq(last.iter().map(String::as_str)));
        let (_, columns) = last_keys.get_or_insert_with(|| {
            (
                keys().map(String::from).collect(),
                Columns::find(&keys().collect::<Vec<_>>(), &self.options),
            )
        });
        Some(columns.as_ref().map_err(String::clone).and_then(|columns| {
            fields
                .iter_mut()
                .zip(0..)
                .for_each(|(field, index)| field.is_source = columns.is_source(index));
            self.fields(fields, columns)
        }))
    }

    fn fields(&self, fields: &[Field], columns: &Columns) -> Parsed {
        let locale = match self.layout {
            Layout::Table {
                delimiter: b',', ..
            } => Locale::DecimalPoint,
            Layout::Table {
                delimiter: b';', ..
            } => Locale::PerhapsDecimalComma,
            _ => Locale::Unknown,
        };
        let (hand, inline_target) = match &columns.numbers[..] {
            [pick] => {
                let text = value(fields, pick)?;
                match cell::hand(cell::bare(&text), self.options.digits) {
                    Ok(hand) if !self.options.target_last || columns.target.is_some() => {
                        (hand, None)
                    }
                    // The cell may hold a whole line, target and all.
                    _ if self.options.target_last || text.contains(['=', '>']) => {
                        line::puzzle(&text, &self.options)?
                    }
                    failed => (failed?, None),
                }
            }
            picks => (self.hand_from_columns(fields, picks, locale)?, None),
        };
        let target = columns
            .target
            .as_ref()
            .map(|pick| value(fields, pick))
            .transpose()?;
        let target = target
            .as_deref()
            .map(cell::bare)
            .filter(|text| !text.is_empty());
        let target = target
            .map(|text| cell::target(text, locale))
            .transpose()?
            .or(inline_target);
        let answer = columns
            .answer
            .as_ref()
            .map(|pick| value(fields, pick))
            .transpose()?;
        let answer = answer.map(|text| {
            text.strip_prefix('\'')
                .filter(|rest| rest.starts_with(['-', '+', '=']))
                .unwrap_or(&text)
                .to_owned()
        });
        Ok((self.puzzle(hand, target)?, answer))
    }

    /// Hands may differ in size, so the last columns may be empty, but none before a number.
    fn hand_from_columns(
        &self,
        fields: &[Field],
        picks: &[Pick],
        locale: Locale,
    ) -> Result<Hand, String> {
        let cells = picks
            .iter()
            .map(|pick| value(fields, pick))
            .collect::<Result<Vec<_>, _>>()?;
        let cells: Vec<&str> = cells.iter().map(|text| cell::bare(text)).collect();
        let cells = &cells[..cells
            .iter()
            .rposition(|text| !text.is_empty())
            .map_or(0, |last| last + 1)];
        if let Some(gap) = cells.iter().position(|text| text.is_empty()) {
            return Err(format!(
                "the number in {} is missing",
                quote(&fields[picks[gap].index].name)
            ));
        }
        if self.options.digits {
            return cell::hand(&cells.join(" "), true);
        }
        let numbers = cells
            .iter()
            .map(|text| cell::number(text, locale))
            .collect::<Result<Vec<_>, _>>()?;
        Hand::new(numbers).map_err(|error| error.to_string())
    }
}

/// The text of a field, or of the value nested in it.
#[inline]
fn value<'f>(fields: &'f [Field], pick: &Pick) -> Result<Cow<'f, str>, String> {
    pick.path
        .iter()
        .try_fold(fields[pick.index].value.text(), |outer, key| {
            let mut found = None;
            match key.parse::<usize>() {
                Ok(index) if outer.starts_with('[') => {
                    let items: Vec<&serde_json::value::RawValue> =
                        serde_json::from_str(&outer).unwrap_or_default();
                    found = items.get(index).map(|item| item.get());
                }
                _ => drop(json::members(&outer, |name, value| {
                    found = found.or((name == key.as_str()
                        || columns::plain(&name) == columns::plain(key))
                    .then_some(value));
                })),
            }
            let missing = || {
                format!(
                    "there is no field {} in {}",
                    quote(key),
                    quote(&fields[pick.index].name)
                )
            };
            found
                .map(|inner| json::as_text(inner).into_owned().into())
                .ok_or_else(missing)
        })
}
