//! Runs a batch on every thread, in order and in bounded memory.
//!
//! Each thread takes the next piece of the input, works on it, and hands in its output, which is
//! written as soon as all before it is. No thread runs far ahead of a slow piece. The calling thread
//! starts alone, and calls in the others only if there is more than one row.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::exit::{self, Status};
use crate::input::{Piece, Reader, Rows, Source};
use crate::output::{self, terminal};
use crate::session;

/// Pieces are sized to take about this long: short enough to share out, long enough to be cheap.
const PIECE_TIME: Duration = Duration::from_millis(2);
const MOST_ROWS: usize = 1024;
const MOST_PIECES_AHEAD: usize = 16;

/// What a piece's rows have produced.
#[derive(Default)]
pub struct Output {
    pub text: Vec<u8>,
    /// For stderr.
    pub messages: String,
    pub status: Status,
}

impl Output {
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn write(&mut self) -> Result<()> {
        if !self.messages.is_empty() {
            terminal::write_stderr(&std::mem::take(&mut self.messages));
        }
        output::print(&mut self.text)
    }
}

/// Lets a piece that takes long hand in what it has so far.
pub type Checkpoint<'a> = &'a mut dyn FnMut(&mut Output);

pub struct Batch<'a, W> {
    reader: &'a Reader,
    work: W,
    started: Instant,
    feed: Mutex<Feed>,
    drain: Mutex<Drain>,
    progressed: Condvar,
}

struct Feed {
    source: Source,
    /// A piece that was read ahead.
    first: Option<Piece>,
}

struct Drain {
    /// The number of the oldest piece that is not fully written.
    head: usize,
    /// For that piece and those after it: the output, once the piece is done.
    pending: VecDeque<Option<Output>>,
    rows_per_piece: usize,
    rows: u64,
    status: Status,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on every piece, from `first` on. It is told whether its rows open the batch.
pub fn run<W>(
    source: Source,
    first: Piece,
    reader: &Reader,
    threads: Option<NonZero<usize>>,
    work: W,
) -> Status
where
    W: Fn(&Rows, bool, &mut Output, Checkpoint) + Sync,
{
    keep_freed_memory();
    let batch = Batch {
        reader,
        work,
        started: Instant::now(),
        feed: Mutex::new(Feed {
            source,
            first: Some(first),
        }),
        drain: Mutex::new(Drain {
            head: 0,
            pending: VecDeque::new(),
            rows_per_piece: 1,
            rows: 0,
            status: Status::Answered,
        }),
        progressed: Condvar::new(),
    };
    std::thread::scope(|scope| {
        let mut is_alone = true;
        batch.take_pieces(|| {
            if std::mem::take(&mut is_alone) {
                let threads = threads
                    .or_else(|| std::thread::available_parallelism().ok())
                    .map_or(1, NonZero::get);
                // If a thread cannot be had, the others do its share.
                (1..threads).for_each(|_| {
                    drop(
                        std::thread::Builder::new()
                            .spawn_scoped(scope, || batch.take_pieces(|| {})),
                    )
                });
            }
        });
    });
    lock(&batch.drain).status
}

impl<W: Fn(&Rows, bool, &mut Output, Checkpoint)> Batch<'_, W> {
    fn take_pieces(&self, mut call_for_help: impl FnMut()) {
        loop {
            let mut feed = lock(&self.feed);
            let most = self
                .wait(|drain| drain.pending.len() < MOST_PIECES_AHEAD)
                .rows_per_piece;
            let piece = match feed.first.take() {
                _ if session::is_interrupted() => {
                    return self.end_if_interrupted(&lock(&self.drain));
                }
                Some(first) => first,
                None => match feed.source.next_piece(most) {
                    Ok(Some(piece)) => piece,
                    Ok(None) => return,
                    Err(error) => {
                        drop(self.wait(|drain| drain.pending.is_empty()));
                        exit::finish(Err(error))
                    }
                },
            };
            let number = self.enrol();
            let (has_more, done) = (feed.source.has_more(), feed.source.done());
            drop(feed);
            if has_more {
                call_for_help();
            }
            self.work_on(&piece, number, done);
        }
    }

    fn enrol(&self) -> usize {
        let mut drain = lock(&self.drain);
        session::set_idle(false);
        drain.pending.push_back(None);
        drain.head + drain.pending.len() - 1
    }

    fn work_on(&self, piece: &Piece, number: usize, done: Option<f64>) {
        let (started, mut output) = (Instant::now(), Output::default());
        let mut written = started;
        output.text.reserve(8 * piece.len());
        (self.work)(
            &self.reader.read(piece),
            number == 0,
            &mut output,
            &mut |output| {
                let is_large = output.text.len() > 1 << 20;
                if is_large || written.elapsed() > 50 * PIECE_TIME {
                    let drain = self.wait(|drain| drain.head == number || !is_large);
                    if drain.head == number {
                        write(output);
                    }
                    written = Instant::now();
                }
            },
        );
        let mut drain = lock(&self.drain);
        let fitting = piece.len() as f64 * PIECE_TIME.div_duration_f64(started.elapsed());
        drain.rows_per_piece = (fitting as usize).clamp(1, MOST_ROWS.min(4 * drain.rows_per_piece));
        drain.rows += piece.len() as u64;
        let place = number - drain.head;
        drain.pending[place] = Some(output);
        while let Some(mut output) = drain.pending.front_mut().and_then(Option::take) {
            write(&mut output);
            drain.pending.pop_front();
            drain.head += 1;
            drain.status = drain.status.max(output.status);
        }
        session::set_idle(drain.pending.is_empty());
        self.end_if_interrupted(&drain);
        self.progressed.notify_all();
        if terminal::shows_progress() && done.is_none_or(|done| done < 1.0) && drain.rows > 100 {
            terminal::show_batch(drain.rows, done, self.started.elapsed());
        }
    }

    fn wait(&self, is_ready: impl Fn(&Drain) -> bool) -> MutexGuard<'_, Drain> {
        self.progressed
            .wait_while(lock(&self.drain), |drain| !is_ready(drain))
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Another thread may be waiting for input that never comes, so this does not return to it.
    fn end_if_interrupted(&self, drain: &Drain) {
        if session::is_interrupted() && drain.pending.is_empty() {
            terminal::note("interrupted; any later rows were not read");
            exit::finish(Ok(drain.status.max(Status::Stopped)));
        }
    }
}

fn write(output: &mut Output) {
    if let Err(error) = output.write() {
        exit::finish(Err(error));
    }
}

/// glibc hands memory back to the system after every piece, and faults it in again for the next,
/// until it has seen a larger block freed. This block is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
