//! JSON: where a value ends, and what an object's members are. Values stay as their text, so no
//! number is ever rounded.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::frame::{Cut, line_length};

/// Finds the end of the value at the start of `bytes`, among values that may stand in an array.
pub fn cut(bytes: &[u8], in_array: &mut bool, at_end: bool) -> Cut {
    let padding = bytes
        .iter()
        .take_while(|&&byte| byte == b',' || byte.is_ascii_whitespace())
        .count();
    match bytes[0] {
        _ if padding > 0 => return Cut::Skip(padding),
        b'[' | b']' if *in_array == (bytes[0] == b']') => {
            *in_array ^= true;
            return Cut::Skip(1);
        }
        b'#' | b'/' | b'`' => {
            return line_length(bytes)
                .or(at_end.then_some(bytes.len()))
                .map_or(Cut::More, Cut::Skip);
        }
        _ => {}
    }
    let (mut depth, mut in_string, mut is_escaped) = (0usize, false, false);
    // The last byte that was not a space, and whether a line has ended since.
    let (mut previous, mut on_new_line) = (0, false);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            // No string runs over a line, so a missing quote need not spoil the next row.
            b'\n' | b'\r' if depth == 0 => return Cut::Row(at),
            b'\n' | b'\r' => (in_string, is_escaped, on_new_line) = (false, false, true),
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => in_string ^= true,
            _ if in_string => {}
            // Inside an object, a value follows a colon. Here the next row has begun.
            b'{' if on_new_line && depth == 1 && bytes[0] == b'{' && previous != b':' => {
                return Cut::Row(at);
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' | b',' if depth == 0 => return Cut::Row(at.max(1)),
            b'}' | b']' if depth == 1 => return Cut::Row(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            (previous, on_new_line) = (byte, false);
        }
    }
    if at_end {
        Cut::Row(bytes.len())
    } else {
        Cut::More
    }
}

/// Shows `member` each key of an object, and the text of its value.
pub fn members<'t>(
    object: &'t str,
    member: impl FnMut(Cow<'t, str>, &'t str),
) -> Result<(), String> {
    let mut deserializer = serde_json::Deserializer::from_str(object);
    deserializer
        .deserialize_map(Members(member))
        .and_then(|()| deserializer.end())
        .map_err(|error| {
            // The error counts lines from the start of the row, which would mislead.
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let has_infinity = ["NaN", "Infinity"].iter().any(|word| object.contains(word));
            let cause = match cause {
                "expected value" if has_infinity => {
                    "JSON has no NaN or Infinity; write null or a string"
                }
                "key must be a string" => {
                    "a key needs double quotes; in Python, write rows with json.dumps"
                }
                _ => cause,
            };
            match error.line() {
                0 | 1 => format!("the JSON is broken at column {}: {cause}", error.column()),
                line => format!("the JSON is broken {} lines further on: {cause}", line - 1),
            }
        })
}

/// The text of up to `most` items, if `array` is one. The rest are not held in memory.
pub fn first_items(array: &str, most: usize) -> Option<Vec<&str>> {
    let mut deserializer = serde_json::Deserializer::from_str(array);
    let items = deserializer.deserialize_seq(FirstItems(most)).ok()?;
    deserializer.end().is_ok().then_some(items)
}

/// A string's content, nothing for `null`, and any other value as it is written.
pub fn as_text(value: &str) -> Cow<'_, str> {
    match value
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
    {
        // Only half of a surrogate pair can fail here.
        Some(inner) if inner.contains('\\') => {
            serde_json::from_str::<String>(value).map_or(inner.into(), Cow::from)
        }
        Some(inner) => inner.into(),
        None if value == "null" => "".into(),
        None => value.into(),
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
        while let Some((Key(key), value)) = map.next_entry::<Key, &RawValue>()? {
            self.0(key, value.get());
        }
        Ok(())
    }
}

/// A key that is borrowed unless it has escapes.
struct Key<'t>(Cow<'t, str>);

impl<'t> Deserialize<'t> for Key<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Key("".into()))
    }
}

impl<'t> Visitor<'t> for Key<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a key")
    }

    fn visit_borrowed_str<E>(self, key: &'t str) -> Result<Self, E> {
        Ok(Self(key.into()))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self, E> {
        Ok(Self(key.to_owned().into()))
    }
}
