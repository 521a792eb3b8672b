//! What a step may yield: what the rules allow, and what this hand can make at all.

use crate::rules::arithmetic::{Bound, Ratio};
use crate::{Op, Rules, Unary};

pub(super) struct Steps {
    pub bound: Bound,
    /// No number or step above this leads to a result of interest.
    pub ceiling: Bound,
    are_whole: bool,
    floor: Option<Ratio>,
}

impl Steps {
    /// `highest` is the largest result of interest, if there is one.
    pub fn new(rules: &Rules, cards: &[Ratio], highest: Option<&Ratio>) -> Self {
        let all = |test: fn(&Ratio) -> bool| cards.iter().all(test);
        let stay_from_zero =
            !rules.allows(Op::Sub) && !rules.negation && all(|card| !card.is_negative());
        let stay_whole = !rules.allows(Op::Div)
            && (stay_from_zero || !rules.allows(Op::Pow))
            && !rules.decimal_point
            && all(Ratio::is_integer);
        // Then no step is less than either of its operands.
        let only_grow = stay_from_zero
            && stay_whole
            && !rules.sqrt
            && all(|card| !card.is(0))
            && (!rules.allows(Op::Pow) || all(|card| !card.is(1)));
        let ceiling = match highest {
            Some(highest) if only_grow => Bound::of(highest.max(&Ratio::whole(1))),
            _ => Bound::None,
        };
        let bound = rules
            .step_bound()
            .map_or(Bound::None, |most| Bound::of(&most.into()));
        let floor = stay_from_zero.then_some(i64::from(only_grow));
        Self {
            bound: bound.min(ceiling.clone()),
            ceiling,
            are_whole: stay_whole || rules.intermediates.are_whole(),
            floor: floor.max(rules.intermediates.floor()).map(Ratio::whole),
        }
    }

    /// Whether working back from a value soon meets one that no step can yield.
    pub fn are_natural(&self) -> bool {
        self.are_whole && self.floor.is_some()
    }

    #[inline]
    pub fn allow(&self, value: &Ratio) -> bool {
        self.bound.admits(value) && self.is_of_kind(value)
    }

    #[inline]
    fn is_of_kind(&self, value: &Ratio) -> bool {
        (!self.are_whole || value.is_integer())
            && self.floor.as_ref().is_none_or(|floor| value >= floor)
    }

    #[inline]
    pub fn binary(&self, op: Op, (left, right): (&Ratio, &Ratio)) -> Option<Ratio> {
        (op.facts().value)(left, right, &self.bound).filter(|value| self.is_of_kind(value))
    }

    /// A step that changes nothing, such as `2!`, is never taken. No value can then come back under
    /// unary operators, but by two negations.
    #[inline]
    pub fn unary(&self, unary: Unary, operand: &Ratio) -> Option<Ratio> {
        let value = (unary.facts().value)(operand, &self.bound);
        value.filter(|value| value != operand && self.is_of_kind(value))
    }
}
