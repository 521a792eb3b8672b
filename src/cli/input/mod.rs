//! Reads puzzles from the files that people have.
//!
//! ```text
//! bytes -> stream -> layout -> frame -> Piece -> row -> Rows
//!          \______ Source: one thread at a time __/  \_ Reader: any thread
//! ```
//!
//! What a row means depends on the bytes alone, never on when they arrive. Where they have two fair
//! readings, the row is refused.

mod columns;
mod frame;
mod json;
mod layout;
mod options;
mod reader;
mod row;
mod rows;
mod source;
mod stream;
#[cfg(test)]
mod tests;

pub use frame::Piece;
pub use options::{Options, Syntax, Wants};
pub use reader::Reader;
pub use row::{argument_puzzle, argument_target};
pub use rows::{Content, Field, Place, Row, Rows};
pub use source::Source;
