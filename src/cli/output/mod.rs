//! Writes results on stdout, as text or as records, and draws the census plot.

mod csv;
mod json;
pub mod plot;
mod records;
mod schema;
mod text;

pub use json::labels_as_json;
pub use records::{Format, Records};
pub use schema::{Schema, Signature, with_origin};
pub use text::{push, push_line, push_number};

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use numgame::Doubt;
use numgame::fields::Value;

use crate::terminal;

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
    /// What the results from now on rest on.
    pub doubt: Doubt,
    records: Option<Records>,
    text: Vec<u8>,
    written: Instant,
    failure: Option<anyhow::Error>,
}

impl Printer {
    pub fn new(format: Format, columns: &[&'static str], may_doubt: bool) -> Self {
        let records = Records::new(format, Schema::new(columns).doubting(may_doubt), &[], false);
        Self {
            text: records.as_ref().map(Records::header).unwrap_or_default(),
            records,
            doubt: Doubt::default(),
            written: Instant::now(),
            failure: None,
        }
    }

    /// Adds one result: its values as a record, or else its text as a line.
    pub fn result(&mut self, values: &[Value], text: impl Display) {
        match &self.records {
            Some(records) => records.write(&mut self.text, &[], values, &self.doubt),
            None => push_line(&mut self.text, text),
        }
    }

    /// Writes if the text is long or has waited. Breaks on a failure, which `flush` then returns.
    pub fn keep_up(&mut self) -> ControlFlow<()> {
        if self.text.len() > 1 << 16
            || (!self.text.is_empty() && self.written.elapsed() > Duration::from_millis(100))
        {
            (self.failure, self.written) = (print(&mut self.text).err(), Instant::now());
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.failure.take().map_or_else(|| print(&mut self.text), Err)
    }
}
