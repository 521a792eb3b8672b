//! Hands and puzzles from Python's values.

use numgame::fields::{HAND_NAMES, TARGET_NAMES, plain_name};
use numgame::{Hand, Number, Puzzle, RuleOptions};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList, PyString};

use crate::errors::{raise, wrong_type};
use crate::numbers::number;

/// What the rule options say on how to read a puzzle.
pub struct PuzzleReader {
    digits: bool,
    target: Option<Number>,
}

impl PuzzleReader {
    pub fn new(options: &RuleOptions) -> Self {
        Self { digits: options.reads_digits(), target: options.target() }
    }

    #[inline]
    pub fn puzzle(
        &self,
        numbers: &Bound<PyAny>,
        target: Option<&Bound<PyAny>>,
    ) -> PyResult<Puzzle> {
        let hand = self.hand(numbers)?;
        let target = match target.filter(|target| !target.is_none()) {
            Some(target) => number(target)?,
            None => self.target.clone().ok_or_else(|| {
                PyValueError::new_err("there is no target; give one, or a game such as \"24\"")
            })?,
        };
        Puzzle::new(hand, target).map_err(raise)
    }

    #[inline]
    pub fn hand(&self, numbers: &Bound<PyAny>) -> PyResult<Hand> {
        match numbers.cast_exact::<PyList>() {
            Ok(list) if !self.digits => collect(list.iter().map(Ok)),
            _ => self.any_hand(numbers),
        }
    }

    fn any_hand(&self, numbers: &Bound<PyAny>) -> PyResult<Hand> {
        if let Ok(text) = numbers.cast::<PyString>() {
            let read = if self.digits { Hand::from_digits } else { str::parse };
            return read(&text.to_string_lossy()).map_err(raise);
        }
        let refusal = || wrong_type("a hand must be a sequence of numbers or a string", numbers);
        // Each of these would yield something other than what it shows.
        if numbers.is_instance_of::<PyDict>()
            || numbers.is_instance_of::<PyBytes>()
            || numbers.is_instance_of::<PyByteArray>()
        {
            return Err(refusal());
        }
        let text = match numbers.try_iter() {
            Ok(items) if !self.digits => return collect(items),
            Ok(items) => collect(items)?.to_string(),
            Err(_) if self.digits => number(numbers)?.to_string(),
            Err(_) => return Err(refusal()),
        };
        Hand::from_digits(&text).map_err(raise)
    }
}

/// The library stops at its limit, so even an endless iterator ends.
#[inline]
fn collect<'py>(items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>) -> PyResult<Hand> {
    let mut fault = None;
    let read = |item: PyResult<_>| {
        let number = item.and_then(|item| number(&item));
        number.map_err(|error| fault = Some(error)).ok()
    };
    let hand = Hand::new(items.map_while(read));
    fault.map_or_else(|| hand.map_err(raise), Err)
}

/// The hand and the target of a row, by their usual names. The target may be missing.
#[pyfunction]
pub fn puzzle_in<'py>(
    row: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>)> {
    let keys = row.getattr_opt("keys")?;
    let keys = keys.ok_or_else(|| wrong_type("a row must be a mapping", row))?;
    let mut names = Vec::new();
    for key in keys.call0()?.try_iter()? {
        let key = key?;
        names.push((plain_name(&key.to_string()), key));
    }
    let field = |usual: &[&str]| {
        let named = |wanted: &&str| names.iter().find(|(name, _)| name == wanted);
        let found = usual.iter().find_map(named);
        found.map(|(_, key)| row.get_item(key)).transpose()
    };
    let hand = field(HAND_NAMES)?.ok_or_else(|| {
        let usual = HAND_NAMES.join(", ");
        PyValueError::new_err(format!("no field holds the hand; name it one of {usual}"))
    })?;
    Ok((hand, field(TARGET_NAMES)?))
}
