//! The files of a run, from which pieces are taken in order.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, bail, ensure};

use super::frame::{Framer, Frames};
use super::{Content, Field, Layout, Options, Rows, Stream, Streams, layout, open, row};
use crate::quote::quote;
use crate::terminal;

pub struct Source {
    paths: Vec<PathBuf>,
    options: Options,
    /// How many of the paths have been opened.
    opened: usize,
    /// What is left of the open file: a workbook has a stream for each sheet.
    streams: Streams,
    framer: Option<Framer>,
    part: Option<Arc<Part>>,
    /// Whether the open file has given neither a row nor an error.
    is_blank: bool,
}

/// A file, or one sheet of it.
pub struct Part {
    pub(super) layout: Layout,
    pub(super) options: Options,
    /// What counts its rows in a message.
    pub(super) unit: String,
    /// The `file` and the `sheet`, where there are several.
    pub origin: Vec<Field<'static>>,
}

/// Consecutive rows, for one thread to work on.
pub struct Piece {
    pub part: Arc<Part>,
    frames: Frames,
}

impl Piece {
    pub fn len(&self) -> usize {
        self.frames.all.len()
    }

    /// A new run of rows starts wherever the rules change.
    pub fn read(&self) -> Vec<Rows<'_>> {
        row::read(&self.part, &self.frames)
    }
}

impl Part {
    /// Whether later rows may have fields that the first has not.
    pub fn has_free_fields(&self) -> bool {
        match &self.layout {
            _ if !self.origin.is_empty() => true,
            Layout::Lines => false,
            Layout::Table(table) => table.is_numbered,
            Layout::Json => true,
        }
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
        Self {
            paths: if paths.is_empty() { vec!["-".into()] } else { paths.into() },
            options,
            opened: 0,
            streams: Box::new(std::iter::empty()),
            framer: None,
            part: None,
            is_blank: false,
        }
    }

    #[cfg(test)]
    pub(super) fn of_streams(streams: Streams, options: Options) -> Self {
        Self { streams, opened: 1, ..Self::new(&[], options) }
    }

    /// Up to `most` rows. It waits for input only while it has no row at all. After an error, the
    /// next call goes on with the next sheet or file.
    pub fn next_piece(&mut self, most: usize) -> Result<Option<Piece>> {
        self.advance(most).with_context(|| {
            (self.framer, self.is_blank) = (None, false);
            format!("cannot read {}", self.name().unwrap_or("the input".into()))
        })
    }

    fn advance(&mut self, most: usize) -> Result<Option<Piece>> {
        loop {
            if let (Some(framer), Some(part)) = (&mut self.framer, &self.part) {
                let Some(frames) = framer.next_frames(if self.is_blank { 1 } else { most })? else {
                    self.framer = None;
                    continue;
                };
                let piece = Piece { part: part.clone(), frames };
                self.is_blank = self.is_blank && piece.read().is_empty();
                if !self.is_blank {
                    return Ok(Some(piece));
                }
            } else if let Some(stream) = self.streams.next() {
                self.start(stream?)?;
            } else if std::mem::take(&mut self.is_blank) {
                ensure!(!self.options.is_verdict, "it has no puzzles, so nothing was checked");
                // An empty pipe is ordinary, but an empty file is more often a failed export.
                self.name().inspect(|name| terminal::note(&format!("{name} has no puzzles")));
            } else if let Some(path) = self.paths.get(self.opened) {
                (self.opened, self.is_blank) = (self.opened + 1, true);
                self.streams = open::file(path, &self.options)?;
            } else {
                return Ok(None);
            }
        }
    }

    fn start(&mut self, stream: Stream) -> Result<()> {
        let (name, sheet) = (self.name().unwrap_or("-".into()), stream.sheet.clone());
        let in_sheet = sheet.as_ref().map(|sheet| format!("sheet {}", quote(sheet)));
        let mut framer = Framer::new(stream);
        let layout = layout::recognise(&mut framer, &name, &self.options).map_err(|refusal| {
            let error = framer.take_failure().map_or(refusal, Into::into);
            in_sheet.iter().cloned().fold(error, anyhow::Error::context)
        })?;
        let file = (self.paths.len() > 1).then_some(name);
        let unit = if framer.stream.form == open::Form::Text { "line" } else { "row" };
        let unit = [file.clone(), in_sheet, Some(unit.into())].into_iter().flatten();
        let field = |(name, text): (&'static str, Option<String>)| {
            Some(Field::new(name, Content::Text(text?.into())))
        };
        self.part = Some(Arc::new(Part {
            layout,
            options: self.options.clone(),
            unit: Vec::from_iter(unit).join(": "),
            origin: [("file", file), ("sheet", sheet)].into_iter().filter_map(field).collect(),
        }));
        self.framer = Some(framer);
        Ok(())
    }

    /// That of the open file; `None` for stdin.
    fn name(&self) -> Option<String> {
        Some(self.paths[self.opened - 1].display().to_string()).filter(|name| name != "-")
    }

    /// The last file or sheet whose layout was recognised.
    pub fn part(&self) -> Option<&Part> {
        self.part.as_deref()
    }

    /// Any one object may lack the field with the rules, but if all do, its name is wrong.
    pub fn finish(&self) -> Result<()> {
        match &self.options.rules_field {
            Some(field) if !self.options.has_seen_rules_field.load(Relaxed) => {
                bail!("no row has the field {} that --rules-field names", quote(field))
            }
            _ => Ok(()),
        }
    }

    /// Whether more input is at hand already.
    pub fn has_more(&self) -> bool {
        let mut buffered = self.framer.iter().flat_map(Framer::buffered);
        self.opened < self.paths.len() || !buffered.all(u8::is_ascii_whitespace)
    }

    /// The share of the input that has been read, if its size is known.
    pub fn done(&self) -> Option<f64> {
        let files = (self.opened - 1) as f64 + self.framer.as_ref()?.done()?;
        Some(files / self.paths.len() as f64)
    }
}
