//! An expression's fraction as two polynomials in whole cards, as far as their size can be told.

use super::expressions::{Expressions, Instruction};
use crate::search::core::BasicOp;

/// A sum of `terms` products, each of at most `degree` different cards, with a sign.
#[derive(Clone, Copy)]
pub(super) struct Polynomial {
    pub degree: usize,
    pub terms: usize,
}

impl Polynomial {
    fn times(self, other: Self) -> Self {
        Self { degree: self.degree + other.degree, terms: self.terms * other.terms }
    }

    fn plus(self, other: Self) -> Self {
        Self { degree: self.degree.max(other.degree), terms: self.terms + other.terms }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub cards: usize,
    pub num: Polynomial,
    pub den: Polynomial,
}

impl Outline {
    pub fn of(step: Instruction, registers: &[Self]) -> Self {
        let (left, right) = step.operands(registers);
        let (a, b, c, d) = (left.num, left.den, right.num, right.den);
        let (num, den) = match step.op {
            BasicOp::Add | BasicOp::Sub => (a.times(d).plus(c.times(b)), b.times(d)),
            BasicOp::Mul => (a.times(c), b.times(d)),
            BasicOp::Div => (a.times(d), b.times(c)),
        };
        Self { cards: left.cards + right.cards, num, den }
    }
}

/// The outline of each register.
pub(super) fn outlines(all: &Expressions) -> Vec<Outline> {
    let [den, num] = [0, 1].map(|degree| Polynomial { degree, terms: 1 });
    let mut outlines = vec![Outline { cards: 1, num, den }; all.size];
    for &step in &all.origins {
        outlines.push(Outline::of(step, &outlines));
    }
    outlines
}
