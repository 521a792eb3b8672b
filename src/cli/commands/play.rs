//! `play`: practice at the terminal.

use std::fmt::Display;
use std::io::{BufRead, IsTerminal, Read};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use numgame::{Distinct, Expr, Puzzle, Recipe, Solver, Verdict};

use super::check::pointer;
use crate::args::PlayArgs;
use crate::exit::Status;
use crate::output::{self, push_line};
use crate::{session, terminal};

const HELP: &str = "Type an expression, or one of: hint, solutions, skip, quit.";
const MOST_SHOWN: usize = 10;

enum Ending {
    Solved,
    GivenUp,
    Quit,
}

pub fn run(args: PlayArgs) -> Result<Status> {
    let rules = args.rules.or_game_24();
    let solver = session::solver(rules.exact_rules("play")?, &args.limits)?;
    let mut recipe = args.draw.recipe(&rules, 1)?;
    let (mut played, mut solved, mut spent) = (0, 0, Duration::ZERO);
    say(HELP)?;
    while args.rounds.is_none_or(|rounds| played < rounds) {
        let Some((puzzle, witness)) = deal(&solver, &mut recipe)? else {
            break;
        };
        say(format_args!(
            "\nHand {}: make {} from {}",
            played + 1,
            puzzle.target(),
            puzzle.hand()
        ))?;
        let started = Instant::now();
        match round(&solver, &puzzle, &witness)? {
            Ending::Quit => break,
            Ending::GivenUp => {}
            Ending::Solved => {
                (solved, spent) = (solved + 1, spent + started.elapsed());
                say(format_args!(
                    "Right, in {:.1} s. Score: {solved} of {}.",
                    started.elapsed().as_secs_f64(),
                    played + 1
                ))?;
            }
        }
        played += 1;
    }
    let pace = if solved > 0 {
        format!(
            ", in {:.1} s each on average",
            (spent / solved).as_secs_f64()
        )
    } else {
        String::new()
    };
    say(format_args!("\nYou solved {solved} of {played}{pace}."))?;
    Ok(Status::Answered)
}

/// A puzzle that has not come up yet; `None` once every one has.
fn deal(solver: &Solver, recipe: &mut Recipe) -> Result<Option<(Puzzle, Expr)>> {
    let mut dealt = None;
    let outcome = solver.generate(recipe, |puzzle, answer| {
        dealt = answer
            .witness()
            .map(|witness| (puzzle.clone(), witness.clone()));
        ControlFlow::Break(())
    });
    terminal::clear_progress();
    match outcome {
        Err(numgame::Error::TooFew { .. }) if !recipe.exclude.is_empty() => {
            say("\nThere are no more puzzles.")?
        }
        outcome => outcome?,
    }
    recipe
        .exclude
        .extend(dealt.iter().map(|(puzzle, _)| puzzle.clone()));
    Ok(dealt)
}

fn round(solver: &Solver, puzzle: &Puzzle, witness: &Expr) -> Result<Ending> {
    let steps = witness.steps();
    // The last step would give the whole answer away.
    let mut hints = steps.iter().take(steps.len().saturating_sub(1));
    while let Some(line) = ask()? {
        match line.to_lowercase().as_str() {
            "" | "help" | "?" => say(HELP)?,
            "quit" | "exit" => break,
            "hint" => match hints.next() {
                Some(step) => say(format_args!("Hint: {step}"))?,
                None => say("There are no more hints: at most one step is left.")?,
            },
            "skip" => return say(format_args!("One way: {witness}")).map(|()| Ending::GivenUp),
            "solutions" | "solution" | "show" => {
                return show_solutions(solver, puzzle, witness).map(|()| Ending::GivenUp);
            }
            _ => match solver.check(puzzle, &line)? {
                Verdict::Valid => return Ok(Ending::Solved),
                Verdict::Invalid(flaw) => say(format_args!(
                    "{}Not yet: that {flaw}.",
                    pointer(&flaw, &line).unwrap_or_default()
                ))?,
            },
        }
    }
    Ok(Ending::Quit)
}

fn show_solutions(solver: &Solver, puzzle: &Puzzle, witness: &Expr) -> Result<()> {
    // A large hand has more solutions than anyone could wait for.
    let mut solutions = match puzzle.hand().numbers().len() <= 7 || solver.rules().concat {
        true => solver.solutions(puzzle, Distinct::Player)?.expressions,
        false => Vec::new(),
    };
    terminal::clear_progress();
    solutions.extend(solutions.is_empty().then(|| witness.clone()));
    solutions
        .iter()
        .take(MOST_SHOWN)
        .try_for_each(|solution| say(format_args!("{} = {solution}", puzzle.target())))?;
    match solutions.len().saturating_sub(MOST_SHOWN) {
        0 => Ok(()),
        more => say(format_args!("and {more} more")),
    }
}

/// The next line; `None` at the end of the input.
fn ask() -> Result<Option<String>> {
    if std::io::stdin().is_terminal() {
        output::print(&mut b"> ".to_vec())?;
    }
    let mut line = Vec::new();
    session::set_idle(true);
    let length = std::io::stdin()
        .lock()
        .take(1 << 20)
        .read_until(b'\n', &mut line)?;
    session::set_idle(false);
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
}

fn say(text: impl Display) -> Result<()> {
    let mut line = Vec::new();
    push_line(&mut line, text);
    output::print(&mut line)
}
