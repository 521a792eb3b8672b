//! A hole: an expression with one gap, and what is known of the value that must fill it.

use super::table::{Rank, Value};
use crate::search::core::{Family, Move, Signs, Span, is_in_reach, least_den};

/// The innermost step of a hole; its `parent` is the rest.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    /// Where the gap's value must lie.
    pub span: Span,
    /// Its denominator is no smaller.
    pub least_den: f64,
    /// If only one value will do: its numerator in lowest terms, over `least_den`. Otherwise NaN.
    pub num: f64,
    pub side: (f64, f64),
    pub signs: Signs,
    /// An empty hole has none, and no step.
    pub parent: u32,
    pub rank: Rank,
    pub how: Move,
}

impl Hole {
    pub const NO_PARENT: u32 = u32::MAX;

    /// The empty hole, for an integer from `lo` to `hi`.
    #[inline]
    pub fn empty(lo: f64, hi: f64) -> Self {
        Self {
            // Undoing `y / gap` divides by `hi`. A zero would give NaN, but this gives a huge span,
            // which is dropped.
            span: Span { lo, hi: hi.max(1e-100) }.widened(),
            least_den: 1.0,
            num: if lo == hi { lo } else { f64::NAN },
            side: (0.0, 1.0),
            signs: Signs::EITHER,
            parent: Self::NO_PARENT,
            rank: 0,
            how: Family::Products.moves()[0],
        }
    }

    /// Zero times a gap of at most this `height`, inside `parent`.
    pub fn absorbing(parent: usize, rank: Rank, height: f64) -> Self {
        Self { parent: parent as u32, rank, ..Self::empty(0.0, height) }
    }

    /// Whether a step of this family, with a side of this rank, may come next.
    #[inline(always)]
    pub fn takes(&self, family: Family, rank: Rank) -> bool {
        (Family::of(self.how.op) != family) | (self.rank <= rank)
    }

    /// What the [strength](Value::strength) of a side, times that of the other operand, must reach.
    #[inline(always)]
    pub fn demand(&self, family: Family) -> f64 {
        match family {
            Family::Products => self.least_den * (1.0 + self.span.lo),
            Family::Sums => self.least_den,
        }
    }

    /// The hole one step further in.
    #[inline(always)]
    pub fn inner(&self, parent: usize, how: Move, side: &Value, rank: Rank, height: f64) -> Self {
        Self {
            span: self.span.undo(how, side.quotient).up_to(height),
            least_den: least_den(self.least_den, self.span, how, (side.num, side.den)),
            num: f64::NAN,
            side: (side.num, side.den),
            signs: side.signs,
            parent: parent as u32,
            rank,
            how,
        }
    }

    /// Whether a value of at most this height could fill the gap.
    #[inline(always)]
    pub fn is_in_reach(&self, height: f64) -> bool {
        is_in_reach(self.span, self.least_den, height)
    }
}
