//! The binary formats, each through its usual crate. Their rows become lines of text, so that one
//! reader knows what a row means, and holds it to its limits.

mod arrow;
mod decoder;
mod objects;
mod parquet;
mod workbook;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};

use anyhow::{Context, Result, ensure};
use flate2::bufread::GzDecoder;

use super::{Bytes, Kind, Options};
pub use workbook::sheets;

use decoder::{Decoder, too_large, unsupported};

/// What an archive holds, or the rows of Parquet or Arrow as JSON Lines.
pub fn text(
    kind: Kind,
    name: &'static str,
    bytes: Bytes,
    file: Option<File>,
    options: &Options,
) -> Result<Bytes> {
    decoder::spawn(name, options, move |decoder| match kind {
        Kind::Parquet => parquet::read(seekable(bytes, file)?, decoder),
        Kind::ArrowFile => arrow::file(seekable(bytes, file)?, decoder),
        Kind::ArrowStream => arrow::stream(bytes, decoder),
        _ => unpack(kind, bytes, decoder),
    })
}

/// The file itself, or a nameless copy of what comes through a pipe.
fn seekable(mut bytes: Bytes, file: Option<File>) -> Result<File> {
    if let Some(file) = file {
        return Ok(file);
    }
    let mut copy = tempfile::tempfile()
        .context(unsupported("no temporary copy could be made; name the file with --input"))?;
    io::copy(&mut bytes, &mut copy)?;
    Ok(copy)
}

/// Archives may have been joined end to end, and padded with zeros.
fn unpack(kind: Kind, bytes: Bytes, decoder: &mut Decoder) -> Result<()> {
    let bytes = &mut BufReader::new(bytes);
    while has_more_after_zeros(bytes)? {
        if let Kind::Gzip = kind {
            io::copy(&mut GzDecoder::new(&mut *bytes), &mut decoder.out)?;
            continue;
        }
        let mut frame = zstd::Decoder::with_buffer(&mut *bytes)?.single_frame();
        frame.window_log_max(decoder.memory.max(1).ilog2().clamp(27, 31))?;
        if let Err(error) = io::copy(&mut frame, &mut decoder.out) {
            ensure!(!error.to_string().contains("too much memory"), too_large("its window"));
            return Err(error.into());
        }
    }
    Ok(())
}

fn has_more_after_zeros(bytes: &mut impl BufRead) -> Result<bool> {
    while bytes.fill_buf()?.starts_with(&[0]) {
        bytes.consume(1);
    }
    Ok(!bytes.fill_buf()?.is_empty())
}

/// Of files that were joined, only the last one's index is found, and it points into the first.
/// Their seam then lies within as many bytes as that index leaves unused.
fn refuse_joined(mut file: &File, seam: &[u8], used: i64) -> Result<()> {
    file.rewind()?;
    let unused = file.metadata()?.len().saturating_sub(used as u64);
    let mut recent = vec![0; seam.len()];
    for byte in BufReader::new(file.take(unused + seam.len() as u64)).bytes() {
        recent.remove(0);
        recent.push(byte?);
        ensure!(
            recent != seam,
            unsupported(
                "it is several files joined end to end; name them all instead, as in --input part-*"
            )
        );
    }
    Ok(())
}
