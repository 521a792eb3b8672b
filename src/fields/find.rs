//! Finds the hand, the target and the answer among a row's fields, by their usual names.
//!
//! The shallowest object that has such a name decides, and within it the name that is listed first.

use itertools::Itertools;

use super::Data;
use crate::Error;
use crate::error::quote;

/// The usual names of a hand, the likeliest first, as [`plain_name`] gives them.
pub const HAND_NAMES: &[&str] = &[
    "numbers", "nums", "cards", "tiles", "digits", "hand", "puzzle", "puzzles", "input", "inputs",
];

/// The usual names of a target, the likeliest first, as [`plain_name`] gives them.
pub const TARGET_NAMES: &[&str] =
    &["target", "targets", "targetvalue", "targetnumber", "goal", "goalvalue", "output"];

/// The usual names of an answer, the likeliest first, as [`plain_name`] gives them.
pub const ANSWER_NAMES: &[&str] = &[
    "response",
    "completion",
    "reply",
    "prediction",
    "generation",
    "generatedtext",
    "modeloutput",
    "modelresponse",
    "responses",
    "completions",
    "replies",
    "predictions",
    "generations",
    "generatedtexts",
    "modeloutputs",
    "modelresponses",
    "expr",
    "exprs",
    "answer",
    "expression",
    "solution",
];

/// Those of them that name what a model wrote. The others may name a data set's own solution.
fn reply_names() -> &'static [&'static str] {
    ANSWER_NAMES.strip_suffix(&["answer", "expression", "solution"]).unwrap_or(ANSWER_NAMES)
}

/// The usual names of a row's own rules or operators, as [`plain_name`] gives them.
const RULES_NAMES: &[&str] = &[
    "rules",
    "ops",
    "operators",
    "operations",
    "allowedops",
    "allowedoperators",
    "allowedoperations",
    "withops",
];

/// A field's name without its letter case, its punctuation, or a remark in brackets.
///
/// ```
/// assert_eq!(numgame::fields::plain_name("Target_Value (int)"), "targetvalue");
/// ```
pub fn plain_name(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Data may hold itself, so the search has bounds.
const MOST_DEPTH: usize = 8;
const MOST_OBJECTS_AT_A_DEPTH: usize = 1000;

/// A field of a row, or of an object within it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Found<D> {
    /// The keys that lead to it from the row.
    pub path: Vec<String>,
    /// What it holds.
    pub value: D,
}

/// The field with the hand. `row` is the row's [members](Data::members).
///
/// Like the others that find a field, it fails if two fields are equally likely.
pub fn find_hand<D: Data + Clone>(row: &[(String, D)]) -> Result<Option<Found<D>>, Error> {
    find(row, HAND_NAMES, |_, _, value| value.members().is_none())
}

/// The field with the target. `hand` is the [path](Found::path) of the hand.
pub fn find_target<D: Data + Clone>(
    row: &[(String, D)],
    hand: &[String],
) -> Result<Option<Found<D>>, Error> {
    let home = hand.split_last().map_or(hand, |(_, home)| home);
    let is_census = |three: &[(String, D)]| {
        three.iter().map(|(name, _)| name).eq(["numbers", "targets", "solvable"])
    };
    find(row, TARGET_NAMES, |object, name, value| match name {
        // Away from the hand, this is more likely a count of tokens.
        "output" if !object.is_empty() && object != home => false,
        // A census counts each hand's targets under this name.
        "targets" if row.windows(3).any(is_census) => false,
        _ => value.members().is_none(),
    })
}

/// The field with the answer. A model's reply, at any depth, comes before a stored solution.
pub fn find_answer<D: Data + Clone>(row: &[(String, D)]) -> Result<Option<Found<D>>, Error> {
    match find(row, reply_names(), |_, _, _| true)? {
        None => find(row, ANSWER_NAMES, |_, _, _| true),
        reply => Ok(reply),
    }
}

/// The field with rules or operators of the row's own.
pub fn find_rules<D: Data + Clone>(row: &[(String, D)]) -> Result<Option<Found<D>>, Error> {
    find(row, RULES_NAMES, |_, _, _| true)
}

/// `fits` is shown the path of an object, a usual name that it has, and what that holds.
fn find<D: Data + Clone>(
    row: &[(String, D)],
    usual: &[&str],
    fits: impl Fn(&[String], &str, &D) -> bool,
) -> Result<Option<Found<D>>, Error> {
    let mut objects = vec![Object { path: Vec::new(), members: row.into() }];
    for _ in 0..=MOST_DEPTH {
        let found = objects.iter().flat_map(|object| object.likeliest(usual, &fits));
        match found.at_most_one() {
            Ok(None) => {}
            Ok(only) => return Ok(only),
            Err(several) => {
                let both = several.take(2).map(|field| quote(&field.path.join("."))).join(" and ");
                return Err(Error::Input(format!("{both} are equally likely")));
            }
        }
        objects = objects.iter().flat_map(Object::nested).take(MOST_OBJECTS_AT_A_DEPTH).collect();
    }
    Ok(None)
}

struct Object<D> {
    path: Vec<String>,
    members: Vec<(String, D)>,
}

impl<D: Data + Clone> Object<D> {
    /// The members with the first of these names that it has. `target` comes before `Target`.
    fn likeliest(
        &self,
        usual: &[&str],
        fits: impl Fn(&[String], &str, &D) -> bool,
    ) -> Vec<Found<D>> {
        let ranked = self.members.iter().filter_map(|(name, value)| {
            let plain = plain_name(name);
            let place = usual.iter().position(|usual| *usual == plain)?;
            let found = Found { path: self.path_to(name), value: value.clone() };
            fits(&self.path, &plain, value).then_some(((place, *name != plain), found))
        });
        ranked.min_set_by_key(|(rank, _)| *rank).into_iter().map(|(_, found)| found).collect()
    }

    /// What a model wrote is never searched, or it could choose its own puzzle.
    fn nested(&self) -> impl Iterator<Item = Self> {
        self.members.iter().filter_map(|(name, value)| {
            let members = value.members()?;
            let is_reply = reply_names().contains(&&*plain_name(name));
            (!is_reply).then(|| Self { path: self.path_to(name), members })
        })
    }

    fn path_to(&self, name: &str) -> Vec<String> {
        [&self.path[..], &[name.into()]].concat()
    }
}
