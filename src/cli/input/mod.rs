//! Reads puzzles from the files that people have.
//!
//! ```text
//! bytes -> decode -> sniff the format -> frame rows into a Piece -> Reader -> Rows
//!          \________ Source: one thread at a time ________/        any thread
//! ```

mod cell;
mod columns;
mod comment;
mod decode;
mod fields;
mod frame;
mod json;
mod line;
mod reader;
mod rows;
mod sniff;
mod table;
#[cfg(test)]
mod tests;

pub use cell::{Locale, target};
pub use frame::Piece;
pub use reader::Reader;
pub use rows::{Field, Row, Rows, Value};

use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;
use numgame::{Hand, Number, Puzzle};

use crate::args::{InputArgs, RuleArgs};
use decode::Stream;
use frame::Framer;

/// A format that `--input-format` can name.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Syntax {
    #[value(alias = "text")]
    Lines,
    Csv,
    Tsv,
    #[value(alias = "jsonl")]
    Json,
}

/// What a command needs from each row, and where the user says to find it.
#[derive(Clone, Default)]
pub struct Options {
    pub syntax: Option<Syntax>,
    pub digits: bool,
    /// For rows that have no target.
    pub target: Option<Number>,
    pub target_last: bool,
    pub wants_answer: bool,
    pub numbers_field: Option<String>,
    pub target_field: Option<String>,
    pub answer_field: Option<String>,
}

impl Options {
    pub fn new(input: &InputArgs, rules: &RuleArgs) -> Self {
        Self {
            syntax: input.input_format,
            digits: rules.reads_digits(),
            target: input.target.clone().or_else(|| rules.game_target()),
            target_last: input.target_last,
            numbers_field: input.numbers_field.clone(),
            target_field: input.target_field.clone(),
            ..Self::default()
        }
    }

    /// The puzzle of a row, which takes the default target if it has none.
    #[inline]
    fn puzzle(&self, hand: Hand, target: Option<Number>) -> Result<Puzzle, String> {
        let target = target.or_else(|| self.target.clone()).ok_or(
            "the row has no target; add one such as `= 24`, give --target N, or use --target-last if it is the last number",
        )?;
        Puzzle::new(hand, target).map_err(|error| error.to_string())
    }
}

/// An open batch, from which pieces are taken in order.
pub struct Source {
    framer: Framer,
    name: String,
}

impl Source {
    /// Opens a file, or stdin for `None` and `-`, and works out its format.
    pub fn open(path: Option<&Path>, options: Options) -> Result<(Self, Reader)> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("the input".into(), |path| path.display().to_string());
        let stream = Stream::open(path).with_context(|| format!("cannot read {name}"))?;
        Self::from_stream(stream, name, options)
    }

    fn from_stream(stream: Stream, name: String, options: Options) -> Result<(Self, Reader)> {
        let mut framer = Framer::new(stream);
        let reader =
            sniff::sniff(&mut framer, options).with_context(|| format!("cannot read {name}"))?;
        Ok((Self { framer, name }, reader))
    }

    /// Up to `most` rows. It waits for input only while it has no row at all.
    pub fn next_piece(&mut self, most: usize) -> Result<Option<Piece>> {
        self.framer
            .next_piece(most)
            .with_context(|| format!("cannot read {}", self.name))
    }

    /// Whether more input is at hand already.
    pub fn has_more(&self) -> bool {
        !self.framer.buffered().trim_ascii_start().is_empty()
    }

    /// The share of the input that has been read, if its size is known.
    pub fn done(&self) -> Option<f64> {
        self.framer.done()
    }
}
