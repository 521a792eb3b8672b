//! The rules, compiled for one hand into a grammar that every general search walks.
//!
//! A [`Part`] stands for all the legal expressions over some of the cards. Each is either a
//! [literal](Grammar::literal), or an operator between the two parts of a [`Split`]; the rules may
//! allow it to be negated. Order, brackets, concatenation and operator counts all live here, so the
//! searches know nothing of them.

mod part;
mod splits;
mod subsets;

pub(crate) use part::{Move, Moves, Part, Split};
pub(crate) use subsets::{Mask, bits_of, halves, highest, lowest};

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::{Features, bound};
use crate::search::core::BasicOp;
use crate::{Intermediates, Number, Rules, Usage};
use part::{Budget, Shape};

/// The rules that a grammar can express, and so those of every engine that walks one.
pub(crate) const ACCEPTS: Features = Features::of(&[
    Features::ANY_CARDS,
    Features::WHOLE_STEPS,
    Features::STEP_FLOOR,
    Features::FEWER_OPS,
    Features::COUNTED_OPS,
    Features::IN_ORDER,
    Features::CONCAT,
    Features::NO_BRACKETS,
    Features::NEGATION,
]);

pub(crate) struct Grammar<'r> {
    pub rules: &'r Rules,
    /// Sorted, where the order is free.
    cards: SmallVec<[Number; 8]>,
    /// The cards that cannot swap with the one before.
    firsts: Mask,
    /// For each card, its factor in [`Grammar::bound`].
    weights: SmallVec<[f64; 8]>,
    ops: [bool; 4],
    shape: Shape,
    /// Whether negative values can be left out: see [`Grammar::for_results_from_zero`].
    pub unsigned: bool,
    /// Whether `(x + a) - b` can always be written `x + (a - b)`, and the same for `*` and `/`.
    regroups: [bool; 2],
}

impl<'r> Grammar<'r> {
    pub fn new(rules: &'r Rules, cards: &[Number]) -> Self {
        let mut cards: SmallVec<[Number; 8]> = cards.iter().cloned().collect();
        let ordered = rules.keeps_order();
        if !ordered {
            cards.sort_unstable();
        }
        let firsts = (0..cards.len())
            .filter(|&index| ordered || index == 0 || cards[index] != cards[index - 1])
            .fold(0, |mask, index| mask | 1 << index);
        let ops = BasicOp::ALL.map(|op| rules.allows(op.into()));
        let free = !ordered && rules.brackets && rules.with_ops.is_none();
        let sums_regroup = match rules.intermediates {
            Intermediates::Fractions => true,
            Intermediates::Integers | Intermediates::NonNegative => {
                cards.iter().all(Number::is_natural)
            }
            Intermediates::Positive => false,
        };
        Self {
            rules,
            firsts,
            weights: cards.iter().map(|card| weight(card, rules.concat)).collect(),
            cards,
            ops,
            shape: if rules.brackets { Shape::Tree } else { Shape::Sum },
            unsigned: false,
            regroups: [
                free && ops[BasicOp::Add as usize] && sums_regroup,
                free && ops[BasicOp::Mul as usize] && !rules.intermediates.are_whole(),
            ],
        }
    }

    /// Drops negative values if no result from 0 up needs them.
    ///
    /// With no negative card and free use of `+` and `-`, the signs of any expression can be pulled
    /// to its top, so whenever `v` is reachable, `|v|` is reachable with no negative step.
    pub fn for_results_from_zero(mut self) -> Self {
        self.unsigned = self.rules.brackets
            && !self.rules.keeps_order()
            && self.rules.with_ops.is_none()
            && self.allows(BasicOp::Add)
            && self.allows(BasicOp::Sub)
            && self.cards.iter().all(|card| card.sign().is_ge());
        self
    }

    /// Drops brackets if they reach no new value: with only `+` and `-`, in order, a flat line
    /// already has every pattern of signs.
    pub fn flattened(mut self) -> Self {
        let rules = self.rules;
        if self.ops == [true, true, false, false]
            && rules.keeps_order()
            && rules.with_ops.is_none()
            && rules.intermediates.floor().is_none()
            && self.cards.iter().all(Number::is_integer)
        {
            self.shape = Shape::Sum;
        }
        self
    }

    pub fn cards(&self) -> &[Number] {
        &self.cards
    }

    pub fn size(&self) -> usize {
        self.cards.len()
    }

    pub fn allows(&self, op: BasicOp) -> bool {
        self.ops[op as usize]
    }

    pub fn is_flat(&self) -> bool {
        self.shape != Shape::Tree
    }

    /// Whether two steps of this family in a row can be replaced by one.
    #[inline]
    pub fn regroups(&self, additive: bool) -> bool {
        self.regroups[usize::from(!additive)]
    }

