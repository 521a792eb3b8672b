//! The rules, compiled for one hand into the grammar that the searches walk.
//!
//! A [`Part`] stands for all the legal expressions over some of the cards. Each is a
//! [number](Grammar::has_literal), a binary operator between the two parts of a [`Split`], or a
//! [unary](Grammar::unary) one on a part. Order, brackets, concatenation and operator counts all live
//! here, so the searches know nothing of them.

mod part;
mod splits;
mod subsets;

pub(crate) use part::{Moves, Part, Shape, Split};
pub(crate) use subsets::{HALVES, Mask, Twins, count, first, highest, lowest};

use std::ops::RangeInclusive;

use rayon::iter::Either;
use smallvec::SmallVec;

use super::bound;
use crate::bits::bits_of;
use crate::puzzle::hand::MAX_CARDS;
use crate::rules::Binding;
use crate::rules::arithmetic::{Bound, digits};
use crate::{Intermediates, Number, Op, Rules, Unary, Usage};

pub(crate) struct Grammar<'r> {
    pub rules: &'r Rules,
    /// Sorted, where the order is free. Where they may repeat, each comes once.
    cards: SmallVec<[Number; 8]>,
    pub twins: Twins,
    /// For each card, its factor in [`Grammar::bound`].
    weights: SmallVec<[f64; 8]>,
    /// The operators that the rules demand, sorted.
    demanded: Vec<Op>,
    demanded_twins: Twins,
    /// The moves for a part of a limited shape and of a free one, by whether the side stands first.
    moves: [[Moves; 2]; 2],
    /// Whether every expression is one line, with no brackets.
    pub is_flat: bool,
    /// Whether negative values can be left out: see [`Grammar::unsigned_if`].
    pub unsigned: bool,
    /// Whether `(x + a) - b` can always be written `x + (a - b)`, and the same for `*` and `/`.
    regroups: [bool; 2],
}

impl<'r> Grammar<'r> {
    pub fn new(rules: &'r Rules, cards: &[Number]) -> Self {
        let mut cards: SmallVec<[Number; 8]> = cards.iter().cloned().collect();
        let mut twins = Twins::default();
        if !rules.keeps_order() {
            cards.sort_unstable();
            twins = Twins::of(&cards);
        }
        if rules.usage == Usage::Repeat {
            cards.dedup();
            twins = Twins(!1);
        }
        let mut demanded = rules.with_ops.clone().unwrap_or_default();
        // No hand has room for so many, so any more change nothing.
        demanded.truncate(MAX_CARDS);
        demanded.sort_unstable();
        let ops = Moves::of(rules.binaries());
        let is_free = rules.rearrange_freely();
        let sums_regroup = match rules.intermediates {
            Intermediates::Fractions => true,
            Intermediates::Integers | Intermediates::NonNegative => {
                cards.iter().all(Number::is_natural)
            }
            Intermediates::Positive => false,
        };
        let weight = |card: &Number| {
            if rules.concat { bound::shift(card) } else { bound::weight(card.rounded_terms()) }
        };
        Self {
            rules,
            twins,
            weights: cards.iter().map(weight).collect(),
            cards,
            demanded_twins: Twins::of(&demanded),
            demanded,
            moves: [false, true].map(|may_swap| {
                [false, true].map(|side_is_first| ops.allowed(rules, side_is_first, may_swap))
            }),
            is_flat: !rules.brackets,
            unsigned: false,
            regroups: [
                is_free && rules.allows(Op::Add) && sums_regroup,
                is_free && rules.allows(Op::Mul) && !rules.intermediates.are_whole(),
            ],
        }
    }

    /// Drops negative values, if only results from 0 up are wanted and none of those needs them.
    ///
    /// With no negative card and free use of `+` and `-`, the signs of any expression can be pulled
    /// to its top, so whenever `v` is reachable, `|v|` is reachable with no negative step.
    pub fn unsigned_if(mut self, is_from_zero: bool) -> Self {
        self.unsigned = is_from_zero
            && self.rules.rearrange_freely()
            && self.rules.allows(Op::Add)
            && self.rules.allows(Op::Sub)
            && self.cards.iter().all(|card| card.sign().is_ge());
        self
    }

