//! Works back from a value. Each subgoal keeps one expression for each [normal form](super::forms), so
//! repeats are dropped where they arise and never multiply.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::forms::{FORM_BYTES, Form, Forms};
use crate::expr::Node;
use crate::run::{Lease, Watch};
use crate::search::core::{BasicOp, OrderedMap, Subgoal};
use crate::search::solutions::cost::Cost;
use crate::search::solutions::last_step::{LastStep, WorksBack};
use crate::{Expr, Number, Op, Operator, Stop, Unary};

/// The simplest expression of one form.
pub(super) struct Member {
    pub form: Form,
    pub cost: Cost,
    /// The operands are earlier members.
    top: LastStep<usize>,
    /// Whether it is `b | c`, with `b` above 0. As a right operand, `a | (b | c)` only regroups `a | b | c`.
    is_open_join: bool,
}

pub(super) struct Classes<'s> {
    search: &'s mut dyn WorksBack,
    watch: &'s Watch<'s>,
    /// Whether every line is a class of its own, so that no operator obeys a law.
    by_line: bool,
    pub forms: Forms,
    /// Each number as written, and what each operator that obeys no law yields. A label is a place here.
    pub numbers: OrderedMap<Node, ()>,
    pub members: Vec<Member>,
    known: FxHashMap<Subgoal, Range<usize>>,

    memory: Lease<'s>,
}

impl<'s> Classes<'s> {
    pub fn new(search: &'s mut dyn WorksBack, by_line: bool, watch: &'s Watch<'s>) -> Self {
        let (forms, numbers, members, known) = Default::default();
        Self { search, watch, by_line, forms, numbers, members, known, memory: watch.lease() }
    }

    pub fn expression(&self, member: usize) -> Expr {
        self.members[member].top.map(|&operand| self.expression(operand)).into()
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
        self.members.extend(found.into_values());
        self.memory.grow(3 * size_of::<(Subgoal, Range<usize>)>() + subgoal.value.heap_bytes())?;
        Ok(self.known.entry(subgoal.clone()).or_insert(start..self.members.len()).clone())
    }

    fn follow(&mut self, step: LastStep, value: &Number, found: &mut Found) -> Result<(), Stop> {
        match step {
            LastStep::Number(node) => self.add(LastStep::Number(node), value, false, found),
            LastStep::Same(inner) => self.of(&inner)?.try_for_each(|at| {
                self.add(LastStep::Same(at), value, self.members[at].is_open_join, found)
            }),
            LastStep::Unary(unary, operand) => self
                .of(&operand)?
                .try_for_each(|at| self.add(LastStep::Unary(unary, at), value, false, found)),
            LastStep::Binary { how, side, other } => {
                let others = self.of(&other)?;
                let sides = if others.is_empty() { 0..0 } else { self.of(&side)? };
                let is_open_join = how.op == Op::Join && !how.order(&side, &other).0.value.is(0);
                for (side, other) in sides.cartesian_product(others) {
                    if how.op != Op::Join || !self.members[how.order(side, other).1].is_open_join {
                        self.add(
                            LastStep::Binary { how, side, other },
                            value,
                            is_open_join,
                            found,
                        )?;
                    }
                }
                Ok(())
            }
        }
    }

    fn form(&mut self, step: LastStep<Form>, value: &Number) -> Form {
        match step {
            LastStep::Number(node) => self.forms.card(self.numbers.insert_full(node, ()).0 as u32),
            LastStep::Same(form) => form,
            LastStep::Unary(Unary::Negate, form) if !self.by_line => {
                self.forms.negated_if(form, true)
            }
            LastStep::Unary(unary, form) => self.opaque(Operator::Unary(unary), &[form], value),
            LastStep::Binary { how, side, other } => {
                let (left, right) = how.order(side, other);
                match BasicOp::of(how.op).filter(|_| !self.by_line) {
                    Some(basic) => self.forms.join(left, basic, right),
                    None => self.opaque(Operator::Binary(how.op), &[left, right], value),
                }
            }
        }
    }

    fn opaque(&mut self, operator: Operator, operands: &[Form], value: &Number) -> Form {
        let (label, _) = self.numbers.insert_full(Node::Number(value.clone()), ());
        self.forms.opaque(operator, operands, label as u32)
    }

    /// Keeps an expression for `value`, if it is the simplest of its form.
    fn add(
        &mut self,
        top: LastStep<usize>,
        value: &Number,
        is_open_join: bool,
        found: &mut Found,
    ) -> Result<(), Stop> {
        let cost = top.cost(value) + top.cost_within(|&at| self.members[at].cost);
        let form = self.form(top.map(|&at| self.members[at].form), value);
        if found.get(&form).is_none_or(|kept| cost < kept.cost) {
            self.memory.grow(3 * size_of::<Member>() + FORM_BYTES)?;
            found.insert(form, Member { form, cost, top, is_open_join });
        }
        self.watch.spend(1)
    }
}

/// The members of the subgoal in hand, in the order in which their forms were met.
type Found = OrderedMap<Form, Member>;
