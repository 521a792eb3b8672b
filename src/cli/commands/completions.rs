//! `completions`: a script for a shell, from the clap definition.

use clap::{Arg, Command, CommandFactory, ValueEnum, ValueHint};
use clap_complete::Shell;
use itertools::Itertools;

use super::{Cli, definition};
use crate::cli::output;

pub fn print(shell: Shell) -> anyhow::Result<()> {
    let whole = Cli::command();
    // zsh cannot tell a command from a number that might stand in its place.
    let options = whole.get_arguments().filter(|arg| !arg.is_positional());
    let mut cli = Command::new("numgame")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options.cloned().map(without_files));
    for command in definition().get_subcommands().filter(|command| command.get_name() != "help") {
        cli = cli.subcommand(command.clone().mut_args(without_files));
    }
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "numgame", &mut script);
    let commands = Vec::from_iter(cli.get_subcommands().map(Command::get_name));
    output::print(past_numbers(shell, &String::from_utf8(script)?, &commands).as_bytes());
    Ok(())
}

/// The scripts take any first word for a command, and then stop offering the main command's options.
fn past_numbers(shell: Shell, script: &str, commands: &[&str]) -> String {
    match shell {
        Shell::Zsh => {
            let (rest, numbers, commands) = ("*::: :->numgame", "*:number:()", commands.join("|"));
            let mend = |line: &str| match line.starts_with("'*::numbers ") {
                true => format!("'{numbers}' \\\n"),
                false => line
                    .replace(rest, &format!("${{${{words[(r)({commands})]:+{rest}}}:-{numbers}}}")),
            };
            script.split_inclusive('\n').map(mend).collect()
        }
        Shell::Fish => {
            let (first, commands) = ("__fish_numgame_needs_command", commands.join(" "));
            let anywhere = |script: String, kind| {
                let condition = format!("not __fish_seen_subcommand_from {commands}\" {kind}");
                script.replace(&format!("{first}\" {kind}"), &condition)
            };
            let shells = Shell::value_variants().iter().join(" ");
            // Its generator leaves out what is no option.
            ["-s", "-l"].into_iter().fold(script.into(), anywhere)
                + "complete -c numgame -n 'not __fish_seen_subcommand_from audit' -f\n"
                + &format!(
                    "complete -c numgame -n '__fish_seen_subcommand_from completions' -a '{shells}'\n"
                )
        }
        _ => script.into(),
    }
}

/// Shells offer files for any value, unless they are told otherwise.
fn without_files(arg: Arg) -> Arg {
    match arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        true => arg.value_hint(ValueHint::Other),
        false => arg,
    }
}
