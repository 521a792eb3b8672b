//! Works back from a value. Each subgoal keeps one expression for each [normal form](super::forms), so
//! repeats are dropped where they arise and never multiply.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::forms::{FORM_BYTES, Form, Forms};
use crate::expr::Node;
use crate::run::{Lease, Watch};
use crate::search::core::{BasicOp, Subgoal};
use crate::search::solutions::cost::Cost;
use crate::search::solutions::last_step::{LastStep, WorksBack};
use crate::{Number, Op, Operator, Stop, Unary};

/// The simplest expression of one form.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub form: Form,
    pub cost: Cost,
    top: Top,
}

/// The operands are earlier members.
#[derive(Clone, Copy)]
enum Top {
    Number {
        label: u32,
    },
    Unary(Unary, usize),
    Binary(usize, Op, usize),
    /// `b | c`, with `b` above 0. As a right operand, `a | (b | c)` only regroups `a | b | c`.
    OpenJoin(usize, usize),
}

pub(super) struct Classes<'s> {
    search: &'s mut dyn WorksBack,
    watch: &'s Watch<'s>,
    /// Whether every line is a class of its own, so that no operator obeys a law.
    by_line: bool,
    pub forms: Forms,
    /// Each number as written, and what each operator that obeys no law yields. A label is a place here.
    pub numbers: Vec<Node>,
    labels: FxHashMap<Node, u32>,
    pub members: Vec<Member>,
    known: FxHashMap<Subgoal, Range<usize>>,

    memory: Lease<'s>,
}

impl<'s> Classes<'s> {
    pub fn new(search: &'s mut dyn WorksBack, by_line: bool, watch: &'s Watch<'s>) -> Self {
        let (forms, numbers, labels, members, known) = Default::default();
        Self {
            search,
            watch,
            by_line,
            forms,
            numbers,
            labels,
            members,
            known,
            memory: watch.lease(),
        }
    }

    /// Appends a member's expression to `nodes`, in postfix order.
    pub fn write(&self, member: usize, nodes: &mut Vec<Node>) {
        let (left, op, right) = match self.members[member].top {
            Top::Number { label } => return nodes.push(self.numbers[label as usize].clone()),
            Top::Unary(unary, operand) => {
                self.write(operand, nodes);
                return nodes.push(Node::Unary(unary));
            }
            Top::Binary(left, op, right) => (left, op, right),
            Top::OpenJoin(left, right) => (left, Op::Join, right),
        };
        self.write(left, nodes);
        self.write(right, nodes);
        nodes.push(Node::Binary(op));
    }

    /// The members that meet a subgoal.
    pub fn of(&mut self, subgoal: &Subgoal) -> Result<Range<usize>, Stop> {
        if let Some(known) = self.known.get(subgoal) {
            return Ok(known.clone());
        }
        let mut found = Found::default();
        for step in self.search.last_steps(subgoal)? {
            self.follow(step, &subgoal.value, &mut found)?;
        }
        let start = self.members.len();
        self.members.append(&mut found.members);
        self.memory
            .accrue(3 * size_of::<(Subgoal, Range<usize>)>() + subgoal.value.heap_bytes())?;
        Ok(self.known.entry(subgoal.clone()).or_insert(start..self.members.len()).clone())
    }

    fn follow(&mut self, step: LastStep, value: &Number, found: &mut Found) -> Result<(), Stop> {
        match step {
            LastStep::Number(node) => {
                let cost = Cost::number(&node);
                let label = self.label(node);
                let form = self.forms.card(label);
                self.add(Member { form, cost, top: Top::Number { label } }, found)
            }
            LastStep::Same(inner) => {
                self.of(&inner)?.try_for_each(|at| self.add(self.members[at], found))
            }
            LastStep::Unary(unary, operand) => self.of(&operand)?.try_for_each(|at| {
                let Member { form, cost, .. } = self.members[at];
                let form = match unary {
                    Unary::Negate if !self.by_line => self.forms.negated_if(form, true),
                    _ => self.opaque(Operator::Unary(unary), &[form], value),
                };
                self.add(
                    Member { form, cost: cost + Cost::step(value), top: Top::Unary(unary, at) },
                    found,
                )
            }),
            LastStep::Binary { how, side, other } => {
                let others = self.of(&other)?;
                let sides = if others.is_empty() { 0..0 } else { self.of(&side)? };
                let head = &how.order(&side, &other).0.value;
                for (side, other) in sides.cartesian_product(others) {
                    let (left, right) = how.order(side, other);
                    let (op, first, second) = (how.op, self.members[left], self.members[right]);
                    let top = match (op, second.top) {
                        (Op::Join, Top::OpenJoin(..)) => continue,
                        (Op::Join, _) if !head.is(0) => Top::OpenJoin(left, right),
                        _ => Top::Binary(left, op, right),
                    };
                    let form = match BasicOp::of(op).filter(|_| !self.by_line) {
                        Some(basic) => self.forms.join(first.form, basic, second.form),
                        None => {
                            self.opaque(Operator::Binary(op), &[first.form, second.form], value)
                        }
                    };
                    let cost = Cost::binary(op, value) + first.cost + second.cost;
                    self.add(Member { form, cost, top }, found)?;
                }
                Ok(())
            }
        }
    }

    fn opaque(&mut self, operator: Operator, operands: &[Form], value: &Number) -> Form {
        let label = self.label(Node::Number(value.clone()));
        self.forms.opaque(operator, operands, label)
    }

    fn label(&mut self, number: Node) -> u32 {
        *self.labels.entry(number).or_insert_with_key(|number| {
            self.numbers.push(number.clone());
            self.numbers.len() as u32 - 1
        })
    }

    fn add(&mut self, member: Member, found: &mut Found) -> Result<(), Stop> {
        self.watch.spend(1)?;
        let place = found.place(member.form);
        match found.members.get_mut(place) {
            Some(kept) if member.cost < kept.cost => *kept = member,
            Some(_) => {}
            None => {
                self.memory.accrue(3 * size_of::<Member>() + FORM_BYTES)?;
                found.members.push(member);
            }
        }
        Ok(())
    }
}

/// The members of the subgoal in hand.
#[derive(Default)]
struct Found {
    members: Vec<Member>,
    /// The places of those past the first [`Found::FEW`].
    places: FxHashMap<Form, usize>,
}

impl Found {
    /// Most subgoals have no more members than this, and never hash one.
    const FEW: usize = 8;

    /// Where the member of this form is, or else where it goes.
    fn place(&mut self, form: Form) -> usize {
        let (mut first, next) = (self.members.iter().take(Self::FEW), self.members.len());
        match first.position(|member| member.form == form) {
            Some(place) => place,
            None if next < Self::FEW => next,
            None => *self.places.entry(form).or_insert(next),
        }
    }
}
