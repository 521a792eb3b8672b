//! Reads one number.
//!
//! ```text
//! number  = [sign] decimal ["/" decimal] | "A" | "J" | "Q" | "K"
//! decimal = digits ["." digits] ["e" [sign] digits]
//! ```

use std::borrow::Cow;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use crate::error::quote;
use crate::{Error, Number};

pub(crate) const MAX_DIGITS: usize = 100;

/// The one emoji that stands for two digits.
pub(crate) const TEN: char = '🔟';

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
        _ => fraction(text).map_err(|fault| match fault {
            Fault::TooLong => too_long(&quote(text)),
            Fault::ZeroDenominator => Error::Input(format!("{} divides by zero", quote(text))),
            Fault::Malformed if is_blank(text) => Error::Input(format!(
                "{} is not a number; to fill in the blanks of an equation, use `fill`",
                quote(text)
            )),
            Fault::Malformed => Error::Input(format!(
                "{} is not a number; write one like 7, -3, 1/2 or 0.5, or a card A, J, Q or K",
                quote(text)
            )),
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

pub(crate) enum Fault {
    Malformed,
    TooLong,
    ZeroDenominator,
}

fn fraction(text: &str) -> Result<Number, Fault> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let value = match unsigned.split_once('/') {
        None => decimal(unsigned, MAX_DIGITS)?,
        Some((num, den)) => {
            let (num, den) = (decimal(num, MAX_DIGITS)?, decimal(den, MAX_DIGITS)?);
            if den.is_zero() {
                return Err(Fault::ZeroDenominator);
            }
            num / den
        }
    };
    let number = Number::from(if text.starts_with('-') { -value } else { value });
    // Short decimals can make a fraction that could not be read back.
    number.check_input().map_err(|_| Fault::TooLong)?;
    Ok(number)
}

/// Reads an unsigned decimal that takes at most `max_digits` digits to write out.
pub(crate) fn decimal(text: &str, max_digits: usize) -> Result<BigRational, Fault> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().map_err(|_| Fault::Malformed)?;
    let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = || whole.bytes().chain(places.bytes());
    if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
        return Err(Fault::Malformed);
    }
    let shift = i64::from(exponent) - places.len() as i64;
    let length = (whole.len() + places.len()) as i64;
    if (length + shift.max(0)).max(-shift) > max_digits as i64 {
        return Err(Fault::TooLong);
    }
    let value = digits().fold(BigInt::ZERO, |value, digit| value * 10 + (digit - b'0'));
    let scale = BigInt::from(10).pow(shift.unsigned_abs() as u32);
    Ok(if shift < 0 { BigRational::new(value, scale) } else { (value * scale).into() })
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
