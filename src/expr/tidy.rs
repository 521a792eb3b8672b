//! Rewrites a witness as a person would write it: the terms of a sum and the factors of a product
//! in the hand's order, with no brackets that only regroup them.

use smallvec::SmallVec;

use super::evaluate::{apply_binary, evaluate, height};
use super::{Expr, Node};
use crate::{Intermediates, Number, Op, Rules};

impl Expr {
    /// The same value from the same numbers, with no more negative or fractional steps.
    pub(crate) fn tidy(&self, cards: &[Number], rules: &Rules) -> Self {
        let untidy = self.nodes();
        let mut tidier = Tidier {
            rules,
            bound: rules.step_bound(),
            // Without brackets, only the first number may have a minus sign, so it must stay first.
            may_move: !rules.keeps_order() && (rules.brackets || !rules.negation),
            nodes: &untidy,
            operands: SmallVec::new(),
        };
        tidier.measure(cards);
        let mut nodes = Vec::with_capacity(untidy.len());
        tidier.write(untidy.len() - 1, &mut nodes);
        Self::from_postfix(nodes)
    }
}

/// The operand that ends at some node.
#[derive(Clone, Copy)]
struct Operand {
    start: usize,
    /// The place in the hand of its earliest number, from 1; or 0, if it must stay first.
    place: usize,
}

/// An operand of a sum or a product, by its last node, and whether it is subtracted or divides.
type Term = (usize, bool);
type Terms = SmallVec<[Term; 6]>;
/// The operator that joins terms, and the one that takes them away.
type Family = [Op; 2];
/// How many steps are fractional, how many too low, and how many past the bound.
type AwkwardSteps = [usize; 3];

struct Tidier<'e> {
    rules: &'e Rules,
    bound: Option<&'e Number>,
    may_move: bool,
    nodes: &'e [Node],
    operands: SmallVec<[Operand; 12]>,
}

