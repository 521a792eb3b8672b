//! The binary formats, each through its usual crate. Their rows become lines of text, so that one
//! reader knows what a row means, and holds it to its limits.

mod arrow;
mod decoder;
mod objects;
mod parquet;
mod projection;
mod workbook;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use anyhow::{Context, Result};
use flate2::bufread::GzDecoder;

use super::kind::Format;
use super::{Bytes, Form, Stream, Streams, only};
use crate::input::Options;
use decoder::{Out, too_large, unsupported};

pub enum Opened {
    /// What a compressed file holds, which may be in any format.
    Unpacked(Bytes),
    Rows(Streams),
}

pub fn open(
    format: Format,
    what: &'static str,
    bytes: impl Read + Send + 'static,
    file: Option<File>,
    options: &Options,
) -> Result<Opened> {
    let memory = crate::memory::for_data(options.memory_limit).unwrap_or(usize::MAX) as u64;
    let (bytes, options) = (BufReader::new(bytes), options.clone());
    let objects = match format {
        Format::Gzip | Format::Zstd => {
            let unpacked = decoder::spawn(what, move |out| unpack(format, bytes, memory, out))?;
            return Ok(Opened::Unpacked(unpacked));
        }
        Format::Zip => {
            let sheets = workbook::sheets(seekable(bytes, file)?, &options, memory);
            return Ok(Opened::Rows(sheets.map_err(|error| decoder::blame(what, error))?));
        }
        Format::Parquet => {
            let file = seekable(bytes, file)?;
            decoder::spawn(what, move |out| parquet::read(file, &options, memory, out))?
        }
        Format::ArrowFile => {
            let file = seekable(bytes, file)?;
            decoder::spawn(what, move |out| arrow::file(file, &options, memory, out))?
        }
        Format::ArrowStream => {
            decoder::spawn(what, move |out| arrow::stream(bytes, &options, memory, out))?
        }
    };
    Ok(Opened::Rows(only(Stream::new(objects, Form::Objects))))
}

/// The file itself, or a nameless copy of what comes through a pipe.
fn seekable(mut bytes: impl Read, file: Option<File>) -> Result<File> {
    if let Some(file) = file {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()
        .context("no temporary copy could be made; name the file with --input")?;
    io::copy(&mut bytes, &mut copy)?;
    Ok(copy)
}

/// Files may have been joined end to end, and padded with zeros.
fn unpack(format: Format, mut bytes: impl BufRead, memory: u64, out: &mut Out) -> Result<()> {
    let mut block = vec![0; 32 << 10];
    while has_more_after_zeros(&mut bytes)? {
        let mut member: Box<dyn Read> = match format {
            Format::Gzip => Box::new(GzDecoder::new(&mut bytes)),
            _ => {
                let mut frame = zstd::Decoder::with_buffer(&mut bytes)?.single_frame();
                frame.window_log_max(memory.max(1).ilog2().clamp(27, 31))?;
                Box::new(frame)
            }
        };
        loop {
            match member.read(&mut block) {
                Ok(0) => break,
                Ok(count) => out.write_all(&block[..count]).and_then(|()| out.flush())?,
                Err(error) if error.to_string().contains("too much memory") => {
                    return Err(too_large("its window"));
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
    Ok(())
}

fn has_more_after_zeros(bytes: &mut impl BufRead) -> io::Result<bool> {
    while bytes.fill_buf()?.first() == Some(&0) {
        bytes.consume(1);
    }
    Ok(!bytes.fill_buf()?.is_empty())
}

/// Of files that were joined, only the last one's index is found, and it points into the first.
/// Their seam then lies within as many bytes as that index leaves unused.
fn refuse_joined(mut file: &File, seam: &[u8], unused: u64) -> Result<()> {
    file.rewind()?;
    let mut recent = vec![0; seam.len()];
    for byte in BufReader::new(file.take(unused.saturating_add(seam.len() as u64))).bytes() {
        recent.remove(0);
        recent.push(byte?);
        if recent == seam {
            return Err(unsupported(
                "it is several files joined end to end; name them all instead, as in --input part-*",
            ));
        }
    }
    Ok(())
}
