//! Reads the values of options.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use numgame::{DealOptions, Distinct, Number};

pub fn threads(text: &str) -> Result<usize> {
    let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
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
    let ByteSize(bytes) = text.parse().ok().context("write a size such as 500M or 4G")?;
    ensure!(
        bytes >= crate::cli::memory::LEAST,
        "numgame itself needs about 10M; allow at least that"
    );
    Ok(bytes)
}

pub fn target(text: &str) -> Result<Number> {
    crate::cli::input::target(text, false)
}

pub fn targets(text: &str) -> Result<DealOptions> {
    let mut options = DealOptions::default();
    options.set_targets(text)?;
    Ok(options)
}

pub fn distinct() -> impl TypedValueParser<Value = Distinct> {
    PossibleValuesParser::new(["player", "algebra"]).try_map(|name| name.parse())
}

pub fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).context(
        "name an encoding as browsers do, such as shift_jis, gbk, windows-1251 or macintosh",
    )
}
