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
use crate::session::{self, lock};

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

    /// Whether so much is held that it should be written before more is made.
    pub fn is_large(&self) -> bool {
        self.text.len() > 1 << 20
    }

    fn take_from(&mut self, later: &mut Self) {
        if self.text.is_empty() {
            std::mem::swap(&mut self.text, &mut later.text);
        }
        self.text.append(&mut later.text);
        self.messages.push_str(&std::mem::take(&mut later.messages));
        self.raise(later.status);
    }

    pub fn write(&mut self) -> Result<()> {
        if !self.messages.is_empty() {
            terminal::write_stderr(&std::mem::take(&mut self.messages));
        }
        output::print(&mut self.text)
    }
}

/// Takes what a piece has produced so far, to be written as soon as all before it is.
pub type HandIn<'a> = &'a dyn Fn(&mut Output);

struct Batch<'a, W> {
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
    /// That piece and those after it.
    pending: VecDeque<Pending>,
    rows_per_piece: usize,
    rows: u64,
    status: Status,
}

#[derive(Default)]
struct Pending {
    output: Output,
    is_done: bool,
}

impl Drain {
    fn holds_much(&self, number: usize, more: &Output) -> bool {
        more.is_large() || self.pending[number - self.head].output.is_large()
    }

    /// Adds to a piece's output, and writes all that no unfinished piece stands before.
    fn accept(&mut self, number: usize, output: &mut Output, is_done: bool) {
        let piece = &mut self.pending[number - self.head];
        piece.output.take_from(output);
        piece.is_done = is_done;
        while let Some(oldest) = self.pending.front_mut() {
            if let Err(error) = oldest.output.write() {
                exit::finish(Err(error));
            }
            self.status = self.status.max(oldest.output.status);
            if !oldest.is_done {
                break;
            }
            self.pending.pop_front();
            self.head += 1;
        }
    }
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
    W: Fn(&Rows, bool, &mut Output, HandIn) + Sync,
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
                let cores = || std::thread::available_parallelism().ok();
                for _ in 1..threads.or_else(cores).map_or(1, NonZero::get) {
                    // If a thread cannot be had, the others do its share.
                    let helper = std::thread::Builder::new();
                    drop(helper.spawn_scoped(scope, || batch.take_pieces(|| {})));
                }
            }
        });
    });
    lock(&batch.drain).status
}

impl<W: Fn(&Rows, bool, &mut Output, HandIn)> Batch<'_, W> {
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
        drain.pending.push_back(Pending::default());
        drain.head + drain.pending.len() - 1
    }

    fn work_on(&self, piece: &Piece, number: usize, done: Option<f64>) {
        let (started, mut output) = (Instant::now(), Output::default());
        output.text.reserve(8 * piece.len());
        let hand_in = |output: &mut Output| {
            let mut drain =
                self.wait(|drain| drain.head == number || !drain.holds_much(number, output));
            drain.accept(number, output, false);
        };
        (self.work)(&self.reader.read(piece), number == 0, &mut output, &hand_in);
        let mut drain = lock(&self.drain);
        let fitting = piece.len() as f64 * PIECE_TIME.div_duration_f64(started.elapsed());
        drain.rows_per_piece = (fitting as usize).clamp(1, MOST_ROWS.min(4 * drain.rows_per_piece));
        drain.rows += piece.len() as u64;
        drain.accept(number, &mut output, true);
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

/// glibc hands memory back to the system after every piece, and faults it in again for the next,
/// until it has seen a larger block freed. This block is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
