//! Looks for a table's header among the lines above the first row.

use anyhow::{Result, bail};

use super::dialect::Dialect::{self, Delimited, Markdown, Sheet, Spaces};
use super::{Line, Table};
use crate::input::columns::{are_counts_from_zero, has_usual_name};
use crate::input::row::line;
use crate::input::{Form, Options, Syntax, Words};

/// A line's cells in one dialect.
type Reading = (Dialect, Vec<String>);

pub struct Search<'o> {
    form: Form,
    options: &'o Options,
    /// The last header, and where its line ends.
    header: Option<(Table, usize)>,
    /// The other lines so far, comments included.
    above: Vec<Line>,
    /// The first line that was meant as a puzzle.
    row: Option<Line>,
}

impl<'o> Search<'o> {
    pub fn new(form: Form, options: &'o Options) -> Self {
        Self { form, options, header: None, above: Vec::new(), row: None }
    }

    /// Takes in a line, and tells whether no more are needed.
    pub fn is_settled_by(&mut self, line: Line) -> Result<bool> {
        if line.is_comment {
            self.above.push(line);
        } else if let Some(table) = self.header_in(&line)? {
            // Without a target, it may yet be a title above the header.
            let is_sure = table.columns.target.is_some();
            self.header = Some((table, line.end));
            self.above.clear();
            return Ok(is_sure);
        } else if self.is_row(&line.text) {
            self.row = Some(line);
        } else {
            self.above.push(line);
        }
        Ok(self.row.is_some())
    }

    /// The table that was found and where its header ends, or `None` for plain lines.
    pub fn finish(mut self, name: &str) -> Result<Option<(Table, usize)>> {
        if let Some(header) = self.header.take_if(|(table, _)| !table.may_be_title()) {
            return Ok(Some(header));
        }
        self.refuse_yaml_and_toml(name)?;
        if let Some(row) = self.row.as_ref().filter(|_| self.has_numbered_fields()) {
            let (dialect, cells) = self.readings(&row.text).remove(0);
            return Ok(Some((Table::numbered(dialect, cells.len(), self.options)?, 0)));
        }
        if let Some(((dialect, names), end)) = self.names_over_the_row() {
            return Ok(Some((Table::new(dialect, &names, self.options)?, end)));
        }
        let is_empty = self.row.is_none() && self.above.iter().all(|line| line.is_comment);
        if self.header.is_none() && !is_empty && self.options.named_fields().next().is_some() {
            bail!(
                "no header has the fields that were named; in a table without one, name them by number, as in --numbers-field 2"
            );
        }
        Ok(self.header)
    }

    /// Whether a sheet that opens so is one of puzzles, even if they cannot be read.
    #[cfg(feature = "formats")]
    pub fn has_puzzles(&self) -> bool {
        let row = self.row.as_ref().map_or("", |row| row.text.trim());
        match (&self.header, self.names_over_the_row()) {
            (Some((table, _)), _) => !table.may_be_title() || !row.is_empty(),
            (None, Some(((_, names), _))) => has_usual_name(&names),
            (None, None) => row.contains('\t') || Words::of(row).in_a_row > 1,
        }
    }

