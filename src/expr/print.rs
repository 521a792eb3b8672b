//! Prints an expression, whole or one operation at a time.

use std::fmt::{self, Write};

use super::evaluate::trace;
use super::{Expr, Node, last_op, needs_brackets, split_operand};
use crate::{Intermediates, Number, Op};

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One write to the formatter is several times faster than one for each token.
        let mut text = String::with_capacity(6 * self.nodes.len());
        write_operand(&mut text, &self.nodes, false)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

fn write_operand(text: &mut String, nodes: &[Node], bracketed: bool) -> fmt::Result {
    let Some((last, operands)) = nodes.split_last() else {
        return Ok(());
    };
    if bracketed {
        text.push('(');
    }
    match last {
        Node::Number(number) => match number.to_i64() {
            Some(small @ 0..) => text.push_str(itoa::Buffer::new().format(small)),
            _ if number.is_natural() => write!(text, "{number}")?,
            _ => write!(text, "({number})")?,
        },
        Node::Negate => {
            text.push('-');
            write_operand(text, operands, operands.len() > 1)?;
        }
        Node::Binary(op) => {
            let (left, right) = split_operand(operands);
            write_operand(text, left, needs_brackets(last_op(left), *op, false))?;
            text.push_str([" + ", " - ", " * ", " / "][*op as usize]);
            write_operand(text, right, needs_brackets(last_op(right), *op, true))?;
        }
    }
    if bracketed {
        text.push(')');
    }
    Ok(())
}

/// One operation of an [`Expr`]. It prints as `3 - 8/3 = 1/3`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The left operand; `None` for a negation.
    pub left: Option<Number>,
    /// The operator; [`Op::Sub`] for a negation.
    pub op: Op,
    /// The right operand.
    pub right: Number,
    /// What the operation yields.
    pub value: Number,
}

impl Expr {
    /// The operations, in the order in which they are done. A lone number has none.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        // Only expressions that have a value leave the library.
        let _ = trace(
            &self.nodes,
            Intermediates::Fractions,
            |left, op, right, value| {
                steps.push(Step {
                    left: left.cloned(),
                    op,
                    right: right.clone(),
                    value: value.clone(),
                });
            },
        );
        steps
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            left,
            op,
            right,
            value,
        } = self;
        let operand = |number: &Number| {
            let reads_wrong = number.sign().is_lt() || (*op == Op::Div && !number.is_integer());
            if reads_wrong {
                format!("({number})")
            } else {
                number.to_string()
            }
        };
        match left {
            Some(left) => write!(f, "{} {op} {} = {value}", operand(left), operand(right)),
            None => write!(f, "-({right}) = {value}"),
        }
    }
}
