//! Rule options by the names of their flags, as every front end takes them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::names::{canonical, unknown};
use super::validate::is_bound;
use super::{Game, Goal, Intermediates, Op, Rules, Usage};
use crate::error::quote;
use crate::{Error, Number};

/// Rule options, by the names of the command's flags. Each overrides its game's setting.
///
/// It is read from, and prints as, a line such as `--ops=+- --in-order`.
///
/// ```
/// use numgame::{Goal, Op, RuleOptions};
///
/// let mut options = RuleOptions::default();
/// options.set("game", "24")?;
/// options.set("in_order", "true")?;
/// let level = "--ops=+- --no-in-order".parse::<RuleOptions>()?.over(&options);
/// assert_eq!(level.rules().goal, Goal::Exact);
/// assert_eq!(level.rules().ops, [Op::Add, Op::Sub]);
/// assert_eq!(level.target(), Some(24.into()));
/// assert_eq!(level.to_string(), "--game=24 --ops=+- --no-in-order");
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct RuleOptions {
    /// The text of each option that is set, by its place in [`OPTIONS`]. Each is known to be valid.
    given: BTreeMap<usize, String>,
}

/// What the options come to.
#[derive(Default)]
struct Settings {
    game: Option<Game>,
    rules: Rules,
    digits: bool,
    has_goal: bool,
}

enum Kind {
    Switch(fn(&mut Settings, bool)),
    /// With its choices, if it has only a few.
    Value(&'static [&'static str], fn(&mut Settings, &str) -> Result<(), Error>),
}

use Kind::{Switch, Value};

/// Every option, in the order in which they are applied. One that undoes a setting of the game comes
/// before the option for that setting, so that a contradiction between the two is seen and refused.
#[rustfmt::skip]
const OPTIONS: &[(&str, Kind)] = &[
    ("game", Value(Game::NAMES, set_game)),
    ("goal", Value(Goal::NAMES, set_goal)),
    ("use", Value(Usage::NAMES, |s, text| text.parse().map(|usage| s.rules.usage = usage))),
    ("intermediates", Value(Intermediates::NAMES, |s, text| text.parse().map(|kind| s.rules.intermediates = kind))),
    ("with-ops", Value(&[], set_with_ops)),
    ("ops", Value(&[], |s, text| Op::parse_list(text).map(|ops| s.rules.ops = ops))),
    ("in-order", Switch(set_in_order)),
    ("concat", Switch(set_concat)),
    ("any-order", Switch(|s, on| s.rules.any_order = on)),
    ("decimal-point", Switch(|s, on| s.rules.decimal_point = on)),
    ("repeating", Switch(|s, on| s.rules.repeating = on)),
    ("left-to-right", Switch(set_left_to_right)),
    ("max-brackets", Value(&[], set_max_brackets)),
    ("brackets", Switch(|s, on| s.rules.brackets = on)),
    ("negation", Switch(|s, on| s.rules.negation = on)),
    ("sqrt", Switch(|s, on| s.rules.sqrt = on)),
    ("factorial", Switch(|s, on| s.rules.factorial = on)),
    ("double-factorial", Switch(|s, on| s.rules.double_factorial = on)),
    ("max-step", Value(&[], set_max_step)),
    ("digits", Switch(|s, on| s.digits = on)),
];

fn set_game(settings: &mut Settings, text: &str) -> Result<(), Error> {
    let game: Game = text.parse()?;
    *settings = Settings {
        game: Some(game),
        rules: game.rules(),
        digits: game.reads_digits(),
        has_goal: false,
    };
    Ok(())
}

fn set_goal(settings: &mut Settings, text: &str) -> Result<(), Error> {
    (settings.rules.goal, settings.has_goal) = (text.parse()?, true);
    Ok(())
}

