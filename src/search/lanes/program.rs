//! A straight-line program that reaches every value of a small hand.

use rustc_hash::FxHashMap;

use super::expressions::{Expressions, Instruction, Join};
use crate::search::distinct::{Form, Forms};
use crate::{Op, Rules};

/// Instructions that share an operator, so that their loop has no branch.
pub(super) struct Run {
    pub op: Op,
    /// Whether the negation of each result can be made too.
    pub mirrored: bool,
    pub instructions: Vec<Instruction>,
}

/// The first registers hold the cards, and each step fills the next. The results of `finals` are
/// the values of the hand.
pub(super) struct Program {
    pub size: usize,
    pub steps: Vec<Run>,
    pub finals: Vec<Run>,
}

/// An instruction, and the flag that its run is picked by.
type Flagged = (bool, Instruction);

impl Program {
    /// A `lean` program has one expression for each distinct function, where the rules make that
    /// safe: 733 for four cards, instead of 3,240.
    pub fn compile(rules: &Rules, all: &Expressions, lean: bool) -> Self {
        // Two expressions for one function differ in where they are legal, unless steps are free
        // and `a / (b / c)`, which needs `c` not to be zero, can be written `a / b * c`.
        let is_safe =
            !rules.intermediates.are_whole() && rules.with_ops.is_none() && rules.allows(Op::Mul);
        let finals = all.finals.iter().flat_map(Join::instructions);
        let mut finals = match lean && is_safe {
            true => distinct(all, finals),
            false => finals.map(|last| (false, last)).collect(),
        };
        finals.sort_by_key(|(mirrored, last)| (*mirrored, last.op));

        let mut kept = used_registers(all, &finals);
        let step = |register: usize| (register >= all.operands, all.origins[register - all.size]);
        kept.sort_by_key(|&register| (step(register).0, step(register).1.op));
        let mut moved: Vec<u16> = (0..(all.size + all.origins.len()) as u16).collect();
        for (&old, new) in kept.iter().zip(all.size as u16..) {
            moved[old] = new;
        }
        let steps: Vec<Flagged> = kept.into_iter().map(step).collect();
        Self {
            size: all.size,
            steps: runs(&steps, &moved)
                .map(|run| Run {
                    mirrored: false,
                    ..run
                })
                .collect(),
            finals: runs(&finals, &moved).collect(),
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

/// The first instruction for each function, flagged if it stands for the opposite function too.
fn distinct(all: &Expressions, finals: impl Iterator<Item = Instruction>) -> Vec<Flagged> {
    let mut forms = Forms::default();
    let mut registers: Vec<Option<Form>> = (0..all.size as u32)
        .map(|card| Some(forms.card(card)))
        .collect();
    let mut form = |registers: &[Option<Form>], Instruction { op, left, right }| {
        let (left, right) = (
            registers[usize::from(left)]?,
            registers[usize::from(right)]?,
        );
        (op != Op::Div || !forms.is_quotient(right)).then(|| forms.join(left, op, right))
    };
    for &step in &all.origins {
        registers.push(form(&registers, step));
    }
    let (mut kept, mut places) = (Vec::<Flagged>::new(), FxHashMap::<Form, usize>::default());
    for (last, form) in finals.filter_map(|last| Some((last, form(&registers, last)?))) {
        if let Some(&place) = places.get(&form.opposite()) {
            kept[place].0 = true;
        } else if *places.entry(form).or_insert(kept.len()) == kept.len() {
            kept.push((false, last));
        }
    }
    kept
}

/// The registers of the steps that `finals` depend on, ascending.
fn used_registers(all: &Expressions, finals: &[Flagged]) -> Vec<usize> {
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
fn runs(sorted: &[Flagged], moved: &[u16]) -> impl Iterator<Item = Run> {
    let renumbered = |&(_, Instruction { op, left, right }): &Flagged| Instruction {
        op,
        left: moved[usize::from(left)],
        right: moved[usize::from(right)],
    };
    sorted
        .chunk_by(|a, b| (a.0, a.1.op) == (b.0, b.1.op))
        .map(move |run| Run {
            op: run[0].1.op,
            mirrored: run[0].0,
            instructions: run.iter().map(renumbered).collect(),
        })
}
