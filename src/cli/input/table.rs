//! CSV and TSV: where a record ends, and what its cells are.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};
use memchr::{memchr, memchr3};

use super::frame::{Cut, line_length};

/// The delimiter of a table with one column: a byte that text does not hold.
pub const NO_DELIMITER: u8 = 0x1f;

/// Finds the end of the record at the start of `bytes`. A quote that is never properly closed costs
/// its own line, where a CSV reader would let it swallow the rest of the file.
pub fn cut(bytes: &[u8], delimiter: u8, at_end: bool, is_last_chance: bool) -> Cut {
    let unclosed = || match line_length(bytes).or(at_end.then_some(bytes.len())) {
        Some(length) => Cut::Fault(
            length,
            "a quote is never closed; close it, or double it if it is text",
        ),
        None => Cut::More,
    };
    let mut at = 0;
    loop {
        let Some(next) = memchr3(b'"', b'\n', b'\r', &bytes[at..]) else {
            return if at_end {
                Cut::Row(bytes.len())
            } else {
                Cut::More
            };
        };
        at += next;
        if bytes[at] != b'"' {
            return Cut::Row(at);
        }
        let opened = at;
        at += 1;
        if bytes[..opened]
            .iter()
            .rfind(|&&byte| byte != b' ')
            .is_some_and(|&byte| byte != delimiter)
        {
            continue;
        }
        loop {
            let Some(next) = memchr(b'"', &bytes[at..]) else {
                return if is_last_chance {
                    unclosed()
                } else {
                    Cut::More
                };
            };
            at += next + 1;
            match bytes.get(at) {
                None if !at_end => return Cut::More,
                Some(b'"') => at += 1,
                Some(&byte)
                    if byte != delimiter
                        && !byte.is_ascii_whitespace()
                        && line_length(&bytes[opened..at]).is_some() =>
                {
                    return unclosed();
                }
                _ => break,
            }
        }
    }
}

pub struct Splitter {
    delimiter: u8,
    /// Built on the first quote, since that takes longer than reading many rows.
    quoted: Option<Box<csv_core::Reader>>,
    scratch: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            quoted: None,
            scratch: Vec::new(),
        }
    }

    pub fn split<'t>(&mut self, record: &'t str, mut cell: impl FnMut(Cow<'t, str>)) {
        if !record.contains('"') {
            return record
                .split(char::from(self.delimiter))
                .for_each(|text| cell(text.into()));
        }
        let reader = self.quoted.get_or_insert_with(|| {
            Box::new(ReaderBuilder::new().delimiter(self.delimiter).build())
        });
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
