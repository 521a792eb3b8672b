//! A puzzle on a plain line.
//!
//! ```text
//! line      = [numbering] puzzle ["#" comment]
//! puzzle    = [label] hand [marker target]
//!           | ("target" | "goal") target (label | ":" | "|" | ";") hand
//!           | target ":" hand
//! numbering = "1)" | "(1)" | "[1]" | "#1:" | label "1:"
//! label     = "nums" | "numbers" | ...                                     perhaps with "=" or ":"
//! marker    = "=" | "->" | "=>" | "→" | "--target" | "-t" | "target" | "goal"
//! ```

use numgame::fields::HAND_NAMES;
use numgame::{Hand, Number};

use super::cell::{self, Locale};
use super::comment;
use crate::input::options::{Options, Wants};
use crate::quote::quote;

const TARGET_LABELS: &[&str] = &["target", "goal"];
/// Longer markers stand before those that they contain.
const MARKERS: [&str; 10] = ["--target", "target", "goal", "-t", "->", "=>", "→", "⇒", "=", "＝"];
/// What may stand between the parts of a line.
const PADDING: [char; 5] = [',', ';', '|', ' ', '\t'];

/// The hand, and the line's own target if it has one.
pub fn puzzle(line: &str, options: &Options) -> Result<(Hand, Option<Number>), String> {
    let line = cell::bare(line).trim_end_matches(PADDING);
    // A spreadsheet quotes a line that has a comma in it.
    let unquoted = line
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'));
    let (hand, target) = parts(without_numbering(unquoted.unwrap_or(line))?, options)?;
    let locale = match cell::are_all_decimals(hand) {
        true => Locale::DecimalPoint,
        false => Locale::Unknown,
    };
    let target = target.map(|text| cell::target(cell::bare(text.trim_matches(PADDING)), locale));
    let hand = self::hand(hand.trim_end_matches(PADDING).trim(), options)?;
    Ok((hand, target.transpose()?))
}

/// A hand alone, on a line or in a cell.
pub fn hand(text: &str, options: &Options) -> Result<Hand, String> {
    let text = without_numbering(text)?;
    match lone_first_number(text) {
        Some(number) => Err(may_number_the_row(number)),
        None => cell::hand(text, options.rules.digits),
    }
}

/// The text of the hand, and that of the target.
fn parts<'l>(line: &'l str, options: &Options) -> Result<(&'l str, Option<&'l str>), String> {
    if let Some(rest) = after_label(line, TARGET_LABELS) {
        let is_label = |&at: &usize| after_label(&rest[at..], HAND_NAMES).is_some();
        let mut words = rest.match_indices(PADDING).map(|(at, _)| at + 1).take(16);
        let end = words.find(is_label).or(rest.find([':', '|', ';', '\t']));
        let (target, hand) = rest.split_at(end.ok_or("the row has a target, but no numbers")?);
        let hand = hand.trim_start_matches(':').trim_start_matches(PADDING);
        return Ok((after_label(hand, HAND_NAMES).unwrap_or(hand), Some(target)));
    }
    let line = after_label(line, HAND_NAMES).unwrap_or(line);
    let marked = find_marker(line);
    if let Some((first, hand)) = line.split_once([':', '：'])
        && first.parse::<Number>().is_ok()
    {
        let has_default = options.wants != Wants::Hand && options.default_target().is_some();
        return match marked.is_some() || options.target_last || has_default {
            true => Err(format!(
                "{} might be the target, or might number the row, since a target is also given elsewhere; remove one of them",
                quote(first.trim())
            )),
            false => Ok((hand, Some(first))),
        };
    }
    match marked {
        Some((hand, target)) => Ok((hand, Some(target))),
        None if options.target_last => {
            let line = line.trim_end_matches([']', ')', '}', '"', ' ', '\n', '\r', '\t']);
            let parts = line.rsplit_once(|c: char| c.is_whitespace() || PADDING.contains(&c));
            let (hand, target) = parts.ok_or("--target-last needs a number before the target")?;
            Ok((hand, Some(target.trim_start_matches('"'))))
        }
        None if has_a_column_apart(line) => Err(format!(
            "{} looks like a row of a table; add a header such as `numbers,target`, or use --target-last",
            quote(line)
        )),
        None => Ok((line, None)),
    }
}

/// Whether the text opens with a word that labels a hand or a target.
pub fn is_labelled(text: &str) -> bool {
    after_label(text, HAND_NAMES).is_some() || after_label(text, TARGET_LABELS).is_some()
}

fn after_label<'t>(text: &'t str, labels: &[&str]) -> Option<&'t str> {
    let text = text.trim_start();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let is_label = labels.iter().any(|label| label.eq_ignore_ascii_case(word));
    // `Puzzle 1` is a heading.
    let is_heading = labels == HAND_NAMES && rest.trim().parse::<u16>().is_ok_and(|n| n < 100);
    (is_label && !is_heading).then(|| rest.trim_start().trim_start_matches(['=', ':', '：', ' ']))
}

