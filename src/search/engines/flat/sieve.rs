//! Drops the holes that no value of the gap fills, where those values cost less to list than the
//! holes do to try with each side.
//!
//! A filter of all the values would not fit the cache. So they first pass a filter of the holes, and
//! only the few that get through are kept.

use std::ops::Range;

use super::holes::Holes;
use super::values::{Split, Values};
use crate::Stop;
use crate::run::Lease;
use crate::search::core::{Family, Filter, PADDING, Ring, SLACK, Span, View, bits_of, dispatch};

pub(super) struct Sieve<'v> {
    values: &'v Values<'v>,
    /// The spans of the holes, and their reciprocals.
    wanted: Filter,
    found: Filter,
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
        let widened = |span: Span| {
            let (lo, hi) = (span.lo - largest_side * SLACK, span.hi + largest_side * SLACK);
            let span = Span { lo, hi }.widened().up_to(f64::MAX);
            [span, span.reciprocals()]
        };
        let cells = 128 * around.len();
        let ring = Ring::for_spans(cells, holes.width);
        let is_narrow =
            |[span, reciprocal]: [Span; 2]| ring.is_narrow(span) & ring.is_narrow(reciprocal);
        let fine = Ring::for_spans(cells.max(64 * self.listed), holes.width)
            .folded(cells.max(4 * self.listed));
        self.memory.resize((ring.last + fine.last) as usize / 8)?;
        self.wanted.reset(ring);
        self.found.reset(fine);
        for spans in holes[around.clone()].iter().map(|hole| widened(hole.span)) {
            if is_narrow(spans) {
                spans.into_iter().for_each(|span| self.wanted.insert_span(span));
            }
        }
        for &split in splits {
            self.list(split)?;
        }
        let found = self.found.view();
        Ok(holes.retain(around, |span| {
            let spans @ [Span { lo, hi }, _] = widened(span);
            !is_narrow(spans) | found.may_hold(lo, hi)
        }))
    }

    /// Adds to `found` the results of a split's steps that may be wanted.
    fn list(&mut self, (side, other): Split) -> Result<(), Stop> {
        let values = self.values;
        let (sides, others) = (values.table(side)?, values.table(other)?);
        if sides.values.len() * others.values.len() > 1 << 12 {
            values.watch.check()?;
        }
        // The other operand's own side would then come before this one, were they of one family.
        let only_sides = 2 * side.count_ones() > other.count_ones();
        let (wanted, found) = (self.wanted.view(), &mut self.found);
        dispatch!(values.level, _ => {
            let xs = others.operands(Family::Products, only_sides);
            for y in sides.sides(Family::Products).iter().map(|y| y.quotient) {
                let reciprocal = 1.0 / y;
                each_wanted(wanted, xs, |x| x * y, |product| found.insert(product));
                each_wanted(wanted, xs, |x| x * reciprocal, |quotient| {
                    found.insert(quotient);
                    found.insert(1.0 / quotient);
                });
            }
            let xs = others.operands(Family::Sums, only_sides);
            for y in sides.sides(Family::Sums).iter().map(|y| y.quotient) {
                each_wanted(wanted, xs, |x| x + y, |sum| found.insert(sum));
                each_wanted(wanted, xs, |x| (x - y).abs(), |difference| found.insert(difference));
            }
        });
        Ok(())
    }
}

/// Shows `keep` the results that may be wanted, for the first `count` operands of a padded column.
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
            keep(result(operands[at]));
        }
    }
}
