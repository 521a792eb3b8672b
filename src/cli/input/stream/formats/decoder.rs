//! Runs a decoder on a thread of its own, so that not even its panic costs the rows before it.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::sync::Once;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{panic, thread};

use anyhow::Result;

type Chunk = io::Result<Vec<u8>>;

const CHUNK_BYTES: usize = 256 << 10;
/// Decoders recurse as deep as a file's schema is nested.
const STACK_BYTES: usize = 64 << 20;

thread_local! {
    /// Set on a decoder's thread.
    static ON_PANIC: Cell<Option<SyncSender<Chunk>>> = const { Cell::new(None) };
}

/// Where a decoder writes.
pub struct Lines {
    pub text: Vec<u8>,
    sender: SyncSender<Chunk>,
}

impl Lines {
    /// Ends a row. Fails if nobody reads them any more.
    #[inline]
    pub fn end_line(&mut self) -> Result<()> {
        self.text.push(b'\n');
        match self.text.len() < CHUNK_BYTES {
            true => Ok(()),
            false => self.flush(),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        let next = Vec::with_capacity(self.text.len().min(2 * CHUNK_BYTES));
        Ok(self.sender.send(Ok(std::mem::replace(&mut self.text, next)))?)
    }
}

/// The text that `decode` writes, and then its error, if it has one.
pub fn spawn(
    decode: impl FnOnce(&mut Lines) -> Result<()> + Send + 'static,
) -> io::Result<impl Read + Send> {
    static HOOK: Once = Once::new();
    HOOK.call_once(report_decoders_panics);
    let (sender, chunks) = sync_channel(2);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        ON_PANIC.set(Some(sender.clone()));
        let mut lines = Lines { text: Vec::new(), sender };
        let outcome = decode(&mut lines);
        if let Err(error) = lines.flush().and(outcome) {
            let error = error.downcast().unwrap_or_else(io::Error::other);
            // If nobody is left to tell, the rows were not wanted.
            let _ = lines.sender.send(Err(error));
        }
        ON_PANIC.take();
    })?;
    let current = Cursor::default();
    Ok(Received { chunks, current })
}

/// The crates for these formats assert much of what a file says. A panic aborts the process once its
/// hook returns, so on a decoder's thread the hook reports it as an error, and never does.
fn report_decoders_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let Some(sender) = ON_PANIC.take() else {
            return usual(panic);
        };
        let _ = sender.send(Err(io::Error::other("its parts contradict each other")));
        loop {
            thread::park();
        }
    }));
}

struct Received {
    chunks: Receiver<Chunk>,
    current: Cursor<Vec<u8>>,
}

impl Read for Received {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            let Ok(chunk) = self.chunks.recv() else {
                return Ok(0);
            };
            self.current = Cursor::new(chunk?);
        }
        self.current.read(buffer)
    }
}
