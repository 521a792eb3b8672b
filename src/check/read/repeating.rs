//! Reads the digits that repeat at the end of a decimal: in brackets, under a bar, or between dots.

use logos::Logos;

use crate::expr::Decimal;
use crate::puzzle::literal::MAX_DIGITS;

/// Digits of which the first and the last are marked.
#[derive(Logos)]
#[logos(subpattern marked = r"\\(overline|bar|dot)\{[0-9]+\}|\\dot[0-9]+")]
enum Period {
    #[regex(r"\([0-9]+\)|(?&marked)([0-9]*(?&marked))*")]
    Ahead,
    /// A combining bar or dot marks the digit before it, which has been read already.
    #[regex("[\u{304}\u{305}\u{307}]([0-9]+[\u{304}\u{305}\u{307}])*")]
    Begun,
}

/// The decimal that starts with `digits` and goes on in `text`, with the bytes that it takes of
/// `text`. `None` unless its last digit is marked.
pub(super) fn read(digits: &str, text: &str) -> Option<(Decimal, usize)> {
    let (whole, places) = digits.split_once('.')?;
    let mut lexer = Period::lexer(text);
    let is_begun = matches!(lexer.next()?.ok()?, Period::Begun);
    let period: String = lexer.slice().matches(|c: char| c.is_ascii_digit()).collect();
    if whole.len() + places.len() + period.len() > MAX_DIGITS {
        return None;
    }
    let repeated = period.len() + usize::from(is_begun);
    Some((Decimal::new(whole, &format!("{places}{period}"), repeated)?, lexer.span().end))
}
