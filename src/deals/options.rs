//! Options that change what a game deals, as every front end takes them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::targets::without;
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
/// assert_eq!(deals.sizes, 3..=4);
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
    /// See [`Deals::held_out`].
    pub held_out: Vec<RangeInclusive<i64>>,
}

impl DealOptions {
    /// The deals of the game in `rules`, with each option laid over them. Without a game, that is
    /// four cards, for targets to 100.
    pub fn deals(&self, rules: &RuleOptions) -> Result<Deals, Error> {
        let digits = rules.reads_digits();
        let plain = || Deals::new(4, Deck::Range(1..=if digits { 9 } else { 13 }), 1..=100);
        let mut deals = rules.game().map_or_else(plain, Game::deals);
        deals.sizes = self.size.clone().unwrap_or(deals.sizes);
        deals.deck = self.from.clone().unwrap_or(deals.deck);
        deals.targets = self.targets.clone().unwrap_or(deals.targets);
        deals.held_out = self.held_out.clone();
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

    /// Sets the targets to a list of ranges and numbers, such as `10..40,50`.
    pub fn set_targets(&mut self, text: &str) -> Result<(), Error> {
        // In `1..1,000` the comma marks thousands.
        if items(text)
            .any(|item| item.len() > 1 && item.starts_with('0') && !item.starts_with("0."))
        {
            return refuse("a comma parts targets; write numbers with no mark between thousands");
        }
        let listed = items(text).map(Self::read_range).collect::<Result<Vec<_>, _>>()?;
        let first = listed.iter().map(|range| *range.start()).min();
        let Some((first, last)) = first.zip(listed.iter().map(|range| *range.end()).max()) else {
            return refuse("write a range such as 1..100, or a list such as 10..40,50");
        };
        self.held_out = without(&(first..=last), &listed);
        self.targets = Some(first..=last);
        Ok(())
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
        for item in items(text) {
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

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(|item| !item.trim().is_empty())
}

fn refuse<T>(message: &str) -> Result<T, Error> {
    Err(Error::Input(message.into()))
}
