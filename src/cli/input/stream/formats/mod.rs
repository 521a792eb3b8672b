//! The binary formats, each through its usual crate. Their rows become lines of text, so that one
//! reader knows what a row means, and holds it to its limits.

mod columnar;
mod decoder;
mod objects;
mod workbook;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;

use super::Stream;
use super::kind::Format;
use crate::input::options::Options;
use crate::input::rows::Form;
use decoder::Lines;

type Bytes = Box<dyn Read + Send>;

pub fn open(
    format: Format,
    bytes: Bytes,
    path: Option<&Path>,
    options: &Options,
) -> Result<Stream> {
    let seeking = |form, bytes, decode: fn(File, &Options, &mut Lines) -> Result<()>| {
        let (file, options) = (seekable(bytes, path)?, options.clone());
        decoded(format, form, move |lines| decode(file, &options, lines))
    };
    match format {
        Format::Gzip => Ok(unpacked(format, MultiGzDecoder::new(bytes))),
        Format::Zstd => Ok(unpacked(format, zstd::Decoder::new(bytes)?)),
        Format::Parquet => seeking(Form::Objects, bytes, columnar::parquet),
        Format::ArrowFile => seeking(Form::Objects, bytes, columnar::arrow_file),
        Format::Zip => seeking(Form::Sheet, bytes, workbook::first_sheet_with_puzzles),
        Format::ArrowStream => {
            let options = options.clone();
            let decode = move |lines: &mut Lines| columnar::arrow_stream(bytes, &options, lines);
            decoded(format, Form::Objects, decode)
        }
    }
}

/// The file itself, or a nameless copy of what comes through a pipe.
fn seekable(mut bytes: Bytes, path: Option<&Path>) -> Result<File> {
    if let Some(path) = path {
        return Ok(File::open(path)?);
    }
    let mut copy = tempfile::tempfile()
        .context("no temporary copy could be made; name the file with --input")?;
    io::copy(&mut bytes, &mut copy)?;
    copy.rewind()?;
    Ok(copy)
}

fn unpacked(format: Format, bytes: impl Read + Send + 'static) -> Stream {
    Stream::new(Blamed(format, bytes), None)
}

fn decoded(
    format: Format,
    form: Form,
    decode: impl FnOnce(&mut Lines) -> Result<()> + Send + 'static,
) -> Result<Stream> {
    let stream = unpacked(format, decoder::spawn(decode)?);
    Ok(Stream { form, ..stream })
}

/// Says of a decoder's errors what they mean.
struct Blamed<R>(Format, R);

impl<R: Read> Read for Blamed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A read that fails loses what it had unpacked, so each is short.
        let most = buffer.len().min(32 << 10);
        self.1.read(&mut buffer[..most]).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted | io::ErrorKind::Unsupported => error,
            _ => io::Error::other(format!(
                "it is {} that is damaged or cut short ({error}); fetch or write it again",
                self.0
            )),
        })
    }
}

/// An error for a file that is sound, but is not of a kind that can be read.
fn unsupported(message: String) -> anyhow::Error {
    io::Error::new(io::ErrorKind::Unsupported, message).into()
}
