//! Recognises the format from the first lines, reading no further than it must.

use std::borrow::Cow;

use anyhow::{Result, bail};

use super::columns::{Columns, has_usual_name};
use super::comment::is_comment;
use super::frame::{Framer, Framing, line_length};
use super::reader::{Layout, Reader};
use super::table::{NO_DELIMITER, Splitter};
use super::{Options, Syntax, decode, line};

/// How far down a header may stand.
const MOST_LINES: usize = 50;
const MOST_BYTES: usize = 1 << 20;

/// Leaves the framer at the first row.
pub fn sniff(framer: &mut Framer, options: Options) -> Result<Reader> {
    let (mut at, mut seen, mut sniffer) = (
        0,
        0,
        Sniffer {
            options: &options,
            header: None,
            refusal: None,
            above: None,
        },
    );
    let layout = loop {
        let bytes = &framer.buffered()[at..];
        let is_last = framer.at_end || framer.buffered().len() > MOST_BYTES;
        let Some(length) =
            line_length(bytes).or((is_last && !bytes.is_empty()).then_some(bytes.len()))
        else {
            // A lone bad row must get its error, though it might have been a title.
            if is_last || (seen > 0 && sniffer.header.is_none() && framer.has_paused()) {
                break sniffer.settle(framer)?;
            }
            framer.fill()?;
            continue;
        };
        let text = decode::text(&bytes[..length.min(MOST_BYTES)]).into_owned();
        let text = text.trim_start_matches([' ', '\u{feff}']);
        let end = at + length;
        at = (end + 1).min(framer.buffered().len());
        if is_blank(text) {
            continue;
        }
        if seen == 0
            && !is_comment(text)
            && let Some(framing) = json_framing(text.trim(), &options)
        {
            framer.framing = framing;
            break Layout::Json;
        }
        seen += usize::from(!is_comment(text));
        if sniffer.is_decisive(text, end) || seen == MOST_LINES {
            break sniffer.settle(framer)?;
        }
    };
    if matches!(layout, Layout::Lines) && names_a_field(&options) && seen > 0 {
        bail!("a field was named, but the rows are plain lines, with no header and no keys");
    }
    Ok(Reader::new(layout, options))
}

/// Whether a line has nothing but spaces, and the delimiters of empty cells.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| {
        c.is_whitespace()
            || matches!(
                c,
                ',' | ';' | '|' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}'
            )
    })
}

fn names_a_field(options: &Options) -> bool {
    options.numbers_field.is_some()
        || options.target_field.is_some()
        || options.answer_field.is_some()
}

/// How to cut the rows, if the first line opens JSON. `[1, 2] = 3` and `{1, 2} = 3` do not.
fn json_framing(line: &str, options: &Options) -> Option<Framing> {
    let second = line
        .get(1..)
        .and_then(|rest| rest.trim_start().chars().next());
    let framing = match (line.chars().next()?, second) {
        ('[', None | Some('{' | '[' | ']')) => Framing::Values { in_array: false },
        ('[', Some('"')) if line.contains(' ') && line.contains('=') => {
            Framing::Values { in_array: false }
        }
        ('{', None | Some('"' | '}')) if line.ends_with(['{', '[', ',']) || line.contains("}{") => {
            Framing::Values { in_array: false }
        }
        ('{', Some('"' | '}')) => Framing::Lines,
        // A Python dict or a JavaScript object is refused row by row, as broken JSON.
        ('{', Some('\'' | 'a'..='z')) if line.contains(':') => Framing::Lines,
        _ if options.syntax == Some(Syntax::Json) => Framing::Lines,
        _ => return None,
    };
    options
        .syntax
        .is_none_or(|syntax| syntax == Syntax::Json)
        .then_some(framing)
}

struct Header {
    delimiter: u8,
    names: Vec<String>,
    columns: Columns,
    /// Where its line ends.
    end: usize,
}

struct Sniffer<'o> {
    options: &'o Options,
    /// The last line that would do as a header.
    header: Option<Header>,
    /// Why the last line that looks like a header will not do.
    refusal: Option<String>,
    /// The delimiter and cells of the line above, if they were all words.
    above: Option<(u8, Vec<String>)>,
}

impl Sniffer<'_> {
    /// Takes in a line, and tells whether the format is now known.
    fn is_decisive(&mut self, text: &str, end: usize) -> bool {
        let delimiters: &[u8] = match self.options.syntax {
            Some(Syntax::Lines) => return true,
            Some(Syntax::Tsv) => b"\t",
            _ => &[b'\t', b',', b';', b'|', NO_DELIMITER],
        };
        if is_comment(text) {
            return false;
        }
        if self
            .header
            .as_ref()
            .is_some_and(|header| self.is_row_of(header, text))
        {
            return true;
        }
        let readings = delimiters
            .iter()
            .map(|&delimiter| (delimiter, cells(text, delimiter)));
        let mut readings: Vec<_> = readings
            .filter(|(delimiter, cells)| cells.len() > 1 || Some(delimiter) == delimiters.last())
            .collect();
        readings.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
        // A label such as `nums = {1, 2}, target = 3` is no header, even with a fault in its list.
        let is_puzzle = line::puzzle(line::halves(text, true).0, self.options).is_ok();
        let has_list = text
            .split('[')
            .skip(1)
            .any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        for (delimiter, names) in readings.iter().filter(|_| !is_puzzle && !has_list) {
            let borrowed: Vec<&str> = names.iter().map(String::as_str).collect();
            match Columns::find(&borrowed, self.options) {
                Ok(columns) => {
                    // Without a target, it may yet be a title such as "Puzzles".
                    let is_sure = columns.target.is_some();
                    self.header = Some(Header {
                        delimiter: *delimiter,
                        names: names.clone(),
                        columns,
                        end,
                    });
                    return is_sure;
                }
                Err(refusal) if names.len() > 1 && has_usual_name(&borrowed) => {
                    self.refusal = Some(refusal)
                }
                Err(_) => {}
            }
        }
        let has_digits = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '[');
        if let Some((delimiter, names)) = self.above.take().filter(|_| self.refusal.is_none()) {
            let row = cells(text, delimiter);
            if row.len() == names.len() && row.iter().any(has_digits) && !text.contains('=') {
                let names: Vec<&str> = names.iter().map(String::as_str).collect();
                self.refusal = Columns::find(&names, self.options).err();
                return self.refusal.is_some();
            }
        }
        self.above = readings
            .into_iter()
            .next()
            .filter(|(_, cells)| cells.len() > 1 && !cells.iter().any(has_digits));
        is_puzzle
    }

    fn is_row_of(&self, header: &Header, text: &str) -> bool {
        let cells = cells(text, header.delimiter);
        let first = cells.get(header.columns.numbers[0].index);
        first.is_some_and(|cell| cell.starts_with('{') || line::puzzle(cell, self.options).is_ok())
    }

    /// Decides on what has been seen.
    fn settle(self, framer: &mut Framer) -> Result<Layout> {
        match (self.header, self.refusal) {
            (
                Some(Header {
                    delimiter,
                    names,
                    columns,
                    end,
                }),
                _,
            ) => {
                framer.pass(end);
                framer.framing = Framing::Records { delimiter };
                Ok(Layout::Table {
                    delimiter,
                    names,
                    columns,
                })
            }
            (None, Some(refusal)) => bail!(refusal),
            (None, None) => Ok(Layout::Lines),
        }
    }
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut cells = Vec::new();
    Splitter::new(delimiter).split(line, |cell: Cow<str>| cells.push(cell.trim().to_owned()));
    cells
}
