//! Reads one row: a plain line, a table's record or a JSON object.

pub mod answers;
mod cell;
pub mod comment;
pub mod fields;
mod hand;
pub mod line;
mod object;
pub mod plain;
mod record;
pub mod split;
mod template;

pub use object::Objects;
pub use record::{Records, Table};

use numgame::{Number, Puzzle};

use super::options::Options;

/// Reads a puzzle from words on the command line.
pub fn argument_puzzle(words: &[String], options: &Options) -> Result<Puzzle, String> {
    // An unquoted list is split by the shell at its spaces, so each word stands alone.
    let (hand, target) = line::puzzle(&words.join(" "), options)?;
    if target.is_none() && options.default_target().is_none() {
        return Err(
            "there is no target; give one with --target N, or use --target-last if it is the last number"
                .into(),
        );
    }
    options.puzzle(hand, target)
}

/// Reads a target from the command line.
pub fn argument_target(text: &str) -> Result<Number, String> {
    cell::target(text, cell::Locale::Unknown)
}
