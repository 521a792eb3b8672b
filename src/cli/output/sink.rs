//! Where a command puts its results, and how a row that has none is reported.

use std::fmt::Display;
use std::mem::take;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use numgame::fields::{self, Value};
use numgame::{Doubt, Error, Stop};
use parking_lot::{RwLock, RwLockReadGuard};

use super::{Format, Records, json, print, push_line, with_origin};
use crate::cli::exit::{self, Status, Trouble};
use crate::cli::input::{Field, Place, Row, Rows};
use crate::cli::remarks;

/// Finished rows are held about this long, at most, while quick ones follow them.
const HOLD_FOR: Duration = Duration::from_millis(100);
const MOST_BYTES_HELD: usize = 1 << 18;
/// A hand of up to this many numbers takes microseconds, and one past the second may take minutes.
const TINY_HAND: usize = 4;
const QUICK_HAND: usize = 7;

/// Shared by the threads that are searching, or held by one that needs all of the memory.
static MEMORY: RwLock<()> = RwLock::new(());

/// What some rows have produced.
#[derive(Default)]
pub struct Output {
    text: Vec<u8>,
    /// Each with its place.
    troubles: Vec<(String, Trouble)>,
}

impl Output {
    pub fn write(self) {
        for (place, trouble) in self.troubles {
            trouble.report(&place);
        }
        print(&self.text);
    }
}

/// What it still holds when it is dropped is written then.
pub struct Sink {
    /// `None` for text.
    records: Option<Arc<Records>>,
    /// The fields that say where the rows come from.
    origin: Vec<Field<'static>>,
    /// How many rows of the run come before its own.
    start: usize,
    output: Output,
    /// The way to the thread that writes, unless that is this one.
    writer: Option<SyncSender<Output>>,
    share: RwLockReadGuard<'static, ()>,
    /// What the results of the current row rest on.
    doubt: Option<Doubt>,
    flushed: Instant,
    is_first_row: bool,
}

impl Sink {
    /// For all the results of a run. It writes any header.
    pub fn new(format: Format, columns: Vec<&'static str>) -> Self {
        Self::of_piece(format.start(columns, &[], false), &[], 0, None)
    }

