//! The record of a generated puzzle.

use super::Value;
use crate::{Answer, Doubt, Error, Puzzle, Solver, Step};

/// The fields of a generated puzzle. The last four are absent unless they were asked for, or apply.
pub const DEALT: &[&str] = &[
    "numbers",
    "target",
    "status",
    "value",
    "expression",
    "steps",
    "difficulty",
    "max_step",
    "max_numbers",
];

/// A puzzle of [`Solver::generate`], with all that its record shows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Dealt {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its answer.
    pub answer: Answer,
    /// The operations of its witness.
    pub steps: Option<Vec<String>>,
    /// Its score.
    pub difficulty: Option<f64>,
    /// What its answer rests on.
    pub doubt: Doubt,
}

impl Dealt {
    /// The solver's goal must be exact.
    pub fn new(
        solver: &Solver,
        puzzle: &Puzzle,
        answer: &Answer,
        with_steps: bool,
        with_difficulty: bool,
    ) -> Result<Self, Error> {
        let steps = answer.witness().filter(|_| with_steps).map(|witness| witness.steps());
        Ok(Self {
            steps: steps.map(|steps| steps.iter().map(Step::to_string).collect()),
            difficulty: if with_difficulty { solver.difficulty(puzzle)? } else { None },
            doubt: solver.doubt(puzzle, answer),
            puzzle: puzzle.clone(),
            answer: answer.clone(),
        })
    }

    /// The values for [`DEALT`].
    pub fn values(&self) -> impl Iterator<Item = Value<'_>> {
        let asked = [
            Value::or_absent(self.steps.as_deref(), Value::List),
            Value::or_absent(self.difficulty, Value::Score),
        ];
        let puzzle = super::puzzle(&self.puzzle).into_iter();
        puzzle.chain(super::answer(&self.answer)).chain(asked).chain(super::doubt(&self.doubt))
    }
}
