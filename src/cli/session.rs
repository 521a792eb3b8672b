//! Turns options into a solver, with its limits, its Ctrl-C and its progress bar.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use numgame::{Error, Limits, RuleOptions, Rules, Solver, Stop};
use signal_hook::consts::SIGINT;

use crate::args::{Common, LimitArgs};
use crate::exit::{self, Status};
use crate::input::Rows;
use crate::lock::lock;
use crate::{memory, terminal};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// While nothing is being worked on, Ctrl-C has nothing to save and ends the process at once.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn solver(rules: Rules, options: &LimitArgs) -> Result<Solver> {
    catch_interrupts()?;
    Ok(limited(Solver::new(rules)?, options, options.time_limit))
}

/// A solver with what `read` leaves of the time limit.
pub fn solver_after(
    rules: Rules,
    options: &LimitArgs,
    read: impl FnOnce() -> Result<()>,
) -> Result<Solver> {
    catch_interrupts()?;
    let (solver, started) = (Solver::new(rules)?, Instant::now());
    let (reading, has_read) = mpsc::channel::<()>();
    if let Some(limit) = options.time_limit {
        // A read may wait on a pipe for ever, so another thread keeps the time.
        std::thread::spawn(move || {
            if has_read.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                exit::finish(Err(Error::Stopped(Stop::Time)).context("the input was not all read"));
            }
        });
    }
    set_idle(true);
    read()?;
    set_idle(false);
    drop(reading);
    let left = options.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
    Ok(limited(solver, options, left))
}

fn catch_interrupts() -> Result<()> {
    signal_hook::flag::register_conditional_shutdown(SIGINT, Status::Stopped.code(), IDLE.clone())?;
    signal_hook::flag::register(SIGINT, INTERRUPTED.clone())?;
    Ok(())
}

fn limited(solver: Solver, options: &LimitArgs, time_limit: Option<Duration>) -> Solver {
    let mut limits = Limits::default();
    limits.time = time_limit;
    limits.memory = memory::for_data(options.memory_limit);
    limits.threads = options.threads.map_or(0, NonZero::get);
    limits.interrupt = Some(INTERRUPTED.clone());
    let solver = solver.with_limits(limits);
    if !terminal::shows_progress() {
        return solver;
    }
    solver.on_progress(move |progress| terminal::show_search(progress, time_limit))
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

pub fn set_idle(idle: bool) {
    IDLE.store(idle, Ordering::SeqCst);
}

/// What rule options come to in one command.
pub type RulesOf = fn(&RuleOptions) -> Result<Rules, Error>;

/// The solver for the command line's rules, and those for rows that have their own.
pub struct Solvers {
    usual: Arc<Solver>,
    rules_of: RulesOf,
    others: Mutex<HashMap<RuleOptions, Arc<Solver>>>,
}

impl Solvers {
    /// Past this many, the others are made afresh.
    const MOST_KEPT: usize = 64;

    pub fn new(common: &Common, rules_of: RulesOf, wants_witness: bool) -> Result<Self> {
        let usual = solver(rules_of(&common.rules)?, &common.limits)?.with_witnesses(wants_witness);
        Ok(Self { usual: Arc::new(usual), rules_of, others: Mutex::default() })
    }

    /// Rows whose own rules contradict each other become bad rows.
    pub fn for_rows(&self, rows: &mut Rows) -> Arc<Solver> {
        let Some(options) = &rows.rules else {
            return self.usual.clone();
        };
        self.other(options).unwrap_or_else(|error| {
            rows.refuse(&error.to_string());
            self.usual.clone()
        })
    }

    fn other(&self, options: &RuleOptions) -> Result<Arc<Solver>, Error> {
        let mut others = lock(&self.others);
        if let Some(solver) = others.get(options) {
            return Ok(solver.clone());
        }
        if others.len() == Self::MOST_KEPT {
            others.clear();
        }
        let solver = Arc::new(self.usual.with_rules((self.rules_of)(options)?)?);
        others.insert(options.clone(), solver.clone());
        Ok(solver)
    }
}
