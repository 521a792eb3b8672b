//! Reads the values of options.

use std::num::NonZero;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use numgame::{Distinct, Number};

use crate::input::{Syntax, argument_target};

pub fn target(text: &str) -> Result<Number> {
    argument_target(text).map_err(|message| anyhow!(message))
}

pub fn threads(text: &str) -> Result<NonZero<usize>> {
    let threads = text.parse().ok().filter(|threads: &NonZero<usize>| threads.get() <= 1024);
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
    let size =
        text.parse::<bytesize::ByteSize>().ok().context("write a size such as 500M or 4G")?;
    ensure!(
        size.as_u64() >= crate::memory::LEAST,
        "numgame itself needs about 10M; allow at least that"
    );
    Ok(size.as_u64())
}

pub fn distinct() -> impl TypedValueParser<Value = Distinct> {
    PossibleValuesParser::new(["player", "algebra"]).try_map(|name| name.parse())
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
