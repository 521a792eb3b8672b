//! Runs a decoder on a thread of its own, and says what its errors mean.

use std::io::{self, BufWriter, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use crate::exit::DECODER_THREAD;
use crate::input::open::Bytes;

/// Decoders recurse as deep as a file's schema is nested.
const STACK_BYTES: usize = 32 << 20;

/// Where a decoder writes. Writing fails once nobody reads.
pub type Out = BufWriter<PipeWriter>;

/// The text that `decode` writes, and then its error, if it has one. `what` names the format.
pub fn spawn(
    what: &'static str,
    decode: impl FnOnce(&mut Out) -> Result<()> + Send + 'static,
) -> io::Result<Bytes> {
    let (text, writer) = io::pipe()?;
    let builder = thread::Builder::new().name(DECODER_THREAD.into()).stack_size(STACK_BYTES);
    let thread = builder.spawn(move || {
        let mut out = BufWriter::with_capacity(64 << 10, writer);
        decode(&mut out)?;
        Ok(out.flush()?)
    })?;
    Ok(Box::new(Decoded { what, text, thread: Some(thread) }))
}

struct Decoded {
    what: &'static str,
    text: PipeReader,
    thread: Option<JoinHandle<Result<()>>>,
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.text.read(buffer)?;
        if let Some(thread) = self.thread.take_if(|_| count == 0) {
            // The crates for these formats assert much of what a file says.
            let outcome = thread.join().unwrap_or(Err(anyhow!("its parts contradict each other")));
            outcome.map_err(|error| blame(self.what, error))?;
        }
        Ok(count)
    }
}

/// Any error but those of [`unsupported`] and [`too_large`] means damage.
pub fn blame(what: &str, error: anyhow::Error) -> io::Error {
    match error.downcast_ref().map(io::Error::kind) {
        Some(kind @ (ErrorKind::Unsupported | ErrorKind::OutOfMemory)) => {
            io::Error::new(kind, error.to_string())
        }
        _ => io::Error::other(format!(
            "it is {what} that is damaged or cut short ({error}); fetch or write it again"
        )),
    }
}

/// The error for a file that is sound, but is not of a kind that can be read.
pub fn unsupported(message: impl Into<String>) -> anyhow::Error {
    io::Error::new(ErrorKind::Unsupported, message.into()).into()
}

/// The error for a file with a `part` that cannot be read a little at a time.
pub fn too_large(part: &str) -> anyhow::Error {
    let message = format!(
        "stopped by the memory limit, since {part} must be held whole; raise --memory-limit"
    );
    io::Error::new(ErrorKind::OutOfMemory, message).into()
}
