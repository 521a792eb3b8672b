//! The solver's verdicts on answers.

use super::Solver;
use crate::{Error, Puzzle, Verdict, check};

impl Solver {
    /// Judges an answer as a person or a model wrote it: an expression, or a claim that there is no
    /// solution. The expression must keep the rules and reach the best value under their goal. To
    /// find the answer in a long reply, see [`extract_answer`](crate::extract_answer).
    ///
    /// ```
    /// use numgame::{Game, Puzzle, Reason, Solver, Verdict};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let puzzle = Puzzle::new("4 8 7 8".parse()?, 24)?;
    /// assert_eq!(solver.check(&puzzle, "7 x 8 − [4 × 8] = 24")?, Verdict::Valid);
    /// let Verdict::Invalid(flaw) = solver.check(&puzzle, "4 * 4 + 8")? else { panic!() };
    /// assert_eq!(flaw.reason, Reason::WrongNumbers);
    /// assert_eq!(flaw.message, "uses 4 twice; the hand has one");
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn check(&self, puzzle: &Puzzle, answer: &str) -> Result<Verdict, Error> {
        self.rules().validate_hand(puzzle.cards())?;
        check::judge(answer, puzzle, self.rules(), || {
            self.prover.value(puzzle, &self.watch())
        })
    }
}
