//! The library's errors as Python's exceptions.

use numgame::Error;
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    numgame,
    Stopped,
    PyRuntimeError,
    "A limit on time or memory came before `reach` or `generate` was done."
);

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Stopped(_) => Stopped::new_err(message),
        Error::Unsound { .. } => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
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
