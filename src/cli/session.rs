//! Turns options into a solver, with its limits, its Ctrl-C and its progress bar.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use numgame::{Error, Limits, RuleOptions, Rules, Solver};
use parking_lot::Mutex;
use signal_hook::{consts::SIGINT, flag};

use crate::cli::args::{Common, LimitArgs};
use crate::cli::exit::{self, Status};
use crate::cli::input::Rows;
use crate::cli::{memory, terminal};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// To find it takes longer than to solve a small puzzle.
pub static SPARE_MEMORY: LazyLock<Option<usize>> = LazyLock::new(memory::spare);

pub fn catch_interrupts() -> anyhow::Result<()> {
    flag::register_conditional_shutdown(SIGINT, exit::STOPPED_CODE, IDLE.clone())?;
    flag::register(SIGINT, INTERRUPTED.clone())?;
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Waits for input, which may never come. Call it only when every result has been written: Ctrl-C
/// then has nothing to save, and ends the process at once.
pub fn idly<T>(wait: impl FnOnce() -> T) -> T {
    IDLE.store(true, SeqCst);
    if is_interrupted() {
        terminal::note("interrupted; any later rows were not read");
        exit::raise(Status::Stopped);
        exit::finish(Ok(()));
    }
    let input = wait();
    IDLE.store(false, SeqCst);
    input
}

pub fn solver(rules: Rules, args: LimitArgs) -> Result<Solver, Error> {
    let limits = Limits {
        time: args.time_limit,
        memory: args.memory_limit.map(memory::for_data),
        threads: args.threads.unwrap_or(0),
        interrupt: Some(INTERRUPTED.clone()),
    };
    let mut solver = Solver::new(rules)?.with_limits(limits);
    solver.resources.spare_memory = Some(&SPARE_MEMORY);
    if !*terminal::SHOWS_PROGRESS {
        return Ok(solver);
    }
    Ok(solver.on_progress(move |progress| terminal::show_search(progress, args.time_limit)))
}

/// What rule options come to in one command.
pub type RulesOf = fn(&RuleOptions) -> Result<Rules, Error>;

/// The solver for the command line's rules, and those for rows that have their own.
pub struct Solvers {
    usual: Arc<Solver>,
    rules_of: RulesOf,
    others: Mutex<HashMap<RuleOptions, Result<Arc<Solver>, Error>>>,
}

/// Past this many, the solvers of rows are made afresh.
const MOST_KEPT: usize = 64;

impl Solvers {
    pub fn new(common: &Common, rules_of: RulesOf, wants_witness: bool) -> Result<Self, Error> {
        let usual = solver(rules_of(&common.rules)?, common.limits)?.with_witnesses(wants_witness);
        Ok(Self { usual: usual.into(), rules_of, others: Mutex::default() })
    }

    /// Rows whose own rules contradict each other become bad rows.
    pub fn for_rows(&self, rows: &mut Rows) -> Arc<Solver> {
        if let Some(options) = &rows.rules {
            let mut others = self.others.lock();
            if others.len() > MOST_KEPT {
                others.clear();
            }
            let make = || Ok(self.usual.with_rules((self.rules_of)(options)?)?.into());
            match others.entry(options.clone()).or_insert_with(make) {
                Ok(solver) => return solver.clone(),
                Err(error) => rows.refuse(&error.to_string()),
            }
        }
        self.usual.clone()
    }
}
