//! The expression of an answer, which a batch of small hands writes only when it is read.
//!
//! For four numbers, writing a witness takes about as long as proving the value.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use numgame::{Answer, Error, Puzzle, Rules, Solver};
use pyo3::prelude::*;

use crate::engine::with_stack;
use crate::errors::raise;

/// The puzzles whose witnesses are written together: enough to fill the vector lanes.
pub const BLOCK: usize = 64;

#[derive(Clone)]
pub enum Witness {
    Written(Option<String>),
    /// Its place in a block.
    Owed(Arc<Block>, usize),
}

/// It is filled only under the GIL, so never during a fork.
pub struct Block {
    writer: Arc<Solver>,
    puzzles: Vec<Puzzle>,
    written: OnceLock<Vec<Result<Option<String>, Error>>>,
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
                written: OnceLock::new(),
            })
        })
    }
}

fn has_four_operators(rules: &Rules) -> bool {
    rules.max_step.is_none() && rules.implied_max_step().is_none() && !rules.decimal_point
}

fn text(answer: &Answer) -> Option<String> {
    answer.witness().map(ToString::to_string)
}

impl Witness {
    pub fn of(answer: &Answer) -> Self {
        Self::Written(text(answer))
    }

    fn text(&self) -> Result<Option<&str>, &Error> {
        let (block, place) = match self {
            Self::Written(text) => return Ok(text.as_deref()),
            Self::Owed(block, place) => (block, *place),
        };
        let write = || {
            let answers = block.writer.solve_batch(&block.puzzles);
            answers.map(|answer| Ok(text(&answer?))).collect()
        };
        block.written.get_or_init(|| with_stack(write))[place].as_ref().map(Option::as_deref)
    }
}

impl PartialEq for Witness {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Hash for Witness {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text().ok().hash(state);
    }
}

impl<'py> IntoPyObject<'py> for Witness {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let text = self.text().map_err(|error| raise(error.clone()))?;
        Ok(text.into_pyobject(py)?)
    }
}

impl<'py> FromPyObject<'_, 'py> for Witness {
    type Error = PyErr;

    fn extract(text: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        text.extract().map(Self::Written)
    }
}
