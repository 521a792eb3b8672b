//! The kernel that finds every expression that makes a known value, and the classes of those.

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::backward::{Machine, each_move};
use super::expressions::{Expressions, Instruction, Join};
use super::vector::{Float, Job};
use crate::search::core::grammar::{Move, bits_of};
use crate::search::solutions::distinct::{Form, Forms, SmallClasses};
use crate::{Distinct, Intermediates};

/// A whole expression: the place of a lone card, or a last step.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Top {
    Card(u16),
    Step(Instruction),
}

/// An expression, after a key that sorts the simplest first.
pub(super) type Hit = (u128, Top);

/// The normal form of each whole expression, as a function of cards that all differ.
pub(super) struct Functions {
    forms: FxHashMap<Top, Form>,
    classes: SmallClasses,
}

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
        let cards = (0..all.size).map(|card| (Top::Card(card as u16), registers[card]));
        let finals = all.finals.iter().flat_map(Join::instructions);
        Self {
            forms: finals
                .map(|last| (Top::Step(last), form(&registers, last)))
                .chain(cards)
                .collect(),
            classes: SmallClasses::new(forms),
        }
    }

    /// Puts in `firsts` the simplest of each class among `hits`, the simplest first.
    pub fn sort_out(
        &self,
        hits: &mut [Hit],
        cards: &[(f64, f64)],
        distinct: Distinct,
        firsts: &mut Vec<(Form, Top)>,
    ) {
        hits.sort_unstable_by_key(|hit| hit.0);
        firsts.clear();
        firsts.extend(hits.iter().map(|(_, top)| (self.forms[top], *top)));
        if firsts.len() > 1 {
            self.classes.keep_firsts(firsts, cards, distinct);
        }
    }
}

/// Shows `found` the place of each job, and the expressions that yield its value.
#[inline(always)]
pub(super) fn every_expression<S: Simd, F: Float>(
    simd: S,
    allowed: Intermediates,
    all: &Expressions,
    (jobs, values): (&[Job], &[Option<i64>]),
    found: &mut dyn FnMut(usize, &mut Vec<Hit>),
) {
    let (mut machine, lanes) = (Machine::<F::Native<S>>::new(simd, all), F::Native::<S>::LEN);
    let mut hits = vec![Vec::new(); lanes];
    for (block, (jobs, values)) in jobs.chunks(lanes).zip(values.chunks(lanes)).enumerate() {
        machine.load(simd, allowed, jobs);
        machine.each_candidate(
            simd,
            values,
            #[inline(always)]
            |last| {
                // One bit for each lane of each move, so that one loop serves them all.
                let mut each = 0;
                each_move!(last.join, |how| each |=
                    u128::from(last.hits(simd, how).to_bitmask()) << (16 * how.index()));
                for bit in
                    bits_of(each as u64).chain(bits_of((each >> 64) as u64).map(|bit| 64 + bit))
                {
                    let (how, lane) = (Move::at(bit / 16), bit % 16);
                    let key = last.cost.key(lane, how.op) | hits[lane].len() as u128;
                    hits[lane].push((key, Top::Step(Instruction::of(how, last.side, last.other))));
                }
            },
        );
        for (lane, hits) in hits[..jobs.len()].iter_mut().enumerate() {
            found(block * lanes + lane, hits);
            hits.clear();
        }
    }
}
