//! Records as CSV that is safe to open in a spreadsheet.

use std::sync::Once;

use numgame::fields::Value;

use super::schema::{Carried, renamed};
use super::{Schema, json, push, push_number};
use crate::input::Field;
use crate::terminal;

/// The row's own fields come first, then the result.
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
        for (index, field) in first.iter().enumerate() {
            header.push(match schema.carried(index, first) {
                Carried::AsItIs => field.name.to_string(),
                Carried::Renamed => renamed(&field.name, first),
                Carried::UnlessRepeated | Carried::Not => continue,
            });
            own.push((index, field.name.to_string()));
        }
        header.extend(schema.columns.iter().map(|name| name.to_string()));
        if has_other_fields {
            if let Some(name) = header.iter_mut().find(|name| *name == "other_fields") {
                *name = renamed(name, first);
            }
            header.insert(header.len() - schema.newer, "other_fields".into());
        }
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
        let named = |name: &str| own.iter().find(|field| field.name == name);
        for (index, name) in &self.own {
            let in_place = own.get(*index).filter(|field| field.name == *name);
            let field = in_place.or_else(|| named(name));
            text(out, &field.map(Field::text).unwrap_or_default());
        }
        for (index, name) in schema.columns.iter().enumerate() {
            match values.get(index).unwrap_or(&Value::Absent) {
                Value::Absent => {
                    let source = named(name).filter(|field| field.is_source);
                    text(out, &source.map(Field::text).unwrap_or_default());
                }
                present => value(out, present),
            }
            if index + 1 + schema.newer == schema.columns.len() {
                self.other_fields(out, schema, own);
            }
        }
        end_record(out);
    }

    fn other_fields(&self, out: &mut Vec<u8>, schema: &Schema, own: &[Field]) {
        if !self.has_other_fields {
            static WARNING: Once = Once::new();
            if self.replaces_result && !own.is_empty() && schema.earlier_result(own).is_none() {
                WARNING.call_once(|| terminal::note(
                    "warning: some of the results that are being replaced were edited; to keep those, use --format json",
                ));
            }
            return;
        }
        let mut object = Vec::new();
        for (index, field) in own.iter().enumerate() {
            if self.own.iter().all(|(_, name)| *name != field.name)
                && matches!(schema.carried(index, own), Carried::AsItIs | Carried::Renamed)
            {
                json::member(&mut object, &field.name, field);
            }
        }
        json::close_object(&mut object, 0);
        text(out, &String::from_utf8_lossy(&object));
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
