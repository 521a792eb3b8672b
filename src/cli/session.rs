//! Turns options into a solver, with its limits, its Ctrl-C and its progress bar.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use numgame::{Limits, Rules, Solver};
use signal_hook::consts::SIGINT;

use crate::args::LimitArgs;
use crate::exit::Status;
use crate::output::terminal;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// While nothing is being worked on, Ctrl-C has nothing to save and ends the process at once.
static IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn solver(rules: Rules, options: &LimitArgs) -> Result<Solver> {
    signal_hook::flag::register_conditional_shutdown(SIGINT, Status::Stopped.code(), IDLE.clone())?;
    signal_hook::flag::register(SIGINT, INTERRUPTED.clone())?;
    let mut limits = Limits::default();
    limits.time = options.time_limit;
    limits.memory = options
        .memory_limit
        .or_else(half_of_available_memory)
        .map(share_for_searches);
    limits.threads = options.threads.map_or(0, NonZero::get);
    limits.interrupt = Some(INTERRUPTED.clone());
    let solver = Solver::new(rules)?.with_limits(limits);
    if !terminal::shows_progress() {
        return Ok(solver);
    }
    let time_limit = options.time_limit;
    Ok(solver.on_progress(move |progress| terminal::show_search(progress, time_limit)))
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

pub fn set_idle(idle: bool) {
    IDLE.store(idle, Ordering::SeqCst);
}

fn half_of_available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| {
        limits.total_memory.saturating_sub(limits.rss)
    });
    Some(system.available_memory().min(in_container) / 2).filter(|&bytes| bytes > 0)
}

/// The limit is for the process, which also holds its code, its buffers and the allocator's slack.
fn share_for_searches(limit: u64) -> usize {
    usize::try_from(limit.saturating_sub(8 << 20) / 4 * 3).unwrap_or(usize::MAX)
}

/// A panic ends the process, so no lock is ever left poisoned.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
