//! How a run went, and the one way out.

use std::io::{self, ErrorKind};
use std::{panic, process, thread};

use numgame::Error;
use parking_lot::Mutex;

use crate::cli::{remarks, terminal};

/// Of several, the greatest decides the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered,
    /// A target was missed under `-e`, an answer is invalid, or an audit found a fault.
    Missed,
    Stopped,
    Failed,
}

static STATUS: Mutex<Status> = Mutex::new(Status::Answered);

/// Whether 0 would mean a pass, which a run that is cut short has not earned.
pub static IS_VERDICT: Mutex<bool> = Mutex::new(false);

pub const STOPPED_CODE: i32 = 3;

pub fn raise(status: Status) {
    let mut worst = STATUS.lock();
    *worst = status.max(*worst);
}

/// Why a row has no result, or only part of one.
pub struct Trouble {
    pub cause: String,
    /// Whether it met a limit. If not, the row is bad.
    pub is_stop: bool,
}

impl Trouble {
    /// The row's `status`.
    pub fn word(&self) -> &'static str {
        if self.is_stop { "stopped" } else { "error" }
    }

    pub fn report(&self, place: &str) {
        if self.is_stop {
            raise(Status::Stopped);
            terminal::note(place.to_owned() + &self.cause);
        } else {
            raise(Status::Failed);
            remarks::complain_of_row(place, &self.cause);
        }
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self { cause: error.to_string(), is_stop: matches!(error, Error::Stopped(_)) }
    }
}

impl From<&str> for Trouble {
    fn from(cause: &str) -> Self {
        Self { cause: cause.into(), is_stop: false }
    }
}

/// Shows an error that is no single row's.
pub fn report(error: &anyhow::Error) {
    terminal::complain(format!("{error:#}"));
    raise(if is_stop(error) { Status::Stopped } else { Status::Failed });
}

pub fn is_stop(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::Stopped(_))) || is_io(error, ErrorKind::OutOfMemory)
}

fn is_io(error: &anyhow::Error, kind: ErrorKind) -> bool {
    error.downcast_ref().map(io::Error::kind) == Some(kind)
}

/// Ends the process at once, even if another thread is waiting for input.
pub fn finish(outcome: anyhow::Result<()>) -> ! {
    terminal::clear_progress();
    if outcome.as_ref().is_err_and(|error| is_io(error, ErrorKind::BrokenPipe)) {
        // As a shell reports SIGPIPE.
        process::exit(if *IS_VERDICT.lock() { 141 } else { 0 });
    }
    remarks::print();
    outcome.unwrap_or_else(|error| report(&error));
    process::exit(match *STATUS.lock() {
        Status::Answered => 0,
        Status::Missed => 1,
        Status::Failed => 2,
        Status::Stopped => STOPPED_CODE,
    })
}

/// The name of a thread whose panic means only that a file is damaged.
pub const DECODER_THREAD: &str = "decoder";

/// On any other thread a panic is a bug, and the threads that wait for that one would hang.
pub fn abort_on_panic() {
    let show = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().name() != Some(DECODER_THREAD) {
            show(panic);
            process::abort();
        }
    }));
}
