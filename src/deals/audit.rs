//! Finds the repeated, leaked and unsolvable rows of puzzle sets.

use super::PuzzleSet;
use crate::{Answer, Doubt, Error, Puzzle, Rules, Solver, Stop};

/// The puzzles of some sets, as they are examined in turn.
///
/// ```
/// use numgame::{Audit, Game, Puzzle, Solver};
///
/// let solver = Solver::new(Game::TwentyFour.rules())?;
/// let puzzle = |hand: &str| Puzzle::new(hand.parse()?, 24);
/// let mut audit = Audit::default();
/// audit.remember(solver.rules(), &puzzle("8 8 3 3")?);
/// audit.next_set();
/// let rows = [puzzle("1 2 3 4")?, puzzle("4 3 2 1")?, puzzle("1 1 1 1")?, puzzle("3 3 8 8")?];
/// let faults: Vec<_> = audit.examine(&solver, &rows).iter().map(|row| row.fault()).collect();
/// assert_eq!(faults, [None, Some("duplicate"), Some("unsolvable"), Some("leaked")]);
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Audit {
    /// Under other rules, the same numbers are another puzzle. Each has the number of its set.
    seen: Vec<(usize, Rules, PuzzleSet)>,
    set: usize,
}

/// What an [`Audit`] finds of one row.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether an earlier row of its own set is the same puzzle.
    pub is_duplicate: bool,
    /// The first earlier set that has the puzzle, from 0.
    pub leaked_from: Option<usize>,
    /// Whether the target can be hit, or why that is not known.
    pub is_solvable: Result<bool, Error>,
    /// What it rests on that the target cannot be hit.
    pub doubt: Doubt,
}

impl Finding {
    /// The first that holds of `duplicate`, `leaked`, `unsolvable`, `stopped` and `error`.
    pub fn fault(&self) -> Option<&'static str> {
        match self.is_solvable {
            _ if self.is_duplicate => Some("duplicate"),
            _ if self.leaked_from.is_some() => Some("leaked"),
            Ok(true) => None,
            Ok(false) => Some("unsolvable"),
            Err(Error::Stopped(_)) => Some("stopped"),
            Err(_) => Some("error"),
        }
    }
}

impl Audit {
    /// Ends a set: a later row that repeats one of its puzzles has leaked.
    pub fn next_set(&mut self) {
        self.set += 1;
    }

    /// Adds a puzzle to the current set without examining it, and tells whether it is new there.
    pub fn remember(&mut self, rules: &Rules, puzzle: &Puzzle) -> bool {
        let place = self.seen.iter().rposition(|(set, its, _)| *set == self.set && its == rules);
        let place = place.unwrap_or_else(|| {
            self.seen.push((self.set, rules.clone(), PuzzleSet::new(rules)));
            self.seen.len() - 1
        });
        self.seen[place].2.insert(puzzle)
    }

    /// Examines the next rows of the current set, on the solver's threads.
    pub fn examine(&mut self, solver: &Solver, puzzles: &[Puzzle]) -> Vec<Finding> {
        let rules = solver.rules();
        let answers = solver.in_parallel(puzzles, |some| solver.solve_batch(some).collect());
        let finding = |(puzzle, answer)| {
            let answer = match answer {
                // It may have lacked memory only beside the others.
                Ok(Answer::Stopped { reason: Stop::Memory, .. }) => solver.solve(puzzle),
                answer => answer,
            };
            let mut earlier = self.seen.iter().take_while(|(set, ..)| *set < self.set);
            let leak = earlier.find(|(_, its, seen)| its == rules && seen.contains(puzzle));
            Finding {
                leaked_from: leak.map(|(set, ..)| *set),
                is_duplicate: !self.remember(rules, puzzle),
                doubt: answer.as_ref().map(|it| solver.doubt(puzzle, it)).unwrap_or_default(),
                is_solvable: answer
                    .and_then(Answer::proven)
                    .map(|answer| answer.value() == Some(puzzle.target())),
            }
        };
        puzzles.iter().zip(answers).map(finding).collect()
    }

    /// The memory that the puzzles hold.
    pub fn bytes(&self) -> usize {
        self.seen.iter().map(|(.., puzzles)| puzzles.bytes()).sum()
    }
}