/// Drops what plainly numbers a line, and refuses what only might.
fn without_numbering(line: &str) -> Result<&str, String> {
    let is_count = |text: &str| text.trim_start_matches('#').parse::<u64>().is_ok();
    if let Some(rest) = comment::after_numbering(line) {
        return Ok(rest);
    }
    if let Some((label, rest)) = line.split_once(':')
        && let Some((name, count)) = label.split_once(' ')
        && HAND_NAMES.iter().any(|usual| usual.eq_ignore_ascii_case(name))
        && is_count(count)
    {
        return Ok(rest);
    }
    let digits = line.trim_start_matches(['(', '[']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let (opening, number) =
        (&line[..line.len() - digits.len()], &digits[..digits.len() - rest.len()]);
    let row = rest.get(1..).unwrap_or_default();
    let has_several = || row.split(PADDING).filter(|word| !word.is_empty()).nth(1).is_some();
    match (opening, rest.as_bytes()) {
        _ if number.is_empty() => Ok(line),
        ("", [b')', ..]) => Ok(row.trim_start()),
        ("", [b'.', b')', ..]) => Ok(row[1..].trim_start()),
        // In `(1) (2) (3)` and in `[7] = 7`, the brackets hold a card.
        ("(", [b')', ..]) | ("[", [b']', ..])
            if row.trim_start().starts_with(char::is_alphanumeric)
                && !is_labelled(row)
                && has_several() =>
        {
            Ok(row.trim_start())
        }
        // In `3. 3. 8. 8.`, as NumPy prints floats, every word is a card.
        ("", [b'.', b' ' | b'\t', ..])
            if !cell::are_all_decimals(find_marker(row).map_or(row, |parts| parts.0))
                || row.trim_start().starts_with(char::is_alphabetic) =>
        {
            Err(format!(
                "`{number}.` may number the line or be a card; remove it, or write `{number})` or `{number}`"
            ))
        }
        _ => Ok(line),
    }
}

/// The `1` of `1; 3 3 8 8` or `1 [3, 3, 8, 8]`, which stands apart from the rest of the hand.
fn lone_first_number(hand: &str) -> Option<&str> {
    let (number, rest) = hand.split_at(hand.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.trim_start_matches(' ');
    let delimiter = rest.chars().next().filter(|c| ",;|\t[({\"".contains(*c))?;
    let cell = rest[1..].split(delimiter).next()?.trim();
    // Tabs among uneven spaces are only spacing.
    let is_spacing = delimiter == '\t' && (!cell.is_ascii() || cell.contains("  "));
    (!number.is_empty() && holds_several(cell) && !is_spacing).then_some(number)
}

fn may_number_the_row(number: &str) -> String {
    format!(
        "{} stands apart, and may number the row or be a card; part all the numbers alike, or add a header such as `id,numbers,target`",
        quote(number)
    )
}

/// What stands before and after the first marker.
fn find_marker(line: &str) -> Option<(&str, &str)> {
    let mut places = line.char_indices().filter(|(_, c)| !c.is_ascii_digit() && *c != ' ');
    places.find_map(|(at, _)| {
        let starts_with = |marker: &&str| {
            line.get(at..at + marker.len()).is_some_and(|text| text.eq_ignore_ascii_case(marker))
        };
        let rest = &line[at + MARKERS.into_iter().find(starts_with)?.len()..];
        Some((&line[..at], rest.trim_start_matches([' ', '\t', '=', ':', '：'])))
    })
}

fn holds_several(cell: &str) -> bool {
    let mut words = cell.split([' ', ',']).filter(|word| word.contains(char::is_alphanumeric));
    words.nth(1).is_some()
}

/// Whether the line is like `13 7 5 2;33` or `7,"1 2 3"`: one of its numbers may not be a card.
fn has_a_column_apart(line: &str) -> bool {
    let has_mixed_cells = |delimiters: &[char]| {
        let mut cells = line.split(delimiters).filter(|cell| cell.contains(char::is_alphanumeric));
        cells.clone().nth(1).is_some() && cells.any(holds_several)
    };
    has_mixed_cells(&[';', '\t', '|'])
        || has_mixed_cells(&['"', '[', ']'])
        || has_mixed_cells(&[','])
}

/// How many of the words are numbers, how many of those stand in a row at most, and how many words
/// there are.
pub fn count_numbers(text: &str) -> (usize, usize, usize) {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"./-:_".contains(c));
    let words = words.map(|word| word.trim_matches([':', '-']));
    let (mut numbers, mut run, mut longest, mut total) = (0, 0, 0, 0);
    for word in words.filter(|word| !word.is_empty()).take(200) {
        let is_number = word.contains(char::is_numeric) && word.parse::<Number>().is_ok();
        run = if is_number { run + 1 } else { 0 };
        (numbers, longest, total) = (numbers + usize::from(is_number), longest.max(run), total + 1);
    }
    (numbers, longest, total)
}

/// Whether a line that cannot be read was surely meant as a puzzle, and is no title.
pub fn is_meant_as_puzzle(line: &str) -> bool {
    let (numbers, in_a_row, words) = count_numbers(line);
    let opens_like_one = is_labelled(line) || !line.starts_with(char::is_alphabetic);
    in_a_row >= 3
        || (numbers >= 3 && 2 * numbers > words)
        || (numbers >= 2
            && opens_like_one
            && find_marker(line).is_some_and(|(_, target)| count_numbers(target).0 > 0))
}
