//! Reads a file of puzzles that a command must remember, within the memory limit.

use std::path::Path;

use anyhow::{Context, Result};
use numgame::{Error, Stop};

use crate::cli::input::{Options, Rows, Source};
use crate::cli::{batch, session};

/// Gives `remember` some rows at a time. It returns how many bytes it holds by then.
pub fn read(
    path: &Path,
    options: Options,
    mut remember: impl FnMut(Rows) -> Result<usize>,
) -> Result<()> {
    let memory = options.memory() as usize;
    let (mut source, mut progress) =
        (Source::new(&[path.into()], options), batch::Progress::default());
    while let Some(piece) = session::idly(|| source.next_piece(16 << 10))? {
        progress.add(&piece, &source);
        for rows in piece.read() {
            let is_full = remember(rows)? > memory;
            let stop = session::is_interrupted().then_some(Stop::Interrupt);
            if let Some(stop) = stop.or(is_full.then_some(Stop::Memory)) {
                return Err(Error::Stopped(stop))
                    .context(format!("the rest of {} was not read", path.display()));
            }
        }
    }
    source.finish()
}
