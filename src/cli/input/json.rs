//! What a JSON value holds. Values stay as their text, so no number is ever rounded.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Shows `member` each key of an object, and the text of its value, up to any fault.
pub fn members<'t>(
    object: &'t str,
    member: impl FnMut(Cow<'t, str>, &'t str),
) -> Result<(), String> {
    let mut deserializer = serde_json::Deserializer::from_str(object);
    deserializer
        .deserialize_map(Members(member))
        .and_then(|()| deserializer.end())
        .map_err(|error| explain(&error, object))
}

fn explain(error: &serde_json::Error, object: &str) -> String {
    // The error counts lines from the start of the row, which would mislead.
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let has_infinity = ["NaN", "Infinity"].iter().any(|word| object.contains(word));
    let cause = match cause {
        "expected value" if has_infinity => "JSON has no NaN or Infinity; write null or a string",
        "key must be a string" => {
            "a key needs double quotes; in Python, write rows with json.dumps"
        }
        _ => cause,
    };
    match error.line() {
        0 | 1 => format!("the JSON is broken at column {}: {cause}", error.column()),
        line => format!("the JSON is broken {} lines further on: {cause}", line - 1),
    }
}

/// The text of up to `most` items, if `array` is one. The rest are not held in memory.
pub fn first_items(array: &str, most: usize) -> Option<Vec<&str>> {
    let mut deserializer = serde_json::Deserializer::from_str(array);
    let items = deserializer.deserialize_seq(FirstItems(most)).ok()?;
    deserializer.end().is_ok().then_some(items)
}

/// The value that `text` opens with, after any spaces.
pub fn first_value(text: &str) -> Option<&str> {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text));
    value.ok().map(RawValue::get)
}

/// Where `part`, which was cut from `whole`, starts in it.
pub fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A string's content, nothing for `null`, and any other value as it is written.
pub fn as_text(value: &str) -> Cow<'_, str> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        // Read as bytes, since half of a surrogate pair is no text, and must spoil only itself.
        Some(inner) if inner.contains('\\') => serde_json::Deserializer::from_str(value)
            .deserialize_bytes(LossyText)
            .map_or(inner.into(), Cow::from),
        Some(inner) => inner.into(),
        None if value == "null" => "".into(),
        None => value.into(),
    }
}

struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into())
    }
}

struct FirstItems(usize);

impl<'t> Visitor<'t> for FirstItems {
    type Value = Vec<&'t str>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = array.next_element::<&RawValue>()? {
            items.extend((items.len() < self.0).then_some(item.get()));
        }
        Ok(items)
    }
}

struct Members<F>(F);

impl<'t, F: FnMut(Cow<'t, str>, &'t str)> Visitor<'t> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object such as {\"numbers\": [13, 7, 5, 2], \"target\": 33}")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0(as_text(key.get()), value.get());
        }
        Ok(())
    }
}
