//! What can go wrong, in words that name the cause and the fix.

use derive_more::{Display, From};

/// Why a call has no result.
///
/// Each message is one line, fit to show to a user: input that it quotes is shortened and has no
/// control characters. Variants may gain fields, so match them as `Error::Input { .. }`.
#[derive(Debug, Clone, PartialEq, Eq, Display, From)]
#[non_exhaustive]
pub enum Error {
    /// A number, hand or target cannot be read, or is past a limit.
    #[non_exhaustive]
    Input(String),
    /// The rules contradict each other, or have no meaning for this hand or deal.
    #[non_exhaustive]
    Rules(String),
    /// Fewer puzzles exist, or could be found, than were asked for.
    #[non_exhaustive]
    TooFew(String),
    /// A limit came before the result was proven.
    #[display("stopped by {_0}")]
    #[from]
    Stopped(Stop),
    /// The independent evaluator refused a witness, so it was withheld. This is a bug in numgame.
    #[display("internal error, please report it: {_0}")]
    #[non_exhaustive]
    Unsound(String),
}

/// The limit that stopped a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::time`](crate::Limits::time) ran out.
    #[display("the time limit")]
    Time,
    /// The search needed more than [`Limits::memory`](crate::Limits::memory).
    #[display("the memory limit")]
    Memory,
    /// [`Limits::interrupt`](crate::Limits::interrupt) was set.
    #[display("an interrupt")]
    Interrupt,
}

impl std::error::Error for Error {}

/// Text with its control characters, and those that do not show or that reorder a line, spelled out.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
        {
            safe.extend(c.escape_debug());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Quotes a user's text for a message: short, and safe to show at a terminal.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}
