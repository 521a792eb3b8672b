//! Deals a part's cards, demanded operators and brackets to the two operands of its last step.

use super::Grammar;
use crate::Op;
use crate::search::engines::general::part::{Move, Moves, Part, Shape, Split};
use crate::search::engines::general::subsets::{count, lowest, places};

/// A large hand has more splits than could be stored, so they are made as they are asked for.
pub(crate) type Splits<'g> = Box<dyn Iterator<Item = Split<Part>> + 'g>;

impl Grammar<'_> {
    /// Every way to end a part with a binary operator, the smallest sides first.
    pub fn splits(&self, part: Part) -> Splits<'_> {
        let by_cards = self.card_splits(part);
        if self.rules.with_ops.is_none() && part.shape == Shape::Free {
            return Box::new(by_cards.map(move |split| Split {
                side: self.part(split.side, 0, self.shape_of_side()),
                other: self.part(split.other, 0, Shape::Free),
                moves: split.moves,
            }));
        }
        let by_moves = by_cards.flat_map(|split| split.moves.iter().map(move |how| (split, how)));
        Box::new(by_moves.flat_map(move |(split, how)| {
            self.op_splits(part, count(split.side), how.op).flat_map(
                move |(side_ops, other_ops)| {
                    self.shapes(part, split, how).map(move |(side_shape, other_shape)| Split {
                        side: self.part(split.side, side_ops, side_shape),
                        other: self.part(split.other, other_ops, other_shape),
                        moves: Moves::from_iter([how]),
                    })
                },
            )
        }))
    }

    fn shape_of_side(&self) -> Shape {
        if self.rules.left_to_right { Shape::Lone } else { Shape::Free }
    }

    fn card_splits(&self, part: Part) -> impl Iterator<Item = Split<u64>> + '_ {
        let (rules, twins, cards, size) = (self.rules, self.numbers.twins, part.cards, part.size());
        let largest_side = match part.shape {
            Shape::Lone => 0,
            _ if self.last_ops(part).next().is_none() => 0,
            _ if !rules.left_to_right => size / 2,
            _ if rules.concat => size - 1,
            _ => 1.min(size - 1),
        };
        let split = move |side: u64, may_lead: bool, may_follow: bool| {
            let other = twins.rest(cards, side);
            // Of two halves, each gets its turn as the side.
            let may_lead = may_lead && !rules.left_to_right && count(side) < count(other);
            let moves = self.moves(part, may_lead, may_follow, side, other);
            moves.iter().next().map(|_| Split { side, other, moves })
        };
        (1..=largest_side).flat_map(move |side_size| {
            let ends = rules.keeps_order().then(|| {
                let (head, tail) =
                    (lowest(cards, side_size), cards ^ lowest(cards, size - side_size));
                [split(tail, false, true), split(head, true, false)]
            });
            let subsets = ends.is_none().then(|| twins.subsets(cards, side_size));
            let any = subsets.into_iter().flatten().map(move |side| split(side, true, true));
            ends.into_iter().flatten().chain(any).flatten()
        })
    }

    /// The binary operators that a part may end with.
    fn last_ops(&self, part: Part) -> impl Iterator<Item = Op> {
        let is_held = move |op| {
            self.rules.with_ops.is_none() || places(part.ops).any(|at| self.demanded[at] == op)
        };
        Op::EVERY.into_iter().filter(move |&op| {
            self.rules.allows(op) && part.may_end_with(op.facts().binding) && is_held(op)
        })
    }

    /// Where the order is free, an operator that commutes is taken only one way round.
    fn moves(&self, part: Part, may_lead: bool, may_follow: bool, side: u64, other: u64) -> Moves {
        let rules = self.rules;
        let may_swap = part.shape == Shape::Free && !rules.keeps_order() && !rules.left_to_right;
        let is_second_half = count(side) == count(other) && side > other;
        let moves = self
            .last_ops(part)
            .flat_map(|op| [false, true].map(|side_is_left| Move { op, side_is_left }));
        moves
            .filter(|how| if how.side_is_left { may_lead } else { may_follow })
            .filter(|how| !(may_swap && how.op.commutes() && (how.side_is_left || is_second_half)))
            .collect()
    }

    /// The ways to deal the demanded operators, but for `op`, to the side and the other operand.
    fn op_splits(&self, part: Part, side_size: usize, op: Op) -> impl Iterator<Item = (u64, u64)> {
        let twins = self.op_twins;
        let mut held = places(part.ops);
        let rest = match self.rules.with_ops {
            None => Some(0),
            Some(_) => {
                held.find(|&at| self.demanded[at] == op).map(|at| twins.rest(part.ops, 1 << at))
            }
        };
        let others = self.op_counts(part.size() - side_size);
        let counts = self.op_counts(side_size).filter(move |&taken| {
            rest.and_then(|rest| count(rest).checked_sub(taken))
                .is_some_and(|left| others.contains(&left))
        });
        let rest = rest.unwrap_or(0);
        counts
            .flat_map(move |taken| twins.subsets(rest, taken))
            .map(move |side| (side, twins.rest(rest, side)))
    }

    /// The ways to deal the brackets to the side and the other operand.
    fn shapes(
        &self,
        part: Part,
        cards: Split<u64>,
        how: Move,
    ) -> impl Iterator<Item = (Shape, Shape)> {
        let pairs = match part.shape {
            Shape::Limited { pairs, .. } => pairs,
            _ => 0,
        };
        let most = pairs.min(self.most_pairs(count(cards.side)));
        let fewest = most.min(pairs.saturating_sub(self.most_pairs(count(cards.other))));
        (fewest..=most).map(move |side_pairs| {
            let Shape::Limited { may_negate, .. } = part.shape else {
                return (self.shape_of_side(), Shape::Free);
            };
            let (least, pairs) =
                (how.op.facts().operands, how.order(side_pairs, pairs - side_pairs));
            how.order(
                self.limited(least.0, pairs.0, may_negate),
                self.limited(least.1, pairs.1, false),
            )
        })
    }
}
