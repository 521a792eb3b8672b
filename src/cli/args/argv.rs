//! Prepares the arguments for clap, which on its own takes `-1/2` for a flag, and gives a flag that
//! stands before a command to the wrong command.

use std::any::TypeId;
use std::cell::LazyCell;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Parser, Subcommand};

use crate::cli::commands::{self, Cli, Command};
use crate::cli::exit::{self, Status};
use crate::cli::terminal;

/// Options that other programs have, and what does the same here.
const MISTAKES: [(&[&str], &str); 5] = [
    (&["--json", "--jsonl"], "use --format json"),
    (&["--csv"], "use --format csv"),
    (&["--exact", "--nearest", "--at-least", "--at-most"], "use --goal, as in --goal exact"),
    (&["-o", "--output", "--out"], "redirect the results with `> FILE`, and choose their --format"),
    (&["-f", "--file"], "use --input FILE"),
];

pub fn parse(argv: Vec<OsString>) -> Result<Cli> {
    // To define the options takes longer than to solve a small puzzle.
    if argv.len() < 2 {
        return Ok(Cli::default());
    }
    let argv = prepared(argv);
    let mut error = match Cli::try_parse_from(&argv) {
        Ok(cli) => return Ok(cli),
        Err(help) if !help.use_stderr() => exit::finish(help.print().map_err(Into::into)),
        Err(error) => error,
    };
    if error.kind() == ErrorKind::UnknownArgument {
        if let Some(ContextValue::String(given)) = error.get(ContextKind::InvalidArg)
            && let Some((_, meant)) = MISTAKES.iter().find(|(names, _)| names.contains(&&**given))
        {
            bail!("there is no option {given}; {meant}");
        }
        // clap's tip on passing a flag as a value fits no number.
        error.remove(ContextKind::Suggested);
    }
    // clap quotes a bad argument as it is.
    if argv.iter().any(|arg| arg.to_string_lossy().contains(char::is_control)) {
        error.to_string().lines().for_each(terminal::note);
    } else {
        let _ = error.print();
    }
    exit::raise(Status::Failed);
    exit::finish(Ok(()))
}

fn prepared(mut argv: Vec<OsString>) -> Vec<OsString> {
    // Most command lines never need it.
    let cli = LazyCell::new(commands::definition);
    let follows_text_option = |argv: &[OsString], index: usize| {
        index > 1 && argv[index - 1].to_str().and_then(|word| awaits_text(&cli, word)) == Some(true)
    };
    let is_command = |arg: &OsString| arg.to_str().is_some_and(Command::has_subcommand);
    let command = (1..argv.len())
        .find(|&index| is_command(&argv[index]) && !follows_text_option(&argv, index));
    if let Some(index) = command.filter(|_| argv[1] != "help") {
        argv[1..=index].rotate_right(1);
    }
    for index in (1..argv.len()).rev() {
        let word = argv[index].to_string_lossy().into_owned();
        if let Some(rest) = word.strip_prefix('-')
            && rest.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && !follows_text_option(&argv, index)
        {
            // Numbers accept U+2212 as a minus, and clap does not take it for a flag.
            argv[index] = format!("\u{2212}{rest}").into();
        } else if argv[index - 1] == "--extract" && word.parse::<numgame::Extract>().is_ok() {
            // A value that may be left out needs its `=`, but no hand looks like this one.
            argv.splice(index - 1..=index, [format!("--extract={word}").into()]);
        }
    }
    argv
}

/// Whether a word ends with an option, of any command, whose value is free text. That must stay as
/// it is.
fn awaits_text(cli: &clap::Command, word: &str) -> Option<bool> {
    let commands = || [cli].into_iter().chain(cli.get_subcommands());
    let options = || commands().flat_map(clap::Command::get_opts);
    let option = match word.strip_prefix("--") {
        Some(long) => options().find(|option| option.get_long() == Some(long))?,
        // In `-wi`, the flags come first, and in `-iw` the option has had its value.
        None => {
            let mut shorts = word.strip_prefix('-')?.chars();
            let option =
                shorts.find_map(|short| options().find(|it| it.get_short() == Some(short)));
            option.filter(|_| shorts.next().is_none())?
        }
    };
    let kind = option.get_value_parser().type_id();
    Some(kind == TypeId::of::<String>() || kind == TypeId::of::<PathBuf>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_sound() {
        <Cli as clap::CommandFactory>::command().debug_assert();
    }

    #[test]
    fn only_numbers_and_commands_are_touched() {
        for (given, expected) in [
            ("-1/2 -.5 -t -3", "−1/2 −.5 -t −3"),
            ("-g 24 check 1 --expr -1", "check -g 24 1 --expr -1"),
            ("census --targets -5..5", "census --targets −5..5"),
            ("-wi man", "-wi man"),
            ("--rules-field check", "--rules-field check"),
            ("-iw reach", "reach -iw"),
            ("help check", "help check"),
            ("check --extract tags", "check --extract=tags"),
            ("check --extract 4 6", "check --extract 4 6"),
        ] {
            let argv = |line: &str| {
                Vec::from_iter(format!("numgame {line}").split(' ').map(OsString::from))
            };
            assert_eq!(prepared(argv(given)), argv(expected));
        }
    }
}
