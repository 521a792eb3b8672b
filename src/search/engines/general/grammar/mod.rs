//! How the rules let each part of a hand be made from smaller parts.

mod splits;

pub(super) use splits::Splits;

use super::numbers::Numbers;
use super::part::{Part, Shape};
use super::steps::Steps;
use super::subsets::{Twins, count, first};
use crate::puzzle::hand::MAX_CARDS;
use crate::rules::Binding;
use crate::{Number, Op, Rules, Unary, Usage};

pub(super) struct Grammar<'r> {
    pub rules: &'r Rules,
    pub numbers: Numbers<'r>,
    pub steps: Steps,
    /// The operators that the rules demand, sorted.
    demanded: Vec<Op>,
    op_twins: Twins,
}

impl<'r> Grammar<'r> {
    /// `highest` is the largest result of interest, if there is one.
    pub fn new(rules: &'r Rules, cards: &[Number], highest: Option<&Number>) -> Self {
        let numbers = Numbers::new(rules, cards);
        let mut demanded = rules.with_ops.clone().unwrap_or_default();
        demanded.sort_unstable();
        Self {
            rules,
            steps: Steps::new(rules, &numbers.cards, highest),
            numbers,
            op_twins: Twins::of(&demanded),
            demanded,
        }
    }

    pub fn repeats(&self) -> bool {
        self.rules.usage == Usage::Repeat
    }

    /// The most numbers that an expression uses.
    pub fn size(&self) -> usize {
        if self.repeats() { MAX_CARDS } else { self.numbers.cards.len() }
    }

    /// The parts that are whole expressions, the smallest first.
    pub fn roots(&self) -> impl Iterator<Item = Part> + '_ {
        let (most, ops) = (self.size(), first(self.demanded.len()));
        let fewest = if self.rules.usage == Usage::All { most } else { 1 };
        let shape = self.rules.bracket_limit().map_or(Shape::Free, |pairs| Shape::Limited {
            least: Binding::Sum,
            pairs,
            may_negate: true,
        });
        (fewest..=most)
            .filter(move |&size| self.op_counts(size).contains(&count(ops)))
            .flat_map(move |size| self.numbers.twins.subsets(first(most), size))
            .map(move |cards| self.part(cards, ops, shape))
    }

    /// How many of the demanded operators a part of `size` numbers can hold.
    fn op_counts(&self, size: usize) -> std::ops::RangeInclusive<usize> {
        match (&self.rules.with_ops, self.rules.concat) {
            (None, _) => 0..=0,
            (_, true) => 0..=size - 1,
            (_, false) => size - 1..=size - 1,
        }
    }

    /// No expression of a part has fewer operators.
    pub fn fewest_operators(&self, part: &Part) -> usize {
        if self.rules.concat { count(part.ops) } else { part.size() - 1 }
    }

    /// A shape that asks nothing of these cards is dropped, so that their table is shared.
    pub fn part(&self, cards: u64, ops: u64, shape: Shape) -> Part {
        let asks_nothing = match shape {
            Shape::Free => true,
            Shape::Lone => count(cards) == 1,
            Shape::Limited { pairs, .. } => pairs >= self.most_pairs(count(cards)),
        };
        let shape = if asks_nothing { Shape::Free } else { shape };
        Part { cards, ops, shape }
    }

    /// No expression of `size` numbers needs more brackets, even as an operand. Each number and each
    /// step can need four pairs under unary operators, as in `(-((-(1 - 4))!)!)^2`.
    fn most_pairs(&self, size: usize) -> usize {
        match Unary::ALL.iter().any(|&unary| self.rules.allows_unary(unary)) {
            true => 4 * (2 * size - 1),
            false => size - 1,
        }
    }

    /// Each unary operator that a part may end with, and the part of its operand. That is often the
    /// part itself.
    pub fn unary(&self, part: Part) -> impl Iterator<Item = (Unary, Part)> + '_ {
        let allowed = Unary::ALL.into_iter().filter(move |&unary| {
            self.rules.allows_unary(unary) && part.may_end_with(unary.facts().binding)
        });
        allowed.filter_map(move |unary| match part.shape {
            Shape::Limited { may_negate: false, .. } if unary == Unary::Negate => None,
            Shape::Limited { pairs, .. } => {
                let shape = self.limited(unary.facts().operand, pairs, false);
                Some((unary, Part { shape, ..part }))
            }
            _ => Some((unary, part)),
        })
    }

    /// What a part may be, inside a pair of brackets of its own.
    pub fn bracketed(&self, part: Part) -> Option<Part> {
        let Shape::Limited { least, pairs, .. } = part.shape else {
            return None;
        };
        let inside = pairs.checked_sub(1).filter(|_| least > Binding::Sum)?;
        let shape = self.limited(Binding::Sum, inside, false);
        Some(Part { shape, ..part })
    }

    /// On a flat line, only what `leads` it may be negated.
    fn limited(&self, least: Binding, pairs: usize, leads: bool) -> Shape {
        Shape::Limited {
            least,
            pairs,
            may_negate: leads || self.rules.brackets || !self.rules.negation,
        }
    }
}
