//! The library's errors as Python's exceptions.

use numgame::{Error, RuleOptions};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    numgame,
    Stopped,
    PyRuntimeError,
    "A limit on time or memory came before a call that has no way to say so was done."
);

pub fn raise(error: Error) -> PyErr {
    let message = in_keywords(&error.to_string());
    match error {
        Error::Stopped(_) => Stopped::new_err(message),
        Error::Unsound { .. } => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// The library's message, with each option spelled as its keyword. Quoted input stays as it is.
pub fn in_keywords(message: &str) -> String {
    let respell = |text: &str| {
        let mut text = text.replace("--use repeat", "use=\"repeat\"");
        text = text.replace("--from 1..9", "from_=\"1..9\"");
        for name in RuleOptions::names() {
            let keyword = name.replace('-', "_");
            text = text.replace(&format!("--no-{name}"), &format!("{keyword}=False"));
            text = text.replace(&format!("--{name}"), name).replace(name, &keyword);
        }
        text
    };
    let piece = |(nth, text): (usize, &str)| if nth % 2 == 0 { respell(text) } else { text.into() };
    Vec::from_iter(message.split('`').enumerate().map(piece)).join("`")
}

pub fn wrong_type(wanted: &str, found: &Bound<PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}

/// Puts the row or the keyword before a message on bad input. Any other exception passes as it is.
pub fn in_place(py: Python, place: impl std::fmt::Display, error: PyErr) -> PyErr {
    let kind = error.get_type(py);
    match kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>()) {
        true => PyErr::from_type(kind, format!("{place}: {}", error.value(py))),
        false => error,
    }
}
