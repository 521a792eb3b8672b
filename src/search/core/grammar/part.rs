//! The symbols of the grammar: parts, and the moves that join two of them.

use super::subsets::Mask;
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::Inverse;

/// All the legal expressions over some of the cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// One bit a card. Of equal cards it has the lowest, so equal parts have equal masks.
    pub cards: Mask,
    pub(super) budget: Budget,
    pub(super) shape: Shape,
    /// Whether a minus sign may stand at the front.
    pub signed: bool,
}

impl Part {
    #[inline]
    pub fn size(self) -> usize {
        self.cards.count_ones() as usize
    }

    /// Whether an expression over this part could stand alone, as far as its shape goes.
    pub fn is_shaped_like(self, root: Self) -> bool {
        self.shape == root.shape
    }
}

/// What the top of an expression may be. The last three make up a line with no brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Tree,
    /// `Sum ± Product`, or a product.
    Sum,
    /// `Product * Number`, `Product / Number`, or a number.
    Product,
    Number,
}

/// How many of each operator an expression must have; all zero where the rules do not count them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(super) struct Budget([u8; 4]);

impl Budget {
    pub fn of(ops: impl Iterator<Item = BasicOp>) -> Self {
        let mut counts = [0u8; 4];
        ops.for_each(|op| counts[op as usize] = counts[op as usize].saturating_add(1));
        Self(counts)
    }

    #[inline]
    pub fn total(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    /// Every way to spend one `op` and to share the rest between two operands.
    pub fn shares(mut self, op: BasicOp) -> impl Iterator<Item = (Self, Self)> {
        let affordable = self.0[op as usize] > 0;
        self.0[op as usize] -= u8::from(affordable);
        let ways: usize = self.0.iter().map(|&count| usize::from(count) + 1).product();
        (0..if affordable { ways } else { 0 }).map(move |mut way| {
            let first = self.0.map(|count| {
                let share = way % (usize::from(count) + 1);
                way /= usize::from(count) + 1;
                share as u8
            });
            (Self(first), Self(std::array::from_fn(|op| self.0[op] - first[op])))
        })
    }
}

/// One way to cut a part in two, and the moves that may join the halves.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Split {
    /// The half that a search runs over.
    pub side: Part,
    /// The half that it looks up, or descends into.
    pub other: Part,
    pub moves: Moves,
}

/// An operator, and which half of a split stands first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
    pub op: BasicOp,
    pub side_first: bool,
}

impl Move {
    /// The move with this [index](Move::index).
    #[inline(always)]
    pub const fn at(index: usize) -> Self {
        Self { op: BasicOp::ALL[index / 2 % 4], side_first: index % 2 == 1 }
    }

    /// Its place among the eight moves.
    #[inline(always)]
    pub fn index(self) -> usize {
        2 * self.op as usize + usize::from(self.side_first)
    }

    /// The left and right operands.
    #[inline(always)]
    pub fn order<T>(self, side: T, other: T) -> (T, T) {
        if self.side_first { (side, other) } else { (other, side) }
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

/// A set of moves, and an iterator over them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Moves(u8);

impl Moves {
    #[inline]
    pub fn with(self, op: BasicOp, side_first: bool) -> Self {
        Self(self.0 | 1 << Move { op, side_first }.index())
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
