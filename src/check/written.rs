//! An answer as it was written, and its audit. `-3` and `1/2` may be operations or numbers of the
//! hand, so an answer is right if any reading of it is.

use std::ops::Range;

use super::audit::audit;
use super::{Flaw, Reason};
use crate::expr::Node;
use crate::expr::evaluate::evaluate;
use crate::{Intermediates, Number, Op, Rules};

/// Enough for every reading of eight places in doubt. The likeliest reading is tried first.
const MOST_READINGS: usize = 256;

/// An expression in postfix order, with the place of each node in the text.
#[derive(Default)]
pub(super) struct Written {
    pub nodes: Vec<Node>,
    pub spans: Vec<Range<usize>>,
    /// The expressions that it is said to equal, each with the place of its `=`.
    pub equals: Vec<(Vec<Node>, Range<usize>)>,
}

impl Written {
    /// The value of a legal expression. A flaw's span counts bytes of the text.
    pub fn audit(&self, cards: &[Number], rules: &Rules) -> Result<Number, Flaw> {
        let value = match cards.iter().all(Number::is_natural) {
            true => self.audit_as_read(cards, rules)?,
            false => Readings {
                written: self,
                cards,
                rules,
                reading: Self::default(),
                left: MOST_READINGS,
            }
            .audit_from(0, cards)?,
        };
        match self.equals.iter().find(|(nodes, _)| !makes(nodes, &value)) {
            Some((_, sign)) => Err(Flaw::at(
                sign.clone(),
                Reason::WrongValue,
                format!(
                    "makes {value}, but goes on to something else; write one expression, not steps"
                ),
            )),
            None => Ok(value),
        }
    }

    fn audit_as_read(&self, cards: &[Number], rules: &Rules) -> Result<Number, Flaw> {
        audit(&self.nodes, cards, rules).map_err(|flaw| Flaw {
            span: flaw.span.map(|nodes| self.spans[nodes.start].clone()),
            ..flaw
        })
    }
}

/// No hand bounds these numbers, so the limit on digits must.
fn makes(nodes: &[Node], value: &Number) -> bool {
    let is_huge =
        |node: &Node| matches!(node, Node::Number(number) if number.check_input().is_err());
    !nodes.iter().any(is_huge)
        && evaluate(nodes, Intermediates::Fractions).is_ok_and(|made| made == *value)
}

struct Readings<'a> {
    written: &'a Written,
    cards: &'a [Number],
    rules: &'a Rules,
    /// The reading so far.
    reading: Written,
    left: usize,
}

impl Readings<'_> {
    /// Tries each way to read on from node `at`. If none is legal, gives the mildest flaw.
    fn audit_from(&mut self, at: usize, unused: &[Number]) -> Result<Number, Flaw> {
        let Some(node) = self.written.nodes.get(at) else {
            self.left = self.left.saturating_sub(1);
            return self.reading.audit_as_read(self.cards, self.rules);
        };
        let mut mildest: Option<Flaw> = None;
        for (length, index) in self.cards_at(at, unused) {
            let mut rest = unused.to_vec();
            let card = rest.remove(index);
            rest.drain(..if self.rules.in_order { index } else { 0 });
            match self.audit_with(Node::Number(card), at..at + length, &rest) {
                Ok(value) => return Ok(value),
                Err(flaw)
                    if mildest
                        .as_ref()
                        .is_some_and(|other| other.reason >= flaw.reason) => {}
                Err(flaw) => mildest = Some(flaw),
            }
            if self.left == 0 {
                break;
            }
        }
        mildest.map_or_else(|| self.audit_with(node.clone(), at..at + 1, unused), Err)
    }

    /// Reads the nodes in `place` as `node`, and goes on.
    fn audit_with(
        &mut self,
        node: Node,
        place: Range<usize>,
        unused: &[Number],
    ) -> Result<Number, Flaw> {
        self.reading.nodes.push(node);
        self.reading
            .spans
            .push(self.written.spans[place.start].clone());
        let outcome = self.audit_from(place.end, unused);
        self.reading.nodes.pop();
        self.reading.spans.pop();
        outcome
    }

    /// The unused cards that may be written from node `at`, the likeliest first: the nodes that each
    /// takes, and its place in `unused`.
    fn cards_at(&self, at: usize, unused: &[Number]) -> Vec<(usize, usize)> {
        let readings = (1..=4).rev().filter_map(|length| {
            let value = spelled(self.written.nodes.get(at..at + length)?)?;
            Some((length, unused.iter().position(|card| *card == value)?))
        });
        let mut readings: Vec<_> = readings.collect();
        if self.rules.in_order {
            readings.sort_by_key(|&(_, index)| index);
        }
        readings
    }
}

/// The number that these nodes spell, if they are `3`, `-3`, or a signed fraction in lowest terms.
fn spelled(nodes: &[Node]) -> Option<Number> {
    use Node::{Binary, Negate, Number};
    let value = || evaluate(nodes, Intermediates::Fractions).ok();
    match nodes {
        [Number(number)] => Some(number.clone()),
        [Number(_), Negate] => value().filter(|value| value.sign().is_lt()),
        [Number(_), Number(den), Binary(Op::Div)]
        | [Number(_), Negate, Number(den), Binary(Op::Div)]
        | [Number(_), Number(den), Binary(Op::Div), Negate] => value().filter(|value| {
            !value.is_integer() && crate::Number::from(value.to_ratio().denom().clone()) == *den
        }),
        _ => None,
    }
}
