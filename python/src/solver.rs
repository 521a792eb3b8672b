//! The class `Solver`.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use numgame::cli::memory;
use numgame::{Audit, DealOptions, Doubt, Error, Limits, Puzzle, Reading, RuleOptions};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::columns::{Column, rows};
use crate::engine::{Engine, PIECE, with_stack};
use crate::errors::{in_place, raise};
use crate::limits;
use crate::numbers::Exact;
use crate::puzzles::PuzzleReader;
use crate::recipe::{Order, natural, read};
use crate::replies::Reply;
use crate::results::{Answer, Move, Verdict, listing};
use crate::rows::{judge, solve, verdict};

/// A longer reply may take long enough to be worth letting go of the GIL.
const SHORT_REPLY_BYTES: usize = 1 << 16;
const FIXED_EFFORT: &str = "fixed_effort";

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
    /// For judging, counting and scoring, where the goal is exact unless one is named.
    checking: Engine,
    fixed_effort: bool,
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
        limits.memory = memory::spare();
        let mut fixed_effort = false;
        for (keyword, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
            let (keyword, value) = (keyword.to_string(), value.str()?.to_string());
            match &*keyword {
                FIXED_EFFORT => limits::switch(&value).map(|is_on| fixed_effort = is_on),
                name if limits::KEYWORDS.contains(&name) => limits::set(&mut limits, name, &value),
                name => options.set(name, &value).map_err(raise),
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
            fixed_effort,
            options,
        })
    }

    /// Finds the value that best meets the goal, and proves it the best.
    ///
    /// >>> Solver(game="24").solve([3, 3, 8, 8])
    /// Answer(status='solved', value=24, expression='8 / (3 - 8 / 3)', exact=True)
    #[pyo3(signature = (numbers, target=None))]
    pub fn solve(&self, numbers: &Bound<PyAny>, target: Option<&Bound<PyAny>>) -> PyResult<Answer> {
        let (py, puzzle) = (numbers.py(), self.reader.puzzle(numbers, target)?);
        let solve = |solver: &numgame::Solver| {
            let answer = solver.solve(&puzzle)?;
            let is_stopped = matches!(answer, numgame::Answer::Stopped { .. });
            Ok((Answer::of(solver, &puzzle, &answer, None), is_stopped))
        };
        self.solving.briefly_first(py, solve)
    }

    /// Solves each hand. `targets` may also be one target for all, and `hands` may be whole rows or a
    /// data frame. For small hands, expressions are written when they are first read.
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
        let puzzles = self.reader.batch(hands, targets)?;
        let writer = &self.writer;
        self.solving.batch(py, puzzles, |solver, puzzles, interrupt| {
            solve(solver, writer, puzzles, interrupt)
        })
    }

    /// Judges a reply: an expression, working in steps, or a claim that there is no solution.
    ///
    /// `extract` is "marked", "tags" or "lenient", and finds the answer in a longer reply. `after`
    /// skips a prompt up to that text. With `working`, the steps before the answer must be valid too.
    /// `label_steps` says of each step whether it is legal, and keeps the target in reach.
    ///
    /// >>> Solver().check([4, 6], 24, "<answer>4 + 6</answer>", extract="tags").message
    /// 'makes 10, not 24'
    #[pyo3(signature = (numbers, target, reply, *, extract=None, after=None, working=false, label_steps=false))]
    #[expect(clippy::too_many_arguments)]
    pub fn check(
        &self,
        numbers: &Bound<PyAny>,
        target: &Bound<PyAny>,
        reply: &Bound<PyAny>,
        extract: Option<&str>,
        after: Option<String>,
        working: bool,
        label_steps: bool,
    ) -> PyResult<Verdict> {
        let (py, reading) = (numbers.py(), self.reading(extract, after, working, label_steps)?);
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
    #[pyo3(signature = (hands, targets, replies, *, extract=None, after=None, working=false, label_steps=false))]
    #[expect(clippy::too_many_arguments)]
    fn check_many<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        targets: &Bound<'py, PyAny>,
        replies: &Bound<'py, PyAny>,
        extract: Option<&str>,
        after: Option<String>,
        working: bool,
        label_steps: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let reading = self.reading(extract, after, working, label_steps)?;
        let columns = [
            Column::new("hands", hands)?,
            Column::or_single("targets", targets)?,
            Column::new("replies", replies)?,
        ];
        let rows = rows(columns).map(|row| {
            let [hand, target, reply] = row?;
            let puzzle = self.reader.in_batch(&hand, &target)?;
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
    pub fn reach<'py>(
        &self,
        numbers: &Bound<'py, PyAny>,
        range: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.options.exact_rules("reach").map_err(raise)?;
        let (py, hand) = (numbers.py(), self.reader.hand(numbers)?);
        let range = range.map(|range| read(range, DealOptions::read_range));
        let range = range.transpose().map_err(|error| in_place(py, "range", error))?;
        let reach = |solver: numgame::Solver, _: &_| {
            let solver = solver.with_witnesses(false);
            let reached = solver.reach(&hand, range.clone())?;
            let doubt = solver.doubt_of_reach(&hand, range, &reached);
            Ok((reached, doubt))
        };
        let (reached, doubt) = self.solving.patiently(py, reach)?.map_err(raise)?;
        listing(py, reached.into_iter().map(|found| Exact(found.value)).collect(), doubt)
    }

    /// Every distinct expression for the answer, simplest first. `distinct` is "player" or "algebra".
    ///
    /// >>> Solver(game="24").solutions([1, 2, 3, 4])
    /// ['(1 + 3) * (2 + 4)', '(1 + 2 + 3) * 4', '1 * 2 * 3 * 4']
    #[pyo3(signature = (numbers, target=None, *, distinct="player"))]
    fn solutions<'py>(
        &self,
        numbers: &Bound<'py, PyAny>,
        target: Option<&Bound<PyAny>>,
        distinct: &str,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, puzzle) = (numbers.py(), self.reader.puzzle(numbers, target)?);
        let distinct = distinct.parse().map_err(|error| in_place(py, "distinct", raise(error)))?;
        let list = |solver: &numgame::Solver| match solver.solutions(&puzzle, distinct)? {
            numgame::Solutions { answer: numgame::Answer::Stopped { reason, .. }, .. } => {
                Err(reason.into())
            }
            solutions => Ok((solutions, false)),
        };
        let solutions = self.checking.briefly_first(py, list)?;
        listing(
            py,
            solutions.expressions.iter().map(ToString::to_string).collect(),
            solutions.doubt,
        )
    }

    /// How hard the answer is for a person to find, from 0; `None` if there is none.
    ///
    /// >>> Solver(game="24").difficulty([3, 3, 8, 8])
    /// 21.6
    #[pyo3(signature = (numbers, target=None))]
    fn difficulty(
        &self,
        numbers: &Bound<PyAny>,
        target: Option<&Bound<PyAny>>,
    ) -> PyResult<Option<f64>> {
        let puzzle = self.reader.puzzle(numbers, target)?;
        self.checking.briefly_first(numbers.py(), |solver| Ok((solver.difficulty(&puzzle)?, false)))
    }

    /// Every legal next step, what it leaves, and whether that can still hit the target.
    ///
    /// >>> [move for move in Solver(game="24").moves([5, 6, 6]) if move.reachable]
    /// [Move(step='5 * 6 = 30', legal=True, left=(6, 30), reachable=True)]
    #[pyo3(signature = (numbers, target=None))]
    fn moves<'py>(
        &self,
        numbers: &Bound<'py, PyAny>,
        target: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, puzzle) = (numbers.py(), self.reader.puzzle(numbers, target)?);
        let moves = self.checking.briefly_first(py, |solver| {
            let moves = solver.moves(&puzzle)?;
            let is_stopped = moves.stop.is_some();
            Ok((moves, is_stopped))
        })?;
        let convert =
            |it: numgame::Move| Move::of(it.step.to_string(), Some(it.left), it.reachable);
        listing(py, moves.list.into_iter().map(convert).collect(), moves.doubt)
    }

    /// The equation with its blanks filled, or `None`. Blanks in place of numbers take `numbers`.
    ///
    /// >>> Solver().fill("_ * _ = 2 _ 10", [3, 4])
    /// '3 * 4 = 2 + 10'
    #[pyo3(signature = (template, numbers=None, *, place_brackets=false))]
    pub fn fill(
        &self,
        py: Python,
        template: &str,
        numbers: Option<&Bound<PyAny>>,
        place_brackets: bool,
    ) -> PyResult<Option<String>> {
        let template = self.reader.template(template, numbers)?.placing_brackets(place_brackets);
        Ok(self
            .solving
            .briefly_first(py, |solver| Ok((solver.fill(&template)?, false)))?
            .lines
            .pop())
    }

    /// Every different line that fills the equation.
    ///
    /// >>> Solver().fillings("2 _ 2 = 4")
    /// ['2 + 2 = 4', '2 * 2 = 4']
    #[pyo3(signature = (template, numbers=None, *, place_brackets=false))]
    fn fillings<'py>(
        &self,
        py: Python<'py>,
        template: &str,
        numbers: Option<&Bound<PyAny>>,
        place_brackets: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let template = self.reader.template(template, numbers)?.placing_brackets(place_brackets);
        let found =
            self.solving.briefly_first(py, |solver| Ok((solver.fillings(&template)?, false)))?;
        listing(py, found.lines, found.doubt)
    }

    /// Judges a reply as a filling of the equation. It is found as `check` finds an answer.
    ///
    /// >>> Solver().check_filling("9 _ 4 _ 2 = 17", "4 * 2 + 9 = 17").reason
    /// 'wrong-template'
    #[pyo3(signature = (template, reply, numbers=None, *, place_brackets=false, extract=None, after=None))]
    fn check_filling(
        &self,
        template: &str,
        reply: &Bound<PyAny>,
        numbers: Option<&Bound<PyAny>>,
        place_brackets: bool,
        extract: Option<&str>,
        after: Option<String>,
    ) -> PyResult<Verdict> {
        let template = self.reader.template(template, numbers)?.placing_brackets(place_brackets);
        let reading = self.reading(extract, after, false, false)?;
        let (py, reply) = (reply.py(), Reply::of_filling(reply));
        self.solving.briefly_first(py, |solver| {
            let grade = reply.text().map(|text| solver.grade_filling(&template, text, &reading));
            let outcome = verdict(grade, &reading)?;
            Ok((outcome.result, outcome.stop.is_some()))
        })
    }

    /// For each row, `None` or its first fault: "duplicate", "leaked", "unsolvable" or "stopped".
    ///
    /// A row has leaked if `earlier` has it: a pair of hands and targets, rows, or a data frame.
    ///
    /// >>> Solver().audit([[4, 6], [6, 4], [1, 1], [3, 8]], 24, earlier=([[8, 3]], 24))
    /// [None, 'duplicate', 'unsolvable', 'leaked']
    #[pyo3(signature = (hands, targets=None, *, earlier=None))]
    fn audit<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        targets: Option<Bound<'py, PyAny>>,
        earlier: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, rules) = (hands.py(), self.options.exact_rules("audit").map_err(raise)?);
        let mut audit = Audit::default();
        if let Some(earlier) = earlier {
            let (hands, targets) = earlier.extract().unwrap_or((earlier, None));
            let earlier =
                self.all(&hands, targets).map_err(|error| in_place(py, "earlier", error))?;
            earlier.iter().for_each(|puzzle| _ = audit.remember(&rules, puzzle));
            audit.next_set();
        }
        let puzzles = self.all(hands, targets)?;
        let findings = self.solving.patiently(py, |solver, interrupt| {
            let solver = solver.with_rules(rules)?.with_witnesses(false);
            let pieces = puzzles.chunks(PIECE).take_while(|_| !interrupt.load(Relaxed));
            Ok(Vec::from_iter(pieces.flat_map(|piece| audit.examine(&solver, piece))))
        });
        let (mut faults, mut doubt) = (Vec::new(), Doubt::default());
        for (row, finding) in findings?.map_err(raise)?.into_iter().enumerate() {
            faults.push(finding.fault());
            doubt = doubt.or(finding.doubt);
            if let Err(error @ Error::Rules { .. }) = finding.is_solvable {
                return Err(in_place(py, format_args!("row {row}"), raise(error)));
            }
        }
        listing(py, faults, doubt)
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
        let py = count.py();
        let count = natural(count).map_err(|error| in_place(py, "count", error))?;
        let order = Order::new(count, &recipe.unwrap_or_else(|| PyDict::new(py)), &self.options)?;
        let deal =
            |solver: numgame::Solver, _: &_| order.deal(&solver.with_rules(order.rules.clone())?);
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

impl Solver {
    pub fn keyword_names() -> Vec<String> {
        let names = RuleOptions::names().chain(limits::KEYWORDS).chain([FIXED_EFFORT]);
        names.map(|name| name.replace('-', "_")).collect()
    }

    fn reading(
        &self,
        extract: Option<&str>,
        after: Option<String>,
        working: bool,
        label_steps: bool,
    ) -> PyResult<Reading> {
        let mut reading = Reading::default();
        reading.extract = extract.map(str::parse).transpose().map_err(raise)?;
        (reading.after, reading.working, reading.label_steps) = (after, working, label_steps);
        reading.fixed_effort = self.fixed_effort;
        Ok(reading)
    }

    /// The puzzles of a batch, all at once. An error names its row.
    fn all<'py>(
        &self,
        hands: &Bound<'py, PyAny>,
        targets: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Puzzle>> {
        let py = hands.py();
        let read = |(row, puzzle): (usize, PyResult<Puzzle>)| {
            py.check_signals()?;
            puzzle.map_err(|error| in_place(py, format_args!("row {row}"), error))
        };
        self.reader.batch(hands, targets)?.enumerate().map(read).collect()
    }
}
