//! The pieces that are being worked on, whose output is written in order.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, RwLock};

use crate::exit::{self, Status};
use crate::lock::lock;
use crate::{output, session, terminal};

const MOST_PIECES_AHEAD: usize = 16;

/// What a piece's rows have produced.
#[derive(Default)]
pub struct Output {
    pub text: Vec<u8>,
    /// The place and the cause of each bad row.
    pub errors: Vec<(String, String)>,
    /// Anything else for stderr.
    pub messages: String,
    pub status: Status,
}

impl Output {
    /// Whether so much is held that it should be written before more is made.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.text.len() + self.messages.len() > 1 << 20
    }

    /// If the text cannot be written, the run is over.
    pub(super) fn write(&mut self) {
        self.errors.drain(..).for_each(|(place, cause)| terminal::complain_of_row(place, &cause));
        if !self.messages.is_empty() {
            terminal::write_stderr(&std::mem::take(&mut self.messages));
        }
        if let Err(error) = output::print(&mut self.text) {
            exit::finish(Err(error));
        }
    }

    fn take_from(&mut self, later: &mut Self) {
        if self.text.is_empty() {
            std::mem::swap(&mut self.text, &mut later.text);
        }
        self.text.append(&mut later.text);
        self.errors.append(&mut later.errors);
        self.messages.push_str(&std::mem::take(&mut later.messages));
        self.status = self.status.max(later.status);
    }
}

#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    moved: Condvar,
    /// Shared by the threads that are searching, or held by one that needs all of the memory.
    pub memory: RwLock<()>,
    has_company: AtomicBool,
}

#[derive(Default)]
struct State {
    /// The number of the oldest piece that is not fully written.
    head: usize,
    /// That piece and those after it, and whether each is done.
    pending: VecDeque<(Output, bool)>,
    status: Status,
}

impl Queue {
    pub fn status(&self) -> Status {
        lock(&self.state).status
    }

    pub fn expect_company(&self) {
        self.has_company.store(true, Relaxed);
    }

    pub fn has_company(&self) -> bool {
        self.has_company.load(Relaxed)
    }

    pub fn wait_for_room(&self) {
        drop(self.wait(|state| state.pending.len() < MOST_PIECES_AHEAD));
    }

    /// Reports why a file could not be read, after all the rows before that.
    pub fn fail(&self, error: &anyhow::Error) {
        let mut state = self.wait(|state| state.pending.is_empty());
        state.status = state.status.max(exit::report(error));
    }

    /// Gives the next piece its number.
    pub fn enrol(&self) -> usize {
        let mut state = lock(&self.state);
        session::set_idle(false);
        state.pending.push_back(Default::default());
        state.head + state.pending.len() - 1
    }

    /// Adds to a piece's output, and writes all that no unfinished piece stands before. A piece that
    /// holds much, and has more to come, waits for its turn.
    pub fn accept(&self, number: usize, output: &mut Output, is_done: bool) {
        let state = &mut *self.wait(|state| {
            let held = &state.pending[number - state.head].0;
            is_done || state.head == number || !(output.is_large() || held.is_large())
        });
        let piece = &mut state.pending[number - state.head];
        piece.0.take_from(output);
        piece.1 = is_done;
        while let Some((oldest, is_done)) = state.pending.front_mut() {
            oldest.write();
            state.status = state.status.max(oldest.status);
            if !*is_done {
                break;
            }
            state.pending.pop_front();
            state.head += 1;
        }
        session::set_idle(state.pending.is_empty());
        state.end_if_interrupted();
        self.moved.notify_all();
    }

    pub fn end_if_interrupted(&self) {
        lock(&self.state).end_if_interrupted();
    }

    fn wait(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        self.moved
            .wait_while(lock(&self.state), |state| !is_ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Another thread may be waiting for input that never comes, so this does not return to it.
    fn end_if_interrupted(&self) {
        if session::is_interrupted() && self.pending.is_empty() {
            terminal::note("interrupted; any later rows were not read");
            exit::finish(Ok(self.status.max(Status::Stopped)));
        }
    }
}
