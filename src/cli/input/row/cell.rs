//! Reads a hand, or one number, from a cell as a spreadsheet or a script wrote it.

use anyhow::{Result, anyhow, bail, ensure};
use itertools::Itertools;
use numgame::{Hand, Number};
use regex::regex;

use super::plain;
use crate::cli::input::{UNSURE, between, json, quote};

const NO_MARKS: &str = "is ambiguous; write numbers with no mark between thousands";

/// Strips spaces, and the `'` and `="..."` that keep a cell from being read as a formula.
pub fn bare(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let cell = between("=\"", cell, "\"").unwrap_or(cell);
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// Fails if the text holds a stored value that is marked as unsure.
pub fn refuse_unsure(text: &str) -> Result<()> {
    let Some((_, marked)) = text.split_once(UNSURE) else { return Ok(()) };
    let value = quote(marked.split(['\t', '"']).next().unwrap_or(marked));
    ensure!(
        marked.starts_with('='),
        "the float {value} may not be the number that was meant; store it as an integer, or as text such as 1/3"
    );
    bail!("the formula {value} has no stored value; open the workbook in a spreadsheet and save it")
}

pub fn hand(text: &str, digits: bool) -> Result<Hand> {
    let list = between("[", text, "]").unwrap_or(text);
    let mut numbers = [0; plain::MOST];
    if !digits && let Some((count, [])) = plain::list(list.as_bytes(), &mut numbers, false) {
        return Ok(Hand::new(numbers[..count].iter().copied())?);
    }
    // In a JSON list every comma parts two numbers, however it is spaced.
    if !digits && regex!(r"^\[[^\[n]*$").is_match(text) && json::validate(text).is_ok() {
        let numbers = json::parts(text).map(|(_, item)| json::as_text(item).parse::<Number>());
        return Ok(numbers.process_results(|numbers| Hand::new(numbers))??);
    }
    let hand = if digits { Hand::from_digits(text) } else { text.parse() }?;

    ensure!(
        are_parted_alike(text),
        "{} may hold more than one hand's numbers; part them all alike, add a header such as `id,numbers,target`, or use --target-last",
        quote(text)
    );
    if !digits && !are_all_decimals(text) {
        ensure!(
            !regex!(r"^[^\d.]*\d*\.([^\d.]|$)").is_match(text),
            "the first number of {} may number the line or be a card; remove it, or write it as in `1)` or `1`",
            quote(text)
        );
        // `025` is a group of thousands, unless all the numbers are padded so.
        let has_group = regex!(r"[\d.][^\d.]+0\d\d([^\d.]|$)").is_match(text)
            && regex!(r"(^|[^\d.])[\d.]{1,2}([^\d.]|$)").is_match(text);
        let has_dotted = regex!(r"(^|[^\d.])[1-9]\d{0,2}\.000([^\d.]|$)").is_match(text);
        ensure!(!has_group && !has_dotted, "{} {NO_MARKS}", quote(text));
    }
    Ok(hand)
}

/// In `7; 3 3 8 8`, `(1) 3 3 8 8` or `1,2,,1,2`, not every number need be a card of one hand.
fn are_parted_alike(text: &str) -> bool {
    // Tabs among uneven spaces are only spacing.
    let tabs_part_cells = text.is_ascii() && !text.contains("  ");
    let is_mark = |c| ",;|\"()[]{}".contains(c) || (c == '\t' && tabs_part_cells);
    let is_in_number = |c: char| c.is_alphanumeric() || "./+-−".contains(c);
    let inner = text.trim_matches(|c| !is_in_number(c));
    let gaps = inner.split(is_in_number).filter(|gap| !gap.is_empty());
    gaps.map(|gap| gap.matches(is_mark).join("")).all_equal() && !inner.contains('[')
}

/// Whether every number has a point, as when a program prints floats.
pub fn are_all_decimals(text: &str) -> bool {
    text.contains('.') && !regex!(r"(^|[^\d.])\d+([^\d.]|$)").is_match(text)
}

pub fn target(text: &str, has_decimal_point: bool) -> Result<Number> {
    // The library's advice is for a card, which may be a fraction under any goal.
    number(text, has_decimal_point).map_err(|cause| {
        anyhow!(
            "the target {}",
            regex!("write one like.*").replace(&cause.to_string(), "write an integer such as 24")
        )
    })
}

/// A cell with one number, which may have a decimal comma or marks between its thousands. Unless the
/// file `has_decimal_point`, as JSON does, `1.250` and `1,250` may each be either.
pub fn number(text: &str, has_decimal_point: bool) -> Result<Number> {
    if let Some((number, [])) = plain::number(text.as_bytes()) {
        return Ok(number.into());
    }
    let is_grouped = regex!(r"^[-−]?[1-9]\d{0,2}([,.'’_\s]\d{3})+$").is_match(text);
    if is_grouped && !(has_decimal_point && text.contains('.')) {
        ensure!(
            has_decimal_point || text.matches([',', '.']).count() != 1,
            "{} {NO_MARKS}",
            quote(text)
        );
        return Ok(regex!(r"[^-−\d]").replace_all(text, "").parse()?);
    }
    Ok(text.parse().or_else(|error| text.replace(',', ".").parse().or(Err(error)))?)
}

/// A count of a text's first words, to tell a puzzle with a slip in it from prose.
#[derive(Default)]
pub struct Words {
    pub all: usize,
    /// How many of them are numbers or cards. A small `a` is a word.
    pub numbers: usize,
    /// The most of those that follow each other.
    pub in_a_row: usize,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"./-:_".contains(c));
        let words = words.map(|word| word.trim_matches([':', '-']));
        let (mut count, mut run) = (Self::default(), 0);
        for word in words.filter(|word| !word.is_empty()).take(200) {
            let is_number = word != "a" && word.parse::<Number>().is_ok();
            run = if is_number { run + 1 } else { 0 };
            count.all += 1;
            count.numbers += usize::from(is_number);
            count.in_a_row = count.in_a_row.max(run);
        }
        count
    }
}
