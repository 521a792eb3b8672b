//! What a goal means: the integers that would improve on the best answer so far.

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

    /// The values that are better than `best`, if there is one; and with `or_equal`, `best` too.
    pub fn beating(goal: Goal, target: &I, best: Option<&I>, or_equal: bool) -> Self {
        let Some(best) = best else { return Self::open(goal, target) };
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

    #[inline]
    pub fn contains(&self, value: &I) -> bool {
        self.lo.as_ref().is_none_or(|lo| lo <= value)
            && self.hi.as_ref().is_none_or(|hi| value <= hi)
    }

    /// Whether it has an integer no further than `bound` from zero.
    pub fn reaches(&self, bound: &I) -> bool {
        let is_too_high = self.lo.as_ref().is_some_and(|lo| lo > bound);
        let is_too_low = self.hi.as_ref().is_some_and(|hi| *hi < I::from(0).minus(bound));
        !(self.is_empty() || is_too_high || is_too_low)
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

    /// The span without its signs, even that of a zero.
    pub fn magnitudes(&self) -> Span {
        let Span { lo, hi } = self.span().magnitudes();
        Span { lo, hi: hi + 0.0 }
    }
}

/// The one of `values` that best meets the goal.
#[inline]
pub(crate) fn best_of<I: Whole>(
    goal: Goal,
    target: &I,
    values: impl Iterator<Item = I>,
) -> Option<I> {
    values.fold(None, |best, value| {
        if Window::beating(goal, target, best.as_ref(), false).contains(&value) {
            Some(value)
        } else {
            best
        }
    })
}

/// Every integer that meets the goal, the best first.
pub(crate) fn candidates<I: Whole>(goal: Goal, target: &I) -> impl Iterator<Item = I> {
    let window = Window::open(goal, target);
    let offsets =
        (1..).take_while(move |_| goal != Goal::Exact).flat_map(|offset| [-offset, offset]);
    let values = std::iter::once(0).chain(offsets).map(|offset| target.plus(&offset.into()));
    values.filter(move |value| window.contains(value))
}
