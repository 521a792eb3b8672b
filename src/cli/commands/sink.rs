//! Where a command puts the results of some rows, and how a row that has none is reported.

use std::time::{Duration, Instant};

use crate::batch::{HandIn, Output};
use crate::exit::Status;
use crate::input::{Row, Rows};
use crate::output::{Cell, Records, terminal};

/// Finished rows are held about this long, at most, while quick ones follow them.
const HOLD_FOR: Duration = Duration::from_millis(100);
/// A hand of up to this many numbers takes microseconds, and one past the second may take minutes.
const TINY_HAND: usize = 4;
const QUICK_HAND: usize = 7;

pub struct Sink<'a> {
    /// `None` for text.
    pub records: Option<&'a Records>,
    pub output: &'a mut Output,
    hand_in: HandIn<'a>,
    handed_in: Instant,
    is_first_row: bool,
}

impl<'a> Sink<'a> {
    pub fn new(
        records: Option<&'a Records>,
        output: &'a mut Output,
        hand_in: HandIn<'a>,
        is_first_row: bool,
    ) -> Self {
        let handed_in = Instant::now();
        Self {
            records,
            output,
            hand_in,
            handed_in,
            is_first_row,
        }
    }

    /// Call before the work on a row, so that finished rows do not wait for a slow one.
    #[inline]
    pub fn start_row(&mut self, rows: &Rows, row: &Row) {
        match rows
            .puzzle(row)
            .map_or(0, |puzzle| puzzle.hand().numbers().len())
        {
            0..=TINY_HAND if !self.output.is_large() => {}
            0..=QUICK_HAND => self.checkpoint(),
            _ => self.flush(),
        }
    }

    /// Starts a result that may take several lines of text. A blank line parts it from the last.
    pub fn start_paragraph(&mut self) {
        if !std::mem::take(&mut self.is_first_row) && self.records.is_none() {
            self.output.text.push(b'\n');
        }
    }

    /// Call often while writing a long result.
    pub fn checkpoint(&mut self) {
        if self.output.is_large() || self.handed_in.elapsed() > HOLD_FOR {
            self.flush();
        }
    }

    fn flush(&mut self) {
        (self.hand_in)(self.output);
        self.handed_in = Instant::now();
    }

    /// Reports a bad row on stderr and, in text, holds its place.
    pub fn fail(&mut self, row: &Row, cause: &str) {
        self.output.raise(Status::Failed);
        self.output
            .messages
            .push_str(&terminal::complaint(&placed(row, cause)));
        if self.records.is_none() && row.line > 0 {
            self.output.text.extend_from_slice(b"error\n");
        }
    }

    /// Reports a stopped row on stderr and, in text, holds its place.
    pub fn stop(&mut self, row: &Row, what: &str) {
        self.output.raise(Status::Stopped);
        self.output.messages.push_str(&(placed(row, what) + "\n"));
        if self.records.is_none() {
            self.output.text.extend_from_slice(b"stopped\n");
        }
    }

    /// Reports a row for which the library gave an error. Returns the row's `status` field.
    pub fn give_up(&mut self, row: &Row, trouble: &Trouble) -> &'static str {
        if trouble.is_stop {
            self.stop(row, &trouble.cause)
        } else {
            self.fail(row, &trouble.cause)
        }
        if trouble.is_stop { "stopped" } else { "error" }
    }
}

/// Why a row has no result.
pub struct Trouble {
    pub cause: String,
    pub is_stop: bool,
}

impl From<numgame::Error> for Trouble {
    fn from(error: numgame::Error) -> Self {
        Self {
            cause: error.to_string(),
            is_stop: matches!(error, numgame::Error::Stopped(_)),
        }
    }
}

impl From<&str> for Trouble {
    fn from(cause: &str) -> Self {
        Self {
            cause: cause.into(),
            is_stop: false,
        }
    }
}

/// The `numbers` and `target` cells, which a row that could not be read does not have.
pub fn puzzle_cells<'r>(rows: &'r Rows, row: &'r Row) -> [Cell<'r>; 2] {
    rows.puzzle(row).map_or([Cell::Absent; 2], |puzzle| {
        [Cell::Hand(puzzle.hand()), Cell::Number(puzzle.target())]
    })
}

fn placed(row: &Row, message: &str) -> String {
    if row.line == 0 {
        message.into()
    } else {
        format!("line {}: {message}", row.line)
    }
}

/// A puzzle from the command line has no line.
pub fn line_cell(row: &Row) -> Cell<'static> {
    Cell::or_absent(Some(row.line).filter(|&line| line > 0), Cell::Count)
}