    fn header_in(&self, line: &Line) -> Result<Option<Table>> {
        let is_puzzle = line::puzzle(&line.text, self.options).is_ok();
        for (dialect, names) in self.readings(&line.text) {
            let is_from_pandas =
                dialect != Spaces && !line.text.contains(", ") && are_counts_from_zero(&names);
            if is_from_pandas && names[0] == "0" && self.options.syntax.is_none() {
                bail!(
                    "the first line may be a hand, or the header that pandas writes; say which with --input-format lines or --input-format csv"
                );
            }
            let are_words = !is_puzzle
                && names.iter().all(|name| Words::of(name).in_a_row < 2)
                && (!self.has_numbered_fields() || has_usual_name(&names));
            let Ok(table) = Table::new(dialect, &names, self.options) else { continue };
            let has_series = table.columns.cards.len() > 1;
            // In `hand, 3, 3, 8, 8` the numbers are no names.
            let is_header =
                has_series || table.columns.target.is_some() || Words::of(&line.text).in_a_row < 2;
            if is_from_pandas || (are_words && is_header && (has_series || dialect != Spaces)) {
                if let Some(fault) = line.fault {
                    bail!("in the header, {fault}");
                }
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    /// Whether a line was meant as a puzzle, though it may have a slip in it.
    fn is_row(&self, text: &str) -> bool {
        let is_puzzle = |text: &str| line::puzzle(text, self.options).is_ok();
        let has_hand = |(table, _): &(Table, usize)| {
            let cells = table.dialect.cells(text);
            let mut hands = table.columns.hand.iter().chain(table.columns.cards.first());
            hands.any(|pick| {
                cells.get(pick.index).is_some_and(|cell| cell.starts_with('{') || is_puzzle(cell))
            })
        };
        let Words { numbers, in_a_row, all } = Words::of(text);
        in_a_row > 2
            || (numbers > 1 && (2 * numbers > all || text.contains('=')))
            || (numbers > 0 && self.has_numbered_fields())
            || is_puzzle(text)
            || self.header.as_ref().is_some_and(has_hand)
    }

    /// The last line with a word over each cell of the first row, and its end. A comment counts
    /// only if those name a target or a series of cards, as when NumPy writes a header.
    fn names_over_the_row(&self) -> Option<(Reading, usize)> {
        let row = &self.row.as_ref()?.text;
        let is_over_row = |line: &Line, (dialect, names): &Reading| {
            let width = dialect.cells(row).len();
            if line.is_comment {
                let table = Table::new(*dialect, names, self.options);
                let has_series = table.is_ok_and(|table| table.columns.cards.len() > 1);
                let has_target =
                    *dialect != Spaces && names.iter().any(|name| line::is_target_label(name));
                return names.len() == width && !row.contains('=') && (has_series || has_target);
            }
            let are_words =
                !row.contains('=') && !names.iter().any(|name| name.starts_with(char::is_numeric));
            *dialect != Spaces
                && (2..=names.len()).contains(&width)
                && (are_words || has_usual_name(names))
        };
        self.above.iter().rev().find_map(|line| {
            let readings = self.readings(line.text.trim_start_matches(['#', ' ']));
            Some((readings.into_iter().find(|reading| is_over_row(line, reading))?, line.end))
        })
    }

    fn has_numbered_fields(&self) -> bool {
        let is_numbers =
            |name: &String| name.split(',').all(|part| part.trim().parse::<usize>().is_ok());
        self.options.numbers_field.is_some() && self.options.named_fields().all(is_numbers)
    }

    fn refuse_yaml_and_toml(&self, name: &str) -> Result<()> {
        let lines = || self.above.iter().chain(&self.row).map(|line| line.text.trim());
        let is_heading = |line: &str| {
            line.starts_with('[') && line.ends_with(']') && Words::of(line).numbers == 0
        };
        let is_item = |line: &str| line.starts_with("- ") && line.contains([':', '[']);
        let is_nested =
            lines().any(|line| line.ends_with(':')) && lines().any(|line| line.contains(": ["));
        if name.ends_with(".toml") || lines().any(is_heading) {
            bail!(
                "it is TOML; convert it first, for example with: yq -p toml -o json FILE | numgame"
            );
        }
        if name.ends_with(".yaml") || name.ends_with(".yml") || lines().any(is_item) || is_nested {
            bail!("it is YAML; convert it first, for example with: yq -o json FILE | numgame");
        }
        Ok(())
    }

    /// The line's cells in each dialect that parts it. Commas come late, since they also stand in hands.
    fn readings(&self, text: &str) -> Vec<Reading> {
        let dialects: &[Dialect] = match self.options.syntax {
            _ if self.form == Form::Sheet => &[Sheet],
            Some(Syntax::Tsv) => &[Delimited(b'\t')],
            None if text.starts_with('|') => &[Markdown],
            _ => &[
                Delimited(b'\t'),
                Delimited(b';'),
                Delimited(b'|'),
                Delimited(b','),
                Spaces,
                Dialect::ONE_COLUMN,
            ],
        };
        let readings = dialects.iter().map(|&dialect| (dialect, dialect.cells(text)));
        readings
            .filter(|(dialect, cells)| cells.len() > 1 || Some(dialect) == dialects.last())
            .collect()
    }
}
