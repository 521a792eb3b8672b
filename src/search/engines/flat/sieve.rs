//! Drops the holes that no value of the gap fills, where those values cost less to list than the
//! holes do to try with each side.
//!
//! All the values would not fit the cache. So they first pass a filter of the holes, and the few that
//! get through are sorted. No second filter would do: a hole that divides by a high target lies
//! closer to some plain fraction than any cell could tell.

use std::ops::Range;

use super::hole::Hole;
use super::holes::Holes;
use super::table::Value;
use super::values::{Split, Values};
use crate::Stop;
use crate::run::Lease;
use crate::search::core::{Family, Filter, PADDING, Ring, SLACK, Span, View, bits_of, dispatch};

/// A difference is tiny if rounding may have moved it by more than this share of itself.
const COARSE: f64 = 1e-6;

/// Past this many values the filter is of no use, and every hole is kept.
const MOST_FOUND: usize = 1 << 20;

pub(super) struct Sieve<'v> {
    values: &'v Values<'v>,
    /// The spans of the holes.
    wanted: Filter,
    found: Vec<f64>,
    /// How many values the last sifting listed.
    pub listed: usize,
    memory: Lease<'v>,
}

impl<'v> Sieve<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        let (wanted, found) = Default::default();
        Self { values, wanted, found, listed: 0, memory: values.watch.lease() }
    }

    /// Keeps only those of the last holes, `around`, that a step over one of `splits` may fill.
    pub fn sift(
        &mut self,
        splits: &[Split],
        holes: &mut Holes,
        around: Range<usize>,
    ) -> Result<Range<usize>, Stop> {
        let (values, mut largest_side) = (self.values, 0f64);
        self.listed = 0;
        for &(side, other) in splits {
            self.listed +=
                2 * (values.table(side)?.values.len() + 1) * values.table(other)?.values.len();
            largest_side = largest_side.max(values.height(side));
        }
        // A difference of quotients is off by a rounding of its operands, however small it is.
        let error = largest_side * SLACK;
        let tiny = error / COARSE;
        let widened = |Span { lo, hi }, by| Span { lo: lo - by, hi: hi + by }.widened();
        // More cells let fewer values through by chance, for as long as they fit the nearest cache.
        let cells = (512 * around.len()).max((self.listed / 8).min(1 << 18));
        let ring = Ring::for_spans(cells, holes.width);
        self.wanted.reset(ring);
        self.wanted.insert(tiny);
        self.found.clear();
        for &Hole { span, .. } in &holes[around.clone()] {
            // Tiny differences all pass the filter, so a tiny span need not be wide enough for them.
            let marked = widened(span, error.min(2.0 * COARSE * span.hi)).up_to(f64::MAX);
            if ring.is_narrow(marked) {
                self.wanted.insert_span(marked);
            } else {
                // It would crowd the filter, so it counts as filled.
                self.found.push(span.lo);
            }
        }
        for &split in splits {
            self.list(split, tiny)?;
            self.memory
                .resize(ring.last as usize / 8 + size_of::<f64>() * self.found.capacity())?;
            if self.found.len() > MOST_FOUND {
                return Ok(around);
            }
        }
        // Bits sort as magnitudes do, with the padding's NaN last.
        self.found.sort_unstable_by_key(|value| value.abs().to_bits());
        self.found.dedup();
        Ok(holes.retain(around, |span| {
            let Span { lo, hi } = widened(span, error);
            let next = self.found.get(self.found.partition_point(|&value| value < lo));
            next.is_some_and(|&value| value <= hi)
        }))
    }

    /// Adds to `found` the results of a split's steps that may be wanted, and the `tiny` differences.
    fn list(&mut self, (side, other): Split, tiny: f64) -> Result<(), Stop> {
        let values = self.values;
        let (sides, others) = (values.table(side)?, values.table(other)?);
        values.watch.spend(sides.values.len() * others.values.len() / 8)?;
        // The other operand's own side would then come before this one, were they of one family.
        let only_sides = 2 * side.count_ones() > other.count_ones();
        let (wanted, found) = (self.wanted.view(), &mut self.found);
        dispatch!(_ => {
            for family in Family::BOTH {
                let xs = others.operands(family, only_sides);
                for &Value { quotient: y, .. } in sides.sides(family) {
                    if found.len() > MOST_FOUND {
                        return;
                    } else if family == Family::Products {
                        let reciprocal = 1.0 / y;
                        each_wanted(wanted, xs, |x| x * y, |x| found.push(x * y));
                        each_wanted(wanted, xs, |x| x * reciprocal, |x| found.push(x / y));
                        each_wanted(wanted, xs, |x| y / x, |x| found.push(y / x));
                    } else {
                        let apart = |x: f64| (x - y).abs();
                        let at_least_tiny = |x| if apart(x) < tiny { tiny } else { apart(x) };
                        each_wanted(wanted, xs, |x| x + y, |x| found.push(x + y));
                        each_wanted(wanted, xs, at_least_tiny, |x| found.push(apart(x)));
                    }
                }
            }
        });
        Ok(())
    }
}

/// Shows `keep` those of the first `count` operands of a padded column whose result may be wanted.
#[inline(always)]
fn each_wanted(
    wanted: View,
    (column, count): (&[f64], usize),
    result: impl Fn(f64) -> f64,
    mut keep: impl FnMut(f64),
) {
    // Whole vectors are quicker, and what they take in beyond the count does no harm.
    for operands in column[..count.next_multiple_of(PADDING.len())].chunks(64) {
        for at in bits_of(wanted.may_hold_results(operands, &result)) {
            keep(operands[at]);
        }
    }
}
