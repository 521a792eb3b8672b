//! One hand: the player's answers, steps and requests.

use anyhow::Result;
use itertools::Itertools;
use numgame::{Distinct, Expr, Flaw, Number, Puzzle, Reading, Solver, Verdict};

use super::prompt::Prompt;
use super::say;
use crate::cli::commands::check::pointer;

pub const HELP: &str =
    "Type an expression, a step such as 7 * 5 = 35, or one of: hint, undo, solutions, skip, quit.";
const MOST_SHOWN: usize = 10;

pub enum Ending {
    Solved,
    GivenUp,
    Quit,
}

pub struct Round<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    witness: &'a Expr,
    /// The steps so far, and the numbers that each left.
    working: Vec<(String, Vec<Number>)>,
}

impl<'a> Round<'a> {
    pub fn new(solver: &'a Solver, puzzle: &'a Puzzle, witness: &'a Expr) -> Self {
        Self { solver, puzzle, witness, working: Vec::new() }
    }

    pub fn play(mut self, prompt: &mut Prompt) -> Result<Ending> {
        // The steps of the working when hints were last asked for, and how many.
        let mut hinted = (String::new(), 0);
        while let Some(line) = prompt.ask()? {
            match line.trim().to_lowercase().as_str() {
                "" | "help" | "?" => say(HELP),
                "q" | "quit" | "exit" => break,
                "hint" => {
                    let working = self.so_far();
                    let given = if hinted.0 == working { hinted.1 } else { 0 };
                    self.show_hint(&working, given)?;
                    hinted = (working, given + 1);
                }
                "undo" => {
                    self.working.pop();
                    self.show_hand();
                }
                "skip" => {
                    say(format!("One way: {}", self.witness));
                    return Ok(Ending::GivenUp);
                }
                "solutions" | "solution" | "show" => {
                    self.show_solutions()?;
                    return Ok(Ending::GivenUp);
                }
                _ if self.is_solved_by(line.trim())? => return Ok(Ending::Solved),
                _ => {}
            }
        }
        Ok(Ending::Quit)
    }

    /// Takes a line as the whole answer or as the next step, and says what became of it.
    fn is_solved_by(&mut self, line: &str) -> Result<bool> {
        let alone = self.solver.grade(self.puzzle, line, &Reading::default())?;
        let Some(flaw) = alone.flaw() else {
            return Ok(true);
        };
        // Once there is working, a step may leave out its result.
        let step = match &alone.made {
            _ if line.contains('=') => line.into(),
            Some(made) if !self.working.is_empty() => format!("{line} = {made}"),
            _ => return refuse(flaw.clone(), line, 0),
        };
        let earlier = self.so_far();
        let working = earlier.clone() + &step;
        let left = match self.solver.left_after(self.puzzle.hand(), &working) {
            Ok(left) => left,
            Err(flaw) => return refuse(flaw, line, earlier.len()),
        };
        let Verdict::Invalid(flaw) = self.solver.check(self.puzzle, &working)? else {
            return Ok(true);
        };
        // Only a unary operator can do more with the last number.
        let rules = self.solver.rules();
        let has_unary = rules.negation || rules.sqrt || rules.factorial || rules.double_factorial;
        if left.len() == 1 && !has_unary {
            return refuse(flaw, line, earlier.len());
        }
        self.working.push((step, left));
        self.show_hand();
        Ok(false)
    }

    fn so_far(&self) -> String {
        self.working.iter().map(|(step, _)| step.clone() + "\n").collect()
    }

    fn show_hint(&self, working: &str, given: usize) -> Result<()> {
        let steps = self.solver.hints(self.puzzle, working)?;
        match steps.as_deref().map(|steps| steps.get(given..)) {
            None => say("These numbers cannot make the target; type undo."),
            // The last step would give the whole answer away.
            Some(Some([step, _, ..])) => say(format!("Hint: {step}")),
            Some(_) => say("There are no more hints: at most one step is left."),
        }
        Ok(())
    }

    fn show_hand(&self) {
        let dealt = self.puzzle.hand().numbers();
        let hand = self.working.last().map_or(dealt, |(_, left)| left);
        say(format!("In hand: {}", hand.iter().join(" ")));
    }

    fn show_solutions(&self) -> Result<()> {
        let (solver, puzzle) = (self.solver, self.puzzle);
        // A large hand has more solutions than anyone could wait for.
        let mut solutions = match puzzle.hand().numbers().len() <= 7 || solver.rules().concat {
            true => solver.solutions(puzzle, Distinct::Player)?.expressions,
            false => Vec::new(),
        };
        solutions.extend(solutions.is_empty().then(|| self.witness.clone()));
        for solution in solutions.iter().take(MOST_SHOWN) {
            say(format!("{} = {solution}", puzzle.target()));
        }
        if solutions.len() > MOST_SHOWN {
            say(format!("and {} more", solutions.len() - MOST_SHOWN));
        }
        Ok(())
    }
}

/// Points at the flaw of `line`, which stands at byte `start` of what was judged.
fn refuse(mut flaw: Flaw, line: &str, start: usize) -> Result<bool> {
    flaw.span = flaw.span.and_then(|span| Some(span.start.checked_sub(start)?..span.end - start));
    pointer(&flaw, line).into_iter().flatten().for_each(say);
    let subject = if flaw.message.starts_with("step ") { "" } else { "that " };
    say(format!("Not yet: {subject}{flaw}."));
    Ok(false)
}
