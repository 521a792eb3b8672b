//! Looks for a table's header among the lines above the first row.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use itertools::Itertools;
use numgame::fields::{HAND_NAMES, TARGET_NAMES, plain_name};
use regex::regex;

use super::Dialect::{self, Delimited, Markdown, Sheet, Spaces};
use super::{Line, NOT_TEXT, Table};
use crate::cli::input::columns::are_counts_from_zero;
use crate::cli::input::{Columns, Field, Form, Options, Pick, Syntax, Words, line};

/// How far down a header may stand.
const MOST_LINES: usize = 50;

/// Commas come late, since they also stand in hands. No text holds the last delimiter, which makes a
/// table of one column.
const DIALECTS: [Dialect; 6] =
    [Delimited('\t'), Delimited(';'), Delimited('|'), Delimited(','), Spaces, Delimited('\x1f')];

/// A line taken as a header in one dialect.
struct Reading {
    dialect: Dialect,
    names: Vec<String>,
    end: usize,
}

pub struct Search<'o> {
    form: Form,
    options: &'o Options,
    header: Option<Table>,
    /// The other lines since then, comments included.
    above: Vec<Line>,
    /// The first line that was meant as a puzzle.
    row: Option<Line>,
}

impl<'o> Search<'o> {
    pub fn through(
        lines: impl Iterator<Item = Line>,
        form: Form,
        options: &'o Options,
    ) -> Result<Self> {
        let mut search = Self { form, options, header: None, above: Vec::new(), row: None };
        let mut seen = 0;
        for line in lines {
            seen += usize::from(!line.is_comment);
            if line.is_comment {
                search.above.push(line);
            } else if let Some(table) = search.header_in(&line)? {
                search.above.clear();
                // Without a target, it may yet be a title above the header.
                if search.header.insert(table).columns.target.is_some() {
                    break;
                }
            } else if search.has_sure_header() || search.is_row(&line.text) {
                search.row = Some(line);
                break;
            } else {
                search.above.push(line);
            }
            if seen == MOST_LINES {
                break;
            }
        }
        Ok(search)
    }

    /// `None` for plain lines. `name` is the file's.
    pub fn table(self, name: &str) -> Result<Option<Table>> {
        if self.has_sure_header() {
            return Ok(self.header);
        }
        self.refuse_yaml_and_toml(name)?;
        if let Some(row) = &self.row
            && self.options.numbers_fields()
        {
            let Reading { dialect, names, .. } = self.readings(row).remove(0);
            let names = (1..=names.len()).map(|number| number.to_string()).collect();
            let table = self.under(&Reading { dialect, names, end: 0 })?;
            return Ok(Some(Table { is_numbered: true, ..table }));
        }
        if let Some(reading) = self.names_over_the_row() {
            return self.under(&reading).map(Some);
        }
        let is_empty = self.above.iter().chain(&self.row).all(|line| line.is_comment);
        ensure!(
            self.header.is_some() || is_empty || !self.options.names_fields(),
            "no header has the fields that were named; in a table without one, name them by number, as in --numbers-field 2"
        );
        Ok(self.header)
    }

    /// Whether a sheet that opens so is one of puzzles, even if they cannot be read.
    pub fn has_puzzles(&self) -> bool {
        let row = self.row.as_ref().map_or("", |row| row.text.trim());
        match self.names_over_the_row() {
            _ if self.header.is_some() => self.has_sure_header() || !row.is_empty(),
            Some(reading) => reading.names.iter().any(is_usual),
            None => row.contains('\t') || Words::of(row).in_a_row > 1,
        }
    }

    /// A header with one name alone may be a title, such as "Puzzles".
    fn has_sure_header(&self) -> bool {
        let fields = self.header.iter().flat_map(|table| &table.header);
        fields.filter(|field| !field.name.is_empty()).count() > 1
    }

