//! What a step may yield: what the rules allow, and what this hand can make at all.

use num_traits::ToPrimitive;

use crate::puzzle::hand::MAX_CARDS;
use crate::rules::arithmetic::{Bound, field};
use crate::search::core::{Invariants, largest_term};
use crate::{Number, Op, Rules, Unary, Usage};

pub(super) struct Steps {
    pub bound: Bound,
    /// No number or step above this leads to a result of interest.
    pub ceiling: Bound,
    /// Where it is known: the most that one number can make, that two can, and so on.
    largest: Vec<Number>,
    pub invariants: Invariants,
}

impl Steps {
    /// `highest` is the largest result of interest, if there is one.
    pub fn new(rules: &Rules, cards: &[Number], highest: Option<&Number>) -> Self {
        let invariants = Invariants::new(rules, cards);
        let ceiling = match highest.filter(|_| invariants.only_grow) {
            // Rounded, so that targets near each other can share tables.
            Some(highest) => Bound::of(highest.max(&1.into())).rounded_up(),
            None => Bound::None,
        };
        // Working back through a root squares a value, and soon passes all that the hand can make.
        let of_hand = largest_term(rules, cards).to_i128();
        let of_hand = of_hand.map_or(Bound::None, |most| Bound::of(&most.into()));
        let bound =
            rules.step_bound().map_or(Bound::None, Bound::of).min(of_hand).min(ceiling.clone());
        let is_steady = invariants.only_grow
            && rules.usage == Usage::Repeat
            && !rules.concat
            && rules.unaries().next().is_none();
        let largest = if is_steady { largest(rules, cards, &bound) } else { Vec::new() };
        Self { bound, ceiling, largest, invariants }
    }

    /// No step that uses `size` numbers is past this.
    pub fn bound_for(&self, size: usize) -> Bound {
        self.largest.get(size - 1).map_or_else(|| self.bound.clone(), Bound::of)
    }

    #[inline]
    pub fn allow(&self, value: &Number) -> bool {
        self.bound.admits(value) && self.invariants.allow(value)
    }

    #[inline]
    pub fn binary(&self, op: Op, (left, right): (&Number, &Number)) -> Option<Number> {
        (op.facts().value)(left, right, &self.bound)
            .ok()
            .filter(|value| self.invariants.is_of_kind(value))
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
        value.ok().filter(|value| value != operand && self.invariants.is_of_kind(value))
    }
}

/// Where numbers repeat and every operator grows with its operands, the largest operands make the
/// largest step. The list ends where that passes `bound`.
fn largest(rules: &Rules, cards: &[Number], bound: &Bound) -> Vec<Number> {
    let mut largest = Vec::from_iter(cards.iter().max().cloned());
    while largest.len() < MAX_CARDS {
        let mut next = Number::from(1);
        for (left, right) in largest.iter().zip(largest.iter().rev()) {
            for op in rules.binaries() {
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
