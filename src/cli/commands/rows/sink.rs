//! Where a command puts the results of some rows, and how a row that has none is reported.

use std::fmt::Display;
use std::time::{Duration, Instant};

use numgame::fields::{self, Value};
use numgame::{Doubt, Error, Stop};

use super::Remarks;
use crate::batch::Outlet;
use crate::exit::Status;
use crate::input::{Field, Place, Row, Rows};
use crate::lock::lock;
use crate::output::{Format, Records, push_line, with_origin};
use crate::quote::printable;

/// Finished rows are held about this long, at most, while quick ones follow them.
const HOLD_FOR: Duration = Duration::from_millis(100);
/// A hand of up to this many numbers takes microseconds, and one past the second may take minutes.
const TINY_HAND: usize = 4;
const QUICK_HAND: usize = 7;

pub struct Sink<'a, 'q> {
    /// `None` for text.
    records: Option<&'a Records>,
    /// The fields that say where the rows come from.
    origin: &'a [Field<'a>],
    pub outlet: &'a mut Outlet<'q>,
    pub remarks: &'a Remarks,
    /// What the results of the current row rest on.
    doubt: Doubt,
    flushed: Instant,
    is_first_row: bool,
}

impl<'a, 'q> Sink<'a, 'q> {
    pub fn new(
        records: Option<&'a Records>,
        origin: &'a [Field<'a>],
        outlet: &'a mut Outlet<'q>,
        remarks: &'a Remarks,
    ) -> Self {
        Self {
            records,
            origin,
            is_first_row: outlet.number == 0,
            outlet,
            remarks,
            doubt: Doubt::default(),
            flushed: Instant::now(),
        }
    }

    /// Where text goes, unless the output is records.
    #[inline]
    pub fn text(&mut self) -> Option<&mut Vec<u8>> {
        self.records.is_none().then_some(&mut self.outlet.output.text)
    }

    /// Does nothing where the output is text.
    #[inline]
    pub fn record(&mut self, own: &[Field], values: &[Value]) {
        if let Some(records) = self.records {
            let own = with_origin(self.origin, own);
            records.write(&mut self.outlet.output.text, &own, values, &self.doubt);
        }
    }

    /// Adds one result: its values as a record, or else its text as a line.
    pub fn result(&mut self, own: &[Field], values: &[Value], text: impl Display) {
        match self.text() {
            Some(out) => push_line(out, text),
            None => self.record(own, values),
        }
    }

    #[inline]
    pub fn raise(&mut self, status: Status) {
        self.outlet.output.status = self.outlet.output.status.max(status);
    }

    /// Says what the results of this row rest on, unless their text does.
    pub fn rest_on(&mut self, doubt: Doubt) {
        match self.records {
            Some(_) => self.doubt = doubt,
            None => self.remarks.rest_on(&doubt, Format::Text),
        }
    }

    /// Fails the run for a row that has no exact hit, and names it if it is among the first.
    pub fn miss(&mut self, place: Place, cause: impl FnOnce() -> String) {
        self.raise(Status::Missed);
        if place != Place::CommandLine {
            lock(&self.remarks.misses).add(self.outlet.number, || format!("{place}{}", cause()));
        }
    }

    /// Does `work` on each row, and reports those that it gives up on. With `paragraphs`, a blank
    /// line parts the text of one row from the last.
    #[inline(always)]
    pub fn each_row(
        &mut self,
        rows: &Rows,
        paragraphs: bool,
        mut work: impl FnMut(Row, &mut Self) -> Result<(), Trouble>,
    ) {
        for row in rows.iter() {
            self.start_row(row, paragraphs);
            if let Err(trouble) = work(row, self) {
                self.give_up(row, row.fields(), &trouble, |_| Value::Null);
            }
        }
    }

    /// Call before the work on a row, so that finished rows do not wait for a slow one.
    #[inline]
    pub fn start_row(&mut self, row: Row, is_paragraph: bool) {
        if self.records.is_some() {
            self.doubt = Doubt::default();
        } else if is_paragraph && !std::mem::take(&mut self.is_first_row) {
            self.outlet.output.text.push(b'\n');
        }
        match row.puzzle().map_or(0, |puzzle| puzzle.hand().numbers().len()) {
            0..=TINY_HAND if !self.outlet.output.is_large() => {}
            0..=QUICK_HAND => self.checkpoint(),
            _ => self.flush(),
        }
    }

    /// Call often while writing a long result.
    pub fn checkpoint(&mut self) {
        if self.outlet.output.is_large() || self.flushed.elapsed() > HOLD_FOR {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.outlet.flush();
        self.flushed = Instant::now();
    }

    /// Runs a search, and if memory ran out while other rows held some, runs it again alone.
    pub fn search<T>(&mut self, search: impl Fn() -> Result<T, Error>) -> Result<T, Error> {
        match search() {
            Err(stop @ Error::Stopped(Stop::Memory)) => {
                self.outlet.alone(search).unwrap_or(Err(stop))
            }
            done => done,
        }
    }

    /// Says on stderr that a limit left something of a row unproven.
    pub fn note_stop(&mut self, place: Place, cause: &str) {
        self.raise(Status::Stopped);
        self.outlet.output.messages += &(printable(&format!("{place}{cause}")) + "\n");
    }

    /// Says on stderr why a row has no result and, in text, holds its place.
    pub fn report(&mut self, place: Place, trouble: &Trouble) {
        self.raise(trouble.status);
        match trouble.status {
            Status::Stopped => self.note_stop(place, &trouble.cause),
            _ => self.outlet.output.errors.push((place.to_string(), trouble.cause.clone())),
        }
        let holds_place = trouble.status == Status::Stopped || place != Place::CommandLine;
        if let Some(out) = self.text().filter(|_| holds_place) {
            push_line(out, trouble.word());
        }
    }

    /// Reports a row that has no result, and writes its record. `other` fills the command's own columns.
    #[cold]
    pub fn give_up<'v>(
        &mut self,
        row: Row,
        own: &[Field],
        trouble: &Trouble,
        other: impl Fn(&str) -> Value<'v>,
    ) {
        self.report(row.place(), trouble);
        let Some(records) = self.records else { return };
        let (puzzle, template) = (row.puzzle().ok(), row.template().map(ToString::to_string));
        let value = |name: &&str| match *name {
            "numbers" => Value::or_absent(puzzle, |puzzle| Value::Hand(puzzle.hand())),
            "target" => Value::or_absent(puzzle, |puzzle| Value::Number(puzzle.target())),
            "template" => Value::or_absent(template.as_deref(), Value::Text),
            "status" => Value::Text(trouble.word()),
            "line" => Value::or_absent(row.place().number(), Value::Count),
            "error" => Value::Text(&trouble.cause),
            name if fields::BEST.contains(&name) || fields::DOUBT.contains(&name) => Value::Absent,
            name => other(name),
        };
        self.record(own, &Vec::from_iter(records.schema.columns.iter().map(value)));
    }
}

/// Why a row has no result.
pub struct Trouble {
    pub cause: String,
    pub status: Status,
}

impl Trouble {
    /// The row's `status`.
    pub fn word(&self) -> &'static str {
        match self.status {
            Status::Stopped => "stopped",
            _ => "error",
        }
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self {
            cause: error.to_string(),
            status: match error {
                Error::Stopped(_) => Status::Stopped,
                _ => Status::Failed,
            },
        }
    }
}

impl From<&str> for Trouble {
    fn from(cause: &str) -> Self {
        Self { cause: cause.into(), status: Status::Failed }
    }
}
