//! Lets a test run a whole engine on each instruction set.

use std::cell::Cell;

use super::Level;

thread_local! {
    pub(super) static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// Every level that this CPU can run and that has kernels of its own, the portable one first.
pub(crate) fn levels() -> impl Iterator<Item = Level> {
    let widest = Level::new();
    #[cfg(target_arch = "x86_64")]
    let narrower = widest.as_avx512().and(widest.as_avx2()).map(Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = None;
    [Some(Level::fallback()), narrower, Some(widest)].into_iter().flatten()
}

/// From now on, the searches of this thread use these instructions.
pub(crate) fn force(level: Level) {
    FORCED.set(Some(level));
}
