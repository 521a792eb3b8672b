//! JSON as text. Values stay as they are written, so no number is ever rounded.
//!
//! The scan for a value's end is looser than JSON, so that a broken row costs only itself.

use std::borrow::Cow;

use memchr::memchr3;
use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::value::RawValue;

/// Past this, rows that were each cut short would nest without end.
const MOST_DEPTH: usize = 128;

/// Fails unless the text is one value. Python's `NaN` and `Infinity` may stand in it.
pub fn validate(text: &str) -> Result<(), String> {
    let parse = |text: &str| serde_json::from_str::<&RawValue>(text).map(drop);
    let Err(error) = parse(text).or_else(|_| parse(&finite(text))) else {
        return Ok(());
    };
    // The error counts lines from the start of the row, which would mislead.
    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        "key must be a string" => {
            "a key needs double quotes; in Python, write rows with json.dumps"
        }
        cause => cause,
    };
    Err(match error.line() {
        0 | 1 => format!("the JSON is broken at column {}: {cause}", error.column()),
        line => format!("the JSON is broken {} lines further on: {cause}", line - 1),
    })
}

/// The text with `null` for each `NaN` and `Infinity` outside its strings.
pub fn finite(mut text: &str) -> String {
    let mut finite = String::new();
    while !text.is_empty() {
        let start = text.find('"').unwrap_or(text.len());
        let end = string_end(text.as_bytes(), start + 1).map_or(text.len(), |end| end + 1);
        let words = ["NaN", "-Infinity", "Infinity"].iter();
        finite += &words.fold(text[..start].to_owned(), |bare, word| bare.replace(word, "null"));
        finite += &text[start..end];
        text = &text[end..];
    }
    finite
}

/// The valid value that `text` opens with.
pub fn first_value(text: &str) -> serde_json::Result<&str> {
    <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).map(RawValue::get)
}

/// Whether a value is an object, or a string that may hold one.
#[inline]
pub fn may_be_object(value: &str) -> bool {
    value.starts_with('{') || value.starts_with("\"{")
}

/// Whether a line opens an object, as against a hand such as `{1, 2}`. A Python dict does too, and
/// is then refused as broken JSON.
pub fn opens_object(line: &str) -> bool {
    line.strip_prefix('{').is_some_and(|rest| {
        let rest = rest.trim_start();
        rest.is_empty()
            || rest.starts_with(['"', '}'])
            || (rest.contains(':') && !rest.starts_with(char::is_numeric))
    })
}

/// The keys and values of an object, or the items of a list with empty keys. If the text is broken
/// or cut short, they are as much as can be made out.
pub fn parts(text: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> {
    let mut rest = text.strip_prefix(['{', '[']).unwrap_or_default();
    let mut next = move || {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\r', ',', ':']);
        if rest.is_empty() || rest.starts_with(['}', ']']) {
            return None;
        }
        let value;
        (value, rest) = rest.split_at(value_length(rest.as_bytes(), true)?);
        Some(value.trim_ascii_end())
    };
    std::iter::from_fn(move || {
        let key = if text.starts_with('{') { next()? } else { "" };
        Some((as_text(key), next()?))
    })
}

/// The length of the value that opens `bytes`; `None` if it may go on past them.
pub fn value_length(bytes: &[u8], at_end: bool) -> Option<usize> {
    // The last byte that was not a space, and how far its line is indented while it is blank.
    let (mut previous, mut indent) = (b',', None);
    // If this row proves to be broken, the next began at the first brace that opened a line.
    let mut next_row = None;
    let (mut at, mut depth, mut is_first_line) = (0, 0, true);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' | b'\r' | b'}' | b']' | b',' | b':' if depth == 0 => return Some(at.max(1)),
            b'\n' | b'\r' => (indent, is_first_line) = (Some(0), false),
            b' ' | b'\t' => indent = indent.map(|width| width + 1),
            b'"' => match string_end(bytes, at + 1) {
                Ok(end) if depth == 0 => return Some(end + 1),
                Ok(end) => at = end,
                // No string runs over a line, so a missing quote need not spoil the next row.
                Err(end) if end < bytes.len() && (is_first_line || next_row.is_some()) => {
                    return next_row.or(Some(end));
                }
                Err(end) => at = end - 1,
            },
            b'{' | b'[' => {
                if byte == b'{' && indent == Some(0) {
                    next_row.get_or_insert(at);
                }
                // In an object, a value follows a colon; in a list, a comma or the bracket.
                let may_follow: &[u8] = if depth == 1 && bytes[0] != b'[' { b":" } else { b":,[" };
                let is_misplaced = byte == b'{' && !may_follow.contains(&previous);
                if (is_misplaced && indent.is_some()) || (depth >= MOST_DEPTH && next_row.is_some())
                {
                    return next_row.or(Some(at));
                }
                depth += 1;
            }
            b'}' | b']' if depth == 1 => return Some(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            (previous, indent) = (byte, None);
        }
        at += 1;
    }
    at_end.then(|| next_row.unwrap_or(bytes.len()))
}

/// The place of the closing quote; else that of the line's end, or of the end of the bytes.
fn string_end(bytes: &[u8], mut at: usize) -> Result<usize, usize> {
    let start = at;
    loop {
        at += bytes
            .get(at..)
            .and_then(|rest| memchr3(b'"', b'\n', b'\r', rest))
            .ok_or(bytes.len())?;
        let escapes = bytes[start..at].iter().rev().take_while(|&&byte| byte == b'\\');
        match bytes[at] {
            b'"' if escapes.count() % 2 == 0 => return Ok(at),
            b'"' => at += 1,
            _ => return Err(at),
        }
    }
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
