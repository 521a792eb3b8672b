//! Turns any file into UTF-8 text: unpacked, decoded, and for a binary format, written out as lines.

#[cfg(feature = "formats")]
mod binary;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use super::Options;
use Kind::{ArrowFile, ArrowStream, Gzip, Parquet, Text, Unread, Zip, Zstd};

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

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Gzip,
    Zstd,
    Parquet,
    ArrowFile,
    ArrowStream,
    Zip,
    /// A format that is known only so that it can be named, with a way to convert it.
    Unread(&'static str),
}

const UTF_32: Kind = Unread("iconv -f UTF-32 -t UTF-8 FILE | numgame");

/// How each kind opens, and its name for a message. The first that fits is the one.
#[rustfmt::skip]
static OPENINGS: [(&[u8], Kind, &str); 14] = [
    (b"\x1f\x8b", Gzip, "a gzip file"),
    (b"\x28\xb5\x2f\xfd", Zstd, "a zstd file"),
    (b"\x50\x2a\x4d\x18", Zstd, "a zstd file"),
    (b"PAR1", Parquet, "a Parquet file"),
    (b"ARROW1", ArrowFile, "an Arrow file"),
    (b"\xff\xff\xff\xff", ArrowStream, "an Arrow stream"),
    (b"PK\x03\x04", Zip, "an xlsx workbook"),
    (b"\xd0\xcf\x11\xe0", Unread("Save As xlsx in the spreadsheet"), "an xls workbook, or one with a password"),
    (b"\xfd7zXZ", Unread("xz -dc FILE | numgame"), "compressed with xz"),
    (b"BZh", Unread("bzip2 -dc FILE | numgame"), "compressed with bzip2"),
    (b"\xff\xfe\0\0", UTF_32, "UTF-32 text"),
    (b"\0\0\xfe\xff", UTF_32, "UTF-32 text"),
    // These are listed so that all of a byte order mark is waited for.
    (b"\xef\xbb\xbf", Text, "UTF-8 text"),
    (b"\xfe\xff", Text, "UTF-16 text"),
];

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
        let (kind, name) = recognise(&mut bytes, &mut head)?;
        let (encoding, mark) =
            Encoding::for_bom(&head).unwrap_or((options.encoding.unwrap_or(UTF_8), 0));
        bytes = Box::new(Cursor::new(head.split_off(mark)).chain(bytes));
        match kind {
            Text if encoding == UTF_8 => {
                let size = file.and_then(|file| Some(file.metadata().ok()?.len()));
                return Ok(only(bytes, Form::Text(size)));
            }
            Text => {
                let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes);
                return Ok(only(Box::new(text), Form::Converted));
            }
            Unread(fix) => bail!("it is {name}; convert it first, for example with: {fix}"),
            #[cfg(feature = "formats")]
            Zip => return binary::sheets(bytes, file, options),
            #[cfg(feature = "formats")]
            _ => bytes = binary::text(kind, name, bytes, file.take(), options)?,
            #[cfg(not(feature = "formats"))]
            _ => bail!(
                "it is {name}, which this build cannot read; build numgame with its feature `formats`"
            ),
        }
        if !matches!(kind, Gzip | Zstd) {
            return Ok(only(bytes, Form::Objects));
        }
    }
    bail!("it is compressed over and over; unpack it first")
}

/// Tells a file's kind and its name from its first bytes.
///
/// It reads into `head` only while more could change the answer, so a short
/// row is not kept waiting, and a slow pipe changes nothing.
fn recognise(bytes: &mut dyn Read, head: &mut Vec<u8>) -> Result<(Kind, &'static str)> {
    for (opening, kind, name) in OPENINGS {
        while opening.len() > head.len() && opening.starts_with(head) {
            if bytes.take(1).read_to_end(head)? == 0 {
                break;
            }
        }
        if head.starts_with(opening) {
            return Ok((kind, name));
        }
    }
    Ok((Text, "text"))
}

fn only(bytes: Bytes, form: Form) -> Streams {
    Box::new(std::iter::once(Ok(Stream { bytes, form, sheet: None })))
}