    /// Drops brackets if they reach no new value: with only `+` and `-`, in order, a flat line
    /// already has every pattern of signs.
    pub fn flattened(mut self) -> Self {
        let rules = self.rules;
        self.is_flat |= rules.binaries().eq([Op::Add, Op::Sub])
            && rules.keeps_order()
            && rules.with_ops.is_none()
            && rules.intermediates.floor().is_none()
            && self.cards.iter().all(Number::is_integer);
        self
    }

    pub fn cards(&self) -> &[Number] {
        &self.cards
    }

    /// The most numbers that an expression uses.
    pub fn size(&self) -> usize {
        if self.repeats() { MAX_CARDS } else { self.cards.len() }
    }

    pub fn repeats(&self) -> bool {
        self.rules.usage == Usage::Repeat
    }

    /// Whether two steps of this family in a row can be replaced by one.
    #[inline]
    pub fn regroups(&self, additive: bool) -> bool {
        self.regroups[usize::from(!additive)]
    }

    /// About the most cards that can be exhausted in a millisecond.
    pub fn quick_size(&self) -> usize {
        let only_adds = self.rules.binaries().all(Op::is_additive);
        match (self.rules.keeps_order(), self.is_flat && only_adds) {
            (false, _) => 6,
            (true, false) => 8,
            (true, true) => 12,
        }
    }

    /// Whether a meet is worth threads and a progress bar.
    pub fn is_large(&self) -> bool {
        self.size() >= self.quick_size() + 3
    }

    /// The parts that a whole expression may be, those with the fewest cards first.
    pub fn roots(&self) -> impl Iterator<Item = Part> + Clone + Send + Sync {
        let fewest = if self.rules.usage == Usage::All { self.size() } else { 1 };
        (fewest..=self.size())
            .filter(|&size| self.op_counts(size).contains(&self.demanded.len()))
            .flat_map(|size| self.twins.subsets(self.all_cards(), size..=size))
            .filter_map(|cards| self.root(cards))
    }

    pub fn all_cards(&self) -> Mask {
        first(self.size())
    }

    /// The part for a whole expression over `cards`, if there can be one.
    pub fn root(&self, cards: Mask) -> Option<Part> {
        let most = if self.is_flat { Some(0) } else { self.rules.max_brackets };
        let limited =
            |pairs: usize| self.limited(Binding::Sum, pairs.try_into().unwrap_or(u16::MAX), true);
        self.part(
            self.twins.canonical(cards),
            first(self.demanded.len()),
            most.map_or(Shape::Free, limited),
        )
    }

    /// The part for any expression over `cards`, under rules that leave its shape free.
    pub fn tree(&self, cards: Mask) -> Part {
        Part { cards: self.twins.canonical(cards), ops: 0, shape: Shape::Free }
    }

    /// `None` where it is plain that the part has no expression. A shape that asks nothing of these
    /// cards is dropped, so that their table is shared.
    #[inline]
    pub fn part(&self, cards: Mask, ops: Mask, shape: Shape) -> Option<Part> {
        let (part, size) = (Part { cards, ops, shape }, count(cards));
        let (asks_nothing, may_have_steps) = match shape {
            Shape::Free => (true, true),
            Shape::Lone => (size == 1, false),
            Shape::Limited { pairs, .. } => {
                (pairs >= self.most_pairs(size), size > 1 && self.last_ops(part).next().is_some())
            }
        };
        let fits = self.op_counts(size).contains(&count(ops));
        (fits && (may_have_steps || self.has_literal(part))).then_some(if asks_nothing {
            Part { shape: Shape::Free, ..part }
        } else {
            part
        })
    }

    /// How many of the demanded operators a part of `size` numbers can hold.
    fn op_counts(&self, size: usize) -> RangeInclusive<usize> {
        match self.rules.with_ops {
            None => 0..=0,
            Some(_) if self.rules.concat => 0..=size - 1,
            Some(_) => size - 1..=size - 1,
        }
    }

    /// No expression of `size` numbers needs more brackets, even as an operand. Each number and each
    /// step can need four pairs under unary operators, as in `(-((-(1 - 4))!)!)^2`.
    fn most_pairs(&self, size: usize) -> u16 {
        (if self.rules.unaries().next().is_some() { 4 * (2 * size - 1) } else { size - 1 }) as u16
    }

