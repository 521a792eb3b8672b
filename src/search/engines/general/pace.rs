//! When a walk looks at the limits.

use crate::Number;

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
