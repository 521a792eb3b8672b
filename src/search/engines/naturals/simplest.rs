//! The simplest witness in a hand of up to six, for one value at a time.
//!
//! The search works back from the wanted value. It runs through the [listed](super::lists) values of
//! each small set of cards, and works out what each of four steps would need of the other operand.
//! The filter tells at once which of all the other sets may have that. A need is followed only while
//! it could still cost less than the best expression so far.

use super::lists::{Lists, MOST_CARDS, others};
use super::steps::{fits, quotient};
use crate::expr::Node;
use crate::search::core::BasicOp::{self, Add, Div, Mul, Sub};
use crate::search::core::{Grammar, Move, bits_of};
use crate::{Expr, Usage};

/// For each size of a set, the largest that are worth a place in the filter. Larger ones cost less to
/// work back through. Every side is a card, or smaller than that, and so is listed.
const FILTERED: [usize; MOST_CARDS + 1] = [0, 1, 1, 2, 3, 3, 4];

/// The order of [`Cost`](crate::search::solutions::Cost), where no step is fractional or negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
struct NaturalCost {
    /// Of the steps in an expression, and of those around it.
    largest: u64,
    products: u32,
}

impl NaturalCost {
    const ANY: Self = Self { largest: u64::MAX, products: u32::MAX };

    #[inline]
    fn plus(self, other: Self) -> Self {
        Self { largest: self.largest.max(other.largest), products: self.products + other.products }
    }
}

/// The simplest way found to make a value.
#[derive(Clone, Copy)]
struct Made {
    cost: NaturalCost,
    /// The place of a card; or, after those, of a step.
    top: usize,
}

pub(super) struct NaturalSearch<'g> {
    grammar: &'g Grammar<'g>,
    lists: Lists<'g>,
    /// Each an operator between two earlier tops.
    steps: Vec<(usize, BasicOp, usize)>,
    /// For each count, the sum of so many of the largest cards.
    sums: [u64; MOST_CARDS + 1],
}

impl<'g> NaturalSearch<'g> {
    /// For steps from `floor` up. `None` unless the hand fits this search.
    pub fn new(grammar: &'g Grammar<'g>, floor: i64) -> Option<Self> {
        let is_fit = grammar.size() <= MOST_CARDS && fits(grammar.cards());
        let lists = is_fit.then(|| Lists::new(grammar, floor as u64))?;
        let largest_first = || (0..grammar.size()).rev().map(|at| lists.card(at));
        let sums = std::array::from_fn(|count| largest_first().take(count).sum());
        Some(Self { grammar, lists, steps: Vec::with_capacity(64), sums })
    }

    /// The simplest expression for `value`, which must not be 0.
    pub fn witness(&mut self, value: u64) -> Option<Expr> {
        let most = self.grammar.size();
        let fewest = if self.grammar.rules.usage == Usage::Any { 1 } else { most };
        let best = (fewest..=most).find_map(|size| {
            self.lists.filter_up_to(FILTERED[size]);
            self.make(self.lists.sets(size) & self.lists.makers(value), value, 0, NaturalCost::ANY)
        })?;
        let mut nodes = Vec::with_capacity(2 * most);
        self.write(best.top, &mut nodes);
        Some(Expr::from_postfix(nodes))
    }

    /// The simplest way for any of `sets`, which are of one size, to make `value`, if it costs less
    /// than `limit`. The steps around it go up to `around`.
    #[inline]
    fn make(&mut self, sets: u64, value: u64, around: u64, limit: NaturalCost) -> Option<Made> {
        // The place of the lowest bit is one of the sets, so this asks whether they are single cards.
        // With no sets at all it is 64, and no card is found.
        if sets.trailing_zeros().is_power_of_two() {
            let mut cards = bits_of(sets).map(|card| card.trailing_zeros() as usize);
            let top = cards.find(|&card| self.lists.card(card) == value)?;
            return Some(Made { cost: NaturalCost::default(), top });
        }
        // Past the sum of the largest cards, there is at least one product.
        let products = u32::from(value > self.sums[sets.trailing_zeros().count_ones() as usize]);
        let least = NaturalCost { largest: around.max(value), products };
        let may_do = value >= self.lists.floor && least < limit;
        may_do.then(|| self.work_back(sets, value, least, limit))?
    }

