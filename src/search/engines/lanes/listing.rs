//! The kernel that finds every expression that makes a known value, and the classes of those.

use fearless_simd::prelude::*;

use super::backward::{Machine, each_move};
use super::expressions::{Expressions, Instruction};
use super::vector::{Float, Job};
use crate::search::core::{Move, bits_of};
use crate::search::solutions::distinct::{Form, Forms, SmallClasses};
use crate::{Distinct, Intermediates};

/// A whole expression: the place of a lone card, or a last step.
#[derive(Clone, Copy)]
pub(super) enum Top {
    Card(usize),
    Step(Instruction),
}

/// A key that sorts the simplest expression first. Its low 16 bits are the expression's number: the
/// lone cards come first, and then the eight moves of each [candidate](super::backward::Candidate).
pub(super) type Hit = u128;

/// Each whole expression by its number, and its normal form as a function of cards that all differ.
pub(super) struct Functions {
    tops: Vec<(Form, Top)>,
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
        let mut tops = Vec::from_iter((0..all.size).map(|card| (registers[card], Top::Card(card))));
        let moves = all.finals.iter().flat_map(|join| join.pairs().map(|_| join.moves));
        for is_legal in moves.flat_map(|moves| (0..8).map(move |nth| moves.contains(Move::at(nth))))
        {
            let last = last_step(all, tops.len() as Hit);
            tops.push(if is_legal { (form(&registers, last), Top::Step(last)) } else { tops[0] });
        }
        assert!(tops.len() <= 1 << 16, "a hit has 16 bits for its number");
        Self { tops, classes: SmallClasses::new(forms) }
    }

    pub fn sorter(&self) -> Sorter<'_> {
        Sorter { functions: self, places: Vec::new(), firsts: Vec::new() }
    }
}

/// The buffers that sort out the hits of one hand after another.
pub(super) struct Sorter<'f> {
    functions: &'f Functions,
    /// For each form, where its simplest hit stood when it was last seen.
    places: Vec<u16>,
    firsts: Vec<(Form, Top)>,
}

impl Sorter<'_> {
    /// The simplest of each class among `hits`, the simplest first.
    pub fn sort_out(
        &mut self,
        hits: &mut [Hit],
        cards: &[(f64, f64)],
        distinct: Distinct,
    ) -> impl Iterator<Item = Top> {
        let Functions { tops, classes } = self.functions;
        let (images, mut kept) = (classes.images(cards), 0);
        let top = |hit: Hit| tops[usize::from(hit as u16)];
        let image = |hit: Hit| images[top(hit).0.index()].index();
        self.places.resize(images.len(), 0);
        // Most hits only regroup another, so they go before the sorting, and with no branch.
        hits.iter().for_each(|&hit| self.places[image(hit)] = u16::MAX);
        for at in 0..hits.len() {
            let (hit, place) = (hits[at], &mut self.places[image(hits[at])]);
            let is_new = *place == u16::MAX;
            (*place, hits[kept]) = ((*place).min(kept as u16), hit);
            hits[usize::from(*place)] = hit.min(hits[usize::from(*place)]);
            kept += usize::from(is_new);
        }
        hits[..kept].sort_unstable();
        self.firsts.clear();
        self.firsts.extend(hits[..kept].iter().map(|&hit| top(hit)));
        if distinct == Distinct::Player && kept > 1 {
            classes.keep_firsts(&mut self.firsts, cards, images);
        }
        self.firsts.iter().map(|first| first.1)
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
                each_move!(simd, last.join, |how| each |=
                    u128::from(last.hits(simd, how).to_bitmask()) << (16 * how.index()));
                for bit in
                    bits_of(each as u64).chain(bits_of((each >> 64) as u64).map(|bit| 64 + bit))
                {
                    let (how, lane) = (Move::at(bit / 16), bit % 16);
                    let number = all.size + 8 * last.number + how.index();
                    hits[lane].push(last.cost.key(lane, how.op) | number as u128);
                }
            },
        );
        for (lane, hits) in hits[..jobs.len()].iter_mut().enumerate() {
            found(block * lanes + lane, hits);
            hits.clear();
        }
    }
}

/// The last step of a hit that is no lone card.
pub(super) fn last_step(all: &Expressions, hit: Hit) -> Instruction {
    let number = usize::from(hit as u16) - all.size;
    let (side, other) = all.final_pairs[number / 8];
    Instruction::of(Move::at(number), side, other)
}
