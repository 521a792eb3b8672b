//! Tells a file's format from its first bytes.

use std::io::{self, Read};

use Kind::{ArrowFile, ArrowStream, Gzip, Parquet, Text, Unread, Zip, Zstd};

#[derive(Clone, Copy)]
pub enum Kind {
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

/// The kind and its name. It reads into `head` only while more could change the answer, so a short
/// row is not kept waiting, and a slow pipe changes nothing.
pub fn recognise(bytes: &mut dyn Read, head: &mut Vec<u8>) -> io::Result<(Kind, &'static str)> {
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
