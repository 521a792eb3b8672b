//! The options that set the rules.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use numgame::{Game, Goal, Intermediates, Number, Op, Rules, Usage};

#[derive(Args)]
#[command(next_help_heading = "Rules (each overrides the game's setting)")]
pub struct RuleArgs {
    /// 24, countdown, krypto or century
    #[arg(short, long, ignore_case = true, hide_possible_values = true)]
    game: Option<GameArg>,
    /// at-least (default), at-most, nearest or exact
    #[arg(long, hide_possible_values = true)]
    goal: Option<GoalArg>,
    /// Use all (default) or any of the numbers
    #[arg(long = "use", value_name = "WHICH", hide_possible_values = true)]
    usage: Option<UsageArg>,
    /// fractions (default), integers, non-negative, positive
    #[arg(long, value_name = "KIND", hide_possible_values = true)]
    intermediates: Option<IntermediatesArg>,
    /// The operators allowed, such as --ops=+-
    #[arg(long, allow_hyphen_values = true, value_parser = operators)]
    ops: Option<Operators>,
    /// Exactly these operators, such as --with-ops=+--
    #[arg(long, value_name = "OPS", allow_hyphen_values = true, value_parser = operators)]
    with_ops: Option<Operators>,
    /// The numbers keep their order
    #[arg(long)]
    in_order: bool,
    /// Neighbours may be written together; keeps the order
    #[arg(long)]
    concat: bool,
    /// One flat line, with the usual precedence
    #[arg(long, overrides_with = "brackets")]
    no_brackets: bool,
    /// Allow brackets in a game that has none
    #[arg(long, hide_short_help = true)]
    brackets: bool,
    /// Allow unary minus
    #[arg(long)]
    negation: bool,
    /// Read each number as its digits
    #[arg(long)]
    digits: bool,
}

#[derive(Clone)]
struct Operators(Vec<Op>);

fn operators(text: &str) -> Result<Operators, numgame::Error> {
    Op::parse_list(text).map(Operators)
}

/// An enum of option values, and its conversion to the library's enum of the same variants.
macro_rules! choices {
    ($arg:ident => $library:ident { $($(#[$attribute:meta])* $variant:ident),* }) => {
        #[derive(Clone, Copy, PartialEq, ValueEnum)]
        enum $arg { $($(#[$attribute])* $variant),* }

        impl From<$arg> for $library {
            fn from(arg: $arg) -> Self {
                match arg { $($arg::$variant => Self::$variant),* }
            }
        }
    };
}

choices!(GameArg => Game { #[value(name = "24")] TwentyFour, Countdown, Krypto, Century });
choices!(GoalArg => Goal { AtLeast, AtMost, Nearest, Exact });
choices!(UsageArg => Usage { All, Any });
choices!(IntermediatesArg => Intermediates { Fractions, Integers, NonNegative, Positive });

impl RuleArgs {
    pub fn game(&self) -> Option<Game> {
        self.game.map(Game::from)
    }

    pub fn or_game_24(self) -> Self {
        Self {
            game: self.game.or(Some(GameArg::TwentyFour)),
            ..self
        }
    }

    pub fn reads_digits(&self) -> bool {
        self.digits || self.game == Some(GameArg::Century)
    }

    /// The target of a game that has only one.
    pub fn game_target(&self) -> Option<Number> {
        let targets = self.game()?.deals().targets;
        (targets.start() == targets.end()).then(|| (*targets.start()).into())
    }

    /// The game's rules, or the default ones, with each option laid over them.
    pub fn rules(&self) -> Rules {
        let mut rules = self.game().map(Game::rules).unwrap_or_default();
        rules.goal = self.goal.map_or(rules.goal, Goal::from);
        rules.usage = self.usage.map_or(rules.usage, Usage::from);
        rules.intermediates = self
            .intermediates
            .map_or(rules.intermediates, Intermediates::from);
        if let Some(Operators(ops)) = &self.with_ops {
            rules.ops.extend(ops);
            rules.with_ops = Some(ops.clone());
        }
        if let Some(Operators(ops)) = &self.ops {
            rules.ops.clone_from(ops);
        }
        rules.in_order |= self.in_order;
        rules.concat |= self.concat;
        rules.brackets = (rules.brackets || self.brackets) && !self.no_brackets;
        rules.negation |= self.negation;
        rules
    }

    /// The rules for judging answers: without a game or a goal, the target must be hit.
    pub fn checking_rules(&self) -> Rules {
        let mut rules = self.rules();
        if self.goal.is_none() && self.game.is_none() {
            rules.goal = Goal::Exact;
        }
        rules
    }

    /// The rules for a command that deals only in exact hits.
    pub fn exact_rules(&self, command: &str) -> Result<Rules> {
        ensure!(
            self.goal.is_none_or(|goal| goal == GoalArg::Exact),
            "`{command}` deals only in exact hits, so --goal has no meaning for it; leave it out"
        );
        let mut rules = self.rules();
        rules.goal = Goal::Exact;
        Ok(rules)
    }
}
