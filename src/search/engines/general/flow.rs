//! How a walk ends early, and when it looks at the limits.

use crate::{Number, Stop};

/// Why a walk ended early.
#[derive(Debug)]
pub(super) enum Halt {
    /// Its visitor has what it came for.
    Done,
    /// Its effort is spent, or another thread has made it needless.
    GaveUp,
    Stopped(Stop),
}

impl Halt {
    /// The limit that ended a walk, if one did.
    pub fn stop_of(flow: Flow) -> Option<Stop> {
        if let Err(Self::Stopped(stop)) = flow { Some(stop) } else { None }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) type Flow = Result<(), Halt>;

/// Tells a loop when to look at the watch. A step with a long number counts for many.
#[derive(Default)]
pub(super) struct Pace(u64);

impl Pace {
    pub const STEPS: u64 = 1 << 10;

    #[inline]
    pub fn is_due(&mut self, value: &Number) -> bool {
        self.0 += value.small().map_or_else(|| value.bits() / 4, |_| 1);
        let is_due = self.0 >= Self::STEPS;
        if is_due {
            self.0 = 0;
        }
        is_due
    }
}
