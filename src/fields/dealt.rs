//! The record of a generated puzzle, and the steps that a record may show.

use itertools::Itertools;

use super::{ANSWER, PUZZLE, Value};
use crate::{Answer, Doubt, Error, Puzzle, Solver, Template};

/// What a record shows besides its puzzle and its answer. By default, nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// The operations of the witness.
    pub steps: bool,
    /// After each of those, the numbers that it leaves, as in `7 * 5 = 35 (left: 3 35)`.
    pub left: bool,
    /// The score.
    pub difficulty: bool,
    /// The puzzle with a blank for each operator.
    pub template: bool,
}

/// A puzzle of [`Solver::generate`], with all that its record shows.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Dealt {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its answer.
    pub answer: Answer,
    /// See [`Extras`], for this and the next two.
    pub steps: Option<Vec<String>>,
    /// The score, which an unsolvable puzzle lacks.
    pub difficulty: Option<Option<f64>>,
    /// The template.
    pub template: Option<String>,
    /// What its answer rests on.
    pub doubt: Doubt,
}

impl Extras {
    /// The names of [`Dealt::values`].
    pub fn names(self) -> Vec<&'static str> {
        let own =
            [(self.steps, "steps"), (self.difficulty, "difficulty"), (self.template, "template")];
        let own = own.into_iter().filter_map(|(is_shown, name)| is_shown.then_some(name));
        PUZZLE.iter().chain(ANSWER).copied().chain(own).collect()
    }

    /// The solver's goal must be exact.
    pub fn of(self, solver: &Solver, puzzle: &Puzzle, answer: &Answer) -> Result<Dealt, Error> {
        Ok(Dealt {
            steps: self.steps.then(|| self.working(solver, puzzle, answer)),
            difficulty: self.difficulty.then(|| solver.difficulty(puzzle)).transpose()?,
            template: self.template.then(|| Template::of_puzzle(puzzle)),
            doubt: solver.doubt(puzzle, answer),
            puzzle: puzzle.clone(),
            answer: answer.clone(),
        })
    }

    /// The steps of an answer's witness, as text.
    pub fn working(self, solver: &Solver, puzzle: &Puzzle, answer: &Answer) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for step in answer.witness().iter().flat_map(|witness| witness.steps()) {
            let left = self.left.then(|| format!("{}\n{step}", lines.join("\n")));
            let left = left.and_then(|so_far| solver.left_after(puzzle.hand(), &so_far).ok());
            lines.push(match left {
                Some(mut left) => {
                    left.sort_unstable();
                    with_left(step, &left)
                }
                None => step.to_string(),
            });
        }
        lines
    }
}

/// A step and what it leaves, as in `10 - 4 = 6 (left: 5 6 6)`.
pub fn with_left(step: impl std::fmt::Display, left: &[crate::Number]) -> String {
    format!("{step} (left: {})", left.iter().format(" "))
}

impl Dealt {
    /// The values for [`Extras::names`].
    pub fn values(&self) -> impl Iterator<Item = Value<'_>> {
        let own = [
            self.steps.as_deref().map(Value::List),
            self.difficulty.map(|score| Value::or_null(score, Value::Score)),
            self.template.as_deref().map(Value::Text),
        ];
        let puzzle = super::puzzle(&self.puzzle).into_iter();
        puzzle.chain(super::answer(&self.answer)).chain(own.into_iter().flatten())
    }
}
