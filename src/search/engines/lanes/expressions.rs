//! Every legal expression over a small hand, as numbered registers.
//!
//! ```text
//! registers   | cards | steps over two cards | steps over three |
//!             \___________ operands _________/
//! ```
//!
//! The last step of a whole expression has no register: its results are tested, not stored.

use std::ops::Range;

use itertools::iproduct;
use rustc_hash::FxHashMap;

use crate::expr::short::Shape;
use crate::search::core::{BasicOp, Grammar, Move, Moves, Part};
use crate::{Expr, Number, Rules};

/// A whole expression, as a key that sorts the simplest first. Its low 16 bits are the expression's
/// number: the cards come first, and then the eight moves of each of the
/// [last pairs](Expressions::final_pairs).
pub(super) type Hit = u128;

/// An operator between two registers.
#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub op: BasicOp,
    pub left: u16,
    pub right: u16,
}

impl Instruction {
    #[inline]
    pub fn of(how: Move, side: usize, other: usize) -> Self {
        let (left, right) = how.order(side as u16, other as u16);
        Self { op: how.op, left, right }
    }

    #[inline(always)]
    pub fn operands<T>(self, registers: &[T]) -> (&T, &T) {
        (&registers[usize::from(self.left)], &registers[usize::from(self.right)])
    }
}

/// Each of `moves` between each of `sides` and each of `others`.
pub(super) struct Join {
    pub sides: Range<usize>,
    pub others: Range<usize>,
    pub moves: Moves,
}

impl Join {
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        iproduct!(self.sides.clone(), self.others.clone())
    }

    /// In the order in which their results fill registers.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction> {
        self.pairs()
            .flat_map(|(side, other)| self.moves.map(move |how| Instruction::of(how, side, other)))
    }
}

pub(super) struct Expressions {
    pub size: usize,
    /// How many registers have at most two cards. Only they can be the side of a join.
    pub operands: usize,
    /// The joins that fill the registers after the cards.
    pub steps: Vec<Join>,
    /// The same, one instruction for each register.
    pub origins: Vec<Instruction>,
    /// The last steps of whole expressions.
    pub finals: Vec<Join>,
    /// The side and the other operand of each of those, in order.
    pub final_pairs: Vec<(usize, usize)>,
    /// The cards that may stand alone as the whole expression.
    pub lone_cards: Vec<usize>,
}

impl Expressions {
    pub fn compile(rules: &Rules, size: usize) -> Self {
        let cards: Vec<Number> = (0..size as i64).map(Number::from).collect();
        // Cards that are written together come as one.
        let rules = Rules { concat: false, in_order: rules.keeps_order(), ..rules.clone() };
        let grammar = Grammar::new(&rules, &cards);
        let card =
            |part: Part| grammar.has_literal(part).then_some(part.cards.trailing_zeros() as usize);
        let joins = |part: Part, registers: &FxHashMap<Part, Range<usize>>| {
            Vec::from_iter(grammar.splits(part).map(|split| Join {
                sides: registers[&split.side].clone(),
                others: registers[&split.other].clone(),
                moves: split.moves,
            }))
        };
        let (mut steps, mut origins, mut operands) = (Vec::new(), Vec::new(), size);
        let mut registers = FxHashMap::default();
        for part in inner_parts(&grammar) {
            let (start, joins) = (size + origins.len(), joins(part, &registers));
            origins.extend(joins.iter().flat_map(Join::instructions));
            steps.extend(joins);
            let end = size + origins.len();
            registers.insert(part, card(part).map_or(start..end, |card| card..card + 1));
            if part.size() <= 2 {
                operands = end;
            }
        }
        let finals = Vec::from_iter(grammar.roots().flat_map(|root| joins(root, &registers)));
        Self {
            size,
            operands,
            steps,
            origins,
            final_pairs: finals.iter().flat_map(Join::pairs).collect(),
            finals,
            lone_cards: grammar.roots().filter_map(card).collect(),
        }
    }

    pub fn expression(&self, hit: Hit, cards: &[Number]) -> Expr {
        let number = usize::from(hit as u16);
        let Some(step) = number.checked_sub(self.size) else {
            return Expr::number(cards[number].clone());
        };
        let ((side, other), mut shape) = (self.final_pairs[step / 8], Shape::EMPTY);
        self.write(Instruction::of(Move::at(step), side, other), &mut shape);
        Expr::of_shape(shape, cards)
    }

    /// Returns the operand that holds the result.
    fn write(&self, step: Instruction, shape: &mut Shape) -> usize {
        let mut operand = |register: usize| match register.checked_sub(self.size) {
            Some(origin) => self.write(self.origins[origin], shape),
            None => register,
        };
        let (left, right) = (operand(step.left.into()), operand(step.right.into()));
        shape.push(left, step.op.into(), right)
    }
}

/// Every part that stands inside another, the smallest first.
fn inner_parts(grammar: &Grammar) -> Vec<Part> {
    let (mut parts, mut unseen): (_, Vec<Part>) = (Vec::new(), grammar.roots().collect());
    while let Some(part) = unseen.pop() {
        for half in grammar.splits(part).flat_map(|split| [split.side, split.other]) {
            if !parts.contains(&half) {
                parts.push(half);
                unseen.push(half);
            }
        }
    }
    parts.sort_by_key(|part| (part.size(), part.cards));
    parts
}
