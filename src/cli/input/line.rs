//! A puzzle on a plain line.
//!
//! ```text
//! line   = [label] hand [marker target] ["|" answer] ["#" comment]
//! label  = ("nums" | "numbers" | ...) ("=" | ":")
//! marker = "=" | "->" | "=>" | "→" | "--target" | "-t" | "target"     perhaps with "=" or ":"
//! ```

use numgame::{Hand, Number, Puzzle};

use super::Options;
use super::cell::{self, Locale};
use super::columns::NUMBERS_NAMES;
use super::comment;
use crate::output::terminal::quote;

/// A line's puzzle without any comment, and with `has_answer`, what follows its `|`.
pub fn halves(line: &str, has_answer: bool) -> (&str, Option<&str>) {
    let puzzle = &line[..comment::start(line).unwrap_or(line.len())];
    match puzzle.find('|').filter(|_| has_answer) {
        Some(bar) => (&line[..bar], Some(&line[bar + 1..])),
        None => (puzzle, None),
    }
}

/// Longer markers stand before those that they contain.
const MARKERS: [&str; 9] = ["--target", "target", "-t", "->", "=>", "→", "⇒", "=", "＝"];

/// The fast path for `13 7 5 2 = 33` and `13 7 5 2`. The line is the first `length` of `bytes`; with
/// more after it, its digits can be read a word at a time.
#[inline(always)]
pub fn plain(bytes: &[u8], length: usize, default_target: Option<&Number>) -> Option<Puzzle> {
    let mut numbers = [0; cell::MOST_PLAIN];
    let (count, rest) = cell::plain_list(bytes, &mut numbers)?;
    let (target, rest) = match rest {
        [b' ', b'=', b' ', target @ ..] | [b'=', target @ ..] => cell::plain_number(target)?,
        _ => (default_target?.to_i64()?, rest),
    };
    if bytes.len() - rest.len() != length {
        return None;
    }
    Puzzle::new(Hand::new(numbers[..count].iter().copied()).ok()?, target).ok()
}

/// The hand, and the line's own target if it has one.
pub fn puzzle(line: &str, options: &Options) -> Result<(Hand, Option<Number>), String> {
    let line = cell::bare(line).trim_end_matches([',', ';', ' ', '\t']);
    // A spreadsheet quotes a line that has a comma in it.
    let unquoted = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'));
    let line = without_label(unquoted.unwrap_or(line));
    if let Some(marker) = list_marker(line) {
        return Err(format!(
            "{} may number the line or be a card; remove it, or drop its dot",
            quote(marker)
        ));
    }
    let (hand, target) = match find_marker(line) {
        Some((at, length)) => (
            &line[..at],
            Some(line[at + length..].trim_start_matches([' ', '\t', '=', ':'])),
        ),
        None if options.target_last => {
            let line = line.trim_end_matches([']', ')', '}', '"']);
            let parts =
                line.rsplit_once(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'));
            let (hand, target) = parts.ok_or("--target-last needs a number before the target")?;
            (hand, Some(target.trim_start_matches('"')))
        }
        None if has_a_column_apart(line) => {
            return Err(format!(
                "{} looks like a row of a table; add a header such as `numbers,target`, or use --target-last",
                quote(line)
            ));
        }
        None => (line, None),
    };
    let hand = cell::hand(
        hand.trim_end_matches([',', ';', ' ']).trim(),
        options.digits,
    )?;
    Ok((
        hand,
        target
            .map(|text| cell::target(cell::bare(text), Locale::Unknown))
            .transpose()?,
    ))
}

fn without_label(line: &str) -> &str {
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(0));
    let is_label = NUMBERS_NAMES
        .iter()
        .any(|name| name.eq_ignore_ascii_case(word));
    if is_label {
        rest.trim_start().trim_start_matches(['=', ':'])
    } else {
        line
    }
}

/// The `1.` of `1. 3 3 8 8`. In `3. 3. 8. 8.`, as NumPy prints floats, every word is a card.
fn list_marker(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let (first, second) = (words.next()?, words.next()?);
    let digits = first.strip_suffix('.')?;
    (digits.parse::<u64>().is_ok() && !second.contains('.')).then_some(first)
}

/// The place and length of the first marker.
fn find_marker(line: &str) -> Option<(usize, usize)> {
    line.char_indices()
        .filter(|(_, c)| !c.is_ascii_digit() && *c != ' ')
        .find_map(|(at, _)| {
            let starts_with = |marker: &&str| {
                line.get(at..at + marker.len())
                    .is_some_and(|text| text.eq_ignore_ascii_case(marker))
            };
            MARKERS
                .into_iter()
                .find(starts_with)
                .map(|marker| (at, marker.len()))
        })
}

/// Whether the line is like `13 7 5 2;33` or `7,"1 2 3"`: one of its numbers may not be a card.
fn has_a_column_apart(line: &str) -> bool {
    let holds_several = |cell: &str| {
        cell.split([' ', ','])
            .filter(|word| word.contains(char::is_alphanumeric))
            .count()
            > 1
    };
    let has_mixed_cells = |delimiters: &[char]| {
        let mut cells = line
            .split(delimiters)
            .filter(|cell| cell.contains(char::is_alphanumeric));
        cells.clone().nth(1).is_some() && cells.any(holds_several)
    };
    has_mixed_cells(&[';', '\t', '|']) || has_mixed_cells(&['"', '[', ']'])
}
