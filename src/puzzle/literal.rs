//! Reads one number.
//!
//! ```text
//! number  = [sign] decimal ["/" decimal] | "A" | "J" | "Q" | "K"
//! decimal = digits ["." digits] ["e" [sign] digits]
//! ```

use std::borrow::Cow;

use num_bigint::BigInt;

use crate::error::quote;
use crate::rules::arithmetic::{Bound, field, powers};
use crate::{Error, Number};

pub(crate) const MAX_DIGITS: usize = 100;

/// The one emoji that stands for two digits.
const TEN: char = '🔟';

/// The plain twin of a typographic character or an emoji; `None` for an invisible one.
pub(crate) fn plain(c: char) -> Option<char> {
    Some(match c {
        _ if c.is_ascii() => c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
        '\u{2010}'..='\u{2015}' | '−' | '﹣' | '➖' => '-',
        // A keycap, as in 4️⃣, is a digit or a star with this mark after it.
        '\u{20e3}' => return None,
        '⁄' | '∕' => '/',
        '➕' | '﹢' => '+',
        '❌' | '❎' | '✖' => '×',
        '✳' | '✴' => '*',
        '➗' => '÷',
        '🟰' | '﹦' => '=',
        '❗' | '❕' => '!',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '、' => ',',
        // The full-width forms repeat ASCII in order.
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32)?,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

pub(crate) fn plain_text(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else {
        let plain: String = text.chars().filter_map(plain).collect();
        plain.replace(TEN, "10").into()
    }
}

pub(crate) fn number(text: &str) -> Result<Number, Error> {
    if text.len() <= MAX_DIGITS
        && let Ok(small) = text.parse::<i64>()
    {
        return Ok(small.into());
    }
    let text = plain_text(text);
    let text = text.trim();
    match text {
        "A" | "a" => Ok(1.into()),
        "J" | "j" => Ok(11.into()),
        "Q" | "q" => Ok(12.into()),
        "K" | "k" => Ok(13.into()),
        _ => fraction(text).map_err(|fault| {
            let why = match fault {
                Fault::TooLong => return too_long(&quote(text)),
                Fault::ZeroDenominator => "divides by zero",
                Fault::Malformed if is_blank(text) => {
                    "is not a number; to fill in the blanks of an equation, use `fill`"
                }
                Fault::Malformed => {
                    "is not a number; write one like 7, -3, 1/2 or 0.5, or a card A, J, Q or K"
                }
            };
            Error::Input(format!("{} {why}", quote(text)))
        }),
    }
}

/// Whether a word is a blank, or holds one as `3_4_5` does. `1_000` only groups its digits.
fn is_blank(word: &str) -> bool {
    let groups_digits = word.split('_').skip(1).all(|group| group.len() == 3);
    !word.contains(char::is_alphabetic) && (word.contains(['?', '□']) || !groups_digits)
}

pub(crate) fn too_long(what: &str) -> Error {
    Error::Input(format!("{what} has more than {MAX_DIGITS} digits, which is the limit"))
}

enum Fault {
    Malformed,
    TooLong,
    ZeroDenominator,
}

fn fraction(text: &str) -> Result<Number, Fault> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (num, den) = unsigned.split_once('/').unwrap_or((unsigned, "1"));
    let size = field::quotient(&decimal(num)?, &decimal(den)?, &Bound::None)
        .or(Err(Fault::ZeroDenominator))?;
    let number = if text.starts_with('-') { size.negated() } else { size };
    // Short decimals can make a fraction that could not be read back.
    number.check_input().or(Err(Fault::TooLong)).and(Ok(number))
}

/// Reads an unsigned decimal that is short enough to write out.
fn decimal(text: &str) -> Result<Number, Fault> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().or(Err(Fault::Malformed))?;
    let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, places].concat();
    if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::Malformed);
    }
    let shift = i64::from(exponent) - places.len() as i64;
    if (digits.len() as i64 + shift.max(0)).max(-shift) > MAX_DIGITS as i64 {
        return Err(Fault::TooLong);
    }
    let whole = digits
        .parse::<i64>()
        .map(Number::from)
        .or_else(|_| digits.parse::<BigInt>().map(Number::from));
    let scale = powers::power(&10.into(), &shift.into(), &Bound::None).or(Err(Fault::TooLong))?;
    field::product(&whole.or(Err(Fault::Malformed))?, &scale, &Bound::None).or(Err(Fault::TooLong))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_exact() {
        for (text, value) in [
            ("+7", "7"),
            ("24.0", "24"),
            (".5", "1/2"),
            ("-6/4", "-3/2"),
            ("2.4E+01", "24"),
            ("1e-2", "1/100"),
            ("\u{2212}３\u{200b}", "-3"),
            ("18446744073709551617", "18446744073709551617"),
        ] {
            assert_eq!(number(text).unwrap().to_string(), value);
        }
    }

    #[test]
    fn faults_are_named() {
        for (text, cause) in [
            ("", "not a number"),
            ("--3", "not a number"),
            ("1/2/3", "not a number"),
            ("1\x1b[2J", "`1\\u{1b}[2J`"),
            ("1/0.0", "divides by zero"),
            ("1e100", "100 digits"),
            ("1e-100", "100 digits"),
            ("1e-60/1e60", "100 digits"),
            ("1e-2000000000", "100 digits"),
            (&"9".repeat(101), "100 digits"),
        ] {
            let message = number(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
        assert!(number(&"9".repeat(100)).is_ok());
    }
}
