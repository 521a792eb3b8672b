//! The options that set the rules. The library knows what they mean; only their help is here.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use numgame::RuleOptions;

/// Each option's name, the name of its value unless it is a switch, and its help.
#[rustfmt::skip]
const HELP: &[(&str, Option<&str>, &str)] = &[
    ("game", Some("GAME"), "24, countdown, countdown-ml, krypto, century, four-fours or year"),
    ("goal", Some("GOAL"), "at-least (default), at-most, nearest or exact"),
    ("use", Some("WHICH"), "Use all (default) or any of the numbers, or repeat them"),
    ("intermediates", Some("KIND"), "fractions (default), integers, non-negative, positive"),
    ("ops", Some("OPS"), "The operators allowed, of + - * / ^ |, such as --ops=+-"),
    ("with-ops", Some("OPS"), "Exactly these operators, such as --with-ops=+--"),
    ("in-order", None, "The numbers keep their order"),
    ("concat", None, "Neighbours may be written together; keeps the order"),
    ("any-order", None, "With --concat: any numbers, in any order"),
    ("decimal-point", None, "A number may hold a point, as in .4"),
    ("repeating", None, "With --decimal-point: the last digits may repeat, as in .(4)"),
    ("left-to-right", None, "No precedence: each operator takes the result so far"),
    ("max-brackets", Some("N"), "At most N pairs of brackets"),
    ("brackets", None, "Allow brackets in a game that has none"),
    ("negation", None, "Allow unary minus"),
    ("sqrt", None, "Allow square roots that are rational"),
    ("factorial", None, "Allow factorials"),
    ("double-factorial", None, "Allow double factorials: 6!! is 6 * 4 * 2"),
    ("max-step", Some("N"), "The largest numerator or denominator of a step"),
    ("digits", None, "Read each number as its digits"),
];

/// The switches that undo a game's own, each with the one that it undoes.
const OFF: &[(&str, &str)] = &[
    ("no-concat", "concat"),
    ("no-any-order", "any-order"),
    ("no-decimal-point", "decimal-point"),
    ("no-negation", "negation"),
    ("no-sqrt", "sqrt"),
    ("no-factorial", "factorial"),
    ("no-double-factorial", "double-factorial"),
    ("no-digits", "digits"),
    ("no-brackets", "brackets"),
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
#[derive(Clone)]
pub struct RuleArgs(RuleOptions);

impl std::ops::Deref for RuleArgs {
    type Target = RuleOptions;

    fn deref(&self) -> &RuleOptions {
        &self.0
    }
}

impl RuleArgs {
    pub fn or_game_24(mut self) -> Self {
        if self.game().is_none() {
            self.0.set("game", "24").expect("24 is a game");
        }
        self
    }
}

fn arg(name: &'static str, value_name: Option<&'static str>, help: &'static str) -> Arg {
    let arg = Arg::new(name)
        .long(name)
        .help(help)
        .value_name(value_name)
        .help_heading("Rules (each overrides the game's setting)");
    let arg = match (value_name, RuleOptions::choices(name)) {
        (None, _) => arg.action(ArgAction::SetTrue),
        (_, []) => arg.allow_hyphen_values(true).value_parser(move |text: &str| {
            let tried = RuleOptions::default().set(name, text);
            tried.map(|()| text.to_owned())
        }),
        (_, choices) => arg
            .value_parser(PossibleValuesParser::new(choices))
            .ignore_case(true)
            .hide_possible_values(true),
    };
    match name {
        "game" => arg.short('g').long_help(GAMES),
        "no-brackets" => arg.help("One flat line, with the usual precedence"),
        _ if name.starts_with("no-") => arg.hide(true),
        "brackets" | "any-order" | "decimal-point" | "left-to-right" | "max-brackets"
        | "max-step" | "repeating" | "double-factorial" => arg.hide_short_help(true),
        _ => arg,
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        let undoing = OFF.iter().map(|&(name, undone)| arg(name, None, "").overrides_with(undone));
        command.args(HELP.iter().map(|&(name, value, help)| arg(name, value, help)).chain(undoing))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self(RuleOptions::default());
        args.update_from_arg_matches(matches)?;
        Ok(args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let undoing = OFF.iter().map(|&(name, _)| (name, None, ""));
        for (name, value_name, _) in HELP.iter().copied().chain(undoing) {
            let value = match value_name {
                Some(_) => matches.get_one::<String>(name).map(String::as_str),
                None => matches.get_flag(name).then_some("true"),
            };
            let set = value.map_or(Ok(()), |value| self.0.set(name, value));
            set.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))?;
        }
        Ok(())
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
