//! Cuts the input into rows, and counts its lines. A row that is broken or too long becomes a fault
//! of its own, and the rows after it are kept.

mod csv;
mod hands;
mod json;

pub use hands::is_list_of_rows;
pub use json::Walk;

use std::io::{self, ErrorKind};
use std::ops::Range;

use memchr::memchr2;
use numgame::Number;

use super::Stream;

pub const MAX_ROW: usize = 16 << 20;
const PIECE_BYTES: usize = 256 << 10;
const TOO_LONG: &str = "the row is longer than 16 MiB, which is the limit";
pub const NOT_TEXT: &str = "the text is not valid; name its encoding, as in --encoding windows-1252 or --encoding utf-16le";

/// How rows are told apart.
pub enum Framing {
    Lines,
    /// Lines, where a quoted cell may run over several.
    Records {
        delimiter: u8,
    },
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
    /// A bracket, after which rows have another target from the objects around them.
    Turn,
    /// This many bytes that are a broken row.
    Fault(usize, &'static str),
    /// The row has not ended yet.
    More,
}

/// Consecutive rows, as text.
pub struct Frames {
    pub text: String,
    pub all: Vec<Frame>,
    /// The target that the JSON objects around them give.
    pub target: Option<Number>,
}

pub struct Frame {
    pub line: u64,
    pub span: Range<usize>,
    pub fault: Option<&'static str>,
}

pub struct Framer {
    pub stream: Stream,
    /// What ended the input early. It is reported after the rows before it.
    failure: Option<io::Error>,
    pub framing: Framing,
    /// `buffer[start..end]` has been read and not yet framed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    pub at_end: bool,
    read: u64,
    line: u64,
    /// Whether the last byte passed was a CR, so that an LF after it starts no new line.
    after_cr: bool,
    /// Whether the rest of an overlong line is being dropped.
    dropping: bool,
}

impl Framer {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            failure: None,
            framing: Framing::Lines,
            buffer: vec![0; 4096],
            start: 0,
            end: 0,
            at_end: false,
            read: 0,
            line: 1,
            after_cr: false,
            dropping: false,
        }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn done(&self) -> Option<f64> {
        Some((self.read - self.buffered().len() as u64) as f64 / self.stream.size? as f64)
    }

    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.failure.take()
    }

    /// Reads once more. The buffer grows while reads fill it, and while one row does.
    pub fn fill(&mut self) {
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && (self.buffer.len() < 4 * PIECE_BYTES || self.end > self.buffer.len() / 2) {
            self.buffer.resize((4 * self.buffer.len()).min(MAX_ROW + PIECE_BYTES), 0);
        }
        let count = loop {
            match self.stream.bytes.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error);
                    break 0;
                }
                Ok(count) => break count,
            }
        };
        (self.end, self.read, self.at_end) =
            (self.end + count, self.read + count as u64, count == 0);
    }

    /// Reads more of an unfinished row. A long one is read on to a line end, since looking through it
    /// again after each small read would take quadratic time.
    fn fill_row(&mut self) {
        loop {
            let seen = self.buffered().len();
            self.fill();
            let bytes = self.buffered();
            let may_have_ended = line_length(&bytes[seen..], self.at_end).is_some();
            if may_have_ended || seen < PIECE_BYTES || bytes.len() > MAX_ROW {
                return;
            }
        }
    }

    /// Moves past `count` bytes, counting the line ends among them: LF, CRLF or CR.
    #[inline]
    pub fn pass(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..self.start + count] {
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_cr));
            self.after_cr = byte == b'\r';
        }
        self.start += count;
    }

    pub fn next_frames(&mut self, most: usize) -> io::Result<Option<Frames>> {
        let mut target = self.target();
        let (mut frames, mut origin) = (Vec::with_capacity(most), self.start);
        while frames.len() < most && (frames.is_empty() || self.start - origin < PIECE_BYTES) {
            let (line, start) = (self.line, self.start - origin);
            let mut push = |length, fault| {
                let span = start..start + length;
                frames.push(Frame { line, span, fault });
            };
            match self.cut() {
                Cut::Line(length @ ..=MAX_ROW) => {
                    push(length, None);
                    // The usual case needs no look at the bytes: only its end can hold a break.
                    (self.start, self.after_cr) = (self.start + length, false);
                    self.pass(usize::from(self.start < self.end));
                }
                Cut::Row(length @ ..=MAX_ROW) => {
                    push(length, None);
                    self.pass(length);
                }
                Cut::Outer(length) => {
                    push(length, None);
                    break;
                }
                Cut::Line(length) | Cut::Row(length) => {
                    push(0, Some(TOO_LONG));
                    self.pass(length);
                }
                Cut::Fault(length, fault) => {
                    push(0, Some(fault));
                    self.pass(length);
                }
                Cut::Skip(length) => self.pass(length),
                Cut::Turn => {
                    self.pass(1);
                    if !frames.is_empty() {
                        break;
                    }
                    target = self.target();
                }
                Cut::More if !frames.is_empty() || self.at_end => break,
                Cut::More => {
                    self.fill_row();
                    origin = 0;
                }
            }
        }
        let Some(last) = frames.last() else {
            return self.failure.take().map_or(Ok(None), Err);
        };
        let text = self.decode(&self.buffer[origin..origin + last.span.end], &mut frames);
        Ok(Some(Frames { text, all: frames, target }))
    }

    fn target(&self) -> Option<Number> {
        match &self.framing {
            Framing::Json(walk) => walk.target(),
            _ => None,
        }
    }

    /// The text of the frames. One that is not valid text becomes a fault.
    fn decode(&self, bytes: &[u8], frames: &mut [Frame]) -> String {
        if let Some(text) = self.text_of(bytes) {
            return text.into();
        }
        let mut text = String::new();
        for frame in frames {
            let (row, start) = (&bytes[frame.span.clone()], text.len());
            text += &String::from_utf8_lossy(row);
            frame.span = start..text.len();
            frame.fault = frame.fault.or(self.text_of(row).is_none().then_some(NOT_TEXT));
        }
        text
    }

    pub fn text_of<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        let is_whole = |text: &&str| !(self.stream.is_transcoded && text.contains('\u{fffd}'));
        str::from_utf8(bytes).ok().filter(is_whole)
    }

    #[inline]
    fn cut(&mut self) -> Cut {
        let bytes = &self.buffer[self.start..self.end];
        // A row that a failure cut short may read as another puzzle, so it never ends.
        let at_end = self.at_end && self.failure.is_none();
        let rest_of_line = || line_length(bytes, false).unwrap_or(bytes.len());
        match bytes.first() {
            None if at_end
                && matches!(&self.framing, Framing::Json(walk) if !walk.levels.is_empty()) =>
            {
                self.framing = Framing::Lines;
                return Cut::Fault(0, "the JSON is never closed; the file may be cut short");
            }
            None => return Cut::More,
            Some(b'\n' | b'\r') => {
                self.dropping = false;
                return Cut::Skip(1);
            }
            Some(_) if self.dropping => return Cut::Skip(rest_of_line()),
            Some(_) => {}
        }
        let cut = match &mut self.framing {
            Framing::Lines => line_length(bytes, at_end).map_or(Cut::More, Cut::Line),
            Framing::Records { delimiter } => {
                csv::cut(bytes, *delimiter, at_end, at_end || bytes.len() > MAX_ROW)
            }
            Framing::Json(walk) => walk.cut(bytes, at_end, self.at_end),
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
    memchr2(b'\n', b'\r', bytes).or(at_end.then_some(bytes.len()))
}
