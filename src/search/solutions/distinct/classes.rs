//! Works back from a value. Each subgoal keeps one expression for each [normal form](super::forms), so
//! repeats are dropped where they arise and never multiply.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::forms::{FORM_BYTES, Form, Forms, Labels};
use crate::Stop;
use crate::expr::Node;
use crate::run::{Lease, Watch};
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::Int;
use crate::search::core::chain::Subgoal;
use crate::search::core::tables::Tables;
use crate::search::solutions::derive::{Cost, Derivation, Deriver};

/// The simplest expression of one form.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub form: Form,
    pub cost: Cost,
    negated: bool,
    top: Top,
}

#[derive(Clone, Copy)]
enum Top {
    Literal { label: u32 },
    Step { left: usize, op: BasicOp, right: usize },
}

pub(super) struct Classes<'t, I> {
    deriver: Deriver<'t, I>,
    /// Whether every expression is a class of its own.
    by_line: bool,
    pub forms: Forms,
    pub labels: Labels,
    pub members: Vec<Member>,
    known: FxHashMap<Subgoal<I>, Range<usize>>,
    memory: Lease<'t>,
}

impl<'t, I: Int> Classes<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>, watch: &'t Watch<'t>) -> Self {
        Self {
            deriver: Deriver::new(tables, watch),
            by_line: tables.grammar.rules.is_one_line(),
            forms: Forms::default(),
            labels: Labels::default(),
            members: Vec::new(),
            known: FxHashMap::default(),
            memory: watch.lease(),
        }
    }

    /// Appends a member's expression to `nodes`, in postfix order.
    pub fn write(&self, member: usize, nodes: &mut Vec<Node>) {
        match self.members[member].top {
            Top::Literal { label } => {
                nodes.push(Node::Number(self.labels.numbers()[label as usize].clone()))
            }
            Top::Step { left, op, right } => {
                self.write(left, nodes);
                self.write(right, nodes);
                nodes.push(Node::Binary(op.into()));
            }
        }
        nodes.extend(self.members[member].negated.then_some(Node::NEGATE));
    }

    /// The members that meet a subgoal.
    pub fn of(&mut self, subgoal: &Subgoal<I>) -> Result<Range<usize>, Stop> {
        if let Some(known) = self.known.get(subgoal) {
            return Ok(known.clone());
        }
        let mut found = Found::default();
        let (derivations, _memory) = self.deriver.derivations(subgoal)?;
        for derivation in derivations {
            self.follow(subgoal, &derivation, &mut found)?;
        }
        let start = self.members.len();
        self.members.append(&mut found.members);
        self.memory.accrue(
            3 * (size_of::<(Subgoal<I>, Range<usize>)>() + self.deriver.tables.value_bytes()),
        )?;
        Ok(self.known.entry(subgoal.clone()).or_insert(start..self.members.len()).clone())
    }

    fn follow(
        &mut self,
        subgoal: &Subgoal<I>,
        derivation: &Derivation<I>,
        found: &mut Found,
    ) -> Result<(), Stop> {
        let (cost, negated) = (derivation.cost(subgoal, Cost::step), derivation.negated);
        let Some(step) = &derivation.step else {
            let Some(number) = self.deriver.tables.grammar.literal(subgoal.part) else {
                return Ok(());
            };
            let label = self.labels.of(&number);
            let form = self.forms.card(label).flipped_if(negated);
            return self.add(Member { form, cost, negated, top: Top::Literal { label } }, found);
        };
        for other in self.deriver.others(step)? {
            let others = self.of(&other)?;
            let sides = if others.is_empty() { 0..0 } else { self.of(&step.side)? };
            for (side, other) in
                sides.flat_map(|side| others.clone().map(move |other| (side, other)))
            {
                let ((left, right), op) = (step.how.order(side, other), step.how.op);
                let (first, second) = (self.members[left], self.members[right]);
                let form = if self.by_line {
                    first.form
                } else {
                    self.forms.join(first.form, op, second.form)
                };
                let (form, cost) =
                    (self.forms.negated_if(form, negated), cost + first.cost + second.cost);
                self.add(
                    Member { form, cost, negated, top: Top::Step { left, op, right } },
                    found,
                )?;
            }
        }
        Ok(())
    }

    fn add(&mut self, member: Member, found: &mut Found) -> Result<(), Stop> {
        found.offered += 1;
        self.deriver.watch.check_step(found.offered)?;
        let place = match self.by_line {
            true => found.members.len(),
            false => found.place(member.form),
        };
        match found.members.get_mut(place) {
            Some(kept) if member.cost < kept.cost => *kept = member,
            Some(_) => {}
            None => {
                self.memory
                    .accrue(3 * size_of::<Member>() + if self.by_line { 0 } else { FORM_BYTES })?;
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
    offered: usize,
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
