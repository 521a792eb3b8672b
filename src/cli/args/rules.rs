//! The options that set the rules. The library knows what they mean; only their help is here.

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use numgame::{RuleOptions, Rules};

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
    ("left-to-right", None, "No precedence: each operator takes the result so far"),
    ("max-brackets", Some("N"), "At most N pairs of brackets"),
    ("no-brackets", None, "One flat line, with the usual precedence"),
    ("brackets", None, "Allow brackets in a game that has none"),
    ("negation", None, "Allow unary minus"),
    ("sqrt", None, "Allow square roots that are rational"),
    ("factorial", None, "Allow factorials"),
    ("max-step", Some("N"), "The largest numerator or denominator of a step"),
    ("digits", None, "Read each number as its digits"),
];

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

    /// The rules for a command that deals only in exact hits.
    pub fn exact_rules(&self, command: &str) -> Result<Rules> {
        Ok(self.0.exact_rules(command)?)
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
        "game" => arg.short('g'),
        "no-brackets" => arg.overrides_with("brackets"),
        "brackets" | "any-order" | "decimal-point" | "left-to-right" | "max-brackets"
        | "max-step" => arg.hide_short_help(true),
        _ => arg,
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        command.args(HELP.iter().map(|&(name, value, help)| arg(name, value, help)))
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
        for &(name, value_name, _) in HELP {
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
        let flags = HELP.iter().map(|(name, ..)| *name);
        let mut flags: Vec<_> = flags.filter(|name| !name.starts_with("no-")).collect();
        let mut names: Vec<_> = RuleOptions::names().collect();
        flags.sort_unstable();
        names.sort_unstable();
        assert_eq!(flags, names);
    }
}
