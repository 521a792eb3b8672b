//! Tells a file's format and encoding from its first bytes.

use std::fmt;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy)]
pub enum Kind {
    Text {
        encoding: Option<&'static Encoding>,
        /// The length of its byte order mark.
        mark: usize,
    },
    Binary(Format),
    /// A format that is known only so that it can be named.
    Unread {
        what: &'static str,
        fix: &'static str,
    },
}

#[derive(Clone, Copy)]
pub enum Format {
    Gzip,
    Zstd,
    Parquet,
    ArrowFile,
    ArrowStream,
    Zip,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Gzip => "a gzip file",
            Self::Zstd => "a zstd file",
            Self::Parquet => "a Parquet file",
            Self::ArrowFile => "an Arrow file",
            Self::ArrowStream => "an Arrow stream",
            Self::Zip => "an xlsx workbook",
        })
    }
}

const fn marked(encoding: &'static Encoding, mark: usize) -> Kind {
    let encoding = Some(encoding);
    Kind::Text { encoding, mark }
}

const fn unread(what: &'static str, fix: &'static str) -> Kind {
    Kind::Unread { what, fix }
}

const UTF_32: Kind = unread("UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE | numgame");

/// How each kind opens. The first that fits is the one.
#[rustfmt::skip]
static OPENINGS: [(&[u8], Kind); 15] = [
    (b"\x1f\x8b", Kind::Binary(Format::Gzip)),
    (b"\x28\xb5\x2f\xfd", Kind::Binary(Format::Zstd)),
    (b"\x50\x2a\x4d\x18", Kind::Binary(Format::Zstd)),
    (b"PAR1", Kind::Binary(Format::Parquet)),
    (b"ARROW1", Kind::Binary(Format::ArrowFile)),
    (b"\xff\xff\xff\xff", Kind::Binary(Format::ArrowStream)),
    (b"PK\x03\x04", Kind::Binary(Format::Zip)),
    (b"\xd0\xcf\x11\xe0", unread("an xls workbook, or one with a password", "Save As xlsx in the spreadsheet")),
    (b"\xfd7zXZ", unread("compressed with xz", "xz -dc FILE | numgame")),
    (b"BZh", unread("compressed with bzip2", "bzip2 -dc FILE | numgame")),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
    (b"\xff\xfe", marked(UTF_16LE, 2)),
    (b"\xfe\xff", marked(UTF_16BE, 2)),
    (b"\xef\xbb\xbf", marked(UTF_8, 3)),
];

/// The kind, and the bytes that were read to tell it. It reads on only while more could change the
/// answer, so a short row is not kept waiting, and a slow pipe changes nothing.
pub fn recognise(bytes: &mut dyn Read) -> io::Result<(Kind, Vec<u8>)> {
    let (mut head, mut block) = (Vec::new(), [0; 64]);
    while is_undecided(&head) {
        match bytes.read(&mut block) {
            Ok(0) => break,
            Ok(count) => head.extend_from_slice(&block[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    let known = OPENINGS.iter().find(|(opening, _)| head.starts_with(opening));
    let encoding = match head[..] {
        [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, ..] => Some(UTF_16BE),
        _ => None,
    };
    Ok((known.map_or(Kind::Text { encoding, mark: 0 }, |known| known.1), head))
}

fn is_undecided(head: &[u8]) -> bool {
    let may_open = |opening: &[u8]| opening.len() > head.len() && opening.starts_with(head);
    matches!(head, [_] | [0, _] | [_, 0] | [_, 0, _])
        || OPENINGS.iter().any(|known| may_open(known.0))
}
