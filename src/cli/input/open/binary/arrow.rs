//! Reads Arrow files and streams a message at a time, so that each is weighed before it is decoded.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, ensure};
use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::reader::{FileDecoder, read_footer_length};
use arrow_ipc::{Block, MetadataVersion, root_as_footer, root_as_message};

use super::projection::Projection;
use super::{Out, has_more_after_zeros, objects, refuse_joined, too_large};
use crate::input::Options;

const MARK: [u8; 4] = [0xff; 4];

pub fn file(mut file: File, options: &Options, memory: u64, out: &mut Out) -> Result<()> {
    let index = read_index(&file, memory).unwrap_or_default();
    let Ok(index) = root_as_footer(&index) else {
        // What follows the file's name and some padding is a stream, with the rows before the cut.
        file.seek(SeekFrom::Start("ARROW1".len() as u64))?;
        let mut bytes = BufReader::new(file);
        has_more_after_zeros(&mut bytes)?;
        return stream(bytes, options, memory, out).and(Err(anyhow!("its index is lost")));
    };
    let blocks = || [index.dictionaries(), index.recordBatches()].into_iter().flatten().flatten();
    let used: u64 = blocks().map(|block| block.bodyLength() as u64).fold(0, u64::saturating_add);
    refuse_joined(&file, b"ARROW1ARROW1", file.metadata()?.len().saturating_sub(used))?;
    let mut batches = Batches::new(index.schema().context("it has no schema")?, options)?;
    for block in blocks() {
        file.seek(SeekFrom::Start(block.offset() as u64))?;
        let header = read_header(&mut file, memory)?.context("a batch is missing")?;
        batches.read(header, &mut file, memory, out)?;
    }
    Ok(())
}

fn read_index(mut file: &File, memory: u64) -> Result<Vec<u8>> {
    let mut tail = [0; 10];
    file.seek(SeekFrom::End(-10))?;
    file.read_exact(&mut tail)?;
    let (length, mut index) = (read_footer_length(tail)?, Vec::new());
    file.seek(SeekFrom::End(-10 - length as i64))?;
    read_more(&mut index, &mut file, length as u64, memory).map(|()| index)
}

/// Streams may have been joined end to end. Each closes with a mark, so one that lacks it was cut.
pub fn stream(
    mut bytes: impl BufRead,
    options: &Options,
    memory: u64,
    out: &mut Out,
) -> Result<()> {
    while has_more_after_zeros(&mut bytes)? {
        let header = read_header(&mut bytes, memory)?.unwrap_or_default();
        let schema = message(&header)?.header_as_schema().context("it has no schema")?;
        let mut batches = Batches::new(schema, options)?;
        while let Some(header) = read_header(&mut bytes, memory)? {
            batches.read(header, &mut bytes, memory, out)?;
        }
    }
    Ok(())
}

/// A message up to its body: the mark, a length, and that many bytes. `None` closes a stream.
fn read_header(bytes: &mut impl Read, memory: u64) -> Result<Option<Vec<u8>>> {
    let mut length = MARK;
    // The oldest files have no mark.
    while length == MARK {
        bytes.read_exact(&mut length).context("it ends too soon")?;
    }
    let mut header = [MARK, length].concat();
    read_more(&mut header, bytes, u32::from_le_bytes(length).into(), memory)?;
    Ok((length != [0; 4]).then_some(header))
}

fn message(header: &[u8]) -> Result<arrow_ipc::Message<'_>> {
    root_as_message(header.get(8..).unwrap_or_default()).map_err(|_| anyhow!("a header is broken"))
}

/// A length is believed only as far as bytes arrive.
fn read_more(held: &mut Vec<u8>, bytes: &mut impl Read, length: u64, memory: u64) -> Result<()> {
    let wanted = length.min(memory);
    ensure!(bytes.take(wanted).read_to_end(held)? as u64 == wanted, "it ends too soon");
    ensure!(wanted == length, too_large("a batch of rows"));
    Ok(())
}

struct Batches {
    decoder: FileDecoder,
    exact: Vec<String>,
}

impl Batches {
    fn new(schema: arrow_ipc::Schema, options: &Options) -> Result<Self> {
        let schema = try_fb_to_schema(schema)?;
        let Projection { columns, exact } = Projection::new(schema.fields(), options);
        // Told the first version, the decoder takes any.
        let decoder = FileDecoder::new(schema.into(), MetadataVersion::V1).with_projection(columns);
        Ok(Self { decoder, exact })
    }

    /// Reads the body that follows `header`: a dictionary, or rows to write out.
    fn read(
        &mut self,
        header: Vec<u8>,
        bytes: &mut impl Read,
        memory: u64,
        out: &mut Out,
    ) -> Result<()> {
        let (message, mut whole) = (message(&header)?, header.clone());
        read_more(&mut whole, bytes, message.bodyLength() as u64, memory)?;
        let dictionary = message.header_as_dictionary_batch();
        let batch = dictionary.map_or(message.header_as_record_batch(), |words| words.data());
        let size = unpacked_size(batch.context("a batch is missing")?, &whole[header.len()..]);
        // No codec packs this tightly.
        ensure!(size >> 16 <= whole.len() as u64, "a length is wrong");
        ensure!(size + whole.len() as u64 <= memory, too_large("a batch of rows"));
        let block = Block::new(0, header.len() as i32, message.bodyLength());
        if dictionary.is_some() {
            self.decoder.read_dictionary(&block, &whole.into())?;
        } else if let Some(batch) = self.decoder.read_record_batch(&block, &whole.into())? {
            objects::write(batch, &self.exact, out)?;
        }
        Ok(())
    }
}

/// Each buffer of a compressed body opens with its size, or with -1 if it was left as it is.
fn unpacked_size(batch: arrow_ipc::RecordBatch, body: &[u8]) -> u64 {
    let buffers = batch.compression().and(batch.buffers()).into_iter().flatten();
    let sizes = buffers.filter(|buffer| buffer.length() > 0).filter_map(|buffer| {
        let size = body.get(buffer.offset() as usize..)?.first_chunk()?;
        u64::try_from(i64::from_le_bytes(*size)).ok()
    });
    sizes.fold(0, u64::saturating_add)
}
