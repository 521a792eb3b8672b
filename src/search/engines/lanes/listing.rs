//! The kernel that finds every function of the cards that makes a known value.

use fearless_simd::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::backward::{Machine, each_move};
use super::expressions::{Expressions, Instruction, Join};
use super::vector::{Float, Job};
use crate::Intermediates;
use crate::search::core::grammar::{Move, bits_of};
use crate::search::solutions::distinct::{Form, Forms};

/// The normal form of each whole expression, as a function of cards that all differ.
pub(super) struct Functions(FxHashMap<Instruction, Form>);

impl Functions {
    pub fn compile(all: &Expressions) -> Self {
        let mut forms = Forms::default();
        let mut registers: Vec<Form> = (0..all.size as u32).map(|card| forms.card(card)).collect();
        let mut form = |registers: &[Form], step: Instruction| {
            let (left, right) = step.operands(registers);
            forms.join(*left, step.op, *right)
        };
        for &step in &all.origins {
            registers.push(form(&registers, step));
        }
        let finals = all.finals.iter().flat_map(Join::instructions);
        Self(finals.map(|last| (last, form(&registers, last))).collect())
    }
}

/// For each job, the last instruction of the simplest expression of each function that yields its
/// value, the simplest first.
#[inline(always)]
pub(super) fn every_function<S: Simd, F: Float>(
    simd: S,
    allowed: Intermediates,
    (all, functions): (&Expressions, &Functions),
    jobs: &[Job],
    values: &[Option<i64>],
) -> Vec<Vec<Instruction>> {
    let mut machine = Machine::<F::Native<S>>::new(simd, all);
    let (mut lists, lanes) = (Vec::with_capacity(jobs.len()), F::Native::<S>::LEN);
    let (mut hits, mut seen) = (vec![Vec::new(); lanes], FxHashSet::default());
    for (jobs, values) in jobs.chunks(lanes).zip(values.chunks(lanes)) {
        machine.load(simd, allowed, jobs);
        machine.each_candidate(
            simd,
            values,
            #[inline(always)]
            |last| {
                each_move!(last.join, |how| {
                    for lane in bits_of(last.hits(simd, how).to_bitmask()) {
                        // The bits of floats from zero up are in the order of the floats.
                        let cost = last.cost.with_last(simd, how.op);
                        let cost = [cost.counts, cost.largest, cost.products]
                            .map(|term| term[lane].as_().to_bits());
                        hits[lane].push((cost, Instruction::of(how, last.side, last.other)));
                    }
                });
            },
        );
        for hits in &mut hits[..jobs.len()] {
            hits.sort_by_key(|(cost, _)| *cost);
            seen.clear();
            let lasts = hits.drain(..).map(|(_, last)| last);
            lists.push(
                lasts
                    .filter(|last| seen.insert(functions.0[last]))
                    .collect(),
            );
        }
    }
    lists
}
