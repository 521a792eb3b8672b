//! Whether a result rests on a limit that nobody set: the default bound on steps, or the most
//! numbers that may repeat.
//!
//! A result claims that no expression makes certain integers. That is in doubt if an expression past
//! a limit might. The question is put to the hand afresh, so that its answer does not depend on the
//! path that a search happened to take.

use std::ops::RangeInclusive;

use super::core::arithmetic::Whole;
use super::core::invariants::{Invariants, most_bits};
use super::core::window::Window;
use super::engines::general;
use crate::puzzle::hand::MAX_CARDS;
use crate::rules::arithmetic::{Bound, digits};
use crate::run::Watch;
use crate::{Answer, Doubt, Goal, Number, Op, Puzzle, Rules, Solution, Usage};

/// No expression, or none that was not listed, makes an integer of the window. Where there is a
/// count, that is said only of those with at most so many numbers.
type Claim = (Window<Number>, Option<usize>);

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
    of_claims(&rules.for_target(puzzle.target()), puzzle.cards(), claims, watch)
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
    of_claims(rules, cards, missed.chain(fewest), watch)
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
    so_far.or(of_claims(rules, cards, claims, watch))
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

fn of_claims(
    rules: &Rules,
    cards: &[Number],
    claims: impl Iterator<Item = Claim>,
    watch: &Watch,
) -> Doubt {
    let (invariants, mut doubt) = (Invariants::new(rules, cards), Doubt::default());
    let (Some(max_step), Some(least_card)) = (rules.step_bound(), cards.iter().min()) else {
        return doubt;
    };
    // Where steps only grow, each number that is of any use adds at least itself, or else doubles
    // the result. So more numbers than the most make nothing up to this.
    let exhausted: Number = if rules.allows(Op::Add) {
        (0..MAX_CARDS).fold(0.into(), |sum, _| least_card.plus(&sum))
    } else {
        u64::MAX.into()
    };
    let has_no_end = rules.usage == Usage::Repeat && (rules.with_ops.is_none() || rules.concat);
    let bound = Bound::of(max_step);
    let (mut size, mut last_step_counts) = (0, rules.sqrt);
    for (window, numbers) in claims.filter(|claim| invariants.allow_any(&claim.0)) {
        let grows_past =
            |most| invariants.only_grow && window.hi.as_ref().is_some_and(|hi| hi <= most);
        if has_no_end && numbers.is_none() && !grows_past(&exhausted) {
            doubt.max_numbers = Some(MAX_CARDS);
        }
        if !grows_past(max_step) {
            let is_within =
                |end: &Option<Number>| end.as_ref().is_some_and(|end| bound.admits(end));
            last_step_counts |= !(is_within(&window.lo) && is_within(&window.hi));
            size = size.max(numbers.unwrap_or(MAX_CARDS));
        }
    }
    let is_cut = size > 0
        && most_bits(rules, cards) >= (bound.bits() - 1) as f64
        && general::may_cut(rules, cards, size, last_step_counts, watch);
    Doubt { max_step: is_cut.then(|| max_step.clone()), ..doubt }
}
