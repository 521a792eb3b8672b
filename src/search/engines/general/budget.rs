//! How much the engine spends on tables and on tries. No answer depends on any of this.

use super::grammar::Grammar;
use crate::{Rules, Usage};

/// The steps that a search takes on its own thread before it calls in the others: some milliseconds.
pub(super) const ALONE: u64 = 1 << 16;
/// The steps of a try that proves nothing if it fails.
pub(super) const TRY: u64 = 1 << 18;
/// The most failures that one thread remembers.
pub(super) const FAILURES: usize = 1 << 20;

/// Up to this many numbers, a witness is the simplest of all.
pub(super) const SIMPLEST_UP_TO: usize = 6;

/// The most numbers for which a miss is proven within about a second.
pub(crate) fn quick_size(rules: &Rules) -> usize {
    let in_a_row = if rules.keeps_order() {
        1 + 4 * usize::from(rules.left_to_right)
    } else {
        0
    };
    match rules.usage {
        Usage::Repeat => 0,
        _ => {
            7 + in_a_row
                - usize::from(rules.sqrt || rules.factorial)
                - usize::from(rules.decimal_point)
        }
    }
}

impl Grammar<'_> {
    /// Up to this many numbers, a witness has the fewest operators.
    pub fn fewest_operators_up_to(&self) -> usize {
        8 + usize::from(self.rules.keeps_order())
    }

    /// The most pairs of operands for a table that is run through. The fewer parts a hand has, the
    /// more often each is used.
    pub fn scan_budget(&self) -> u64 {
        match self.rules.keeps_order() || self.size() <= 6 {
            _ if self.repeats() => 1 << 20,
            true => 1 << 18,
            false => 1 << 16,
        }
    }

    /// The most pairs for a table that is only looked in, when `targets` values are sought from
    /// `size` numbers. Tables of about half the hand balance the two directions.
    pub fn lookup_budget(&self, size: usize, targets: u64) -> u64 {
        let rules = self.rules;
        if rules.left_to_right && rules.keeps_order() && self.steps.are_natural() {
            return 0;
        }
        let growth: u64 = if rules.left_to_right && rules.keeps_order() {
            2
        } else {
            4
        };
        let for_one = growth.saturating_pow(size as u32 - 1);
        for_one.saturating_mul(targets).min(self.scan_budget())
    }

    /// Up to this many targets are found faster one by one than by a scan of every value.
    pub fn most_one_by_one(&self) -> u64 {
        match self.repeats() {
            true => 1 << 24,
            false => 3u64.saturating_pow(self.size() as u32 - 1),
        }
    }
}
