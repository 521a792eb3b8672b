//! A part of an expression: which numbers it uses, and all else that the rules ask of it.

use super::subsets::{count, places};
use crate::rules::Binding;
use crate::rules::arithmetic::{Bound, Operand};
use crate::{Number, Op};

/// Every expression of one part can stand wherever any other of that part can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Part {
    /// A subset of the hand. Where numbers repeat, only its size counts.
    pub cards: u64,
    /// A subset of the operators that the rules demand, if they demand any.
    pub ops: u64,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Free,
    /// One number, perhaps under unary operators: a right operand, from left to right.
    Lone,
    /// It binds at least as tightly as `least`, with at most `pairs` pairs of brackets.
    Limited {
        least: Binding,
        pairs: usize,
        may_negate: bool,
    },
}

impl Part {
    pub fn size(&self) -> usize {
        count(self.cards)
    }

    /// Whether an operator that binds so may be the last one applied.
    pub fn may_end_with(&self, binding: Binding) -> bool {
        !matches!(self.shape, Shape::Limited { least, .. } if binding < least)
    }
}

/// A part as two smaller ones. A search runs through the values of `side`, and looks `other` up.
#[derive(Clone, Copy)]
pub(super) struct Split<P> {
    pub side: P,
    pub other: P,
    pub moves: Moves,
}

/// An operator, and which of its operands the side of a split is.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub op: Op,
    pub side_is_left: bool,
}

impl Move {
    /// The left operand and the right one.
    #[inline]
    pub fn order<T>(self, side: T, other: T) -> (T, T) {
        if self.side_is_left { (side, other) } else { (other, side) }
    }

    /// What the other operand must be, to make `value` with `side`.
    #[inline]
    pub fn undo(self, value: &Number, side: &Number, bound: &Bound) -> Operand {
        let facts = self.op.facts();
        self.order(facts.right, facts.left).0(value, side, bound)
    }
}

/// A set of moves.
#[derive(Clone, Copy)]
pub(super) struct Moves(u16);

impl Moves {
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Send {
        places(self.0.into()).map(|at| Move { op: Op::EVERY[at / 2], side_is_left: at % 2 == 1 })
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let bit = |how: Move| 1 << (2 * how.op as u16 + u16::from(how.side_is_left));
        Self(moves.into_iter().map(bit).sum())
    }
}
