//! `play`: practice at the terminal.

mod briefing;
mod prompt;
mod round;

use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use numgame::{Error, Expr, Puzzle, Recipe, RuleOptions, Solver, Stop};

use self::prompt::Prompt;
use self::round::{Ending, HELP, Round};
use crate::cli::args::{DrawArgs, LimitArgs, RuleArgs};
use crate::cli::exit::{self, Status};
use crate::cli::{output, session, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Stop after this many hands
    #[arg(short = 'n', long, value_name = "N")]
    rounds: Option<u64>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Default)]
struct Score {
    played: u64,
    solved: u32,
    /// On the hands that were solved.
    spent: Duration,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut rules = RuleOptions::clone(&self.rules);
        if rules.game().is_none() {
            rules.set("game", "24")?;
        }
        let solver = session::solver(rules.exact_rules("play")?, self.limits)?;
        let recipe = self.draw.recipe(&rules, 1)?;
        say(briefing::of(solver.rules()));
        say(HELP);

        let mut score = Score::default();
        match play(&solver, recipe, self.rounds, &mut score) {
            Err(error) if error.downcast_ref() == Some(&Error::Stopped(Stop::Interrupt)) => {
                exit::raise(Status::Stopped)
            }
            outcome => outcome?,
        }
        let Score { played, solved, spent } = score;
        let pace = spent
            .checked_div(solved)
            .map(|each| format!(", in {:.1} s each on average", each.as_secs_f64()));
        say(format!("\nYou solved {solved} of {played}{}.", pace.unwrap_or_default()));
        Ok(())
    }
}

fn play(solver: &Solver, mut recipe: Recipe, rounds: Option<u64>, score: &mut Score) -> Result<()> {
    let mut prompt = Prompt::new()?;
    while rounds.is_none_or(|rounds| score.played < rounds) {
        let Some((puzzle, witness)) = deal(solver, &mut recipe)? else {
            break;
        };
        let (nth, target, hand) = (score.played + 1, puzzle.target(), puzzle.hand());
        say(format!("\nHand {nth}: make {target} from {hand}"));
        let started = Instant::now();
        match Round::new(solver, &puzzle, &witness).play(&mut prompt)? {
            Ending::Quit => break,
            Ending::GivenUp => {}
            Ending::Solved => {
                let time = started.elapsed();
                score.solved += 1;
                score.spent += time;
                let (seconds, solved) = (time.as_secs_f64(), score.solved);
                say(format!("Right, in {seconds:.1} s. Score: {solved} of {nth}."));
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
    match outcome {
        Err(Error::TooFew { .. }) if !recipe.exclude.is_empty() => {
            say("\nThere are no more puzzles.")
        }
        outcome => outcome?,
    }
    if let Some((puzzle, _)) = &dealt {
        recipe.exclude.insert(puzzle);
    }
    Ok(dealt)
}

fn say(text: impl Display) {
    terminal::clear_progress();
    output::print(format!("{text}\n").as_bytes());
}
