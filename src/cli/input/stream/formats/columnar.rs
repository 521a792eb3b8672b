//! Reads Parquet and Arrow as batches of the columns that are needed.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use anyhow::{Result, anyhow, ensure};
use arrow_array::RecordBatch;
use arrow_ipc::Block;
use arrow_ipc::reader::{FileReader, StreamReader, read_footer_length};
use arrow_schema::{ArrowError, DataType, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};

use super::decoder::Lines;
use super::{objects, unsupported};
use crate::input::columns::{Columns, Names};
use crate::input::options::Options;
use crate::input::rows::{Content, Field};

/// A batch is about this large, or one row.
const BATCH_BYTES: i64 = 1 << 20;
const MOST_BATCH_ROWS: i64 = 1024;

pub fn parquet(file: File, options: &Options, lines: &mut Lines) -> Result<()> {
    let plain_types = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let metadata = ArrowReaderMetadata::load(&file, plain_types)?;
    let needed =
        ProjectionMask::roots(metadata.parquet_schema(), needed(metadata.schema(), options)?);
    // A reader for each group, so that no batch holds both a sound group and a damaged one.
    for (index, group) in metadata.metadata().row_groups().iter().enumerate() {
        let row_bytes = group.total_byte_size() / group.num_rows().max(1);
        let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(
            file.try_clone()?,
            metadata.clone(),
        )
        .with_row_groups(vec![index])
        .with_projection(needed.clone())
        .with_batch_size((BATCH_BYTES / row_bytes.max(1)).clamp(1, MOST_BATCH_ROWS) as usize)
        .build()?;
        let mut rows = 0;
        for batch in batches {
            rows += objects::write(&batch?, lines)?;
        }
        ensure!(rows as i64 == group.num_rows(), "rows are missing");
    }
    Ok(())
}

pub fn arrow_file(mut file: File, options: &Options, lines: &mut Lines) -> Result<()> {
    let opened = check_index(&file)
        .and_then(|()| Ok(FileReader::try_new_buffered(file.try_clone()?, None)?));
    let error = match opened {
        Ok(batches) => return write_all(&batches.schema(), batches, options, lines),
        Err(error) => error,
    };
    // The index at its end is lost, but what follows its name and some padding is a stream.
    file.seek(SeekFrom::Start("ARROW1".len() as u64))?;
    let mut bytes = BufReader::new(file);
    let padding = bytes.fill_buf()?.iter().take_while(|&&byte| byte == 0).count();
    bytes.consume(padding);
    arrow_stream(bytes, options, lines).and(Err(error))
}

/// The reader fills as much memory as the index asks for, before it finds the file shorter.
fn check_index(mut file: &File) -> Result<()> {
    let mut tail = [0; 10];
    let size = file.seek(SeekFrom::End(-10))? as i64;
    file.read_exact(&mut tail)?;
    let length = read_footer_length(tail)?;
    file.seek(SeekFrom::End(-10 - length as i64))?;
    let mut index = vec![0; length];
    file.read_exact(&mut index)?;
    let index =
        arrow_ipc::root_as_footer(&index).map_err(|_| anyhow!("its index is unreadable"))?;
    let mut blocks = [index.dictionaries(), index.recordBatches()].into_iter().flatten().flatten();
    let fits = |block: &Block| block.bodyLength().max(block.metaDataLength().into()) <= size;
    ensure!(blocks.all(fits), "its index points past its end");
    Ok(())
}

pub fn arrow_stream(bytes: impl Read, options: &Options, lines: &mut Lines) -> Result<()> {
    let mut bytes = BufReader::new(bytes);
    // Shards may have been joined end to end.
    while !bytes.fill_buf()?.is_empty() {
        let batches = StreamReader::try_new(Unending(&mut bytes), None)?;
        write_all(&batches.schema(), batches, options, lines)?;
    }
    Ok(())
}

fn write_all(
    schema: &Schema,
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>>,
    options: &Options,
    lines: &mut Lines,
) -> Result<()> {
    let needed = needed(schema, options)?;
    for batch in batches {
        objects::write(&batch?.project(&needed)?, lines)?;
    }
    Ok(())
}

/// A stream closes with a mark of its own, so bytes that end before it were cut.
struct Unending<R>(R);

impl<R: Read> Read for Unending<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 => Err(io::Error::other("it ends too soon")),
            count => Ok(count),
        }
    }
}

/// The columns that could change a result, or that the output shows. Fails if none holds the puzzle.
fn needed(schema: &Schema, options: &Options) -> Result<Vec<usize>> {
    let (fields, all) = (schema.fields(), 0..schema.fields().len());
    let outlines = fields.iter().map(|field| outline(field.data_type()));
    let Some(outlines) = outlines.collect::<Option<Vec<_>>>() else {
        return Ok(all.collect());
    };
    let row = fields.iter().zip(&outlines);
    let row = Vec::from_iter(
        row.map(|(field, outline)| Field::new(field.name(), Content::Json(outline))),
    );
    let columns = Columns::find(&Names::of_object(&row), options).map_err(unsupported)?;
    // A field that is no list may prove to hold one number, and then the others are looked at.
    let is_sure =
        columns.hands.first().is_some_and(|hand| hand.text(&row).is_ok_and(|text| text == "[]"));
    let is_needed = |index: &usize| {
        options.carries_fields
            || !columns.unused.contains(index)
            || columns.unapplied.contains(index)
            || (columns.strays.iter().chain(&columns.sequels)).any(|pick| pick.index == *index)
            || (!is_sure && fields[*index].data_type().is_numeric())
    };
    Ok(all.filter(is_needed).collect())
}

/// A value of this type, in JSON; `None` if the names within it differ from row to row.
fn outline(kind: &DataType) -> Option<String> {
    Some(match kind {
        DataType::Map(..) => return None,
        DataType::Struct(fields) => {
            let member = |field: &arrow_schema::FieldRef| {
                let name = serde_json::Value::from(field.name().as_str());
                Some(format!("{name}:{}", outline(field.data_type())?))
            };
            format!("{{{}}}", fields.iter().map(member).collect::<Option<Vec<_>>>()?.join(","))
        }
        list if list.is_nested() => "[]".into(),
        _ => "0".into(),
    })
}
