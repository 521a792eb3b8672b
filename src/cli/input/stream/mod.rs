//! Turns any file into UTF-8 text: unpacked, decoded, and for a binary format, written out as lines.

#[cfg(feature = "formats")]
mod formats;
mod kind;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::options::Options;
use super::rows::Form;
use kind::Kind;

/// An archive may hold itself.
const MOST_LAYERS: usize = 4;

pub struct Stream {
    pub bytes: Box<dyn Read + Send>,
    /// How many bytes there will be, roughly, if that is known.
    pub size: Option<u64>,
    pub form: Form,
}

impl Stream {
    /// Opens a file, or else stdin.
    pub fn open(path: Option<&Path>, options: &Options) -> Result<Self> {
        let Some(path) = path else {
            return Self::new(io::stdin(), stdin_size()).decode(None, options);
        };
        let file = File::open(path)?;
        let size = file_size(&file);
        Self::new(file, size).decode(size.map(|_| path), options)
    }

    pub fn new(bytes: impl Read + Send + 'static, size: Option<u64>) -> Self {
        Self { bytes: Box::new(bytes), size, form: Form::Text }
    }

    /// `path` has the same bytes, for a format that must seek.
    #[cfg_attr(not(feature = "formats"), expect(unused, clippy::never_loop))]
    pub fn decode(mut self, mut path: Option<&Path>, options: &Options) -> Result<Self> {
        for _ in 0..MOST_LAYERS {
            let (kind, mut head) = kind::recognise(&mut self.bytes)?;
            if let Kind::Text { mark, .. } = kind {
                head.drain(..mark);
            }
            self.bytes = Box::new(Cursor::new(head).chain(self.bytes));
            self = match kind {
                Kind::Text { encoding, mark } => {
                    // A byte order mark beats the option, and that beats a guess.
                    let named = options.encoding.filter(|_| mark == 0);
                    return Ok(match named.or(encoding.filter(|&found| found != UTF_8)) {
                        None => self,
                        other => {
                            let mut decoder = DecodeReaderBytesBuilder::new();
                            let decoder = decoder.encoding(other).bom_sniffing(false);
                            Self::new(decoder.build(self.bytes), None)
                        }
                    });
                }
                Kind::Unread { what, fix } => {
                    bail!("it is {what}; convert it first, for example with: {fix}")
                }
                #[cfg(feature = "formats")]
                Kind::Binary(format) => formats::open(format, self.bytes, path.take(), options)?,
                #[cfg(not(feature = "formats"))]
                Kind::Binary(format) => bail!(
                    "it is {format}, which this build cannot read; build numgame with its feature `formats`"
                ),
            };
            if self.form != Form::Text {
                return Ok(self);
            }
        }
        bail!("it is compressed over and over; unpack it first")
    }
}

fn file_size(file: &File) -> Option<u64> {
    let metadata = file.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

#[cfg(unix)]
fn stdin_size() -> Option<u64> {
    use std::os::fd::AsFd;
    file_size(&io::stdin().as_fd().try_clone_to_owned().ok()?.into())
}

#[cfg(not(unix))]
fn stdin_size() -> Option<u64> {
    None
}
