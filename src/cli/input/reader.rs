//! Turns the framed rows of a piece into puzzles, as the layout of the file demands.

use numgame::Puzzle;

use super::cell::{self, Locale};
use super::columns::Columns;
use super::comment::{is_aside, is_comment, is_row_number};
use super::rows::{Field, Parsed, Rows, Value};
use super::sniff::is_blank;
use super::table::Splitter;
use super::{Options, Piece, fields, json, line};

pub enum Layout {
    Lines,
    Table {
        delimiter: u8,
        names: Vec<String>,
        columns: Columns,
    },
    Json,
}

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
                "there is no target; give one with --target N, or use --target-last if it is the last number"
                    .into(),
            );
        }
        options.puzzle(hand, target)
    }

    pub fn read<'p>(&'p self, piece: &'p Piece) -> Rows<'p> {
        let mut rows = Rows::with_capacity(piece.len());
        let mut splitter = Splitter::new(if let Layout::Table { delimiter, .. } = self.layout {
            delimiter
        } else {
            0
        });
        let mut last_keys = None;
        let is_bare_lines = matches!(self.layout, Layout::Lines) && !self.options.wants_answer;
        for frame in &piece.frames {
            let (text, start) = (&piece.text[frame.span.clone()], rows.fields.len());
            if is_bare_lines
                && let Some(puzzle) =
                    self.plain_line(&piece.text.as_bytes()[frame.span.start..], text.len())
            {
                rows.push(frame.line, Ok((puzzle, None)), start);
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
            match parsed {
                Some(parsed) => rows.push(frame.line, parsed, start),
                None => rows.fields.truncate(start),
            }
        }
        rows
    }

    /// `None` for a line that is no row.
    #[inline]
    fn line(&self, text: &str) -> Option<Parsed> {
        let wants_answer = self.options.wants_answer;
        if is_blank(text) || is_aside(text) {
            return None;
        }
        if text.trim_start().starts_with("{\"") {
            // JSON among plain lines is read, though its other fields are not carried.
            return self.object(text, &mut None, &mut Vec::new());
        }
        let (puzzle, answer) = line::halves(text, wants_answer);
        if wants_answer && answer.is_none() {
            return Some(Err(
                "the row has no answer; write it like `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`".into(),
            ));
        }
        let parsed = self
            .plain_line(puzzle.as_bytes(), puzzle.trim_end().len())
            .map(Ok)
            .unwrap_or_else(|| {
                line::puzzle(puzzle, &self.options)
                    .and_then(|(hand, target)| self.options.puzzle(hand, target))
            });
        let answer = answer.map(|answer| answer.trim().to_owned());
        Some(parsed.map(|puzzle| (puzzle, answer)))
    }

    #[inline(always)]
    fn plain_line(&self, bytes: &[u8], length: usize) -> Option<Puzzle> {
        let Options {
            digits,
            target_last,
            target,
            ..
        } = &self.options;
        if *digits || *target_last {
            None
        } else {
            line::plain(bytes, length, target.as_ref())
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
        // Files that were joined repeat their header.
        let is_header = || {
            fields
                .iter()
                .all(|field| cell::bare(&field.value.text()) == field.name)
        };
        let is_numbered = || !fields[0].is_source && is_row_number(&fields[0].value.text());
        (parsed.is_ok() || !((is_comment(text) && !is_numbered()) || is_header())).then_some(parsed)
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
        fields::parse(fields, columns, locale, &self.options)
    }
}
