//! Holds an expression against a hand and the rules. Every witness passes here before it is
//! returned, and so does every answer that is checked.

mod numbers;
mod operators;
pub(crate) mod short;
pub(super) mod spelling;

pub(super) use operators::too_many_brackets;

use super::{Checked, Detail, Flaw, Reason};
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, Fault, MOST_STEP_DIGITS, evaluate_under};
use crate::{Number, Rules};

/// The value of a legal expression. A flaw's span counts nodes.
#[inline]
pub(crate) fn audit(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked<Number> {
    operators::audit_signs(nodes, rules)?;
    operators::audit_nesting(nodes, rules)?;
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
pub(super) fn audit_choices(nodes: &[Node], cards: &[Number], rules: &Rules) -> Checked {
    operators::audit_signs(nodes, rules)?;
    numbers::audit(nodes, cards, rules)
}

/// Why an expression has no value under the rules.
#[cold]
pub(super) fn explain((at, fault): (usize, Fault), rules: &Rules) -> Flaw {
    let step = match fault {
        Fault::DivisionByZero => return Reason::DivisionByZero.flaw("divides by zero").at_node(at),
        Fault::Irrational(value) => {
            return Detail::OtherValue.flaw(format!("makes {value}, which is not rational"));
        }
        Fault::Undefined(step) => step.into(),
        Fault::TooLarge => {
            let excess = match &rules.max_step {
                Some(most) => format!("above {most}; --max-step sets that bound"),
                None => format!("of more than {MOST_STEP_DIGITS} digits, which is the limit"),
            };
            format!("a step with a numerator or denominator {excess}")
        }
        Fault::Forbidden(value) => {
            let floor =
                rules.intermediates.floor().map_or(String::new(), |it| format!(" from {it}"));
            format!("a step that makes {value}; each must make a whole number{floor}")
        }
    };
    Reason::IntermediateNotAllowed.flaw(format!("has {step}")).at_node(at)
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}
