//! Hints for a player: the moves that keep the puzzle as easy as it can be.

use crate::{Error, Hand, Move, Puzzle, Solver, Step};

/// Scoring every move of a larger hand would keep a player waiting.
const MOST_CARDS_TO_SCORE: usize = 6;

impl Solver {
    /// Steps that hit the target, for a player who has done `working` so far; `None` if there are
    /// none. Each is the [move](Solver::moves) that leaves the easiest puzzle. Where moves cannot be
    /// scored, they are a witness's steps; and where they cannot be listed, they start from the hand.
    ///
    /// ```
    /// use numgame::{Game, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let puzzle = Puzzle::new("4 5 6 10".parse()?, 24)?;
    /// assert_eq!(solver.hints(&puzzle, "10 - 4 = 6")?.unwrap()[0].to_string(), "5 * 6 = 30");
    /// assert_eq!(solver.hints(&puzzle, "10 * 6 = 60")?, None);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn hints(&self, puzzle: &Puzzle, working: &str) -> Result<Option<Vec<Step>>, Error> {
        let mut puzzle = match self.left_after(puzzle.hand(), working) {
            Ok(left) if self.rules().validate_moves().is_ok() => {
                Puzzle::new(Hand::new(left)?, puzzle.target().clone())?
            }
            _ => puzzle.clone(),
        };
        let mut steps = Vec::new();
        loop {
            let answer = self.prover.solve(&puzzle, true, &self.watch())?.proven()?;
            let hit = answer.witness().filter(|_| answer.value() == Some(puzzle.target()));
            let Some(rest) = hit.map(|witness| witness.steps()) else {
                return Ok(None);
            };
            let easiest = if rest.len() > 1 { self.easiest_move(&puzzle)? } else { None };
            let Some((step, next)) = easiest else {
                return Ok(Some([steps, rest].concat()));
            };
            steps.push(step);
            puzzle = next;
        }
    }

    /// A step to a whole number from 0 comes before any other.
    fn easiest_move(&self, puzzle: &Puzzle) -> Result<Option<(Step, Puzzle)>, Error> {
        let rules = self.rules();
        let can_score = rules.validate_moves().and(rules.validate_difficulty()).is_ok();
        if !can_score || puzzle.cards().len() > MOST_CARDS_TO_SCORE {
            return Ok(None);
        }
        let mut scored = Vec::new();
        for Move { step, left, reachable } in self.moves(puzzle)?.list {
            if reachable == Some(true) && step.left.is_some() {
                let next = Puzzle::new(Hand::new(left)?, puzzle.target().clone())?;
                let tenths = self.difficulty(&next)?.map(|score| (10.0 * score).round() as u32);
                scored.push(((!step.value.is_natural(), tenths), (step, next)));
            }
        }
        Ok(scored.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, easiest)| easiest))
    }
}
