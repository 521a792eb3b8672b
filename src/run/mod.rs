//! Limits on time, memory and threads, and what a search tells of its progress.

mod lease;
mod sort;
mod threads;
mod turns;
mod watch;

pub(crate) use lease::Lease;
pub(crate) use turns::Turns;
pub(crate) use watch::{Resources, Watch, lock};

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::Number;

/// What a [`Solver`](crate::Solver) may spend. By default nothing is limited.
///
/// ```
/// use numgame::{Answer, Hand, Limits, Puzzle, Rules, Solver, Stop};
///
/// let mut limits = Limits::default();
/// limits.memory = Some(2_000_000);
/// let solver = Solver::new(Rules::default())?.with_limits(limits);
/// let hand = Hand::new([10, 38, 6, 18, 9, 33, 30, 32, 26, 15])?;
/// let answer = solver.solve(&Puzzle::new(hand, 2_050_529_426)?)?;
/// assert!(matches!(answer, Answer::Stopped { reason: Stop::Memory, .. }));
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The time for each puzzle, or for one census or run of the generator.
    pub time: Option<Duration>,
    /// The bytes that all of the solver's searches may hold at once.
    pub memory: Option<usize>,
    /// The threads that one large search may use; 0 means every core. Small searches run on the
    /// calling thread and start none. Called from a rayon worker, a search uses that worker's pool
    /// instead, unless this is 1.
    pub threads: usize,
    /// Setting this flag stops every search.
    pub interrupt: Option<Arc<AtomicBool>>,
}

/// How far a long search has come. See [`Solver::on_progress`](crate::Solver::on_progress).
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the search began.
    pub elapsed: Duration,
    /// An estimate of the share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The best value so far, which is not yet proven.
    pub best: Option<Number>,
}
