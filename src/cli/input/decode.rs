//! Opens the input as UTF-8, and names the binary formats that it cannot read.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Magic bytes, the format, and how to get text out of it.
const BINARY_FORMATS: [(&[u8], &str, &str); 11] = [
    (
        b"PAR1",
        "a Parquet file",
        "duckdb -csv -c \"from 'FILE'\" | numgame",
    ),
    (
        b"ARROW1",
        "an Arrow file",
        "pandas.read_feather(FILE).to_csv(...)",
    ),
    (
        b"\xff\xff\xff\xff",
        "an Arrow stream",
        "datasets.Dataset.from_file(FILE).to_json(...)",
    ),
    (
        b"PK\x03\x04",
        "an xlsx workbook or a zip archive",
        "Save As CSV in the spreadsheet, or unzip -p FILE | numgame",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an xls workbook",
        "Save As CSV in the spreadsheet",
    ),
    (
        b"\x1f\x8b",
        "compressed with gzip",
        "gzip -dc FILE | numgame",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "compressed with zstd",
        "zstd -dc FILE | numgame",
    ),
    (b"\xfd7zXZ", "compressed with xz", "xz -dc FILE | numgame"),
    (b"BZh", "compressed with bzip2", "bzip2 -dc FILE | numgame"),
    (
        b"\xff\xfe\0\0",
        "UTF-32 text",
        "iconv -f UTF-32 -t UTF-8 FILE | numgame",
    ),
    (
        b"\0\0\xfe\xff",
        "UTF-32 text",
        "iconv -f UTF-32 -t UTF-8 FILE | numgame",
    ),
];

pub struct Stream {
    pub bytes: Box<dyn Read + Send>,
    /// How many bytes there will be, roughly, if that is known.
    pub size: Option<u64>,
    is_stdin: bool,
}

impl Stream {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self {
                is_stdin: true,
                ..Self::decode(io::stdin(), stdin_size())?
            });
        };
        let file = File::open(path)?;
        let size = file_size(&file);
        Self::decode(file, size)
    }

    pub fn decode(mut raw: impl Read + Send + 'static, size: Option<u64>) -> Result<Self> {
        // A row that has ended must be answered, however short it is.
        let mut head = Vec::new();
        while head.len() < 6 && !head.contains(&b'\n') {
            let mut block = [0; 64];
            match raw.read(&mut block)? {
                0 => break,
                count => head.extend_from_slice(&block[..count]),
            }
        }
        if let Some((_, format, fix)) = BINARY_FORMATS
            .iter()
            .find(|(magic, ..)| head.starts_with(magic))
        {
            bail!("it is {format}; convert it first, for example with: {fix}");
        }
        let (encoding, mark) = match (Encoding::for_bom(&head), &head[..]) {
            (Some((encoding, length)), _) => (Some(encoding), length),
            (None, [1..=255, 0, _, 0, ..]) => (Some(UTF_16LE), 0),
            (None, [0, 1..=255, 0, ..]) => (Some(UTF_16BE), 0),
            _ => (None, 0),
        };
        let raw = Cursor::new(head.split_off(mark)).chain(raw);
        Ok(
            match encoding.filter(|encoding| !encoding.is_ascii_compatible()) {
                None => Self {
                    bytes: Box::new(raw),
                    size,
                    is_stdin: false,
                },
                wide => {
                    let bytes = Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(raw));
                    Self {
                        bytes,
                        size: size.map(|size| size / 2),
                        is_stdin: false,
                    }
                }
            },
        )
    }

    /// Whether the sender has gone quiet, and may be waiting for an answer.
    pub fn has_paused(&self) -> bool {
        self.is_stdin && self.size.is_none() && stdin_is_quiet()
    }
}

/// A row as text. One that is not UTF-8 was most likely saved by a Windows program.
pub fn text(row: &[u8]) -> Cow<'_, str> {
    str::from_utf8(row).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(row).0,
        Cow::from,
    )
}

fn file_size(file: &File) -> Option<u64> {
    file.metadata()
        .ok()
        .filter(|metadata| metadata.is_file())
        .map(|metadata| metadata.len())
}

#[cfg(unix)]
fn stdin_size() -> Option<u64> {
    use std::os::fd::AsFd;
    file_size(&io::stdin().as_fd().try_clone_to_owned().ok()?.into())
}

#[cfg(unix)]
fn stdin_is_quiet() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let wait = Timespec {
        tv_sec: 0,
        tv_nsec: 200_000_000,
    };
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&wait)) == Ok(0)
}

#[cfg(not(unix))]
fn stdin_size() -> Option<u64> {
    None
}

#[cfg(not(unix))]
fn stdin_is_quiet() -> bool {
    false
}
