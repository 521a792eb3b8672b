//! Runs a [`Program`] on `i128`, for one hand that is too large for floats. The meet would take
//! three times as long.

use super::expressions::Expressions;
use super::program::Program;
use crate::search::core::arithmetic::{Fraction, Int};
use crate::search::core::window::Window;
use crate::search::core::with_constant_op;
use crate::{Number, Puzzle, Rules};

/// The best value of a hand whose bound fits.
pub(super) fn best_value(
    rules: &Rules,
    all: &Expressions,
    program: &Program,
    puzzle: &Puzzle,
) -> Option<i128> {
    let registers = load(rules, program, puzzle.cards());
    let (goal, target) = (rules.goal, i128::saturating_from(puzzle.target()));
    let (mut window, mut best) = (Window::open(goal, &target), None);
    let mut offer = |value: i128| {
        if window.contains(&value) {
            window = Window::beating(goal, &target, &value, false);
            best = Some(value);
        }
    };
    let lone = all.lone_cards.iter().flat_map(|&card| &registers[card]);
    lone.filter_map(Fraction::to_integer).for_each(&mut offer);
    let floor = rules.intermediates.floor().map_or(i128::MIN, i128::from);
    for run in &program.finals {
        with_constant_op!(run.shape.op, |op| for last in &run.instructions {
            if let (Some(left), Some(right)) = last.operands(&registers)
                && let Some(result) = left.apply(op, right)
                && let Some(value) = whole(&result, run.shape.twins.reciprocal)
                && value >= floor
            {
                offer(value);
                if run.shape.twins.opposite {
                    offer(-value);
                }
            }
        });
    }
    best
}

/// `None` marks a register whose expression breaks a rule.
fn load(rules: &Rules, program: &Program, cards: &[Number]) -> Vec<Option<Fraction<i128>>> {
    let mut registers = Vec::with_capacity(program.registers());
    registers.extend(cards.iter().map(Fraction::from_number));
    for run in &program.steps {
        with_constant_op!(run.shape.op, |op| for step in &run.instructions {
            let result = match step.operands(&registers) {
                (Some(left), Some(right)) => left.apply(op, right),
                _ => None,
            };
            registers.push(result.and_then(|value| value.into_step(rules.intermediates)));
        });
    }
    registers
}

/// The result if it is whole, or with `or_reciprocal`, one over it if that is.
#[inline(always)]
fn whole(result: &Fraction<i128>, or_reciprocal: bool) -> Option<i128> {
    let (num, den) = match (*result.num(), *result.den()) {
        (num, den) if den == 1 || num == 0 => return Some(num),
        (num, den) if num.abs() >= den => (num, den),
        (num, den) if or_reciprocal => (den, num),
        _ => return None,
    };
    // Division is the dear part, and many fractions fail on their powers of two alone.
    let quotient = (num.trailing_zeros() >= den.trailing_zeros()).then(|| num / den)?;
    (quotient * den == num).then_some(quotient)
}