/// To demand an operator allows it too, unless `ops` says otherwise.
fn set_with_ops(settings: &mut Settings, text: &str) -> Result<(), Error> {
    let ops = Op::parse_list(text)?;
    settings.rules.ops.extend(&ops);
    settings.rules.with_ops = Some(ops);
    Ok(())
}

fn set_in_order(settings: &mut Settings, on: bool) {
    settings.rules.in_order = on;
    settings.rules.any_order &= !on;
}

fn set_concat(settings: &mut Settings, on: bool) {
    settings.rules.concat = on;
    settings.rules.any_order &= on;
}

fn set_left_to_right(settings: &mut Settings, on: bool) {
    settings.rules.left_to_right = on;
    settings.rules.brackets |= on;
}

fn set_max_brackets(settings: &mut Settings, text: &str) -> Result<(), Error> {
    let most = text.trim().parse().map_err(|_| {
        let text = quote(text);
        Error::Input(format!(
            "{text} is not a number of pairs of brackets; write one such as 0 or 2"
        ))
    })?;
    (settings.rules.max_brackets, settings.rules.brackets) = (Some(most), true);
    Ok(())
}

fn set_max_step(settings: &mut Settings, text: &str) -> Result<(), Error> {
    let bound = text.trim().replacen("10^", "1e", usize::from(text.trim().starts_with("10^")));
    settings.rules.max_step = Some(bound.parse().ok().filter(is_bound).ok_or_else(|| {
        let text = quote(text);
        Error::Input(format!("{text} is no bound on steps; write a whole number from 1 to 1e99"))
    })?);
    Ok(())
}

impl RuleOptions {
    /// The name of every option. One that is a switch may also be named with `no-` before it.
    pub fn names() -> impl Iterator<Item = &'static str> {
        OPTIONS.iter().map(|(name, _)| *name)
    }

    /// The values of an option that has only a few: for a switch, `true` and `false`.
    pub fn choices(name: &str) -> &'static [&'static str] {
        match find(name).map(|(index, _)| &OPTIONS[index].1) {
            Ok(Switch(_)) => &["true", "false"],
            Ok(Value(choices, _)) => choices,
            Err(_) => &[],
        }
    }

    /// Sets one option. In its name `_` is `-`. A switch takes `true` or `false`, and no text is
    /// `true`. Fails on an unknown name or a bad value, and lists the choices.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let (index, is_negated) = find(name)?;
        let text = match &OPTIONS[index].1 {
            Switch(_) => match &*canonical(value) {
                "" | "true" | "yes" | "on" | "1" => (!is_negated).to_string(),
                "false" | "no" | "off" | "0" => is_negated.to_string(),
                _ => {
                    let what = format!("a value of --{}", canonical(name));
                    return Err(unknown(value, &what, Self::choices(name)));
                }
            },
            Value(_, apply) => {
                // Where a repeat says nothing, `**` can only be Python's power.
                let power = if OPTIONS[index].0 == "ops" { "^" } else { "**" };
                let value = value.replace("**", power);
                apply(&mut Settings::default(), &value)?;
                value.split_whitespace().collect()
            }
        };
        self.given.insert(index, text);
        Ok(())
    }

    /// These options, and those of `base` that they leave alone.
    #[must_use]
    pub fn over(&self, base: &Self) -> Self {
        let mut both = base.clone();
        both.given.extend(self.given.clone());
        both
    }

    /// These options, narrowed to what a template with a blank for each operator can say.
    #[must_use]
    pub fn for_blanks(&self) -> Self {
        let flat = "--use=all --in-order --no-brackets --no-concat --no-decimal-point --no-negation \
                    --no-sqrt --no-factorial --no-double-factorial --no-repeating --no-left-to-right";
        flat.parse::<Self>().unwrap_or_default().over(self)
    }

    /// The game, if one is named.
    pub fn game(&self) -> Option<Game> {
        self.settings().game
    }

    /// Whether each number is to be read as its digits, with
    /// [`Hand::from_digits`](crate::Hand::from_digits).
    pub fn reads_digits(&self) -> bool {
        self.settings().digits
    }

    /// The target of a game that has only one.
    pub fn target(&self) -> Option<Number> {
        self.game()?.target().map(Number::from)
    }

    /// The game's rules, or the default ones, with each option laid over them.
    pub fn rules(&self) -> Rules {
        self.settings().rules
    }

    /// The rules for judging, counting or scoring answers: without a game or a goal, the target must
    /// be hit.
    pub fn checking_rules(&self) -> Rules {
        let mut settings = self.settings();
        if !settings.has_goal && settings.game.is_none() {
            settings.rules.goal = Goal::Exact;
        }
        settings.rules
    }

    /// The rules for a `task` that deals only in exact hits, such as `reach`. Fails if the options
    /// name another goal.
    pub fn exact_rules(&self, task: &str) -> Result<Rules, Error> {
        let mut settings = self.settings();
        if settings.has_goal && settings.rules.goal != Goal::Exact {
            return Err(Error::Rules(format!(
                "`{task}` deals only in exact hits, so --goal has no meaning for it; leave it out"
            )));
        }
        settings.rules.goal = Goal::Exact;
        Ok(settings.rules)
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        for (&index, text) in &self.given {
            match &OPTIONS[index].1 {
                Switch(apply) => apply(&mut settings, text == "true"),
                // `set` has tried it.
                Value(_, apply) => drop(apply(&mut settings, text)),
            }
        }
        settings
    }
}

