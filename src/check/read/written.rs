//! An expression as it was written, and the numbers that its parts may spell.

use std::ops::Range;

use super::ANY_SIGN;
use crate::check::audit::{audit, too_many_brackets};
use crate::check::{Flaw, Reason};
use crate::error::quote;
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, evaluate_under};
use crate::puzzle::literal::plain_text;
use crate::{Number, Op, Rules, Unary};

/// An expression in postfix order, with the place of each node in the text.
#[derive(Clone, Default)]
pub(in crate::check) struct Written {
    pub nodes: Vec<Node>,
    pub spans: Vec<Range<usize>>,
    /// What it is said to equal.
    pub equals: Vec<Side>,
    /// Its pairs of brackets, where the rules count them.
    pub brackets: Vec<Bracket>,
}

#[derive(Clone)]
pub(in crate::check) struct Bracket {
    /// The nodes inside.
    pub nodes: Range<usize>,
    pub opened: Range<usize>,
}

/// Another side of an equation.
#[derive(Clone)]
pub(in crate::check) struct Side {
    pub nodes: Vec<Node>,
    pub span: Range<usize>,
}

/// One number that several nodes may stand for, such as `-3` or `1/2`.
#[derive(Clone)]
pub(in crate::check) struct Spelling {
    pub value: Number,
    /// The operators that come after it: `6 * 1/2` is parsed with the `*` inside the fraction.
    pub then: Range<usize>,
    /// The next node.
    pub end: usize,
}

impl Written {
    pub fn push(&mut self, node: Node, span: Range<usize>) {
        self.nodes.push(node);
        self.spans.push(span);
    }

    pub fn copy(&mut self, other: &Self, nodes: Range<usize>) {
        self.nodes.extend_from_slice(&other.nodes[nodes.clone()]);
        self.spans.extend_from_slice(&other.spans[nodes]);
    }

    pub fn truncate(&mut self, length: usize) {
        self.nodes.truncate(length);
        self.spans.truncate(length);
        self.brackets.retain(|pair| pair.nodes.start < length);
    }

    pub fn is_lone_number(&self) -> bool {
        is_lone_number(&self.nodes)
    }

    /// The value of a legal expression. A flaw's span counts bytes of the text.
    pub fn audit_as_read(&self, cards: &[Number], rules: &Rules) -> Result<Number, Flaw> {
        audit(&self.nodes, cards, rules).map_err(|flaw| self.in_text(flaw))
    }

    /// Turns a span of nodes into one of bytes.
    pub fn in_text(&self, flaw: Flaw) -> Flaw {
        Flaw { span: flaw.span.map(|nodes| self.spans[nodes.start].clone()), ..flaw }
    }

    /// Counts the brackets as they were written, needed or not. Those around one number are free,
    /// as are those that only show where a join ends, and those between two roots: `√√16` has none.
    pub fn audit_brackets(&self, cards: &[Number], most: usize) -> Result<(), Flaw> {
        let counts = |pair: &&Bracket| {
            let inside = &self.nodes[pair.nodes.clone()];
            let roots = [const { Node::Unary(Unary::Sqrt) }; 2];
            let is_between_roots = self.nodes[pair.nodes.end - 1..].starts_with(&roots);
            inside.len() > 1
                && !is_between_roots
                && inside.last() != Some(&Node::Binary(Op::Join))
                && !spelled(inside).is_some_and(|number| cards.contains(&number))
        };
        let pairs: Vec<_> = self.brackets.iter().filter(counts).collect();
        pairs.get(most).map_or(Ok(()), |extra| {
            let span = Some(extra.opened.clone());
            let flaw = too_many_brackets(pairs.len(), most);
            Err(Flaw { span, ..flaw })
        })
    }

    /// The numbers that may be written from node `at`, the longest first.
    pub fn spellings(&self, at: usize, text: &str) -> impl Iterator<Item = Spelling> {
        let unbroken = (1..=4).rev().filter_map(move |length| {
            let end = at + length;
            let value = spelled(self.nodes.get(at..end)?)?;
            let then = end..end;
            Some(Spelling { value, then, end })
        });
        let broken = [true, false].map(|is_signed| self.broken_fraction(at, is_signed, text));
        broken.into_iter().flatten().chain(unbroken)
    }

