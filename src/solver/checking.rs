//! The solver's verdicts on answers.

use std::cell::{Cell, LazyCell};

use crate::check::Judge;
use crate::run::Watch;
use crate::{Answer, Doubt, Error, Grade, Puzzle, Reading, Solver, Stop, Verdict};

/// Under the four operators, a hand of up to this many numbers is searched to the end.
const ALWAYS_DECIDED: usize = 9;
/// The checks of its limits that any other search gets under [`Reading::fixed_effort`].
const FIXED_EFFORT: usize = 10_000;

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
        rules.validate_puzzle(puzzle)?;
        if reading.label_steps {
            rules.validate_moves()?;
        }
        let (watch, doubt) = (LazyCell::new(|| self.watch()), Cell::new(Doubt::default()));
        let best = &|| {
            let answer = self.proven_answer(puzzle, reading.fixed_effort, &watch)?;
            doubt.set(super::doubt::of_answer(rules, puzzle, &answer, false, &watch));
            Ok(answer.value().cloned())
        };
        let mut grade = Judge { puzzle, rules, reading, best }.grade(reply)?;
        if let Some(labels) = &mut grade.steps {
            let legal =
                labels.iter_mut().filter_map(|it| Some((it.left.as_deref()?, &mut it.reachable)));
            (grade.stop, grade.doubt) = self.settle(legal, puzzle.target(), &watch)?;
        }
        grade.doubt = grade.doubt.or(doubt.take());
        Ok(grade)
    }

    fn proven_answer(
        &self,
        puzzle: &Puzzle,
        fixed_effort: bool,
        watch: &Watch,
    ) -> Result<Answer, Error> {
        let is_quick =
            puzzle.cards().len() <= ALWAYS_DECIDED && self.rules().validate_difficulty().is_ok();
        let solve = |watch: &Watch| self.prover.solve(puzzle, false, watch)?.proven();
        if !fixed_effort || is_quick {
            return solve(watch);
        }
        watch.with_effort(FIXED_EFFORT, |watch| Ok(solve(watch)))?.unwrap_or(Err(Stop::Time.into()))
    }
}
