//! The kernel that finds the simplest witness for a known value.

use fearless_simd::prelude::*;

use super::backward::{Cost, Machine, each_move};
use super::expressions::{Expressions, Instruction};
use super::vector::{Float, Job, splat};
use crate::Intermediates;
use crate::search::core::grammar::Move;

/// For each job, the last instruction of the simplest expression that yields its value.
#[inline(always)]
pub(super) fn simplest<S: Simd, F: Float>(
    simd: S,
    allowed: Intermediates,
    all: &Expressions,
    jobs: &[Job],
    values: &[Option<i64>],
) -> Vec<Option<Instruction>> {
    let mut machine = Machine::<F::Native<S>>::new(simd, all);
    let (mut witnesses, lanes) = (Vec::with_capacity(jobs.len()), F::Native::<S>::LEN);
    for (jobs, values) in jobs.chunks(lanes).zip(values.chunks(lanes)) {
        machine.load(simd, allowed, jobs);
        let [sides, others, moves] = choose(simd, &machine, values);
        witnesses.extend((0..jobs.len()).map(|lane| {
            let [side, other, nth] = [sides, others, moves].map(|choice| choice[lane].as_());
            (side >= 0.0)
                .then(|| Instruction::of(Move::at(nth as usize), side as usize, other as usize))
        }));
    }
    witnesses
}

/// The side, the other operand and the move of the cheapest last step; -1 where there is none.
#[inline(always)]
fn choose<S: Simd, V: SimdFloat<S, Element: Float> + ExtractToken<S = S>>(
    simd: S,
    machine: &Machine<V>,
    values: &[Option<i64>],
) -> [V; 3] {
    let none: V = splat(simd, f64::INFINITY);
    let mut best = Cost { counts: none, largest: none, products: none };
    let mut chosen: [V; 3] = [splat(simd, -1.0); 3];
    machine.each_candidate(
        simd,
        values,
        #[inline(always)]
        |last| {
            if !(last.may_hit & last.cost.is_below(best)).any_true() {
                return;
            }
            each_move!(simd, last.join, |how| {
                let cost = last.cost.with_last(simd, how.op);
                let hit = last.hits(simd, how) & cost.is_below(best);
                best.counts = hit.select(cost.counts, best.counts);
                best.largest = hit.select(cost.largest, best.largest);
                best.products = hit.select(cost.products, best.products);
                for (choice, index) in chosen.iter_mut().zip([last.side, last.other, how.index()]) {
                    *choice = hit.select(splat(simd, index as f64), *choice);
                }
            });
        },
    );
    chosen
}