    pub fn of_piece(
        records: Option<Arc<Records>>,
        origin: &[Field<'static>],
        start: usize,
        writer: Option<SyncSender<Output>>,
    ) -> Self {
        Self {
            records,
            origin: origin.into(),
            start,
            output: Output::default(),
            writer,
            share: MEMORY.read(),
            doubt: None,
            flushed: Instant::now(),
            is_first_row: start == 0,
        }
    }

    /// Makes room for the results of so many rows.
    pub fn reserve(&mut self, rows: usize) {
        self.output.text.reserve(rows * if self.records.is_some() { 128 } else { 8 });
    }

    /// Where text goes, unless the output is records.
    #[inline]
    pub fn text(&mut self) -> Option<&mut Vec<u8>> {
        self.records.is_none().then_some(&mut self.output.text)
    }

    /// `values` follow the columns; those left off the end are absent. In text, it does nothing.
    #[inline]
    pub fn record(&mut self, own: &[Field], values: &[Value]) {
        let Some(records) = &self.records else { return };
        let doubted = self.doubt.as_ref().map(|doubt| {
            let mut all = values.to_vec();
            all.resize(records.columns.len() - fields::DOUBT.len(), Value::Absent);
            all.extend(fields::doubt(doubt));
            all
        });
        let values = doubted.as_deref().unwrap_or(values);
        let (out, own) = (&mut self.output.text, &with_origin(&self.origin, own));
        match &records.csv {
            Some(layout) => layout.record(out, &records.columns, own, values),
            None => json::record(out, records, own, values),
        }
    }

    /// Adds one result of many: its values as a record, or else its text as a line.
    pub fn result(&mut self, own: &[Field], values: &[Value], text: impl Display) {
        match self.text() {
            Some(out) => push_line(out, text),
            None => self.record(own, values),
        }
        self.checkpoint();
    }

    /// Says what the results of this row rest on, unless their text does.
    pub fn rest_on(&mut self, doubt: Doubt) {
        match self.records {
            Some(_) => self.doubt = (!doubt.is_none()).then_some(doubt),
            None => remarks::rest_on(doubt),
        }
    }

    /// Fails the run for a row that has no exact hit, and names it if it is among the first.
    pub fn miss(&self, place: Place, cause: impl Display) {
        exit::raise(Status::Missed);
        if place.number.is_some() {
            remarks::miss(self.start, || format!("{place}{cause}"));
        }
    }

    /// Does `work` on each row, and reports those that it gives up on. With `paragraphs`, a blank
    /// line parts the text of one row from the last.
    #[inline(always)]
    pub fn each_row(
        &mut self,
        rows: &Rows,
        paragraphs: bool,
        mut work: impl FnMut(&Row, &mut Self) -> Result<(), Trouble>,
    ) {
        for row in rows.iter() {
            self.start_row(&row, paragraphs);
            if let Err(trouble) = work(&row, self) {
                self.give_up(row, trouble, |_| Value::Null);
            }
        }
    }

    /// Call before the work on a row, so that finished rows do not wait for a slow one.
    #[inline(always)]
    pub fn start_row(&mut self, row: &Row, is_paragraph: bool) {
        let text = &mut self.output.text;
        if self.records.is_some() {
            self.doubt = None;
        } else if is_paragraph && !take(&mut self.is_first_row) {
            text.push(b'\n');
        }
        match row.puzzle.map_or(0, |puzzle| puzzle.hand().numbers().len()) {
            0..=TINY_HAND if text.len() <= MOST_BYTES_HELD => {}
            0..=QUICK_HAND => self.checkpoint(),
            _ => self.flush(),
        }
    }

    fn checkpoint(&mut self) {
        if self.output.text.len() > MOST_BYTES_HELD || self.flushed.elapsed() > HOLD_FOR {
            self.flush();
        }
    }

    /// Lets the output so far be written, as soon as all before it is.
    pub fn flush(&mut self) {
        let output = take(&mut self.output);
        match &self.writer {
            None => output.write(),
            // The piece that this one waits for may want every share.
            Some(writer) => RwLockReadGuard::unlocked(&mut self.share, || {
                writer.send(output).expect("the writer outlasts the workers")
            }),
        }
        self.flushed = Instant::now();
    }

    /// Runs `work` while no other piece is searched; `None` if none ever was.
    pub fn alone<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        self.writer.as_ref()?;
        RwLockReadGuard::unlocked(&mut self.share, || {
            let _all = MEMORY.write();
            Some(work())
        })
    }

    /// Runs a search, and if memory ran out while other rows held some, runs it again alone.
    pub fn search<T>(&mut self, search: impl Fn() -> Result<T, Error>) -> Result<T, Trouble> {
        let mut outcome = search();
        if let Err(Error::Stopped(Stop::Memory)) = outcome {
            outcome = self.alone(search).unwrap_or(outcome);
        }
        Ok(outcome?)
    }

    /// Says on stderr that a limit left something of a row unproven.
    pub fn note_stop(&mut self, place: Place, stop: Stop, remark: &str) {
        let cause = format!("stopped by {stop}; {remark}");
        self.output.troubles.push((place.to_string(), Trouble { cause, is_stop: true }));
    }

    /// Says on stderr why a row has no result, and writes its record, or in text holds its place.
    /// `other` fills the command's own columns.
    #[cold]
    pub fn give_up<'v>(&mut self, row: Row, trouble: Trouble, other: impl Fn(&str) -> Value<'v>) {
        let (place, puzzle) = (row.place, row.puzzle.ok());
        let template = row.template().map(ToString::to_string);
        let value = |name: &&str| match *name {
            "numbers" => Value::or_absent(puzzle, |puzzle| Value::Hand(puzzle.hand())),
            "target" => Value::or_absent(puzzle, |puzzle| Value::Number(puzzle.target())),
            "template" => Value::or_absent(template.as_deref(), Value::Text),
            "status" => Value::Text(trouble.word()),
            "line" => Value::or_absent(place.number, Value::Count),
            "error" => Value::Text(&trouble.cause),
            name if fields::BEST.contains(&name) || fields::DOUBT.contains(&name) => Value::Absent,
            name => other(name),
        };
        if let Some(records) = &self.records {
            self.record(row.fields, &Vec::from_iter(records.columns.iter().map(value)));
        } else if trouble.is_stop || place.number.is_some() {
            push_line(&mut self.output.text, trouble.word());
        }
        self.output.troubles.push((place.to_string(), trouble));
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        self.flush();
    }
}
