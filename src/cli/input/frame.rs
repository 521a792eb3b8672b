//! Cuts the input into rows, and counts its lines. A row that is broken or too long becomes a fault
//! of its own, and the rows after it are kept.

use std::io::{self, ErrorKind};
use std::ops::Range;

use memchr::memchr2;

use super::decode::{self, Stream};
use super::{json, table};

const MAX_ROW: usize = 16 << 20;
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
    /// JSON values, laid out in any way; `depth` is 1 inside an array of them.
    Values {
        in_array: bool,
    },
}

/// What lies at the start of some bytes.
pub enum Cut {
    /// A row of this many bytes.
    Row(usize),
    /// This many bytes that are no row.
    Skip(usize),
    /// This many bytes that are a broken row.
    Fault(usize, &'static str),
    /// The row has not ended yet.
    More,
}

/// Consecutive rows, for one thread to work on.
#[derive(Default)]
pub struct Piece {
    pub(super) text: String,
    pub(super) frames: Vec<Frame>,
}

pub(super) struct Frame {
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
            return Self {
                text: text.into(),
                frames,
            };
        }
        let mut text = String::new();
        for frame in &mut frames {
            let start = text.len();
            text.push_str(&decode::text(&bytes[frame.span.clone()]));
            frame.span = start..text.len();
        }
        Self { text, frames }
    }
}

pub struct Framer {
    stream: Stream,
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
        let buffer = vec![0; 4096];
        Self {
            stream,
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
        self.stream
            .size
            .map(|size| (self.read - self.buffered().len() as u64) as f64 / size as f64)
    }

    pub fn has_paused(&self) -> bool {
        self.stream.has_paused()
    }

    /// Reads once more. The buffer grows while reads fill it, and while one row does.
    pub fn fill(&mut self) -> io::Result<()> {
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && (self.buffer.len() < 4 * PIECE_BYTES || self.end > self.buffer.len() / 2) {
            self.buffer
                .resize((4 * self.buffer.len()).min(MAX_ROW + PIECE_BYTES), 0);
        }
        let count = loop {
            match self.stream.bytes.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        (self.end, self.read, self.at_end) =
            (self.end + count, self.read + count as u64, count == 0);
        Ok(())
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
            let (length, fault) = match self.cut() {
                Cut::Skip(length) => {
                    self.pass(length);
                    continue;
                }
                Cut::More if !frames.is_empty() || self.at_end => break,
                Cut::More => {
                    self.fill()?;
                    origin = 0;
                    continue;
                }
                Cut::Row(length) if length > MAX_ROW => (length, Some(TOO_LONG)),
                Cut::Row(length) => (length, None),
                Cut::Fault(length, fault) => (length, Some(fault)),
            };
            frames.push(Frame {
                line,
                span: start..start + if fault.is_some() { 0 } else { length },
                fault,
            });
            if self.framing == Framing::Lines {
                // The usual case needs no look at the bytes: only the line's end can hold a break.
                (self.start, self.after_cr) = (self.start + length, false);
                self.pass(usize::from(self.start < self.end && !self.dropping));
            } else {
                self.pass(length);
            }
        }
        let end = frames.last().map(|frame| origin + frame.span.end);
        Ok(end.map(|end| Piece::new(&self.buffer[origin..end], frames)))
    }

    #[inline]
    fn cut(&mut self) -> Cut {
        let bytes = &self.buffer[self.start..self.end];
        if self.at_end && bytes.is_empty() && self.framing == (Framing::Values { in_array: true }) {
            self.framing = Framing::Lines;
            return Cut::Fault(
                0,
                "the JSON array is never closed; the file may be cut short",
            );
        }
        match bytes.first() {
            None => return Cut::More,
            Some(b'\n' | b'\r') => {
                self.dropping = false;
                return Cut::Skip(1);
            }
            Some(_) if self.dropping => {
                return Cut::Skip(line_length(bytes).unwrap_or(bytes.len()));
            }
            Some(_) => {}
        }
        let is_last_chance = self.at_end || bytes.len() > MAX_ROW;
        let cut = match &mut self.framing {
            Framing::Lines => line_length(bytes)
                .or(self.at_end.then_some(bytes.len()))
                .map_or(Cut::More, Cut::Row),
            Framing::Records { delimiter } => {
                table::cut(bytes, *delimiter, self.at_end, is_last_chance)
            }
            Framing::Values { in_array } => json::cut(bytes, in_array, self.at_end),
        };
        if matches!(cut, Cut::More) && bytes.len() > MAX_ROW {
            self.dropping = true;
            return Cut::Fault(line_length(bytes).unwrap_or(bytes.len()), TOO_LONG);
        }
        cut
    }
}

/// The bytes before the first line end, if there is one.
#[inline]
pub fn line_length(bytes: &[u8]) -> Option<usize> {
    memchr2(b'\n', b'\r', bytes)
}
