//! Tells a file's format from its first bytes.

use std::io::{self, Read};

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// With its name, for a message.
    Binary(Format, &'static str),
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

const fn unread(what: &'static str, fix: &'static str) -> Kind {
    Kind::Unread { what, fix }
}

const UTF_32: Kind = unread("UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE | numgame");

/// How each kind opens. The first that fits is the one.
#[rustfmt::skip]
static OPENINGS: [(&[u8], Kind); 13] = [
    (b"\x1f\x8b", Kind::Binary(Format::Gzip, "a gzip file")),
    (b"\x28\xb5\x2f\xfd", Kind::Binary(Format::Zstd, "a zstd file")),
    (b"\x50\x2a\x4d\x18", Kind::Binary(Format::Zstd, "a zstd file")),
    (b"PAR1", Kind::Binary(Format::Parquet, "a Parquet file")),
    (b"ARROW1", Kind::Binary(Format::ArrowFile, "an Arrow file")),
    (b"\xff\xff\xff\xff", Kind::Binary(Format::ArrowStream, "an Arrow stream")),
    (b"PK\x03\x04", Kind::Binary(Format::Zip, "an xlsx workbook")),
    (b"\xd0\xcf\x11\xe0", unread("an xls workbook, or one with a password", "Save As xlsx in the spreadsheet")),
    (b"\xfd7zXZ", unread("compressed with xz", "xz -dc FILE | numgame")),
    (b"BZh", unread("compressed with bzip2", "bzip2 -dc FILE | numgame")),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
    // Listed so that all of this byte order mark is waited for.
    (b"\xef\xbb\xbf", Kind::Text),
];

/// The kind, and the bytes that were read to tell it. It reads on only while more could change the
/// answer, so a short row is not kept waiting, and a slow pipe changes nothing.
pub fn recognise(bytes: &mut dyn Read) -> io::Result<(Kind, Vec<u8>)> {
    let (mut head, mut block) = (Vec::new(), [0; 64]);
    let may_open = |head: &[u8]| {
        OPENINGS.iter().any(|(opening, _)| opening.len() > head.len() && opening.starts_with(head))
    };
    while head.len() < 2 || may_open(&head) {
        match bytes.read(&mut block) {
            Ok(0) => break,
            Ok(count) => head.extend_from_slice(&block[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    let known = OPENINGS.iter().find(|(opening, _)| head.starts_with(opening));
    Ok((known.map_or(Kind::Text, |known| known.1), head))
}
