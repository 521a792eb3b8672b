//! One module for each command, and what they share.

mod audit;
mod census;
mod check;
mod completions;
mod fill;
mod generate;
mod man;
mod moves;
mod play;
mod reach;
mod rows;
mod solve;
mod tally;

use anyhow::Result;

use crate::args::{Cli, Command};
use crate::exit::Status;
use crate::output;

pub fn run(cli: Cli) -> Result<Status> {
    let mut text = Vec::new();
    match cli.command {
        None => return solve::run(&cli.solve),
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Fill(args)) => return fill::run(&args),
        Some(Command::Moves(args)) => return moves::run(&args),
        Some(Command::Reach(args)) => return reach::run(&args),
        Some(Command::Census(args)) => return census::run(&args),
        Some(Command::Generate(args)) => return generate::run(&args),
        Some(Command::Audit(args)) => return audit::run(&args),
        Some(Command::Play(args)) => return play::run(args),
        Some(Command::Completions { shell }) => completions::render(shell, &mut text),
        Some(Command::Man) => man::render(&mut text)?,
    }
    output::print(&mut text)?;
    Ok(Status::Answered)
}
