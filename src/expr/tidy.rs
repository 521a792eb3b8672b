//! Rewrites a witness as a person would write it: the terms of a sum and the factors of a product
//! in the hand's order, with no brackets that only regroup them.

use smallvec::SmallVec;

use super::evaluate::{apply_binary, apply_unary, height};
use super::{Expr, Node};
use crate::{Number, Op, Rules};

impl Expr {
    /// The same value from the same numbers, with no more negative or fractional steps.
    pub(crate) fn tidy(&self, cards: &[Number], rules: &Rules) -> Self {
        let mut tidier = Tidier {
            rules,
            bound: rules.step_bound(),
            operands: SmallVec::new(),
        };
        let Some(top) = tidier.read(&self.nodes, cards) else {
            return self.clone();
        };
        let mut nodes = Vec::with_capacity(self.nodes.len());
        tidier.write(top, &mut nodes);
        Self { nodes }
    }
}

struct Operand<'e> {
    value: Number,
    /// The place in the hand of its earliest number, from 1; or 0, if it must stay first.
    place: usize,
    /// How many of its steps are fractional, how many too low, and how many past the bound.
    blemishes: [usize; 3],
    top: Top<'e>,
}

#[derive(Clone, Copy)]
enum Top<'e> {
    Number(&'e Node),
    Unary(&'e Node, usize),
    Binary(usize, Op, usize),
}

/// An operand of a sum or a product, and whether it is subtracted or divides.
type Term = (usize, bool);

struct Tidier<'e> {
    rules: &'e Rules,
    bound: Option<&'e Number>,
    operands: SmallVec<[Operand<'e>; 12]>,
}

impl<'e> Tidier<'e> {
    /// Tidies from the inside out. `None` for an expression that has no value.
    fn read(&mut self, nodes: &'e [Node], cards: &[Number]) -> Option<usize> {
        let (mut stack, mut used) = (SmallVec::<[usize; 8]>::new(), 0u64);
        for node in nodes {
            let operand = match node {
                Node::Binary(op) => {
                    let (right, left) = (stack.pop()?, stack.pop()?);
                    let joined = self.join(left, *op, right)?;
                    self.flattened(&joined).unwrap_or(joined)
                }
                Node::Unary(unary) => {
                    let inner = stack.pop()?;
                    let Operand {
                        ref value,
                        place,
                        blemishes,
                        ..
                    } = self.operands[inner];
                    Operand {
                        value: apply_unary(*unary, value, 0).ok()?,
                        place,
                        blemishes,
                        top: Top::Unary(node, inner),
                    }
                }
                Node::Number(_) | Node::Decimal(_) => {
                    let value = node.number()?.clone();
                    let place = (0..cards.len())
                        .find(|&place| used >> place & 1 == 0 && cards[place] == value);
                    used |= place.map_or(0, |place| 1 << place);
                    Operand {
                        value,
                        place: 1 + place.unwrap_or_else(|| self.place_of_spelled(node, cards)),
                        blemishes: [0; 3],
                        top: Top::Number(node),
                    }
                }
            };
            stack.push(self.keep(operand));
        }
        stack.pop()
    }

    /// For a number that is repeated, or written with others or with a point: that of its first card.
    fn place_of_spelled(&self, node: &Node, cards: &[Number]) -> usize {
        let digits = match node {
            _ if self.rules.keeps_order() => return 0,
            Node::Decimal(decimal) => decimal.digits().into(),
            _ => node.number().map(Number::to_string).unwrap_or_default(),
        };
        let place =
            |fits: &dyn Fn(String) -> bool| cards.iter().map(Number::to_string).position(fits);
        let first =
            place(&|card| digits == card).or_else(|| place(&|card| digits.starts_with(&card)));
        first.unwrap_or(cards.len())
    }

    #[inline]
    fn keep(&mut self, operand: Operand<'e>) -> usize {
        self.operands.push(operand);
        self.operands.len() - 1
    }

    #[inline]
    fn join(&self, left: usize, op: Op, right: usize) -> Option<Operand<'e>> {
        let (a, b) = (&self.operands[left], &self.operands[right]);
        let value = apply_binary(&a.value, op, &b.value, 0).ok()?;
        let own = self.blemishes_of(&value);
        Some(Operand {
            value,
            place: if self.rules.left_to_right {
                0
            } else {
                a.place.min(b.place)
            },
            blemishes: [0, 1, 2]
                .map(|kind| a.blemishes[kind] + b.blemishes[kind] + usize::from(own[kind])),
            top: Top::Binary(left, op, right),
        })
    }

    #[inline]
    fn blemishes_of(&self, step: &Number) -> [bool; 3] {
        let is_low = step.sign().is_lt()
            || (step.sign().is_eq() && self.rules.intermediates.floor() == Some(1));
        [
            !step.is_integer(),
            is_low,
            self.bound.is_some_and(|bound| height(step) > *bound),
        ]
    }

    /// The same sum or product as one line, unless that adds a blemish.
    fn flattened(&mut self, original: &Operand<'e>) -> Option<Operand<'e>> {
        let Top::Binary(left, op, right) = original.top else {
            return None;
        };
        let family = [[Op::Add, Op::Sub], [Op::Mul, Op::Div]]
            .into_iter()
            .find(|family| family.contains(&op))?;
        let mut terms = SmallVec::<[Term; 8]>::new();
        self.gather((left, false), family, &mut terms);
        self.gather((right, op == family[1]), family, &mut terms);
        // Without brackets, only the first number may have a minus sign, so it must stay first.
        let may_move = !self.rules.keeps_order() && (self.rules.brackets || !self.rules.negation);
        if terms.len() == 2 {
            let swaps = may_move
                && op == family[0]
                && self.operands[right].place < self.operands[left].place;
            return swaps.then(|| Operand {
                value: original.value.clone(),
                top: Top::Binary(right, op, left),
                ..*original
            });
        }
        if may_move {
            terms.sort_by_key(|term| self.operands[term.0].place);
        }
        (0..if may_move { terms.len() } else { 1 })
            .filter(|&lead| !terms[lead].1)
            .find_map(|lead| {
                let mut rest = terms.clone();
                let line = self.line(rest.remove(lead).0, rest, family, may_move)?;
                (0..3)
                    .all(|kind| line.blemishes[kind] <= original.blemishes[kind])
                    .then_some(line)
            })
    }

    fn gather(
        &self,
        (operand, is_inverted): Term,
        family: [Op; 2],
        terms: &mut SmallVec<[Term; 8]>,
    ) {
        // `a - (b - c)` becomes `a - b + c`, which has other operators.
        let may_open =
            !is_inverted || (self.rules.with_ops.is_none() && self.rules.allows(family[0]));
        match self.operands[operand].top {
            Top::Binary(left, op, right) if family.contains(&op) && may_open => {
                self.gather((left, is_inverted), family, terms);
                self.gather((right, is_inverted != (op == family[1])), family, terms);
            }
            _ => terms.push((operand, is_inverted)),
        }
    }

    /// Joins `rest` to `lead` in order, but lets a term wait while its step would be a blemish.
    fn line(
        &mut self,
        mut lead: usize,
        mut rest: SmallVec<[Term; 8]>,
        family: [Op; 2],
        may_move: bool,
    ) -> Option<Operand<'e>> {
        loop {
            let step = |nth: usize| {
                Some((
                    nth,
                    self.join(lead, family[usize::from(rest[nth].1)], rest[nth].0)?,
                ))
            };
            let mut steps = (0..if may_move { rest.len() } else { 1 }).filter_map(step);
            let (nth, joined) = steps
                .find(|(_, step)| self.blemishes_of(&step.value) == [false; 3])
                .or_else(|| step(0))?;
            rest.remove(nth);
            if rest.is_empty() {
                return Some(joined);
            }
            lead = self.keep(joined);
        }
    }

    fn write(&self, operand: usize, nodes: &mut Vec<Node>) {
        match self.operands[operand].top {
            Top::Number(node) => nodes.push(node.clone()),
            Top::Unary(node, inner) => {
                self.write(inner, nodes);
                nodes.push(node.clone());
            }
            Top::Binary(left, op, right) => {
                self.write(left, nodes);
                self.write(right, nodes);
                nodes.push(Node::Binary(op));
            }
        }
    }
}
