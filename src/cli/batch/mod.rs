//! Runs a batch on every thread, in order and in bounded memory.
//!
//! Each thread takes the next piece of the input and works on it. Its output is written as soon as
//! all before it is, and no thread runs far ahead of a slow piece. The calling thread starts alone,
//! and calls in the others only if there is more than one row.

mod outlet;
mod queue;

pub use outlet::Outlet;

use std::num::NonZero;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::exit::Status;
use crate::input::{Piece, Source};
use crate::lock::lock;
use crate::{session, terminal};
use queue::Queue;

/// Pieces are sized to take about this long: short enough to share out, long enough to be cheap.
const PIECE_TIME: Duration = Duration::from_millis(2);
const MOST_ROWS: usize = 1024;

type Work<'a> = &'a (dyn Fn(&Piece, &mut Outlet) + Sync);

struct Batch<'a> {
    work: Work<'a>,
    started: Instant,
    feed: Mutex<Feed<'a>>,
    queue: Queue,
}

struct Feed<'a> {
    source: &'a mut Source,
    /// A piece that was read ahead.
    first: Option<Piece>,
    rows: u64,
}

/// Runs `work` on every piece, from `first` on.
pub fn run(
    source: &mut Source,
    first: Piece,
    threads: Option<NonZero<usize>>,
    work: Work,
) -> Status {
    let batch = Batch {
        work,
        started: Instant::now(),
        feed: Mutex::new(Feed { source, first: Some(first), rows: 0 }),
        queue: Queue::default(),
    };
    std::thread::scope(|scope| {
        let mut is_alone = true;
        batch.take_pieces(&mut || {
            if std::mem::take(&mut is_alone) {
                keep_freed_memory();
                let cores = || std::thread::available_parallelism().ok();
                for _ in 1..threads.or_else(cores).map_or(1, NonZero::get) {
                    batch.queue.expect_company();
                    // If a thread cannot be had, the others do its share.
                    let helper = std::thread::Builder::new();
                    drop(helper.spawn_scoped(scope, || batch.take_pieces(&mut || {})));
                }
            }
        });
    });
    batch.queue.status()
}

impl Batch<'_> {
    fn take_pieces(&self, call_for_help: &mut dyn FnMut()) {
        let mut most = 1;
        loop {
            let mut feed = lock(&self.feed);
            self.queue.wait_for_room();
            if session::is_interrupted() {
                return self.queue.end_if_interrupted();
            }
            let next = match feed.first.take() {
                Some(first) => Ok(Some(first)),
                None => feed.source.next_piece(most),
            };
            let piece = match next {
                Ok(Some(piece)) => piece,
                Ok(None) => return,
                Err(error) => {
                    self.queue.fail(&error);
                    continue;
                }
            };
            let number = self.queue.enrol();
            let (rows, has_more, done) = (feed.rows, feed.source.has_more(), feed.source.done());
            feed.rows += piece.len() as u64;
            drop(feed);
            if has_more {
                call_for_help();
            }
            let started = Instant::now();
            let mut outlet = Outlet::in_queue(&self.queue, number);
            (self.work)(&piece, &mut outlet);
            let fitting = piece.len() as f64 * PIECE_TIME.div_duration_f64(started.elapsed());
            most = (fitting as usize).clamp(1, MOST_ROWS.min(4 * most));
            outlet.close();
            if terminal::shows_progress() && done.is_none_or(|done| done < 1.0) && rows > 100 {
                terminal::show_batch(rows, done, self.started.elapsed());
            }
        }
    }
}

/// glibc hands memory back to the system after every piece, and faults it in again for the next,
/// until it has seen a larger block freed. This block is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
