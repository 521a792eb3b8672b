//! `completions`: a script for a shell, from the clap definition.

use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use crate::args::Cli;

pub fn render(shell: Shell, out: &mut Vec<u8>) {
    let mut whole = Cli::command();
    // zsh cannot tell a command from a number that might stand in its place.
    let options = whole.get_arguments().filter(|arg| !arg.is_positional());
    let mut cli = Command::new("numgame")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options.cloned().map(without_files));
    whole.build();
    for command in whole
        .get_subcommands()
        .filter(|command| command.get_name() != "help")
    {
        cli = cli.subcommand(command.clone().mut_args(without_files));
    }
    clap_complete::generate(shell, &mut cli, "numgame", out);
}

/// Shells offer files for any value, unless they are told otherwise.
fn without_files(arg: Arg) -> Arg {
    match arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown {
        true => arg.value_hint(ValueHint::Other),
        false => arg,
    }
}
