//! Prepares the arguments for clap, which on its own takes `-1/2` for a flag, and gives a flag that
//! stands before a command to the wrong command.

use std::any::TypeId;
use std::cell::LazyCell;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::anyhow;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, CommandFactory, Parser, Subcommand};

use super::{Cli, Command};
use crate::exit::{self, Status};
use crate::terminal;

/// Options that other programs have, and what does the same here.
const MISTAKES: [(&[&str], &str); 5] = [
    (&["--json", "--jsonl"], "use --format json"),
    (&["--csv"], "use --format csv"),
    (&["--exact", "--nearest", "--at-least", "--at-most"], "use --goal, as in --goal exact"),
    (&["-o", "--output", "--out"], "redirect the results with `> FILE`, and choose their --format"),
    (&["-f", "--file"], "use --input FILE"),
];

pub fn parse() -> Cli {
    let argv = prepared(std::env::args_os().collect());
    Cli::try_parse_from(&argv).unwrap_or_else(|mut error| {
        if !error.use_stderr() {
            exit::finish(error.print().map(|()| Status::Answered).map_err(Into::into));
        }
        if let Some(ContextValue::String(given)) = error.get(ContextKind::InvalidArg)
            && let Some((_, meant)) = MISTAKES.iter().find(|(names, _)| names.contains(&&**given))
            && error.kind() == ErrorKind::UnknownArgument
        {
            exit::finish(Err(anyhow!("there is no option {given}; {meant}")));
        }
        // clap's tip on passing a flag as a value fits no number.
        if error.kind() == ErrorKind::UnknownArgument {
            error.remove(ContextKind::Suggested);
        }
        // clap quotes a bad argument as it is.
        if argv.iter().any(|arg| arg.to_string_lossy().contains(char::is_control)) {
            error.render().to_string().lines().for_each(terminal::note);
        } else {
            let _ = error.print();
        }
        exit::finish(Ok(Status::Failed))
    })
}

pub fn command_names() -> Vec<String> {
    Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

fn prepared(mut argv: Vec<OsString>) -> Vec<OsString> {
    // Most command lines never need it.
    let cli = LazyCell::new(|| {
        let mut cli = Cli::command();
        cli.build();
        cli
    });
    let follows_text_option = |argv: &[OsString], index: usize| {
        last_option(&cli, &argv[index - 1]).is_some_and(takes_text)
    };
    let is_command = |arg: &OsString| arg.to_str().is_some_and(Command::has_subcommand);
    let command = (1..argv.len()).find(|&index| {
        is_command(&argv[index]) && (index == 1 || !follows_text_option(&argv, index))
    });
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

/// The option, of any command, that would take the next word as its value.
fn last_option<'c>(cli: &'c clap::Command, word: &OsStr) -> Option<&'c Arg> {
    let commands = || [cli].into_iter().chain(cli.get_subcommands());
    let options = || commands().flat_map(clap::Command::get_opts);
    let word = word.to_str()?.strip_prefix('-')?;
    if let Some(long) = word.strip_prefix('-') {
        return options()
            .find(|option| option.get_long() == Some(long) && !option.is_require_equals_set());
    }
    // In `-wi`, the flags come first, and in `-iw` the option has had its value.
    let named =
        |(at, short)| Some((at, options().find(|option| option.get_short() == Some(short))?));
    let (at, option) = word.char_indices().find_map(named)?;
    (at + 1 == word.len()).then_some(option)
}

/// Whether an option's value is free text, which must stay as it is.
fn takes_text(option: &Arg) -> bool {
    let kind = option.get_value_parser().type_id();
    kind == TypeId::of::<String>() || kind == TypeId::of::<PathBuf>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_sound() {
        Cli::command().debug_assert();
    }

    #[test]
    fn only_numbers_and_commands_are_touched() {
        for (given, expected) in [
            ("-1/2 -.5 -t -3", "−1/2 −.5 -t −3"),
            ("-g 24 check 1 --expr -1", "check -g 24 1 --expr -1"),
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
