//! The library's results, as plain data that a worker can post.

use numgame::{Error, Expr, Fillings, Grade, Number, Solution, Stop};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use crate::form::Fault;

pub fn texts(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// One way to make a value.
#[derive(Serialize, Tsify)]
pub struct Way {
    value: String,
    expression: String,
    steps: Vec<String>,
}

impl From<&Solution> for Way {
    fn from(Solution { value, witness, .. }: &Solution) -> Self {
        Self {
            value: value.to_string(),
            expression: texts(witness).concat(),
            steps: texts(witness.iter().flat_map(Expr::steps)),
        }
    }
}

/// What is proven of a puzzle. `doubt` is blank, or says up to which limits, here and below.
#[derive(Serialize, Tsify)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Answer {
    Solved { way: Way, target: String, doubt: String },
    None { doubt: String },
}

/// Expressions that make an answer, or the lines that fill an equation.
#[derive(Serialize, Tsify)]
pub struct Lines {
    pub lines: Vec<String>,
    pub doubt: String,
}

impl From<Fillings> for Lines {
    fn from(Fillings { lines, doubt, .. }: Fillings) -> Self {
        Self { lines, doubt: doubt.to_string() }
    }
}

/// What a hand makes of some targets.
#[derive(Serialize, Tsify)]
pub struct Grid {
    pub cells: Vec<Cell>,
    pub doubt: String,
}

/// The steps that would finish some working.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    /// The numbers that the steps start from.
    pub in_hand: Vec<String>,
    /// Whether the player's last steps must be undone, as they lose the target.
    pub goes_back: bool,
    /// `None` if the hand cannot hit the target.
    pub steps: Option<Vec<String>>,
}

/// One target of a grid.
#[derive(Serialize, Tsify)]
pub struct Cell {
    pub target: String,
    pub way: Option<Way>,
}

/// A puzzle, as the text of its fields.
#[derive(Serialize, serde::Deserialize, Tsify)]
pub struct Deal {
    pub numbers: String,
    pub target: String,
}

/// What is wrong with an answer.
#[derive(Serialize, Tsify)]
pub struct Flaw {
    message: String,
    /// The answer before, at and after the fault, if that has a place.
    place: Option<(String, String, String)>,
}

impl Flaw {
    pub fn of(grade: &Grade) -> Option<Self> {
        let flaw = grade.flaw()?;
        let place = flaw.span.clone().and_then(|span| {
            let (rest, after) = grade.answer?.split_at_checked(span.end)?;
            let (before, at) = rest.split_at_checked(span.start)?;
            Some((before.into(), at.into(), after.into()))
        });
        let message = flaw.message.clone();
        Some(Self { message, place })
    }
}

/// How far a long search has come.
#[derive(Serialize, Tsify)]
pub struct Progress {
    seconds: f64,
    /// An estimate, from 0 to 1.
    done: f64,
    /// Not yet proven.
    best: Option<String>,
}

impl From<&numgame::Progress> for Progress {
    fn from(progress: &numgame::Progress) -> Self {
        Self {
            seconds: progress.elapsed.as_secs_f64(),
            done: progress.done,
            best: progress.best.as_ref().map(Number::to_string),
        }
    }
}

/// Why a search proved nothing. It is thrown.
#[derive(Serialize, Tsify)]
#[serde(tag = "cause", rename_all = "kebab-case")]
pub enum Failure {
    Field(Fault),
    Stopped { best: Option<Way> },
    OutOfMemory { best: Option<Way> },
    NoDeal,
    Bug { message: String },
}

impl Failure {
    pub fn stopped(reason: Stop, best: Option<&Solution>) -> Self {
        let best = best.map(Way::from);
        match reason {
            Stop::Memory => Self::OutOfMemory { best },
            _ => Self::Stopped { best },
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            // The rules were accepted, so it is the hand that they have no meaning for.
            Error::Input { .. } | Error::Rules { .. } => Fault::new("numbers", error).into(),
            Error::Stopped(reason) => Self::stopped(reason, None),
            Error::TooFew { .. } => Self::NoDeal,
            _ => Self::Bug { message: error.to_string() },
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Field(fault)
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        let message = error.to_string();
        Self::Bug { message }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.into_ts().map_or(Self::UNDEFINED, Self::from)
    }
}
