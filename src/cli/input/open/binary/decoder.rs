//! Runs a decoder on a thread of its own, and says what its errors mean.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read};
use std::thread::{Builder, JoinHandle};

use anyhow::{Result, anyhow};

use super::{Bytes, Options};
use crate::cli::exit::DECODER_THREAD;

/// Decoders recurse as deep as a file's schema is nested.
const STACK_BYTES: usize = 32 << 20;

/// What the reader of a format works with.
pub struct Decoder {
    pub options: Options,
    /// How many bytes it may hold.
    pub memory: u64,
    /// The plain names of the fields, at any depth, whose floats must be exact.
    pub exact: Vec<String>,
    /// Writing fails once nobody reads.
    pub out: PipeWriter,
}

/// The text that `decode` writes, and then its error, if it has one. `name` is the format's.
pub fn spawn(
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
pub fn blame(name: &str, error: anyhow::Error) -> io::Error {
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
pub fn unsupported(message: &str) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, message)
}

/// The error for a file with a `part` that cannot be read a little at a time.
pub fn too_large(part: &str) -> io::Error {
    let message = format!(
        "stopped by the memory limit, since {part} must be held whole; raise --memory-limit"
    );
    io::Error::new(ErrorKind::OutOfMemory, message)
}
