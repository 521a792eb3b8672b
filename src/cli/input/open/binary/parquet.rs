//! Reads Parquet in batches of about a mebibyte.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::ensure;
use arrow_schema::{DataType, FieldRef, Fields, Schema};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::basic::Compression;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use super::{Decoder, refuse_joined, too_large, unsupported};

const BATCH_BYTES: u64 = 1 << 20;
const MOST_BATCH_ROWS: u64 = 1024;
/// What a value takes once it is decoded, however tightly it was packed.
const VALUE_BYTES: i64 = 16;

pub fn read(file: File, decoder: &mut Decoder) -> anyhow::Result<()> {
    let plain_types = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let stored = ArrowReaderMetadata::load(&file, plain_types)?;
    let fields = Fields::from_iter(stored.schema().fields().iter().map(viewed));
    let needed = ProjectionMask::roots(stored.parquet_schema(), decoder.needed_columns(&fields));
    let views = ArrowReaderOptions::new().with_schema(Schema::new(fields).into());
    let metadata = ArrowReaderMetadata::try_new(stored.metadata().clone(), views)?;
    let groups = stored.metadata().row_groups();
    refuse_joined(&file, b"PAR1PAR1", groups.iter().map(|group| group.compressed_size()).sum())?;
    // A page is unpacked while the one before it is still held.
    let most = decoder.memory / 2;
    // A reader for each group, so that no batch holds both a sound group and a damaged one.
    for (index, group) in groups.iter().enumerate() {
        let mut size = 0;
        for (leaf, chunk) in group.columns().iter().enumerate() {
            ensure!(
                chunk.compression() != Compression::LZO,
                unsupported("it is compressed with LZO; write it again with snappy or zstd")
            );
            if needed.leaf_included(leaf) {
                size += (chunk.uncompressed_size() + VALUE_BYTES * chunk.num_values()) as u64;
            }
        }
        let row_size = (size / group.num_rows().max(1) as u64).max(1);
        ensure!(row_size <= most, too_large("a row"));
        let unpacked = Arc::new(AtomicU64::new(0));
        let pages = Pages { file: file.try_clone()?, unpacked: unpacked.clone(), most };
        let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(pages, metadata.clone())
            .with_row_groups(vec![index])
            .with_projection(needed.clone())
            .with_batch_size((BATCH_BYTES / row_size).clamp(1, MOST_BATCH_ROWS) as usize)
            .build()?;
        let mut rows = 0;
        for batch in batches {
            // A page that says it is larger than its group is damaged.
            let asked = unpacked.swap(0, Relaxed);
            ensure!(asked <= most || asked > size, too_large("a page"));
            let batch = batch?;
            rows += batch.num_rows();
            decoder.write(&batch)?;
        }
        ensure!(rows as i64 == group.num_rows(), "rows are missing");
    }
    Ok(())
}

/// The field with its texts as views of their pages, so that one that is repeated is held once.
fn viewed(field: &FieldRef) -> FieldRef {
    let kind = match field.data_type() {
        DataType::Utf8 => DataType::Utf8View,
        DataType::Binary => DataType::BinaryView,
        DataType::List(item) => DataType::List(viewed(item)),
        DataType::Map(entry, is_sorted) => DataType::Map(viewed(entry), *is_sorted),
        DataType::Struct(members) => DataType::Struct(members.iter().map(viewed).collect()),
        other => other.clone(),
    };
    field.as_ref().clone().with_data_type(kind).into()
}

/// A file that adds up the sizes of the pages that are taken from it. The crate has no limit of its
/// own, and shows a page only once it is unpacked.
struct Pages {
    file: File,
    unpacked: Arc<AtomicU64>,
    most: u64,
}

impl Length for Pages {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl ChunkReader for Pages {
    type T = BufReader<File>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut page = self.file.get_read(start)?;
        let size = unpacked_size(page.fill_buf()?);
        if self.unpacked.fetch_add(size, Relaxed) + size > self.most {
            return Err(ParquetError::General("a page is too large".into()));
        }
        Ok(page)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes> {
        self.file.get_bytes(start, length)
    }
}

/// A page's header opens with its type and this size, in Thrift's compact form: each is a tag, and
/// then twice its value in groups of seven bits, the lowest first.
fn unpacked_size(header: &[u8]) -> u64 {
    let [0x15, 0 | 4 | 6, 0x15, groups @ ..] = header else { return 0 };
    let last = groups.iter().take(5).position(|group| group & 0x80 == 0).unwrap_or(0);
    groups.iter().take(last + 1).rfold(0, |size, group| size << 7 | u64::from(group & 0x7f)) / 2
}
