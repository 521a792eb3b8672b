//! Reads a hand, or one number, from a cell as a spreadsheet or a script wrote it.

use numgame::{Hand, Number};

use super::plain;
use crate::input::json;
use crate::quote::quote;

/// Enough numbers to show that a hand is past its limit.
const ONE_TOO_MANY: usize = 65;

/// What the file says about how its numbers are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Locale {
    /// A point marks decimals, as in JSON, or where commas part the cells.
    DecimalPoint,
    /// Semicolons part the cells, as they do where a comma marks decimals.
    PerhapsDecimalComma,
    Unknown,
}

/// Strips spaces, and the `'` and `="..."` that keep a cell from being read as a formula.
pub fn bare(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    cell.strip_prefix('\'').unwrap_or(cell)
}

pub fn hand(text: &str, digits: bool) -> Result<Hand, String> {
    if digits {
        return Hand::from_digits(text).map_err(|error| error.to_string());
    }
    if let Some(hand) = plain::hand(text) {
        return Ok(hand);
    }
    if text.matches('[').count() > 2 || (text.matches('[').count() > 1 && !text.starts_with("[[")) {
        return Err(format!(
            "{} holds several lists; give each hand a row of its own",
            quote(text)
        ));
    }
    // In a JSON array every comma parts two numbers, however it is spaced.
    let Some(items) = json::first_items(text, ONE_TOO_MANY) else {
        let hand = text.parse::<Hand>().map_err(|error| error.to_string())?;
        return refuse_marked_thousands(text).map(|()| hand);
    };
    let number = |item: &&str| match *item {
        "null" => Err(format!("a number in {} is null", quote(text))),
        item => json::as_text(item).parse::<Number>().map_err(|error| error.to_string()),
    };
    let numbers: Vec<Number> = items.iter().map(number).collect::<Result<_, _>>()?;
    Hand::new(numbers).map_err(|error| error.to_string())
}

/// In `1.000 25` and `1 000 25`, a number may have a mark between its thousands.
fn refuse_marked_thousands(text: &str) -> Result<(), String> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    let words = words.filter(|word| !word.is_empty());
    let is_group = |word: &str| word.len() == 3 && word.starts_with('0') && !word.contains('.');
    let is_dotted = |word: &str| word.strip_suffix(".000").is_some_and(opens_thousands);
    // Printed floats all have points, and padded numbers are all as wide.
    let is_suspect = (words.clone().any(is_dotted) && !are_all_decimals(text))
        || (words.clone().skip(1).any(is_group) && words.clone().any(|word| word.len() < 3));
    match is_suspect {
        true => Err(ambiguous(text)),
        false => Ok(()),
    }
}

/// Whether every number has a point, as when a program prints floats.
pub fn are_all_decimals(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    words.all(|word| word.is_empty() || word.contains('.'))
}

fn opens_thousands(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

fn ambiguous(text: &str) -> String {
    let text = quote(text);
    format!("{text} is ambiguous; write numbers with no mark between thousands")
}

pub fn target(text: &str, locale: Locale) -> Result<Number, String> {
    let target = number(text, locale).map_err(|cause| format!("the target {cause}"))?;
    if !target.is_integer() {
        return Err(format!("the target must be an integer, and {} is not", quote(text)));
    }
    Ok(target)
}

/// A cell with one number, which may have a decimal comma or marks between its thousands.
pub fn number(text: &str, locale: Locale) -> Result<Number, String> {
    if let Some((number, [])) = plain::number(text.as_bytes()) {
        return Ok(number.into());
    }
    let is_mark = |c: char| matches!(c, ',' | '.' | '\'' | '’' | '_') || c.is_whitespace();
    let groups: Vec<&str> = text.splitn(64, is_mark).collect();
    let marks: Vec<char> = text.chars().filter(|&c| is_mark(c)).take(groups.len() - 1).collect();
    let lead = groups[0].trim_start_matches(|c: char| !c.is_ascii_digit());
    let are_thousands = |count: usize| {
        opens_thousands(lead)
            && (1..=count).all(|nth| groups[nth].len() == 3 && marks[nth - 1] == marks[0])
    };
    let plain = match (&marks[..], locale) {
        ([','], Locale::PerhapsDecimalComma | Locale::Unknown)
        | (['.'], Locale::PerhapsDecimalComma)
            if are_thousands(1) =>
        {
            return Err(ambiguous(text));
        }
        (['.'], Locale::Unknown) if are_thousands(1) && groups[1] == "000" => {
            return Err(ambiguous(text));
        }
        ([] | ['.'], _) => text.into(),
        _ if are_thousands(marks.len()) => groups.concat(),
        ([thousands @ .., ',' | '.'], _)
            if thousands.is_empty()
                || (are_thousands(thousands.len()) && marks.last() != marks.first()) =>
        {
            format!("{}.{}", groups[..marks.len()].concat(), groups[marks.len()])
        }
        _ => text.into(),
    };
    plain.parse().map_err(|error: numgame::Error| error.to_string())
}
