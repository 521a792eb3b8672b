//! Exact spans, for values that floats cannot tell apart: `10^30 + 1` and `10^30 + 2`, or anything
//! beyond `10^300`. With them such a probe is still a binary search, not a scan.

use std::ops::Range;

use num_bigint::BigInt;
use smallvec::{SmallVec, smallvec};

use crate::search::core::{BasicOp, Fraction, Int, Move, Span, Window};

type Wide = Fraction<BigInt>;

/// A union of closed intervals.
pub(super) struct Intervals {
    ends: SmallVec<[(Wide, Wide); 2]>,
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
        Self { ends: smallvec![(lo, hi)], bound }
    }

    /// A span of floats that holds them all.
    pub fn span(&self) -> Span {
        let lo = self.ends.iter().map(|(lo, _)| lo.approx()).fold(f64::INFINITY, f64::min);
        let hi = self.ends.iter().map(|(_, hi)| hi.approx()).fold(f64::NEG_INFINITY, f64::max);
        Span { lo, hi }.widened()
    }

    /// Where the operand must lie for the result of `how` with `sibling` to lie in `self`.
    pub fn undo(&self, how: Move, sibling: &Wide) -> Self {
        let bound = self.bound.clone();
        let has_zero =
            |(lo, hi): &(Wide, Wide)| !hi.is_negative() && (lo.is_negative() || lo.is_zero());
        if sibling.is_zero() && !how.op.is_additive() {
            let anything = how.absorbs_zero() && self.ends.iter().any(has_zero);
            return Self {
                ends: anything.then(|| (bound.negated(), bound.clone())).into_iter().collect(),
                bound,
            };
        }
        let undo = |result: &Wide| {
            let (left, op, right) = how.inverse().arrange(result, sibling);
            left.apply(op, right)
        };
        let mut ends = SmallVec::new();
        let mut push = |lo: &Wide, hi: &Wide| {
            if let (true, Some(a), Some(b)) = (lo.compare(hi).is_le(), undo(lo), undo(hi)) {
                ends.push(if a.compare(&b).is_le() { (a, b) } else { (b, a) });
            }
        };
        for interval @ (lo, hi) in &self.ends {
            let is_pole = how.op == BasicOp::Div && how.side_first && has_zero(interval);
            match is_pole.then(|| Wide::whole(1.into()).apply(BasicOp::Div, &bound)).flatten() {
                Some(least) => {
                    push(lo, &least.negated());
                    push(&least, hi);
                }
                None => push(lo, hi),
            }
        }
        Self { ends, bound }
    }

    /// The stretches of the sorted `values[range]` that lie inside.
    pub fn select<I: Int>(
        &self,
        values: &[Fraction<I>],
        range: Range<usize>,
    ) -> SmallVec<[Range<usize>; 2]> {
        let (offset, values) = (range.start, &values[range]);
        let stretch = |(lo, hi): &(Wide, Wide)| {
            let start = values.partition_point(|value| value.widened().compare(lo).is_lt());
            let inside =
                values[start..].iter().take_while(|value| value.widened().compare(hi).is_le());
            offset + start..offset + start + inside.count()
        };
        self.ends.iter().map(stretch).collect()
    }
}
