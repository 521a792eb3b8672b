//! Prints an expression with the brackets that the usual precedence needs.

use std::fmt::{self, Write};

use super::{Expr, Node, split_operand};
use crate::rules::Binding;
use crate::{Op, Unary};

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(short) = self.as_short() {
            return short.fmt(f);
        }
        let nodes = self.nodes();
        // One write to the formatter is several times faster than one for each token.
        let mut text = String::with_capacity(6 * nodes.len());
        write_operand(&mut text, &nodes, Binding::Sum)?;
        f.pad(&text)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Writes `nodes`, in brackets if they bind less tightly than `least`.
fn write_operand(text: &mut String, nodes: &[Node], least: Binding) -> fmt::Result {
    let Some((last, operands)) = nodes.split_last() else {
        return Ok(());
    };
    let bracketed = last.binding() < least;
    if bracketed {
        text.push('(');
    }
    match last {
        Node::Number(number) => match number.to_i64() {
            Some(small @ 0..) => text.push_str(itoa::Buffer::new().format(small)),
            _ if number.is_natural() => write!(text, "{number}")?,
            _ => write!(text, "({number})")?,
        },
        Node::Decimal(decimal) => write!(text, "{decimal}")?,
        Node::Unary(unary) => write_unary(text, *unary, operands)?,
        Node::Binary(op) => {
            let (facts, (left, right)) = (op.facts(), split_operand(operands));
            // A join binds tightly, but `1 | 2 * 3` looks like 1 joined to 6.
            let least = |operand: &[Node], least| match operand.last() {
                Some(Node::Binary(Op::Join)) if *op != Op::Join => Binding::Number,
                _ => least,
            };
            write_operand(text, left, least(left, facts.operands.0))?;
            text.push_str(facts.printed);
            write_operand(text, right, least(right, facts.operands.1))?;
        }
    }
    if bracketed {
        text.push(')');
    }
    Ok(())
}

fn write_unary(text: &mut String, unary: Unary, operand: &[Node]) -> fmt::Result {
    let facts = unary.facts();
    let (before, after) = facts.printed;
    text.push_str(before);
    // A function's own brackets serve its operand too.
    match (after, operand) {
        (")", [Node::Number(number)]) => write!(text, "{number}")?,
        (")", _) => write_operand(text, operand, Binding::Sum)?,
        _ => write_operand(text, operand, facts.operand)?,
    }
    text.push_str(after);
    Ok(())
}
