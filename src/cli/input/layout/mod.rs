//! Recognises the layout from the first lines, reading no further than it must.
//!
//! A line that may be a title waits for the next. One that is, or was meant as, a puzzle does not.

mod dialect;
mod header;
mod table;

pub use dialect::{Dialect, Splitter};
pub use table::Table;

use anyhow::{Result, ensure};

use super::frame::{Framer, Framing, NOT_TEXT, Walk, is_list_of_rows, line_length};
use super::row::comment::{is_blank, is_comment, is_rule};
use super::{Form, Options, Syntax, json};
use header::Search;

/// How far down a header may stand.
const MOST_LINES: usize = 50;
const MOST_BYTES: usize = 1 << 20;

pub enum Layout {
    Lines,
    Table(Box<Table>),
    Json,
}

/// One of the first lines that is not blank.
struct Line {
    text: String,
    end: usize,
    is_comment: bool,
    fault: Option<&'static str>,
}

/// Leaves the framer at the first row. `name` is the file's.
pub fn recognise(framer: &mut Framer, name: &str, options: &Options) -> Result<Layout> {
    let form = framer.stream.form;
    if form == Form::Objects {
        return Ok(Layout::Json);
    }
    if options.syntax == Some(Syntax::Lines) && options.named_fields().next().is_none() {
        return Ok(Layout::Lines);
    }
    let first =
        lines(framer).find(|line| !line.is_comment).map(|line| line.text).unwrap_or_default();
    // UTF-16 without its mark is valid UTF-8, but half of it is zeros.
    ensure!(first.matches('\0').count() <= first.len() / 4, NOT_TEXT);
    let looks_like_json = is_list_of_rows(&first) || json::opens_object(&first);
    if form == Form::Text && options.syntax.map_or(looks_like_json, |syntax| syntax == Syntax::Json)
    {
        framer.framing = Framing::Json(Walk::new(options).into());
        return Ok(Layout::Json);
    }
    let Some((table, end)) = search(framer, options)?.finish(name)? else {
        return Ok(Layout::Lines);
    };
    framer.pass(end);
    if let Dialect::Delimited(delimiter) = table.dialect {
        framer.framing = Framing::Records { delimiter };
    }
    Ok(Layout::Table(table.into()))
}

/// Whether a sheet is one of puzzles. One that cannot be read may be.
#[cfg(feature = "formats")]
pub fn has_puzzles(sheet: super::open::Stream, options: &Options) -> bool {
    let mut framer = Framer::new(sheet);
    search(&mut framer, options).map_or(true, |search| search.has_puzzles())
        || framer.take_failure().is_some()
}

fn search<'o>(framer: &mut Framer, options: &'o Options) -> Result<Search<'o>> {
    let (mut search, mut seen) = (Search::new(framer.stream.form, options), 0);
    for line in lines(framer) {
        seen += usize::from(!line.is_comment);
        if search.is_settled_by(line)? || seen == MOST_LINES {
            break;
        }
    }
    Ok(search)
}

/// The first lines, each once it has arrived. None is passed.
fn lines(framer: &mut Framer) -> impl Iterator<Item = Line> {
    let mut at = 0;
    let all = std::iter::from_fn(move || {
        loop {
            // The same bytes are looked at, however they arrive.
            let bytes = framer.buffered();
            let is_all = framer.at_end || bytes.len() >= MOST_BYTES;
            let rest = bytes[..bytes.len().min(MOST_BYTES)].get(at..).unwrap_or_default();
            let Some(length) = line_length(rest, is_all) else {
                framer.fill();
                continue;
            };
            let (bytes, end) = (rest.first().and(rest.get(..length))?, at + length);
            at = end + 1;
            let text =
                String::from_utf8_lossy(bytes).trim_start_matches([' ', '\u{feff}']).to_owned();
            let fault = framer.text_of(bytes).is_none().then_some(NOT_TEXT);
            return Some(Line { is_comment: is_comment(&text), text, end, fault });
        }
    });
    all.filter(|line| !is_blank(&line.text) && !is_rule(&line.text))
}
