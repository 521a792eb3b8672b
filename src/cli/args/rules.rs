//! The options that set the rules. The library knows what they mean; only their help is here.

use clap::builder::PossibleValuesParser;
use clap::error::{Error, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use numgame::RuleOptions;

/// Each option's name, the name of its value unless it is a switch, and its help.
#[rustfmt::skip]
const HELP: &[(&str, &str, &str)] = &[
    ("game", "GAME", "24, countdown, countdown-ml, krypto, century, four-fours or year"),
    ("goal", "GOAL", "at-least (default), at-most, nearest or exact"),
    ("use", "WHICH", "Use all (default) or any of the numbers, or repeat them"),
    ("intermediates", "KIND", "fractions (default), integers, non-negative, positive"),
    ("ops", "OPS", "The operators allowed, of + - * / ^ |, such as --ops=+-"),
    ("with-ops", "OPS", "Exactly these operators, such as --with-ops=+--"),
    ("in-order", "", "The numbers keep their order"),
    ("concat", "", "Neighbours may be written together; keeps the order"),
    ("any-order", "", "With --concat: any numbers, in any order"),
    ("decimal-point", "", "A number may hold a point, as in .4"),
    ("repeating", "", "With --decimal-point: the last digits may repeat, as in .(4)"),
    ("left-to-right", "", "No precedence: each operator takes the result so far"),
    ("max-brackets", "N", "At most N pairs of brackets"),
    ("brackets", "", "Allow brackets in a game that has none"),
    ("negation", "", "Allow unary minus"),
    ("sqrt", "", "Allow square roots that are rational"),
    ("factorial", "", "Allow factorials"),
    ("double-factorial", "", "Allow double factorials: 6!! is 6 * 4 * 2"),
    ("max-step", "N", "The largest numerator or denominator of a step"),
    ("digits", "", "Read each number as its digits"),
];

/// The switches that undo a game's own.
const OFF: &[&str] = &[
    "no-concat",
    "no-any-order",
    "no-decimal-point",
    "no-negation",
    "no-sqrt",
    "no-factorial",
    "no-double-factorial",
    "no-digits",
    "no-brackets",
];

const GAMES: &str = "\
A well-known game, which sets the rules. Turn any of its switches off with --no-, as in --no-sqrt.

24            make 24 from four cards
countdown     get nearest to the target with any of six tiles, in whole steps
countdown-ml  make the target from every number, as language models are asked to
krypto        make the target from five cards, in whole steps
century       put + and - between digits to make 100
four-fours    make a number from four 4s, with powers, roots, factorials and points
year          the same with the digits of a year, and double factorials too";

/// The rule options of a command line.
#[derive(Default, derive_more::Deref)]
pub struct RuleArgs(RuleOptions);

/// The rows of [`HELP`], and one for each of [`OFF`].
fn options() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    HELP.iter().copied().chain(OFF.iter().map(|&name| (name, "", "")))
}

fn arg((name, value_name, help): (&'static str, &'static str, &'static str)) -> Arg {
    let arg = Arg::new(name)
        .long(name)
        .help(help)
        .help_heading("Rules (each overrides the game's setting)");
    let arg =
        match RuleOptions::choices(name) {
            _ if value_name.is_empty() => {
                arg.action(ArgAction::SetTrue).overrides_with_all(name.strip_prefix("no-"))
            }
            [] => arg.value_name(value_name).allow_hyphen_values(true).value_parser(
                move |text: &str| RuleOptions::default().set(name, text).map(|()| text.to_owned()),
            ),
            choices => arg
                .value_name(value_name)
                .value_parser(PossibleValuesParser::new(choices))
                .ignore_case(true)
                .hide_possible_values(true),
        };
    match name {
        "game" => arg.short('g').long_help(GAMES),
        "no-brackets" => arg.help("One flat line, with the usual precedence"),
        "brackets" | "any-order" | "decimal-point" | "left-to-right" | "max-brackets"
        | "max-step" | "repeating" | "double-factorial" => arg.hide_short_help(true),
        // Most commands deal only in exact hits. The others show --goal.
        _ => arg.hide(name == "goal" || help.is_empty()),
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(options().map(arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut rules = RuleOptions::default();
        for (name, value_name, _) in options() {
            let value = match value_name {
                "" => matches.get_flag(name).then_some("true"),
                _ => matches.get_one(name).map(String::as_str),
            };
            if let Some(value) = value {
                rules
                    .set(name, value)
                    .map_err(|error| Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(Self(rules))
    }

    fn update_from_arg_matches(&mut self, _: &ArgMatches) -> Result<(), Error> {
        unimplemented!("a command line is parsed only once")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_option_is_a_flag() {
        let mut flags: Vec<_> = HELP.iter().map(|(name, ..)| *name).collect();
        let mut names: Vec<_> = RuleOptions::names().collect();
        flags.sort_unstable();
        names.sort_unstable();
        assert_eq!(flags, names);
    }
}
