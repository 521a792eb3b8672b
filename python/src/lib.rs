//! `numgame._core`: turns Python's values into the library's, and back. It holds no rule of its own.

mod columns;
mod engine;
mod errors;
mod functions;
mod limits;
mod nested;
mod numbers;
mod puzzles;
mod recipe;
mod replies;
mod results;
mod rows;
mod solver;
mod witness;

use pyo3::prelude::*;

// `engine` relies on the GIL to keep its locks whole across a fork.
#[pymodule(gil_used = true)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        errors::Stopped,
        functions::{check, fill, generate, reach, solve},
        puzzles::puzzle_in,
        results::{Answer, Move, Verdict},
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `numgame` command on `sys.argv`, and ends the process.
    #[pyfunction]
    fn command(py: Python) -> PyResult<()> {
        numgame::cli::main(py.import("sys")?.getattr("argv")?.extract()?)
    }

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("KEYWORDS", pyo3::types::PyTuple::new(module.py(), Solver::keyword_names())?)?;
        super::engine::count_forks(module)
    }
}
