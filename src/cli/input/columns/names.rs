//! The names of a row's fields, nested ones included, and how one of them is picked.

use std::borrow::Cow;
use std::collections::VecDeque;

use numgame::fields::{ANSWER_NAMES, plain_name};

use crate::input::json;
use crate::input::rows::{Content, Field};
use crate::quote::quote;

/// How far down usual names are looked for.
const MOST_DEPTH: usize = 8;
const MOST_OBJECTS: usize = 1000;

/// A field, and the keys that lead from it to a nested value.
#[derive(Clone, PartialEq)]
pub struct Pick {
    pub index: usize,
    pub path: Vec<String>,
}

impl Pick {
    #[inline]
    pub fn text<'f>(&self, fields: &'f [Field]) -> Result<Cow<'f, str>, String> {
        let field = &fields[self.index];
        self.path.iter().try_fold(field.text(), |outer, key| match nested(&outer, key) {
            Some(inner) => Ok(json::as_text(&inner).into_owned().into()),
            None => Err(format!("there is no field {} in {}", quote(key), quote(&field.name))),
        })
    }

    /// As an option would name it.
    pub fn name(&self, fields: &[Field]) -> String {
        self.joined(&fields[self.index].name)
    }

    fn joined(&self, field: &str) -> String {
        self.path.iter().fold(field.into(), |name, key| name + "." + key)
    }
}

/// The member of an object or the item of a list that `key` names, or else that member of each item.
fn nested(outer: &str, key: &str) -> Option<String> {
    if let Some(items) = json::first_items(outer, usize::MAX) {
        if let Ok(index) = key.parse::<usize>() {
            return Some(items.get(index)?.to_string());
        }
        let each = items.iter().map(|item| member(item, key));
        return Some(format!("[{}]", each.collect::<Option<Vec<_>>>()?.join(",")));
    }
    member(outer, key).map(String::from)
}

fn member<'t>(outer: &'t str, key: &str) -> Option<&'t str> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        let mut found = None;
        json::members(outer, |name, value| found = found.or(is_it(&name).then_some(value))).ok()?;
        found
    };
    find(&|name| name == key).or_else(|| find(&|name| plain_name(name) == plain_name(key)))
}

/// The names that one object has: the row itself, or one nested in it.
#[derive(Default, PartialEq)]
pub struct Scope {
    /// `None` for the row itself.
    at: Option<Pick>,
    pub names: Vec<String>,
    /// Empty for a header.
    are_objects: Vec<bool>,
}

impl Scope {
    /// Adds a name, and queues the object that it holds.
    fn add<'t>(
        &mut self,
        name: &str,
        object: Option<&'t str>,
        queue: &mut VecDeque<(Pick, &'t str)>,
    ) {
        self.names.push(name.into());
        self.are_objects.push(object.is_some());
        let object = object.filter(|_| self.depth() < MOST_DEPTH && queue.len() < MOST_OBJECTS);
        queue.extend(object.map(|text| (self.pick(self.names.len() - 1), text)));
    }

    /// An object, such as `"puzzle": {...}`, may hold a hand or a target, but is neither.
    pub fn is_object(&self, index: usize) -> bool {
        self.are_objects.get(index) == Some(&true)
    }

    fn depth(&self) -> usize {
        self.at.as_ref().map_or(0, |at| at.path.len() + 1)
    }

    pub fn pick(&self, index: usize) -> Pick {
        let Some(mut pick) = self.at.clone() else {
            return Pick { index, path: Vec::new() };
        };
        pick.path.push(self.names[index].clone());
        pick
    }

    /// The field with exactly this name, else the one that is the same but for case and punctuation.
    fn position(&self, name: &str) -> Result<Option<usize>, String> {
        let matching = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|&index| is_it(&self.names[index])).collect()
        };
        let (mut found, plain) = (matching(&|given| given == name), plain_name(name));
        if found.is_empty() && !plain.is_empty() {
            found = matching(&|given| plain_name(given) == plain);
        }
        match found[..] {
            [] => Ok(None),
            [index] => Ok(Some(index)),
            _ => Err(format!("several fields are named {}; rename all but one", quote(name))),
        }
    }

    /// The fields with one of these names, in the order of the names, but for those `taken`. Only
    /// the first must be the only one of its name.
    pub fn usual(&self, usual: &[&str], taken: &[Pick]) -> Result<Vec<Pick>, String> {
        let plain: Vec<String> = self.names.iter().map(|name| plain_name(name)).collect();
        let mut picks = Vec::new();
        for name in usual.iter().filter(|usual| plain.iter().any(|name| name == *usual)) {
            match self.position(name) {
                Err(refusal) if picks.is_empty() => return Err(refusal),
                found => {
                    // A chat's turn is an answer.
                    let is_value = |&index: &usize| usual == ANSWER_NAMES || !self.is_object(index);
                    let pick = found.ok().flatten().filter(is_value).map(|index| self.pick(index));
                    picks.extend(pick.filter(|pick| !taken.contains(pick)));
                }
            }
        }
        Ok(picks)
    }
}

