//! Exit codes, and the one way out.

use std::io;

use crate::output::terminal;

/// How a run went. Of several, the greatest decides the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Status {
    #[default]
    Answered,
    /// A target was missed under `-e`, or an answer is invalid.
    Missed,
    Stopped,
    Failed,
}

impl Status {
    pub const fn code(self) -> i32 {
        match self {
            Self::Answered => 0,
            Self::Missed => 1,
            Self::Failed => 2,
            Self::Stopped => 3,
        }
    }
}

/// Ends the process at once, even if another thread is waiting for input.
pub fn finish(outcome: anyhow::Result<Status>) -> ! {
    let status = outcome.unwrap_or_else(|error| {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Answered;
        }
        terminal::complain(&format!("{error:#}"));
        match error.downcast_ref() {
            Some(numgame::Error::Stopped(_)) => Status::Stopped,
            _ => Status::Failed,
        }
    });
    terminal::clear_progress();
    std::process::exit(status.code())
}
