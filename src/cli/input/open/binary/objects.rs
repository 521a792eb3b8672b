//! Picks the Arrow columns that are needed, and writes them as JSON Lines.

use std::fmt::Display;
use std::io::BufWriter;
use std::sync::Arc;

use anyhow::Result;
use arrow_array::cast::AsArray;
use arrow_array::types::{Float16Type, Float32Type, Float64Type};
use arrow_array::{Array, RecordBatch, downcast_temporal_array};
use arrow_json::writer::{
    Encoder, EncoderFactory, EncoderOptions, LineDelimited, NullableEncoder, WriterBuilder,
};
use arrow_schema::{ArrowError, DataType, FieldRef, Fields};
use itertools::Itertools;
use numgame::fields::plain_name;
use serde_json::{Value, json};

use super::{Decoder, unsupported};
use crate::cli::input::{Columns, Field, UNSURE};

impl Decoder {
    /// The columns that could change a result, or that the output shows.
    pub fn needed_columns(&mut self, schema: &Fields) -> Vec<usize> {
        let outline = outline(schema);
        let fields = Field::all_of(&outline);
        let found = Columns::find(&fields, &self.options).unwrap_or_default();
        let numbers = found.hand.iter().chain(&found.rival).chain(&found.target);
        self.exact = numbers.flat_map(|pick| &pick.keys).map(|key| plain_name(key)).collect();
        // Text and maps may hold what the schema does not show, and a lone number may be no hand.
        let has_target = found.target.is_some() || self.options.target_last;
        let is_settled = has_target
            && (found.hand.len() > 1 || found.hand.iter().any(|hand| hand.text(&fields) != "0"));
        let is_needed = |&index: &usize| {
            let is_read = found.read().chain(&found.unapplied).any(|pick| pick.index == index);
            is_read || !is_settled || self.options.carries_fields
        };
        (0..fields.len()).filter(is_needed).collect()
    }

    pub fn write(&self, batch: &RecordBatch) -> Result<()> {
        let mut objects = WriterBuilder::new()
            .with_explicit_nulls(true)
            .with_encoder_factory(Arc::new(Overrides(self.exact.clone())))
            .build::<_, LineDelimited>(BufWriter::with_capacity(64 << 10, &self.out));
        Ok(objects.write(batch).map_err(|error| {
            unsupported(&format!("a column cannot be read ({error}); drop it, or make it text"))
        })?)
    }
}

/// An object with these fields, in JSON.
fn outline(fields: &Fields) -> String {
    let members = fields.iter().map(|field| {
        let value = match field.data_type() {
            DataType::Struct(members) => &outline(members),
            DataType::Map(..) => "{}",
            kind if kind.is_numeric() => "0",
            _ => "null",
        };
        format!("{}:{value}", json!(field.name()))
    });
    format!("{{{}}}", members.format(","))
}

/// The types that are not written as `arrow-json` would. It holds the names of the exact fields.
#[derive(Debug)]
struct Overrides(Vec<String>);

impl EncoderFactory for Overrides {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        _: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        let is_exact = self.0.contains(&plain_name(field.name()));
        let value: fn(&dyn Array, usize) -> Value = match array.data_type() {
            kind if kind.is_floating() && is_exact => float,
            DataType::Binary | DataType::LargeBinary | DataType::BinaryView => bytes,
            DataType::Timestamp(_, Some(_)) => time_in_utc,
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(Box::new(Values { array, value }), array.nulls().cloned())))
    }
}

struct Values<'a> {
    array: &'a dyn Array,
    value: fn(&dyn Array, usize) -> Value,
}

impl Encoder for Values<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        out.extend((self.value)(self.array, row).to_string().bytes());
    }
}

fn float(array: &dyn Array, row: usize) -> Value {
    let text = match array.data_type() {
        DataType::Float16 => float_text(array.as_primitive::<Float16Type>().value(row), 1 << 11, 3),
        DataType::Float32 => float_text(array.as_primitive::<Float32Type>().value(row), 1 << 24, 5),
        _ => float_text(array.as_primitive::<Float64Type>().value(row), 1 << 53, 12),
    };
    text.parse().map_or(text.into(), Value::Number)
}

/// A float's shortest decimal, marked unless that is surely the number that was meant. From
/// `limit` on, neighbouring integers are stored alike, and a decimal with more than these `digits`
/// was most likely rounded to fit.
pub fn float_text(float: impl Display, limit: u64, digits: usize) -> String {
    let text = float.to_string();
    let length = text.replace(['-', '.'], "").trim_start_matches('0').len();
    let is_small = text.parse().is_ok_and(|value: f64| value.abs() < limit as f64);
    if is_small && (length <= digits || !text.contains('.')) {
        text
    } else {
        format!("{UNSURE}{text}")
    }
}

/// As text if they are, and else in hexadecimal.
fn bytes(array: &dyn Array, row: usize) -> Value {
    let bytes = match array.data_type() {
        DataType::Binary => array.as_binary::<i32>().value(row),
        DataType::LargeBinary => array.as_binary::<i64>().value(row),
        _ => array.as_binary_view().value(row),
    };
    str::from_utf8(bytes)
        .map_or_else(|_| format!("0x{:02x}", bytes.iter().format("")).into(), Value::from)
}

/// A named zone would take a database of them.
fn time_in_utc(array: &dyn Array, row: usize) -> Value {
    let time = downcast_temporal_array!(array => array.value_as_datetime(row), _ => None);
    time.map(|time| format!("{time:?}Z")).into()
}