    /// A fraction whose numerator, at node `at`, an earlier operator has taken.
    fn broken_fraction(&self, at: usize, is_signed: bool, text: &str) -> Option<Spelling> {
        let top = self.nodes.get(at..at + 1 + usize::from(is_signed))?;
        let start = at + top.len();
        let between = self.nodes[start..].iter().position(is_number)?;
        let (then, end) = (start..start + between, start + between + 2);
        let bottom = self.nodes.get(then.end..end).filter(|_| between > 0)?;
        let value = spelled(&[top, bottom].concat()).filter(|value| !value.is_integer())?;
        let bar = plain_text(text.get(self.spans[at].end..self.spans[then.end].start)?);
        // `6 / 3 / 4` plainly divides twice, but grouping makes no difference to `6 * 3 / 4`.
        let multiplies = |node: &Node| matches!(*node, Node::NEGATE | Node::Binary(Op::Mul));
        let is_bar = match self.nodes[then.clone()].iter().all(multiplies) {
            true => bar.trim() == "/",
            false => bar == "/",
        };
        is_bar.then_some(Spelling { value, then, end })
    }
}

impl Side {
    pub fn is_lone_number(&self) -> bool {
        is_lone_number(&self.nodes)
    }

    pub fn makes(&self, made: &Number) -> bool {
        value(&self.nodes).as_ref() == Some(made)
    }

    /// The flaw of an equation in `text` that has this side, and yet makes `made`.
    pub fn untrue(&self, made: &Number, text: &str, reason: Reason) -> Flaw {
        let written = quote(&plain_text(&text[self.span.clone()]));
        let is_number = is_written_out(&self.nodes);
        let message = match value(&self.nodes) {
            _ if is_number && written.contains('.') => {
                format!("makes {made}, not {}", written.trim_matches('`'))
            }
            Some(said) if is_number => format!("makes {made}, not {said}"),
            Some(said) => format!(
                "is a chain that is not true: it makes {made}, but {written} makes {said}; write \
                 each step on its own"
            ),
            None => format!("makes {made}, not what it says"),
        };
        Flaw::at(self.span.clone(), reason, message)
    }
}

fn is_lone_number(nodes: &[Node]) -> bool {
    matches!(nodes, [_] | [_, Node::NEGATE])
}

fn is_number(node: &Node) -> bool {
    node.number().is_some()
}

/// Whether the nodes are one number or fraction, perhaps with a sign.
fn is_written_out(nodes: &[Node]) -> bool {
    let is_part = |node| is_number(node) || matches!(*node, Node::NEGATE | Node::Binary(Op::Div));
    nodes.len() <= 4 && nodes.iter().all(is_part)
}

/// The value under no rules. No hand limits how many large steps these nodes have, so only a number
/// that is written out may be very large.
pub(in crate::check) fn value(nodes: &[Node]) -> Option<Number> {
    let allowed = if is_written_out(nodes) { Allowed::ANY } else { Allowed::by(&ANY_SIGN) };
    evaluate_under(nodes, &allowed).ok()
}

/// The number that these nodes spell, if they are `3`, `-3`, or a signed fraction in lowest terms.
fn spelled(nodes: &[Node]) -> Option<Number> {
    use Node::{Binary, Number};
    match nodes {
        [number] => number.number().cloned(),
        [Number(_), Node::NEGATE] => value(nodes).filter(|value| value.sign().is_lt()),
        [Number(_), Number(den), Binary(Op::Div)]
        | [Number(_), Node::NEGATE, Number(den), Binary(Op::Div)]
        | [Number(_), Number(den), Binary(Op::Div), Node::NEGATE] => value(nodes).filter(|value| {
            !value.is_integer() && crate::Number::from(value.to_ratio().denom().clone()) == *den
        }),
        _ => None,
    }
}
