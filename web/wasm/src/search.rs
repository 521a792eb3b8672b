//! The searches that the worker runs.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use js_sys::Function;
use numgame::{
    Distinct, Doubt, Game, Limits, Puzzle, PuzzleSet, Reading, Recipe, RuleOptions, Solver,
};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::form::{Fault, Form};
use crate::replies::{Answer, Cell, Deal, Failure, Flaw, Grid, Hints, Lines, Progress, Way, texts};
use crate::working::{Stage, stages};

/// One search of a form. Each method gives a proven result, or throws a `Failure`.
#[wasm_bindgen]
pub struct Search {
    form: Form,
    options: RuleOptions,
    solver: Solver,
}

#[wasm_bindgen]
impl Search {
    /// `memory` is in bytes. A long search calls `should_stop` about ten times a second.
    #[wasm_bindgen(constructor)]
    pub fn new(
        form: Ts<Form>,
        memory: usize,
        #[wasm_bindgen(unchecked_param_type = "(progress: Progress) => boolean")]
        should_stop: Function,
    ) -> Result<Self, Failure> {
        let form = form.to_rust()?;
        let (options, mut faults) = form.options();
        if let Some(fault) = faults.pop() {
            return Err(fault.into());
        }
        let stop = Arc::new(AtomicBool::new(false));
        let mut limits = Limits::default();
        (limits.threads, limits.memory) = (1, Some(memory));
        limits.interrupt = Some(stop.clone());
        let solver =
            Solver::new(options.rules())?.with_limits(limits).on_progress(move |progress| {
                if let Ok(progress) = Progress::from(progress).into_ts()
                    && should_stop.call1(&JsValue::NULL, &progress.into()) == Ok(JsValue::TRUE)
                {
                    stop.store(true, Ordering::Relaxed);
                }
            });
        Ok(Self { form, options, solver })
    }

    /// The value that best meets the goal.
    pub fn solve(self) -> Result<Ts<Answer>, Failure> {
        let puzzle = self.puzzle()?;
        let answer = self.solver.solve(&puzzle)?;
        let doubt = self.solver.doubt(&puzzle, &answer);
        Ok(proven(answer, &puzzle, &doubt)?.into_ts()?)
    }

    /// The easiest steps to the target, from the latest stage of the working that can reach it.
    pub fn hints(self, working: &str) -> Result<Ts<Hints>, Failure> {
        let puzzle = self.puzzle()?;
        // Where moves cannot be listed, the library's hints start from the hand.
        let working = self.solver.rules().validate_moves().map_or("", |()| working);
        let mut stages = stages(&self.solver, puzzle.hand(), working);
        let mut goes_back = false;
        while let Some(Stage { steps, in_hand }) = stages.pop() {
            if let Some(steps) = self.solver.hints(&puzzle, steps)? {
                let hints = Hints { in_hand: texts(in_hand), goes_back, steps: Some(texts(steps)) };
                return Ok(hints.into_ts()?);
            }
            goes_back = true;
        }
        Ok(Hints { in_hand: Vec::new(), goes_back: false, steps: None }.into_ts()?)
    }

    /// Every distinct expression for the best value, simplest first.
    pub fn solutions(self) -> Result<Ts<Lines>, Failure> {
        let puzzle = self.puzzle()?;
        let solutions = self.solver.solutions(&puzzle, Distinct::Player)?;
        proven(solutions.answer, &puzzle, &solutions.doubt)?;
        let doubt = solutions.doubt.to_string();
        Ok(Lines { lines: texts(solutions.expressions), doubt }.into_ts()?)
    }

    /// One line that fills the equation, if any does.
    pub fn fill(self) -> Result<Ts<Lines>, Failure> {
        let found = self.solver.fill(&self.form.template(&self.options)?)?;
        Ok(Lines::from(found).into_ts()?)
    }

    /// Every different line that fills the equation.
    pub fn fillings(self) -> Result<Ts<Lines>, Failure> {
        let found = self.solver.fillings(&self.form.template(&self.options)?)?;
        Ok(Lines::from(found).into_ts()?)
    }

    /// Each target of the range, with a way to make it if there is one.
    pub fn reach(self) -> Result<Ts<Grid>, Failure> {
        let hand = self.form.hand(&self.options)?;
        let range = self.form.range(&self.options)?;
        let reached = self.solver.reach(&hand, Some(range.clone()))?;
        let doubt = self.solver.doubt_of_reach(&hand, Some(range.clone()), &reached).to_string();
        let mut reached = reached.iter().peekable();
        let cell = |target: i64| {
            let found = reached.next_if(|found| found.value == target.into());
            let (target, way) = (target.to_string(), found.map(Way::from));
            Cell { target, way }
        };
        Ok(Grid { cells: range.map(cell).collect(), doubt }.into_ts()?)
    }

    /// A solvable puzzle of the game, other than those `played`.
    pub fn deal(self, seed: u32, played: Vec<Ts<Deal>>) -> Result<Ts<Deal>, Failure> {
        let game = self.options.game().unwrap_or(Game::TwentyFour);
        let mut recipe = Recipe::new(game.deals(), 1, seed.into());
        self.form.set_difficulty(&mut recipe, &self.options)?;
        recipe.exclude = PuzzleSet::new(self.solver.rules());
        for deal in played {
            let Deal { numbers, target } = deal.to_rust()?;
            let target: numgame::Number = target.parse()?;
            recipe.exclude.insert(&Puzzle::new(numbers.parse()?, target)?);
        }
        let mut dealt = None;
        self.solver.generate(&recipe, |puzzle, _| {
            dealt = Some(Deal {
                numbers: puzzle.hand().to_string(),
                target: puzzle.target().to_string(),
            });
            ControlFlow::Break(())
        })?;
        Ok(dealt.ok_or(Failure::NoDeal)?.into_ts()?)
    }

    /// What is wrong with an expression or with working in steps; nothing if it is right.
    pub fn check(self, answer: &str) -> Result<Option<Ts<Flaw>>, Failure> {
        let grade = (self.solver).grade(&self.puzzle()?, answer, &Reading::default())?;
        Ok(Flaw::of(&grade).map(|flaw| flaw.into_ts()).transpose()?)
    }

    fn puzzle(&self) -> Result<Puzzle, Fault> {
        self.form.puzzle(&self.options)
    }
}

fn proven(answer: numgame::Answer, puzzle: &Puzzle, doubt: &Doubt) -> Result<Answer, Failure> {
    let doubt = doubt.to_string();
    match answer {
        numgame::Answer::Solved(solution) => Ok(Answer::Solved {
            way: Way::from(&solution),
            target: puzzle.target().to_string(),
            doubt,
        }),
        numgame::Answer::None => Ok(Answer::None { doubt }),
        numgame::Answer::Stopped { reason, best, .. } => {
            Err(Failure::stopped(reason, best.as_ref()))
        }
        _ => Err(Failure::Stopped { best: None }),
    }
}