    fn header_in(&self, line: &Line) -> Result<Option<Table>> {
        let is_puzzle = line::puzzle(&line.text, self.options).is_ok();
        // Under a header, `0,1,2,3,4` is the first row, with its index.
        let may_be_pandas = self.header.is_none() && !line.text.contains(", ");
        for reading @ Reading { dialect, names, .. } in &self.readings(line) {
            if may_be_pandas && *dialect != Spaces && are_counts_from_zero(names) {
                ensure!(
                    names[0] != "0" || self.options.syntax.is_some(),
                    "the first line may be a hand, or the header that pandas writes; say which with --input-format lines or --input-format csv"
                );
                return Ok(self.under(reading).ok());
            }
            let are_words = !is_puzzle
                && names.iter().all(|name| Words::of(name).in_a_row < 2)
                && (!self.options.numbers_fields() || names.iter().any(is_usual));
            // In `hand, 3, 3, 8, 8` the numbers are no names.
            let needs_series = *dialect == Spaces || Words::of(&line.text).in_a_row > 1;
            if are_words
                && let Ok(table) = self.under(reading)
                && (table.columns.hand.len() > 1 || !needs_series)
            {
                ensure!(!line.text.contains('\u{fffd}'), "in the header, {NOT_TEXT}");
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    /// Whether a line was meant as a puzzle, though it may have a slip in it.
    fn is_row(&self, text: &str) -> bool {
        let Words { numbers, in_a_row, all } = Words::of(text);
        in_a_row > 2
            || (numbers > 1 && (2 * numbers > all || text.contains('=')))
            || (numbers > 0 && self.options.numbers_fields())
            || line::puzzle(text, self.options).is_ok()
    }

    /// The last line with a word over each cell of the first row. A comment counts only if it names
    /// the cards or the target, as when NumPy writes a header.
    fn names_over_the_row(&self) -> Option<Reading> {
        let row = &self.row.as_ref()?.text;
        let has_target = row.contains('=');
        let is_over_row = |line: &Line, reading: &Reading| {
            let Reading { dialect, names, .. } = reading;
            let width = dialect.cells(row).len();
            let has_cells = *dialect != Spaces;
            if line.is_comment {
                let has_series =
                    || self.under(reading).is_ok_and(|table| table.columns.hand.len() > 1);
                let names_target = has_cells
                    && names.iter().any(|name| regex!("^(?i-u:target|goal)$").is_match(name));
                // The target of `# numbers target` must not pass for a card, however wide the row.
                let names_both =
                    names.len() > 1 && names.iter().all(is_usual) && !self.options.target_last;
                return !has_target
                    && if width > names.len() {
                        names_both
                    } else {
                        width == names.len() && (names_target || names_both || has_series())
                    };
            }
            let are_words =
                !has_target && !names.iter().any(|name| name.starts_with(char::is_numeric));
            has_cells
                && (2..=names.len()).contains(&width)
                && (are_words || names.iter().any(is_usual))
        };
        self.above.iter().rev().find_map(|line| {
            self.readings(line).into_iter().find(|reading| is_over_row(line, reading))
        })
    }

    fn refuse_yaml_and_toml(&self, name: &str) -> Result<()> {
        let lines = self.above.iter().chain(&self.row).filter(|line| !line.is_comment);
        let opening = lines.map(|line| line.text.trim()).chain([name]).join("\n");
        // With a target from elsewhere, `numbers = [3, 8]` is a plain line.
        let needs_target = self.options.default_target().is_none() && !self.options.target_last;
        let is_toml = regex!(r#"(?m)^\[+[A-Za-z_]{2}.*\]$| = "|\.toml\z"#).is_match(&opening)
            || needs_target && regex!(r"(?m) = \[.*\]$").is_match(&opening);
        ensure!(
            !is_toml,
            "it is TOML; convert it first, for example with: yq -p toml -o json FILE | numgame"
        );
        let is_yaml = regex!(r"(?m)^- .*[:\[]|:$(?s:.*): \[|\.ya?ml\z").is_match(&opening);
        ensure!(
            !is_yaml,
            "it is YAML; convert it first, for example with: yq -o json FILE | numgame"
        );
        Ok(())
    }

    /// The line in each dialect that parts it.
    fn readings(&self, line: &Line) -> Vec<Reading> {
        let text =
            if line.is_comment { line.text.trim_start_matches(['#', ' ']) } else { &line.text };
        let dialects: &[_] = match self.options.syntax {
            _ if self.form == Form::Sheet => &[Sheet],
            Some(Syntax::Tsv) => &[Delimited('\t')],
            None if text.starts_with('|') => &[Markdown],
            _ => &DIALECTS,
        };
        let mut readings = Vec::new();
        for &dialect in dialects {
            let names = Vec::from_iter(dialect.cells(text).iter().map(|cell| cell.trim().into()));
            if names.len() > 1 || dialects.ends_with(&[dialect]) {
                readings.push(Reading { dialect, names, end: line.end });
            }
        }
        readings
    }

    /// The table under these names. Fails if they lack what is needed.
    fn under(&self, reading: &Reading) -> Result<Table> {
        let (mut header, mut seen) = (Vec::new(), HashSet::new());
        for name in &reading.names {
            let field = Field::new(name.clone(), "");
            header.push(Field { is_repeat: !seen.insert(name), ..field });
        }
        let columns = Columns::find(&header, self.options)?;
        if let Some(name) = &self.options.rules_field {
            Pick::named(&header, name)?;
        }
        columns.mark(&mut header);
        Ok(Table {
            dialect: reading.dialect,
            header,
            columns,
            is_numbered: false,
            start: reading.end,
        })
    }
}

/// Whether it is a usual name of a hand or a target.
fn is_usual(name: impl AsRef<str>) -> bool {
    [HAND_NAMES, TARGET_NAMES].concat().contains(&&*plain_name(name.as_ref()))
}
