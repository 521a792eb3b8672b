//! One module for each command.

mod census;
mod check;
mod generate;
mod job;
mod man;
mod play;
mod reach;
mod sink;
mod solve;
mod tally;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::exit::Status;
use crate::output;

pub fn run(cli: Cli) -> Result<Status> {
    let mut text = Vec::new();
    match cli.command {
        None => return solve::run(&cli.solve),
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Reach(args)) => return reach::run(&args),
        Some(Command::Census(args)) => return census::run(&args),
        Some(Command::Generate(args)) => return generate::run(&args),
        Some(Command::Play(args)) => return play::run(args),
        Some(Command::Completions { shell }) => {
            clap_complete::generate(shell, &mut Cli::command(), "numgame", &mut text)
        }
        Some(Command::Man) => man::render(&mut text)?,
    }
    output::print(&mut text)?;
    Ok(Status::Answered)
}
