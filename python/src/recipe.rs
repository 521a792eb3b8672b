//! The keywords of `generate` as the library's recipe, and its puzzles as the command's records.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use numgame::fields::{self, Dealt, Extras, Value};
use numgame::{DealOptions, Error, PuzzleSet, Recipe, RuleOptions, Rules, Solver};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyRange, PyRangeMethods, PyString};

use crate::columns::items;
use crate::errors::{in_place, raise};
use crate::puzzles::PuzzleReader;
use crate::results::json_value;

pub const KEYWORDS: [&str; 14] = [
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
    "left",
    "blanks",
];

/// What `generate` is asked for.
pub struct Order {
    recipe: Recipe,
    extras: Extras,
    /// The rules to deal under.
    pub rules: Rules,
}

impl Order {
    pub fn new(count: usize, keywords: &Bound<PyDict>, rules: &RuleOptions) -> PyResult<Self> {
        let has_blanks = keywords.get_item("blanks")?.map_or(Ok(false), |it| it.is_truthy())?;
        let rules = &if has_blanks { rules.for_blanks() } else { rules.clone() };
        let (mut deal, mut distinct) = (DealOptions::default(), None);
        let seed = RandomState::new().hash_one(0);
        let mut recipe = Recipe::new(deal.deals(rules).map_err(raise)?, count, seed);
        let (mut is_unique, mut extras) = (false, Extras::default());
        let mut set = |keyword: &str, value: &Bound<PyAny>| {
            match keyword {
                "seed" => recipe.seed = natural(value)?,
                "size" => deal.size = Some(read(value, DealOptions::read_size)?),
                "from_" => deal.from = Some(read(value, str::parse)?),
                "large" => deal.large = Some(natural(value)?),
                "targets" => read(value, |text| deal.set_targets(text))?,
                "difficulty" if value.is_instance_of::<PyBool>() => {
                    extras.difficulty = value.extract()?
                }
                "difficulty" => {
                    read(value, |text| recipe.set_difficulty(text))?;
                    extras.difficulty = true;
                }
                "unique" => is_unique = value.extract()?,
                "distinct" => distinct = Some(read(value, str::parse)?),
                "needs_fractions" => recipe.needs_fractions = value.extract()?,
                "unsolvable" => recipe.unsolvable = value.extract()?,
                "exclude" => recipe.exclude = puzzle_set(value, rules)?,
                "steps" => extras.steps = value.extract()?,
                "left" => extras.left = value.extract()?,
                "blanks" => extras.template = value.extract()?,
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
        Ok(Self { recipe, extras, rules: rules.exact_rules("generate").map_err(raise)? })
    }

    pub fn deal(&self, solver: &Solver) -> Result<Vec<Dealt>, Error> {
        let mut dealt = Vec::new();
        solver.generate(&self.recipe, |puzzle, answer| {
            let one = self.extras.of(solver, puzzle, answer);
            let is_failure = one.is_err();
            dealt.push(one);
            if is_failure { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        dealt.into_iter().collect()
    }

    pub fn record<'py>(&self, py: Python<'py>, dealt: &Dealt) -> PyResult<Bound<'py, PyDict>> {
        let names = self.extras.names().into_iter().chain(fields::DOUBT.iter().copied());
        let record = PyDict::new(py);
        for (name, value) in names.zip(dealt.values().chain(fields::doubt(&dealt.doubt))) {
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

/// Reads a value as its flag is read. A `range` stands for `A..B`, and any other collection for a list.
pub fn read<T>(value: &Bound<PyAny>, read: impl FnOnce(&str) -> Result<T, Error>) -> PyResult<T> {
    let single = |value: &Bound<PyAny>| match value.cast::<PyRange>() {
        Ok(range) if range.step()? == 1 => {
            PyResult::Ok(Some(format!("{}..{}", range.start()?, range.stop()?.saturating_sub(1))))
        }
        _ if value.is_instance_of::<PyString>() || value.len().is_err() => {
            Ok(Some(value.to_string()))
        }
        _ => Ok(None),
    };
    let listed = |item: PyResult<Bound<PyAny>>| {
        let item = item?;
        Ok(single(&item)?.unwrap_or_else(|| item.to_string()) + ",")
    };
    let text = match single(value)? {
        Some(text) => text,
        None => value.try_iter()?.map(listed).collect::<PyResult<_>>()?,
    };
    read(&text).map_err(raise)
}

/// From rows with the usual field names, or from pairs of a hand and a target.
fn puzzle_set(rows: &Bound<PyAny>, rules: &RuleOptions) -> PyResult<PuzzleSet> {
    let (mut set, reader) = (PuzzleSet::new(&rules.rules()), PuzzleReader::new(rules));
    for row in items(rows)? {
        let row = row?;
        let (hand, target) = row.extract().unwrap_or((row, rows.py().None().into_bound(rows.py())));
        set.insert(&reader.in_batch(&hand, &target)?);
        rows.py().check_signals()?;
    }
    Ok(set)
}
