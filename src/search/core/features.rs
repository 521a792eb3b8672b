//! The ways in which rules may depart from the default ones. Each engine lists those that it
//! accepts, so one that it has never heard of keeps it from running.

use std::ops::BitOr;

use crate::{Goal, Intermediates, Op, Rules, Usage};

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
    /// Every rule of the four operators: all that stand above the last.
    pub const FOUR_OPERATORS: Self = Self(Self::WIDER.0 - 1);
    pub const ALL: Self = Self(u32::MAX);

    pub const fn of(all: &[Self]) -> Self {
        match all {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::of(rest).0),
        }
    }

    /// Whether `rules` depart from the default ones in no other way than these.
    #[inline]
    pub fn covers(self, rules: &Rules) -> bool {
        self.contains(Self::of_rules(rules))
    }

    #[inline]
    pub fn contains(self, others: Self) -> bool {
        others.0 & !self.0 == 0
    }

    fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::NONE }
    }

    /// How `rules` depart from the default ones. They are taken apart field by field, and variant by
    /// variant, so that a new rule does not compile until it is placed here.
    pub fn of_rules(rules: &Rules) -> Self {
        let Rules {
            goal,
            usage,
            intermediates,
            ops,
            with_ops,
            in_order,
            concat,
            brackets,
            negation,
            sqrt,
            factorial,
            double_factorial,
            any_order,
            decimal_point,
            repeating,
            left_to_right,
            max_brackets,
            max_step,
        } = rules;
        let (Goal::AtLeast | Goal::AtMost | Goal::Nearest | Goal::Exact) = goal;
        let usage = match usage {
            Usage::All => Self::NONE,
            Usage::Any => Self::ANY_CARDS,
            Usage::Repeat => Self::WIDER,
        };
        let steps = match intermediates {
            Intermediates::Fractions => Self::NONE,
            Intermediates::Integers => Self::WHOLE_STEPS,
            Intermediates::NonNegative | Intermediates::Positive => {
                Self::WHOLE_STEPS | Self::STEP_FLOOR
            }
        };
        let operators = ops.iter().fold(Self::NONE, |all, op| {
            all | match op {
                Op::Add | Op::Sub | Op::Mul | Op::Div => Self::NONE,
                Op::Pow | Op::Join => Self::WIDER,
            }
        });
        let lacks_one = Op::ALL.iter().any(|&op| !rules.allows(op));
        usage
            | steps
            | operators
            | Self::FEWER_OPS.when(lacks_one)
            | Self::COUNTED_OPS.when(with_ops.is_some())
            | Self::IN_ORDER.when(*in_order || *concat)
            | Self::CONCAT.when(*concat)
            | Self::NO_BRACKETS.when(!brackets)
            | Self::NEGATION.when(*negation)
            | Self::WIDER.when(*sqrt || *factorial || *double_factorial)
            | Self::WIDER.when(*any_order || *decimal_point || *repeating || *left_to_right)
            | Self::WIDER.when(max_brackets.is_some() || max_step.is_some())
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
