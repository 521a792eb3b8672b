//! Lets a test run a whole engine on each instruction set.

use std::cell::Cell;

use super::Level;

thread_local! {
    pub(super) static FORCED: Cell<Option<Level>> = const { Cell::new(None) };
}

/// From now on, the searches of this thread use these instructions.
pub(crate) fn force(level: Level) {
    FORCED.set(Some(level));
}
