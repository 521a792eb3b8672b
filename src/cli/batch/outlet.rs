//! What one piece's work has of the batch: a place for its output, and a share of the memory.

use std::sync::mpsc::SyncSender;

use parking_lot::{RwLock, RwLockReadGuard};

use crate::cli::exit::Trouble;
use crate::cli::output;

/// Shared by the threads that are searching, or held by one that needs all of the memory.
static MEMORY: RwLock<()> = RwLock::new(());

/// What some rows have produced.
#[derive(Default)]
pub struct Output {
    pub text: Vec<u8>,
    /// Each with its place.
    pub troubles: Vec<(String, Trouble)>,
}

impl Output {
    pub(super) fn write(&mut self) {
        self.troubles.drain(..).for_each(|(place, trouble)| trouble.report(&place));
        output::print(&self.text);
        self.text.clear();
    }
}

/// What it still holds when it is dropped is written then.
pub struct Outlet {
    pub output: Output,
    /// Pieces are numbered from 0, in the order of the input.
    pub number: usize,
    /// The way to the thread that writes, unless that is this one.
    writer: Option<SyncSender<Output>>,
    share: RwLockReadGuard<'static, ()>,
}

impl Outlet {
    pub fn new(number: usize, writer: Option<SyncSender<Output>>) -> Self {
        Self { output: Output::default(), number, writer, share: MEMORY.read() }
    }

    /// Lets the output so far be written, as soon as all before it is.
    pub fn flush(&mut self) {
        let output = &mut self.output;
        match &self.writer {
            _ if output.text.is_empty() && output.troubles.is_empty() => {}
            None => output.write(),
            // The piece that this one waits for may want every share.
            Some(writer) => RwLockReadGuard::unlocked(&mut self.share, || {
                writer.send(std::mem::take(output)).expect("the writer outlasts the workers")
            }),
        }
    }

    /// Runs `work` while no other piece is searched; `None` if none ever was.
    pub fn alone<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        self.writer.as_ref()?;
        RwLockReadGuard::unlocked(&mut self.share, || {
            let _all = MEMORY.write();
            Some(work())
        })
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        self.flush();
    }
}
