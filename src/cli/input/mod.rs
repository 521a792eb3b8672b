//! Reads puzzles from the files that people have, in five steps.
//!
//! ```text
//! open     a file -> UTF-8 text: unpacked, decoded, or written out from a binary format
//! layout   its first lines -> plain lines, a table or JSON
//! frame    the text -> the bytes of each row
//! columns  the names of a row's fields -> which hold the hand, the target and the answer
//! row      the bytes of a row -> its puzzle
//! ```
//!
//! A [`Source`] takes the first three on one thread, and gives [`Piece`]s that any thread can read.
//! What a row means depends on the bytes alone, never on when they arrive. Where they have two fair
//! readings, the row is refused. `docs/files.md` states every rule.

mod columns;
mod field;
mod frame;
pub mod json;
mod layout;
mod open;
mod row;
mod rows;
mod source;
#[cfg(test)]
mod tests;

pub use super::args::{Options, Syntax, Wants};
pub use field::{Content, Field};
pub use row::{Notes, argument_row, target};
pub use rows::{Place, Row, Rows};
pub use source::{Piece, Source};

use columns::Columns;
use field::Pick;
use frame::{Framer, Frames, NOT_TEXT};
use layout::{Dialect, Layout, Table};
use numgame::error::quote;
use open::{Form, SHEET_ESCAPES, Stream, Streams, UNSURE};
use row::{Parsed, Words, line, plain};
use source::Part;

/// What a text holds, if it opens and closes with these marks.
fn between<'t>(opening: &str, text: &'t str, closing: &str) -> Option<&'t str> {
    text.strip_prefix(opening)?.strip_suffix(closing)
}
