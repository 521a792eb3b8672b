//! An open file or pipe, from which pieces are taken in order.

use std::path::Path;

use anyhow::{Context, Result};

use super::frame::{Framer, Piece};
use super::layout;
use super::options::Options;
use super::reader::Reader;
use super::stream::Stream;

pub struct Source {
    framer: Framer,
    name: String,
}

impl Source {
    /// Opens a file, or stdin for `None` and `-`, and works out its format.
    pub fn open(path: Option<&Path>, options: Options) -> Result<(Self, Reader)> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("the input".into(), |path| path.display().to_string());
        let stream = Stream::open(path, &options);
        let stream = stream.with_context(|| format!("cannot read {name}"))?;
        Self::from_stream(stream, name, options)
    }

    pub(super) fn from_stream(
        stream: Stream,
        name: String,
        mut options: Options,
    ) -> Result<(Self, Reader)> {
        let (form, mut framer) = (stream.form, Framer::new(stream.bytes, stream.size));
        let layout = layout::recognise(&mut framer, form, &mut options)
            .map_err(|refusal| framer.take_failure().map_or(refusal, Into::into))
            .with_context(|| format!("cannot read {name}"))?;
        Ok((Self { framer, name }, Reader::new(layout, form, options)))
    }

    /// Up to `most` rows. It waits for input only while it has no row at all.
    pub fn next_piece(&mut self, most: usize) -> Result<Option<Piece>> {
        self.framer.next_piece(most).with_context(|| format!("cannot read {}", self.name))
    }

    /// Whether more input is at hand already.
    pub fn has_more(&self) -> bool {
        !self.framer.buffered().trim_ascii_start().is_empty()
    }

    /// The share of the input that has been read, if its size is known.
    pub fn done(&self) -> Option<f64> {
        self.framer.done()
    }
}
