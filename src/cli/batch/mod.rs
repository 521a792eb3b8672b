//! Runs a batch on every thread, in order and in bounded memory.
//!
//! The calling thread starts alone. Once there is more than one row at hand, it calls in workers and
//! only writes for them. Each worker takes the next piece of the input, puts a channel for its output
//! in the queue, and works on it. The writer drains those channels in turn. Both kinds are bounded,
//! so no worker runs far ahead of a slow piece.

mod outlet;

pub use outlet::Outlet;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

use crate::cli::input::{Piece, Source};
use crate::cli::{exit, session, terminal};
use outlet::Output;

/// Pieces are sized to take about this long: short enough to share out, long enough to be cheap.
const PIECE_TIME: Duration = Duration::from_millis(2);
const MOST_ROWS: usize = 1024;
const MOST_PIECES_AHEAD: usize = 16;
const MOST_FLUSHES_AHEAD: usize = 8;

/// A piece's output as it comes, or why a file could not be read.
type Turn = Result<Receiver<Output>>;

struct Batch<'a> {
    work: &'a (dyn Fn(&Piece, Outlet) + Sync),
    feed: Mutex<Feed<'a>>,
}

struct Feed<'a> {
    source: &'a mut Source,
    /// A piece that was read ahead.
    first: Option<Piece>,
    pieces: usize,
    progress: Progress,
}

/// How far a batch has come.
#[derive(Default)]
pub struct Progress {
    rows: u64,
    started: Option<Instant>,
}

impl Progress {
    /// Counts a piece that `source` has given, and moves the bar.
    pub fn add(&mut self, piece: &Piece, source: &Source) {
        let (started, done) = (*self.started.get_or_insert_with(Instant::now), source.done());
        if self.rows > 100 && done.is_none_or(|done| done < 1.0) {
            terminal::show_batch(self.rows, done, started);
        }
        self.rows += piece.frames.all.len() as u64;
    }
}

/// Runs `work` on every piece, from `first` on.
pub fn run(
    source: &mut Source,
    first: Piece,
    threads: Option<usize>,
    work: &(dyn Fn(&Piece, Outlet) + Sync),
) {
    let feed =
        Mutex::new(Feed { source, first: Some(first), pieces: 0, progress: Progress::default() });
    let batch = Batch { work, feed };
    let mut most = 1;
    while !batch.feed.lock().source.has_more() {
        if batch.take_piece(&mut most, None).is_none() {
            return;
        }
    }
    keep_freed_memory();
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    if threads > 1 {
        batch.share_among(threads);
    }
    // All is left if there were no workers, or none could be started.
    batch.take_pieces(None);
}

impl Batch<'_> {
    fn share_among(&self, threads: usize) {
        let (turns, queue) = mpsc::sync_channel(MOST_PIECES_AHEAD);
        thread::scope(|scope| {
            for turns in vec![turns; threads] {
                let worker = move || self.take_pieces(Some(&turns));
                drop(thread::Builder::new().spawn_scoped(scope, worker));
            }
            while let Ok(turn) = queue.try_recv().or_else(|_| session::idly(|| queue.recv())) {
                match turn {
                    Ok(outputs) => outputs.iter().for_each(|mut output| output.write()),
                    Err(error) => exit::report(&error),
                }
            }
        });
    }

    fn take_pieces(&self, turns: Option<&SyncSender<Turn>>) {
        let mut most = 1;
        while self.take_piece(&mut most, turns).is_some() {}
    }

    /// Works on up to `most` rows, and sets that for the next piece. With no `turns` to wait for,
    /// it writes its own output. `None` at the end.
    fn take_piece(&self, most: &mut usize, turns: Option<&SyncSender<Turn>>) -> Option<()> {
        let mut feed = self.feed.lock();
        let mut read =
            || feed.first.take().map(Ok).or_else(|| feed.source.next_piece(*most).transpose());
        let next = match turns {
            None => session::idly(read),
            Some(_) if session::is_interrupted() => None,
            Some(_) => read(),
        };
        let piece = match (next?, turns) {
            (Ok(piece), _) => piece,
            (Err(error), Some(turns)) => return turns.send(Err(error)).ok(),
            (Err(error), None) => {
                exit::report(&error);
                return Some(());
            }
        };
        let sender = turns.and_then(|turns| {
            let (sender, outputs) = mpsc::sync_channel(MOST_FLUSHES_AHEAD);
            turns.send(Ok(outputs)).ok().and(Some(sender))
        });
        let Feed { source, pieces, progress, .. } = &mut *feed;
        progress.add(&piece, source);
        let number = std::mem::replace(pieces, *pieces + 1);
        drop(feed);

        let started = Instant::now();
        (self.work)(&piece, Outlet::new(number, sender));
        let fitting =
            piece.frames.all.len() as f64 * PIECE_TIME.div_duration_f64(started.elapsed());
        *most = (fitting as usize).clamp(1, MOST_ROWS.min(4 * *most));
        Some(())
    }
}

/// glibc hands memory back to the system after every piece, and faults it in again for the next,
/// until it has seen a larger block freed. This block is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
