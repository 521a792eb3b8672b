//! A hand, and how a list of numbers is read.

use std::str::FromStr;

use itertools::Itertools;
use smallvec::SmallVec;

use super::literal;
use crate::error::quote;
use crate::{Error, Number};

pub(crate) const MAX_CARDS: usize = 64;

/// From 1 to 64 numbers, each of at most 100 digits, in the order given.
///
/// It is read from numbers parted by spaces, commas or semicolons, perhaps in brackets or quotes.
///
/// ```
/// use numgame::Hand;
///
/// assert_eq!("[1, 2, 3]".parse::<Hand>()?, Hand::new([1, 2, 3])?);
/// assert_eq!(Hand::from_digits("007 12")?, Hand::new([0, 0, 7, 1, 2])?);
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", _0.iter().format(" "))]
pub struct Hand(pub(super) SmallVec<[Number; 4]>);

impl Hand {
    /// Fails if there are no numbers, or past either limit.
    #[inline]
    pub fn new(numbers: impl IntoIterator<Item = impl Into<Number>>) -> Result<Self, Error> {
        let mut cards = SmallVec::<[Number; _]>::new();
        for number in numbers.into_iter().take(MAX_CARDS + 1) {
            cards.push(number.into());
        }
        cards.iter().try_for_each(Number::check_input)?;
        match cards.len() {
            0 => Err(Error::Input("the hand has no numbers".into())),
            1..=MAX_CARDS => Ok(Self(cards)),
            _ => Err(Error::Input(format!(
                "the hand has more than {MAX_CARDS} numbers, which is the limit"
            ))),
        }
    }

    /// Reads each number of a list as its digits, leading zeros included.
    pub fn from_digits(text: &str) -> Result<Self, Error> {
        let text = literal::plain_text(text);
        let digits = words(&text).flat_map(|word| {
            let refusal = move || {
                Error::Input(format!("{} cannot be read as digits; use only 0 to 9", quote(word)))
            };
            word.chars().map(move |c| c.to_digit(10).ok_or_else(refusal))
        });
        digits.process_results(|digits| Self::new(digits))?
    }

    /// The numbers, in the order given.
    #[inline]
    pub fn numbers(&self) -> &[Number] {
        &self.0
    }
}

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = literal::plain_text(text);
        refuse_ambiguous_commas(&text)?;
        words(&text).map(literal::number).process_results(|numbers| Self::new(numbers))?
    }
}

fn is_separator(c: char) -> bool {
    c.is_ascii_whitespace() || matches!(c, ',' | ';' | '|')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator)
        .map(|word| word.trim_matches(['[', ']', '{', '}', '(', ')', '"', '\'']))
        .filter(|word| !word.is_empty())
}

/// In `1,5 2` or `1,000, 25` a comma may be part of a number, so neither reading is safe.
fn refuse_ambiguous_commas(text: &str) -> Result<(), Error> {
    let holds_comma = |group: &&str| {
        let is_tight = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
        group.as_bytes().windows(3).any(is_tight)
    };
    if !text.contains(',') {
        return Ok(());
    }
    let groups = text.split(|c| c != ',' && is_separator(c)).filter(|g| words(g).next().is_some());
    let mut suspects = groups.clone().filter(holds_comma);
    // Among numbers that are all parted by commas, only a group of three digits raises doubt.
    let all_commas = groups.clone().rev().skip(1).all(|group| group.ends_with(','));
    let suspect = suspects.find(|group| !all_commas || words(group).skip(1).all(|w| w.len() == 3));
    match (suspect, groups.clone().nth(1)) {
        (Some(group), Some(_)) => Err(Error::Input(format!(
            "the comma in {} is ambiguous; part all the numbers alike, write decimals with a \
             point, and leave thousands unmarked",
            quote(group)
        ))),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_usual_separator_parts_numbers() {
        let hand = Hand::new([13, 7, 5]).unwrap();
        for text in ["13 7 5", "13,7,5", "[ 13,7,5 ]", "{13, 7,5}", "K;7;5", "['13', '7', '5']"] {
            assert_eq!(text.parse(), Ok(hand.clone()), "{text}");
        }
    }

    #[test]
    fn a_comma_that_may_be_part_of_a_number_is_refused() {
        for text in ["1,5 2", "1,000, 25", "1,5;2,5", "13 7 5 2,33"] {
            assert!(text.parse::<Hand>().unwrap_err().to_string().contains("ambiguous"), "{text}");
        }
    }

    #[test]
    fn the_size_is_limited() {
        assert!(Hand::new([1; 64]).is_ok());
        assert!(Hand::new(std::iter::repeat(1)).unwrap_err().to_string().contains("64"));
        assert!(" , ".parse::<Hand>().unwrap_err().to_string().contains("no numbers"));
    }
}
