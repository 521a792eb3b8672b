//! Finds the hand, the target and the answer among a row's fields, by their usual names.
//!
//! The shallowest object that has such a name decides, and within it the name that is listed first.

use super::Data;
use super::names::{ANSWER_NAMES, HAND_NAMES, RULES_NAMES, TARGET_NAMES, plain_name, reply_names};
use crate::Error;
use crate::error::quote;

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
        let mut found = Vec::from_iter(found.take(2));
        if let [first, second] = &found[..] {
            let [first, second] = [first, second].map(|field| quote(&field.path.join(".")));
            return Err(Error::Input(format!("{first} and {second} are equally likely")));
        }
        if !found.is_empty() {
            return Ok(found.pop());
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
        let rank = |(name, value): &(String, D)| {
            let plain = plain_name(name);
            let place = usual.iter().position(|usual| *usual == plain)?;
            fits(&self.path, &plain, value).then_some((place, *name != plain))
        };
        let ranks = Vec::from_iter(self.members.iter().map(rank));
        let best = ranks.iter().flatten().min();
        let members = self.members.iter().zip(&ranks);
        members
            .filter(|(_, rank)| rank.is_some() && rank.as_ref() == best)
            .map(|((name, value), _)| Found { path: self.path_to(name), value: value.clone() })
            .collect()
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
