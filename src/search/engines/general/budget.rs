//! How much the engine spends on tables and on tries. No value that it finds depends on this.

use super::steps::Steps;
use crate::search::core::Grammar;
use crate::{Rules, Unary, Usage};

/// The steps of a try that proves nothing if it fails.
pub(super) const TRY: u64 = 1 << 18;
/// The most failures that one thread remembers.
pub(super) const FAILURES: usize = 1 << 20;

/// The most numbers for which a miss is proven within seconds.
pub(crate) fn quick_size(rules: &Rules) -> usize {
    let in_a_row = match (rules.keeps_order(), rules.left_to_right) {
        (true, true) => 5,
        (in_order, _) => usize::from(in_order),
    };
    let richness = usize::from(rules.unaries().any(|unary| unary != Unary::Negate))
        + usize::from(rules.decimal_point);
    match rules.usage {
        Usage::Repeat => 0,
        _ => 7 + in_a_row - richness,
    }
}

/// Up to this many targets are found faster one by one than by a scan of every value.
pub(crate) fn one_by_one(grammar: &Grammar) -> u64 {
    if grammar.repeats() { 1 << 24 } else { 3u64.saturating_pow(grammar.size() as u32 - 1) }
}

/// A table's size is counted in the pairs of operands that go into it.
pub(super) struct Budget {
    /// The steps that a search takes on its own thread before it calls in the others.
    pub alone: u64,
    /// The largest table that is run through.
    pub scan: u64,
    /// The largest table that is built to look up one target.
    pub for_one: u64,
    /// The factor by which each further number raises [`Budget::lookup`].
    pub growth: u64,
}

impl Budget {
    pub fn new(grammar: &Grammar, steps: &Steps) -> Self {
        let (rules, size) = (grammar.rules, grammar.size());
        let is_row = rules.left_to_right && rules.keeps_order();
        Self {
            alone: 1 << 16,
            // The fewer parts a hand has, the more often each is used.
            scan: match rules.keeps_order() || size <= 6 {
                _ if grammar.repeats() => 1 << 20,
                true => 1 << 18,
                false => 1 << 16,
            },
            // Repeats try one size after another, and would build a table for each.
            for_one: if grammar.repeats() { 1 << 16 } else { u64::MAX },
            growth: match is_row {
                // Working back soon meets a value that no step can yield.
                true if steps.invariants.are_natural() => 0,
                true => 2,
                false => 4,
            },
        }
    }

    /// The largest table that is only looked in, when `targets` values are sought from `size`
    /// numbers. Tables of about half the hand balance the two directions.
    pub fn lookup(&self, size: usize, targets: u64) -> u64 {
        let for_one = self.growth.saturating_pow(size as u32 - 1).min(self.for_one);
        for_one.saturating_mul(targets).min(self.scan)
    }
}

/// About how many turns a whole walk has, for the report of progress: two for each split at the top.
/// No walk that has many more comes to its end.
pub(super) fn turns(grammar: &Grammar) -> f64 {
    let splits = grammar.roots().flat_map(|root| grammar.splits(root)).take(1 << 12).count();
    (2 * splits * (1 + grammar.rules.unaries().count())) as f64
}
