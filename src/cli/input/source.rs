//! The files of a run, from which pieces are taken in order.

use std::mem::take;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Field, Form, Framer, Frames, Layout, Options, Stream, Streams, layout, open, quote};
use crate::cli::terminal::{note, show_batch};

/// What a message calls it.
const STDIN: &str = "the input";

#[derive(Default)]
pub struct Source {
    paths: Vec<PathBuf>,
    options: Options,
    /// How many of the paths have been opened.
    opened: usize,
    /// What is left of the open file: a workbook has a stream for each sheet.
    streams: Option<Streams>,
    /// The open sheet, if it is one of several.
    sheet: Option<String>,
    framer: Option<Framer>,
    /// The last file or sheet whose layout was recognised, unless there has been an error since.
    pub part: Option<Arc<Part>>,
    /// The next piece, if it has been read ahead.
    pub ahead: Option<Piece>,
    /// How many rows have been given, and since when.
    rows: usize,
    started: Option<Instant>,
    /// Whether the open file has given neither a row nor an error.
    is_blank: bool,
}

/// A file, or one sheet of it.
pub struct Part {
    pub(super) layout: Layout,
    pub(super) form: Form,
    pub(super) options: Options,
    /// What counts its rows in a message.
    pub(super) unit: String,
    /// The `file` and the `sheet`, where there are several.
    pub origin: Vec<Field<'static>>,
}

/// Consecutive rows, for one thread to work on.
pub struct Piece {
    pub part: Arc<Part>,
    pub frames: Frames,
    /// How many rows of the run come before it.
    pub start: usize,
}

impl Part {
    /// Whether later rows may have fields that the first has not.
    pub fn has_free_fields(&self) -> bool {
        let is_numbered = matches!(&self.layout, Layout::Table(table) if table.is_numbered);
        is_numbered || matches!(self.layout, Layout::Json) || !self.origin.is_empty()
    }

    /// The fields of a table's rows, with no values.
    pub fn header(&self) -> &[Field<'_>] {
        match &self.layout {
            Layout::Table(table) => &table.header,
            _ => &[],
        }
    }
}

impl Source {
    /// With no paths, or for `-`, it reads stdin.
    pub fn new(paths: &[PathBuf], options: Options) -> Self {
        let paths = if paths.is_empty() { vec!["-".into()] } else { paths.into() };
        Self { paths, options, ..Self::default() }
    }

    pub fn read_ahead(&mut self) -> Result<()> {
        self.ahead = self.next_piece(1)?;
        Ok(())
    }

    /// Up to `most` rows. It waits for input only while it has no row at all. After an error, the
    /// next call goes on with the next sheet or file.
    pub fn next_piece(&mut self, most: usize) -> Result<Option<Piece>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        self.advance(most).with_context(|| {
            (self.framer, self.part, self.is_blank) = (None, None, false);
            match self.sheet.take() {
                Some(sheet) => format!("cannot read {}: sheet {}", self.name(), quote(&sheet)),
                None => format!("cannot read {}", self.name()),
            }
        })
    }

    fn advance(&mut self, most: usize) -> Result<Option<Piece>> {
        loop {
            if let (Some(framer), Some(part)) = (&mut self.framer, &self.part) {
                let Some(frames) = framer.next_frames(if self.is_blank { 1 } else { most })? else {
                    self.framer = None;
                    continue;
                };
                let piece = Piece { part: part.clone(), frames, start: self.rows };
                self.is_blank = self.is_blank && piece.read().is_empty();
                if !self.is_blank && !piece.frames.all.is_empty() {
                    let files = framer.done().map(|done| (self.opened - 1) as f64 + done);
                    let done = files.map(|files| files / self.paths.len() as f64);
                    show_batch(self.rows, done, *self.started.get_or_insert_with(Instant::now));
                    self.rows += piece.frames.all.len();
                    return Ok(Some(piece));
                }
            } else if let Some(stream) = self.streams.as_mut().and_then(Iterator::next) {
                self.start(stream?)?;
            } else {
                let sheet = self.sheet.take();
                if take(&mut self.is_blank) {
                    ensure!(sheet.is_none(), "no visible sheet has puzzles; name one with --sheet");
                    ensure!(!self.options.is_verdict, "it has no puzzles, so nothing was checked");
                    // An empty pipe is ordinary, but an empty file is more often a failed export.
                    if self.name() != STDIN {
                        note(format!("{} has no puzzles", self.name()));
                    }
                }
                let Some(path) = self.paths.get(self.opened) else { return Ok(None) };
                (self.opened, self.is_blank) = (self.opened + 1, true);
                self.streams = Some(open::file(path, &self.options)?);
            }
        }
    }

    fn start(&mut self, Stream { bytes, form, sheet }: Stream) -> Result<()> {
        self.sheet = sheet;
        let path = self.paths[self.opened - 1].display().to_string();
        let mut framer = Framer::new(bytes, form);
        let layout = layout::recognise(&mut framer, &path, self.sheet.is_some(), &self.options);
        let layout = layout.map_err(|refusal| framer.failure.take().map_or(refusal, Into::into))?;
        let (mut origin, mut unit) = (Vec::new(), String::new());
        if self.paths.len() > 1 {
            unit += &format!("{path}: ");
            origin.push(Field::new("file", path));
        }
        if let Some(sheet) = &self.sheet {
            unit += &format!("sheet {}: ", quote(sheet));
            origin.push(Field::new("sheet", sheet.clone()));
        }
        let Some(layout) = layout else {
            note(format!("{unit}skipped, since it has no puzzles"));
            return Ok(());
        };
        unit += if let Form::Objects | Form::Sheet = form { "row" } else { "line" };
        self.part =
            Some(Arc::new(Part { layout, form, options: self.options.clone(), unit, origin }));
        self.framer = Some(framer);
        Ok(())
    }

    /// That of the open file, for a message.
    fn name(&self) -> &str {
        self.paths[self.opened - 1].to_str().filter(|name| *name != "-").unwrap_or(STDIN)
    }

    /// Any one object may lack the field with the rules, but if all do, its name is wrong.
    pub fn finish(&self) -> Result<()> {
        if let Some(field) = &self.options.rules_field {
            let is_seen = self.options.has_seen_rules_field.load(Relaxed);
            ensure!(is_seen, "no row has the field {} that --rules-field names", quote(field));
        }
        Ok(())
    }

    /// Whether more input is at hand already.
    pub fn has_more(&self) -> bool {
        self.opened < self.paths.len()
            || !self.framer.iter().flat_map(Framer::buffered).all(u8::is_ascii_whitespace)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Source {
        /// As if stdin had been opened, and gave these.
        pub fn of_streams(streams: Streams, options: Options) -> Self {
            Self { opened: 1, streams: Some(streams), is_blank: true, ..Self::new(&[], options) }
        }
    }
}
