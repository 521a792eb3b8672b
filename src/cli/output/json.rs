//! Records as JSON Lines. Integers are written in full, whatever their size; fractions are strings.
//!
//! `serde_json` writes the strings. The rest is appended directly: its serializer escapes each key
//! again for every row, takes over twice as long for a record, and cannot write a big integer.

use numgame::fields::Value;
use numgame::{Label, Number};

use super::schema::{Carried, renamed};
use super::{Schema, push, push_number};
use crate::input::{Content, Field, json};

pub(super) struct Layout {
    /// `,"name":` for each column, padded to one width, which is quicker to copy; and its length.
    keys: Vec<([u8; 24], usize)>,
}

impl Layout {
    pub fn new(schema: &Schema) -> Self {
        let padded = |name: &&str| {
            let (key, mut padded) = (format!(",\"{name}\":"), [0; 24]);
            padded[..key.len()].copy_from_slice(key.as_bytes());
            (padded, key.len())
        };
        let keys = schema.columns.iter().map(padded).collect();
        Self { keys }
    }

    pub fn record(&self, out: &mut Vec<u8>, schema: &Schema, own: &[Field], values: &[Value]) {
        let start = out.len();
        let is_present = |value: &Value| !matches!(value, Value::Absent);
        for ((index, field), carried) in own.iter().enumerate().zip(schema.carried(own)) {
            let mut columns = schema.columns.iter().zip(values);
            let mut collides =
                || columns.any(|(name, value)| *name == field.name && is_present(value));
            match carried {
                Carried::Not => {}
                // A key that stood twice would be read once.
                _ if field.is_repeat => {
                    member(out, &format!("{}.{}", field.name, index + 1), field)
                }
                Carried::UnlessRepeated if collides() => {}
                Carried::Renamed if collides() => member(out, &renamed(&field.name, own), field),
                _ => member(out, &field.name, field),
            }
        }
        for (((key, length), value), name) in self.keys.iter().zip(values).zip(&schema.columns) {
            if is_present(value) {
                out.extend_from_slice(key);
                out.truncate(out.len() - key.len() + length);
                match value {
                    Value::Text(json) if schema.json_column == Some(name) => {
                        out.extend(json.bytes())
                    }
                    _ => self::value(out, value),
                }
            }
        }
        close_object(out, start);
        out.push(b'\n');
    }
}

/// A list with an object for each step.
pub fn labels_as_json(labels: &[Label]) -> String {
    let mut out = Vec::with_capacity(80 * labels.len());
    array(&mut out, labels, |out, Label { step, left, reachable, .. }| {
        out.extend_from_slice(b"{\"step\":");
        string(out, step);
        push(out, format_args!(",\"legal\":{},\"left\":", left.is_some()));
        match left {
            Some(left) => array(out, left, number),
            None => value(out, &Value::Null),
        }
        out.extend_from_slice(b",\"reachable\":");
        value(out, &Value::or_null(*reachable, Value::Bool));
        out.push(b'}');
    });
    String::from_utf8_lossy(&out).into()
}

/// Each member starts with a comma, and the first of those becomes the brace.
#[inline]
pub(super) fn close_object(out: &mut Vec<u8>, start: usize) {
    if let Some(comma) = out.get_mut(start) {
        *comma = b'{';
        out.push(b'}');
    }
}

pub(super) fn member(out: &mut Vec<u8>, name: &str, field: &Field) {
    out.push(b',');
    string(out, name);
    out.push(b':');
    match &field.content {
        Content::Text(text) => string(out, text),
        Content::Json(raw) if raw.starts_with('"') || !raw.contains(['\n', '\r', 'N', 'I']) => {
            out.extend_from_slice(raw.as_bytes())
        }
        // No JSON string holds a line end, so those of a value that was laid out can be dropped.
        Content::Json(raw) => json::finite(raw)
            .split(['\n', '\r'])
            .for_each(|line| out.extend_from_slice(line.trim_ascii_start().as_bytes())),
    }
}

#[inline(always)]
fn value(out: &mut Vec<u8>, value: &Value) {
    match *value {
        Value::Absent | Value::Null => out.extend_from_slice(b"null"),
        Value::Bool(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
        Value::Count(count) => push(out, count),
        Value::Score(score) => push(out, format_args!("{score:.1}")),
        Value::Number(value) => number(out, value),
        Value::Hand(hand) => array(out, hand.numbers(), number),
        // An expression has no character that needs an escape.
        Value::Expr(expr) => {
            out.push(b'"');
            push(out, expr);
            out.push(b'"');
        }
        Value::Text(text) => string(out, text),
        Value::List(items) => array(out, items, |out, item| string(out, item)),
    }
}

#[inline(always)]
fn number(out: &mut Vec<u8>, number: &Number) {
    if number.is_integer() {
        push_number(out, number)
    } else {
        push(out, format_args!("\"{number}\""))
    }
}

fn string(out: &mut Vec<u8>, text: &str) {
    // Writing a string to memory cannot fail.
    let _ = serde_json::to_writer(out, text);
}

#[inline(always)]
fn array<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for item in items {
        write(out, item);
        out.push(b',');
    }
    out.truncate(out.len() - usize::from(!items.is_empty()));
    out.push(b']');
}