    /// About the most cards that can be exhausted in a millisecond.
    pub fn quick_size(&self) -> usize {
        let multiplies = self.allows(BasicOp::Mul) || self.allows(BasicOp::Div);
        match (self.rules.keeps_order(), self.is_flat() && !multiplies) {
            (false, _) => 6,
            (true, false) => 8,
            (true, true) => 12,
        }
    }

    /// The parts that a whole expression may be, those with the fewest cards first.
    pub fn roots(&self) -> impl Iterator<Item = Part> + Send + '_ {
        let sizes = match (self.rules.usage, &self.rules.with_ops) {
            (Usage::All, _) => self.size()..=self.size(),
            (_, None) => 1..=self.size(),
            (_, Some(ops)) if self.rules.concat => ops.len() + 1..=self.size(),
            (_, Some(ops)) => ops.len() + 1..=ops.len() + 1,
        };
        sizes
            .flat_map(|size| self.subsets(self.all_cards(), size..=size))
            .filter_map(|cards| self.root(cards))
    }

    pub fn all_cards(&self) -> Mask {
        Mask::MAX >> (64 - self.size())
    }

    /// The part for a whole expression over `cards`, if there can be one.
    pub fn root(&self, cards: Mask) -> Option<Part> {
        let budget =
            Budget::of(self.rules.with_ops.iter().flatten().copied().filter_map(BasicOp::of));
        self.part(self.canonical(cards), self.shape, self.rules.negation, budget)
    }

    /// The part for any expression over `cards`, under rules that leave its shape free.
    pub fn tree(&self, cards: Mask) -> Part {
        Part {
            cards: self.canonical(cards),
            budget: Budget::default(),
            shape: Shape::Tree,
            signed: false,
        }
    }

    /// `None` where it is plain that the part has no expression.
    #[inline]
    fn part(&self, cards: Mask, shape: Shape, signed: bool, budget: Budget) -> Option<Part> {
        let is_number = shape == Shape::Number
            || (shape == Shape::Product
                && !self.allows(BasicOp::Mul)
                && !self.allows(BasicOp::Div));
        let shape = if is_number { Shape::Number } else { shape };
        let part = Part { cards, budget, shape, signed };
        let gaps = part.size() - 1;
        let fits = self.rules.with_ops.is_none()
            || budget.total() == gaps
            || (budget.total() < gaps && self.rules.concat);
        (fits && (!is_number || self.has_literal(part))).then_some(part)
    }

    /// Whether the part can be a single number, with no operator.
    #[inline]
    pub fn has_literal(&self, part: Part) -> bool {
        let run = part.cards >> part.cards.trailing_zeros();
        let spellable = || {
            let first = &self.cards[part.cards.trailing_zeros() as usize];
            run & run.wrapping_add(1) == 0 && first.sign().is_gt()
        };
        part.budget.total() == 0 && (run == 1 || (self.rules.concat && spellable()))
    }

    /// The part as a single number: a card, or neighbours written together.
    #[inline]
    pub fn literal(&self, part: Part) -> Option<Number> {
        if !self.has_literal(part) {
            return None;
        }
        let mut cards = bits_of(part.cards).map(|index| &self.cards[index]);
        if part.size() == 1 {
            return cards.next().cloned();
        }
        let digits: String = cards.map(Number::to_string).collect();
        digits.parse::<BigInt>().ok().map(Number::from)
    }

    /// Whether the result of an operation over this part may be negated.
    #[inline]
    pub fn negates_results(&self, part: Part) -> bool {
        part.signed && part.shape == Shape::Tree
    }

    /// The fewest binary operators that the part can have, when it is not a literal.
    pub fn fewest_operators(&self, part: Part) -> usize {
        if self.rules.concat { part.budget.total().max(1) } else { part.size() - 1 }
    }

    /// The [bound] on the values over `cards`, rounded up.
    #[inline]
    pub fn bound(&self, cards: Mask) -> f64 {
        bits_of(cards).fold(1.0 + 1e-9, |bound, index| bound * self.weights[index])
    }

    /// The base-2 logarithm of the bound for any `count` cards.
    pub fn bits(&self, count: usize) -> f64 {
        let whole = self.bound(self.all_cards());
        if count >= self.size() && whole.is_finite() {
            return whole.log2();
        }
        let mut weights = self.weights.clone();
        weights.sort_unstable_by(|a, b| b.total_cmp(a));
        weights.iter().take(count).map(|weight| weight.log2() + 1e-9).sum()
    }

    /// The sum of the cards' sizes, roughly.
    pub fn mass(&self, cards: Mask) -> f64 {
        bits_of(cards).map(|index| self.weights[index]).sum()
    }
}

/// A card's factor in [`Grammar::bound`].
fn weight(card: &Number, concat: bool) -> f64 {
    if concat {
        return 10f64.powi(card.to_string().len() as i32);
    }
    bound::weight(card.rounded_terms())
}