impl Tidier<'_> {
    #[inline]
    fn measure(&mut self, cards: &[Number]) {
        let mut used = 0u64;
        self.operands.resize(self.nodes.len(), Operand { start: 0, place: 0 });
        let operands = &mut self.operands[..];
        for (at, node) in self.nodes.iter().enumerate() {
            operands[at] = match (node, node.number()) {
                (_, Some(number)) => {
                    let is_free = |place: usize| used >> place & 1 == 0 && cards[place] == *number;
                    let place = (0..cards.len()).find(|&place| is_free(place));
                    used |= place.map_or(0, |place| 1 << place);
                    Operand {
                        start: at,
                        place: 1 + place
                            .unwrap_or_else(|| place_of_spelled(node, cards, self.rules)),
                    }
                }
                (Node::Binary(_), _) => {
                    let (left, right) = (operands[operands[at - 1].start - 1], operands[at - 1]);
                    Operand {
                        start: left.start,
                        place: if self.rules.left_to_right {
                            0
                        } else {
                            left.place.min(right.place)
                        },
                    }
                }
                _ => operands[at - 1],
            };
        }
    }

    #[inline]
    fn halves(&self, at: usize) -> (usize, usize) {
        (self.operands[at - 1].start - 1, at - 1)
    }

    #[inline]
    fn write(&self, at: usize, out: &mut Vec<Node>) {
        match self.nodes[at] {
            Node::Number(_) | Node::Decimal(_) => out.push(self.nodes[at].clone()),
            _ => self.write_step(at, out),
        }
    }

    fn write_step(&self, at: usize, out: &mut Vec<Node>) {
        let Node::Binary(op) = self.nodes[at] else {
            self.write(at - 1, out);
            return out.push(self.nodes[at].clone());
        };
        let (mut left, mut right) = self.halves(at);
        if op == Op::Join {
            self.write(left, out);
            return self.write_joined(right, out);
        }
        if let Some(family) =
            [[Op::Add, Op::Sub], [Op::Mul, Op::Div]].into_iter().find(|family| family.contains(&op))
        {
            let is_longer = self
                .opens((left, false), family)
                .or(self.opens((right, op == family[1]), family))
                .is_some();
            if is_longer && let Some(line) = self.line(at, op, family) {
                for (nth, &(term, is_inverted)) in line.iter().enumerate() {
                    self.write(term, out);
                    out.extend((nth > 0).then_some(Node::Binary(family[usize::from(is_inverted)])));
                }
                return;
            }
            if self.may_move
                && op == family[0]
                && self.operands[right].place < self.operands[left].place
            {
                (left, right) = (right, left);
            }
        }
        self.write(left, out);
        self.write(right, out);
        out.push(Node::Binary(op));
    }

    /// Writes `| x` after an operand. `a | (b | c)` is `a | b | c`, unless `b` is a 0 that would vanish.
    fn write_joined(&self, at: usize, out: &mut Vec<Node>) {
        if self.nodes[at] == Node::Binary(Op::Join)
            && let (head, tail) = self.halves(at)
            && self.value(head).is_some_and(|head| !head.is(0))
        {
            self.write_joined(head, out);
            return self.write_joined(tail, out);
        }
        self.write(at, out);
        out.push(Node::Binary(Op::Join));
    }

    /// The operator of a term whose own terms can take its place.
    #[inline]
    fn opens(&self, (at, is_inverted): Term, family: Family) -> Option<Op> {
        // `a - (b - c)` becomes `a - b + c`, which has other operators.
        let may_open =
            || !is_inverted || (self.rules.with_ops.is_none() && self.rules.allows(family[0]));
        match self.nodes[at] {
            Node::Binary(op) if family.contains(&op) && may_open() => Some(op),
            _ => None,
        }
    }

    /// Collects the terms of a step, and the steps that join them.
    fn gather(&self, (at, is_inverted): Term, op: Op, family: Family, found: &mut [Terms; 2]) {
        let (left, right) = self.halves(at);
        found[1].push((at, is_inverted));
        for term in [(left, is_inverted), (right, is_inverted != (op == family[1]))] {
            match self.opens(term, family) {
                Some(op) => self.gather(term, op, family, found),
                None => found[0].push(term),
            }
        }
    }

    /// The terms of a step in the order for one line, unless that adds an awkward step.
    fn line(&self, at: usize, op: Op, family: Family) -> Option<Terms> {
        let mut found = [Terms::new(), Terms::new()];
        self.gather((at, false), op, family, &mut found);
        let [terms, steps] = &mut found;
        if self.may_move {
            terms.sort_unstable_by_key(|term| (self.operands[term.0].place, term.0));
        }
        let is_plain = |&(at, is_inverted): &Term| {
            !is_inverted
                && self.nodes[at].number().is_some_and(|number| self.awkwardness(number) == [0; 3])
        };
        if self.bound.is_none() && terms.iter().all(is_plain) {
            return Some(std::mem::take(terms));
        }
        let before = || {
            let each = steps.iter().filter_map(|step| Some(self.awkwardness(&self.value(step.0)?)));
            each.fold([0; 3], plus)
        };
        let mut leads =
            (0..if self.may_move { terms.len() } else { 1 }).filter(|&lead| !terms[lead].1);
        leads.find_map(|lead| {
            let mut line = Terms::from_slice(terms);
            line[..=lead].rotate_right(1);
            let after = self.arrange(&mut line, family)?;
            (after == [0; 3]
                || after.into_iter().zip(before()).all(|(after, before)| after <= before))
            .then_some(line)
        })
    }

    /// Lets each term after the first wait while its step would be awkward. Counts those that remain.
    fn arrange(&self, line: &mut [Term], family: Family) -> Option<AwkwardSteps> {
        let (mut total, mut awkward) = (self.value(line[0].0)?, [0; 3]);
        for next in 1..line.len() {
            let step = |nth: usize| {
                let op = family[usize::from(line[nth].1)];
                Some((nth, apply_binary(&total, op, &self.value(line[nth].0)?, 0).ok()?))
            };
            let mut steps =
                (next..if self.may_move { line.len() } else { next + 1 }).filter_map(step);
            let (nth, value) = steps
                .find(|(_, value)| self.awkwardness(value) == [0; 3])
                .or_else(|| step(next))?;
            if nth > next {
                line[next..=nth].rotate_right(1);
            }
            (awkward, total) = (plus(awkward, self.awkwardness(&value)), value);
        }
        Some(awkward)
    }

    #[inline]
    fn value(&self, at: usize) -> Option<Number> {
        let computed =
            || evaluate(&self.nodes[self.operands[at].start..=at], Intermediates::Fractions).ok();
        self.nodes[at].number().cloned().or_else(computed)
    }

    #[inline]
    fn awkwardness(&self, step: &Number) -> AwkwardSteps {
        let is_low = step.sign().is_lt()
            || (step.sign().is_eq() && self.rules.intermediates.floor() == Some(1));
        [!step.is_integer(), is_low, self.bound.is_some_and(|bound| height(step) > *bound)]
            .map(usize::from)
    }
}

fn plus(a: AwkwardSteps, b: AwkwardSteps) -> AwkwardSteps {
    std::array::from_fn(|kind| a[kind] + b[kind])
}

/// For a number that is repeated, or written with others or with a point: that of its first card.
#[cold]
fn place_of_spelled(node: &Node, cards: &[Number], rules: &Rules) -> usize {
    let digits = match node {
        _ if rules.keeps_order() => return 0,
        Node::Decimal(decimal) => decimal.digits().into(),
        _ => node.number().map(Number::to_string).unwrap_or_default(),
    };
    let place = |fits: &dyn Fn(String) -> bool| cards.iter().map(Number::to_string).position(fits);
    let first = place(&|card| digits == card).or_else(|| place(&|card| digits.starts_with(&card)));
    first.unwrap_or(cards.len())
}
