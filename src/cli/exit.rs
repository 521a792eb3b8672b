//! Exit codes, and the one way out.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::terminal;

/// How a run went. Of several, the greatest decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Status {
    #[default]
    Answered,
    /// A target was missed under `-e`, an answer is invalid, or an audit found a fault.
    Missed,
    Stopped,
    Failed,
    /// The output was closed before a verdict was reached.
    CutShort,
}

impl Status {
    pub const fn code(self) -> i32 {
        match self {
            Self::Answered => 0,
            Self::Missed => 1,
            Self::Failed => 2,
            Self::Stopped => 3,
            // As a shell reports SIGPIPE.
            Self::CutShort => 141,
        }
    }
}

static IS_VERDICT: AtomicBool = AtomicBool::new(false);

/// Says that 0 would mean a pass, which a run that is cut short has not earned.
pub fn code_is_a_verdict() {
    IS_VERDICT.store(true, Relaxed);
}

pub fn is_verdict() -> bool {
    IS_VERDICT.load(Relaxed)
}

/// The name of a thread whose panic means only that a file is damaged.
pub const DECODER_THREAD: &str = "decoder";

/// On any other thread a panic is a bug, and the threads that wait for that one would hang.
pub fn abort_on_panic() {
    let show = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(DECODER_THREAD) {
            show(panic);
            std::process::abort();
        }
    }));
}

/// Ends the process at once, even if another thread is waiting for input.
pub fn finish(outcome: anyhow::Result<Status>) -> ! {
    let status = outcome.unwrap_or_else(|error| {
        let kind = error.downcast_ref().map(io::Error::kind);
        match kind == Some(io::ErrorKind::BrokenPipe) {
            true if is_verdict() => Status::CutShort,
            true => Status::Answered,
            false => report(&error),
        }
    });
    terminal::count_unshown_errors();
    terminal::clear_progress();
    std::process::exit(status.code())
}

/// Shows an error, and tells what it means for the run.
pub fn report(error: &anyhow::Error) -> Status {
    terminal::complain(&format!("{error:#}"));
    let is_stop = matches!(error.downcast_ref(), Some(numgame::Error::Stopped(_)))
        || error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::OutOfMemory);
    if is_stop { Status::Stopped } else { Status::Failed }
}
