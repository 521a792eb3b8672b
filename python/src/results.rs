//! What the calls return: small values that are frozen, and can be compared and pickled.

use std::borrow::Cow;

use numgame::fields::Value;
use numgame::{Doubt, Error, Grade, Number, Puzzle, Reason};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{IntoPyObjectExt, PyClass};

use crate::errors::in_keywords;
use crate::numbers::Exact;
use crate::witness::{Source, Witness};

/// A class that holds no Python object.
pub trait Record: PyClass + Into<PyClassInitializer<Self>> + Send {}

/// A record can be in no cycle. Left to the collector, a batch would take twice as long.
#[expect(unsafe_code)]
pub fn untracked<T: Record>(record: T, py: Python) -> PyResult<Bound<T>> {
    let object = Bound::new(py, record)?;
    // SAFETY: the GIL is held, and every PyO3 class supports collection. Its destructor untracks
    // it too, which CPython allows.
    unsafe { pyo3::ffi::PyObject_GC_UnTrack(object.as_ptr().cast()) };
    Ok(object)
}

/// Declares a class of plain fields, which is true if `$is_true` says so. A pickle may end after any
/// field, so new ones go last.
macro_rules! record {
    ($(#[$doc:meta])* $class:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* } $is_true:expr) => {
        $(#[$doc])*
        #[pyclass(module = "numgame", frozen, eq, hash, get_all, from_py_object)]
        #[derive(Clone, Default, PartialEq, Hash)]
        pub struct $class {
            $($(#[$about])* $field: $type,)*
        }

        impl Record for $class {}

        #[pymethods]
        impl $class {
            #[new]
            #[pyo3(signature = ($($field = Default::default()),*))]
            #[allow(clippy::too_many_arguments)]
            fn new($($field: $type),*) -> Self {
                Self { $($field),* }
            }

            fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                ($(self.$field.clone(),)*).into_pyobject(py)
            }

            fn __bool__(&self) -> bool {
                let is_true: fn(&Self) -> bool = $is_true;
                is_true(self)
            }

            /// Fields that are `None` are left out, and so are steps.
            fn __repr__(&self, py: Python) -> PyResult<String> {
                let mut shown = Vec::new();
                for (name, value) in [$(stringify!($field)),*].iter().zip(self.__getnewargs__(py)?) {
                    if !value.is_none() && *name != "steps" {
                        shown.push(format!("{name}={}", value.repr()?));
                    }
                }
                Ok(format!("{}({})", stringify!($class), shown.join(", ")))
            }
        }
    };
}

record! {
    /// The outcome of solving one puzzle. It is true if it is solved.
    Answer {
        /// "solved" or "none", which are proven, or "stopped".
        status: Name,
        /// The best value there is.
        value: Option<Exact>,
        /// An expression that makes `value`.
        expression: Witness<String>,
        /// The best value that a stopped search had found.
        best: Option<Exact>,
        /// An expression that makes `best`.
        best_expression: Option<String>,
        /// The operations of `expression`, in order.
        steps: Witness<Tuple<String>>,
        /// Whether `value` is the target; `None` if the search was stopped.
        exact: Option<bool>,
        /// The default bound on steps, if it cut one that might have mattered.
        max_step: Option<Exact>,
        /// The 64 numbers of `use="repeat"`, if more might have mattered.
        max_numbers: Option<usize>,
    }
    |answer: &Answer| answer.value.is_some()
}

record! {
    /// Whether an answer is right, and why not. It is true if it is valid.
    Verdict {
        /// Whether the answer keeps every rule and meets the goal.
        valid: bool,
        /// The kind of fault, such as "wrong-value"; "stopped" if a limit came before the verdict.
        reason: Option<Name>,
        /// What is wrong, in words.
        message: Option<String>,
        /// The character of the answer at which the fault starts, from 1.
        column: Option<usize>,
        /// The answer that `extract` found in the reply.
        extracted: Option<String>,
        /// The exact value of the answer, where it has one.
        made: Option<Exact>,
        /// Which case of "wrong-numbers" or "wrong-value" it is, such as "unused".
        detail: Option<Name>,
        /// With `label_steps`, each step of the working.
        steps: Option<Tuple<Move>>,
        /// With `label_steps`, the first step that is illegal or loses the target, from 1.
        first_bad_step: Option<usize>,
        /// The default bound on steps, if it cut one that might have mattered.
        max_step: Option<Exact>,
        /// The 64 numbers of `use="repeat"`, if more might have mattered.
        max_numbers: Option<usize>,
    }
    |verdict: &Verdict| verdict.valid
}

record! {
    /// One step, and where it leads. It is true if the target is still in reach.
    Move {
        /// Its equation, such as "10 - 4 = 6".
        step: String,
        /// Whether it keeps the rules, and is true.
        legal: bool,
        /// The numbers in hand after it, ascending; `None` if it is illegal.
        left: Option<Tuple<Exact>>,
        /// Whether they can hit the target; `None` if it is illegal, or a limit left that unproven.
        reachable: Option<bool>,
    }
    |step: &Move| step.reachable == Some(true)
}

/// One of a few words, which costs no allocation unless it was unpickled.
#[derive(Clone, Default, PartialEq, Hash, IntoPyObject)]
pub struct Name(Cow<'static, str>);

impl<'py> FromPyObject<'_, 'py> for Name {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        name.extract().map(|name: String| Self(name.into()))
    }
}

#[derive(Clone, PartialEq, Hash)]
pub struct Tuple<T>(pub Vec<T>);

impl<'py, T: IntoPyObject<'py>> IntoPyObject<'py> for Tuple<T> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0)
    }
}

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Tuple<T> {
    type Error = PyErr;

    fn extract(items: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        items.extract().map(Self)
    }
}

