//! The package's functions: each is a method of the solver for its keywords.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList};

use crate::recipe::KEYWORDS;
use crate::results::{Answer, Verdict};
use crate::solver::Solver;

const MOST_KEPT: usize = 16;

/// The latest solvers are kept for the next call, with their compiled programs and their threads.
fn solver<'py>(
    py: Python<'py>,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, Solver>> {
    static KEPT: PyOnceLock<Py<PyList>> = PyOnceLock::new();
    let kept = KEPT.get_or_init(py, || PyList::empty(py).unbind()).bind(py);
    for solver in kept {
        let solver = solver.cast_into::<Solver>()?;
        let keywords = solver.get().keywords.bind(py);
        if options.as_ref().map_or(Ok(keywords.is_empty()), |it| it.eq(keywords))? {
            return Ok(solver);
        }
    }
    let solver = Bound::new(py, Solver::new(py, options)?)?;
    kept.insert(0, &solver)?;
    kept.del_slice(MOST_KEPT, kept.len())?;
    Ok(solver)
}

/// Finds the value that best meets the goal: by default, the smallest at or above the target.
///
/// >>> solve([13, 7, 5, 2], 33).value
/// 34
/// >>> solve("44", 10, game="four-fours").expression
/// '4 / .4'
#[pyfunction]
#[pyo3(signature = (numbers, target=None, **options))]
pub fn solve<'py>(
    numbers: &Bound<'py, PyAny>,
    target: Option<&Bound<PyAny>>,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Answer> {
    solver(numbers.py(), options)?.get().solve(numbers, target)
}

/// Judges a reply, as `Solver.check` does. By default it must hit the target. No reply raises.
///
/// >>> check([4, 6], 24, "So: <answer>4 x 6</answer>", extract="tags")
/// Verdict(valid=True, extracted='4 x 6', made=24)
/// >>> check([7, 7, 2], 24, "7 * 7 / 2").made
/// Fraction(49, 2)
#[pyfunction]
#[pyo3(signature = (numbers, target, reply, *, extract=None, after=None, working=false, label_steps=false, **options))]
#[expect(clippy::too_many_arguments)]
pub fn check<'py>(
    numbers: &Bound<'py, PyAny>,
    target: &Bound<PyAny>,
    reply: &Bound<PyAny>,
    extract: Option<&str>,
    after: Option<String>,
    working: bool,
    label_steps: bool,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Verdict> {
    let solver = solver(numbers.py(), options)?;
    solver.get().check(numbers, target, reply, extract, after, working, label_steps)
}

/// Every integer that a hand can make, ascending, perhaps only within a range.
///
/// >>> reach([2, 3])
/// [-1, 1, 5, 6]
#[pyfunction]
#[pyo3(signature = (numbers, *, range=None, **options))]
pub fn reach<'py>(
    numbers: &Bound<'py, PyAny>,
    range: Option<&Bound<PyAny>>,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    solver(numbers.py(), options)?.get().reach(numbers, range)
}

/// The equation with its blanks filled, or `None`.
///
/// >>> fill("3 _ 4 _ 5 = 17")
/// '3 * 4 + 5 = 17'
#[pyfunction]
#[pyo3(signature = (template, numbers=None, *, place_brackets=false, **options))]
pub fn fill<'py>(
    py: Python<'py>,
    template: &str,
    numbers: Option<&Bound<PyAny>>,
    place_brackets: bool,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Option<String>> {
    solver(py, options)?.get().fill(py, template, numbers, place_brackets)
}

/// Deals `count` different puzzles, each with a solution. The same seed deals the same puzzles.
///
/// >>> puzzles = generate(50, seed=1, game="24")
/// >>> all(check(row["numbers"], row["target"], row["expression"]) for row in puzzles)
/// True
#[pyfunction]
#[pyo3(signature = (count, **options))]
pub fn generate<'py>(
    count: &Bound<'py, PyAny>,
    options: Option<Bound<'py, PyDict>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let py = count.py();
    let (recipe, rules) = (PyDict::new(py), PyDict::new(py));
    for (keyword, value) in options.iter().flatten() {
        match KEYWORDS.contains(&keyword.extract()?) {
            true => recipe.set_item(keyword, value)?,
            false => rules.set_item(keyword, value)?,
        }
    }
    solver(py, Some(rules))?.get().generate(count, Some(recipe))
}
