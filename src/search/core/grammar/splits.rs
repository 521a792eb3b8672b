//! The productions of the grammar: the ways to cut a part in two.

use std::ops::RangeInclusive;

use rayon::iter::Either;

use super::part::{Budget, Shape};
use super::{Grammar, Mask, Moves, Part, Split, highest, lowest};
use crate::search::core::BasicOp;

impl Grammar<'_> {
    /// Every split of `part`, once, with the smaller half as its side.
    #[inline]
    pub fn splits(&self, part: Part) -> impl Iterator<Item = Split> + Send + '_ {
        self.splits_sized(part, 1..=part.size() / 2)
    }

    /// Those of [`Grammar::splits`] whose side has one of these sizes.
    #[inline]
    pub fn splits_sized(
        &self,
        part: Part,
        sizes: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Split> + Send + '_ {
        self.splits_from(part, part.cards, sizes).filter(|Split { side, other, .. }| {
            side.size() < other.size() || side.cards <= other.cards
        })
    }

    /// Every split whose side is drawn from `pool` and has one of these sizes.
    #[inline]
    pub fn splits_from(
        &self,
        part: Part,
        pool: Mask,
        sizes: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Split> + Send + '_ {
        let multiplies = self.allows(BasicOp::Mul) || self.allows(BasicOp::Div);
        let adds = self.allows(BasicOp::Add) || self.allows(BasicOp::Sub);
        // A line of one family grows a card at a time; the other sides would all be tried in vain.
        let is_one_family =
            part.shape == Shape::Product || (part.shape == Shape::Sum && !(adds && multiplies));
        let most = match part.shape {
            Shape::Number => 0,
            _ if is_one_family && !self.rules.concat && 2 * sizes.end() <= part.size() => 1,
            _ => part.size() - 1,
        };
        let sizes = *sizes.start()..=most.min(*sizes.end());
        let sides = if self.rules.keeps_order() || sizes.is_empty() {
            let ends =
                sizes.flat_map(move |size| [lowest(part.cards, size), highest(part.cards, size)]);
            Either::Left(ends.filter(move |side| side & !pool == 0))
        } else {
            Either::Right(self.subsets(self.canonical(pool), sizes))
        };
        if part.shape == Shape::Tree && self.rules.with_ops.is_none() {
            let moves = [false, true].map(|side_first| self.tree_moves(side_first));
            Either::Left(sides.map(move |side| {
                let other = self.canonical(part.cards ^ side);
                let moves = moves[usize::from(side < other)];
                Split {
                    side: Part { cards: side, ..part },
                    other: Part { cards: other, ..part },
                    moves,
                }
            }))
        } else {
            let splits: Box<dyn Iterator<Item = Split> + Send> =
                Box::new(sides.flat_map(move |side| self.constrained_splits(part, side)));
            Either::Right(splits)
        }
    }

    /// The moves where brackets are free. `side_first` matters only if the cards keep their order.
    #[inline]
    fn tree_moves(&self, side_first: bool) -> Moves {
        BasicOp::ALL.into_iter().filter(|&op| self.allows(op)).fold(
            Moves::default(),
            |moves, op| match self.rules.keeps_order() {
                true => moves.with(op, side_first),
                false => moves.with(op, false).with(op, !op.commutes()),
            },
        )
    }

    /// The splits at one cut, where the operator decides the halves' shapes or budgets.
    fn constrained_splits(&self, part: Part, side: Mask) -> Vec<Split> {
        let other = self.canonical(part.cards ^ side);
        let moves = match part.shape {
            Shape::Tree => self.tree_moves(side < other),
            _ if self.rules.keeps_order() => self.tree_moves(side < other),
            _ => self.tree_moves(false).fold(Moves::default(), |moves, step| {
                moves.with(step.op, false).with(step.op, true)
            }),
        };
        let mut splits: Vec<Split> = Vec::new();
        for step in moves {
            let (left, right) = match (part.shape, step.op.is_additive()) {
                (Shape::Tree, _) => (Shape::Tree, Shape::Tree),
                (Shape::Sum, true) => (Shape::Sum, Shape::Product),
                (Shape::Sum | Shape::Product, false) => (Shape::Product, Shape::Number),
                _ => continue,
            };
            let right_signed = part.signed && right == Shape::Tree;
            let (for_side, for_other) = step.order((left, part.signed), (right, right_signed));
            let budgets = match self.rules.with_ops {
                Some(_) => Either::Left(part.budget.shares(step.op)),
                None => Either::Right(std::iter::once((Budget::default(), Budget::default()))),
            };
            for (side_budget, other_budget) in budgets {
                let side = self.part(side, for_side.0, for_side.1, side_budget);
                let other = self.part(other, for_other.0, for_other.1, other_budget);
                let Some((side, other)) = side.zip(other) else {
                    continue;
                };
                match splits.last_mut().filter(|last| (last.side, last.other) == (side, other)) {
                    Some(last) => last.moves = last.moves.with(step.op, step.side_first),
                    None => splits.push(Split {
                        side,
                        other,
                        moves: Moves::default().with(step.op, step.side_first),
                    }),
                }
            }
        }
        splits
    }
}
