//! The ways to cut a part in two: its cards, its demanded operators and its brackets are dealt to
//! the operands of its last step.

use std::ops::RangeInclusive;

use rayon::iter::Either;

use super::{Grammar, Mask, Moves, Part, Shape, Split, count, highest, lowest};
use crate::Op;
use crate::search::core::moves::Move;

impl Grammar<'_> {
    /// Every split of `part`, once.
    #[inline]
    pub fn splits(&self, part: Part) -> impl Iterator<Item = Split> + Send {
        self.splits_sized(part, 1..=self.largest_side(part))
    }

    /// A side is the smaller half; but from left to right, it is the number on the right.
    #[inline]
    pub fn largest_side(&self, part: Part) -> usize {
        let most = if self.rules.left_to_right { part.size() - 1 } else { part.size() / 2 };
        // Each step of a line whose operators all bind alike has one number as an operand.
        let is_chain = match part.shape {
            Shape::Free => self.rules.left_to_right,
            Shape::Lone => return 0,
            Shape::Limited { pairs, .. } => {
                let mut bindings = self.last_ops(part).map(|op| op.facts().binding);
                let Some(first) = bindings.next() else { return 0 };
                pairs == 0 && bindings.all(|binding| binding == first)
            }
        };
        if is_chain && !self.rules.concat { most.min(1) } else { most }
    }

    /// Those of [`Grammar::splits`] whose side has one of these sizes.
    #[inline]
    pub fn splits_sized(
        &self,
        part: Part,
        sizes: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Split> + Send {
        self.splits_from(part, part.cards, sizes).filter(|Split { side, other, .. }| {
            side.size() < other.size() || side.cards <= other.cards || self.rules.left_to_right
        })
    }

    /// Every split whose side is drawn from `pool` and has one of these sizes. Of two equal halves,
    /// each has a turn as the side.
    #[inline]
    pub fn splits_from(
        &self,
        part: Part,
        pool: Mask,
        sizes: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Split> + Send {
        let sizes = *sizes.start()..=self.largest_side(part).min(*sizes.end());
        let sides = if self.rules.keeps_order() || sizes.is_empty() {
            let ends =
                sizes.flat_map(move |size| [lowest(part.cards, size), highest(part.cards, size)]);
            Either::Left(ends.filter(move |side| side & !pool == 0))
        } else {
            Either::Right(self.twins.subsets(self.twins.canonical(pool), sizes))
        };
        let cuts = sides.map(move |side| (side, self.twins.canonical(part.cards ^ side)));
        if part.shape == Shape::Free && self.rules.with_ops.is_none() && !self.rules.left_to_right {
            Either::Left(cuts.map(move |(side, other)| Split {
                side: Part { cards: side, ..part },
                other: Part { cards: other, ..part },
                moves: self.moves[1][usize::from(side < other)],
            }))
        } else {
            let splits: Box<dyn Iterator<Item = Split> + Send> =
                Box::new(cuts.flat_map(move |cut| self.constrained_splits(part, cut)));
            Either::Right(splits)
        }
    }

    /// The splits at one cut, where the move decides the halves' shapes or their operators.
    fn constrained_splits(&self, part: Part, (side, other): (Mask, Mask)) -> Vec<Split> {
        let mut splits: Vec<Split> = Vec::new();
        let (twins, counts) = (self.demanded_twins, self.op_counts(count(side)));
        let moves = self.moves[usize::from(part.shape == Shape::Free)][usize::from(side < other)];
        for how in moves.each() {
            let Some(part) = part.ending_with(how.op.facts().binding) else { continue };
            let rest = match self.place_of(how.op, part) {
                Some(at) => twins.canonical(part.ops ^ 1 << at),
                None if self.rules.with_ops.is_none() => 0,
                None => continue,
            };
            // The other demanded operators are dealt to the two operands.
            let none = counts.contains(&0).then_some(0);
            for side_ops in none.into_iter().chain(twins.subsets(rest, counts.clone())) {
                let other_ops = twins.canonical(rest ^ side_ops);
                for (side_shape, other_shape) in self.shapes(part, how, (side, other)) {
                    let Some(other) = self.part(other, other_ops, other_shape) else { continue };
                    let Some(side) = self.part(side, side_ops, side_shape) else { continue };
                    match splits.iter_mut().find(|split| (split.side, split.other) == (side, other))
                    {
                        Some(split) => split.moves = split.moves.with(how),
                        None => {
                            splits.push(Split { side, other, moves: Moves::default().with(how) })
                        }
                    }
                }
            }
        }
        splits
    }

    /// The ways to deal a part's brackets to the side and the other operand.
    fn shapes(
        &self,
        part: Part,
        how: Move<Op>,
        (side, other): (Mask, Mask),
    ) -> impl Iterator<Item = (Shape, Shape)> {
        let Shape::Limited { pairs, may_negate, .. } = part.shape else {
            let side = if self.rules.left_to_right { Shape::Lone } else { Shape::Free };
            return Either::Left(std::iter::once((side, Shape::Free)));
        };
        let most = pairs.min(self.most_pairs(count(side)));
        let fewest = most.min(pairs.saturating_sub(self.most_pairs(count(other))));
        Either::Right((fewest..=most).map(move |side_pairs| {
            let (left_least, right_least) = how.op.facts().operands;
            let (left_pairs, right_pairs) = how.order(side_pairs, pairs - side_pairs);
            let left = self.limited(left_least, left_pairs, may_negate);
            let right = self.limited(right_least, right_pairs, false);
            // Ordering twice gives the side and the other operand back.
            how.order(left, right)
        }))
    }
}
