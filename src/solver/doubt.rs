//! What each kind of result claims, so that the search can tell whether that is in doubt.

use std::ops::RangeInclusive;

use crate::puzzle::hand::MAX_CARDS;
use crate::rules::arithmetic::digits;
use crate::run::Watch;
use crate::search::{Claim, Whole, Window, doubt_of};
use crate::{Answer, Doubt, Goal, Number, Puzzle, Rules, Solution, Usage};

pub(crate) fn of_answer(rules: &Rules, puzzle: &Puzzle, answer: &Answer, watch: &Watch) -> Doubt {
    let is_fewest = |solution: &Solution| has_fewest_numbers(rules, puzzle.cards(), solution);
    of_puzzle(rules, puzzle, answer, is_fewest, watch)
}

pub(crate) fn of_solutions(
    rules: &Rules,
    puzzle: &Puzzle,
    answer: &Answer,
    watch: &Watch,
) -> Doubt {
    let is_complete = |solution: &Solution| {
        let numbers = numbers_in(rules, puzzle.cards(), solution).unwrap_or(MAX_CARDS);
        Some((Window::open(Goal::Exact, &solution.value), Some(numbers)))
    };
    of_puzzle(rules, puzzle, answer, is_complete, watch)
}

fn of_puzzle(
    rules: &Rules,
    puzzle: &Puzzle,
    answer: &Answer,
    claim_on: impl Fn(&Solution) -> Option<Claim>,
    watch: &Watch,
) -> Doubt {
    let on_solution = match answer {
        _ if rules.implied_max_step().is_none() => return Doubt::default(),
        Answer::Stopped { .. } => return Doubt::default(),
        Answer::Solved(solution) => claim_on(solution),
        Answer::None => None,
    };
    let better = Window::beside(rules.goal, puzzle.target(), answer.value());
    let claims = on_solution.into_iter().chain([(better, None)]);
    doubt_of(&rules.for_target(puzzle.target()), puzzle.cards(), claims, watch)
}

/// For a list of all the integers in `range` that the cards make, ascending.
pub(crate) fn of_reach(
    rules: &Rules,
    cards: &[Number],
    range: Option<RangeInclusive<i64>>,
    reached: &[Solution],
    watch: &Watch,
) -> Doubt {
    if rules.implied_max_step().is_none() {
        return Doubt::default();
    }
    let (first, last) = range.map(|range| ((*range.start()).into(), (*range.end()).into())).unzip();
    let beside =
        |offset: i64| reached.iter().map(move |found| Some(found.value.plus(&offset.into())));
    let starts = std::iter::once(first).chain(beside(1));
    let missed = starts.zip(beside(-1).chain([last])).map(|(lo, hi)| (Window { lo, hi }, None));
    let fewest = reached.iter().filter_map(|found| has_fewest_numbers(rules, cards, found));
    doubt_of(rules, cards, missed.chain(fewest), watch)
}

/// Adds to the doubt of a census that of one more hand, which missed these targets.
pub(crate) fn with_misses(
    so_far: Doubt,
    rules: &Rules,
    cards: &[Number],
    missed: impl Iterator<Item = i64>,
    watch: &Watch,
) -> Doubt {
    let may_grow = so_far.max_step.is_none() || rules.usage == Usage::Repeat;
    if rules.implied_max_step().is_none() || !may_grow {
        return so_far;
    }
    let claims = missed.map(|target| (Window::open(Goal::Exact, &target.into()), None));
    so_far.or(doubt_of(rules, cards, claims, watch))
}

fn has_fewest_numbers(rules: &Rules, cards: &[Number], solution: &Solution) -> Option<Claim> {
    let numbers = numbers_in(rules, cards, solution)?;
    Some((Window::open(Goal::Exact, &solution.value), Some(numbers - 1)))
}

/// Where numbers repeat, at most how many a witness uses.
fn numbers_in(rules: &Rules, cards: &[Number], solution: &Solution) -> Option<usize> {
    let witness = solution.witness.as_ref().filter(|_| rules.usage == Usage::Repeat)?;
    if !rules.concat {
        return Some(witness.nodes().iter().filter(|node| node.number().is_some()).count());
    }
    let written = witness.to_string().matches(|c: char| c.is_ascii_digit()).count();
    Some(written / cards.iter().map(digits::length).min()?)
}
