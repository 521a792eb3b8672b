//! A reply from any Python value: text, a chat, or a list of steps.

use numgame::{Hand, Puzzle, fields};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use crate::nested::Nested;

/// A reply that can be read without the GIL.
pub enum Reply {
    Shared(PyBackedStr),
    Made(String),
    /// A list of whole answers, or an object that is no turn of a chat.
    Other,
}

impl Reply {
    #[inline]
    pub fn new(value: &Bound<PyAny>, puzzle: &Puzzle) -> Self {
        if let Ok(text) = value.cast::<PyString>()
            && let Ok(text) = text.clone().try_into()
        {
            return Self::Shared(text);
        }
        match fields::reply(&Nested(value.clone()), puzzle) {
            Some(text) => Self::Made(text.into()),
            None if value.is_empty().unwrap_or(false) => Self::Made(String::new()),
            None => Self::Other,
        }
    }

    /// A filling has no steps, so no puzzle has a say in how a list is read.
    pub fn of_filling(value: &Bound<PyAny>) -> Self {
        let any_puzzle = Hand::new([0]).and_then(|hand| Puzzle::new(hand, 0));
        any_puzzle.map_or(Self::Other, |puzzle| Self::new(value, &puzzle))
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Shared(text) => Some(text),
            Self::Made(text) => Some(text),
            Self::Other => None,
        }
    }
}
