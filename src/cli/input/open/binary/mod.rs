//! The binary formats, each through its usual crate. Their rows become lines of text, so that one
//! reader knows what a row means, and holds it to its limits.

mod arrow;
mod objects;
mod parquet;
mod workbook;

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, PipeReader, PipeWriter, Read, Seek};
use std::thread::{Builder, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::bufread::GzDecoder;
use itertools::Itertools;

use super::{Bytes, Kind, Options};
use crate::cli::exit::DECODER_THREAD;
pub use workbook::sheets;

/// Decoders recurse as deep as a file's schema is nested.
const STACK_BYTES: usize = 32 << 20;

/// What the reader of a format works with.
struct Decoder {
    options: Options,
    /// How many bytes it may hold.
    memory: u64,
    /// The plain names of the fields, at any depth, whose floats must be exact.
    exact: Vec<String>,
    /// Writing fails once nobody reads.
    out: PipeWriter,
}

/// What an archive holds, or the rows of Parquet or Arrow as JSON Lines.
pub(super) fn text(
    kind: Kind,
    name: &'static str,
    bytes: Bytes,
    file: Option<File>,
    options: &Options,
) -> Result<Bytes> {
    spawn(name, options, move |decoder| match kind {
        Kind::Parquet => parquet::read(seekable(bytes, file)?, decoder),
        Kind::ArrowFile => arrow::file(seekable(bytes, file)?, decoder),
        Kind::ArrowStream => arrow::stream(bytes, decoder),
        _ => unpack(kind, bytes, decoder),
    })
}

/// The text that `decode` writes on a thread of its own, and then its error, if it has one.
/// `name` is the format's.
fn spawn(
    name: &'static str,
    options: &Options,
    decode: impl FnOnce(&mut Decoder) -> Result<()> + Send + 'static,
) -> Result<Bytes> {
    let (text, out) = io::pipe()?;
    let mut decoder =
        Decoder { options: options.clone(), memory: options.memory(), exact: Vec::new(), out };
    let builder = Builder::new().name(DECODER_THREAD.into()).stack_size(STACK_BYTES);
    let thread = builder.spawn(move || decode(&mut decoder))?;
    Ok(Box::new(Decoded { name, text, thread: Some(thread) }))
}

struct Decoded {
    name: &'static str,
    text: PipeReader,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        if let Some(thread) = self.thread.take_if(|_| count == 0) {
            // The crates for these formats assert much of what a file says.
            thread
                .join()
                .unwrap_or(Err(anyhow!("its parts contradict each other")))
                .map_err(|error| blame(self.name, error))?;
        }
        Ok(count)
    }
}

/// Any error but those of [`unsupported`] and [`too_large`] means damage.
fn blame(name: &str, error: anyhow::Error) -> io::Error {
    match error.downcast_ref().map(io::Error::kind) {
        Some(kind @ (ErrorKind::Unsupported | ErrorKind::OutOfMemory)) => {
            io::Error::new(kind, error.to_string())
        }
        _ => io::Error::other(format!(
            "it is {name} that is damaged or cut short ({error}); fetch or write it again"
        )),
    }
}

/// The error for a file that is sound, but is not of a kind that can be read.
fn unsupported(message: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, message)
}

/// The error for a file with a `part` that cannot be read a little at a time.
fn too_large(part: &str) -> io::Error {
    let message = format!(
        "stopped by the memory limit, since {part} must be held whole; raise --memory-limit"
    );
    io::Error::new(ErrorKind::OutOfMemory, message)
}

/// The file itself, or a nameless copy of what comes through a pipe.
fn seekable(mut bytes: Bytes, file: Option<File>) -> Result<File> {
    if let Some(file) = file {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()
        .context(unsupported("no temporary copy could be made; name the file with --input"))?;
    io::copy(&mut bytes, &mut copy)?;
    Ok(copy)
}

/// Archives may have been joined end to end, and padded with zeros.
fn unpack(kind: Kind, bytes: Bytes, decoder: &mut Decoder) -> Result<()> {
    let bytes = &mut BufReader::new(bytes);
    while has_more_after_zeros(bytes)? {
        if let Kind::Gzip = kind {
            io::copy(&mut GzDecoder::new(&mut *bytes), &mut decoder.out)?;
            continue;
        }
        let mut frame = zstd::Decoder::with_buffer(&mut *bytes)?.single_frame();
        frame.window_log_max(decoder.memory.max(1).ilog2().clamp(27, 31))?;
        if let Err(error) = io::copy(&mut frame, &mut decoder.out) {
            ensure!(!error.to_string().contains("too much memory"), too_large("its window"));
            return Err(error.into());
        }
    }
    Ok(())
}

fn has_more_after_zeros(bytes: &mut impl BufRead) -> Result<bool> {
    while bytes.fill_buf()?.starts_with(&[0]) {
        bytes.consume(1);
    }
    Ok(!bytes.fill_buf()?.is_empty())
}

/// Of files that were joined, only the last one's index is found, and it points into the first.
/// Their seam then lies within as many bytes as that index leaves unused.
fn refuse_joined<const N: usize>(mut file: &File, seam: &[u8; N], used: i64) -> Result<()> {
    file.rewind()?;
    let unused = file.metadata()?.len().saturating_sub(used as u64);
    let bytes = BufReader::new(file.take(unused + N as u64)).bytes();
    ensure!(
        !bytes.process_results(|bytes| bytes.array_windows().contains(seam))?,
        unsupported(
            "it is several files joined end to end; name them all instead, as in --input part-*"
        )
    );
    Ok(())
}