    /// On a flat line, only what `leads` it may be negated.
    fn limited(&self, least: Binding, pairs: u16, leads: bool) -> Shape {
        Shape::Limited { least, pairs, may_negate: leads || !self.is_flat || !self.rules.negation }
    }

    /// The binary operators that a part may end with.
    fn last_ops(&self, part: Part) -> impl Iterator<Item = Op> {
        let is_held = move |op| self.rules.with_ops.is_none() || self.place_of(op, part).is_some();
        self.rules
            .binaries()
            .filter(move |&op| part.ending_with(op.facts().binding).is_some() && is_held(op))
    }

    /// Where a part has this one among the demanded operators.
    fn place_of(&self, op: Op, part: Part) -> Option<usize> {
        bits_of(part.ops).find(|&at| self.demanded[at] == op)
    }

    /// The part of the operand, if a part may end with this operator. That is often the part itself.
    #[inline]
    pub fn unary(&self, unary: Unary, part: Part) -> Option<Part> {
        let part = part.ending_with(unary.facts().binding)?;
        match part.shape {
            _ if !self.rules.allows_unary(unary) => None,
            Shape::Limited { may_negate: false, .. } if unary == Unary::Negate => None,
            Shape::Limited { pairs, .. } => {
                Some(Part { shape: self.limited(unary.facts().operand, pairs, false), ..part })
            }
            _ => Some(part),
        }
    }

    /// Whether the part can be a single number, with no operator.
    #[inline]
    pub fn has_literal(&self, part: Part) -> bool {
        let (rules, start) = (self.rules, part.cards.trailing_zeros() as usize);
        let run = part.cards >> start;
        let is_spelled_in_order =
            || run & run.wrapping_add(1) == 0 && (rules.decimal_point || !self.cards[start].is(0));
        part.ops == 0
            && (run == 1 || (rules.concat && (!rules.keeps_order() || is_spelled_in_order())))
    }

    /// The sets of `size` cards that can be an operand somewhere inside an expression over `cards`.
    pub fn operands(&self, cards: Mask, size: usize) -> impl Iterator<Item = Mask> + Send + use<> {
        if self.rules.keeps_order() {
            let starts = 0..=count(cards) - size;
            Either::Left(starts.map(move |start| lowest(cards ^ lowest(cards, start), size)))
        } else {
            Either::Right(self.twins.subsets(cards, size..=size))
        }
    }

    /// The part as a single number, where it can be only one: a card, or neighbours written together.
    #[inline]
    pub fn literal(&self, part: Part) -> Option<Number> {
        let is_spelled_freely = self.rules.decimal_point || self.rules.any_order || self.repeats();
        if is_spelled_freely || !self.has_literal(part) {
            return None;
        }
        let mut cards = bits_of(part.cards).map(|index| &self.cards[index]);
        let first = cards.next()?.clone();
        cards.try_fold(first, |head, tail| digits::join(&head, tail, &Bound::None).ok())
    }

    /// No expression of the part has fewer operators.
    pub fn fewest_operators(&self, part: Part) -> u16 {
        (if self.rules.concat { count(part.ops) } else { part.size() - 1 }) as u16
    }

    /// The [bound] on the values over `cards`, rounded up.
    #[inline]
    pub fn bound(&self, cards: Mask) -> f64 {
        bits_of(cards).fold(1.0 + 1e-9, |bound, index| bound * self.weights[index])
    }

    /// The base-2 logarithm of the bound on the whole hand, rounded up a little.
    pub fn bits(&self) -> f64 {
        let bound = self.bound(self.all_cards());
        if bound.is_finite() {
            bound::rough_log2(bound) + 0.09
        } else {
            self.bits_of_any(self.size())
        }
    }

    /// The same, for any `count` of the cards.
    pub fn bits_of_any(&self, count: usize) -> f64 {
        let mut weights = self.weights.clone();
        weights.sort_unstable_by(|a, b| b.total_cmp(a));
        weights.iter().take(count).map(|weight| weight.log2() + 1e-9).sum()
    }

    /// The sum of the cards' sizes, roughly.
    pub fn mass(&self, cards: Mask) -> f64 {
        bits_of(cards).map(|index| self.weights[index]).sum()
    }
}
