//! Prepares the arguments for clap, which on its own takes `-1/2` for a flag, and gives a flag that
//! stands before a command to the wrong command.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use super::{Cli, Command};
use crate::exit::{self, Status};
use crate::output::terminal;

/// Options whose value is free text, and must stay as it is.
const TEXT_OPTIONS: [&str; 8] = [
    "-i",
    "--input",
    "--exclude",
    "--plot",
    "--expr",
    "--expr-field",
    "--numbers-field",
    "--target-field",
];

pub fn parse() -> Cli {
    let mut argv: Vec<OsString> = std::env::args_os().collect();
    protect_negative_numbers(&mut argv);
    put_command_first(&mut argv);
    Cli::try_parse_from(&argv).unwrap_or_else(|error| {
        if !error.use_stderr() {
            exit::finish(error.print().map(|()| Status::Answered).map_err(Into::into));
        }
        // clap quotes a bad argument as it is.
        if argv
            .iter()
            .any(|arg| arg.to_string_lossy().contains(char::is_control))
        {
            error.render().to_string().lines().for_each(terminal::note);
        } else {
            let _ = error.print();
        }
        exit::finish(Ok(Status::Failed))
    })
}

pub fn command_names() -> Vec<String> {
    Cli::command()
        .get_subcommands()
        .map(|command| command.get_name().to_owned())
        .collect()
}

/// Spells a leading minus as U+2212, which clap does not take for a flag and numbers accept.
fn protect_negative_numbers(argv: &mut [OsString]) {
    for index in 1..argv.len() {
        let is_text = argv[index - 1]
            .to_str()
            .is_some_and(|previous| TEXT_OPTIONS.contains(&previous));
        if let Some(rest) = argv[index].to_str().and_then(|arg| arg.strip_prefix('-'))
            && rest.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && !is_text
        {
            argv[index] = format!("\u{2212}{rest}").into();
        }
    }
}

fn put_command_first(argv: &mut [OsString]) {
    let is_command = |arg: &OsString| arg.to_str().is_some_and(Command::has_subcommand);
    if argv.get(1).is_none_or(is_command) {
        return;
    }
    let is_value = |index: usize| {
        argv[index - 1]
            .to_str()
            .is_some_and(|previous| TEXT_OPTIONS.contains(&previous))
    };
    if let Some(index) = (2..argv.len()).find(|&index| is_command(&argv[index]) && !is_value(index))
    {
        argv[1..=index].rotate_right(1);
    }
}
