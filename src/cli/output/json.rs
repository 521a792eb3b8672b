//! Records as JSON Lines. Integers are written in full, whatever their size; fractions are strings.
//!
//! `serde_json` writes the strings. The rest is appended directly: its serializer escapes each key
//! again for every row, takes over twice as long for a record, and cannot write a big integer.

use numgame::fields::Value;
use numgame::{Label, Number};
use serde_json::json;

use super::Records;
use super::carried::{Carried, carried, renamed};
use super::text::{push, push_number};
use crate::cli::input::{Content, Field, json};

/// `,"name":` padded to one width, which is quicker to copy; and the length of the padding.
pub type Key = ([u8; 24], usize);

pub fn key(name: &str) -> Key {
    let (key, mut padded) = (format!(",\"{name}\":"), [0; 24]);
    padded[..key.len()].copy_from_slice(key.as_bytes());
    (padded, padded.len() - key.len())
}

pub fn record(out: &mut Vec<u8>, records: &Records, own: &[Field], values: &[Value]) {
    let (start, Records { columns, keys, .. }) = (out.len(), records);
    let is_present = |value: &Value| !matches!(value, Value::Absent);
    for (index, field, carried) in carried(columns, own) {
        let name = &field.name;
        let collides =
            || columns.iter().zip(values).any(|(its, value)| its == name && is_present(value));
        match carried {
            Carried::Not => {}
            // A key that stood twice would be read once.
            _ if field.is_repeat => member(out, &format!("{name}.{}", index + 1), field),
            Carried::UnlessRepeated if collides() => {}
            Carried::Renamed if collides() => member(out, &renamed(name, own), field),
            _ => member(out, name, field),
        }
    }
    for (((key, padding), value), name) in keys.iter().zip(values).zip(columns) {
        if is_present(value) {
            out.extend(key);
            out.truncate(out.len() - padding);
            match value {
                Value::Text(labels) if *name == "steps" => out.extend(labels.as_bytes()),
                _ => self::value(out, value),
            }
        }
    }
    close_object(out, start);
    out.push(b'\n');
}

/// A list with an object for each step. As the text of the column `steps`, it is written as it is.
pub fn labels_as_json(labels: &[Label]) -> String {
    let mut out = Vec::new();
    array(&mut out, labels, |out, Label { step, left, reachable, .. }| {
        push(out, format_args!(r#"{{"step":{},"legal":{},"left":"#, json!(step), left.is_some()));
        match left {
            Some(left) => array(out, left, number),
            None => out.extend(b"null"),
        }
        push(out, format_args!(r#","reachable":{}}}"#, json!(reachable)));
    });
    String::from_utf8_lossy(&out).into()
}

/// Each member starts with a comma, and the first of those becomes the brace.
#[inline]
pub fn close_object(out: &mut Vec<u8>, start: usize) {
    if let Some(comma) = out.get_mut(start) {
        *comma = b'{';
        out.push(b'}');
    }
}

pub fn member(out: &mut Vec<u8>, name: &str, field: &Field) {
    out.push(b',');
    string(out, name);
    out.push(b':');
    let Content { raw, is_json } = &field.content;
    if !is_json {
        string(out, raw);
    } else if raw.starts_with('"') || !raw.contains(['\n', '\r', 'N', 'I']) {
        out.extend(raw.as_bytes());
    } else {
        // No JSON string holds a line end, so those of a value that was laid out can be dropped.
        out.extend(
            json::finite(raw).split(['\n', '\r']).flat_map(|line| line.trim_ascii_start().bytes()),
        );
    }
}

#[inline(always)]
pub fn value(out: &mut Vec<u8>, value: &Value) {
    match *value {
        Value::Absent | Value::Null => out.extend(b"null"),
        Value::Bool(true) => out.extend(b"true"),
        Value::Bool(false) => out.extend(b"false"),
        Value::Count(count) => push(out, count),
        Value::Score(score) => push(out, format_args!("{score:.1}")),
        Value::Number(value) => number(out, value),
        #[expect(clippy::redundant_closure, reason = "a function's name is not inlined")]
        Value::Hand(hand) => array(
            out,
            hand.numbers(),
            #[inline(always)]
            |out, card| number(out, card),
        ),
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
    out.pop_if(|last| *last == b',');
    out.push(b']');
}
