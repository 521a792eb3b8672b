//! The solver's verdicts on answers.

use crate::check::{Judge, left_after};
use crate::{Error, Flaw, Grade, Hand, Number, Puzzle, Reading, Solver, Verdict};

impl Solver {
    /// Judges an answer as a person or a model wrote it: an expression, working in steps, or a
    /// claim that there is no solution. It must keep the rules and reach the best value under their
    /// goal. For the answer in a long reply, see [`Solver::grade`].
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
        Ok(self.grade(puzzle, answer, &Reading::default())?.verdict)
    }

    /// Finds the answer in a reply, and judges it as [`Solver::check`] does.
    ///
    /// ```
    /// use numgame::{Extract, Game, Puzzle, Reading, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let mut reading = Reading::default();
    /// reading.extract = Some(Extract::Lenient);
    /// let grade = solver.grade(&Puzzle::new("7 7 2".parse()?, 24)?, "I get 7*7/2.", &reading)?;
    /// assert_eq!(grade.answer, Some("7*7/2"));
    /// assert_eq!(grade.flaw().unwrap().message, "makes 49/2, not 24");
    /// assert_eq!(grade.made, Some("24.5".parse()?));
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn grade<'r>(
        &self,
        puzzle: &Puzzle,
        reply: &'r str,
        reading: &Reading,
    ) -> Result<Grade<'r>, Error> {
        let rules = self.rules();
        rules.validate_hand(puzzle.cards())?;
        let best = &|| self.prover.value(puzzle, &self.watch());
        Judge { puzzle, rules, reading, best }.grade(reply)
    }

    /// The numbers in hand after working that need not be finished, or the flaw of its first wrong
    /// step.
    ///
    /// ```
    /// use numgame::{Rules, Solver};
    ///
    /// let (solver, hand) = (Solver::new(Rules::default())?, "7 5 3".parse()?);
    /// assert_eq!(solver.left_after(&hand, "7 * 5 = 35"), Ok(vec![3.into(), 35.into()]));
    /// assert!(solver.left_after(&hand, "7 * 7 = 49").is_err());
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn left_after(&self, hand: &Hand, working: &str) -> Result<Vec<Number>, Flaw> {
        left_after(working, hand.numbers(), self.rules())
    }
}
