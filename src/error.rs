//! What can go wrong, in words that name the cause and the fix.

/// Why a call has no result.
///
/// Each message is one line, fit to show to a user: input that it quotes is shortened and has no
/// control characters. Variants may gain fields, so match them as `Error::Input { .. }`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number, hand or target cannot be read, or is past a limit.
    #[error("{0}")]
    #[non_exhaustive]
    Input(String),
    /// The rules contradict each other, or have no meaning for this hand or deal.
    #[error("{0}")]
    #[non_exhaustive]
    Rules(String),
    /// Fewer puzzles exist, or could be found, than were asked for.
    #[error("{0}")]
    #[non_exhaustive]
    TooFew(String),
    /// A limit came before the result was proven.
    #[error("stopped by {0}")]
    Stopped(Stop),
    /// The independent evaluator refused a witness, so it was withheld. This is a bug in numgame.
    #[error("internal error, please report it: {0}")]
    #[non_exhaustive]
    Unsound(String),
}

/// The limit that stopped a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::time`](crate::Limits::time) ran out.
    Time,
    /// The search needed more than [`Limits::memory`](crate::Limits::memory).
    Memory,
    /// [`Limits::interrupt`](crate::Limits::interrupt) was set.
    Interrupt,
}

impl std::fmt::Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit",
            Self::Memory => "the memory limit",
            Self::Interrupt => "an interrupt",
        })
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Quotes a user's text for a message: short, and safe to show at a terminal.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut quoted = String::from("`");
    for c in text.chars().take(LONGEST) {
        match c {
            '\'' | '"' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        quoted.push_str("...");
    }
    quoted + "`"
}
