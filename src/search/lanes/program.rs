//! Compiles the grammar of a small hand into a straight-line program.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::expr::Node;
use crate::search::distinct::{Form, Forms};
use crate::search::grammar::{Grammar, Part};
use crate::{Expr, Number, Op, Rules};

/// An operator between two registers.
#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub op: Op,
    pub left: u16,
    pub right: u16,
}

/// Final instructions that share an operator, so that their loop has no branch.
pub(super) struct Run {
    pub op: Op,
    /// Whether the negation of each result can be made too.
    pub mirrored: bool,
    pub finals: Range<usize>,
}

/// The first registers hold the cards, and each of `steps` fills the next. The results of `finals`
/// are the values of the hand; they are tested, not stored.
pub(super) struct Program {
    pub size: usize,
    pub steps: Vec<Instruction>,
    pub finals: Vec<Instruction>,
    pub runs: Vec<Run>,
    /// The cards that may stand alone as the whole expression.
    pub lone_cards: Vec<usize>,
}

impl Program {
    /// A `lean` program leaves out expressions that are the same function as another, where the
    /// rules make that safe: it reaches the same values, but not always by the simplest steps.
    pub fn compile(rules: &Rules, size: usize, lean: bool) -> Self {
        let cards: Vec<Number> = (0..size as i64).map(Number::from).collect();
        let grammar = Grammar::new(rules, &cards);
        // Two expressions for one function differ in where they are legal, unless steps are free
        // and `a / (b / c)`, which needs `c` not to be zero, can be written `a / b * c`.
        let lean = lean
            && !rules.intermediates.are_whole()
            && rules.with_ops.is_none()
            && grammar.allows(Op::Mul);
        let mut forms = lean.then(Forms::default);
        let registers = (0..size as u32)
            .filter_map(|card| Some(forms.as_mut()?.card(card)))
            .collect();
        let mut compiler = Compiler {
            grammar: &grammar,
            steps: Vec::new(),
            parts: FxHashMap::default(),
            forms,
            registers,
        };
        let (mut finals, mut lone_cards) = (Vec::new(), Vec::new());
        for root in grammar.roots() {
            lone_cards.extend(
                grammar
                    .has_literal(root)
                    .then_some(root.cards.trailing_zeros() as usize),
            );
            finals.extend(compiler.instructions(root));
        }
        // Of a form and its opposite, the first stands for both.
        let places: FxHashMap<Form, usize> = finals
            .iter()
            .zip(0..)
            .filter_map(|((_, form), place)| Some(((*form)?, place)))
            .collect();
        let mut finals: Vec<(bool, Instruction)> = (finals.into_iter().zip(0..))
            .filter_map(|((instruction, form), place)| {
                match form.and_then(|form| places.get(&form.opposite())) {
                    Some(&opposite) => (place < opposite).then_some((true, instruction)),
                    None => Some((false, instruction)),
                }
            })
            .collect();
        finals.sort_by_key(|(mirrored, instruction)| (*mirrored, instruction.op));
        let mut runs: Vec<Run> = Vec::new();
        for run in finals.chunk_by(|a, b| (a.0, a.1.op) == (b.0, b.1.op)) {
            let start = runs.last().map_or(0, |last| last.finals.end);
            runs.push(Run {
                op: run[0].1.op,
                mirrored: run[0].0,
                finals: start..start + run.len(),
            });
        }
        let finals = finals
            .into_iter()
            .map(|(_, instruction)| instruction)
            .collect();
        Self {
            size,
            steps: compiler.steps,
            finals,
            runs,
            lone_cards,
        }
        .without_unused_steps()
    }

    fn without_unused_steps(mut self) -> Self {
        let mut is_used = vec![false; self.size + self.steps.len()];
        is_used[..self.size].fill(true);
        let users = self.finals.iter().map(|last| (None, last)).chain(
            self.steps
                .iter()
                .enumerate()
                .rev()
                .map(|(nth, step)| (Some(self.size + nth), step)),
        );
        for (register, Instruction { left, right, .. }) in users {
            if register.is_none_or(|register| is_used[register]) {
                (is_used[usize::from(*left)], is_used[usize::from(*right)]) = (true, true);
            }
        }
        let moved: Vec<u16> = is_used
            .iter()
            .scan(0, |next, &used| {
                Some(std::mem::replace(next, *next + u16::from(used)))
            })
            .collect();
        let mut keeps = is_used[self.size..].iter();
        self.steps.retain(|_| keeps.next() == Some(&true));
        for Instruction { left, right, .. } in self.steps.iter_mut().chain(&mut self.finals) {
            (*left, *right) = (moved[usize::from(*left)], moved[usize::from(*right)]);
        }
        self
    }

    /// The expression that a final instruction computes.
    pub fn expression(&self, index: usize, cards: &[Number]) -> Expr {
        let mut nodes = Vec::with_capacity(2 * self.size - 1);
        self.write(self.finals[index], cards, &mut nodes);
        Expr::from_postfix(nodes)
    }

    fn write(&self, instruction: Instruction, cards: &[Number], nodes: &mut Vec<Node>) {
        for register in [instruction.left, instruction.right].map(usize::from) {
            match cards.get(register) {
                Some(card) => nodes.push(Node::Number(card.clone())),
                None => self.write(self.steps[register - self.size], cards, nodes),
            }
        }
        nodes.push(Node::Binary(instruction.op));
    }
}

struct Compiler<'g> {
    grammar: &'g Grammar<'g>,
    steps: Vec<Instruction>,
    parts: FxHashMap<Part, Range<u16>>,
    /// For a lean program: the normal forms, and that of each register.
    forms: Option<Forms>,
    registers: Vec<Form>,
}

impl Compiler<'_> {
    /// The registers that hold the expressions of a part.
    fn registers(&mut self, part: Part) -> Range<u16> {
        if self.grammar.has_literal(part) {
            let card = part.cards.trailing_zeros() as u16;
            return card..card + 1;
        }
        if let Some(known) = self.parts.get(&part) {
            return known.clone();
        }
        let instructions = self.instructions(part);
        let start = (self.grammar.size() + self.steps.len()) as u16;
        self.steps
            .extend(instructions.iter().map(|(instruction, _)| instruction));
        self.registers
            .extend(instructions.iter().filter_map(|(_, form)| *form));
        self.parts
            .entry(part)
            .or_insert(start..start + instructions.len() as u16)
            .clone()
    }

    fn instructions(&mut self, part: Part) -> Vec<(Instruction, Option<Form>)> {
        let (mut instructions, mut seen) = (Vec::new(), FxHashSet::default());
        for split in self.grammar.splits(part) {
            let (sides, others) = (self.registers(split.side), self.registers(split.other));
            for how in split.moves {
                for (side, other) in sides
                    .clone()
                    .flat_map(|side| others.clone().map(move |other| (side, other)))
                {
                    let (left, right) = how.order(side, other);
                    let instruction = Instruction {
                        op: how.op,
                        left,
                        right,
                    };

                    let Some(forms) = &mut self.forms else {
                        instructions.push((instruction, None));
                        continue;
                    };
                    let (left, right) = (
                        self.registers[usize::from(left)],
                        self.registers[usize::from(right)],
                    );
                    if how.op == Op::Div && forms.is_quotient(right) {
                        continue;
                    }
                    let form = forms.join(left, how.op, right);
                    instructions.extend(seen.insert(form).then_some((instruction, Some(form))));
                }
            }
        }
        instructions
    }
}
