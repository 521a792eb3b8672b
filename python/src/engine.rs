//! Runs the library so that the interpreter stays alive: other threads go on, signals arrive, and a
//! forked child starts afresh.
//!
//! Python handles a signal only when its main thread asks. So a long call works on a thread of its
//! own, while the caller waits and asks. Most calls end before a thread could start, so each first
//! gets a brief try on the calling thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, panic, thread};

use numgame::{Error, Limits, Rules, Solver, Stop};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList};

use crate::errors::{in_place, raise};
use crate::results::{Record, untracked};

const BRIEF_TRY: Duration = Duration::from_millis(2);
const ASK_FOR_SIGNALS_EVERY: Duration = Duration::from_millis(20);
/// The rows of a batch that are read, worked on and handed back at a time.
pub const PIECE: usize = 8192;
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// How many forks lie between the import and this process. It is cheaper to ask than the process id.
static FORKS: AtomicU32 = AtomicU32::new(0);

pub fn count_forks(module: &Bound<PyModule>) -> PyResult<()> {
    #[pyfunction]
    fn forked() {
        FORKS.fetch_add(1, Relaxed);
    }

    let py = module.py();
    if cfg!(unix) {
        let hook = [("after_in_child", wrap_pyfunction!(forked, module)?)].into_py_dict(py)?;
        py.import("os")?.call_method("register_at_fork", (), Some(&hook))?;
    }
    Ok(())
}

/// Runs `work` on the calling thread, whose own stack may be too small for a deeply nested reply.
#[inline]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_BYTES / 8, STACK_BYTES, work)
}

pub struct Engine {
    limits: Limits,
    /// Locked only under the GIL, so never during a fork.
    solvers: Mutex<Arc<Solvers>>,
}

/// Their threads and locks belong to one process.
pub struct Solvers {
    forks: u32,
    pub brief: Solver,
    patient: Solver,
}

impl Solvers {
    fn new(rules: &Rules, limits: &Limits) -> PyResult<Arc<Self>> {
        let solver = |limits| Ok::<_, Error>(Solver::new(rules.clone())?.with_limits(limits));
        let mut brief = limits.clone();
        brief.time = Some(limits.time.map_or(BRIEF_TRY, |time| time.min(BRIEF_TRY)));
        brief.threads = 1;
        Ok(Arc::new(Self {
            forks: FORKS.load(Relaxed),
            brief: solver(brief).map_err(raise)?,
            patient: solver(limits.clone()).map_err(raise)?,
        }))
    }
}

impl Engine {
    pub fn new(rules: &Rules, limits: Limits) -> PyResult<Self> {
        let solvers = Solvers::new(rules, &limits)?.into();
        Ok(Self { limits, solvers })
    }

    /// The solvers of this process.
    pub fn solvers(&self, _gil: Python) -> PyResult<Arc<Solvers>> {
        let mut solvers = self.solvers.lock().unwrap_or_else(PoisonError::into_inner);
        if solvers.forks != FORKS.load(Relaxed) {
            let fresh = Solvers::new(solvers.patient.rules(), &self.limits)?;
            // Dropping the parent's pool would signal threads that this process does not have.
            mem::forget(mem::replace(&mut *solvers, fresh));
        }
        Ok(solvers.clone())
    }

    /// Gives `work` a brief try on this thread, and if a limit ends that, all the time that it may
    /// have. Beside its result, it says whether a limit cut that short.
    pub fn briefly_first<T: Send>(
        &self,
        py: Python,
        work: impl Fn(&Solver) -> Result<(T, bool), Error> + Sync,
    ) -> PyResult<T> {
        let solvers = self.solvers(py)?;
        let done = match py.detach(|| with_stack(|| work(&solvers.brief))) {
            Ok((_, true)) | Err(Error::Stopped(_)) => {
                self.patiently(py, |solver, _| work(&solver))?
            }
            done => done,
        };
        done.map(|(result, _)| result).map_err(raise)
    }

    /// Runs `work` without the GIL. A signal handler's exception sets its flag, and is raised.
    pub fn patiently<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(Solver, &Arc<AtomicBool>) -> T + Send,
    ) -> PyResult<T> {
        let interrupt = Arc::new(AtomicBool::new(false));
        let solver = self.solvers(py)?.patient.with_interrupt(interrupt.clone());
        let (running, ended) = mpsc::channel::<()>();
        let work = || {
            let _running = running;
            work(solver, &interrupt)
        };
        let interrupt = &interrupt;
        py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK_BYTES);
                let worker = worker.spawn_scoped(scope, work)?;
                let mut signal = Ok(());
                while signal.is_ok()
                    && ended.recv_timeout(ASK_FOR_SIGNALS_EVERY) == Err(RecvTimeoutError::Timeout)
                {
                    signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                }
                interrupt.store(true, Relaxed);
                let done = worker.join().unwrap_or_else(|it| panic::resume_unwind(it));
                signal.map(|()| done)
            })
        })
    }

    /// The list of what `work` makes of `rows`, on every thread. An error names its row.
    ///
    /// `work` may stop early if its flag is set. A row that ran out of memory is run
    /// again alone, so that the number of threads changes no result.
    pub fn batch<'py, Row: Sync, T: Record>(
        &self,
        py: Python<'py>,
        rows: impl Iterator<Item = PyResult<Row>>,
        work: impl Fn(&Solver, &[Row], &Arc<AtomicBool>) -> Vec<Result<Outcome<T>, Error>> + Sync,
    ) -> PyResult<Bound<'py, PyList>> {
        let in_row = |row: usize, error| in_place(py, format_args!("row {row}"), error);
        let mut rows = (0..).zip(rows).map(|(at, row)| row.map_err(|error| in_row(at, error)));
        let (results, mut piece) = (PyList::empty(py), Vec::new());
        loop {
            piece.clear();
            for row in rows.by_ref().take(PIECE) {
                piece.push(row?);
            }
            let done = self.patiently(py, |solver, interrupt| {
                let mut done = solver.in_parallel(&piece, |rows| work(&solver, rows, interrupt));
                for (outcome, row) in done.iter_mut().zip(piece.chunks(1)) {
                    if matches!(outcome, Ok(Outcome { stop: Some(Stop::Memory), .. }))
                        && let Some(alone) = work(&solver, row, interrupt).pop()
                    {
                        *outcome = alone;
                    }
                }
                done
            })?;
            for outcome in done {
                let outcome = outcome.map_err(|error| in_row(results.len(), raise(error)))?;
                results.append(untracked(outcome.result, py)?)?;
            }
            py.check_signals()?;
            if piece.len() < PIECE {
                return Ok(results);
            }
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let solvers = self.solvers.get_mut().unwrap_or_else(PoisonError::into_inner);
        if solvers.forks != FORKS.load(Relaxed) {
            mem::forget(solvers.clone());
        }
    }
}

/// A result, and the limit that cut it short, if any did.
pub struct Outcome<T> {
    pub result: T,
    pub stop: Option<Stop>,
}
