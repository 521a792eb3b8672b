//! The keywords that limit time, memory and threads.

use std::time::Duration;

use numgame::Limits;
use numgame::cli::memory;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub const KEYWORDS: [&str; 3] = ["time_limit", "memory_limit", "threads"];

/// `value` has been turned to text, as the command would get it.
pub fn set(limits: &mut Limits, keyword: &str, value: &str) -> PyResult<()> {
    let or_advise = |advice: &'static str| PyValueError::new_err(advice);
    match keyword {
        "time_limit" => {
            let time = match value.parse() {
                Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
                Err(_) => humantime::parse_duration(value).ok(),
            };
            let advice = "give seconds above zero, or a time such as \"500ms\"";
            limits.time = Some(time.filter(|time| !time.is_zero()).ok_or(or_advise(advice))?);
        }
        "memory_limit" => {
            let bytes = value.parse().ok().map(|size: bytesize::ByteSize| size.as_u64());
            let advice = "give bytes from ten million, or a size such as \"500M\"";
            let bytes = bytes.filter(|&bytes| bytes >= memory::LEAST);
            limits.memory = Some(memory::for_data(bytes.ok_or(or_advise(advice))?));
        }
        _ => {
            let threads = value.parse().ok().filter(|count| (1..=1024).contains(count));
            let advice = "give a number from 1 to 1024, or None to use every core";
            limits.threads = threads.ok_or(or_advise(advice))?;
        }
    }
    Ok(())
}

pub fn switch(value: &str) -> PyResult<bool> {
    value.to_lowercase().parse().map_err(|_| PyValueError::new_err("give True or False"))
}
