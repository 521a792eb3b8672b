//! Sorts that a limit can stop.

use std::cmp::Ordering;

use crate::Stop;
use crate::run::Watch;

/// Partitions a long slice until the pieces sort in milliseconds, checking the limits in between.
pub(crate) fn sort_by<T>(
    items: &mut [T],
    compare: impl Fn(&T, &T) -> Ordering + Copy,
    watch: &Watch,
) -> Result<(), Stop> {
    if items.len() <= 1 << 17 {
        items.sort_unstable_by(compare);
        return Ok(());
    }
    watch.check()?;
    let (low, _, high) = items.select_nth_unstable_by(items.len() / 2, compare);
    sort_by(low, compare, watch)?;
    sort_by(high, compare, watch)
}

/// No key may be NaN.
#[inline]
pub(crate) fn sort_by_float<T>(
    items: &mut [T],
    key: impl Fn(&T) -> f64 + Copy,
    watch: &Watch,
) -> Result<(), Stop> {
    let compare = move |a: &T, b: &T| {
        if key(a) < key(b) {
            Ordering::Less
        } else if key(a) > key(b) {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    };
    sort_by(items, compare, watch)
}
