//! What a step may yield: what the rules allow, and what this hand can make at all.

use num_integer::Integer;

use crate::puzzle::hand::MAX_CARDS;
use crate::rules::arithmetic::{Bound, field};
use crate::{Number, Op, Rules, Unary, Usage};

pub(super) struct Steps {
    pub bound: Bound,
    /// No number or step above this leads to a result of interest.
    pub ceiling: Bound,
    /// Where it is known: the most that one number can make, that two can, and so on.
    largest: Vec<Number>,
    are_whole: bool,
    /// The least sign of a step: 0 or 1.
    floor: Option<i64>,
    /// A factor of every step, if one above 1 is known.
    factor: Option<i64>,
}

impl Steps {
    /// `highest` is the largest result of interest, if there is one.
    pub fn new(rules: &Rules, cards: &[Number], highest: Option<&Number>) -> Self {
        let all = |test: fn(&Number) -> bool| cards.iter().all(test);
        let stay_from_zero =
            !rules.allows(Op::Sub) && !rules.negation && all(|card| !card.is_negative());
        let stay_whole = !rules.allows(Op::Div)
            && (stay_from_zero || !rules.allows(Op::Pow))
            && !rules.decimal_point
            && all(Number::is_integer);
        // Then no step is less than either of its operands.
        let only_grow = stay_from_zero
            && stay_whole
            && !rules.sqrt
            && all(|card| !card.is(0))
            && (!rules.allows(Op::Pow) || all(|card| !card.is(1)));
        let keep_factors = stay_whole && !(rules.allows(Op::Pow) || rules.sqrt || rules.factorial);
        let factor = cards.iter().try_fold(0, |factor, card| Some(card.small()?.0.gcd(&factor)));
        let ceiling = match highest {
            // Rounded, so that targets near each other can share tables.
            Some(highest) if only_grow => Bound::of(highest.max(&Number::from(1))).rounded_up(),
            _ => Bound::None,
        };
        let bound = rules.step_bound().map_or(Bound::None, Bound::of);
        let bound = bound.min(ceiling.clone());
        let is_steady =
            only_grow && rules.usage == Usage::Repeat && !rules.concat && !rules.factorial;
        let floor = stay_from_zero.then_some(i64::from(only_grow));
        Self {
            largest: if is_steady { largest(rules, cards, &bound) } else { Vec::new() },
            bound,
            ceiling,
            are_whole: stay_whole || rules.intermediates.are_whole(),
            floor: floor.max(rules.intermediates.floor()),
            factor: factor.filter(|&factor| keep_factors && factor > 1),
        }
    }

    /// No step that uses `size` numbers is past this.
    pub fn bound_for(&self, size: usize) -> Bound {
        self.largest.get(size - 1).map_or_else(|| self.bound.clone(), Bound::of)
    }

    /// Whether working back from a value soon meets one that no step can yield.
    pub fn are_natural(&self) -> bool {
        self.are_whole && self.floor.is_some()
    }

    #[inline]
    pub fn allow(&self, value: &Number) -> bool {
        let lacks_factor = |(factor, (whole, _)): (i64, (i64, i64))| whole % factor != 0;
        self.bound.admits(value)
            && self.is_of_kind(value)
            && !self.factor.zip(value.small()).is_some_and(lacks_factor)
    }

    #[inline]
    fn is_of_kind(&self, value: &Number) -> bool {
        (!self.are_whole || value.is_integer())
            && self.floor.is_none_or(|floor| value.sign() as i64 >= floor)
    }

    #[inline]
    pub fn binary(&self, op: Op, (left, right): (&Number, &Number)) -> Option<Number> {
        (op.facts().value)(left, right, &self.bound).ok().filter(|value| self.is_of_kind(value))
    }

    /// The same, if it is an integer. Most steps that are not are ruled out without working them out.
    #[inline]
    pub fn whole_binary(&self, op: Op, (left, right): (&Number, &Number)) -> Option<Number> {
        let may_be_whole = field::may_be_whole(left, op, right);
        may_be_whole.then(|| self.binary(op, (left, right)))?.filter(Number::is_integer)
    }

    /// A step that changes nothing, such as `2!`, is never taken. No value can then come back under
    /// unary operators, but by two negations.
    #[inline]
    pub fn unary(&self, unary: Unary, operand: &Number) -> Option<Number> {
        let value = (unary.facts().value)(operand, &self.bound);
        value.ok().filter(|value| value != operand && self.is_of_kind(value))
    }
}

/// Where numbers repeat and every operator grows with its operands, the largest operands make the
/// largest step. The list ends where that passes `bound`.
fn largest(rules: &Rules, cards: &[Number], bound: &Bound) -> Vec<Number> {
    let mut largest = Vec::from_iter(cards.iter().max().cloned());
    while largest.len() < MAX_CARDS {
        let mut next = Number::from(1);
        for (left, right) in largest.iter().zip(largest.iter().rev()) {
            for op in rules.ops.iter().filter(|&&op| rules.allows(op)) {
                match (op.facts().value)(left, right, bound) {
                    Ok(value) => next = next.max(value),
                    Err(_) => return largest,
                }
            }
        }
        largest.push(next);
    }
    largest
}
