//! Reads the values of options.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use numgame::{Deck, Number};

use crate::input::{Syntax, argument_target};

pub fn target(text: &str) -> Result<Number> {
    argument_target(text).map_err(|message| anyhow!(message))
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
    if text.eq_ignore_ascii_case("krypto") {
        return Ok(Deck::krypto());
    }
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

pub fn size(text: &str) -> Result<RangeInclusive<usize>> {
    let sizes = range(text).ok().and_then(|sizes| {
        Some(usize::try_from(*sizes.start()).ok()?..=usize::try_from(*sizes.end()).ok()?)
    });
    sizes.context("write one whole number, such as 4, or a range such as 3..4")
}

pub fn syntax() -> impl TypedValueParser<Value = Syntax> {
    let lines = PossibleValue::new("lines").alias("text");
    let json = PossibleValue::new("json").alias("jsonl");
    PossibleValuesParser::new([lines, "csv".into(), "tsv".into(), json]).map(|name| match &*name {
        "lines" | "text" => Syntax::Lines,
        "csv" => Syntax::Csv,
        "tsv" => Syntax::Tsv,
        _ => Syntax::Json,
    })
}

pub fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context(
        "name an encoding as browsers do, such as shift_jis, gbk, windows-1251 or macintosh",
    )
}
