//! A row's answer: what follows the puzzle on a line, or what a field holds.

use anyhow::{Result, anyhow, ensure};
use numgame::Puzzle;
use numgame::fields::{self, Data};

use super::{Stated, cell, comment, line};
use crate::cli::input::{Content, Options, Wants};

/// A line such as `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`, in which a tab or a colon may take the bar's place.
pub fn split<'l>(line: &'l str, options: &Options) -> Result<(Stated, &'l str)> {
    let marks = comment::before(line).match_indices(['|', '\t', ':']).take(100);
    let (bars, others): (Vec<_>, Vec<_>) =
        marks.filter(|(at, _)| !line::is_labelled(&line[at + 1..])).partition(|it| it.1 == "|");
    let mut refusal = None;
    // Tabs and colons also stand within puzzles, so the longest puzzle is the one.
    for (at, mark) in bars.into_iter().chain(others.into_iter().rev()) {
        let (puzzle, answer) = (&line[..at], line[at + 1..].trim());
        match line::puzzle(puzzle, options) {
            // The last cell of a table may be the answer, but the others are no part of it.
            Ok((_, None)) if mark == "\t" && answer.contains('\t') => {}
            Ok(stated) => return Ok((stated, answer)),
            Err(cause) => refusal = refusal.or(puzzle.contains(char::is_numeric).then_some(cause)),
        }
    }
    Err(refusal.unwrap_or(anyhow!(
        "the row has no answer; write it like `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`"
    )))
}

/// The answers in a field: at least one.
pub fn in_field(field: &Content, puzzle: &Puzzle, options: &Options) -> Result<Vec<String>> {
    // Text may store a list or a chat, but `[3]` and any other JSON are what the model wrote.
    let data = field.opened();
    let is_answer = |item: &Content| item.is_text() || item.text().is_none();
    let is_stored = data.items().is_some_and(|items| items.first().is_none_or(is_answer))
        || data.member("content").is_some();
    if let Some(text) = field.text().filter(|_| !is_stored) {
        return Ok(vec![cell::bare(&text).into()]);
    }
    let takes_several = options.wants == Wants::Answers;
    if !takes_several && let Some(reply) = fields::reply(&data, puzzle) {
        return Ok(vec![reply.into()]);
    }
    let samples = fields::replies(&data, puzzle);
    ensure!(
        !samples.is_empty(),
        "an answer is neither text, a chat nor steps; name the field within it, as in --expr-field tries.text"
    );
    ensure!(
        takes_several,
        "the answer is a list of answers; judge them all with --each, or pick one, as in --expr-field response.0"
    );
    Ok(samples)
}
