//! The kernel that finds the simplest witness among those in natural numbers, for four cards that
//! combine freely. Where there is one, it beats every other; and there are far fewer to try.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::vector::{Job, Vector};
use crate::expr::short::Shape;
use crate::{Op, Rules};

/// Whether rules that the lanes accept let the cards combine freely, and use them all.
pub(super) fn fits(rules: &Rules) -> bool {
    *rules == Rules { goal: rules.goal, ..Rules::default() }
}

/// The places of the cards in each `((a b) c) d`, and then in each `(a b) (c d)`.
#[rustfmt::skip]
const TREES: [[usize; 4]; 15] = [
    [0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2], [0, 3, 2, 1],
    [1, 2, 0, 3], [1, 2, 3, 0], [1, 3, 0, 2], [1, 3, 2, 0], [2, 3, 0, 1], [2, 3, 1, 0],
    [0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2],
];
const CHAINS: usize = 12;

/// A tree, and the operators of its first two steps, as digits in base 4.
#[derive(Clone, Copy)]
pub(super) struct Choice(usize);

/// For each job of whole cards that fits `f32`, the simplest choice that yields its value.
#[inline(always)]
pub(super) fn simplest<S: Simd>(
    simd: S,
    jobs: &[Job],
    values: &[Option<i64>],
) -> Vec<Option<Choice>> {
    let (mut choices, lanes) = (Vec::with_capacity(jobs.len()), S::f32s::LEN);
    let from = |least: f64, x: f64| if x >= least { x } else { f64::NAN };
    for (jobs, values) in jobs.chunks(lanes).zip(values.chunks(lanes)) {
        let mut cards = [S::f32s::splat(simd, 0.0); 4];
        for (place, card) in cards.iter_mut().enumerate() {
            *card = Vector::gather(simd, jobs, |job| from(0.0, job.cards[place].0));
        }
        let wanted = Vector::gather(simd, values, |value| from(1.0, value.unwrap_or(0) as f64));
        let chosen = choose(simd, cards, wanted);
        choices.extend(
            chosen.as_slice()[..jobs.len()]
                .iter()
                .map(|&nth| (nth >= 0.0).then_some(Choice(nth as usize))),
        );
    }
    choices
}

/// The number of the cheapest choice, or -1. A cost is four times the largest step, plus the products.
#[inline(always)]
fn choose<S: Simd>(simd: S, cards: [S::f32s; 4], wanted: S::f32s) -> S::f32s {
    // A cost from here up could be rounded, and is left to the general kernel.
    let (mut best, mut chosen) =
        (S::f32s::splat(simd, (1 << 24) as f32), S::f32s::splat(simd, -1.0));
    let none = best;
    for (tree, places) in TREES.into_iter().enumerate() {
        let [a, b, c, d] = [cards[places[0]], cards[places[1]], cards[places[2]], cards[places[3]]];
        let (beside_d, pair) = (needs(simd, wanted, d), steps(simd, c, d));
        for (first_op, first) in steps(simd, a, b).into_iter().enumerate() {
            let (seconds, needs) = if tree < CHAINS {
                (steps(simd, first, c), beside_d)
            } else {
                (pair, needs(simd, wanted, first))
            };
            for (second_op, second) in seconds.into_iter().enumerate() {
                let cost = second
                    .max(first.max(wanted))
                    .mul_add(4.0, (first_op / 2 + second_op / 2) as f32);
                let by_product =
                    (second.simd_eq(needs[2]) | second.simd_eq(needs[3])).select(cost + 1.0, none);
                let cost =
                    (second.simd_eq(needs[0]) | second.simd_eq(needs[1])).select(cost, by_product);
                let nth = S::f32s::splat(simd, (16 * tree + 4 * first_op + second_op) as f32);
                (chosen, best) = (cost.simd_lt(best).select(nth, chosen), best.min(cost));
            }
        }
    }
    chosen
}

/// Each of `+ - * /` with the larger operand first; NaN where that is no natural number.
#[inline(always)]
fn steps<S: Simd>(simd: S, a: S::f32s, b: S::f32s) -> [S::f32s; 4] {
    let (sum, quotient) = (a + b, a.max(b) / a.min(b));
    // This also fails for a divisor of zero, and for an operand that is NaN.
    let is_whole =
        (quotient - quotient.floor() + sum).simd_eq(sum) & quotient.simd_eq(quotient.floor());
    [sum, (a - b).abs(), a * b, is_whole.select(quotient, S::f32s::splat(simd, f32::NAN))]
}

/// What the other operand must be to make `wanted` with `side`: twice by a sum, twice by a product.
#[inline(always)]
fn needs<S: Simd>(simd: S, wanted: S::f32s, side: S::f32s) -> [S::f32s; 4] {
    let [sum, difference, product, quotient] = steps(simd, wanted, side);
    [sum, difference, side.simd_gt(0.0).select(product, quotient), quotient]
}

impl Choice {
    /// Its steps, with the last operator that makes `value`.
    #[inline]
    pub fn shape(self, job: &Job, value: i64) -> Shape {
        let (tree, mut shape) = (self.0 / 16, Shape::EMPTY);
        let [a, b, c, d] = TREES[tree].map(|place| (place, job.cards[place].0));
        let first = join(a, |_| self.0 / 4 % 4, b, &mut shape);
        let (inner, outer) = select_unpredictable(tree < CHAINS, (first, d), (d, first));
        let second = join(inner, |_| self.0 % 4, c, &mut shape);
        let last = |results: [f64; 4]| {
            let makes = |op: usize| u32::from(results[op] == value as f64) << op;
            (makes(0) | makes(1) | makes(2) | 8).trailing_zeros() as usize
        };
        join(second, last, outer, &mut shape);
        shape
    }
}

/// Its number in the shape, and its value.
type Operand = (usize, f64);

/// Adds a step with the larger operand first. `pick` chooses its operator, given the result of each.
#[inline(always)]
fn join(a: Operand, pick: impl Fn([f64; 4]) -> usize, b: Operand, shape: &mut Shape) -> Operand {
    let ((left, large), (right, small)) = select_unpredictable(a.1 < b.1, (b, a), (a, b));
    let results = [large + small, large - small, large * small, large / small];
    let op = pick(results);
    (shape.push(left, Op::ALL[op], right), results[op])
}
