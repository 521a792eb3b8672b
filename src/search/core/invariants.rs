//! What holds for every step that a hand can take, as far as the rules and the cards tell at once.

use num_integer::Integer;

use super::bound;
use super::window::Window;
use crate::puzzle::hand::MAX_CARDS;
use crate::{Number, Op, Rules, Unary, Usage};

pub(crate) struct Invariants {
    are_whole: bool,
    /// The least sign of a step: 0 or 1.
    pub floor: Option<i64>,
    /// A factor of every step, if one above 1 is known.
    factor: Option<i64>,
    /// No step is less than either of its operands.
    pub only_grow: bool,
}

impl Invariants {
    pub fn new(rules: &Rules, cards: &[Number]) -> Self {
        let all = |test: fn(&Number) -> bool| cards.iter().all(test);
        let stay_from_zero =
            !rules.allows(Op::Sub) && !rules.negation && all(|card| !card.is_negative());
        let stay_whole = !rules.allows(Op::Div)
            && (stay_from_zero || !rules.allows(Op::Pow))
            && !rules.decimal_point
            && all(Number::is_integer);
        let has_zero = cards.iter().any(|card| card.is(0));
        let only_grow = stay_from_zero
            && stay_whole
            && !rules.sqrt
            && !has_zero
            && (!rules.allows(Op::Pow) || all(|card| !card.is(1)));
        let keep_factors = stay_whole
            && !rules.allows(Op::Pow)
            && rules.unaries().all(|unary| unary == Unary::Negate);
        let factor = || cards.iter().try_fold(0, |factor, card| Some(card.small()?.0.gcd(&factor)));
        Self {
            are_whole: stay_whole || rules.intermediates.are_whole(),
            floor: stay_from_zero.then_some(i64::from(!has_zero)).max(rules.intermediates.floor()),
            factor: keep_factors.then(factor).flatten().filter(|&factor| factor > 1),
            only_grow,
        }
    }

    pub fn are_natural(&self) -> bool {
        self.are_whole && self.floor.is_some()
    }

    /// Whether a value is whole and high enough, where steps must be.
    #[inline]
    pub fn is_of_kind(&self, value: &Number) -> bool {
        (!self.are_whole || value.is_integer())
            && self.floor.is_none_or(|floor| value.sign() as i64 >= floor)
    }

    /// False only if no step yields `value`.
    #[inline]
    pub fn allow(&self, value: &Number) -> bool {
        let lacks_factor = |(factor, (whole, _)): (i64, (i64, i64))| whole % factor != 0;
        self.is_of_kind(value) && !self.factor.zip(value.small()).is_some_and(lacks_factor)
    }

    /// The least integer from `value` up that a step might yield.
    pub fn at_least(&self, value: &Number) -> Number {
        let lowest = self.floor.map_or(value.clone(), |floor| value.clone().max(floor.into()));
        let multiple = |(factor, whole): (i64, i64)| {
            Integer::next_multiple_of(&i128::from(whole), &factor.into()).into()
        };
        self.factor.zip(lowest.to_i64()).map_or(lowest, multiple)
    }

    /// False only if no step yields an integer of `window`, or the one fraction that it holds.
    pub fn allow_any(&self, window: &Window<Number>) -> bool {
        if let Some(fraction) = window.lo.as_ref().filter(|lo| !lo.is_integer()) {
            return !window.is_empty() && self.allow(fraction);
        }
        let lowest = window.lo.clone().or(self.floor.map(Number::from));
        lowest
            .zip(window.hi.as_ref())
            .is_none_or(|(lowest, highest)| self.at_least(&lowest) <= *highest)
    }
}

/// A size that no term of any step passes; infinite where powers or factorials leave that open.
///
/// A sum of integers is at most as many times the largest. Otherwise the [bound] holds, and a root
/// only lowers it. Digits that are written together, or after a point, make less than 20 times the
/// product of their weights.
pub(crate) fn largest_term(rules: &Rules, cards: &[Number]) -> f64 {
    if rules.allows(Op::Pow)
        || rules.unaries().any(|unary| !matches!(unary, Unary::Negate | Unary::Sqrt))
    {
        return f64::INFINITY;
    }
    let is_spelled = rules.concat || rules.decimal_point || rules.allows(Op::Join);
    let spelling = if is_spelled { 20.0 } else { 1.0 };
    let weights = cards.iter().map(|card| spelling * bound::weight(card.rounded_terms()));
    let largest = weights.clone().fold(0.0, f64::max);
    let multiplies = is_spelled || rules.allows(Op::Mul) || rules.allows(Op::Div);
    let most = if !multiplies && cards.iter().all(Number::is_integer) {
        largest * MAX_CARDS as f64
    } else if rules.usage == Usage::Repeat {
        largest.powi(MAX_CARDS as i32)
    } else {
        weights.product()
    };
    most * (1.0 + 1e-6)
}
