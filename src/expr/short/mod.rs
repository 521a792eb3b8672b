//! An expression of up to four small natural numbers, in two words.
//!
//! Batches write millions of these. They need no allocation, and they are tidied and printed almost
//! without branches, since the CPU could guess none of those that follow an expression's shape.

mod print;
#[cfg(test)]
mod tests;
mod tidy;

use super::Node;
use crate::{Number, Op};

pub(crate) const CARDS: usize = 4;
/// Operands are numbered: the cards in the hand's order, and then the result of each step.
pub(crate) const OPERANDS: usize = 8;

/// One of `+ - * /`, between two operands.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub left: usize,
    pub op: Op,
    pub right: usize,
}

/// The steps of an expression, each after those of its operands: a byte for each, under their count.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Shape(u32);

impl Shape {
    pub const EMPTY: Self = Self(0);

    /// Adds a step, and returns the operand that is its result.
    #[inline(always)]
    pub fn push(&mut self, left: usize, op: Op, right: usize) -> usize {
        let link = (op as usize) << 6 | left << 3 | right;
        self.0 += 1 << 24 | (link as u32) << (8 * self.len());
        self.top()
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.0 >> 24) as usize % CARDS
    }

    /// The step that yields an operand.
    #[inline(always)]
    fn link(self, result: usize) -> Link {
        let link = (self.0 >> (8 * (result % CARDS))) as usize;
        Link { left: (link >> 3) % OPERANDS, op: Op::ALL[(link >> 6) % 4], right: link % OPERANDS }
    }

    /// Each step, after the operand that is its result.
    #[inline(always)]
    pub fn links(self) -> impl DoubleEndedIterator<Item = (usize, Link)> {
        (CARDS..CARDS + self.len()).map(move |result| (result, self.link(result)))
    }

    /// The result of the last step.
    #[inline(always)]
    pub fn top(self) -> usize {
        CARDS - 1 + self.len()
    }

    pub(super) fn nodes(self, cards: &[Number]) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(2 * CARDS - 1);
        self.write(self.top(), cards, &mut nodes);
        nodes
    }

    fn write(self, operand: usize, cards: &[Number], nodes: &mut Vec<Node>) {
        if operand < CARDS {
            return nodes.push(Node::Number(cards[operand].clone()));
        }
        let Link { left, op, right } = self.link(operand);
        self.write(left, cards, nodes);
        self.write(right, cards, nodes);
        nodes.push(Node::Binary(op));
    }
}

/// It has at least one step.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Short {
    /// The hand, and zeros after it.
    pub cards: [u16; CARDS],
    pub shape: Shape,
}

impl Short {
    /// `None` unless each card fits.
    #[inline(always)]
    pub fn new(shape: Shape, hand: &[Number]) -> Option<Self> {
        let mut cards = [0; CARDS];
        for (slot, card) in cards.iter_mut().zip(hand) {
            *slot = card.to_i64()?.try_into().ok()?;
        }
        Some(Self { cards, shape })
    }

    pub(super) fn nodes(&self) -> Vec<Node> {
        self.shape.nodes(&self.cards.map(Number::from))
    }
}
