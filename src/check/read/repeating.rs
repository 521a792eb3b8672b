//! Reads the digits that repeat at the end of a decimal: in brackets, under a bar, or between dots.

use crate::expr::Decimal;
use crate::puzzle::literal::MAX_DIGITS;

/// What may stand before and after digits that repeat. The last three mark the digit before them.
const MARKS: &[(&str, &str)] = &[
    ("(", ")"),
    ("\\overline{", "}"),
    ("\\bar{", "}"),
    ("\\dot{", "}"),
    ("\\dot", ""),
    ("\u{304}", ""),
    ("\u{305}", ""),
    ("\u{307}", ""),
];

/// The decimal that starts `whole.places` and goes on in `text`, with the bytes that it takes of
/// `text`. `None` unless its last digit is marked.
pub(super) fn read(whole: &str, places: &str, text: &str) -> Option<(Decimal, usize)> {
    let (mut places, mut rest, mut first) = (places.to_owned(), text, None);
    loop {
        let (inside, after) = MARKS.iter().find_map(|(open, close)| {
            let (inside, after) = split_digits(rest.strip_prefix(open)?);
            let (inside, after) =
                if open.is_ascii() { (inside, after) } else { ("", &rest[open.len()..]) };
            Some((inside, after.strip_prefix(close)?))
        })?;
        let marked = if inside.is_empty() { places.len().checked_sub(1)? } else { places.len() };
        let first = *first.get_or_insert(marked);
        let (unmarked, next) = split_digits(after);
        places.extend([inside, unmarked]);
        if whole.len() + places.len() > MAX_DIGITS {
            return None;
        } else if unmarked.is_empty() && !next.starts_with("\\dot") {
            let decimal = Decimal::new(whole, &places, places.len() - first)?;
            return Some((decimal, text.len() - next.len()));
        }
        rest = next;
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
