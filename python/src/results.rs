//! What `solve` and `check` return: small values that are frozen, and can be compared and pickled.

use std::borrow::Cow;

use numgame::fields::{self, Value};
use numgame::{Error, Grade, Reason};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{IntoPyObjectExt, PyClass};

use crate::numbers::Exact;
use crate::witness::Witness;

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

/// Declares a class of plain fields, which is true if `$is_true` says so.
macro_rules! record {
    ($(#[$doc:meta])* $class:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* } $is_true:expr) => {
        $(#[$doc])*
        #[pyclass(module = "numgame", frozen, eq, hash, get_all)]
        #[derive(PartialEq, Hash)]
        pub struct $class {
            $($(#[$about])* $field: $type,)*
        }

        impl Record for $class {}

        #[pymethods]
        impl $class {
            #[new]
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

            /// Fields that are `None` are left out.
            fn __repr__(&self, py: Python) -> PyResult<String> {
                let mut shown = Vec::new();
                for (name, value) in [$(stringify!($field)),*].iter().zip(self.__getnewargs__(py)?) {
                    if !value.is_none() {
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
        expression: Witness,
        /// The best value that a stopped search had found.
        best: Option<Exact>,
        /// An expression that makes `best`.
        best_expression: Option<String>,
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
    }
    |verdict: &Verdict| verdict.valid
}

/// One of a few words, which costs no allocation unless it was unpickled.
#[derive(Clone, PartialEq, Hash, IntoPyObject)]
pub struct Name(Cow<'static, str>);

impl<'py> FromPyObject<'_, 'py> for Name {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        name.extract().map(|name: String| Self(name.into()))
    }
}

impl Answer {
    pub fn of(answer: &numgame::Answer, expression: Witness) -> Self {
        let best = match answer {
            numgame::Answer::Stopped { best, .. } => best.as_ref(),
            _ => None,
        };
        Self {
            status: Name(answer.status().into()),
            value: answer.value().cloned().map(Exact),
            expression,
            best: best.map(|best| Exact(best.value.clone())),
            best_expression: best.and_then(|best| Some(best.witness.as_ref()?.to_string())),
        }
    }
}

impl Verdict {
    pub fn of(grade: Grade, is_extracted: bool) -> Self {
        let column = grade.column();
        let flaw = match grade.verdict {
            numgame::Verdict::Valid => None,
            numgame::Verdict::Invalid(flaw) => Some(flaw),
        };
        Self {
            valid: flaw.is_none(),
            reason: flaw.as_ref().map(|flaw| Name(flaw.reason.name().into())),
            message: flaw.map(|flaw| flaw.message),
            column,
            extracted: grade.answer.filter(|_| is_extracted).map(String::from),
            made: grade.made.map(Exact),
        }
    }

    /// No reply raises, not even a claim that takes too long to judge.
    pub fn stopped(stop: &Error) -> Self {
        Self::refusal("stopped", format!("could not be judged: {stop}"))
    }

    pub fn of_several() -> Self {
        let message = "is a list of several answers; check each on its own";
        Self::refusal(Reason::Syntax.name(), message.into())
    }

    fn refusal(reason: &'static str, message: String) -> Self {
        let reason = Some(Name(reason.into()));
        Self::new(false, reason, Some(message), None, None, None)
    }
}

/// A field of the command's JSON, as `json.loads` would give it.
pub fn json_value<'py>(py: Python<'py>, value: fields::Value) -> PyResult<Bound<'py, PyAny>> {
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
