//! Exact spans, for values that floats cannot tell apart: `10^30 + 1` and `10^30 + 2`, or anything
//! beyond `10^300`. With them such a probe is still a binary search, not a scan.

use num_bigint::BigInt;

use crate::search::core::{Fraction, Int, Move, Span, Window};

type Wide = Fraction<BigInt>;

/// A union of closed intervals.
pub(super) struct Intervals {
    ends: Vec<(Wide, Wide)>,
    /// No value is larger than this, or lies between zero and its reciprocal.
    bound: Wide,
}

impl Intervals {
    /// A window, in a hand whose bound has so many `bits`.
    pub fn of<I: Int>(window: &Window<I>, bits: f64) -> Self {
        let bound = Wide::whole(BigInt::from(2) << bits as usize);
        let end = |end: &Option<I>| end.clone().map(|end| Wide::whole(end.into()));
        let lo = end(&window.lo).unwrap_or_else(|| bound.negated());
        let hi = end(&window.hi).unwrap_or_else(|| bound.clone());
        Self { ends: vec![(lo, hi)], bound }
    }

    /// A span of floats that holds them all.
    pub fn span(&self) -> Span {
        let lo = self.ends.iter().map(|(lo, _)| lo.approx()).fold(f64::INFINITY, f64::min);
        let hi = self.ends.iter().map(|(_, hi)| hi.approx()).fold(f64::NEG_INFINITY, f64::max);
        Span { lo, hi }.widened()
    }

    /// Where the operand must lie for the result of `how` with `sibling` to lie in `self`.
    pub fn undo(&self, how: Move, sibling: &Wide) -> Self {
        let (bound, mut ends) = (self.bound.clone(), Vec::new());
        let has_zero =
            |(lo, hi): &(Wide, Wide)| !hi.is_negative() && (lo.is_negative() || lo.is_zero());
        if sibling.is_zero() && !how.op.is_additive() {
            if how.absorbs_zero() && self.ends.iter().any(has_zero) {
                ends.push((bound.negated(), bound.clone()));
            }
            return Self { ends, bound };
        }
        let undo = |result: &Wide| result.undo(how, sibling);
        let mut push = |lo: &Wide, hi: &Wide| {
            if let (true, Some(a), Some(b)) = (lo.compare(hi).is_le(), undo(lo), undo(hi)) {
                ends.push(if a.compare(&b).is_le() { (a, b) } else { (b, a) });
            }
        };
        for interval @ (lo, hi) in &self.ends {
            if how.divides_side() && has_zero(interval) {
                let least = Wide::new(1.into(), bound.num.clone());
                push(lo, &least.negated());
                push(&least, hi);
            } else {
                push(lo, hi);
            }
        }
        Self { ends, bound }
    }

    /// The places of those of the sorted `values` that lie inside.
    pub fn select<I: Int>(&self, values: &[Fraction<I>]) -> impl Iterator<Item = usize> {
        self.ends.iter().flat_map(|(lo, hi)| {
            let start = values.partition_point(|value| value.widened().compare(lo).is_lt());
            (start..values.len()).take_while(|&at| values[at].widened().compare(hi).is_le())
        })
    }
}
