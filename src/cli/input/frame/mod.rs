//! Cuts the input into rows, and counts its lines. A row that is broken or too long becomes a fault
//! of its own, and the rows after it are kept.

mod cut;
pub mod json;
mod table;

pub use cut::{Cut, line_length};

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use json::Within;

pub const MAX_ROW: usize = 16 << 20;
const TOO_LONG: &str = "the row is longer than 16 MiB, which is the limit";
const PIECE_BYTES: usize = 256 << 10;

/// How rows are told apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Lines,
    /// Lines, where a quoted cell may run over several.
    Records {
        delimiter: u8,
    },
    /// JSON values, laid out in any way.
    Json(Within),
}

/// Consecutive rows, for one thread to work on.
#[derive(Default)]
pub struct Piece {
    pub text: String,
    pub frames: Vec<Frame>,
}

pub struct Frame {
    pub line: u64,
    pub span: Range<usize>,
    pub fault: Option<&'static str>,
}

impl Piece {
    pub fn len(&self) -> usize {
        self.frames.len()
    }

    fn new(bytes: &[u8], mut frames: Vec<Frame>) -> Self {
        if let Ok(text) = str::from_utf8(bytes) {
            return Self { text: text.into(), frames };
        }
        let mut text = String::new();
        for frame in &mut frames {
            let start = text.len();
            text.push_str(&text_of(&bytes[frame.span.clone()]));
            frame.span = start..text.len();
        }
        Self { text, frames }
    }
}

pub struct Framer {
    bytes: Box<dyn Read + Send>,
    /// How many there will be, roughly, if that is known.
    size: Option<u64>,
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
    pub fn new(bytes: Box<dyn Read + Send>, size: Option<u64>) -> Self {
        let buffer = vec![0; 4096];
        Self {
            bytes,
            size,
            failure: None,
            framing: Framing::Lines,
            buffer,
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
        self.size.map(|size| (self.read - self.buffered().len() as u64) as f64 / size as f64)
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
            match self.bytes.read(&mut self.buffer[self.end..]) {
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

    pub fn next_piece(&mut self, most: usize) -> io::Result<Option<Piece>> {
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
                Cut::Line(length) | Cut::Row(length) => {
                    push(0, Some(TOO_LONG));
                    self.pass(length);
                }
                Cut::Fault(length, fault) => {
                    push(0, Some(fault));
                    self.pass(length);
                }
                Cut::Skip(length) => self.pass(length),
                Cut::More if !frames.is_empty() || self.at_end => break,
                Cut::More => {
                    self.fill_row();
                    origin = 0;
                }
            }
        }
        match frames.last().map(|frame| origin + frame.span.end) {
            Some(end) => Ok(Some(Piece::new(&self.buffer[origin..end], frames))),
            None => self.failure.take().map_or(Ok(None), Err),
        }
    }

    #[inline]
    fn cut(&mut self) -> Cut {
        let bytes = &self.buffer[self.start..self.end];
        // A row that a failure cut short may read as another puzzle, so it never ends.
        let at_end = self.at_end && self.failure.is_none();
        let rest_of_line = || line_length(bytes, false).unwrap_or(bytes.len());
        match bytes.first() {
            None if at_end
                && matches!(self.framing, Framing::Json(within) if within != Within::Nothing) =>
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
                table::cut(bytes, *delimiter, at_end, at_end || bytes.len() > MAX_ROW)
            }
            Framing::Json(within) => json::cut(bytes, within, at_end),
        };
        if matches!(cut, Cut::More) && bytes.len() > MAX_ROW {
            self.dropping = true;
            return Cut::Fault(rest_of_line(), TOO_LONG);
        }
        cut
    }
}

/// A row as text. One that is not UTF-8 was most likely saved by a Windows program.
pub fn text_of(row: &[u8]) -> Cow<'_, str> {
    let as_windows = |_| WINDOWS_1252.decode_without_bom_handling(row).0;
    str::from_utf8(row).map_or_else(as_windows, Cow::from)
}
