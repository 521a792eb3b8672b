//! Cuts the input into rows, and counts its lines. A row that is broken or too long becomes a fault
//! of its own, and the rows after it are kept.

pub mod csv;
mod walk;

pub use walk::Walk;

use std::io::{BufRead, BufReader, Error, Result};
use std::ops::Range;

use super::open::{Bytes, Form};

pub const MAX_ROW: usize = 16 << 20;
const READ_BYTES: usize = 64 << 10;
const TOO_LONG: &str = "the row is longer than 16 MiB, which is the limit";
pub const NOT_TEXT: &str = "the text is not valid; name its encoding, as in --encoding windows-1252 or --encoding utf-16le";

/// How rows are told apart.
pub enum Framing {
    Lines,
    /// Lines, where a quoted cell may run over several. It holds the delimiter.
    Records(char),
    /// JSON values, laid out in any way.
    Json(Box<Walk>),
}

/// What lies at the start of some bytes.
pub enum Cut {
    /// A row of this many bytes, with no line end in it.
    Line(usize),
    /// A row of this many bytes.
    Row(usize),
    /// A row of this many bytes with other rows in it, which is therefore not passed.
    Outer(usize),
    /// This many bytes that are no row.
    Skip(usize),
    /// A bracket around rows, past which another target may serve them.
    Bracket,
    /// This many bytes that are a broken row.
    Fault(usize, &'static str),
    /// The row has not ended yet.
    More,
}

/// Consecutive rows.
pub struct Frames {
    pub bytes: Vec<u8>,
    pub all: Vec<Frame>,
    /// The target that stands around them in a JSON document.
    pub target: Option<i64>,
}

pub struct Frame {
    pub line: u64,
    pub span: Range<usize>,
    pub fault: Option<&'static str>,
}

pub struct Framer {
    input: BufReader<Bytes>,
    pub form: Form,
    pub framing: Framing,
    /// From `start` on, it has not been framed yet.
    buffer: Vec<u8>,
    start: usize,
    /// How many bytes came before the buffer's.
    offset: usize,
    pub at_end: bool,
    /// What ended the input early. It is reported after the rows before it.
    pub failure: Option<Error>,
    line: u64,
    /// Whether the last byte passed was a CR, so that an LF after it starts no new line.
    after_cr: bool,
    /// Whether the rest of an overlong line is being dropped.
    dropping: bool,
}

impl Framer {
    pub fn new(bytes: Bytes, form: Form) -> Self {
        Self {
            input: BufReader::with_capacity(READ_BYTES, bytes),
            form,
            framing: Framing::Lines,
            buffer: Vec::new(),
            start: 0,
            offset: 0,
            at_end: false,
            failure: None,
            line: 1,
            after_cr: false,
            dropping: false,
        }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub fn done(&self) -> Option<f64> {
        let Form::Text(size) = self.form else { return None };
        Some((self.offset + self.start) as f64 / size? as f64)
    }

    /// Reads more. A long row is read on to a line end, since looking through it again after each
    /// read would take quadratic time.
    pub fn fill(&mut self) {
        self.offset += self.buffer.drain(..self.start).len();
        self.start = 0;
        loop {
            let seen = self.buffer.len();
            match self.input.fill_buf() {
                Ok(more) => self.buffer.extend(more),
                Err(error) => self.failure = Some(error),
            }
            let more = &self.buffer[seen..];
            self.input.consume(more.len());
            self.at_end = more.is_empty();
            if !(READ_BYTES..=MAX_ROW).contains(&seen) || line_length(more, self.at_end).is_some() {
                return;
            }
        }
    }

    /// Moves past `count` bytes, counting the line ends among them: LF, CRLF or CR.
    #[inline]
    pub fn pass(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..][..count] {
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_cr));
            self.after_cr = byte == b'\r';
        }
        self.start += count;
    }

    /// They end at a bracket around rows, even if there are none yet. `None` at the end of the input.
    pub fn next_frames(&mut self, most: usize) -> Result<Option<Frames>> {
        let (mut all, mut origin) = (Vec::with_capacity(most), self.start);
        let target = if let Framing::Json(walk) = &self.framing { walk.target() } else { None };
        let mut is_at_bracket = false;
        while all.len() < most && !is_at_bracket {
            let (line, start) = (self.line, self.start - origin);
            let mut push = |length, fault: Option<_>| {
                let fault = fault.or((length > MAX_ROW).then_some(TOO_LONG));
                all.push(Frame { line, span: start..start + length, fault })
            };
            match self.cut() {
                Cut::Line(length) => {
                    push(length, None);
                    // The usual case needs no look at the bytes: only its end can hold a break.
                    (self.start, self.after_cr) = (self.start + length, false);
                    self.pass(usize::from(self.start < self.buffer.len()));
                }
                Cut::Row(length) => {
                    push(length, None);
                    self.pass(length);
                }
                Cut::Outer(length) => {
                    push(length, None);
                    break;
                }
                Cut::Fault(length, fault) => {
                    push(0, Some(fault));
                    self.pass(length);
                }
                Cut::Skip(length) => self.pass(length),
                Cut::Bracket => {
                    self.pass(1);
                    is_at_bracket = true;
                }
                Cut::More if !all.is_empty() || self.at_end => break,
                Cut::More => {
                    self.fill();
                    origin = 0;
                }
            }
        }
        if all.is_empty() && !is_at_bracket {
            return self.failure.take().map_or(Ok(None), Err);
        }
        let bytes = self.buffer[origin..][..all.last().map_or(0, |last| last.span.end)].into();
        Ok(Some(Frames { bytes, all, target }))
    }

    fn cut(&mut self) -> Cut {
        let bytes = &self.buffer[self.start..];
        // A row that a failure cut short may read as another puzzle, so it never ends.
        let at_end = self.at_end && self.failure.is_none();
        let rest_of_line = || line_length(bytes, false).unwrap_or(bytes.len());
        let cut = match (bytes.first(), &mut self.framing) {
            (None, Framing::Json(walk)) if at_end => walk.finish(),
            (None, _) => Cut::More,
            (Some(b'\n' | b'\r'), _) => {
                self.dropping = false;
                Cut::Skip(1)
            }
            _ if self.dropping => Cut::Skip(rest_of_line()),
            (_, Framing::Lines) => line_length(bytes, at_end).map_or(Cut::More, Cut::Line),
            (_, Framing::Records(delimiter)) => csv::cut(bytes, *delimiter, at_end),
            (_, Framing::Json(walk)) => walk.cut(bytes, at_end, self.at_end),
        };
        if matches!(cut, Cut::More) && bytes.len() > MAX_ROW {
            self.dropping = true;
            return Cut::Fault(rest_of_line(), TOO_LONG);
        }
        cut
    }
}

/// The bytes before the first line end, or all of them if no more will come.
#[inline]
pub fn line_length(bytes: &[u8], at_end: bool) -> Option<usize> {
    // To ask the processor for its vectors takes longer than to solve a lone puzzle.
    let end = if bytes.len() < 64 {
        bytes.iter().position(|byte| b"\n\r".contains(byte))
    } else {
        memchr::memchr2(b'\n', b'\r', bytes)
    };
    end.or(at_end.then_some(bytes.len()))
}
