//! Recognises the layout from the first lines, reading no further than it must.
//!
//! A line that may be a title waits for the next. One that is, or was meant as, a puzzle does not.

mod dialect;
mod header;

pub use dialect::Dialect;

use anyhow::{Result, ensure};

use super::frame::{Framing, Walk, line_length};
use super::{Columns, Field, Form, Framer, NOT_TEXT, Options, Syntax, json, line, plain};
use header::Search;

/// How much is looked through for a header.
const MOST_BYTES: usize = 1 << 20;

pub enum Layout {
    Lines,
    Table(Box<Table>),
    Json,
}

pub struct Table {
    pub dialect: Dialect,
    /// A row with no values.
    pub header: Vec<Field<'static>>,
    pub columns: Columns,
    /// Whether the file has no header, so that its columns are named by their numbers.
    pub is_numbered: bool,
    /// How many bytes stand before its rows.
    start: usize,
}

/// One of the first lines that is not blank.
struct Line {
    text: String,
    end: usize,
    is_comment: bool,
}

/// Leaves the framer at the first row. `name` is the file's. A sheet that `is_one_of_several` gives
/// `None` unless it has puzzles.
pub fn recognise(
    framer: &mut Framer,
    name: &str,
    is_one_of_several: bool,
    options: &Options,
) -> Result<Option<Layout>> {
    let form = framer.form;
    if form == Form::Objects {
        return Ok(Some(Layout::Json));
    }
    let first = lines(framer).find(|line| !line.is_comment).map_or(String::new(), |line| line.text);
    // The usual first line needs no closer look.
    let is_plain = plain::line(first.as_bytes(), first.len(), None, &mut [0; _]).is_some();
    if !options.names_fields() && (is_plain || options.syntax == Some(Syntax::Lines)) {
        return Ok(Some(Layout::Lines));
    }
    // UTF-16 without its mark is valid UTF-8, but half of it is zeros.
    ensure!(first.matches('\0').count() <= first.len() / 4, NOT_TEXT);
    let looks_like_json = json::opens_rows(&first) || json::opens_object(&first);
    if form != Form::Sheet
        && options.syntax.map_or(looks_like_json, |syntax| syntax == Syntax::Json)
    {
        framer.framing = Framing::Json(Walk::new(options.clone()).into());
        return Ok(Some(Layout::Json));
    }
    let search = Search::through(lines(framer), form, options)?;
    if is_one_of_several && !search.has_puzzles() && framer.failure.is_none() {
        return Ok(None);
    }
    let Some(table) = search.table(name)? else { return Ok(Some(Layout::Lines)) };
    framer.pass(table.start);
    if let Dialect::Delimited(delimiter) = table.dialect {
        framer.framing = Framing::Records(delimiter);
    }
    Ok(Some(Layout::Table(table.into())))
}

/// The first lines, each once it has arrived. None is passed.
fn lines(framer: &mut Framer) -> impl Iterator<Item = Line> {
    let mut at = 0;
    let all = std::iter::from_fn(move || {
        loop {
            // The same bytes are looked at, however they arrive.
            let bytes = framer.buffered();
            let bytes = bytes.get(..MOST_BYTES).unwrap_or(bytes);
            let rest = bytes.get(at..)?;
            let Some(length) = line_length(rest, framer.at_end || bytes.len() == MOST_BYTES) else {
                framer.fill();
                continue;
            };
            let text = String::from_utf8_lossy(&rest[..length]);
            let text = text.trim_start_matches([' ', '\u{feff}']);
            at += length + 1;
            return Some(Line {
                is_comment: line::is_comment(text),
                text: text.into(),
                end: at - 1,
            });
        }
    });
    all.filter(|line| !line::is_blank(&line.text) && !line::is_rule(&line.text))
}
