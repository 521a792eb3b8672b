//! Turns any file into UTF-8 text: unpacked, decoded, and for a binary format, written out as lines.

#[cfg(feature = "formats")]
mod binary;
mod kind;

use std::fs::File;
use std::io::{Cursor, Read};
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
/// Unicode keeps this code point for such use within a program.
pub const UNSURE: char = '\u{fdd0}';

pub type Bytes = Box<dyn Read + Send>;
/// A workbook gives one for each sheet, and any other file just one.
pub type Streams = Box<dyn Iterator<Item = Result<Stream>> + Send>;

pub struct Stream {
    pub bytes: Bytes,
    pub form: Form,
    /// Its name, if it is one of several.
    pub sheet: Option<String>,
}

/// What a file's rows have been written out as.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Text as it was saved, with its size if that is known.
    Text(Option<u64>),
    /// Text from another encoding, in which U+FFFD stands for bytes that were not valid.
    Converted,
    /// A JSON object a line.
    Objects,
    /// A line for each row of a sheet.
    Sheet,
}

/// Opens a file, or stdin for `-`.
pub fn file(path: &Path, options: &Options) -> Result<Streams> {
    let handle = if path == Path::new("-") { Handle::stdin()? } else { Handle::from_path(path)? };
    let file = handle.as_file();
    let mut seekable = None;
    if file.metadata()?.is_file() {
        ensure!(
            Handle::stdout().ok().as_ref() != Some(&handle),
            "it is also the output; write the results to another file"
        );
        seekable = Some(file.try_clone()?);
    }
    bytes(Box::new(file.try_clone()?), seekable, options)
}

/// `file` has the same bytes, for a format that must seek.
#[cfg_attr(not(feature = "formats"), expect(unused, clippy::never_loop))]
pub fn bytes(mut bytes: Bytes, mut file: Option<File>, options: &Options) -> Result<Streams> {
    for _ in 0..MOST_LAYERS {
        let mut head = Vec::new();
        let (kind, name) = kind::recognise(&mut bytes, &mut head)?;
        let (encoding, mark) =
            Encoding::for_bom(&head).unwrap_or((options.encoding.unwrap_or(UTF_8), 0));
        bytes = Box::new(Cursor::new(head.split_off(mark)).chain(bytes));
        match kind {
            Kind::Text if encoding == UTF_8 => {
                let size = file.and_then(|file| Some(file.metadata().ok()?.len()));
                return Ok(only(bytes, Form::Text(size)));
            }
            Kind::Text => {
                let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes);
                return Ok(only(Box::new(text), Form::Converted));
            }
            Kind::Unread(fix) => bail!("it is {name}; convert it first, for example with: {fix}"),
            #[cfg(feature = "formats")]
            Kind::Zip => return binary::sheets(bytes, file, options),
            #[cfg(feature = "formats")]
            _ => bytes = binary::text(kind, name, bytes, file.take(), options)?,
            #[cfg(not(feature = "formats"))]
            _ => bail!(
                "it is {name}, which this build cannot read; build numgame with its feature `formats`"
            ),
        }
        if !matches!(kind, Kind::Gzip | Kind::Zstd) {
            return Ok(only(bytes, Form::Objects));
        }
    }
    bail!("it is compressed over and over; unpack it first")
}

fn only(bytes: Bytes, form: Form) -> Streams {
    Box::new(std::iter::once(Ok(Stream { bytes, form, sheet: None })))
}
