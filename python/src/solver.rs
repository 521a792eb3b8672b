//! The class `Solver`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use numgame::{DealOptions, Limits, RuleOptions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::columns::{Column, rows};
use crate::engine::{Engine, with_stack};
use crate::errors::{in_place, raise};
use crate::numbers::Exact;
use crate::puzzles::PuzzleReader;
use crate::recipe::{Order, natural, read};
use crate::replies::{Reply, reading};
use crate::results::{Answer, Verdict};
use crate::rows::{judge, solve};
use crate::witness::Witness;
use crate::{limits, memory};

/// A longer reply may take long enough to be worth letting go of the GIL.
const SHORT_REPLY_BYTES: usize = 1 << 16;

/// Solves, checks and generates puzzles under one set of rules and limits.
///
/// The keywords are named after the command's flags. A solver can be shared between threads, used
/// after a fork, and pickled.
///
/// >>> Solver(game="countdown", time_limit=2.5).solve([100, 7, 2], 351).value
/// 350
#[pyclass(module = "numgame", frozen)]
pub struct Solver {
    pub keywords: Py<PyDict>,
    options: RuleOptions,
    reader: PuzzleReader,
    solving: Engine,
    checking: Engine,
    /// For the witnesses that a batch owes. It has no limits, and no threads.
    writer: Arc<numgame::Solver>,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (**options))]
    pub fn new(py: Python, options: Option<Bound<PyDict>>) -> PyResult<Self> {
        let keywords = options.map_or_else(|| Ok(PyDict::new(py)), |given| given.copy())?;
        let (mut options, mut limits) = (RuleOptions::default(), Limits::default());
        limits.memory = memory::for_data(None);
        for (keyword, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
            let (keyword, value) = (keyword.to_string(), value.str()?.to_string());
            match limits::KEYWORDS.contains(&&*keyword) {
                true => limits::set(&mut limits, &keyword, &value),
                false => options.set(&keyword, &value).map_err(raise),
            }
            .map_err(|error| in_place(py, keyword, error))?;
        }
        let mut alone = Limits::default();
        alone.threads = 1;
        let writer = numgame::Solver::new(options.rules()).map_err(raise)?;
        Ok(Self {
            writer: writer.with_limits(alone).into(),
            keywords: keywords.unbind(),
            reader: PuzzleReader::new(&options),
            solving: Engine::new(&options.rules(), limits.clone())?,
            checking: Engine::new(&options.checking_rules(), limits)?,
            options,
        })
    }

    /// Finds the value that best meets the goal, and proves it the best.
    ///
    /// >>> Solver(game="24").solve([3, 3, 8, 8])
    /// Answer(status='solved', value=24, expression='8 / (3 - 8 / 3)')
    #[pyo3(signature = (numbers, target=None))]
    pub fn solve(&self, numbers: &Bound<PyAny>, target: Option<&Bound<PyAny>>) -> PyResult<Answer> {
        let (py, puzzle) = (numbers.py(), self.reader.puzzle(numbers, target)?);
        let solvers = self.solving.solvers(py)?;
        let answer = match py.detach(|| with_stack(|| solvers.brief.solve(&puzzle))) {
            Ok(numgame::Answer::Stopped { .. }) => {
                (self.solving).patiently(py, |solver, _| solver.solve(&puzzle))?
            }
            answer => answer,
        };
        let answer = answer.map_err(raise)?;
        Ok(Answer::of(&answer, Witness::of(&answer)))
    }

    /// Solves each hand. `targets` may also be one target for all. For small hands, expressions are
    /// written when they are first read.
    ///
    /// >>> [answer.value for answer in Solver().solve_many([[13, 7, 5, 2], [1, 2]], 33)]
    /// [34, None]
    #[pyo3(signature = (hands, targets=None))]
    fn solve_many<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        targets: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = hands.py();
        let targets = targets.unwrap_or_else(|| py.None().into_bound(py));
        let columns = [Column::new("hands", hands)?, Column::or_single("targets", &targets)?];
        let puzzles = rows(columns).map(|row| {
            let [hand, target] = row?;
            self.reader.puzzle(&hand, Some(&target))
        });
        let writer = &self.writer;
        self.solving.batch(py, puzzles, |solver, puzzles, interrupt| {
            solve(solver, writer, puzzles, interrupt)
        })
    }

    /// Judges a reply: an expression, working in steps, or a claim that there is no solution.
    ///
    /// `extract` is "marked", "tags" or "lenient", and finds the answer in a longer reply. `after`
    /// skips a prompt up to that text. With `working`, the steps before the answer must be valid too.
    ///
    /// >>> Solver().check([4, 6], 24, "<answer>4 + 6</answer>", extract="tags").message
    /// 'makes 10, not 24'
    #[pyo3(signature = (numbers, target, reply, *, extract=None, after=None, working=false))]
    pub fn check(
        &self,
        numbers: &Bound<PyAny>,
        target: &Bound<PyAny>,
        reply: &Bound<PyAny>,
        extract: Option<&str>,
        after: Option<String>,
        working: bool,
    ) -> PyResult<Verdict> {
        let (py, reading) = (numbers.py(), reading(extract, after, working)?);
        let puzzle = self.reader.puzzle(numbers, Some(target))?;
        let reply = Reply::new(reply, &puzzle);
        let judge = |solver: &numgame::Solver| judge(solver, &puzzle, &reply, &reading);
        // To let go of the GIL for a microsecond would cost a busy interpreter far more.
        if reply.text().is_none_or(|text| text.len() <= SHORT_REPLY_BYTES) {
            let solvers = self.checking.solvers(py)?;
            let outcome = with_stack(|| judge(&solvers.brief)).map_err(raise)?;
            if outcome.stop.is_none() {
                return Ok(outcome.result);
            }
        }
        let outcome = self.checking.patiently(py, |solver, _| judge(&solver))?;
        Ok(outcome.map_err(raise)?.result)
    }

    /// Judges each reply, as `check` does. `targets` may also be one target for all.
    ///
    /// >>> [verdict.valid for verdict in Solver().check_many([[4, 6]] * 2, 24, ["4*6", "4+6"])]
    /// [True, False]
    #[pyo3(signature = (hands, targets, replies, *, extract=None, after=None, working=false))]
    fn check_many<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        targets: &Bound<'py, PyAny>,
        replies: &Bound<'py, PyAny>,
        extract: Option<&str>,
        after: Option<String>,
        working: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let reading = reading(extract, after, working)?;
        let columns = [
            Column::new("hands", hands)?,
            Column::or_single("targets", targets)?,
            Column::new("replies", replies)?,
        ];
        let rows = rows(columns).map(|row| {
            let [hand, target, reply] = row?;
            let puzzle = self.reader.puzzle(&hand, Some(&target))?;
            Ok((Reply::new(&reply, &puzzle), puzzle))
        });
        self.checking.batch(hands.py(), rows, |solver, rows, interrupt| {
            let rows = rows.iter().take_while(|_| !interrupt.load(Relaxed));
            rows.map(|(reply, puzzle)| judge(solver, puzzle, reply, &reading)).collect()
        })
    }

    /// Every integer that a hand can make, ascending, perhaps only within a range.
    ///
    /// >>> Solver().reach([2, 3], range=range(10))
    /// [1, 5, 6]
    #[pyo3(signature = (numbers, *, range=None))]
    pub fn reach(
        &self,
        numbers: &Bound<PyAny>,
        range: Option<&Bound<PyAny>>,
    ) -> PyResult<Vec<Exact>> {
        self.options.exact_rules("reach").map_err(raise)?;
        let (py, hand) = (numbers.py(), self.reader.hand(numbers)?);
        let range = range.map(|range| read(range, DealOptions::read_range));
        let range = range.transpose().map_err(|error| in_place(py, "range", error))?;
        let reach =
            |solver: numgame::Solver, _: &_| solver.with_witnesses(false).reach(&hand, range);
        let reached = self.solving.patiently(py, reach)?.map_err(raise)?;
        Ok(reached.into_iter().map(|found| Exact(found.value)).collect())
    }

    /// Deals `count` different puzzles, as the records of `numgame generate --format json`.
    ///
    /// >>> [puzzle] = Solver(game="24").generate(1, seed=1, from_=[3, 3, 8, 8])
    /// >>> sorted(puzzle["numbers"]), puzzle["expression"]
    /// ([3, 3, 8, 8], '8 / (3 - 8 / 3)')
    #[pyo3(signature = (count, **recipe))]
    pub fn generate<'py>(
        &self,
        count: &Bound<'py, PyAny>,
        recipe: Option<Bound<'py, PyDict>>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (py, rules) = (count.py(), self.options.exact_rules("generate").map_err(raise)?);
        let count = natural(count).map_err(|error| in_place(py, "count", error))?;
        let order = Order::new(count, &recipe.unwrap_or_else(|| PyDict::new(py)), &self.options)?;
        let deal = |solver: numgame::Solver, _: &_| order.deal(&solver.with_rules(rules)?);
        let dealt = self.solving.patiently(py, deal)?.map_err(raise)?;
        dealt.iter().map(|dealt| order.record(py, dealt)).collect()
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        Ok((PyTuple::empty(py), self.keywords.bind(py).copy()?))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let show = |(keyword, value): (_, Bound<PyAny>)| Ok(format!("{keyword}={}", value.repr()?));
        let shown: PyResult<Vec<_>> = self.keywords.bind(py).iter().map(show).collect();
        Ok(format!("Solver({})", shown?.join(", ")))
    }
}
