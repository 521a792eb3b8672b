//! Options that change what a game deals, as every front end takes them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Deals, Deck};
use crate::{Error, Game, Number, RuleOptions};

/// Changes to what a game deals, by the names of the command's flags.
///
/// ```
/// use numgame::{DealOptions, Deck};
///
/// let mut options = DealOptions::default();
/// options.size = Some(DealOptions::read_size("3..4")?);
/// options.from = Some("1..3,10".parse()?);
/// let deals = options.deals(&"--game 24".parse()?)?;
/// assert_eq!((deals.fewest, deals.size), (Some(3), 4));
/// assert_eq!((deals.deck, deals.targets), (Deck::Cards(vec![1, 2, 3, 10]), 24..=24));
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DealOptions {
    /// The sizes of a hand.
    pub size: Option<RangeInclusive<usize>>,
    /// Where the numbers come from.
    pub from: Option<Deck>,
    /// See [`Deals::large`].
    pub large: Option<usize>,
    /// The targets.
    pub targets: Option<RangeInclusive<i64>>,
}

impl DealOptions {
    /// The deals of the game in `rules`, with each option laid over them. Without a game, that is
    /// four cards, for targets to 100.
    pub fn deals(&self, rules: &RuleOptions) -> Result<Deals, Error> {
        let digits = rules.reads_digits();
        let plain = || Deals::new(4, Deck::Range(1..=if digits { 9 } else { 13 }), 1..=100);
        let mut deals = rules.game().map_or_else(plain, Game::deals);
        if let Some((fewest, most)) = self.size.clone().map(RangeInclusive::into_inner) {
            (deals.size, deals.fewest) = (most, (fewest < most).then_some(fewest));
        }
        deals.deck = self.from.clone().unwrap_or(deals.deck);
        deals.targets = self.targets.clone().unwrap_or(deals.targets);
        deals.large = self.large;
        let are_digits = match &deals.deck {
            Deck::Range(range) => *range.start() >= 0 && *range.end() <= 9,
            Deck::Cards(cards) => cards.iter().all(|card| (0..=9).contains(card)),
        };
        match are_digits || !digits {
            true => Ok(deals),
            false => refuse("a digit puzzle deals only 0 to 9; give a range such as --from 1..9"),
        }
    }

    /// Reads `A..B`, which includes both ends, or a single integer.
    pub fn read_range(text: &str) -> Result<RangeInclusive<i64>, Error> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let end = |text: &str| text.parse::<Number>().ok()?.to_i64();
        match end(first).zip(end(last.trim_start_matches('='))) {
            Some((first, last)) if first <= last => Ok(first..=last),
            Some(_) => refuse("the range ends before it starts; put the smaller number first"),
            None => refuse("write a range such as 1..100, with integers of at most 18 digits"),
        }
    }

    /// Reads the size of a hand, or a range of sizes.
    pub fn read_size(text: &str) -> Result<RangeInclusive<usize>, Error> {
        let ends = Self::read_range(text).map(RangeInclusive::into_inner);
        match ends.map(|(fewest, most)| (fewest.try_into(), most.try_into())) {
            Ok((Ok(fewest), Ok(most))) => Ok(fewest..=most),
            _ => refuse("write one whole number, such as 4, or a range such as 3..4"),
        }
    }
}

impl FromStr for Deck {
    type Err = Error;

    /// One range, to draw from with repeats; a list of ranges and numbers, which are cards; or `krypto`.
    fn from_str(text: &str) -> Result<Self, Error> {
        const MOST_CARDS: usize = 10_000;
        if text.eq_ignore_ascii_case("krypto") {
            return Ok(Self::krypto());
        }
        if !text.contains(',') {
            return DealOptions::read_range(text).map(Self::Range);
        }
        let mut cards = Vec::new();
        for item in text.split(',').filter(|item| !item.trim().is_empty()) {
            cards.extend(DealOptions::read_range(item)?.take(MOST_CARDS + 1));
            if cards.len() > MOST_CARDS {
                return refuse(&format!(
                    "a deck has at most {MOST_CARDS} cards; use a single range"
                ));
            }
        }
        Ok(Self::Cards(cards))
    }
}

fn refuse<T>(message: &str) -> Result<T, Error> {
    Err(Error::Input(message.into()))
}
