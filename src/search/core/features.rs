//! The ways in which rules may depart from the default ones. Each engine lists those that it
//! accepts, so one that it has never heard of keeps it from running.

use bitflags::bitflags;

use crate::{Goal, Op, Rules, Usage};

bitflags! {
    /// A set of departures from the default rules. The goal is none: every engine takes every goal.
    #[derive(Clone, Copy)]
    pub(crate) struct Features: u32 {
        /// Cards may be left out.
        const ANY_CARDS = 1;
        /// Steps must be integers.
        const WHOLE_STEPS = 1 << 1;
        /// Steps must be at least 0, or 1.
        const STEP_FLOOR = 1 << 2;
        /// Only some expressions are legal: those in order, without brackets, or of fewer operators.
        const FEWER_FORMS = 1 << 3;
        /// Each operator must be used a given number of times.
        const COUNTED_OPS = 1 << 4;
        const CONCAT = 1 << 5;
        const NEGATION = 1 << 6;
        /// Steps are taken from left to right, or within so many pairs of brackets.
        const NESTING = 1 << 7;
        /// A rule that only the general engine knows: a further operator, or a bound on steps, say.
        const WIDER = 1 << 8;
        /// The features that only rule out some of the default expressions.
        const NARROWER = Self::WHOLE_STEPS.bits() | Self::STEP_FLOOR.bits() | Self::FEWER_FORMS.bits();
        /// Every feature but the wider rules, of which `NESTING` is one.
        const FOUR_OPERATORS = Self::NESTING.bits() - 1;
    }
}

impl Features {
    /// Whether `rules` depart from the default ones in no other way than these.
    #[inline]
    pub fn covers(self, rules: &Rules) -> bool {
        self.contains(Self::of_rules(rules))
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
        let (Usage::All | Usage::Any | Usage::Repeat) = usage;
        let is_wider = [sqrt, factorial, double_factorial, any_order, decimal_point, repeating]
            .contains(&&true)
            || *usage == Usage::Repeat
            || ops.iter().any(|op| !Op::ALL.contains(op))
            || max_step.is_some();
        let lacks_op = Op::ALL.iter().any(|&op| !rules.allows(op));
        let mut features = Self::empty();
        features.set(Self::ANY_CARDS, *usage == Usage::Any);
        features.set(Self::WHOLE_STEPS, intermediates.are_whole());
        features.set(Self::STEP_FLOOR, intermediates.floor().is_some());
        features.set(Self::FEWER_FORMS, lacks_op || *in_order || *concat || !brackets);
        features.set(Self::COUNTED_OPS, with_ops.is_some());
        features.set(Self::CONCAT, *concat);
        features.set(Self::NEGATION, *negation);
        features.set(Self::NESTING, *left_to_right || max_brackets.is_some());
        features.set(Self::WIDER, is_wider);
        features
    }
}
