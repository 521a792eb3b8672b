//! A reply from any Python value: text, a chat, or a list of steps.

use std::borrow::Cow;

use numgame::fields::{self, Data};
use numgame::{Puzzle, Reading};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyFloat, PyMapping, PyString};

use crate::errors::raise;

pub fn reading(extract: Option<&str>, after: Option<String>, working: bool) -> PyResult<Reading> {
    let mut reading = Reading::default();
    reading.extract = extract.map(str::parse).transpose().map_err(raise)?;
    (reading.after, reading.working) = (after, working);
    Ok(reading)
}

/// A reply that can be read without the GIL.
pub enum Reply {
    Shared(PyBackedStr),
    Made(String),
    /// A list of whole answers.
    Several,
}

impl Reply {
    #[inline]
    pub fn new(value: &Bound<PyAny>, puzzle: &Puzzle) -> Self {
        if let Ok(text) = value.cast::<PyString>()
            && let Ok(text) = text.clone().try_into()
        {
            return Self::Shared(text);
        }
        let data = Nested(value.clone());
        fields::reply(&data, puzzle).map_or(Self::Several, |text| Self::Made(text.into()))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Shared(text) => Some(text),
            Self::Made(text) => Some(text),
            Self::Several => None,
        }
    }
}

struct Nested<'py>(Bound<'py, PyAny>);

impl Data for Nested<'_> {
    fn text(&self) -> Option<Cow<'_, str>> {
        let value = &self.0;
        if let Ok(text) = value.cast::<PyString>() {
            return Some(text.to_string_lossy());
        }
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Some(String::from_utf8_lossy(bytes.as_bytes()));
        }
        // A data frame marks a missing reply as NaN.
        let is_number = match value.cast::<PyFloat>() {
            Ok(float) => !float.value().is_nan(),
            Err(_) => value.hasattr("denominator").ok()?,
        };
        let text = is_number.then(|| value.str().ok())??;
        Some(text.to_string().into())
    }

    fn items(&self) -> Option<Vec<Self>> {
        let count = self.0.len().ok()?;
        if self.0.cast::<PyMapping>().is_ok() || self.text().is_some() {
            return None;
        }
        let items = self.0.try_iter().ok()?.take(count);
        items.map(|item| item.ok().map(Self)).collect()
    }

    fn member(&self, key: &str) -> Option<Self> {
        self.0.cast::<PyMapping>().ok()?.get_item(key).ok().map(Self)
    }
}
