//! Writes a batch of Arrow columns as JSON Lines.
//!
//! `arrow-json` would add Arrow's casts to every build, and a database of time zones, without which
//! it refuses a file for one timestamp in a named zone.

use std::fmt::Display;
use std::io::Write;
use std::ops::Range;

use anyhow::Result;
use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{
    Array, OffsetSizeTrait, RecordBatch, StructArray, downcast_integer_array,
    downcast_temporal_array,
};
use arrow_schema::DataType;

use super::decoder::Lines;
use super::unsupported;
use crate::input::frame::MAX_ROW;
use crate::quote::quote;

/// Appends the value that one column has in a row.
type Writer<'a> = Box<dyn Fn(usize, &mut Vec<u8>) + 'a>;

/// Returns how many rows there were.
pub fn write(batch: &RecordBatch, lines: &mut Lines) -> Result<usize> {
    let rows = StructArray::from(batch.clone());
    let object = object(&rows)?;
    for row in 0..batch.num_rows() {
        object(row, &mut lines.text);
        lines.end_line()?;
    }
    lines.flush().map(|()| batch.num_rows())
}

fn object(array: &StructArray) -> Result<Writer<'_>> {
    let mut members = Vec::new();
    for (field, column) in array.fields().iter().zip(array.columns()) {
        let mut key = Vec::from_iter((!members.is_empty()).then_some(b','));
        string(&mut key, field.name());
        key.push(b':');
        let value = writer(column).ok_or_else(|| {
            let (name, kind) = (quote(field.name()), field.data_type());
            unsupported(format!("the column {name} has the type {kind}, which cannot be read; drop it, or make it text"))
        })?;
        members.push((key, value));
    }
    Ok(Box::new(move |row, out| {
        out.push(b'{');
        for (key, value) in &members {
            out.extend_from_slice(key);
            value(row, out);
        }
        out.push(b'}');
    }))
}

fn writer(array: &dyn Array) -> Option<Writer<'_>> {
    let value = present(array)?;
    Some(match array.nulls().filter(|nulls| nulls.null_count() > 0) {
        None => value,
        Some(nulls) => Box::new(move |row, out| match nulls.is_null(row) {
            true => out.extend_from_slice(b"null"),
            false => value(row, out),
        }),
    })
}

/// A writer for the values that are not null.
fn present(array: &dyn Array) -> Option<Writer<'_>> {
    macro_rules! each {
        ($typed:expr, $write:expr) => {{
            let typed = $typed;
            Box::new(move |row, out| $write(out, typed.value(row)))
        }};
    }
    let as_json = |out: &mut Vec<u8>, float: f32| drop(serde_json::to_writer(out, &float));
    Some(downcast_integer_array!(
        array => each!(array, integer),
        DataType::Null => Box::new(|_, out| out.extend_from_slice(b"null")),
        DataType::Boolean => each!(array.as_boolean(), shown),
        DataType::Float16 => each!(array.as_primitive::<Float16Type>(), |out, half| as_json(out, f32::from(half))),
        DataType::Float32 => each!(array.as_primitive::<Float32Type>(), as_json),
        DataType::Float64 => each!(array.as_primitive::<Float64Type>(), |out, float| drop(serde_json::to_writer(out, &float))),
        DataType::Decimal32(..) => decimal::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimal::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimal::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimal::<Decimal256Type>(array),
        DataType::Utf8 => each!(array.as_string::<i32>(), string),
        DataType::LargeUtf8 => each!(array.as_string::<i64>(), string),
        DataType::Utf8View => each!(array.as_string_view(), string),
        DataType::Binary => each!(array.as_binary::<i32>(), bytes),
        DataType::LargeBinary => each!(array.as_binary::<i64>(), bytes),
        DataType::BinaryView => each!(array.as_binary_view(), bytes),
        DataType::FixedSizeBinary(_) => each!(array.as_fixed_size_binary(), bytes),
        DataType::List(_) => ragged_list::<i32>(array)?,
        DataType::LargeList(_) => ragged_list::<i64>(array)?,
        DataType::FixedSizeList(_, size) => {
            let size = *size as usize;
            list(*b"[]", writer(array.as_fixed_size_list().values())?, move |row| row * size..(row + 1) * size)
        }
        DataType::Struct(_) => object(array.as_struct()).ok()?,
        DataType::Map(..) => map(array)?,
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let (is_empty, value) = (dictionary.values().is_empty(), writer(dictionary.values())?);
            let keys = if is_empty { Vec::new() } else { dictionary.normalized_keys() };
            Box::new(move |row, out| value(keys[row], out))
        }
        _ => moment(array)?,
    ))
}

