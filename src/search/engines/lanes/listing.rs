//! Sorts the expressions that make a value into classes.

use super::expressions::{Expressions, Hit, Instruction};
use crate::Distinct;
use crate::search::core::Move;
use crate::search::solutions::distinct::{Form, Forms, SmallClasses};

pub(super) struct Functions {
    /// Each whole expression by its number, as a function of cards that all differ.
    forms: Vec<Form>,
    classes: SmallClasses,
}

impl Functions {
    pub fn compile(all: &Expressions) -> Self {
        let mut known = Forms::default();
        let mut forms: Vec<Form> = (0..all.size as u32).map(|card| known.card(card)).collect();
        let mut form = |registers: &[Form], step: Instruction| {
            let (left, right) = step.operands(registers);
            known.join(*left, step.op, *right)
        };
        let mut registers = forms.clone();
        for &step in &all.origins {
            registers.push(form(&registers, step));
        }
        for &(side, other) in &all.final_pairs {
            forms.extend(
                (0..8).map(|at| form(&registers, Instruction::of(Move::at(at), side, other))),
            );
        }
        assert!(forms.len() <= 1 << 16, "a hit has 16 bits for its number");
        Self { forms, classes: SmallClasses::new(known) }
    }

    /// Keeps the simplest of each class among `hits`, the simplest first. `places` is a buffer, for
    /// where the simplest hit of each form stands.
    pub fn sort_out(
        &self,
        hits: &mut Vec<Hit>,
        cards: &[(f64, f64)],
        distinct: Distinct,
        places: &mut Vec<u16>,
    ) {
        let (images, mut kept) = (self.classes.images(cards), 0);
        let form = |&hit: &Hit| self.forms[usize::from(hit as u16)];
        let image = |hit: &Hit| images[form(hit).index()].index();
        places.resize(images.len(), 0);
        // Most hits only regroup another, so they go before the sorting, and with no branch.
        hits.iter().for_each(|hit| places[image(hit)] = u16::MAX);
        for at in 0..hits.len() {
            let (hit, place) = (hits[at], &mut places[image(&hits[at])]);
            let is_new = *place == u16::MAX;
            (*place, hits[kept]) = ((*place).min(kept as u16), hit);
            hits[usize::from(*place)] = hit.min(hits[usize::from(*place)]);
            kept += usize::from(is_new);
        }
        hits.truncate(kept);
        hits.sort_unstable();
        if distinct == Distinct::Player && kept > 1 {
            self.classes.keep_firsts(hits, form, cards, images);
        }
    }
}
