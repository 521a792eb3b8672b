//! The symbols of the grammar: parts, and the moves that join two of them.

use super::subsets::{Mask, bits_of, count};
use crate::rules::Binding;
use crate::rules::arithmetic::{Bound, Value};
use crate::search::core::arithmetic::Inverse;
use crate::search::core::basic_op::BasicOp;
use crate::{Expr, Number, Op, Rules};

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

    /// Whether an operator that binds so may be the last one applied.
    pub(super) fn may_end_with(self, binding: Binding) -> bool {
        !matches!(self.shape, Shape::Limited { least, .. } if binding < least)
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

/// An operator, and which half of a split stands first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move<O = BasicOp> {
    pub op: O,
    pub side_first: bool,
}

impl<O: Into<Op> + Copy> Move<O> {
    pub fn write(self, side: Expr, other: Expr) -> Expr {
        let (left, right) = self.order(side, other);
        left.join(self.op.into(), right)
    }

    /// What the other half must be to make `value` with `side`, if [any will do](crate::rules::arithmetic).
    #[inline]
    pub fn undo(self, value: &Number, side: &Number, bound: &Bound) -> Value {
        let facts = self.op.into().facts();
        (if self.side_first { facts.right } else { facts.left })(value, side, bound)
    }

    /// The left and right operands.
    #[inline(always)]
    pub fn order<T>(self, side: T, other: T) -> (T, T) {
        if self.side_first { (side, other) } else { (other, side) }
    }
}

impl Move {
    /// The move with this [index](Move::index).
    #[inline(always)]
    pub fn at(index: usize) -> Self {
        Self { op: BasicOp::ALL[index / 2 % 4], side_first: index % 2 == 1 }
    }

    /// Its place among the eight moves.
    #[inline(always)]
    pub fn index(self) -> usize {
        2 * self.op as usize + usize::from(self.side_first)
    }

    /// How to get the other half's value from the result and the side's value.
    #[inline]
    pub fn inverse(self) -> Inverse {
        match (self.op, self.side_first) {
            (BasicOp::Add, _) => Inverse::Minus,
            (BasicOp::Sub, false) => Inverse::Plus,
            (BasicOp::Sub, true) => Inverse::From,
            (BasicOp::Mul, _) => Inverse::Over,
            (BasicOp::Div, false) => Inverse::Times,
            (BasicOp::Div, true) => Inverse::Into,
        }
    }

    /// Whether a side of zero makes the result zero, whatever the other half is.
    #[inline]
    pub fn absorbs_zero(self) -> bool {
        self.op == BasicOp::Mul || (self.op == BasicOp::Div && self.side_first)
    }
}

/// A set of moves. Under the four operators, it is also an iterator over them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Moves(u16);

impl Moves {
    /// The moves that the order of the numbers allows. Where operands `may_swap`, an operator that
    /// commutes is taken only one way round.
    pub(super) fn allowed(rules: &Rules, ops: Mask, side_is_first: bool, may_swap: bool) -> Self {
        let in_order = rules.keeps_order();
        let may_follow = !in_order || !side_is_first;
        let may_lead = !rules.left_to_right && (!in_order || side_is_first);
        bits_of(ops).map(|at| Op::EVERY[at]).fold(Moves::default(), |moves, op| {
            let is_needless = may_follow && may_swap && op.commutes();
            let with = |moves: Moves, side_first, is_legal| {
                if is_legal { moves.with(Move { op, side_first }) } else { moves }
            };
            with(with(moves, false, may_follow), true, may_lead && !is_needless)
        })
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
