//! Records as CSV that is safe to open in a spreadsheet.

use super::{Cell, Fate, Schema, json, push, push_number, renamed};
use crate::input::Field;

/// The row's own fields come first, then the result.
pub(super) struct Layout {
    /// The own fields that have a column: each one's place in the sample row, and its name.
    own: Vec<(usize, String)>,
    /// Whether a last column holds, as JSON, the fields that the sample row did not have.
    has_other_fields: bool,
    header: Vec<String>,
}

impl Layout {
    pub fn new(schema: &Schema, sample: &[Field], has_other_fields: bool) -> Self {
        let (mut own, mut header) = (Vec::new(), Vec::new());
        for (index, field) in sample.iter().enumerate() {
            header.push(match schema.fate(field, sample) {
                Fate::Kept => field.name.to_string(),
                Fate::Renamed => renamed(&field.name, sample),
                Fate::Fallback | Fate::Replaced => continue,
            });
            own.push((index, field.name.to_string()));
        }
        header.extend(
            schema
                .columns
                .iter()
                .copied()
                .chain(has_other_fields.then_some("other_fields"))
                .map(String::from),
        );
        Self {
            own,
            has_other_fields,
            header,
        }
    }

    pub fn header(&self, out: &mut Vec<u8>) {
        self.header.iter().for_each(|name| text(out, name));
        end_record(out);
    }

    pub fn record(&self, out: &mut Vec<u8>, schema: &Schema, own: &[Field], cells: &[Cell]) {
        let named = |name: &str| own.iter().find(|field| field.name == name);
        for (index, name) in &self.own {
            let field = own
                .get(*index)
                .filter(|field| field.name == *name)
                .or_else(|| named(name));
            text(
                out,
                &field.map(|field| field.value.text()).unwrap_or_default(),
            );
        }
        for (index, name) in schema.columns.iter().enumerate() {
            match (
                cells.get(index).unwrap_or(&Cell::Absent),
                named(name).filter(|field| field.is_source),
            ) {
                (Cell::Absent, Some(field)) => text(out, &field.value.text()),
                (cell, _) => value(out, cell),
            }
        }
        if self.has_other_fields {
            let mut object = Vec::new();
            for field in own
                .iter()
                .filter(|field| self.own.iter().all(|(_, name)| *name != field.name))
            {
                if matches!(schema.fate(field, own), Fate::Kept | Fate::Renamed) {
                    json::member(&mut object, &field.name, &field.value);
                }
            }
            json::close_object(&mut object, 0);
            text(out, &String::from_utf8_lossy(&object));
        }
        end_record(out);
    }
}

/// Each cell ends with a comma, and the last of those becomes the line end.
fn end_record(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

fn value(out: &mut Vec<u8>, cell: &Cell) {
    match *cell {
        Cell::Absent | Cell::Null => {}
        Cell::Bool(flag) => push(out, flag),
        Cell::Count(count) => push(out, count),
        Cell::Score(score) => push(out, format_args!("{score:.1}")),
        Cell::Number(number) => push_number(out, number),
        Cell::Hand(hand) => return text(out, &hand.to_string()),
        Cell::Expr(expr) => return text(out, &expr.to_string()),
        Cell::Text(content) => return text(out, content),
        Cell::List(items) => return text(out, &items.join("; ")),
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
    // Where semicolons or tabs part cells, they could start a formula too.
    let is_quoted = text.contains([',', ';', '\t', '"', '\n', '\r']);
    out.extend(is_quoted.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    for piece in text.split_inclusive('"') {
        out.extend_from_slice(piece.as_bytes());
        out.extend(piece.ends_with('"').then_some(b'"'));
    }
    out.extend(is_quoted.then_some(b'"'));
    out.push(b',');
}
