//! Hands and puzzles from Python's values.

use numgame::fields::{self, Data};
use numgame::{Hand, Number, Puzzle, RuleOptions, Template};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyList, PyMapping, PyString};

use crate::columns::{Column, rows};
use crate::errors::{raise, wrong_type};
use crate::nested::Nested;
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

    /// A puzzle of a batch. A whole row may stand for the hand, and then its own target comes first.
    #[inline]
    pub fn in_batch(&self, hand: &Bound<PyAny>, target: &Bound<PyAny>) -> PyResult<Puzzle> {
        if hand.is_exact_instance_of::<PyList>() || hand.cast::<PyMapping>().is_err() {
            return self.puzzle(hand, Some(target));
        }
        let (hand, own_target) = puzzle_in(hand)?.ok_or_else(|| {
            PyValueError::new_err(
                "no field holds the hand; give it a usual name, such as `numbers`",
            )
        })?;
        self.puzzle(&hand, own_target.as_ref().filter(|it| !it.is_none()).or(Some(target)))
    }

    pub fn template(&self, text: &str, numbers: Option<&Bound<PyAny>>) -> PyResult<Template> {
        let template = Template::read(text, self.target.as_ref());
        let template = template.map_err(|flaw| raise(flaw.in_template(text)))?;
        Ok(match numbers {
            Some(numbers) => template.with_numbers(&self.hand(numbers)?),
            None => template,
        })
    }

    /// The puzzles of a batch.
    pub fn batch<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        targets: Option<Bound<'py, PyAny>>,
    ) -> PyResult<impl Iterator<Item = PyResult<Puzzle>>> {
        let targets = targets.unwrap_or_else(|| hands.py().None().into_bound(hands.py()));
        let columns = [Column::new("hands", hands)?, Column::or_single("targets", &targets)?];
        Ok(rows(columns).map(|row| row.and_then(|[hand, target]| self.in_batch(&hand, &target))))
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

type Fields<'py> = (Bound<'py, PyAny>, Option<Bound<'py, PyAny>>);

/// The hand and the target of a row, found as the command finds them; `None` if it has no hand.
#[pyfunction]
pub fn puzzle_in<'py>(row: &Bound<'py, PyAny>) -> PyResult<Option<Fields<'py>>> {
    let members = Nested(row.clone()).members();
    let members = members.ok_or_else(|| wrong_type("a row must be a mapping", row))?;
    let Some(hand) = fields::find_hand(&members).map_err(raise)? else {
        return Ok(None);
    };
    let target = fields::find_target(&members, &hand.path).map_err(raise)?;
    Ok(Some((hand.value.0, target.map(|target| target.value.0))))
}
