//! The keywords of `generate` as the library's recipe, and its puzzles as the command's records.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use numgame::fields::{self, Value};
use numgame::{Answer, DealOptions, Error, Puzzle, PuzzleSet, Recipe, RuleOptions, Solver, Step};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyRange, PyRangeMethods, PyString};

use crate::errors::{in_place, raise};
use crate::puzzles::{PuzzleReader, puzzle_in};
use crate::results::json_value;

pub const KEYWORDS: [&str; 12] = [
    "seed",
    "size",
    "from_",
    "large",
    "targets",
    "difficulty",
    "unique",
    "distinct",
    "needs_fractions",
    "unsolvable",
    "exclude",
    "steps",
];

/// What `generate` is asked for.
pub struct Order {
    recipe: Recipe,
    shows_steps: bool,
}

pub struct Dealt {
    puzzle: Puzzle,
    answer: Answer,
    difficulty: Option<f64>,
}

impl Order {
    pub fn new(count: usize, keywords: &Bound<PyDict>, rules: &RuleOptions) -> PyResult<Self> {
        let (mut deal, mut distinct) = (DealOptions::default(), None);
        let seed = RandomState::new().hash_one(0);
        let mut recipe = Recipe::new(deal.deals(rules).map_err(raise)?, count, seed);
        let (mut is_unique, mut shows_steps) = (false, false);
        let mut set = |keyword: &str, value: &Bound<PyAny>| {
            match keyword {
                "seed" => recipe.seed = natural(value)?,
                "size" => deal.size = Some(read(value, DealOptions::read_size)?),
                "from_" => deal.from = Some(read(value, str::parse)?),
                "large" => deal.large = Some(natural(value)?),
                "targets" => deal.targets = Some(read(value, DealOptions::read_range)?),
                "difficulty" => recipe.difficulty = Some(read(value, Recipe::read_difficulty)?),
                "unique" => is_unique = value.extract()?,
                "distinct" => distinct = Some(read(value, str::parse)?),
                "needs_fractions" => recipe.needs_fractions = value.extract()?,
                "unsolvable" => recipe.unsolvable = value.extract()?,
                "exclude" => recipe.exclude_set = puzzle_set(value, rules)?,
                "steps" => shows_steps = value.extract()?,
                _ => {
                    let known = KEYWORDS.join(", ");
                    return Err(PyTypeError::new_err(format!("generate takes only {known}")));
                }
            }
            Ok(())
        };
        for (keyword, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
            let keyword = keyword.to_string();
            set(&keyword, &value).map_err(|error| in_place(value.py(), keyword, error))?;
        }
        if distinct.is_some() && !is_unique {
            return Err(PyValueError::new_err("distinct needs unique=True"));
        }
        recipe.unique = is_unique.then(|| distinct.unwrap_or_default());
        recipe.deals = deal.deals(rules).map_err(raise)?;
        Ok(Self { recipe, shows_steps })
    }

    pub fn deal(&self, solver: &Solver) -> Result<Vec<Dealt>, Error> {
        let mut dealt = Vec::new();
        solver.generate(&self.recipe, |puzzle, answer| {
            let (puzzle, answer) = (puzzle.clone(), answer.clone());
            dealt.push(Dealt { puzzle, answer, difficulty: None });
            ControlFlow::Continue(())
        })?;
        if self.recipe.difficulty.is_some() {
            for one in &mut dealt {
                one.difficulty = solver.difficulty(&one.puzzle)?;
            }
        }
        Ok(dealt)
    }

    pub fn record<'py>(&self, py: Python<'py>, dealt: &Dealt) -> PyResult<Bound<'py, PyDict>> {
        let witness = dealt.answer.witness().filter(|_| self.shows_steps);
        let steps = witness.map(|it| Vec::from_iter(it.steps().iter().map(Step::to_string)));
        let extras = [
            Value::or_absent(steps.as_deref(), Value::List),
            Value::or_absent(dealt.difficulty, Value::Score),
        ];
        let names = [fields::PUZZLE, fields::ANSWER, &["steps", "difficulty"]];
        let values = fields::puzzle(&dealt.puzzle).into_iter();
        let values = values.chain(fields::answer(&dealt.answer)).chain(extras);
        let record = PyDict::new(py);
        for (name, value) in names.into_iter().flatten().zip(values) {
            if value != Value::Absent {
                record.set_item(PyString::intern(py, name), json_value(py, value)?)?;
            }
        }
        py.check_signals()?;
        Ok(record)
    }
}

pub fn natural<T: TryFrom<u64>>(value: &Bound<PyAny>) -> PyResult<T> {
    let natural = value.extract::<u64>().ok().and_then(|it| it.try_into().ok());
    natural.ok_or_else(|| PyValueError::new_err("give a whole number from 0"))
}

/// Reads a value as its flag is read. A `range` stands for `A..B`, and a list for a deck of cards.
pub fn read<T>(value: &Bound<PyAny>, read: impl Fn(&str) -> Result<T, Error>) -> PyResult<T> {
    let text = if let Ok(range) = value.cast::<PyRange>()
        && range.step()? == 1
    {
        format!("{}..{}", range.start()?, range.stop()?.saturating_sub(1))
    } else if let Ok(cards) = value.cast::<PyList>() {
        cards.iter().map(|card| card.to_string() + ",").collect()
    } else {
        value.to_string()
    };
    read(&text).map_err(raise)
}

/// From rows with the usual field names, or from pairs of a hand and a target.
fn puzzle_set(rows: &Bound<PyAny>, rules: &RuleOptions) -> PyResult<PuzzleSet> {
    let (mut set, reader) = (PuzzleSet::new(&rules.rules()), PuzzleReader::new(rules));
    for row in rows.try_iter()? {
        let row = row?;
        let (hand, target) = row.extract().or_else(|_| puzzle_in(&row))?;
        set.insert(&reader.puzzle(&hand, target.as_ref())?);
        rows.py().check_signals()?;
    }
    Ok(set)
}
