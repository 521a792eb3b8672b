//! Recognises the layout from the first lines, reading no further than it must.
//!
//! A line that may be a title waits for the next. One that is, or was meant as, a puzzle does not.

mod header;
mod wrapper;

use anyhow::{Result, bail};

use super::frame::json::Within;
use super::frame::{Framer, Framing, line_length, text_of};
use super::options::{Options, Syntax};
use super::row::Table;
use super::row::comment::{is_blank, is_comment};
use super::row::split::Dialect;
use super::rows::Form;
use header::Search;

/// How far down a header may stand.
const MOST_LINES: usize = 50;
const MOST_BYTES: usize = 1 << 20;

pub enum Layout {
    Lines,
    Table(Box<Table>),
    Json,
}

/// Leaves the framer at the first row. An object around the rows may give `options` a target.
pub fn recognise(framer: &mut Framer, form: Form, options: &mut Options) -> Result<Layout> {
    if form == Form::Objects {
        return Ok(Layout::Json);
    }
    let (mut search, mut at, mut seen) = (Search::new(form, options), 0, 0);
    while let Some(length) = next_line(framer, at).filter(|_| seen < MOST_LINES) {
        let line = text_of(&framer.buffered()[at..at + length]).into_owned();
        let (start, end) = (at, at + length);
        at = end + 1;
        let text = line.trim_start_matches([' ', '\u{feff}']);
        if is_blank(text) || is_comment(text) {
            continue;
        }
        if seen == 0 && form == Form::Text && opens_json(text.trim(), options) {
            framer.pass(start);
            return open_json(framer, text.trim(), options).map(|()| Layout::Json);
        }
        seen += 1;
        if search.is_settled_by(text, end) {
            break;
        }
    }
    let Some((table, end)) = search.finish()? else {
        if options.names_a_field() && seen > 0 {
            bail!("a field was named, but the rows are plain lines, with no header and no keys");
        }
        return Ok(Layout::Lines);
    };
    framer.pass(end);
    if let Dialect::Delimited(delimiter) = table.dialect {
        framer.framing = Framing::Records { delimiter };
    }
    Ok(Layout::Table(Box::new(table)))
}

/// Whether the first lines of a workbook's sheet hold a puzzle, or a header for puzzles.
#[cfg(feature = "formats")]
pub fn has_puzzles(lines: &str, options: &Options) -> bool {
    let mut search = Search::new(Form::Sheet, options);
    let lines = lines.lines().filter(|line| !is_blank(line) && !is_comment(line));
    lines.take(MOST_LINES).any(|line| search.is_settled_by(line, 0)) && search.has_puzzles()
}

/// The bytes that the layout is told from. They are the same however the input arrives.
fn window(framer: &Framer) -> (&[u8], bool) {
    let bytes = framer.buffered();
    let is_all = framer.at_end || bytes.len() >= MOST_BYTES;
    (&bytes[..bytes.len().min(MOST_BYTES)], is_all)
}

/// The length of the line at `at`, once it has arrived.
fn next_line(framer: &mut Framer, at: usize) -> Option<usize> {
    loop {
        let (bytes, is_all) = window(framer);
        let rest = bytes.get(at..).unwrap_or_default();
        if is_all && rest.is_empty() {
            return None;
        }
        match line_length(rest, is_all) {
            Some(length) => return Some(length),
            None => framer.fill(),
        }
    }
}

/// Whether the first line opens JSON. `[1, 2] = 3` and `{1, 2} = 3` do not.
fn opens_json(line: &str, options: &Options) -> bool {
    let second = line.get(1..).and_then(|rest| rest.trim_start().chars().next());
    let looks_so = match (line.chars().next(), second) {
        (Some('['), None | Some('{' | '[' | ']')) | (Some('{'), None | Some('"' | '}')) => true,
        // A Python dict or a JavaScript object is refused row by row, as broken JSON.
        (Some('{'), Some('\'' | 'a'..='z')) => line.contains(':'),
        _ => is_list_of_lines(line),
    };
    options.syntax.map_or(looks_so, |syntax| syntax == Syntax::Json)
}

/// `["3 3 8 8", "1 2 = 3"]` is, and `["3", "8"]` is a hand.
fn is_list_of_lines(line: &str) -> bool {
    let first = line.strip_prefix('[').and_then(|rest| rest.trim_start().strip_prefix('"'));
    let first = first.and_then(|rest| rest.split('"').next());
    first.is_some_and(|item| item.trim().contains([' ', '=', ',']))
}

fn open_json(framer: &mut Framer, line: &str, options: &mut Options) -> Result<()> {
    let start = framer.buffered().iter().position(|byte| b"[{".contains(byte));
    let start = start.filter(|_| line.starts_with(['[', '{']));
    framer.pass(start.unwrap_or(0));
    framer.framing = Framing::Json(Within::Nothing);
    if is_list_of_lines(line) {
        framer.pass(1);
        framer.framing = Framing::Json(Within::Array);
    } else if line.starts_with('{') {
        wrapper::enter(framer, options)?;
    }
    Ok(())
}