    /// Tries every last step that may make `value`, each under the cost of the best before it, until
    /// one costs the `least` that any can.
    fn work_back(
        &mut self,
        sets: u64,
        value: u64,
        least: NaturalCost,
        mut limit: NaturalCost,
    ) -> Option<Made> {
        let mut best = None;
        for side in bits_of(self.lists.open_sides(sets, value)) {
            let others = others(sets, side);
            for at in self.lists.places[side].clone() {
                if least >= limit {
                    break;
                }
                let y = self.lists.values[at];
                let mut try_step = |search: &mut Self, others, needed, (op, side_first)| {
                    let operands = [(1 << side, y), (others, needed)];
                    if let Some((cost, [a, b])) = search.pair(operands, op, least.largest, limit) {
                        let (left, right) = Move { op, side_first }.order(a, b);
                        (best, limit) = (Some((left, op, right)), cost);
                    }
                };
                // For each need: the operator, and whether the side stands first.
                let is_larger = y > value;
                let (sum, product) = if is_larger { (Sub, Div) } else { (Add, Mul) };
                let moves = [(product, is_larger), (sum, is_larger), (Sub, false), (Div, false)];
                for ((is_legal, needed), how) in needs(value, y).into_iter().zip(moves) {
                    let makers = self.lists.makers(needed) & others;
                    if is_legal & (makers != 0) {
                        try_step(self, makers, needed, how);
                    }
                }
                // Zero times anything is zero.
                for other in bits_of(others).take_while(|_| value == 0 && y == 0) {
                    for any in self.lists.values_of(other) {
                        try_step(self, 1 << other, any, (Mul, false));
                    }
                }
            }
        }
        self.steps.push(best?);
        Some(Made { cost: limit, top: MOST_CARDS + self.steps.len() - 1 })
    }

    /// The simplest tops for both operands of a step, and the cost of the whole if that is less than
    /// `limit`.
    fn pair(
        &mut self,
        [side, other]: [(u64, u64); 2],
        op: BasicOp,
        around: u64,
        limit: NaturalCost,
    ) -> Option<(NaturalCost, [usize; 2])> {
        let step = NaturalCost { largest: around, products: u32::from(!op.is_additive()) };
        if step >= limit {
            return None;
        }
        let rest = NaturalCost { products: limit.products.saturating_sub(step.products), ..limit };
        let mut second = self.make(other.0, other.1, around, rest)?;
        let so_far = step.plus(second.cost);
        let first = self.make(side.0, side.1, so_far.largest, rest)?;
        // Beside a larger step, the other operand may do with fewer products.
        if first.cost.largest > so_far.largest {
            second = self.make(other.0, other.1, first.cost.largest, NaturalCost::ANY)?;
        }
        let cost = step.plus(first.cost).plus(second.cost);
        (cost < limit).then_some((cost, [first.top, second.top]))
    }

    fn write(&self, top: usize, nodes: &mut Vec<Node>) {
        let Some(&(left, op, right)) = top.checked_sub(MOST_CARDS).map(|at| &self.steps[at]) else {
            return nodes.push(Node::Number(self.grammar.cards()[top].clone()));
        };
        self.write(left, nodes);
        self.write(right, nodes);
        nodes.push(Node::Binary(op.into()));
    }
}

/// What the other operand must be for a step with `y` to make `value`, and whether that can be: their
/// quotient, difference, sum and product, which is the likeliest order of cost.
#[inline(always)]
fn needs(value: u64, y: u64) -> [(bool, u64); 4] {
    let (dividend, overflows) = value.overflowing_mul(y);
    let quotient = quotient(value.max(y), value.min(y));
    [quotient, (true, value.abs_diff(y)), (true, value + y), (y != 0 && !overflows, dividend)]
}
