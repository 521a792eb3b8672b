//! Rule options by the names of their flags, as every front end takes them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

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

const SWITCH: &[&str] = &["true", "false"];

/// Every option with its choices, if it has only a few, in the order in which they are applied. One
/// that undoes a setting of the game comes before the option for that setting, so that a contradiction
/// between the two is seen and refused.
const OPTIONS: &[(&str, &[&str])] = &[
    ("game", Game::NAMES),
    ("goal", Goal::NAMES),
    ("use", Usage::NAMES),
    ("intermediates", Intermediates::NAMES),
    ("with-ops", &[]),
    ("ops", &[]),
    ("in-order", SWITCH),
    ("concat", SWITCH),
    ("any-order", SWITCH),
    ("decimal-point", SWITCH),
    ("repeating", SWITCH),
    ("left-to-right", SWITCH),
    ("max-brackets", &[]),
    ("brackets", SWITCH),
    ("negation", SWITCH),
    ("sqrt", SWITCH),
    ("factorial", SWITCH),
    ("double-factorial", SWITCH),
    ("max-step", &[]),
    ("digits", SWITCH),
];

fn apply(rules: &mut Rules, name: &str, text: &str) -> Result<(), Error> {
    let on = text == "true";
    let refusal = |why| Error::Input(format!("{} {why}", quote(text)));
    match name {
        "game" => *rules = text.parse::<Game>()?.rules(),
        "goal" => rules.goal = text.parse()?,
        "use" => rules.usage = text.parse()?,
        "intermediates" => rules.intermediates = text.parse()?,
        // To demand an operator allows it too, unless `ops` says otherwise.
        "with-ops" => rules.ops.extend(&*rules.with_ops.insert(Op::parse_list(text)?)),
        "ops" => rules.ops = Op::parse_list(text)?,
        "in-order" => (rules.in_order, rules.any_order) = (on, rules.any_order && !on),
        "concat" => (rules.concat, rules.any_order) = (on, rules.any_order && on),
        "any-order" => rules.any_order = on,
        "decimal-point" => rules.decimal_point = on,
        "repeating" => rules.repeating = on,
        "left-to-right" => (rules.left_to_right, rules.brackets) = (on, rules.brackets || on),
        "max-brackets" => {
            let why = "is not a number of pairs of brackets; write one such as 0 or 2";
            rules.max_brackets = Some(text.trim().parse().map_err(|_| refusal(why))?);
            rules.brackets = true;
        }
        "brackets" => rules.brackets = on,
        "negation" => rules.negation = on,
        "sqrt" => rules.sqrt = on,
        "factorial" => rules.factorial = on,
        "double-factorial" => rules.double_factorial = on,
        "max-step" => {
            let bound = text.trim().strip_prefix("10^").map_or(text.into(), |it| format!("1e{it}"));
            let why = "is no bound on steps; write a whole number from 1 to 1e99";
            rules.max_step = Some(bound.parse().ok().filter(is_bound).ok_or_else(|| refusal(why))?);
        }
        _ => {}
    }
    Ok(())
}

impl RuleOptions {
    /// The name of every option. One that is a switch may also be named with `no-` before it.
    pub fn names() -> impl Iterator<Item = &'static str> {
        OPTIONS.iter().map(|(name, _)| *name)
    }

    /// The values of an option that has only a few: for a switch, `true` and `false`.
    pub fn choices(name: &str) -> &'static [&'static str] {
        find(name).map_or(&[], |(index, _)| OPTIONS[index].1)
    }

    /// Sets one option. In its name `_` is `-`. A switch takes `true` or `false`, and no text is
    /// `true`. Fails on an unknown name or a bad value, and lists the choices.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let (index, is_negated) = find(name)?;
        let text = match (OPTIONS[index], &*canonical(value)) {
            ((_, SWITCH), "" | "true" | "yes" | "on" | "1") => (!is_negated).to_string(),
            ((_, SWITCH), "false" | "no" | "off" | "0") => is_negated.to_string(),
            ((_, SWITCH), _) => {
                return Err(unknown(value, &format!("a value of --{}", canonical(name)), SWITCH));
            }
            ((name, _), _) => {
                // Where a repeat says nothing, `**` can only be Python's power.
                let value = if name == "ops" { &value.replace("**", "^") } else { value };
                apply(&mut Rules::default(), name, value)?;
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
        self.get("game")?.parse().ok()
    }

    /// Whether each number is to be read as its digits, with
    /// [`Hand::from_digits`](crate::Hand::from_digits).
    pub fn reads_digits(&self) -> bool {
        self.get("digits").map_or(self.game().is_some_and(Game::reads_digits), |it| it == "true")
    }

    /// The target of a game that has only one.
    pub fn target(&self) -> Option<Number> {
        self.game()?.target().map(Number::from)
    }

    /// The game's rules, or the default ones, with each option laid over them.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        for (&index, text) in &self.given {
            // `set` has tried it.
            let _ = apply(&mut rules, OPTIONS[index].0, text);
        }
        rules
    }

    /// The rules for judging, counting or scoring answers: without a game or a goal, the target must
    /// be hit.
    pub fn checking_rules(&self) -> Rules {
        match self.get("goal").or(self.get("game")) {
            Some(_) => self.rules(),
            None => Rules { goal: Goal::Exact, ..self.rules() },
        }
    }

    /// The rules for a `task` that deals only in exact hits, such as `reach`. Fails if the options
    /// name another goal.
    pub fn exact_rules(&self, task: &str) -> Result<Rules, Error> {
        if self.get("goal").is_some() && self.rules().goal != Goal::Exact {
            return Err(Error::Rules(format!(
                "`{task}` deals only in exact hits, so --goal has no meaning for it; leave it out"
            )));
        }
        Ok(Rules { goal: Goal::Exact, ..self.rules() })
    }

    fn get(&self, name: &str) -> Option<&String> {
        self.given.get(&place(name)?)
    }
}

fn place(name: &str) -> Option<usize> {
    OPTIONS.iter().position(|option| option.0 == name)
}

/// The place of an option in [`OPTIONS`], and whether it is a switch named with `no-`.
fn find(name: &str) -> Result<(usize, bool), Error> {
    let plain = canonical(name);
    let negated = plain.strip_prefix("no-").and_then(place).filter(|&at| OPTIONS[at].1 == SWITCH);
    let index = negated.or(place(&plain)).map(|index| (index, negated.is_some()));
    index.ok_or_else(|| unknown(name, "a rule option", &Vec::from_iter(RuleOptions::names())))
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
            if OPTIONS[find(name)?.0].1 != SWITCH {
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
        let mut words = self.given.iter().map(|(&index, text)| match OPTIONS[index] {
            (name, SWITCH) if text == "true" => format!("--{name}"),
            (name, SWITCH) => format!("--no-{name}"),
            (name, _) => format!("--{name}={text}"),
        });
        f.pad(&words.join(" "))
    }
}
