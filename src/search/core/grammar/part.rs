//! The symbols of the grammar: parts, and the ways to cut one in two.

use super::subsets::{Mask, count};
use crate::bits::bits_of;
use crate::rules::Binding;
use crate::search::core::moves::Move;
use crate::{Op, Rules};

/// All the legal expressions over some of the cards. Each can stand wherever any other of them can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// A canonical set, so equal parts have equal masks. Where numbers repeat, only its size counts.
    pub cards: Mask,
    /// Its share of the operators that the rules demand, if they demand any.
    pub ops: Mask,
    pub shape: Shape,
}

impl Part {
    #[inline]
    pub fn size(self) -> usize {
        count(self.cards)
    }

    /// The part within the brackets that it needs, if it is to end with an operator that binds so.
    /// `None` if it has no pair left.
    pub(super) fn ending_with(self, binding: Binding) -> Option<Self> {
        match self.shape {
            Shape::Limited { least, pairs, .. } if binding < least => {
                let pairs = pairs.checked_sub(1)?;
                Some(Self {
                    shape: Shape::Limited { least: binding, pairs, may_negate: true },
                    ..self
                })
            }
            _ => Some(self),
        }
    }
}

/// What the rules on brackets ask of an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Free,
    /// One number, perhaps under unary operators: a right operand, from left to right.
    Lone,
    /// It binds at least as tightly as `least`, with at most `pairs` pairs of brackets.
    Limited {
        least: Binding,
        pairs: u16,
        may_negate: bool,
    },
}

/// One way to cut a part in two, and the moves that may join the halves.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Split<P = Part> {
    /// The half that a search runs over.
    pub side: P,
    /// The half that it looks up, or descends into.
    pub other: P,
    pub moves: Moves,
}

/// A set of moves. Under the four operators, it is also an iterator over them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Moves(u16);

impl Moves {
    /// The moves of these operators in which the side follows.
    pub(super) fn of(ops: impl Iterator<Item = Op>) -> Self {
        ops.map(|op| Move { op, side_first: false }).fold(Self(0), Self::with)
    }

    /// Of moves in which the side follows, those that the order of the numbers allows either way round.
    /// Where operands `may_swap`, an operator that commutes is taken only one way.
    pub(super) fn allowed(self, rules: &Rules, side_is_first: bool, may_swap: bool) -> Self {
        let in_order = rules.keeps_order();
        let may_follow = !in_order || !side_is_first;
        let may_lead = !rules.left_to_right && (!in_order || side_is_first);
        let turned =
            self.each().filter(|how| may_lead && !(may_follow && may_swap && how.op.commutes()));
        let following = if may_follow { self } else { Self(0) };
        turned.map(|how| Move { side_first: true, ..how }).fold(following, Self::with)
    }

    #[inline]
    pub(super) fn with(self, Move { op, side_first }: Move<Op>) -> Self {
        Self(self.0 | 1 << (2 * op as u16 + u16::from(side_first)))
    }

    /// The moves of any operators.
    #[inline]
    pub fn each(self) -> impl Iterator<Item = Move<Op>> {
        bits_of(self.0.into()).map(|at| Move { op: Op::EVERY[at / 2], side_first: at % 2 == 1 })
    }

    #[inline(always)]
    pub fn contains(self, how: Move) -> bool {
        self.0 >> how.index() & 1 == 1
    }

    #[inline]
    pub fn of_family(self, additive: bool) -> Self {
        Self(self.0 & if additive { 0x0f } else { 0xf0 })
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let index = self.0.trailing_zeros() as usize;
        self.0 &= self.0.checked_sub(1)?;
        Some(Move::at(index))
    }
}
