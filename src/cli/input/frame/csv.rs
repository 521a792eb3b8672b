//! Where the cells and the records of CSV and TSV end.

use super::Cut;
use Quoting::{Bare, Closed, Open, Start};

/// Where a character stands in its cell.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    /// At a delimiter, or in the spaces that people put after one.
    Start,
    /// In a cell that no quote opened, where a quote is text.
    Bare,
    Open,
    /// At a quote that closes the cell, unless another doubles it.
    Closed,
}

impl Quoting {
    fn next(self, c: char, delimiter: char) -> Self {
        match (self, c) {
            (Open, '"') => Closed,
            (Open, _) | (Start | Closed, '"') => Open,
            (Start, ' ') => Start,
            _ if c == delimiter => Start,
            _ => Bare,
        }
    }
}

/// The cells of a record, with their quotes.
pub fn cells(record: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut quoting = Start;
    record.split(move |c| {
        quoting = quoting.next(c, delimiter);
        quoting == Start && c == delimiter
    })
}

/// Finds the end of the record at the start of `bytes`. A quote that is never properly closed costs
/// its own line, where a CSV reader would let it swallow the rest of the file.
pub fn cut(bytes: &[u8], delimiter: char, at_end: bool) -> Cut {
    let unclosed = |length| {
        Cut::Fault(length, "a quote is never closed; close it, or double it if it is text")
    };
    let (mut quoting, mut first_line) = (Start, None);
    for (at, &byte) in bytes.iter().enumerate() {
        let c = char::from(byte);
        if c == '\n' || c == '\r' {
            if quoting != Open {
                return first_line.map_or(Cut::Line(at), |_| Cut::Row(at));
            }
            first_line.get_or_insert(at);
        }
        if let Some(length) = first_line
            && quoting == Closed
            && !['"', ' ', delimiter].contains(&c)
        {
            return unclosed(length);
        }
        quoting = quoting.next(c, delimiter);
    }
    match quoting {
        _ if !at_end => Cut::More,
        Open => unclosed(first_line.unwrap_or(bytes.len())),
        _ => Cut::Row(bytes.len()),
    }
}
