//! A straight-line program that reaches every value of a small hand.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::expressions::{Expressions, Instruction, Join};
use crate::Rules;
use crate::search::core::BasicOp;
use crate::search::solutions::distinct::{Form, Forms};

/// Instructions of one shape, so that their loop has no branch.
pub(super) struct Run {
    pub shape: Shape,
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub twins: Twins,
    pub op: BasicOp,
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
    pub steps: Vec<Run>,
    pub finals: Vec<Run>,
}

type Final = (Twins, Instruction);

impl Program {
    /// A `lean` program has one expression for each distinct function, where the rules make that
    /// safe, and folds [`Twins`] into one.
    pub fn compile(rules: &Rules, all: &Expressions, lean: bool) -> Self {
        // Two expressions for one function differ in where they are legal, unless steps are free
        // and `a / (b / c)`, which needs `c` not to be zero, can be written `a / b * c`.
        let is_safe = !rules.intermediates.are_whole()
            && rules.with_ops.is_none()
            && rules.allows(BasicOp::Mul.into());
        let finals = all.finals.iter().flat_map(Join::instructions);
        let finals = match lean && is_safe {
            true => distinct(all, finals),
            false => finals.map(|last| (Twins::default(), last)).collect(),
        };
        let undivided = undivided_registers(all);
        let shaped = |twins, step: Instruction| {
            let (&left, &right) = step.operands(&undivided);
            (
                Shape {
                    twins,
                    op: step.op,
                    undivided: [left, right],
                },
                step,
            )
        };

        let mut kept = used_registers(all, &finals);
        let step = |register: usize| shaped(Twins::default(), all.origins[register - all.size]);
        kept.sort_by_cached_key(|&register| (register >= all.operands, step(register).0));
        let mut moved: Vec<u16> = (0..undivided.len() as u16).collect();
        for (&old, new) in kept.iter().zip(all.size as u16..) {
            moved[old] = new;
        }
        // Steps on two cards come first, and no run may hold both them and their users.
        let layers = kept.chunk_by(|&a, &b| (a < all.operands) == (b < all.operands));
        let steps =
            layers.flat_map(|layer| runs(layer.iter().map(|&register| step(register)), &moved));
        Self {
            size: all.size,
            steps: steps.collect(),
            finals: runs(
                finals.into_iter().map(|(twins, last)| shaped(twins, last)),
                &moved,
            ),
        }
    }

    pub fn registers(&self) -> usize {
        self.size
            + self
                .steps
                .iter()
                .map(|run| run.instructions.len())
                .sum::<usize>()
    }
}

/// One instruction for each function and its twins.
fn distinct(all: &Expressions, finals: impl Iterator<Item = Instruction>) -> Vec<Final> {
    let mut forms = Forms::default();
    let cards = (0..all.size as u32).map(|card| Some(forms.card(card)));
    let mut registers: Vec<Option<Form>> = cards.collect();
    let mut form = |registers: &[Option<Form>], step: Instruction| {
        let (op, (left, right)) = (step.op, step.operands(registers));
        let (left, right) = ((*left)?, (*right)?);
        let has_nested_divisor = op == BasicOp::Div && forms.is_quotient(right);
        let reciprocal = (op == BasicOp::Div).then(|| forms.join(right, op, left));
        (!has_nested_divisor).then(|| (forms.join(left, op, right), reciprocal))
    };
    for &step in &all.origins {
        registers.push(form(&registers, step).map(|(form, _)| form));
    }
    let finals = finals.filter_map(|last| Some((last, form(&registers, last)?)));
    let mut finals: Vec<_> = finals.collect();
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
        kept.push((
            Twins {
                opposite,
                reciprocal,
            },
            last,
        ));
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
    (0..is_used.len())
        .filter(|&register| is_used[register])
        .collect()
}

fn undivided_registers(all: &Expressions) -> Vec<bool> {
    let mut undivided = vec![true; all.size];
    for step in &all.origins {
        let (&left, &right) = step.operands(&undivided);
        undivided.push(left && right && step.op != BasicOp::Div);
    }
    undivided
}

/// Sorts instructions into runs, stably, and gives their registers the numbers in `moved`.
fn runs(shaped: impl Iterator<Item = (Shape, Instruction)>, moved: &[u16]) -> Vec<Run> {
    let mut runs: BTreeMap<Shape, Vec<Instruction>> = BTreeMap::new();
    for (shape, step) in shaped {
        let (&left, &right) = step.operands(moved);
        runs.entry(shape).or_default().push(Instruction {
            left,
            right,
            ..step
        });
    }
    let run = |(shape, instructions)| Run {
        shape,
        instructions,
    };
    runs.into_iter().map(run).collect()
}
