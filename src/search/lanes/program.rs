//! A straight-line program that reaches every value of a small hand.

use rustc_hash::FxHashSet;

use super::expressions::{Expressions, Instruction, Join};
use crate::search::distinct::{Form, Forms};
use crate::{Op, Rules};

/// Instructions that share an operator, so that their loop has no branch.
pub(super) struct Run {
    pub op: Op,
    pub twins: Twins,
    pub instructions: Vec<Instruction>,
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
        let is_safe =
            !rules.intermediates.are_whole() && rules.with_ops.is_none() && rules.allows(Op::Mul);
        let finals = all.finals.iter().flat_map(Join::instructions);
        let mut finals = match lean && is_safe {
            true => distinct(all, finals),
            false => finals.map(|last| (Twins::default(), last)).collect(),
        };
        finals.sort_by_key(|(twins, last)| (*twins, last.op));

        let mut kept = used_registers(all, &finals);
        let step = |register: usize| (register >= all.operands, all.origins[register - all.size]);
        kept.sort_by_key(|&register| (step(register).0, step(register).1.op));
        let mut moved: Vec<u16> = (0..(all.size + all.origins.len()) as u16).collect();
        for (&old, new) in kept.iter().zip(all.size as u16..) {
            moved[old] = new;
        }
        let steps: Vec<_> = kept.into_iter().map(step).collect();
        Self {
            size: all.size,
            steps: runs(&steps, &moved, |_| Twins::default()),
            finals: runs(&finals, &moved, |twins| twins),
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
        let has_nested_divisor = op == Op::Div && forms.is_quotient(right);
        let reciprocal = (op == Op::Div).then(|| forms.join(right, op, left));
        (!has_nested_divisor).then(|| (forms.join(left, op, right), reciprocal))
    };
    for &step in &all.origins {
        registers.push(form(&registers, step).map(|(form, _)| form));
    }
    let finals = finals.filter_map(|last| Some((last, form(&registers, last)?)));
    let mut finals: Vec<_> = finals.collect();
    // Only a division can stand for its reciprocal, so divisions choose first.
    finals.sort_by_key(|(last, _)| last.op != Op::Div);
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

/// Cuts sorted instructions into runs, and gives their registers the numbers in `moved`.
fn runs<Key: Copy + PartialEq>(
    sorted: &[(Key, Instruction)],
    moved: &[u16],
    twins: impl Fn(Key) -> Twins,
) -> Vec<Run> {
    let renumbered = |&(_, Instruction { op, left, right }): &(Key, Instruction)| Instruction {
        op,
        left: moved[usize::from(left)],
        right: moved[usize::from(right)],
    };
    let runs = sorted.chunk_by(|a, b| (a.0, a.1.op) == (b.0, b.1.op));
    runs.map(|run| Run {
        op: run[0].1.op,
        twins: twins(run[0].0),
        instructions: run.iter().map(renumbered).collect(),
    })
    .collect()
}