/// Every scope of a row, the shallowest first.
#[derive(PartialEq)]
pub struct Names(Vec<Scope>);

impl Names {
    pub fn of_header(names: &[String]) -> Self {
        Self(vec![Scope { names: names.into(), ..Scope::default() }])
    }

    pub fn of_object(fields: &[Field]) -> Self {
        let mut top = Scope::default();
        let mut queue = VecDeque::new();
        for field in fields {
            top.add(&field.name, object_in(field), &mut queue);
        }
        let mut scopes = vec![top];
        while let Some((at, text)) = queue.pop_front().filter(|_| scopes.len() < MOST_OBJECTS) {
            let mut scope = Scope { at: Some(at), ..Scope::default() };
            // The row as a whole is known to be JSON.
            let _ = json::members(text, |name, value| {
                scope.add(&name, value.starts_with('{').then_some(value), &mut queue);
            });
            scopes.push(scope);
        }
        Self(scopes)
    }

    /// Whether an object has these very names; with `is_shallow`, those of the row itself.
    #[inline]
    pub fn fit(&self, fields: &[Field], is_shallow: bool) -> bool {
        let Scope { names, are_objects, .. } = self.top();
        fields.iter().map(|field| &*field.name).eq(names)
            && fields.iter().map(|field| object_in(field).is_some()).eq(are_objects.iter().copied())
            && (is_shallow || self.0.len() == 1 || *self == Self::of_object(fields))
    }

    /// Whether a nested object has a field with one of these names.
    pub fn has_nested(&self, usual: &[&str]) -> bool {
        let mut names = self.0[1..].iter().flat_map(|scope| &scope.names);
        names.any(|name| usual.contains(&&*plain_name(name)))
    }

    pub fn top(&self) -> &Scope {
        &self.0[0]
    }

    pub fn list(&self) -> String {
        let names = &self.top().names;
        let shown: Vec<String> = names.iter().take(12).map(|name| quote(name)).collect();
        shown.join(", ") + if names.len() > 12 { ", ..." } else { "" }
    }

    /// The field that an option names.
    pub fn named(&self, field: &str) -> Result<Pick, String> {
        let mut keys = field.split('.');
        let pick = match self.top().position(field)? {
            Some(index) => Some(self.top().pick(index)),
            None => self
                .top()
                .position(keys.next().unwrap_or(field))?
                .map(|index| Pick { index, path: keys.map(String::from).collect() }),
        };
        pick.ok_or_else(|| format!("there is no field {}, only {}", quote(field), self.list()))
    }

    /// What `find` picks in the shallowest scope where it picks anything. A tie is refused, with the
    /// `option` that settles it.
    pub fn shallowest(
        &self,
        option: &str,
        find: impl Fn(&Scope) -> Result<Vec<Pick>, String>,
    ) -> Result<Option<(&Scope, Vec<Pick>)>, String> {
        let mut found: Option<(&Scope, Vec<Pick>)> = None;
        for scope in &self.0 {
            if found.as_ref().is_some_and(|(best, _)| best.depth() < scope.depth()) {
                break;
            }
            match (find(scope)?, &found) {
                (picks, _) if picks.is_empty() => {}
                (picks, None) => found = Some((scope, picks)),
                (picks, Some((_, rivals))) => {
                    let name = |pick: &Pick| quote(&pick.joined(&self.top().names[pick.index]));
                    let (first, second) = (name(&rivals[0]), name(&picks[0]));
                    return Err(format!(
                        "{first} and {second} are equally likely; name one with {option}"
                    ));
                }
            }
        }
        Ok(found)
    }
}

#[inline]
fn object_in<'f>(field: &'f Field) -> Option<&'f str> {
    match field.content {
        Content::Json(value) if value.starts_with('{') => Some(value),
        _ => None,
    }
}
