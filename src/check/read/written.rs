//! An expression as it was written, and the numbers that its parts may spell.

use super::ANY_SIGN;
use crate::check::audit::{audit, too_many_brackets};
use crate::check::{Checked, Flaw, Span};
use crate::error::quote;
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, evaluate_under};
use crate::puzzle::literal::plain_text;
use crate::{Number, Op, Rules, Unary};

/// An expression in postfix order, with the place of each node in the text.
#[derive(Clone, Default)]
pub(crate) struct Written {
    pub nodes: Vec<Node>,
    pub spans: Vec<Span>,
    /// The place of the whole.
    pub span: Span,
    /// What it is said to equal.
    pub equals: Vec<Self>,
    /// Where the rules count brackets: the nodes inside each pair, and the place where it opens.
    pub brackets: Vec<(Span, Span)>,
}

/// One number that several nodes may stand for, such as `-3` or `1/2`.
pub(crate) struct Spelling {
    pub value: Number,
    /// The operators that come after it: `6 * 1/2` is parsed with the `*` inside the fraction.
    pub then: Span,
    /// The next node.
    pub end: usize,
}

impl Written {
    pub fn push(&mut self, node: Node, span: Span) {
        self.nodes.push(node);
        self.spans.push(span);
    }

    pub fn copy(&mut self, other: &Self, nodes: Span) {
        self.nodes.extend_from_slice(&other.nodes[nodes.clone()]);
        self.spans.extend_from_slice(&other.spans[nodes]);
    }

    pub fn is_lone_number(&self) -> bool {
        matches!(self.nodes[..], [_] | [_, Node::NEGATE])
    }

    /// The value under no rules.
    pub fn value(&self) -> Option<Number> {
        value(&self.nodes)
    }

    /// The value of a legal expression. A flaw's span counts bytes of the text.
    pub fn audit_as_read(&self, cards: &[Number], rules: &Rules) -> Checked<Number> {
        audit(&self.nodes, cards, rules).map_err(|flaw| self.in_text(flaw))
    }

    /// Turns a span of nodes into one of bytes.
    pub fn in_text(&self, flaw: Flaw) -> Flaw {
        Flaw { span: flaw.span.map(|nodes| self.spans[nodes.start].clone()), ..flaw }
    }

    /// Counts the brackets as they were written, needed or not. Those around one number are free,
    /// as are those that only show where a join ends, and those between two roots: `√√16` has none.
    pub fn audit_brackets(&self, cards: &[Number], most: usize) -> Checked {
        const ROOT: Node = Node::Unary(Unary::Sqrt);
        let counts = |(inside, _): &&(Span, _)| match self.nodes[inside.end - 1..] {
            [ROOT, ROOT, ..] | [Node::Binary(Op::Join), ..] => false,
            _ => {
                let number = spelled(&self.nodes[inside.clone()]);
                inside.len() > 1 && !number.is_some_and(|number| cards.contains(&number))
            }
        };
        let pairs = Vec::from_iter(self.brackets.iter().filter(counts));
        match pairs.get(most) {
            Some((_, opened)) => Err(too_many_brackets(pairs.len(), most).at(opened.clone())),
            None => Ok(()),
        }
    }

    /// Holds the other sides of the equation in `text` to the value that this one `made`.
    pub fn audit_sides(&self, made: &Number, text: &str, flaw: fn(String) -> Flaw) -> Checked {
        let Some(side) = self.equals.iter().find(|side| side.value().as_ref() != Some(made)) else {
            return Ok(());
        };
        let written = quote(&plain_text(&text[side.span.clone()]));
        let is_number = is_written_out(&side.nodes);
        let message = match side.value() {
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
        Err(flaw(message).at(side.span.clone()))
    }

    /// The numbers that may be written from node `at`, the longest first.
    pub fn spellings(&self, at: usize, text: &str) -> impl Iterator<Item = Spelling> {
        let unbroken = (at + 1..=at + 4).rev().filter_map(move |end| {
            Some(Spelling { value: spelled(self.nodes.get(at..end)?)?, then: end..end, end })
        });
        let broken = [2, 1].map(|length| self.broken_fraction(at..at + length, text));
        broken.into_iter().flatten().chain(unbroken)
    }

    /// A fraction whose numerator, the nodes `top`, an earlier operator has taken.
    fn broken_fraction(&self, top: Span, text: &str) -> Option<Spelling> {
        let bottom = (top.end..self.nodes.len()).find(|&at| self.nodes[at].number().is_some())?;
        let (then, end) = (top.end..bottom, bottom + 2);
        let bar = plain_text(text.get(self.spans[top.start].end..self.spans[bottom].start)?);
        // `6 / 3 / 4` plainly divides twice, but grouping makes no difference to `6 * 3 / 4`.
        let multiplies = |node: &Node| matches!(*node, Node::NEGATE | Node::Binary(Op::Mul));
        let bar = if self.nodes[then.clone()].iter().all(multiplies) { bar.trim() } else { &bar };
        if then.is_empty() || bar != "/" {
            return None;
        }
        let value = spelled(&[&self.nodes[top], self.nodes.get(bottom..end)?].concat())?;
        Some(Spelling { value, then, end })
    }
}

/// Whether the nodes are one number or fraction, perhaps with a sign.
fn is_written_out(nodes: &[Node]) -> bool {
    let is_part = |node: &Node| {
        node.number().is_some() || matches!(*node, Node::NEGATE | Node::Binary(Op::Div))
    };
    nodes.len() <= 4 && nodes.iter().all(is_part)
}

/// No hand limits how many large steps these nodes have, so only a number that is written out may be
/// very large.
fn value(nodes: &[Node]) -> Option<Number> {
    let allowed = if is_written_out(nodes) { Allowed::ANY } else { Allowed::by(&ANY_SIGN) };
    evaluate_under(nodes, &allowed).ok()
}

/// The number that these nodes spell, if they are `3`, `-3`, or a signed fraction in lowest terms.
fn spelled(nodes: &[Node]) -> Option<Number> {
    use Node::{Binary, Number as Plain};
    match nodes {
        [number] => number.number().cloned(),
        [Plain(_), Node::NEGATE] => value(nodes).filter(Number::is_negative),
        [Plain(_), Plain(den), Binary(Op::Div)]
        | [Plain(_), Node::NEGATE, Plain(den), Binary(Op::Div)]
        | [Plain(_), Plain(den), Binary(Op::Div), Node::NEGATE] => value(nodes)
            .filter(|value| !den.is(1) && value.to_ratio().denom() == den.to_ratio().numer()),
        _ => None,
    }
}
