//! The reply that a field holds: text, a chat's last turn, or a list of steps.

use std::borrow::Cow;

use crate::Puzzle;
use crate::check::are_steps;

/// Nested data as a front end holds it: JSON, a Parquet value or a Python object.
pub trait Data: Sized {
    /// The text of a string or a number; `None` for a list, an object or null.
    fn text(&self) -> Option<Cow<'_, str>>;
    /// The items, if this is a list.
    fn items(&self) -> Option<Vec<Self>>;
    /// The members in order, if this is an object, or text that is a JSON object.
    fn members(&self) -> Option<Vec<(String, Self)>> {
        None
    }
    /// The member of this name, if this is an object that has one.
    fn member(&self, key: &str) -> Option<Self> {
        self.members()?.into_iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

/// The one reply that `data` holds, or `None` if it is neither text, a chat nor steps.
///
/// A chat gives the assistant's last turn, and a list of steps gives one step a line. Null, or a chat
/// in which the assistant says nothing, gives an empty reply.
pub fn reply<'d>(data: &'d impl Data, puzzle: &Puzzle) -> Option<Cow<'d, str>> {
    if let Some(text) = data.text() {
        return Some(text);
    }
    let Some(items) = data.items() else {
        let is_turn = data.member("content").or(data.member("role")).is_some();
        let is_null = data.members().is_none();
        return (is_turn || is_null).then(|| last_turn(std::slice::from_ref(data)).into());
    };
    if is_chat(&items) {
        return Some(last_turn(&items).into());
    }
    let texts: Vec<_> = items.iter().map(Data::text).collect::<Option<_>>()?;
    (texts.len() == 1 || are_steps(&texts, puzzle)).then(|| texts.join("\n").into())
}

/// The samples that `data` holds: each item of a list, read as by [`reply`]. Anything else, a chat
/// too, is one sample. If one of them is no reply, there are none.
pub fn replies(data: &impl Data, puzzle: &Puzzle) -> Vec<String> {
    let items = data.items().filter(|items| !is_chat(items));
    let samples = items.as_deref().unwrap_or(std::slice::from_ref(data));
    let replies = samples.iter().map(|sample| Some(reply(sample, puzzle)?.into()));
    replies.collect::<Option<_>>().unwrap_or_default()
}

fn is_chat(items: &[impl Data]) -> bool {
    items.iter().all(|turn| turn.member("role").is_some())
}

fn last_turn<D: Data>(turns: &[D]) -> String {
    let is_assistants = |turn: &&D| {
        let role = turn.member("role");
        role.is_none_or(|role| role.text().as_deref() == Some("assistant"))
    };
    let last = turns.iter().rfind(is_assistants);
    let Some(content) = last.and_then(|turn| turn.member("content")) else {
        return String::new();
    };
    // Content may come in parts, such as `{"type": "text", "text": "..."}`.
    let Some(parts) = content.items() else {
        return content.text().unwrap_or_default().into();
    };
    let text = |part: D| Some(part.member("text").unwrap_or(part).text()?.into_owned());
    parts.into_iter().filter_map(text).collect()
}
