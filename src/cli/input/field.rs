//! One of a row's own fields, and what is nested in it.

use std::borrow::Cow;

use numgame::fields::{Data, plain_name};

use super::json;

#[derive(Clone)]
pub struct Field<'p> {
    pub name: Cow<'p, str>,
    pub content: Content<'p>,
    /// Whether it is nothing but the hand or the target.
    pub is_source: bool,
    /// Whether it is nothing but the answer.
    pub is_answer: bool,
    /// Whether an earlier column of its table has the same name.
    pub is_repeat: bool,
}

#[derive(Clone)]
pub enum Content<'p> {
    Text(Cow<'p, str>),
    Json(Cow<'p, str>),
}

impl<'p> Field<'p> {
    #[inline]
    pub fn new(name: impl Into<Cow<'p, str>>, content: Content<'p>) -> Self {
        Self { name: name.into(), content, is_source: false, is_answer: false, is_repeat: false }
    }

    /// The members of a JSON object.
    pub fn all_of(object: &'p str) -> impl Iterator<Item = Self> {
        json::parts(object).map(|(name, value)| Self::new(name, Content::Json(value.into())))
    }

    pub fn text(&self) -> Cow<'_, str> {
        self.content.as_text()
    }
}

impl Content<'_> {
    /// A cell's or a string's text, nothing for `null`, and any other value as it is written.
    pub fn as_text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.as_ref().into(),
            Self::Json(value) => json::as_text(value),
        }
    }

    pub fn borrowed(&self) -> Content<'_> {
        match self {
            Self::Text(text) => Content::Text(text.as_ref().into()),
            Self::Json(value) => Content::Json(value.as_ref().into()),
        }
    }

    /// Whether it is a cell or a string.
    pub fn is_text(&self) -> bool {
        !matches!(self, Self::Json(value) if !value.starts_with('"'))
    }

    /// The list or object that is stored in it as text; else itself.
    pub fn opened(&self) -> Content<'_> {
        let (Self::Text(raw) | Self::Json(raw)) = self;
        if self.is_text() && raw.trim_start_matches(['"', ' ']).starts_with(['[', '{']) {
            let text = self.as_text().trim().to_owned();
            if json::validate(&text).is_ok() {
                return Content::Json(text.into());
            }
        }
        self.borrowed()
    }

    /// The JSON of the member or the item that `key` names, or else a list of that member of each item.
    pub fn child(&self, key: &str) -> Option<String> {
        let Content::Json(outer) = self.opened() else { return None };
        let found = match key.parse() {
            Ok(index) if outer.starts_with('[') => json::parts(&outer).nth(index),
            _ if outer.starts_with('[') => {
                let each = json::parts(&outer).map(|(_, item)| member(item, key));
                return Some(format!("[{}]", each.collect::<Option<Vec<_>>>()?.join(",")));
            }
            _ => return member(&outer, key).map(String::from),
        };
        found.map(|(_, item)| item.into())
    }
}

/// The member with exactly this name, else one that is the same but for case and punctuation.
fn member<'t>(object: &'t str, key: &str) -> Option<&'t str> {
    let exact = json::parts(object).find(|(name, _)| name == key);
    let alike = || json::parts(object).find(|(name, _)| is_alike(name, key));
    exact.or_else(alike).map(|(_, value)| value)
}

/// Whether two names are the same but for case and punctuation.
pub fn is_alike(name: &str, other: &str) -> bool {
    let plain = plain_name(name);
    !plain.is_empty() && plain == plain_name(other)
}

impl Data for Content<'_> {
    fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Json(value) if value.starts_with(['[', '{']) || value == "null" => None,
            _ => Some(self.as_text()),
        }
    }

    fn items(&self) -> Option<Vec<Self>> {
        let Self::Json(list) = self else { return None };
        let items = json::parts(list).map(|(_, item)| Self::Json(item.to_owned().into()));
        list.starts_with('[').then(|| items.collect())
    }

    fn members(&self) -> Option<Vec<(String, Self)>> {
        let Content::Json(object) = self.opened() else { return None };
        let members = json::parts(&object);
        let members =
            members.map(|(name, value)| (name.into(), Self::Json(value.to_owned().into())));
        object.starts_with('{').then(|| members.collect())
    }
}
