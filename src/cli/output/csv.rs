//! Records as CSV that is safe to open in a spreadsheet.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Once;

use numgame::fields::Value;
use smallvec::SmallVec;

use super::schema::{Carried, renamed};
use super::{Schema, json, push, push_number};
use crate::input::Field;
use crate::terminal;

const OTHER_FIELDS: &str = "other_fields";

/// The row's own fields come first, then the result, and `other_fields` last.
pub(super) struct Layout {
    /// The own fields that have a column: each one's place in the first row, and its name.
    own: Vec<(usize, String)>,
    /// Whether a column holds, as JSON, the fields that the first row did not have.
    has_other_fields: bool,
    replaces_result: bool,
    header: Vec<String>,
}

impl Layout {
    pub fn new(schema: &Schema, first: &[Field], has_other_fields: bool) -> Self {
        let (mut own, mut header) = (Vec::new(), Vec::new());
        for ((index, field), carried) in first.iter().enumerate().zip(schema.carried(first)) {
            header.push(match carried {
                Carried::AsItIs if has_other_fields && field.name == OTHER_FIELDS => {
                    renamed(OTHER_FIELDS, first)
                }
                Carried::AsItIs => field.name.to_string(),
                Carried::Renamed => renamed(&field.name, first),
                Carried::UnlessRepeated | Carried::Not => continue,
            });
            own.push((index, field.name.to_string()));
        }
        header.extend(schema.columns.iter().map(|name| name.to_string()));
        header.extend(has_other_fields.then(|| OTHER_FIELDS.into()));
        Self {
            own,
            has_other_fields,
            replaces_result: schema.earlier_result(first).is_some(),
            header,
        }
    }

    pub fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.header.iter().for_each(|name| text(&mut out, name));
        end_record(&mut out);
        out
    }

    pub fn record(&self, out: &mut Vec<u8>, schema: &Schema, own: &[Field], values: &[Value]) {
        // Only a row whose fields have moved needs them looked up.
        let places = LazyCell::new(|| {
            HashMap::<_, _>::from_iter(
                own.iter().enumerate().rev().map(|(index, field)| (&*field.name, index)),
            )
        });
        let mut has_column = SmallVec::<[bool; 32]>::from_elem(false, own.len());
        for (index, name) in &self.own {
            let in_place = own.get(*index).is_some_and(|field| field.name == *name);
            let place = in_place.then_some(index).or_else(|| places.get(&**name));
            place.inspect(|&&place| has_column[place] = true);
            text(out, &place.map(|&place| own[place].text()).unwrap_or_default());
        }
        for (index, name) in schema.columns.iter().enumerate() {
            match values.get(index).unwrap_or(&Value::Absent) {
                Value::Absent => {
                    let source = own.iter().find(|field| field.is_source && field.name == *name);
                    text(out, &source.map(Field::text).unwrap_or_default());
                }
                present => value(out, present),
            }
        }
        if self.has_other_fields {
            let mut object = Vec::new();
            for ((field, carried), has_column) in
                own.iter().zip(schema.carried(own)).zip(has_column)
            {
                if !has_column && matches!(carried, Carried::AsItIs | Carried::Renamed) {
                    json::member(&mut object, &field.name, field);
                }
            }
            json::close_object(&mut object, 0);
            text(out, &String::from_utf8_lossy(&object));
        } else if self.replaces_result && !own.is_empty() && schema.earlier_result(own).is_none() {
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

fn value(out: &mut Vec<u8>, value: &Value) {
    match *value {
        Value::Absent | Value::Null => {}
        Value::Bool(flag) => push(out, flag),
        Value::Count(count) => push(out, count),
        Value::Score(score) => push(out, format_args!("{score:.1}")),
        Value::Number(number) if number.is_integer() => push_number(out, number),
        Value::Number(number) => return text(out, &number.to_string()),
        Value::Hand(hand) => return text(out, &hand.to_string()),
        Value::Expr(expr) => return text(out, &expr.to_string()),
        Value::Text(content) => return text(out, content),
        Value::List(items) => return text(out, &items.join("; ")),
    }
    out.push(b',');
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
    let quote = text.contains([',', ';', '\t', '"', '\n', '\r']).then_some(b'"');
    out.extend(quote);
    out.extend(is_formula.then_some(b'\''));
    let at = out.len();
    out.resize(at + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text.as_bytes(), &mut out[at..], b'"', b'"', true);
    out.truncate(at + written);
    out.extend(quote);
    out.push(b',');
}
