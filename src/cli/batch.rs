//! Runs a batch on every thread, in order and in bounded memory.
//!
//! The calling thread starts alone. Once there is more than one row at hand, it calls in workers and
//! only writes for them. Each worker takes the next piece of the input, puts a channel for its output
//! in the queue, and works on it. The writer drains those channels in turn. Both kinds are bounded,
//! so no worker runs far ahead of a slow piece.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use numgame::{Error, Stop};
use parking_lot::Mutex;

use super::args::{Common, Options};
use super::input::{Piece, Rows, Source};
use super::output::{Format, Output, Records, Sink, with_origin};
use super::{exit, session};

/// Pieces are sized to take about this long: short enough to share out, long enough to be cheap.
const PIECE_TIME: Duration = Duration::from_millis(2);
const MOST_ROWS: usize = 1024;
const MOST_PIECES_AHEAD: usize = 16;
const MOST_FLUSHES_AHEAD: usize = 8;

/// A piece's output as it comes, or why a file could not be read.
type Turn = Result<Receiver<Output>>;

type Work<'a> = &'a (dyn Fn(Rows, &mut Sink) + Sync);

struct Batch<'a> {
    source: Mutex<Source>,
    records: Option<Arc<Records>>,
    work: Work<'a>,
}

/// Runs `work` on all the rows. Its records have these `columns`.
pub fn run(
    mut source: Source,
    common: &Common,
    columns: Vec<&'static str>,
    work: Work,
) -> Result<()> {
    while let Err(error) = session::idly(|| source.read_ahead()) {
        exit::report(&error);
    }
    let Some(part) = &source.part else { return Ok(()) };
    // The first row alone decides the columns of CSV, since the next may be long in coming.
    let records = {
        let first = source.ahead.iter().filter(|_| common.format == Format::Csv);
        let runs = Vec::from_iter(first.flat_map(Piece::read));
        let fields = runs.iter().flat_map(Rows::iter).next().map(|row| row.fields);
        let fields = fields.filter(|fields| !fields.is_empty()).unwrap_or(part.header());
        common.format.start(columns, &with_origin(&part.origin, fields), part.has_free_fields())
    };
    if source.ahead.is_none() {
        return Ok(());
    }
    let batch = Batch { source: source.into(), records, work };
    batch.run(common.limits.threads);
    batch.source.into_inner().finish()
}

/// Reads a file of puzzles that a command must remember, within the memory limit. `remember` gets
/// some rows at a time, and returns how many bytes it holds by then.
pub fn read_set(
    path: &Path,
    options: Options,
    mut remember: impl FnMut(Rows) -> Result<usize>,
) -> Result<()> {
    let memory = options.memory() as usize;
    let mut source = Source::new(&[path.into()], options);
    while let Some(piece) = session::idly(|| source.next_piece(16 << 10))? {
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

impl Batch<'_> {
    fn run(&self, threads: Option<usize>) {
        while !self.source.lock().has_more() {
            if self.take_piece(1, None).is_none() {
                return;
            }
        }
        keep_freed_memory();
        let threads =
            threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        if threads > 1 {
            self.share_among(threads);
        }
        // All is left if there were no workers, or none could be started.
        self.take_pieces(None);
    }

    fn share_among(&self, threads: usize) {
        // Under `ulimit -v` it allows for the threads, which must not count twice.
        LazyLock::force(&session::SPARE_MEMORY);
        let (turns, queue) = mpsc::sync_channel(MOST_PIECES_AHEAD);
        thread::scope(|scope| {
            for turns in vec![turns; threads] {
                let worker = move || self.take_pieces(Some(&turns));
                drop(thread::Builder::new().spawn_scoped(scope, worker));
            }
            while let Ok(turn) = queue.try_recv().or_else(|_| session::idly(|| queue.recv())) {
                match turn {
                    Ok(outputs) => outputs.iter().for_each(Output::write),
                    Err(error) => exit::report(&error),
                }
            }
        });
    }

    fn take_pieces(&self, turns: Option<&SyncSender<Turn>>) {
        let mut most = 1;
        while let Some(fitting) = self.take_piece(most, turns) {
            most = fitting.clamp(1, MOST_ROWS.min(4 * most));
        }
    }

    /// Works on up to `most` rows, and returns how many such would make a good piece; `None` at the
    /// end. With no `turns` to wait for, it writes its own output.
    fn take_piece(&self, most: usize, turns: Option<&SyncSender<Turn>>) -> Option<usize> {
        let mut source = self.source.lock();
        let next = match turns {
            None => session::idly(|| source.next_piece(most)),
            Some(_) if session::is_interrupted() => return None,
            Some(_) => source.next_piece(most),
        };
        let piece = match (next, turns) {
            (Ok(piece), _) => piece?,
            (Err(error), Some(turns)) => return turns.send(Err(error)).ok().and(Some(most)),
            (Err(error), None) => {
                exit::report(&error);
                return Some(most);
            }
        };
        let writer = turns.and_then(|turns| {
            let (writer, outputs) = mpsc::sync_channel(MOST_FLUSHES_AHEAD);
            turns.send(Ok(outputs)).ok().and(Some(writer))
        });
        drop(source);

        let started = Instant::now();
        let count = piece.frames.all.len();
        let mut sink =
            Sink::of_piece(self.records.clone(), &piece.part.origin, piece.start, writer);
        sink.reserve(count);
        for rows in piece.read() {
            (self.work)(rows, &mut sink);
        }
        Some((count as f64 * PIECE_TIME.div_duration_f64(started.elapsed())) as usize)
    }
}

/// glibc hands memory back to the system after every piece, and faults it in again for the next,
/// until it has seen a larger block freed. This block is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
