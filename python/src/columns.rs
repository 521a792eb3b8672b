//! The rows of a batch, from lists, arrays, data frames or any other iterables.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PySlice, PyString};

use crate::errors::wrong_type;
use crate::puzzles::puzzle_in;

/// The rows of an array that are made Python's at once: too few to wake the garbage collector.
const SLICE: usize = 256;

pub type Items<'py> = Box<dyn Iterator<Item = PyResult<Bound<'py, PyAny>>> + 'py>;

pub struct Column<'py> {
    name: &'static str,
    items: Items<'py>,
    /// Whether one value stands for every row.
    is_endless: bool,
}

impl<'py> Column<'py> {
    pub fn new(name: &'static str, column: &Bound<'py, PyAny>) -> PyResult<Self> {
        if is_single(column) || column.is_instance_of::<PyDict>() {
            return Err(wrong_type(&format!("{name} must have an item for each row"), column));
        }
        Ok(Self { name, items: items(column)?, is_endless: false })
    }

    /// A column, or one value for every row.
    pub fn or_single(name: &'static str, column: &Bound<'py, PyAny>) -> PyResult<Self> {
        if !is_single(column) {
            return Self::new(name, column);
        }
        Ok(Self {
            name,
            items: Box::new(std::iter::repeat(column.clone()).map(Ok)),
            is_endless: true,
        })
    }
}

fn is_single(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.try_iter().is_err()
}

/// The rows of a data frame of pandas or polars, if they hold a hand by name. Any other frame
/// has a column for each number of a hand.
fn records<'py>(frame: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let convert = |frame: &Bound<'py, PyAny>| match frame.hasattr("to_dicts")? {
        true => frame.call_method0("to_dicts"),
        false => frame.call_method1("to_dict", ("records",)),
    };
    if !frame.hasattr("head")? || !frame.hasattr("columns")? {
        return Ok(None);
    }
    for first in convert(&frame.call_method1("head", (1,))?)?.try_iter()? {
        if puzzle_in(&first?)?.is_some() {
            return convert(frame).map(Some);
        }
    }
    Ok(None)
}

pub fn items<'py>(column: &Bound<'py, PyAny>) -> PyResult<Items<'py>> {
    // A data frame would yield the names of its columns, and an Arrow array its own scalars.
    let mut column = records(column)?.unwrap_or_else(|| column.clone());
    for method in ["to_pylist", "to_numpy"] {
        if let Some(convert) = column.getattr_opt(method)? {
            column = convert.call0()?;
        }
    }
    if !column.hasattr("tolist")? {
        return Ok(Box::new(column.try_iter()?));
    }
    let starts = (0..column.len()?).step_by(SLICE);
    let slice = move |start: usize| {
        let rows = PySlice::new(column.py(), start as isize, (start + SLICE) as isize, 1);
        column.get_item(rows)?.call_method0("tolist")?.try_iter()
    };
    Ok(Box::new(starts.map(slice).flat_map(|rows| {
        let (rows, fault) =
            rows.map_or_else(|error| (None, Some(error)), |rows| (Some(rows), None));
        rows.into_iter().flatten().chain(fault.map(Err))
    })))
}

/// The columns side by side. They must be as long as the first.
pub fn rows<'py, const N: usize>(
    mut columns: [Column<'py>; N],
) -> impl Iterator<Item = PyResult<[Bound<'py, PyAny>; N]>> {
    let mut next = move || {
        let mut row = [const { None }; N];
        for (item, column) in row.iter_mut().zip(&mut columns) {
            *item = column.items.next().transpose()?;
        }
        let has_row = row[0].is_some();
        let differs = |&at: &usize| row[at].is_some() != has_row && !columns[at].is_endless;
        if let Some(at) = (1..N).find(differs) {
            let (first, other) = (columns[0].name, columns[at].name);
            return Err(PyValueError::new_err(format!("{first} and {other} differ in length")));
        }
        Ok(has_row.then(|| row.map(|item| item.expect("no column has ended"))))
    };
    std::iter::from_fn(move || next().transpose())
}
