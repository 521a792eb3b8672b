//! Records as JSON Lines. Integers are written in full, whatever their size; fractions are strings.

use numgame::Number;

use super::{Cell, Fate, Schema, push, push_number, renamed};
use crate::input::{Field, Value};

pub(super) fn record(out: &mut Vec<u8>, schema: &Schema, own: &[Field], cells: &[Cell]) {
    let start = out.len();
    let present = || {
        schema
            .columns
            .iter()
            .zip(cells)
            .filter(|(_, cell)| !matches!(cell, Cell::Absent))
    };
    for field in own {
        let collides = || present().any(|(name, _)| *name == field.name);
        match schema.fate(field, own) {
            Fate::Replaced => {}
            Fate::Fallback if collides() => {}
            Fate::Renamed if collides() => member(out, &renamed(&field.name, own), &field.value),
            _ => member(out, &field.name, &field.value),
        }
    }
    for (name, cell) in present() {
        out.extend_from_slice(b",\"");
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        value(out, cell);
    }
    close_object(out, start);
    out.push(b'\n');
}

/// Each member starts with a comma, and the first of those becomes the brace.
pub(super) fn close_object(out: &mut Vec<u8>, start: usize) {
    if let Some(comma) = out.get_mut(start) {
        *comma = b'{';
        out.push(b'}');
    }
}

pub(super) fn member(out: &mut Vec<u8>, name: &str, value: &Value) {
    out.push(b',');
    string(out, name);
    out.push(b':');
    match value {
        Value::Text(text) => string(out, text),
        // No JSON string holds a line end, so those of a value that was laid out can be dropped.
        Value::Json(raw) => raw
            .split(['\n', '\r'])
            .for_each(|line| out.extend_from_slice(line.trim_ascii_start().as_bytes())),
    }
}

fn value(out: &mut Vec<u8>, cell: &Cell) {
    match *cell {
        Cell::Absent | Cell::Null => out.extend_from_slice(b"null"),
        Cell::Bool(flag) => out.extend_from_slice(if flag { b"true" } else { b"false" }),
        Cell::Count(count) => push(out, count),
        Cell::Score(score) => push(out, format_args!("{score:.1}")),
        Cell::Number(value) => number(out, value),
        Cell::Hand(hand) => array(out, hand.numbers(), number),
        // An expression has no character that needs an escape.
        Cell::Expr(expr) => {
            out.push(b'"');
            push(out, expr);
            out.push(b'"');
        }
        Cell::Text(text) => string(out, text),
        Cell::List(items) => array(out, items, |out, item| string(out, item)),
    }
}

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

fn array<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for (index, item) in items.iter().enumerate() {
        out.extend((index > 0).then_some(b','));
        write(out, item);
    }
    out.push(b']');
}
