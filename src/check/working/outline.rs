//! What a step takes and yields, read without holding it to a hand or to rules.

use std::borrow::Cow;

use super::{Step, listed};
use crate::check::read::{self, ANY_SIGN, undecorated};
use crate::expr::Node;
use crate::{Number, Puzzle, Rules};

/// The numbers that an equation writes: `8/3` gives 8 and 3, and `-3` gives 3.
pub(in crate::check) struct Outline {
    pub operands: Vec<Number>,
    pub result: Vec<Number>,
}

impl Outline {
    pub fn of(equation: &str) -> Option<Self> {
        let written = read::parse(equation, undecorated(equation), &ANY_SIGN).ok()?;
        Some(Self {
            operands: numbers(&written.nodes),
            result: numbers(&written.equals.last()?.nodes),
        })
    }
}

fn numbers(nodes: &[Node]) -> Vec<Number> {
    nodes.iter().filter_map(Node::number).cloned().collect()
}

/// What remains of `all` without `some`, if it has each of them as often.
pub(in crate::check) fn without(all: &[Number], some: &[Number]) -> Option<Vec<Number>> {
    let mut rest = all.to_vec();
    for number in some {
        rest.swap_remove(rest.iter().position(|other| other == number)?);
    }
    Some(rest)
}

/// Whether the items of a list are the steps of one answer, rather than an answer each.
pub(crate) fn are_steps(items: &[Cow<str>], puzzle: &Puzzle) -> bool {
    let text = items.join("\n");
    let Some(steps) = listed(&text, 2).filter(|steps| steps.len() == items.len()) else {
        return false;
    };
    let is_whole = |step: &Outline| {
        let hits_target = step.result == std::slice::from_ref(puzzle.target());
        step.operands.len() >= puzzle.cards().len()
            || (hits_target && without(puzzle.cards(), &step.operands).is_some())
    };
    let outline = |step: &Step| Outline::of(&text[step.equation.clone()]);
    let outlines: Option<Vec<_>> = steps.iter().map(outline).collect();
    outlines.is_some_and(|steps| !steps.iter().all(is_whole))
}

/// The value that the last step comes to, if every step is true in itself.
pub(super) fn result(text: &str, steps: &[Step], rules: &Rules) -> Option<Number> {
    let rules = read::with_any_sign(rules);
    steps.iter().try_fold(None, |_, step| {
        let written = read::parse(text, step.equation.clone(), &rules).ok()?;
        let value = read::value(&written.nodes)?;
        let is_true = written.equals.iter().all(|side| side.makes(&value));
        is_true.then_some(Some(value))
    })?
}
