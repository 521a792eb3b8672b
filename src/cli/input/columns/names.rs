//! The names of a row's fields, nested ones included, and how one of them is picked.

use std::borrow::Cow;

use numgame::fields::plain_name;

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
        self.path
            .iter()
            .try_fold(field.text(), |outer, key| match nested(&outer, key) {
                Some(inner) => Ok(json::as_text(inner).into_owned().into()),
                None => Err(format!(
                    "there is no field {} in {}",
                    quote(key),
                    quote(&field.name)
                )),
            })
    }

    /// As an option would name it.
    pub fn name(&self, fields: &[Field]) -> String {
        self.joined(&fields[self.index].name)
    }

    fn joined(&self, field: &str) -> String {
        self.path
            .iter()
            .fold(field.into(), |name, key| name + "." + key)
    }
}

/// The item of an array, or the member of an object, that `key` names.
pub fn nested<'t>(outer: &'t str, key: &str) -> Option<&'t str> {
    if outer.starts_with('[') {
        let index: usize = key.parse().ok()?;
        return json::first_items(outer, index.saturating_add(1))?
            .get(index)
            .copied();
    }
    let find = |is_it: &dyn Fn(&str) -> bool| {
        let mut found = None;
        json::members(outer, |name, value| {
            found = found.or(is_it(&name).then_some(value))
        })
        .ok()?;
        found
    };
    find(&|name| name == key).or_else(|| find(&|name| plain_name(name) == plain_name(key)))
}

/// The names that one object has: the row itself, or one nested in it.
#[derive(PartialEq)]
pub struct Scope {
    /// `None` for the row itself.
    at: Option<Pick>,
    pub names: Vec<String>,
}

impl Scope {
    fn depth(&self) -> usize {
        self.at.as_ref().map_or(0, |at| at.path.len() + 1)
    }

    pub fn pick(&self, index: usize) -> Pick {
        let Some(mut pick) = self.at.clone() else {
            return Pick {
                index,
                path: Vec::new(),
            };
        };
        pick.path.push(self.names[index].clone());
        pick
    }

    /// The field with exactly this name, else the one that is the same but for case and punctuation.
    fn position(&self, name: &str) -> Result<Option<Pick>, String> {
        let matching = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.names.len())
                .filter(|&index| is_it(&self.names[index]))
                .collect()
        };
        let (mut found, plain) = (matching(&|given| given == name), plain_name(name));
        if found.is_empty() && !plain.is_empty() {
            found = matching(&|given| plain_name(given) == plain);
        }
        match found[..] {
            [] => Ok(None),
            [index] => Ok(Some(self.pick(index))),
            _ => Err(format!(
                "several fields are named {}; rename all but one",
                quote(name)
            )),
        }
    }

    /// The fields with one of these names, in the order of the names, but for those `taken`. Only
    /// the first must be the only one of its name.
    pub fn usual(&self, usual: &[&str], taken: &[Pick]) -> Result<Vec<Pick>, String> {
        let plain: Vec<String> = self.names.iter().map(|name| plain_name(name)).collect();
        let mut picks = Vec::new();
        for name in usual
            .iter()
            .filter(|usual| plain.iter().any(|name| name == *usual))
        {
            match self.position(name) {
                Err(refusal) if picks.is_empty() => return Err(refusal),
                pick => picks.extend(pick.ok().flatten().filter(|pick| !taken.contains(pick))),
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
        Self(vec![Scope {
            at: None,
            names: names.into(),
        }])
    }

    pub fn of_object(fields: &[Field]) -> Self {
        let names = fields.iter().map(|field| field.name.to_string()).collect();
        let mut scopes = vec![Scope { at: None, names }];
        let mut objects = Vec::from_iter(
            objects_among(fields).map(|(index, text)| (scopes[0].pick(index), text)),
        );
        while let Some((at, text)) = objects
            .get(scopes.len() - 1)
            .filter(|_| scopes.len() < MOST_OBJECTS)
        {
            let (mut scope, text) = (
                Scope {
                    at: Some(at.clone()),
                    names: Vec::new(),
                },
                *text,
            );
            // The row as a whole is known to be JSON.
            let _ = json::members(text, |name, value| {
                scope.names.push(name.into());
                if value.starts_with('{') && scope.depth() < MOST_DEPTH {
                    objects.push((scope.pick(scope.names.len() - 1), value));
                }
            });
            scopes.push(scope);
        }
        Self(scopes)
    }

    /// Whether an object has these very names; with `is_shallow`, those of the row itself.
    #[inline]
    pub fn fit(&self, fields: &[Field], is_shallow: bool) -> bool {
        let is_flat = || self.0.len() == 1 && objects_among(fields).next().is_none();
        fields
            .iter()
            .map(|field| &*field.name)
            .eq(&self.top().names)
            && (is_shallow || is_flat() || *self == Self::of_object(fields))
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
            Some(pick) => Some(pick),
            None => self
                .top()
                .position(keys.next().unwrap_or(field))?
                .map(|pick| Pick {
                    path: keys.map(String::from).collect(),
                    ..pick
                }),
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
            if found
                .as_ref()
                .is_some_and(|(best, _)| best.depth() < scope.depth())
            {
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

fn objects_among<'f>(fields: &'f [Field]) -> impl Iterator<Item = (usize, &'f str)> {
    fields
        .iter()
        .enumerate()
        .filter_map(|(index, field)| match field.content {
            Content::Json(value) if value.starts_with('{') => Some((index, value)),
            _ => None,
        })
}
