//! Reads the values of options.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use numgame::{Deck, Number};

pub fn target(text: &str) -> Result<Number> {
    crate::input::target(text, crate::input::Locale::Unknown).map_err(|message| anyhow!(message))
}

/// `A..B`, which includes both ends, or a single integer.
pub fn range(text: &str) -> Result<RangeInclusive<i64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| {
        let end = text
            .parse::<Number>()
            .ok()
            .and_then(|number| number.to_i64());
        end.context("write a range such as 1..100, with integers of at most 18 digits")
    };
    let range = end(first)?..=end(last.trim_start_matches('='))?;
    ensure!(
        !range.is_empty(),
        "the range ends before it starts; put the smaller number first"
    );
    Ok(range)
}

/// One range, to draw from with repeats; or a list of ranges and numbers, which is a deck of cards.
pub fn deck(text: &str) -> Result<Deck> {
    const MOST_CARDS: usize = 10_000;
    if !text.contains(',') {
        return range(text).map(Deck::Range);
    }
    let mut cards = Vec::new();
    for item in text.split(',').filter(|item| !item.trim().is_empty()) {
        cards.extend(range(item)?.take(MOST_CARDS + 1));
        ensure!(
            cards.len() <= MOST_CARDS,
            "a deck has at most {MOST_CARDS} cards; use a single range"
        );
    }
    Ok(Deck::Cards(cards))
}

pub fn threads(text: &str) -> Result<NonZero<usize>> {
    let threads = text
        .parse()
        .ok()
        .filter(|threads: &NonZero<usize>| threads.get() <= 1024);
    threads.context("give a number from 1 to 1024, or leave it out to use every core")
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration
        .filter(|time| !time.is_zero())
        .context("write a time above zero, such as 500ms, 2.5s or 10m")
}

pub fn bytes(text: &str) -> Result<u64> {
    let size = text
        .parse::<bytesize::ByteSize>()
        .ok()
        .context("write a size such as 500M or 4G")?;
    ensure!(
        size.as_u64() >= 10_000_000,
        "numgame itself needs about 10M; allow at least that"
    );
    Ok(size.as_u64())
}

pub fn size(text: &str) -> Result<usize, String> {
    text.parse().map_err(|_| {
        "write one whole number, such as 4; for several sizes, run once for each".into()
    })
}
