//! The ways in which rules may depart from the default ones. Each engine lists those that it
//! accepts, so one that it has never heard of keeps it from running.

use std::ops::BitOr;

/// A set of departures from the default rules. The goal is none: every engine takes every goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Features(u32);

impl Features {
    pub const NONE: Self = Self(0);
    /// Cards may be left out.
    pub const ANY_CARDS: Self = Self(1);
    /// Steps must be integers.
    pub const WHOLE_STEPS: Self = Self(1 << 1);
    /// Steps must be at least 0, or 1.
    pub const STEP_FLOOR: Self = Self(1 << 2);
    /// Some of the four operators are forbidden.
    pub const FEWER_OPS: Self = Self(1 << 3);
    /// Each operator must be used a given number of times.
    pub const COUNTED_OPS: Self = Self(1 << 4);
    pub const IN_ORDER: Self = Self(1 << 5);
    pub const CONCAT: Self = Self(1 << 6);
    pub const NO_BRACKETS: Self = Self(1 << 7);
    pub const NEGATION: Self = Self(1 << 8);
    /// A rule that only the general engine knows: a further operator, or a bound on steps, say.
    pub const WIDER: Self = Self(1 << 9);

    pub const fn of(all: &[Self]) -> Self {
        match all {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::of(rest).0),
        }
    }

    pub fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::NONE }
    }

    #[inline]
    pub fn contains(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
