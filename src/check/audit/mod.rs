//! Holds an expression against a hand and the rules. Every witness passes here before it is
//! returned, and so does every answer that is checked.

mod numbers;
mod operators;
pub(crate) mod short;
mod spelling;

pub(super) use operators::too_many_brackets;

use super::{Flaw, Reason};
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, Fault, MOST_STEP_DIGITS, evaluate_under};
use crate::{Intermediates, Number, Rules};

/// The value of a legal expression. A flaw's span counts nodes.
#[inline]
pub(crate) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Result<Number, Flaw> {
    operators::audit(nodes, rules)?;
    if rules.concat {
        spelling::audit(nodes, cards, rules)?;
    } else if rules.decimal_point {
        numbers::audit(&spelling::without_points(nodes)?, cards, rules)?;
    } else {
        numbers::audit(nodes, cards, rules)?;
    }
    evaluate_under(nodes, &Allowed::by(rules)).map_err(|fault| explain(fault, rules))
}

/// Holds what a filling puts in its blanks, in order, to the rules.
pub(super) fn audit_choices(nodes: &[Node], cards: &[Number], rules: &Rules) -> Result<(), Flaw> {
    operators::audit_signs_used(nodes, rules)?;
    numbers::audit(nodes, cards, rules)
}

/// Why an expression has no value under the rules.
#[cold]
pub(super) fn explain(fault: Fault, rules: &Rules) -> Flaw {
    let (at, message) = match fault {
        Fault::DivisionByZero { at } => return flaw(at, Reason::DivisionByZero, "divides by zero"),
        Fault::Undefined { at, step } => (at, format!("has {step}")),
        Fault::Irrational { value } => {
            return Flaw::new(Reason::WrongValue, format!("makes {value}, which is not rational"));
        }
        Fault::TooLarge { at } => {
            let excess = match &rules.max_step {
                Some(most) => format!("above {most}; --max-step sets that bound"),
                None => format!("of more than {MOST_STEP_DIGITS} digits, which is the limit"),
            };
            (at, format!("has a step with a numerator or denominator {excess}"))
        }
        Fault::ForbiddenStep { at, value } => {
            let allowed = match rules.intermediates {
                Intermediates::Positive => "a whole number from 1",
                Intermediates::NonNegative => "a whole number from 0",
                _ => "a whole number",
            };
            (at, format!("has a step that makes {value}; each must make {allowed}"))
        }
    };
    flaw(at, Reason::IntermediateNotAllowed, message)
}

#[cold]
fn flaw(at: usize, reason: Reason, message: impl Into<String>) -> Flaw {
    Flaw::at(at..at + 1, reason, message)
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
