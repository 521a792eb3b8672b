//! The cells of a table's row.

use std::borrow::Cow;

use regex::regex;
use smallvec::SmallVec;

use crate::cli::input::{SHEET_ESCAPES, between, frame::csv};

/// How a table parts its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// CSV, with this delimiter.
    Delimited(char),
    /// Bars around every cell, and no quotes.
    Markdown,
    /// As NumPy writes a table.
    Spaces,
    /// A workbook's row: tabs between cells, in which [`SHEET_ESCAPES`] stand for tabs and line ends.
    Sheet,
}

impl Dialect {
    pub fn cells(self, record: &str) -> SmallVec<[Cow<'_, str>; 8]> {
        match self {
            Self::Delimited(delimiter) => csv::cells(record, delimiter).map(unquoted).collect(),
            Self::Markdown => {
                let mut previous = ' ';
                let is_bar = |c| std::mem::replace(&mut previous, c) != '\\' && c == '|';
                let record = record.trim();
                let cells = record.strip_prefix('|').unwrap_or(record).split_terminator(is_bar);
                cells.map(without_markup).collect()
            }
            Self::Spaces => record.split_whitespace().map(Cow::from).collect(),
            Self::Sheet => record.split('\t').map(|cell| unescaped(cell, &SHEET_ESCAPES)).collect(),
        }
    }
}

fn unquoted(cell: &str) -> Cow<'_, str> {
    let inner = between("\"", cell.trim(), "\"");
    inner.map_or(cell.into(), |inner| unescaped(inner, &[("\"", "\"\"")]))
}

/// A cell without the marks for code or bold around it, and without its backslash escapes.
fn without_markup(cell: &str) -> Cow<'_, str> {
    regex!(r"^\s*(?:`|\*\*)?|(?:`|\*\*)?\s*$|\\([|*_])").replace_all(cell, "$1")
}

fn unescaped<'t>(cell: &'t str, escapes: &[(&str, &str)]) -> Cow<'t, str> {
    let used = escapes.iter().filter(|(_, escape)| cell.contains(escape));
    used.fold(cell.into(), |cell, (real, escape)| cell.replace(escape, real).into())
}
