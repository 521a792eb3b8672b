//! The integers that would improve on the best answer so far.

use super::arithmetic::{Int, Span, Whole};
use crate::Goal;

/// The integers from `lo` to `hi`, inclusive; `None` is no limit.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Window<I> {
    pub lo: Option<I>,
    pub hi: Option<I>,
}

impl<I: Whole> Window<I> {
    /// Every value that meets the goal at all.
    pub fn open(goal: Goal, target: &I) -> Self {
        Self {
            lo: matches!(goal, Goal::AtLeast | Goal::Exact).then(|| target.clone()),
            hi: matches!(goal, Goal::AtMost | Goal::Exact).then(|| target.clone()),
        }
    }

    /// The values that are better than `best`, and with `or_equal`, `best` too.
    pub fn beating(goal: Goal, target: &I, best: &I, or_equal: bool) -> Self {
        let (one, inset) = (I::from(1), I::from(i64::from(!or_equal)));
        let mirrored = target.plus(&target.minus(best));
        let (lo, hi) = match (goal, best.cmp(target)) {
            (Goal::Nearest, std::cmp::Ordering::Less) => (best.plus(&inset), mirrored.minus(&one)),
            (Goal::Nearest, std::cmp::Ordering::Greater) => (mirrored, best.minus(&inset)),
            (Goal::AtMost, _) => (best.plus(&inset), target.clone()),
            _ => (target.clone(), best.minus(&inset)),
        };
        Self { lo: Some(lo), hi: Some(hi) }
    }

    /// The values that would improve on `best`, if there is one.
    pub fn beside(goal: Goal, target: &I, best: Option<&I>) -> Self {
        best.map_or_else(
            || Self::open(goal, target),
            |best| Self::beating(goal, target, best, false),
        )
    }

    #[inline]
    pub fn contains(&self, value: &I) -> bool {
        self.lo.as_ref().is_none_or(|lo| lo <= value)
            && self.hi.as_ref().is_none_or(|hi| value <= hi)
    }

    pub fn is_empty(&self) -> bool {
        matches!((&self.lo, &self.hi), (Some(lo), Some(hi)) if lo > hi)
    }
}

impl<I: Int> Window<I> {
    pub fn span(&self) -> Span {
        // A wide integer takes a slow call to become a float.
        let to_float = |end: &I| end.to_i64().map_or_else(|| end.to_f64(), |end| Some(end as f64));
        let round = |end: &Option<I>| end.as_ref().and_then(to_float);
        Span {
            lo: round(&self.lo).unwrap_or(f64::NEG_INFINITY),
            hi: round(&self.hi).unwrap_or(f64::INFINITY),
        }
    }
}
