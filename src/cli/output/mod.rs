//! Writes results: records on stdout, messages and progress on stderr, and the census plot.

mod csv;
mod json;
pub mod plot;
pub mod terminal;

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use numgame::{Expr, Hand, Number};

use crate::args::Format;
use crate::input::Field;

/// One value of a record.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    /// Left out of JSON, and empty in CSV.
    Absent,
    Null,
    Bool(bool),
    Count(u64),
    Score(f64),
    Number(&'a Number),
    Hand(&'a Hand),
    Expr(&'a Expr),
    Text(&'a str),
    List(&'a [String]),
}

impl<'a> Cell<'a> {
    pub fn or_null<T>(value: Option<T>, cell: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Null, cell)
    }

    pub fn or_absent<T>(value: Option<T>, cell: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Absent, cell)
    }
}

/// The fields that a command writes.
pub struct Schema {
    pub columns: Vec<&'static str>,
    /// A row with all of these fields is this command's own output, read back.
    pub signature: &'static [&'static str],
}

/// What becomes of a row's own field.
#[derive(PartialEq)]
enum Fate {
    Kept,
    /// The result has a field of this name, so it is carried as `input_NAME`.
    Renamed,
    /// It is the hand or the target. It stands only if the result has none.
    Fallback,
    /// It is an earlier result.
    Replaced,
}

impl Schema {
    fn fate(&self, field: &Field, row: &[Field]) -> Fate {
        let is_own_output = || {
            !self.signature.is_empty()
                && self
                    .signature
                    .iter()
                    .all(|name| row.iter().any(|field| field.name == *name))
        };
        match &*field.name {
            "numbers" | "target" if field.is_source && self.columns.contains(&&*field.name) => {
                Fate::Fallback
            }
            name if !self.columns.contains(&name) => Fate::Kept,
            _ if is_own_output() => Fate::Replaced,
            _ => Fate::Renamed,
        }
    }
}

/// A name for a carried field that no other field of the row has.
fn renamed(name: &str, row: &[Field]) -> String {
    let mut name = format!("input_{name}");
    while row.iter().any(|field| field.name == name) {
        name.insert_str(0, "input_");
    }
    name
}

/// Writes records as JSON Lines or as CSV.
pub struct Records {
    schema: Schema,
    csv: Option<csv::Layout>,
}

impl Records {
    /// `None` for text. `sample` is a row of the input, whose fields become columns.
    pub fn new(
        format: Format,
        schema: Schema,
        sample: &[Field],
        has_free_fields: bool,
    ) -> Option<Self> {
        let csv =
            (format == Format::Csv).then(|| csv::Layout::new(&schema, sample, has_free_fields));
        (format != Format::Text).then_some(Self { schema, csv })
    }

    /// For a command that reads no rows.
    pub fn of(format: Format, columns: &[&'static str]) -> Option<Self> {
        Self::new(
            format,
            Schema {
                columns: columns.to_vec(),
                signature: &[],
            },
            &[],
            false,
        )
    }

    pub fn header(&self, out: &mut Vec<u8>) {
        if let Some(layout) = &self.csv {
            layout.header(out);
        }
    }

    /// `cells` follow the schema's columns; those left off the end are absent.
    #[inline]
    pub fn write(&self, out: &mut Vec<u8>, own: &[Field], cells: &[Cell]) {
        match &self.csv {
            Some(layout) => layout.record(out, &self.schema, own, cells),
            None => json::record(out, &self.schema, own, cells),
        }
    }
}

#[inline]
pub fn push(out: &mut Vec<u8>, value: impl Display) {
    // Writing to memory cannot fail.
    let _ = write!(out, "{value}");
}

pub fn push_line(out: &mut Vec<u8>, value: impl Display) {
    push(out, value);
    out.push(b'\n');
}

#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: &Number) {
    match number.to_i64() {
        Some(small @ 0..100_000_000) => push_digits(out, small as u64),
        _ => push(out, number),
    }
}

/// Writes up to eight digits as one word, with no branch for the CPU to guess.
#[inline(always)]
fn push_digits(out: &mut Vec<u8>, number: u64) {
    // Each line halves every group; the multiplications divide by 100 and by 10.
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = high | ((fours - 100 * high) << 16);
    let high = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = high | ((pairs - 10 * high) << 8);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
}

/// Writes to stdout at once, and empties `out`.
pub fn print(out: &mut Vec<u8>) -> Result<()> {
    let written = terminal::without_progress(|| {
        let mut stdout = std::io::stdout().lock();
        stdout.write_all(out).and_then(|()| stdout.flush())
    });
    out.clear();
    written.context("cannot write the output")
}

/// Buffers the output of a command that makes its own rows, and writes it out as they come.
pub struct Printer {
    pub text: Vec<u8>,
    written: Instant,
    failure: Option<anyhow::Error>,
}

impl Printer {
    pub fn new(records: Option<&Records>) -> Self {
        let mut text = Vec::new();
        records.iter().for_each(|records| records.header(&mut text));
        Self {
            text,
            written: Instant::now(),
            failure: None,
        }
    }

    /// Writes if the text is long or has waited. Breaks on a failure, which `flush` then returns.
    pub fn keep_up(&mut self) -> ControlFlow<()> {
        if self.text.len() > 1 << 16
            || (!self.text.is_empty() && self.written.elapsed() > Duration::from_millis(100))
        {
            (self.failure, self.written) = (print(&mut self.text).err(), Instant::now());
        }
        if self.failure.is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.failure
            .take()
            .map_or_else(|| print(&mut self.text), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let around_powers = (0..18).flat_map(|power| [-1, 0, 1].map(|by| 10i64.pow(power) + by));
        for number in (-99..200_000_000).step_by(997).chain(around_powers) {
            let mut out = Vec::new();
            push_number(&mut out, &number.into());
            assert_eq!(out, number.to_string().as_bytes());
        }
    }
}
