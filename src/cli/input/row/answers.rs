//! A row's answer: what follows the puzzle on a line, or what a field holds.

use numgame::fields::{self, Data};
use numgame::{Hand, Number, Puzzle};

use super::{comment, line};
use crate::input::{Content, Options, Wants};

/// No hand is longer, so no separator is looked for past this.
const LONGEST_PUZZLE: usize = 16 << 10;

/// A line such as `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`, in which a tab or a colon may take the bar's place.
pub fn split<'l>(
    line: &'l str,
    options: &Options,
) -> Result<(Hand, Option<Number>, &'l str), String> {
    let end = comment::start(line).unwrap_or(line.len());
    let marks = line[..end].match_indices(['|', '\t', ':']).map(|(at, _)| at);
    let marks = marks.take_while(|&at| at < LONGEST_PUZZLE).take(100);
    let (bars, others): (Vec<usize>, Vec<usize>) = marks
        .filter(|&at| !line::is_labelled(&line[at + 1..]))
        .partition(|&at| line[at..].starts_with('|'));
    // Tabs and colons also stand within puzzles, so the longest puzzle is the one.
    let mut refusal = None;
    for at in bars.into_iter().chain(others.into_iter().rev()) {
        let (puzzle, answer) = (&line[..at], line[at + 1..].trim());
        // Its last cell may be the answer, but the others must not pass for a part of it.
        let is_table = line[at..].starts_with('\t') && answer.contains('\t');
        match line::puzzle(puzzle, options) {
            Ok((hand, target)) if !is_table || target.is_some() => {
                return Ok((hand, target, answer));
            }
            Err(cause) if puzzle.contains(char::is_numeric) => refusal = refusal.or(Some(cause)),
            _ => {}
        }
    }
    Err(refusal.unwrap_or_else(|| {
        "the row has no answer; write it like `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`".into()
    }))
}

/// The answers in a field: at least one.
pub fn in_field(
    field: &Content,
    puzzle: &Puzzle,
    options: &Options,
) -> Result<Vec<String>, String> {
    // Text may store a list or a chat, but `[3]` and any other JSON are what the model wrote.
    let data = field.opened();
    let is_answer = |item: &Content| item.is_text() || item.text().is_none();
    let is_stored = || {
        data.items().is_some_and(|items| items.first().is_none_or(is_answer))
            || data.member("content").is_some()
    };
    let is_plain = if field.is_text() { !is_stored() } else { field.text().is_some() };
    if is_plain {
        return Ok(vec![unguarded(field.as_text().trim()).into()]);
    }
    if options.wants != Wants::Answers
        && let Some(reply) = fields::reply(&data, puzzle)
    {
        return Ok(vec![reply.into()]);
    }
    match fields::replies(&data, puzzle) {
        none if none.is_empty() => Err(
            "an answer is neither text, a chat nor steps; name the field within it, as in --expr-field tries.text"
                .into(),
        ),
        samples if options.wants == Wants::Answers => Ok(samples),
        _ => Err(
            "the answer is a list of answers; judge them all with --each, or pick one, as in --expr-field response.0"
                .into(),
        ),
    }
}

/// Drops the `'` that keeps a spreadsheet from running an answer as a formula.
fn unguarded(answer: &str) -> &str {
    let rest = answer.strip_prefix('\'');
    rest.filter(|rest| rest.starts_with(['-', '+', '='])).unwrap_or(answer)
}
