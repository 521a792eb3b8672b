//! Records as CSV that is safe to open in a spreadsheet.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Once;

use numgame::fields::Value;
use smallvec::SmallVec;

use super::carried::{Carried, carried, earlier_result, renamed};
use super::{json, print};
use crate::cli::input::Field;
use crate::cli::terminal;

const OTHER_FIELDS: &str = "other_fields";

/// The row's own fields come first, then the result, and `other_fields` last.
pub struct Layout {
    /// The own fields that have a column: each one's place in the first row, and its name.
    own: Vec<(usize, String)>,
    /// Whether a column holds, as JSON, the fields that the first row did not have.
    has_other_fields: bool,
    replaces_result: bool,
}

impl Layout {
    /// Writes the header.
    pub fn start(columns: &[&str], first: &[Field], has_other_fields: bool) -> Self {
        let (mut own, mut header) = (Vec::new(), Vec::new());
        let last = has_other_fields.then_some(OTHER_FIELDS);
        for (index, Field { name, .. }, carried) in carried(columns, first) {
            match carried {
                Carried::UnlessRepeated | Carried::Not => continue,
                Carried::AsItIs if last != Some(name) => text(&mut header, name),
                _ => text(&mut header, &renamed(name, first)),
            }
            own.push((index, name.to_string()));
        }
        columns.iter().chain(&last).for_each(|name| text(&mut header, name));
        end_record(&mut header);
        print(&header);
        Self { own, has_other_fields, replaces_result: earlier_result(columns, first).is_some() }
    }

    pub fn record(&self, out: &mut Vec<u8>, columns: &[&str], own: &[Field], values: &[Value]) {
        // Only a row whose fields have moved needs them looked up.
        let places = LazyCell::new(|| -> HashMap<_, _> {
            own.iter().enumerate().rev().map(|(index, field)| (&*field.name, index)).collect()
        });
        let mut has_column = SmallVec::<[bool; 32]>::from_elem(false, own.len());
        for (index, name) in &self.own {
            let in_place = own.get(*index).is_some_and(|field| field.name == *name);
            match in_place.then_some(index).or_else(|| places.get(&**name)) {
                Some(&place) => {
                    has_column[place] = true;
                    text(out, &own[place].text());
                }
                None => text(out, ""),
            }
        }
        for (index, name) in columns.iter().enumerate() {
            match *values.get(index).unwrap_or(&Value::Absent) {
                Value::Absent => {
                    let source = own.iter().find(|field| field.is_source && field.name == *name);
                    text(out, &source.map(Field::text).unwrap_or_default());
                }
                Value::Null => text(out, ""),
                Value::Number(number) if !number.is_integer() => text(out, &number.to_string()),
                Value::Hand(hand) => text(out, &hand.to_string()),
                Value::Expr(expr) => text(out, &expr.to_string()),
                Value::Text(content) => text(out, content),
                Value::List(items) => text(out, &items.join("; ")),
                plain => {
                    json::value(out, &plain);
                    out.push(b',');
                }
            }
        }
        if self.has_other_fields {
            let mut object = Vec::new();
            for (index, field, carried) in carried(columns, own) {
                if !has_column[index] && matches!(carried, Carried::AsItIs | Carried::Renamed) {
                    json::member(&mut object, &field.name, field);
                }
            }
            json::close_object(&mut object, 0);
            text(out, &String::from_utf8_lossy(&object));
        } else if self.replaces_result && !own.is_empty() && earlier_result(columns, own).is_none()
        {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| terminal::note(
                "warning: some of the results that are being replaced were edited; to keep those, use --format json",
            ));
        }
        end_record(out);
    }
}

/// Each cell ends with a comma, and the last of those becomes the line end.
fn end_record(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

/// An apostrophe keeps a spreadsheet from running text as a formula. A plain number needs none.
fn text(out: &mut Vec<u8>, text: &str) {
    let start = text.trim_start();
    let is_number = || {
        start[1..].starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && start.parse::<f64>().is_ok()
    };
    let is_formula = text.starts_with(['\t', '\r'])
        || start.starts_with(['=', '@', '＝', '＠', '＋', '－'])
        || (start.starts_with(['+', '-']) && !is_number());
    // Where semicolons or tabs part cells, they could start a formula too. A CSV writer quotes only
    // for its own delimiter, so the choice is made here.
    let is_quoted = text.contains([',', ';', '\t', '"', '\n', '\r']);
    out.extend(is_quoted.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    if is_quoted {
        out.extend(text.replace('"', "\"\"").as_bytes());
        out.push(b'"');
    } else {
        out.extend(text.as_bytes());
    }
    out.push(b',');
}
