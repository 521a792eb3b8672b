//! What each kind of result claims, so that the search can tell whether that is in doubt.

use std::ops::RangeInclusive;

use crate::puzzle::hand::MAX_CARDS;
use crate::rules::arithmetic::digits;
use crate::run::Watch;
use crate::search::{Claim, Whole, Window, doubt_of};
use crate::{Answer, Doubt, Goal, Hand, Number, Puzzle, Rules, Solution, Solver, Usage};

impl Solver {
    /// The limits of the search that an answer of this solver rests on: that there is none, that no
    /// value is better, or that no fewer numbers will do under [`Usage::Repeat`].
    /// There are none without an [implied bound](Rules::implied_max_step). [`Doubt`] has an example.
    pub fn doubt(&self, puzzle: &Puzzle, answer: &Answer) -> Doubt {
        if self.rules().validate_puzzle(puzzle).is_err() {
            return Doubt::default();
        }
        of_answer(self.rules(), puzzle, answer, false, &self.watch())
    }

    /// The limits of the search past which a hand might make more than [`Solver::reach`] listed for
    /// this range. For a first gap, the range is the gap alone, and nothing is reached.
    ///
    /// ```
    /// use numgame::{Hand, RuleOptions, Solver};
    ///
    /// let solver = Solver::new("--use repeat --ops=+-".parse::<RuleOptions>()?.rules())?;
    /// let hand = Hand::new([1])?;
    /// let gap = solver.first_gap(&hand)?;
    /// assert_eq!(solver.doubt_of_reach(&hand, Some(gap..=gap), &[]).max_numbers, Some(64));
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn doubt_of_reach(
        &self,
        hand: &Hand,
        range: Option<RangeInclusive<i64>>,
        reached: &[Solution],
    ) -> Doubt {
        let (rules, cards) = (self.rules(), hand.numbers());
        if rules.implied_max_step().is_none() || rules.validate_hand(cards).is_err() {
            return Doubt::default();
        }
        let (first, last) =
            range.map(|range| ((*range.start()).into(), (*range.end()).into())).unzip();
        let beside =
            |offset: i64| reached.iter().map(move |found| Some(found.value.plus(&offset.into())));
        let starts = std::iter::once(first).chain(beside(1));
        let missed = starts.zip(beside(-1).chain([last])).map(|(lo, hi)| (Window { lo, hi }, None));
        let fewest = reached.iter().filter_map(|found| has_fewest_numbers(rules, cards, found));
        doubt_of(rules, cards, missed.chain(fewest), &self.watch())
    }
}

/// An answer that `is_listed` also claims that it has no other solution.
pub(crate) fn of_answer(
    rules: &Rules,
    puzzle: &Puzzle,
    answer: &Answer,
    is_listed: bool,
    watch: &Watch,
) -> Doubt {
    let cards = puzzle.cards();
    let on_solution = match answer {
        _ if rules.implied_max_step().is_none() => return Doubt::default(),
        Answer::Stopped { .. } => return Doubt::default(),
        Answer::Solved(solution) if is_listed => {
            let numbers = numbers_in(rules, cards, solution).unwrap_or(MAX_CARDS);
            Some((Window::open(Goal::Exact, &solution.value), Some(numbers)))
        }
        Answer::Solved(solution) => has_fewest_numbers(rules, cards, solution),
        Answer::None => None,
    };
    let better = Window::beating(rules.goal, puzzle.target(), answer.value(), false);
    let claims = on_solution.into_iter().chain([(better, None)]);
    doubt_of(&rules.for_target(puzzle.target()), cards, claims, watch)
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
