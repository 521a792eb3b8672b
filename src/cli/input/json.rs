//! JSON as text. Values stay as they are written, so no number is ever rounded.
//!
//! The scan for a value's end is looser than JSON, so that a broken row costs only itself.

use std::borrow::Cow;
use std::ffi::CString;

use memchr::memchr3;
use regex::{Captures, regex};
use serde::de::IgnoredAny;
use serde_json::{Result, from_str};

use super::between;

/// Past this, rows that were each cut short would nest without end.
const MOST_DEPTH: usize = 128;

/// Fails unless the text is one value. Python's `NaN` and `Infinity` may stand in it.
pub fn validate(text: &str) -> Result<IgnoredAny> {
    from_str(text).or_else(|_| from_str(&finite(text)))
}

/// The text with `null` for each `NaN` and `Infinity` outside its strings.
pub fn finite(text: &str) -> Cow<'_, str> {
    let string_or_word = regex!(r#"("(?:[^"\\]|\\.)*")|NaN|-?Infinity"#);
    string_or_word.replace_all(text, |found: &Captures| {
        found.get(1).map_or("null", |it| it.as_str()).to_owned()
    })
}

/// Whether a value is an object, or a string that may hold one.
pub fn may_be_object(value: &str) -> bool {
    value.starts_with('{') || value.starts_with("\"{")
}

/// Whether a line opens an object, as against a hand such as `{1, 2}`. A Python dict does too, and
/// is then refused as broken JSON.
pub fn opens_object(line: &str) -> bool {
    line.starts_with("{\"")
        || (line.starts_with('{') && regex!(r#"^\{\s*($|["}]|[^\d\s].*:)"#).is_match(line))
}

/// Whether a text opens a list of objects, lists or lines, as against one hand such as `["3", "8"]`,
/// or a heading of TOML.
pub fn opens_rows(text: &str) -> bool {
    text.starts_with('[')
        && regex!(r#"^\[\s*($|[{\]]|\[($|[^A-Za-z])|"\s*[^"\s][^"]*[ =,][^"\s])"#).is_match(text)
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
            b'"' => {
                at = string_end(bytes, at + 1);
                match bytes.get(at) {
                    Some(b'"') if depth == 0 => return Some(at + 1),
                    Some(b'"') => {}
                    // No string runs over a line, so a missing quote need not spoil the next row.
                    Some(_) if is_first_line || next_row.is_some() => return next_row.or(Some(at)),
                    _ => at -= 1,
                }
            }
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

/// The place of the closing quote, or else of the line's end, or else the length of the bytes.
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(next) = memchr3(b'"', b'\n', b'\r', &bytes[at..]) {
        at += next;
        let escapes = bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\');
        if bytes[at] != b'"' || escapes.count() % 2 == 0 {
            return at;
        }
        at += 1;
    }
    bytes.len()
}

/// A string's content, nothing for `null`, and any other value as it is written.
pub fn as_text(value: &str) -> Cow<'_, str> {
    // Half of a surrogate pair is no text. Read as bytes, it spoils only itself.
    let lossy = |_| from_str(value).map(|bytes: CString| bytes.to_string_lossy().into_owned());
    match between("\"", value, "\"") {
        Some(inner) if inner.contains('\\') => {
            from_str(value).or_else(lossy).map_or(inner.into(), Cow::Owned)
        }
        Some(inner) => inner.into(),
        None if value == "null" => "".into(),
        None => value.into(),
    }
}
