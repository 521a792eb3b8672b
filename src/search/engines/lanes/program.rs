//! A straight-line program that reaches every value of a small hand.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::expressions::{Expressions, Instruction, Join};
use super::outline::{Outline, outlines};
use crate::search::core::BasicOp;
use crate::search::solutions::distinct::{Form, Forms};
use crate::{Op, Rules};

/// Instructions of one kind, so that their loop has no branch.
pub(super) struct Run {
    pub kind: Kind,
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub op: BasicOp,
    pub twins: Twins,
    /// For each operand, whether it has no division in it.
    pub undivided: [bool; 2],
}

/// The other functions that an instruction stands for.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Twins {
    /// Its negation.
    pub opposite: bool,
    /// One over it. Of the two, only the larger can be a whole number other than 0; and where
    /// either is 0, so is the plain product of their factors, which has no twin.
    pub reciprocal: bool,
}

/// The first registers hold the cards, and each step fills the next. The results of `finals` are
/// the values of the hand.
pub(super) struct Program {
    pub size: usize,
    pub has_normal_forms: bool,
    pub steps: Vec<Run>,
    pub finals: Vec<Run>,
}

pub(super) type Final = (Twins, Instruction);

impl Program {
    pub fn compile(rules: &Rules, all: &Expressions) -> Self {
        Self::ending_with(rules, all, &outlines(all), finals(rules, all))
    }

    /// The steps that `finals` depend on, and then those.
    pub fn ending_with(
        rules: &Rules,
        all: &Expressions,
        outlines: &[Outline],
        finals: Vec<Final>,
    ) -> Self {
        let with_kind = |twins, step: Instruction| {
            let (left, right) = step.operands(outlines);
            let undivided = [left, right].map(|operand| operand.den.degree == 0);
            (Kind { twins, op: step.op, undivided }, step)
        };
        let mut kept = used_registers(all, &finals);
        let step = |register: usize| with_kind(Twins::default(), all.origins[register - all.size]);
        kept.sort_by_cached_key(|&register| (outlines[register].cards, step(register).0));
        let mut moved: Vec<u16> = (0..outlines.len() as u16).collect();
        for (&old, new) in kept.iter().zip(all.size as u16..) {
            moved[old] = new;
        }
        // Steps on fewer cards come first, and no run may hold both them and their users.
        let layers = kept.chunk_by(|&a, &b| outlines[a].cards == outlines[b].cards);
        let steps =
            layers.flat_map(|layer| runs(layer.iter().map(|&register| step(register)), &moved));
        Self {
            size: all.size,
            has_normal_forms: has_normal_forms(rules),
            steps: steps.collect(),
            finals: runs(finals.into_iter().map(|(twins, last)| with_kind(twins, last)), &moved),
        }
    }

    pub fn registers(&self) -> usize {
        self.size + self.steps.iter().map(|run| run.instructions.len()).sum::<usize>()
    }
}

/// Whether each function has one expression that is legal wherever any of its others is.
///
/// `a / (b / c)`, which needs `c` not to be zero, can be written `a / b * c`. Where whole cards must
/// take whole steps, it is `a * c / b` instead: a product that divides only at its end.
///
/// Under a floor, natural cards can drop the sign of every sum, and take its added terms first. Then
/// no step is below 0, and none is 0 unless the result is, or a product.
fn has_normal_forms(rules: &Rules) -> bool {
    (rules.allows(Op::Mul) || !rules.allows(Op::Div))
        && rules.with_ops.is_none()
        && (rules.allows(Op::Add) || rules.intermediates.floor().is_none())
        && (rules.rearrange_freely() || !rules.intermediates.are_whole())
}

/// The last steps to try. Under rules that [have normal forms](has_normal_forms), there is one for
/// each function and its twins.
pub(super) fn finals(rules: &Rules, all: &Expressions) -> Vec<Final> {
    let finals = all.finals.iter().flat_map(Join::instructions);
    if !has_normal_forms(rules) {
        return finals.map(|last| (Twins::default(), last)).collect();
    }
    let mut forms = Forms::default();
    let mut registers = Vec::from_iter((0..all.size as u32).map(|card| Some(forms.card(card))));
    let mut form = |registers: &[Option<Form>], step: Instruction| {
        let (op, (left, right)) = (step.op, step.operands(registers));
        let (left, right) = ((*left)?, (*right)?);
        let divides_early = if rules.intermediates.are_whole() {
            !op.is_additive() && (forms.is_quotient(left) || forms.is_quotient(right))
        } else {
            op == BasicOp::Div && forms.is_quotient(right)
        };
        let reciprocal = (op == BasicOp::Div).then(|| forms.join(right, op, left));
        (!divides_early).then(|| (forms.join(left, op, right), reciprocal))
    };
    let mut seen = FxHashSet::default();
    for &step in &all.origins {
        let made = form(&registers, step).map(|(form, _)| form);
        // With few brackets, one spelling cannot stand wherever another can.
        registers.push(made.filter(|&form| seen.insert(form) || rules.bracket_limit().is_some()));
    }
    let mut finals =
        Vec::from_iter(finals.filter_map(|last| Some((last, form(&registers, last)?))));
    // Only a division can stand for its reciprocal, so divisions choose first.
    finals.sort_by_key(|(last, _)| last.op != BasicOp::Div);
    let mut uncovered: FxHashSet<Form> = finals.iter().map(|(_, (form, _))| *form).collect();
    let mut kept = Vec::new();
    for (last, (form, reciprocal)) in finals {
        if !uncovered.remove(&form) {
            continue;
        }
        let opposite = uncovered.remove(&form.opposite());
        let reciprocal = reciprocal.filter(|inverse| {
            uncovered.contains(inverse) && (!opposite || uncovered.contains(&inverse.opposite()))
        });
        if let Some(inverse) = reciprocal {
            uncovered.remove(&inverse);
            if opposite {
                uncovered.remove(&inverse.opposite());
            }
        }
        let reciprocal = reciprocal.is_some();
        kept.push((Twins { opposite, reciprocal }, last));
    }
    kept
}

/// The registers of the steps that `finals` depend on, ascending.
fn used_registers(all: &Expressions, finals: &[Final]) -> Vec<usize> {
    let mut is_used = vec![false; all.size + all.origins.len()];
    let mut users: Vec<Instruction> = finals.iter().map(|(_, last)| *last).collect();
    while let Some(Instruction { left, right, .. }) = users.pop() {
        for register in [left, right].map(usize::from) {
            if register >= all.size && !std::mem::replace(&mut is_used[register], true) {
                users.push(all.origins[register - all.size]);
            }
        }
    }
    (0..is_used.len()).filter(|&register| is_used[register]).collect()
}

/// Sorts instructions into runs, stably, and gives their registers the numbers in `moved`.
fn runs(with_kind: impl Iterator<Item = (Kind, Instruction)>, moved: &[u16]) -> Vec<Run> {
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    for (kind, step) in with_kind {
        let (&left, &right) = step.operands(moved);
        runs.entry(kind).or_default().push(Instruction { left, right, ..step });
    }
    runs.into_iter().map(|(kind, instructions)| Run { kind, instructions }).collect()
}
