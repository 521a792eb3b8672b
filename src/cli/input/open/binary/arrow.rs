//! Reads Arrow files and streams a message at a time, so that each is weighed before it is decoded.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use arrow_ipc::convert::try_fb_to_schema;
use arrow_ipc::reader::{FileDecoder, read_footer_length};
use arrow_ipc::{Block, MetadataVersion, RecordBatch, Schema, root_as_footer, root_as_message};

use super::{Decoder, has_more_after_zeros, refuse_joined, too_large};

const MARK: [u8; 4] = [0xff; 4];

pub fn file(mut file: File, decoder: &mut Decoder) -> Result<()> {
    let mut messages = Messages { decoder, batches: None };
    let index = messages.read_index(&file).unwrap_or_default();
    let Ok(index) = root_as_footer(&index) else {
        // What follows the six bytes of `ARROW1` is a stream, with the rows before the cut.
        file.seek(SeekFrom::Start(6))?;
        stream(file, decoder)?;
        bail!("its index is lost");
    };
    let blocks =
        Vec::from_iter(index.dictionaries().into_iter().chain(index.recordBatches()).flatten());
    refuse_joined(&file, b"ARROW1ARROW1", blocks.iter().map(|block| block.bodyLength()).sum())?;
    messages.start(index.schema().context("it has no schema")?)?;
    for block in blocks {
        file.seek(SeekFrom::Start(block.offset() as u64))?;
        ensure!(messages.read(&mut file)?, "a batch is missing");
    }
    Ok(())
}

/// Streams may have been joined end to end. Each closes with a mark, so one that lacks it was cut.
pub fn stream(bytes: impl Read, decoder: &mut Decoder) -> Result<()> {
    let bytes = &mut BufReader::new(bytes);
    let mut messages = Messages { decoder, batches: None };
    while has_more_after_zeros(bytes)? {
        while messages.read(bytes)? {}
    }
    Ok(())
}

struct Messages<'d> {
    decoder: &'d mut Decoder,
    /// `None` until there is a schema.
    batches: Option<FileDecoder>,
}

impl Messages<'_> {
    fn start(&mut self, schema: Schema) -> Result<()> {
        let schema = try_fb_to_schema(schema)?;
        let columns = self.decoder.needed_columns(schema.fields());
        // Told the first version, it takes any.
        let batches = FileDecoder::new(schema.into(), MetadataVersion::V1);
        self.batches = Some(batches.with_projection(columns));
        Ok(())
    }

    /// Reads a schema, a dictionary, or rows to write out. False for the mark that closes a stream.
    ///
    /// A message is the mark, a length, a header of that length, and a body.
    fn read(&mut self, bytes: &mut impl Read) -> Result<bool> {
        let mut length = MARK;
        // The oldest files have no mark.
        while length == MARK {
            bytes.read_exact(&mut length).context("it ends too soon")?;
        }
        let header = self.append(Vec::new(), bytes, u32::from_le_bytes(length).into())?;
        if header.is_empty() {
            return Ok(false);
        }
        let message = root_as_message(&header).ok().context("a header is broken")?;
        if let Some(schema) = message.header_as_schema() {
            return self.start(schema).map(|()| true);
        }
        let opening = [&MARK[..], &length, &header].concat();
        let body_start = opening.len();
        let whole = self.append(opening, bytes, message.bodyLength() as u64)?;
        let dictionary = message.header_as_dictionary_batch();
        let batch = dictionary.map_or(message.header_as_record_batch(), |words| words.data());
        let size = unpacked_size(batch.context("a batch is missing")?, &whole[body_start..]);
        // No codec packs this tightly.
        ensure!(size >> 16 <= whole.len() as u64, "a length is wrong");
        ensure!(size + whole.len() as u64 <= self.decoder.memory, too_large("a batch of rows"));
        let block = Block::new(0, body_start as i32, message.bodyLength());
        let batches = self.batches.as_mut().context("it has no schema")?;
        if dictionary.is_some() {
            batches.read_dictionary(&block, &whole.into())?;
        } else if let Some(batch) = batches.read_record_batch(&block, &whole.into())? {
            self.decoder.write(&batch)?;
        }
        Ok(true)
    }

    fn read_index(&self, mut file: &File) -> Result<Vec<u8>> {
        let mut tail = [0; 10];
        file.seek(SeekFrom::End(-10))?;
        file.read_exact(&mut tail)?;
        let length = read_footer_length(tail)?;
        file.seek_relative(-10 - length as i64)?;
        self.append(Vec::new(), &mut file, length as u64)
    }

    /// A length is believed only as far as bytes arrive.
    fn append(&self, mut held: Vec<u8>, bytes: &mut impl Read, length: u64) -> Result<Vec<u8>> {
        let wanted = length.min(self.decoder.memory);
        ensure!(bytes.take(wanted).read_to_end(&mut held)? as u64 == wanted, "it ends too soon");
        ensure!(wanted == length, too_large("a batch of rows"));
        Ok(held)
    }
}

/// Each buffer of a compressed body opens with its size, or with -1 if it was left as it is.
fn unpacked_size(batch: RecordBatch, body: &[u8]) -> u64 {
    let buffers = batch.compression().and(batch.buffers()).into_iter().flatten();
    let sizes = buffers.filter(|buffer| buffer.length() > 0).filter_map(|buffer| {
        let size = body.get(buffer.offset() as usize..)?.first_chunk()?;
        u64::try_from(i64::from_le_bytes(*size)).ok()
    });
    sizes.fold(0, u64::saturating_add)
}
