//! The cells of a table's row.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::input::open::SHEET_ESCAPES;

/// How a table parts its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// CSV, with this delimiter.
    Delimited(u8),
    /// Bars around every cell, and no quotes.
    Markdown,
    /// As NumPy writes a table.
    Spaces,
    /// A workbook's row: tabs between cells, in which [`SHEET_ESCAPES`] stand for tabs and line ends.
    Sheet,
}

impl Dialect {
    /// A table with one column, whose delimiter is a byte that text does not hold.
    pub const ONE_COLUMN: Self = Self::Delimited(0x1f);

    /// The cells of one line, without the spaces around them.
    pub fn cells(self, line: &str) -> Vec<String> {
        let mut cells = Vec::new();
        Splitter::new(self).split(line, |cell| cells.push(cell.trim().to_owned()));
        cells
    }
}

pub struct Splitter {
    dialect: Dialect,
    /// Built on the first quote, since that takes longer than reading many rows.
    quoted: Option<Box<csv_core::Reader>>,
    scratch: Vec<u8>,
}

impl Splitter {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, quoted: None, scratch: Vec::new() }
    }

    pub fn split<'t>(&mut self, record: &'t str, mut cell: impl FnMut(Cow<'t, str>)) {
        match self.dialect {
            Dialect::Delimited(delimiter) if record.contains('"') => {
                self.split_quoted(record, delimiter, cell)
            }
            Dialect::Delimited(delimiter) => {
                (record.split(char::from(delimiter))).for_each(|text| cell(text.into()))
            }
            Dialect::Markdown => split_markdown(record, cell),
            Dialect::Spaces => record.split_whitespace().map(Cow::from).for_each(cell),
            Dialect::Sheet => record.split('\t').map(unescape_sheet).for_each(cell),
        }
    }

    fn split_quoted<'t>(
        &mut self,
        record: &str,
        delimiter: u8,
        mut cell: impl FnMut(Cow<'t, str>),
    ) {
        let build = || Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        let reader = self.quoted.get_or_insert_with(build);
        reader.reset();
        self.scratch.resize(record.len() + 1, 0);
        let (mut rest, mut length) = (record.as_bytes(), 0);
        loop {
            // People put a space after the comma, even before a quote.
            if let unpadded @ [b'"', ..] =
                &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..]
            {
                rest = unpadded;
            }
            let (result, read, written) = reader.read_field(rest, &mut self.scratch[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => cell(
                    String::from_utf8_lossy(&self.scratch[..std::mem::take(&mut length)])
                        .into_owned()
                        .into(),
                ),
                ReadFieldResult::OutputFull | ReadFieldResult::End => return,
            }
        }
    }
}

fn unescape_sheet(cell: &str) -> Cow<'_, str> {
    let used = SHEET_ESCAPES.iter().filter(|(_, escape)| cell.contains(escape));
    used.fold(cell.into(), |cell, (real, escape)| cell.replace(escape, real).into())
}

fn split_markdown<'t>(record: &'t str, mut cell: impl FnMut(Cow<'t, str>)) {
    let record = record.trim();
    let record = record.strip_prefix('|').unwrap_or(record);
    let bars = record.match_indices('|').map(|(at, _)| at);
    let ends = bars.filter(|&at| !record[..at].ends_with('\\'));
    let mut start = 0;
    for end in ends.chain([record.len()]) {
        if start < record.len() {
            cell(without_markup(record[start..end].trim()));
        }
        start = end + 1;
    }
}

/// A cell without the marks for code or bold around it, and without its backslash escapes.
fn without_markup(cell: &str) -> Cow<'_, str> {
    let inner = |mark| cell.strip_prefix(mark)?.strip_suffix(mark);
    let cell = inner("`").or(inner("**")).unwrap_or(cell);
    let used = ["\\|", "\\*", "\\_"].into_iter().filter(|escape| cell.contains(escape));
    used.fold(cell.into(), |cell, escape| cell.replace(escape, &escape[1..]).into())
}
