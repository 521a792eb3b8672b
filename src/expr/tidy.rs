//! Rewrites a witness as a person would write it: the terms of a sum and the factors of a product
//! in the hand's order, with no brackets that only regroup them.

use smallvec::{SmallVec, smallvec};

use super::{Expr, Node};
use crate::rules::arithmetic::Bound;
use crate::{Number, Op, Rules};

impl Expr {
    /// The same value from the same numbers, with no more negative or fractional steps.
    pub(crate) fn tidy(&self, cards: &[Number], rules: &Rules) -> Self {
        let nodes = self.nodes();
        let mut tidier = Tidier {
            rules,
            bound: rules.step_bound().map_or(Bound::None, Bound::of),
            // Without brackets, only the first number may have a minus sign, so it must stay first.
            may_move: !rules.keeps_order() && (rules.brackets || !rules.negation),
            nodes: &nodes,
            operands: SmallVec::new(),
        };
        if tidier.measure(cards).is_none() {
            return self.clone();
        }
        let mut tidy = Vec::with_capacity(nodes.len());
        tidier.write(nodes.len() - 1, &mut tidy);
        Self::from_postfix(tidy)
    }
}

/// The operand that ends at some node.
struct Operand {
    value: Number,
    start: usize,
    /// The place in the hand of its earliest number, from 1; or 0, if it must stay first.
    place: usize,
}

/// The operands of a sum or a product, each by its last node, after the operator that joins it.
type Terms = SmallVec<[(Op, usize); 6]>;
/// How many steps are fractional, how many too low, and how many past the bound.
type AwkwardSteps = [usize; 3];

struct Tidier<'e> {
    rules: &'e Rules,
    bound: Bound,
    may_move: bool,
    nodes: &'e [Node],
    operands: SmallVec<[Operand; 12]>,
}

impl Tidier<'_> {
    /// `None` if a step has no value.
    fn measure(&mut self, cards: &[Number]) -> Option<()> {
        let mut used = 0u64;
        for (start, node) in self.nodes.iter().enumerate() {
            let operand = match node {
                Node::Binary(op) => {
                    let [left, right] = self.halves(start).map(|half| &self.operands[half]);
                    let value = (op.facts().value)(&left.value, &right.value, &Bound::None).ok()?;
                    let place =
                        if self.rules.left_to_right { 0 } else { left.place.min(right.place) };
                    Operand { value, place, ..*left }
                }
                Node::Unary(unary) => {
                    let inner = &self.operands[start - 1];
                    Operand {
                        value: (unary.facts().value)(&inner.value, &Bound::None).ok()?,
                        ..*inner
                    }
                }
                _ => {
                    let value = node.number()?.clone();
                    let place =
                        (0..cards.len()).find(|&at| used >> at & 1 == 0 && cards[at] == value);
                    used |= place.map_or(0, |place| 1 << place);
                    Operand {
                        value,
                        start,
                        place: 1 + place.unwrap_or_else(|| place_of_spelled(node, cards)),
                    }
                }
            };
            self.operands.push(operand);
        }
        Some(())
    }

    fn halves(&self, at: usize) -> [usize; 2] {
        [self.operands[at - 1].start - 1, at - 1]
    }

    fn write(&self, at: usize, out: &mut Vec<Node>) {
        let Node::Binary(op) = self.nodes[at] else {
            if let Node::Unary(_) = self.nodes[at] {
                self.write(at - 1, out);
            }
            return out.push(self.nodes[at].clone());
        };
        let line = self.line(at, op).unwrap_or_else(|| {
            let mut halves = self.halves(at);
            if self.may_move && op.commutes() {
                halves.sort_by_key(|&half| self.operands[half].place);
            }
            halves.into_iter().map(|half| (op, half)).collect()
        });
        self.write(line[0].1, out);
        for &(op, term) in &line[1..] {
            self.write_after(op, term, out);
        }
    }

    /// `a | (b | c)` is `a | b | c`, unless `b` is a 0 that would vanish.
    fn write_after(&self, op: Op, at: usize, out: &mut Vec<Node>) {
        if op == Op::Join
            && self.nodes[at] == Node::Binary(op)
            && let [head, tail] = self.halves(at)
            && !self.operands[head].value.is(0)
        {
            self.write_after(op, head, out);
            return self.write_after(op, tail, out);
        }
        self.write(at, out);
        out.push(Node::Binary(op));
    }

    /// The terms of a sum or a product in the order for one line, unless that adds an awkward step.
    fn line(&self, at: usize, op: Op) -> Option<Terms> {
        let family @ [joins, _] =
            [[Op::Add, Op::Sub], [Op::Mul, Op::Div]].into_iter().find(|it| it.contains(&op))?;
        // `a - (b - c)` becomes `a - b + c`, which has other operators.
        let may_flip = self.rules.with_ops.is_none() && self.rules.allows(joins);
        let (mut open, mut terms, mut before): (Terms, _, _) =
            (smallvec![(joins, at)], Terms::new(), [0; 3]);
        while let Some((outer, term)) = open.pop() {
            if let Node::Binary(inner) = self.nodes[term]
                && family.contains(&inner)
                && (outer == joins || may_flip)
            {
                let [left, right] = self.halves(term);
                open.extend([(family[usize::from(inner != outer)], right), (outer, left)]);
                before = self.count(&self.operands[term].value, before);
            } else {
                terms.push((outer, term));
            }
        }
        if self.may_move {
            terms.sort_by_key(|&(_, term)| self.operands[term].place);
        }
        let leads = 0..if self.may_move { terms.len() } else { 1 };
        leads.filter(|&lead| terms[lead].0 == joins).find_map(|lead| {
            let mut line = terms.clone();
            line[..=lead].rotate_right(1);
            let after = self.arrange(&mut line)?;
            (0..3).all(|kind| after[kind] <= before[kind]).then_some(line)
        })
    }

    /// Lets each term after the first wait while its step would be awkward. Counts those that remain.
    fn arrange(&self, line: &mut Terms) -> Option<AwkwardSteps> {
        let (mut total, mut awkward) = (self.operands[line[0].1].value.clone(), [0; 3]);
        for next in 1..line.len() {
            let step = |nth: usize| {
                let (op, term) = line[nth];
                Some((
                    nth,
                    (op.facts().value)(&total, &self.operands[term].value, &Bound::None).ok()?,
                ))
            };
            let mut steps = (next..if self.may_move { line.len() } else { next }).filter_map(step);
            let (nth, value) = steps
                .find(|(_, value)| self.count(value, awkward) == awkward)
                .or_else(|| step(next))?;
            line[next..=nth].rotate_right(1);
            (awkward, total) = (self.count(&value, awkward), value);
        }
        Some(awkward)
    }

    /// Adds a step to the counts.
    fn count(&self, step: &Number, [fractional, low, large]: AwkwardSteps) -> AwkwardSteps {
        let is_low =
            step.is_negative() || (step.is(0) && self.rules.intermediates.floor() == Some(1));
        [
            fractional + usize::from(!step.is_integer()),
            low + usize::from(is_low),
            large + usize::from(!self.bound.admits(step)),
        ]
    }
}

/// For a number that is repeated, or written with others or with a point: that of its first card.
fn place_of_spelled(node: &Node, cards: &[Number]) -> usize {
    let (digits, cards) = (node.digits(), cards.iter().map(Number::to_string));
    let starts = cards.enumerate().filter(|(_, card)| digits.starts_with(card));
    starts.min_by_key(|(_, card)| *card != digits).map_or(0, |(place, _)| place)
}
