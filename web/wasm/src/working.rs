//! Follows a player's working as it is written. This takes no search.

use numgame::{Hand, Number, Puzzle, Reading, Solver, Verdict};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::form::{Form, is_blank};
use crate::replies::{Failure, texts};

/// The first lines of some working, which are legal steps.
pub struct Stage<'a> {
    pub steps: &'a str,
    pub in_hand: Vec<Number>,
}

/// The start, and the stage after each line up to the first that is no legal step.
pub fn stages<'a>(solver: &Solver, hand: &Hand, working: &'a str) -> Vec<Stage<'a>> {
    let mut stages = vec![Stage { steps: "", in_hand: hand.numbers().to_vec() }];
    let mut end = 0;
    for line in working.split_inclusive('\n') {
        end += line.len();
        if is_blank(line) {
            continue;
        }
        let steps = &working[..end];
        let Ok(in_hand) = solver.left_after(hand, steps) else { break };
        stages.push(Stage { steps, in_hand });
    }
    stages
}

/// How far some working has come.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Followed {
    /// What is in hand at the start, and after each legal step.
    hands: Vec<Vec<String>>,
    /// The text after those steps.
    rest: String,
    /// Whether those steps are a right answer.
    is_solved: bool,
}

/// Follows working on the form's puzzle.
#[wasm_bindgen]
pub fn follow(form: Ts<Form>, working: &str) -> Result<Ts<Followed>, Failure> {
    let form = form.to_rust()?;
    let (options, _) = form.options();
    let (solver, puzzle) = (Solver::new(options.rules())?, form.puzzle(&options)?);
    let stages = stages(&solver, puzzle.hand(), working);
    let last = stages.last().expect("the start is a stage");
    let is_solved = last.in_hand.contains(puzzle.target())
        && solver.check(&puzzle, last.steps)? == Verdict::Valid;
    let followed = Followed {
        hands: stages.iter().map(|stage| texts(&stage.in_hand)).collect(),
        rest: working[last.steps.len()..].into(),
        is_solved,
    };
    Ok(followed.into_ts()?)
}

/// What an expression makes, as the form's rules read it, whatever numbers it uses.
#[wasm_bindgen]
pub fn evaluate(form: Ts<Form>, expression: &str) -> Result<Option<String>, Failure> {
    let mut rules = form.to_rust()?.options().0.rules();
    rules.with_ops = None;
    // A grade has the value even of a wrong answer, and this puzzle takes no time to search.
    let puzzle = Puzzle::new(Hand::new([1])?, 1)?;
    let grade = Solver::new(rules)?.grade(&puzzle, expression, &Reading::default())?;
    Ok(grade.made.map(|value| value.to_string()))
}
