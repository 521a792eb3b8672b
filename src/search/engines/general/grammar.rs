//! How the rules let each part of a hand be made from smaller parts.

use super::numbers::Numbers;
use super::part::{Move, Moves, Part, Shape, Split};
use super::steps::Steps;
use super::subsets::{Twins, count, first, lowest, places};
use crate::puzzle::hand::MAX_CARDS;
use crate::rules::Binding;
use crate::rules::arithmetic::Ratio;
use crate::{Number, Op, Rules, Unary, Usage};

/// A large hand has more splits than could be stored, so they are made as they are asked for.
pub(super) type Splits<'g> = Box<dyn Iterator<Item = Split<Part>> + 'g>;

pub(super) struct Grammar<'r> {
    pub rules: &'r Rules,
    pub numbers: Numbers<'r>,
    pub steps: Steps,
    /// The operators that the rules demand, sorted.
    demanded: Vec<Op>,
    op_twins: Twins,
}

impl<'r> Grammar<'r> {
    /// `highest` is the largest result of interest, if there is one.
    pub fn new(rules: &'r Rules, cards: &[Number], highest: Option<&Ratio>) -> Self {
        let numbers = Numbers::new(rules, cards);
        let mut demanded = rules.with_ops.clone().unwrap_or_default();
        demanded.sort_unstable();
        Self {
            rules,
            steps: Steps::new(rules, &numbers.values, highest),
            numbers,
            op_twins: Twins::of(&demanded),
            demanded,
        }
    }

    pub fn repeats(&self) -> bool {
        self.rules.usage == Usage::Repeat
    }

    /// The most numbers that an expression uses.
    pub fn size(&self) -> usize {
        if self.repeats() {
            MAX_CARDS
        } else {
            self.numbers.values.len()
        }
    }

    /// The parts that are whole expressions, the smallest first.
    pub fn roots(&self) -> impl Iterator<Item = Part> + '_ {
        let (most, ops) = (self.size(), first(self.demanded.len()));
        let fewest = if self.rules.usage == Usage::All {
            most
        } else {
            1
        };
        let shape = self
            .rules
            .bracket_limit()
            .map_or(Shape::Free, |pairs| Shape::Limited {
                least: Binding::Sum,
                pairs,
                may_negate: true,
            });
        (fewest..=most)
            .filter(move |&size| self.op_counts(size).contains(&count(ops)))
            .flat_map(move |size| self.numbers.twins.subsets(first(most), size))
            .map(move |cards| self.part(cards, ops, shape))
    }

    /// How many of the demanded operators a part of `size` numbers can hold.
    fn op_counts(&self, size: usize) -> std::ops::RangeInclusive<usize> {
        match (&self.rules.with_ops, self.rules.concat) {
            (None, _) => 0..=0,
            (_, true) => 0..=size - 1,
            (_, false) => size - 1..=size - 1,
        }
    }

    /// No expression of a part has fewer operators.
    pub fn fewest_operators(&self, part: &Part) -> usize {
        if self.rules.concat {
            count(part.ops)
        } else {
            part.size() - 1
        }
    }

    /// A shape that asks nothing of these cards is dropped, so that their table is shared.
    pub fn part(&self, cards: u64, ops: u64, shape: Shape) -> Part {
        let asks_nothing = match shape {
            Shape::Free => true,
            Shape::Lone => count(cards) == 1,
            Shape::Limited { pairs, .. } => pairs >= self.most_pairs(count(cards)),
        };
        let shape = if asks_nothing { Shape::Free } else { shape };
        Part { cards, ops, shape }
    }

    /// No expression of `size` numbers needs more brackets, even as an operand. Each number and each
    /// step can need four pairs under unary operators, as in `(-((-(1 - 4))!)!)^2`.
    fn most_pairs(&self, size: usize) -> usize {
        match Unary::ALL
            .iter()
            .any(|&unary| self.rules.allows_unary(unary))
        {
            true => 4 * (2 * size - 1),
            false => size - 1,
        }
    }

    /// Each unary operator that a part may end with, and the part of its operand. That is often the
    /// part itself.
    pub fn unary(&self, part: Part) -> impl Iterator<Item = (Unary, Part)> + '_ {
        let allowed = Unary::ALL.into_iter().filter(move |&unary| {
            self.rules.allows_unary(unary) && part.may_end_with(unary.facts().binding)
        });
        allowed.filter_map(move |unary| match part.shape {
            Shape::Limited {
                may_negate: false, ..
            } if unary == Unary::Negate => None,
            Shape::Limited { pairs, .. } => {
                let shape = self.limited(unary.facts().operand, pairs, false);
                Some((unary, Part { shape, ..part }))
            }
            _ => Some((unary, part)),
        })
    }

    /// What a part may be, inside a pair of brackets of its own.
    pub fn bracketed(&self, part: Part) -> Option<Part> {
        let Shape::Limited { least, pairs, .. } = part.shape else {
            return None;
        };
        let inside = pairs.checked_sub(1).filter(|_| least > Binding::Sum)?;
        let shape = self.limited(Binding::Sum, inside, false);
        Some(Part { shape, ..part })
    }

    /// On a flat line, only what `leads` it may be negated.
    fn limited(&self, least: Binding, pairs: usize, leads: bool) -> Shape {
        Shape::Limited {
            least,
            pairs,
            may_negate: leads || self.rules.brackets || !self.rules.negation,
        }
    }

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
                    self.shapes(part, split, how)
                        .map(move |(side_shape, other_shape)| Split {
                            side: self.part(split.side, side_ops, side_shape),
                            other: self.part(split.other, other_ops, other_shape),
                            moves: Moves::from_iter([how]),
                        })
                },
            )
        }))
    }

    fn shape_of_side(&self) -> Shape {
        if self.rules.left_to_right {
            Shape::Lone
        } else {
            Shape::Free
        }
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
                let (head, tail) = (
                    lowest(cards, side_size),
                    cards ^ lowest(cards, size - side_size),
                );
                [split(tail, false, true), split(head, true, false)]
            });
            let subsets = ends.is_none().then(|| twins.subsets(cards, side_size));
            let any = subsets
                .into_iter()
                .flatten()
                .map(move |side| split(side, true, true));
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
            .filter(|how| {
                if how.side_is_left {
                    may_lead
                } else {
                    may_follow
                }
            })
            .filter(|how| !(may_swap && how.op.commutes() && (how.side_is_left || is_second_half)))
            .collect()
    }

    /// The ways to deal the demanded operators, but for `op`, to the side and the other operand.
    fn op_splits(&self, part: Part, side_size: usize, op: Op) -> impl Iterator<Item = (u64, u64)> {
        let twins = self.op_twins;
        let mut held = places(part.ops);
        let rest = match self.rules.with_ops {
            None => Some(0),
            Some(_) => held
                .find(|&at| self.demanded[at] == op)
                .map(|at| twins.rest(part.ops, 1 << at)),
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
            let (least, pairs) = (
                how.op.facts().operands,
                how.order(side_pairs, pairs - side_pairs),
            );
            how.order(
                self.limited(least.0, pairs.0, may_negate),
                self.limited(least.1, pairs.1, false),
            )
        })
    }
}
