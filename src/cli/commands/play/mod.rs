//! `play`: practice at the terminal.

mod briefing;
mod prompt;
mod round;

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use numgame::{Error, Expr, Puzzle, PuzzleSet, Recipe, Solver, Stop};

use self::prompt::Prompt;
use self::round::{Ending, HELP, Round};
use crate::args::PlayArgs;
use crate::exit::Status;
use crate::output::{self, push_line};
use crate::{session, terminal};

#[derive(Default)]
struct Score {
    played: u64,
    solved: u32,
    /// On the hands that were solved.
    spent: Duration,
}

pub fn run(args: PlayArgs) -> Result<Status> {
    let rules = args.rules.or_game_24();
    let solver = session::solver(rules.exact_rules("play")?, &args.limits)?;
    let mut recipe = args.draw.recipe(&rules, 1)?;
    recipe.exclude = PuzzleSet::new(solver.rules());
    say(briefing::of(solver.rules()))?;
    say(HELP)?;

    let mut score = Score::default();
    let outcome = play(&solver, recipe, args.rounds, &mut score);
    terminal::clear_progress();
    let status = match outcome {
        Ok(()) => Status::Answered,
        Err(error) if error.downcast_ref() == Some(&Error::Stopped(Stop::Interrupt)) => {
            Status::Stopped
        }
        Err(error) => return Err(error),
    };
    let Score { played, solved, spent } = score;
    let pace = spent.checked_div(solved).map(|each| each.as_secs_f64());
    let pace = pace.map_or(String::new(), |each| format!(", in {each:.1} s each on average"));
    say(format_args!("\nYou solved {solved} of {played}{pace}."))?;
    Ok(status)
}

fn play(solver: &Solver, mut recipe: Recipe, rounds: Option<u64>, score: &mut Score) -> Result<()> {
    let mut prompt = Prompt::new()?;
    while rounds.is_none_or(|rounds| score.played < rounds) {
        let Some((puzzle, witness)) = deal(solver, &mut recipe)? else {
            break;
        };
        let (nth, target, hand) = (score.played + 1, puzzle.target(), puzzle.hand());
        say(format_args!("\nHand {nth}: make {target} from {hand}"))?;
        let started = Instant::now();
        match Round::new(solver, &puzzle, &witness).play(&mut prompt)? {
            Ending::Quit => break,
            Ending::GivenUp => {}
            Ending::Solved => {
                let time = started.elapsed();
                score.solved += 1;
                score.spent += time;
                let (seconds, solved) = (time.as_secs_f64(), score.solved);
                say(format_args!("Right, in {seconds:.1} s. Score: {solved} of {nth}."))?;
            }
        }
        score.played = nth;
    }
    Ok(())
}

/// A puzzle that has not come up yet; `None` once every one has.
fn deal(solver: &Solver, recipe: &mut Recipe) -> Result<Option<(Puzzle, Expr)>> {
    let mut dealt = None;
    let outcome = solver.generate(recipe, |puzzle, answer| {
        dealt = answer.witness().map(|witness| (puzzle.clone(), witness.clone()));
        ControlFlow::Break(())
    });
    terminal::clear_progress();
    match outcome {
        Err(Error::TooFew { .. }) if !recipe.exclude.is_empty() => {
            say("\nThere are no more puzzles.")?
        }
        outcome => outcome?,
    }
    if let Some((puzzle, _)) = &dealt {
        recipe.exclude.insert(puzzle);
    }
    Ok(dealt)
}

fn say(text: impl Display) -> Result<()> {
    let mut line = Vec::new();
    push_line(&mut line, text);
    output::print(&mut line)
}
