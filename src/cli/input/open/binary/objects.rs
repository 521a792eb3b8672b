//! Writes a batch of Arrow columns as JSON Lines.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use arrow_array::cast::AsArray;
use arrow_array::types::{Float16Type, Float32Type, Float64Type};
use arrow_array::{Array, RecordBatch, StructArray, downcast_temporal_array};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{ArrowError, DataType, Field, FieldRef};
use numgame::fields::plain_name;
use serde_json::Value;

use super::{Out, unsupported};
use crate::input::UNSURE;

/// Returns how many rows there were. `exact` names the fields with the hand and the target.
pub fn write(batch: RecordBatch, exact: &[String], out: &mut Out) -> Result<usize> {
    let (rows, mut line) = (StructArray::from(batch), Vec::new());
    let field = Field::new("", rows.data_type().clone(), false).into();
    let options = EncoderOptions::default().with_explicit_nulls(true);
    let options = options.with_encoder_factory(Arc::new(Overrides { exact: exact.into() }));
    let mut object = make_encoder(&field, &rows, &options).map_err(|error| {
        unsupported(format!("a column cannot be read ({error}); drop it, or make it text"))
    })?;
    for row in 0..rows.len() {
        line.clear();
        object.encode(row, &mut line);
        line.push(b'\n');
        out.write_all(&line)?;
    }
    out.flush()?;
    Ok(rows.len())
}

/// The types that are not written as `arrow-json` would.
#[derive(Debug)]
struct Overrides {
    exact: Vec<String>,
}

impl EncoderFactory for Overrides {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        _: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        macro_rules! each {
            ($typed:expr, $convert:expr) => {
                Box::new(move |row| $convert($typed.value(row)))
            };
        }
        let is_exact = self.exact.contains(&plain_name(field.name()));
        let values: Box<dyn Fn(usize) -> Value> = match array.data_type() {
            DataType::Float16 if is_exact => {
                each!(array.as_primitive::<Float16Type>(), |half| float(half, 11, 3))
            }
            DataType::Float32 if is_exact => {
                each!(array.as_primitive::<Float32Type>(), |single| float(single, 24, 5))
            }
            DataType::Float64 if is_exact => {
                each!(array.as_primitive::<Float64Type>(), |double| float(double, 53, 12))
            }
            DataType::Binary => each!(array.as_binary::<i32>(), bytes),
            DataType::LargeBinary => each!(array.as_binary::<i64>(), bytes),
            DataType::BinaryView => each!(array.as_binary_view(), bytes),
            // In UTC, since a named zone would take a database of them.
            DataType::Timestamp(_, Some(_)) => downcast_temporal_array!(
                array => Box::new(move |row| array.value_as_datetime(row).map(|time| format!("{time:?}Z")).into()),
                _ => return Ok(None),
            ),
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(Box::new(Values(values)), array.nulls().cloned())))
    }
}

struct Values<'a>(Box<dyn Fn(usize) -> Value + 'a>);

impl Encoder for Values<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        // Writing to memory cannot fail.
        drop(serde_json::to_writer(out, &self.0(row)));
    }
}

fn float(float: impl Display, bits: i32, digits: usize) -> Value {
    let text = float_text(float, 2f64.powi(bits), digits);
    text.parse().map_or(text.into(), Value::Number)
}

/// A float's shortest decimal, marked unless that is surely the number that was meant. From
/// `limit` on, neighbouring integers are stored alike, and a decimal with more than these `digits`
/// was most likely rounded to fit.
pub fn float_text(float: impl Display, limit: f64, digits: usize) -> String {
    let text = float.to_string();
    let length = text.replace(['-', '.'], "").trim_start_matches('0').len();
    let is_small = text.parse().is_ok_and(|value: f64| value.abs() < limit);
    if is_small && (length <= digits || !text.contains('.')) {
        text
    } else {
        format!("{UNSURE}{text}")
    }
}

/// As text if they are, and else in hexadecimal.
fn bytes(bytes: &[u8]) -> Value {
    let hex = || String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    str::from_utf8(bytes).map_or_else(|_| format!("0x{}", hex()).into(), Value::from)
}
