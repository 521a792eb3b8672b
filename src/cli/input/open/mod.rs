//! Turns any file into UTF-8 text: unpacked, decoded, and for a binary format, written out as lines.

#[cfg(feature = "formats")]
mod binary;
mod kind;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use super::Options;
use kind::Kind;

/// An archive may hold itself.
const MOST_LAYERS: usize = 4;

/// The characters that would end a sheet's cell or row, and the ones that take their place in a
/// cell. XML cannot hold those, so no workbook does.
pub const SHEET_ESCAPES: [(&str, &str); 3] = [("\t", "\x1f"), ("\n", "\x1e"), ("\r", "\x1d")];
/// Opens a stored value that may be carried but not read: a rounded float, or a bare formula.
pub const UNSURE: char = '\x1c';

type Bytes = Box<dyn Read + Send>;
/// A workbook gives one for each sheet, and any other file just one.
pub type Streams = Box<dyn Iterator<Item = Result<Stream>> + Send>;

pub struct Stream {
    pub bytes: Bytes,
    pub form: Form,
    /// How many bytes there will be, roughly, if that is known.
    pub size: Option<u64>,
    /// Whether it came from another encoding, so that U+FFFD stands for bytes that were not valid.
    pub is_transcoded: bool,
    /// Its name, if it is one of several.
    pub sheet: Option<String>,
}

/// What a file's rows have been written out as.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Text, as it was saved.
    Text,
    /// A JSON object a line.
    Objects,
    /// A line for each row of a sheet.
    #[cfg_attr(not(feature = "formats"), expect(dead_code))]
    Sheet,
}

impl Stream {
    fn new(bytes: impl Read + Send + 'static, form: Form) -> Self {
        Self { bytes: Box::new(bytes), form, size: None, is_transcoded: false, sheet: None }
    }
}

/// Opens a file, or stdin for `-`.
pub fn file(path: &Path, options: &Options) -> Result<Streams> {
    let is_stdin = path == Path::new("-");
    let handle = if is_stdin { Handle::stdin()? } else { Handle::from_path(path)? };
    let metadata = handle.as_file().metadata()?;
    let size = metadata.is_file().then_some(metadata.len());
    ensure!(
        size.is_none() || Handle::stdout().ok().as_ref() != Some(&handle),
        "it is also the output; write the results to another file"
    );
    if is_stdin {
        return bytes(Box::new(io::stdin()), size, None, options);
    }
    let file = handle.as_file().try_clone()?;
    let seekable = size.map(|_| file.try_clone()).transpose()?;
    bytes(Box::new(file), size, seekable, options)
}

/// `file` has the same bytes, for a format that must seek.
#[cfg_attr(not(feature = "formats"), expect(unused, clippy::never_loop))]
pub fn bytes(
    mut bytes: Bytes,
    mut size: Option<u64>,
    mut file: Option<File>,
    options: &Options,
) -> Result<Streams> {
    for _ in 0..MOST_LAYERS {
        let (kind, head) = kind::recognise(&mut bytes)?;
        let (format, what) = match kind {
            Kind::Text => return Ok(only(text(head, bytes, size, options))),
            Kind::Binary(format, what) => (format, what),
            Kind::Unread { what, fix } => {
                bail!("it is {what}; convert it first, for example with: {fix}")
            }
        };
        #[cfg(not(feature = "formats"))]
        bail!(
            "it is {what}, which this build cannot read; build numgame with its feature `formats`"
        );
        #[cfg(feature = "formats")]
        match binary::open(format, what, Cursor::new(head).chain(bytes), file.take(), options)? {
            binary::Opened::Unpacked(inner) => (bytes, size) = (inner, None),
            binary::Opened::Rows(streams) => return Ok(streams),
        }
    }
    bail!("it is compressed over and over; unpack it first")
}

/// A byte order mark says what the encoding is, or else the option does.
fn text(head: Vec<u8>, rest: Bytes, size: Option<u64>, options: &Options) -> Stream {
    let (encoding, mark) =
        Encoding::for_bom(&head).unwrap_or((options.encoding.unwrap_or(UTF_8), 0));
    let bytes = Cursor::new(head[mark..].to_vec()).chain(rest);
    if encoding == UTF_8 {
        return Stream { size, ..Stream::new(bytes, Form::Text) };
    }
    let decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes);
    Stream { is_transcoded: true, ..Stream::new(decoded, Form::Text) }
}

fn only(stream: Stream) -> Streams {
    Box::new(std::iter::once(Ok(stream)))
}
