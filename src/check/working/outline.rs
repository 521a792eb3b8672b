//! What a step takes and yields, read without holding it to a hand or to rules.

use std::borrow::Cow;

use super::listed;
use crate::check::read::{self, ANY_SIGN, Written};
use crate::expr::Node;
use crate::{Number, Puzzle};

/// The numbers that an equation writes: `8/3` gives 8 and 3, and `-3` gives 3.
pub(in crate::check) struct Outline {
    pub operands: Vec<Number>,
    pub result: Vec<Number>,
}

impl Outline {
    pub fn of(equation: &str) -> Option<Self> {
        let numbers =
            |side: &Written| side.nodes.iter().filter_map(Node::number).cloned().collect();
        let written = read::answer(equation, &ANY_SIGN).ok()?;
        Some(Self { operands: numbers(&written), result: numbers(written.equals.last()?) })
    }

    /// Whether it could be a whole answer.
    fn is_whole(&self, puzzle: &Puzzle) -> bool {
        let hits_target = self.result == [puzzle.target().clone()];
        self.operands.len() >= puzzle.cards().len()
            || (hits_target && without(puzzle.cards(), &self.operands).is_some())
    }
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
    let steps = listed(&text, 2).filter(|steps| steps.len() == items.len());
    let outlines: Option<Vec<_>> =
        steps.iter().flatten().map(|step| Outline::of(step.equation)).collect();
    outlines.iter().flatten().any(|step| !step.is_whole(puzzle))
}
