//! Reads a hand, or one number, from a cell as a spreadsheet or a script wrote it.

use numgame::{Hand, Number};

use super::plain;
use crate::input::{UNSURE, json};
use crate::quote::quote;

/// Enough numbers to show that a hand is past its limit.
const ONE_TOO_MANY: usize = 65;

/// Strips spaces, and the `'` and `="..."` that keep a cell from being read as a formula.
pub fn bare(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// Fails if the text holds a stored value that is marked as unsure.
pub fn refuse_unsure(text: &str) -> Result<(), String> {
    let Some((_, marked)) = text.split_once(UNSURE) else { return Ok(()) };
    let value = quote(marked.split(['\t', '"']).next().unwrap_or(marked));
    Err(if marked.starts_with('=') {
        format!(
            "the formula {value} has no stored value; open the workbook in a spreadsheet and save it"
        )
    } else {
        format!(
            "the float {value} may not be the number that was meant; store it as an integer, or as text such as 1/3"
        )
    })
}

pub fn hand(text: &str, digits: bool) -> Result<Hand, String> {
    if !digits && let Some(hand) = plain::hand(text) {
        return Ok(hand);
    }
    // In a JSON list every comma parts two numbers, however it is spaced.
    let is_list = text.strip_prefix('[').is_some_and(|items| !items.contains(['[', 'n']));
    if is_list && !digits && json::validate(text).is_ok() {
        return hand_of(json::parts(text).map(|(_, item)| json::as_text(item).parse::<Number>()));
    }
    let hand = if digits { Hand::from_digits(text) } else { text.parse() };
    let hand = hand.map_err(|error| error.to_string())?;
    refuse_unlike_gaps(text)?;
    // A program that prints floats gives every one a point.
    if !digits && !are_all_decimals(text) {
        refuse_doubtful_points(text)?;
    }
    Ok(hand)
}

/// A hand of these numbers, or the first fault.
pub fn hand_of<E: ToString>(
    numbers: impl Iterator<Item = Result<Number, E>>,
) -> Result<Hand, String> {
    let numbers = numbers.take(ONE_TOO_MANY).collect::<Result<Vec<_>, _>>();
    Hand::new(numbers.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
}

/// In `7; 3 3 8 8`, `(1) 3 3 8 8` or `1,2,,1,2`, not every number need be a card of one hand.
fn refuse_unlike_gaps(text: &str) -> Result<(), String> {
    // Tabs among uneven spaces are only spacing.
    let tabs_part_cells = text.is_ascii() && !text.contains("  ");
    let is_mark = |c: &char| ",;|\"()[]{}".contains(*c) || (*c == '\t' && tabs_part_cells);
    let is_in_number = |c: char| c.is_alphanumeric() || "./+-−".contains(c);
    let inner = text.trim_matches(|c| !is_in_number(c));
    let mut gaps = inner.split(is_in_number).filter(|gap| !gap.is_empty());
    let first = gaps.next().unwrap_or_default();
    let is_alike = |gap: &str| gap.chars().filter(is_mark).eq(first.chars().filter(is_mark));
    if gaps.all(is_alike) && !first.contains('[') {
        return Ok(());
    }
    Err(format!(
        "{} may hold more than one hand's numbers; part them all alike, add a header such as `id,numbers,target`, or use --target-last",
        quote(text)
    ))
}

/// In `1.000 25` and `1 000 25` a mark may part thousands, and in `1. 3 3 8 8` it may number a list.
fn refuse_doubtful_points(text: &str) -> Result<(), String> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    if words[0].ends_with('.') {
        return Err(format!(
            "{} may number the line or be a card; remove it, or write it as in `1)` or `1`",
            quote(words[0])
        ));
    }
    let is_dotted = |word: &&str| word.strip_suffix(".000").is_some_and(opens_thousands);
    let is_group = |word: &&str| word.len() == 3 && word.starts_with('0') && !word.contains('.');
    let are_padded = words.iter().all(|word| word.len() >= 3);
    if words.iter().any(is_dotted) || (words[1..].iter().any(is_group) && !are_padded) {
        return Err(ambiguous(text));
    }
    Ok(())
}

/// Whether every number has a point, as when a program prints floats.
pub fn are_all_decimals(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    words.all(|word| word.is_empty() || word.contains('.'))
}

fn opens_thousands(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && digits.parse::<u16>().is_ok() && !digits.starts_with('0')
}

fn ambiguous(text: &str) -> String {
    let text = quote(text);
    format!("{text} is ambiguous; write numbers with no mark between thousands")
}

pub fn target(text: &str, has_decimal_point: bool) -> Result<Number, String> {
    number(text, has_decimal_point).map_err(|cause| match cause.split_once("; write one like") {
        // The library's advice is for a card, which may be a fraction under any goal.
        Some((cause, _)) => format!("the target {cause}; write an integer such as 24"),
        None => format!("the target {cause}"),
    })
}

/// A cell with one number, which may have a decimal comma or marks between its thousands. Unless the
/// file `has_decimal_point`, as JSON does, `1.250` and `1,250` may each be either.
pub fn number(text: &str, has_decimal_point: bool) -> Result<Number, String> {
    if let Some((number, [])) = plain::number(text.as_bytes()) {
        return Ok(number.into());
    }
    let is_mark =
        |c: char| ",'’_".contains(c) || c.is_whitespace() || (c == '.' && !has_decimal_point);
    let mut groups = text.trim_start_matches(['-', '−']).split(is_mark);
    let is_group = |group: &str| group.len() == 3 && group.parse::<u16>().is_ok();
    if groups.next().is_some_and(opens_thousands) && groups.all(is_group) && text.contains(is_mark)
    {
        if text.matches([',', '.']).count() == 1 && !has_decimal_point {
            return Err(ambiguous(text));
        }
        return number(&text.replace(is_mark, ""), true);
    }
    let parsed = text.parse().or_else(|error| text.replace(',', ".").parse().or(Err(error)));
    parsed.map_err(|error: numgame::Error| error.to_string())
}
