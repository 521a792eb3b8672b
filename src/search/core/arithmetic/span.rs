//! Intervals of floats, rounded outward. They rule values out; only exact arithmetic accepts one.

use crate::search::core::moves::BasicOp::{Add, Div, Mul, Sub};
use crate::search::core::moves::Move;

/// The relative error allowed for each step: sixteen roundings, where ten can occur.
pub(crate) const SLACK: f64 = 1.0 / (1u64 << 49) as f64;

/// `b` if either is NaN. `f64::max` costs more, for its care over that.
#[inline(always)]
pub(crate) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The floats from `lo` to `hi`, inclusive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub lo: f64,
    pub hi: f64,
}

impl Span {
    pub const EVERYTHING: Self = Self { lo: f64::NEG_INFINITY, hi: f64::INFINITY };

    #[inline]
    pub fn point(x: f64) -> Self {
        Self { lo: x, hi: x }
    }

    /// Where the other operand must lie for a move with the side `y` to end in `self`, which must not straddle zero.
    /// The ends of `self` and `y` may each be a few roundings off.
    #[inline(always)]
    pub fn undo(self, how: Move, y: f64) -> Self {
        let (a, b) = match (how.op, how.side_first) {
            (Add, _) => (self.lo - y, self.hi - y),
            (Sub, false) => (self.lo + y, self.hi + y),
            (Sub, true) => (y - self.hi, y - self.lo),
            (Mul, _) => (self.lo * (1.0 / y), self.hi * (1.0 / y)),
            (Div, false) => (self.lo * y, self.hi * y),
            (Div, true) => (y * (1.0 / self.hi), y * (1.0 / self.lo)),
        };
        let (lo, hi) = if y < 0.0 && !how.op.is_additive() { (b, a) } else { (a, b) };
        // A sum's error scales with its operands, which may be far larger than it is.
        let cancelled = if how.op.is_additive() { y.abs() } else { 0.0 };
        Self { lo: lo - (lo.abs() + cancelled) * SLACK, hi: hi + (hi.abs() + cancelled) * SLACK }
    }

    /// Wider by the error of one step.
    #[inline]
    pub fn widened(self) -> Self {
        Self {
            lo: self.lo * (1.0 - SLACK.copysign(self.lo)),
            hi: self.hi * (1.0 + SLACK.copysign(self.hi)),
        }
    }

    #[inline]
    pub fn negated(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo }
    }

    #[inline]
    pub fn has_zero(self) -> bool {
        self.lo <= 0.0 && 0.0 <= self.hi
    }

    /// It may be empty. An end of `self` that is NaN gives way to that of `other`.
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            lo: larger(self.lo, other.lo),
            hi: if self.hi < other.hi { self.hi } else { other.hi },
        }
    }

    /// The part from zero to `most`.
    #[inline(always)]
    pub fn up_to(self, most: f64) -> Self {
        self.intersection(Self { lo: 0.0, hi: most })
    }

    /// The absolute values.
    #[inline]
    pub fn magnitudes(self) -> Self {
        Self { lo: larger(larger(self.lo, -self.hi), 0.0), hi: larger(self.hi, -self.lo) }
    }
}