impl Answer {
    /// `owed` stands for the witness, if that is still to be found.
    pub fn of(
        solver: &numgame::Solver,
        puzzle: &Puzzle,
        answer: &numgame::Answer,
        owed: Option<Source>,
    ) -> Self {
        let best = match answer {
            numgame::Answer::Stopped { best, .. } => Some(best.as_ref()),
            _ => None,
        };
        let source = owed.or_else(|| answer.witness().cloned().map(Source::Found));
        let doubt = solver.doubt(puzzle, answer);
        Self {
            status: Name(answer.status().into()),
            value: answer.value().cloned().map(Exact),
            expression: source.clone().into(),
            best: best.flatten().map(|best| Exact(best.value.clone())),
            best_expression: best.flatten().and_then(|it| Some(it.witness.as_ref()?.to_string())),
            steps: source.into(),
            exact: best.is_none().then(|| answer.value() == Some(puzzle.target())),
            max_step: doubt.max_step.map(Exact),
            max_numbers: doubt.max_numbers,
        }
    }
}

impl Verdict {
    pub fn of(grade: Grade, is_extracted: bool) -> Self {
        let (column, first_bad_step) = (grade.column(), grade.first_bad_step());
        let flaw = match grade.verdict {
            numgame::Verdict::Valid => None,
            numgame::Verdict::Invalid(flaw) => Some(flaw),
        };
        let label = |it: numgame::Label| Move::of(it.step, it.left, it.reachable);
        let respelled = |text: String| if text.contains(" --") { in_keywords(&text) } else { text };
        Self {
            valid: flaw.is_none(),
            reason: flaw.as_ref().map(|flaw| Name(flaw.reason.name().into())),
            detail: flaw.as_ref().and_then(|flaw| Some(Name(flaw.detail?.name().into()))),
            message: flaw.map(|flaw| respelled(flaw.message)),
            column,
            extracted: grade.answer.filter(|_| is_extracted).map(String::from),
            made: grade.made.map(Exact),
            steps: grade.steps.map(|labels| Tuple(labels.into_iter().map(label).collect())),
            first_bad_step,
            max_step: grade.doubt.max_step.map(Exact),
            max_numbers: grade.doubt.max_numbers,
        }
    }

    /// No reply raises, not even a claim that takes too long to judge.
    pub fn stopped(stop: &Error) -> Self {
        Self::refusal("stopped", format!("could not be judged: {stop}"))
    }

    pub fn of_other_data() -> Self {
        let message = "is neither text, a chat nor steps; if it has several answers, check each";
        Self::refusal(Reason::Syntax.name(), message.into())
    }

    fn refusal(reason: &'static str, message: String) -> Self {
        Self { reason: Some(Name(reason.into())), message: Some(message), ..Self::default() }
    }
}

impl Move {
    pub fn of(step: String, left: Option<Vec<Number>>, reachable: Option<bool>) -> Self {
        let left = left.map(|left| Tuple(left.into_iter().map(Exact).collect()));
        Self { step, legal: left.is_some(), left, reachable }
    }
}

/// A `numgame.Listing`: a list that carries its doubt.
pub fn listing<'py>(
    py: Python<'py>,
    items: Vec<impl IntoPyObject<'py>>,
    doubt: Doubt,
) -> PyResult<Bound<'py, PyAny>> {
    let listing = py.import("numgame.listing")?.getattr("Listing")?.call1((items,))?;
    if !doubt.is_none() {
        listing.setattr("max_step", doubt.max_step.map(Exact))?;
        listing.setattr("max_numbers", doubt.max_numbers)?;
    }
    Ok(listing)
}

/// A field of the command's JSON, as `json.loads` would give it.
pub fn json_value<'py>(py: Python<'py>, value: Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Absent | Value::Null => py.None().into_bound_py_any(py),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Count(count) => count.into_bound_py_any(py),
        Value::Score(score) => score.into_bound_py_any(py),
        Value::Number(number) => Exact(number.clone()).into_pyobject(py),
        Value::Hand(hand) => {
            PyList::new(py, hand.numbers().iter().cloned().map(Exact)).map(Bound::into_any)
        }
        Value::Expr(expr) => expr.to_string().into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(texts) => texts.into_bound_py_any(py),
    }
}
