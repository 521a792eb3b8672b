//! Reads a hand, or one number, from a cell as a spreadsheet or a script wrote it.

use numgame::{Hand, Number};

use super::json;
use crate::output::terminal::quote;

/// Enough numbers to show that a hand is past its limit.
const ONE_TOO_MANY: usize = 65;

/// What the file says about how its numbers are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Locale {
    /// Commas part the cells, so a point marks decimals.
    DecimalPoint,
    /// Semicolons part the cells, as they do where a comma marks decimals.
    PerhapsDecimalComma,
    Unknown,
}

/// Strips spaces, and the `'` and `="..."` that keep a cell from being read as a formula.
pub fn bare(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let cell = cell
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(cell);
    cell.strip_prefix('\'').unwrap_or(cell)
}

pub fn hand(text: &str, digits: bool) -> Result<Hand, String> {
    if digits {
        return Hand::from_digits(text).map_err(|error| error.to_string());
    }
    let list = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(text);
    let mut numbers = [0; MOST_PLAIN];
    if let Some((count, [])) = plain_list(list.as_bytes(), &mut numbers) {
        return Hand::new(numbers[..count].iter().copied()).map_err(|error| error.to_string());
    }
    if list.matches('[').count() > 1 {
        return Err(format!(
            "{} holds several lists; give each hand a row of its own",
            quote(text)
        ));
    }
    // In a JSON array every comma parts two numbers, however it is spaced.
    let Some(items) = json::first_items(text, ONE_TOO_MANY) else {
        return text.parse::<Hand>().map_err(|error| error.to_string());
    };
    let number = |item: &&str| match *item {
        "null" => Err(format!("a number in {} is null", quote(text))),
        item => json::as_text(item)
            .parse::<Number>()
            .map_err(|error| error.to_string()),
    };
    let numbers: Vec<Number> = items.iter().map(number).collect::<Result<_, _>>()?;
    Hand::new(numbers).map_err(|error| error.to_string())
}

/// The most numbers that the fast path reads. Larger hands take far longer to solve than to read.
pub const MOST_PLAIN: usize = 4;

/// The fast path for `13 7 5 2`, `13,7,5,2` and `13, 7, 5, 2`: small natural numbers, parted alike.
/// Returns how many it put in `numbers`, and what follows the last.
#[inline(always)]
pub fn plain_list<'b>(
    bytes: &'b [u8],
    numbers: &mut [i64; MOST_PLAIN],
) -> Option<(usize, &'b [u8])> {
    let (mut rest, mut style) = (bytes, None);
    for (index, slot) in numbers.iter_mut().enumerate() {
        (*slot, rest) = plain_number(rest)?;
        let separator = match rest {
            [b' ' | b',', b'0'..=b'9', ..] => (rest[0], 1),
            [b',', b' ', b'0'..=b'9', ..] => (b',', 2),
            _ => return Some((index + 1, rest)),
        };
        rest = rest
            .get(separator.1..)
            .filter(|_| *style.get_or_insert(separator) == separator)?;
    }
    None
}

/// A natural number of at most 18 digits, and what follows it.
#[inline(always)]
pub fn plain_number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    if let Some((number, length @ 1..8)) = bytes.first_chunk().map(leading_digits) {
        return Some((number, &bytes[length..]));
    }
    let (mut number, mut length) = (0i64, 0);
    while let Some(digit @ b'0'..=b'9') = bytes.get(length) {
        number = number
            .wrapping_mul(10)
            .wrapping_add(i64::from(digit - b'0'));
        length += 1;
    }
    (1..=18)
        .contains(&length)
        .then(|| (number, &bytes[length..]))
}

/// The value and the count of the digits that open `bytes`, with no branch for the CPU to guess.
#[inline(always)]
fn leading_digits(bytes: &[u8; 8]) -> (i64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let word = u64::from_le_bytes(*bytes) ^ (EACH * b'0' as u64);
    let are_above_nine = (word | word.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80);
    let length = are_above_nine.trailing_zeros() / 8;
    // With the digits at the top, neighbours merge into pairs, then fours, then all eight.
    let digits = word.wrapping_shl(64 - 8 * length);
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16) & 0x0000_ffff_0000_ffff;
    let all = fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff;
    (all as i64, length as usize)
}

pub fn target(text: &str, locale: Locale) -> Result<Number, String> {
    let target = number(text, locale).map_err(|cause| format!("the target {cause}"))?;
    if !target.is_integer() {
        return Err(format!(
            "the target must be an integer, and {} is not",
            quote(text)
        ));
    }
    Ok(target)
}

/// A cell with one number, which may have a decimal comma or marks between its thousands.
pub fn number(text: &str, locale: Locale) -> Result<Number, String> {
    if let Some((number, [])) = plain_number(text.as_bytes()) {
        return Ok(number.into());
    }
    let is_mark = |c: char| matches!(c, ',' | '.' | '\'' | '’' | '_') || c.is_whitespace();
    let groups: Vec<&str> = text.splitn(64, is_mark).collect();
    let marks: Vec<char> = text
        .chars()
        .filter(|&c| is_mark(c))
        .take(groups.len() - 1)
        .collect();
    let lead = groups[0].trim_start_matches(|c: char| !c.is_ascii_digit());
    let are_thousands = |count: usize| {
        (1..=3).contains(&lead.len())
            && !lead.starts_with('0')
            && (1..=count).all(|nth| groups[nth].len() == 3 && marks[nth - 1] == marks[0])
    };
    let plain = match (&marks[..], locale) {
        ([','], Locale::PerhapsDecimalComma | Locale::Unknown)
        | (['.'], Locale::PerhapsDecimalComma)
            if are_thousands(1) =>
        {
            return Err(format!(
                "{} is ambiguous; write it with no mark between thousands",
                quote(text)
            ));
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
    plain
        .parse()
        .map_err(|error: numgame::Error| error.to_string())
}
