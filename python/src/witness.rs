//! The expression of an answer, which a batch of small hands writes only when it is read.
//!
//! For four numbers, writing a witness takes about as long as proving the value.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use numgame::{Error, Expr, Puzzle, Rules, Solver};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::engine::with_stack;
use crate::errors::raise;
use crate::results::Tuple;

/// The puzzles whose witnesses are written together: enough to fill the vector lanes.
pub const BLOCK: usize = 64;

/// A witness as a `T`, which is written when it is read.
#[derive(Clone)]
pub enum Witness<T> {
    Written(Option<T>),
    Unwritten(Source),
}

#[derive(Clone)]
pub enum Source {
    Found(Expr),
    /// Its place in a block.
    Owed(Arc<Block>, usize),
}

/// A way to write an expression.
pub trait Writing: Clone + PartialEq + Hash {
    fn of(expr: &Expr) -> Self;
}

impl Writing for String {
    fn of(expr: &Expr) -> Self {
        expr.to_string()
    }
}

impl Writing for Tuple<String> {
    fn of(expr: &Expr) -> Self {
        Self(expr.steps().iter().map(ToString::to_string).collect())
    }
}

/// It is filled only under the GIL, so never during a fork.
pub struct Block {
    writer: Arc<Solver>,
    puzzles: Vec<Puzzle>,
    found: OnceLock<Vec<Result<Option<Expr>, Error>>>,
}

impl Block {
    /// `None` unless each witness is sure to take microseconds, since no limit will hold then.
    pub fn new(writer: &Arc<Solver>, puzzles: &[Puzzle]) -> Option<Arc<Self>> {
        let is_small = |puzzle: &Puzzle| {
            let numbers = puzzle.hand().numbers();
            numbers.len() <= 4 && numbers.iter().all(|number| number.to_i64().is_some())
        };
        (has_four_operators(writer.rules()) && puzzles.iter().all(is_small)).then(|| {
            Arc::new(Self {
                writer: writer.clone(),
                puzzles: puzzles.into(),
                found: OnceLock::new(),
            })
        })
    }
}

fn has_four_operators(rules: &Rules) -> bool {
    rules.max_step.is_none() && rules.implied_max_step().is_none() && !rules.decimal_point
}

impl<T: Writing> Witness<T> {
    fn written(&self) -> Result<Option<T>, Error> {
        let (block, place) = match self {
            Self::Written(written) => return Ok(written.clone()),
            Self::Unwritten(Source::Found(expr)) => return Ok(Some(T::of(expr))),
            Self::Unwritten(Source::Owed(block, place)) => (block, *place),
        };
        let find = || {
            let answers = block.writer.solve_batch(&block.puzzles);
            answers.map(|answer| Ok(answer?.witness().cloned())).collect()
        };
        let found = block.found.get_or_init(|| with_stack(find))[place].clone()?;
        Ok(found.as_ref().map(T::of))
    }
}

impl<T> From<Option<Source>> for Witness<T> {
    fn from(source: Option<Source>) -> Self {
        source.map_or(Self::Written(None), Self::Unwritten)
    }
}

impl<T> Default for Witness<T> {
    fn default() -> Self {
        Self::Written(None)
    }
}

impl<T: Writing> PartialEq for Witness<T> {
    fn eq(&self, other: &Self) -> bool {
        self.written() == other.written()
    }
}

impl<T: Writing> Hash for Witness<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.written().ok().hash(state);
    }
}

impl<'py, T: Writing + IntoPyObject<'py>> IntoPyObject<'py> for Witness<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        self.written().map_err(raise)?.into_bound_py_any(py)
    }
}

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Witness<T> {
    type Error = PyErr;

    fn extract(written: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        written.extract().map(Self::Written).map_err(Into::into)
    }
}
