//! Sorts that a limit can stop.

use std::cmp::Ordering;

use super::Watch;
use crate::Stop;

impl Watch<'_> {
    /// Partitions a long slice until the pieces sort in milliseconds, checking the limits in between.
    pub fn sort_by<T>(
        &self,
        items: &mut [T],
        compare: impl Fn(&T, &T) -> Ordering + Copy,
    ) -> Result<(), Stop> {
        if items.len() <= 1 << 17 {
            items.sort_unstable_by(compare);
            return Ok(());
        }
        self.check()?;
        let (low, _, high) = items.select_nth_unstable_by(items.len() / 2, compare);
        self.sort_by(low, compare)?;
        self.sort_by(high, compare)
    }
}