/// The place of an option in [`OPTIONS`], and whether it is a switch named with `no-`.
fn find(name: &str) -> Result<(usize, bool), Error> {
    let plain = canonical(name);
    let place = |wanted: &str| RuleOptions::names().position(|name| name == wanted);
    let negated = (plain.strip_prefix("no-").and_then(place))
        .filter(|&index| matches!(OPTIONS[index].1, Switch(_)));
    match (place(&plain), negated) {
        (Some(index), _) => Ok((index, false)),
        (_, Some(index)) => Ok((index, true)),
        _ => Err(unknown(name, "a rule option", &Vec::from_iter(RuleOptions::names()))),
    }
}

impl FromStr for RuleOptions {
    type Err = Error;

    /// Reads options as they are typed after the command. Quotes around a value are dropped.
    fn from_str(line: &str) -> Result<Self, Error> {
        let mut options = Self::default();
        let mut words = line.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let Some(option) = option_in(word) else {
                let word = quote(word);
                return Err(Error::Input(format!(
                    "{word} is not a rule option; write options such as --ops=+- --in-order"
                )));
            };
            let (name, attached) = option.split_once('=').unwrap_or((option, ""));
            let mut value = attached.to_owned();
            if let Value(..) = OPTIONS[find(name)?.0].1 {
                // A list of operators may hold spaces.
                while let Some(more) = words.next_if(|word| option_in(word).is_none()) {
                    value = value + " " + more;
                }
                if value.is_empty() && !option.contains('=') {
                    return Err(Error::Input(format!("--{name} needs a value")));
                }
            }
            options.set(name, value.trim().trim_matches(['\'', '"']))?;
        }
        Ok(options)
    }
}

/// What follows the dashes, if a word is an option and not a value such as `--+`.
fn option_in(word: &str) -> Option<&str> {
    if word == "-g" {
        return Some("game");
    }
    let option = word.strip_prefix("--")?;
    (option.len() > 1 && option.starts_with(char::is_alphabetic)).then_some(option)
}

impl fmt::Display for RuleOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.given.iter().map(|(&index, text)| match &OPTIONS[index] {
            (name, Switch(_)) if text == "true" => format!("--{name}"),
            (name, Switch(_)) => format!("--no-{name}"),
            (name, Value(..)) => format!("--{name}={text}"),
        });
        f.pad(&Vec::from_iter(words).join(" "))
    }
}