/// Dates and times as ISO 8601 has them, in UTC.
fn moment(array: &dyn Array) -> Option<Writer<'_>> {
    downcast_temporal_array!(
        array => Some(Box::new(move |row, out| {
            let text = match array.data_type() {
                DataType::Date32 => array.value_as_date(row).map(|date| date.to_string()),
                DataType::Time32(_) | DataType::Time64(_) => array.value_as_time(row).map(|time| time.to_string()),
                DataType::Timestamp(_, Some(_)) => array.value_as_datetime(row).map(|time| format!("{time:?}Z")),
                _ => array.value_as_datetime(row).map(|time| format!("{time:?}")),
            };
            drop(serde_json::to_writer(out, &text));
        })),
        DataType::Duration(unit) => {
            let counts = array.to_data().buffers()[0].typed_data::<i64>()[array.offset()..].to_vec();
            Some(Box::new(move |row, out| string(out, &format!("{}{unit}", counts[row]))))
        }
        _ => None,
    )
}

fn decimal<T: DecimalType>(array: &dyn Array) -> Writer<'_> {
    let array = array.as_primitive::<T>();
    Box::new(move |row, out| shown(out, array.value_as_string(row)))
}

fn ragged_list<O: OffsetSizeTrait>(array: &dyn Array) -> Option<Writer<'_>> {
    let array = array.as_list::<O>();
    let ends = array.value_offsets();
    Some(list(*b"[]", writer(array.values())?, move |row| {
        ends[row].as_usize()..ends[row + 1].as_usize()
    }))
}

fn map(array: &dyn Array) -> Option<Writer<'_>> {
    let array = array.as_map();
    let (key, value, ends) =
        (writer(array.keys())?, writer(array.values())?, array.value_offsets());
    let member = move |entry, out: &mut Vec<u8>| {
        let start = out.len();
        key(entry, out);
        if out[start] != b'"' {
            let bare = out.split_off(start);
            bytes(out, &bare);
        }
        out.push(b':');
        value(entry, out);
    };
    Some(list(*b"{}", Box::new(member), move |row| ends[row] as usize..ends[row + 1] as usize))
}

fn list<'a>(
    [open, close]: [u8; 2],
    item: Writer<'a>,
    items: impl Fn(usize) -> Range<usize> + 'a,
) -> Writer<'a> {
    Box::new(move |row, out| {
        let (start, items) = (out.len(), items(row));
        out.push(open);
        // Items may repeat one value without end, and a row past the limit is refused in any case.
        for index in items.clone() {
            if out.len() - start > MAX_ROW {
                break;
            }
            item(index, out);
            out.push(b',');
        }
        out.truncate(out.len() - usize::from(!items.is_empty()));
        out.push(close);
    })
}

#[inline]
fn integer(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

// Writing to memory cannot fail.
fn shown(out: &mut Vec<u8>, value: impl Display) {
    drop(write!(out, "{value}"));
}

fn string(out: &mut Vec<u8>, text: &str) {
    drop(serde_json::to_writer(out, text));
}

/// As text if they are, and else in hexadecimal.
fn bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    match str::from_utf8(bytes) {
        Ok(text) => string(out, text),
        Err(_) => {
            out.extend_from_slice(b"\"0x");
            bytes.iter().for_each(|byte| shown(out, format_args!("{byte:02x}")));
            out.push(b'"');
        }
    }
}
