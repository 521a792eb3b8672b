//! Prints an expression with the brackets that the usual precedence needs.

use std::fmt::{self, Display, Write};

use super::{Expr, Node, split_operand};
use crate::Op;
use crate::rules::Binding;

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(short) = self.as_short() {
            return short.fmt(f);
        }
        // One write to the formatter is several times faster than one for each token.
        let mut text = String::with_capacity(64);
        write_operand(&mut text, &self.nodes(), Binding::Sum)?;
        f.pad(&text)
    }
}

/// Writes `nodes`, in brackets if they bind less tightly than `least`.
fn write_operand(text: &mut String, nodes: &[Node], least: Binding) -> fmt::Result {
    let (last, operands) = nodes.split_last().ok_or(fmt::Error)?;
    // A join binds tightly, but `1 | 2 * 3` looks like 1 joined to 6.
    let operand_of = |op, operand: &[Node], least| match operand {
        [.., Node::Binary(Op::Join)] if op != Op::Join => Binding::Number,
        _ => least,
    };
    match *last {
        _ if last.binding() < least => {
            text.push('(');
            write_operand(text, nodes, Binding::Sum)?;
            text.write_char(')')
        }
        Node::Binary(op) => {
            let (facts, (left, right)) = (op.facts(), split_operand(operands));
            write_operand(text, left, operand_of(op, left, facts.operands.0))?;
            text.push_str(facts.printed);
            write_operand(text, right, operand_of(op, right, facts.operands.1))
        }
        Node::Unary(unary) => {
            let (before, after) = unary.facts().printed;
            text.push_str(before);
            // A function's own brackets serve its operand too.
            match (after, operands) {
                (")", [Node::Number(number)]) => write!(text, "{number}")?,
                (")", _) => write_operand(text, operands, Binding::Sum)?,
                _ => write_operand(text, operands, unary.facts().operand)?,
            }
            text.write_str(after)
        }
        _ => write!(text, "{last}"),
    }
}

/// Only a number prints. One that is not natural stands in brackets, so that it is no operation.
impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) if number.is_natural() => number.fmt(f),
            Self::Number(number) => write!(f, "({number})"),
            Self::Decimal(decimal) => decimal.fmt(f),
            _ => Ok(()),
        }
    }
}
