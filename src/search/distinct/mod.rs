//! Every distinct solution, simplest first.
//!
//! Working back from the value, each need keeps one expression for each [normal form](forms), so
//! repeats are dropped where they arise and never multiply.

mod forms;
mod player;

pub(super) use forms::{Form, Forms};

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::arithmetic::{Fraction, Int, with_width};
use super::derive::{Cost, Deriver, Need, Way};
use super::grammar::Grammar;
use super::tables::{Tables, sort_by};
use crate::expr::Node;
use crate::limits::{Lease, Watch};
use crate::{Expr, Number, Op, Rules, Stop};
use player::Player;

/// Which solutions count as the same.
///
/// With the numbers in order and no brackets, every different line is its own solution under both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Distinct {
    /// As in the published tables of the 24 game: the same by [`Distinct::Algebra`], or differing
    /// only in how cards are wasted, as by `* 1`, `+ 0`, `* y / y` or a product with zero.
    #[default]
    Player,
    /// The same function of the cards, up to swapping equal cards.
    Algebra,
}

/// The memory that a form takes, with its place in a hash table.
const FORM_BYTES: usize = 256;
/// Room for this many spares most small hands from growing their tables.
const USUAL_FORMS: usize = 28;

/// One expression for each class of those that make `value`.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let mut grammar = Grammar::new(rules, cards);
    // At zero, a form and its opposite are both solutions, and one of them needs a negative step.
    if value.sign().is_gt() {
        grammar = grammar.for_results_from_zero();
    }
    let bits = grammar.bits(grammar.size());
    if value.rounded_terms().0.abs().log2() > bits {
        return Ok(Vec::new());
    }
    with_width!(bits, list(&grammar, bits, value, distinct, watch))
}

fn list<I: Int>(
    grammar: &Grammar,
    bits: f64,
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let tables = Tables::<I>::new(grammar, bits, watch);
    let mut classes = Classes {
        deriver: Deriver::new(&tables, watch),
        by_line: grammar.rules.keeps_order() && !grammar.rules.brackets,
        forms: Forms::with_capacity(USUAL_FORMS),
        labels: Vec::new(),
        members: Vec::with_capacity(USUAL_FORMS),
        known: FxHashMap::with_capacity_and_hasher(USUAL_FORMS, FxBuildHasher),
        memory: watch.lease(),
    };
    let mut found = Vec::new();
    for root in grammar.roots() {
        found.extend(classes.of(&Need::whole(root, I::saturating_from(value)))?);
    }
    let Classes {
        by_line,
        mut forms,
        labels,
        members,
        mut memory,
        ..
    } = classes;
    sort_by(
        &mut found,
        |&a, &b| members[a].cost.compare(&members[b].cost).then(a.cmp(&b)),
        watch,
    )?;
    let mut keys: Vec<Form> = found.iter().map(|&member| members[member].form).collect();
    if distinct == Distinct::Player && !by_line && keys.len() > 1 {
        let values: Vec<Fraction<I>> = labels.iter().filter_map(Fraction::from_number).collect();
        let mut player = Player::new(&mut forms, &values, watch);
        keys.iter().try_for_each(|&form| player.explore(form))?;
        keys.iter_mut().for_each(|form| *form = player.class(*form));
    }
    let mut seen_forms = FxHashSet::with_capacity_and_hasher(keys.len(), FxBuildHasher);
    let mut seen_lines = FxHashSet::default();
    let mut solutions = Vec::new();
    for (nth, (member, key)) in found.into_iter().zip(keys).enumerate() {
        watch.check_step(nth)?;
        if by_line || seen_forms.insert(key) {
            memory.accrue(128 + 4 * grammar.size() * size_of::<Node>())?;
            let mut nodes = Vec::with_capacity(2 * grammar.size());
            write(&members, &labels, member, &mut nodes);
            let expr = Expr::from_postfix(nodes);
            // Leaving out one card or its twin can spell the same line.
            if !by_line
                || grammar.rules.usage == crate::Usage::All
                || seen_lines.insert(expr.clone())
            {
                solutions.push(expr);
            }
        }
    }
    Ok(solutions)
}

/// The simplest expression of one form.
#[derive(Clone, Copy)]
struct Member {
    form: Form,
    cost: Cost,
    negated: bool,
    top: Top,
}

#[derive(Clone, Copy)]
enum Top {
    Literal { label: usize },
    Step { left: usize, op: Op, right: usize },
}

struct Classes<'t, I> {
    deriver: Deriver<'t, I>,
    /// Whether every expression is a class of its own.
    by_line: bool,
    forms: Forms,
    /// The distinct literals.
    labels: Vec<Number>,
    members: Vec<Member>,
    known: FxHashMap<Need<I>, Range<usize>>,
    memory: Lease<'t>,
}

impl<I: Int> Classes<'_, I> {
    /// The members that meet a need.
    fn of(&mut self, need: &Need<I>) -> Result<Range<usize>, Stop> {
        if let Some(known) = self.known.get(need) {
            return Ok(known.clone());
        }
        let mut found = Found::default();
        for way in self.deriver.ways(need)? {
            self.follow(need, &way, &mut found)?;
        }
        let start = self.members.len();
        self.members.append(&mut found.members);
        self.memory.accrue(
            3 * (size_of::<(Need<I>, Range<usize>)>() + self.deriver.tables.value_bytes()),
        )?;
        Ok(self
            .known
            .entry(need.clone())
            .or_insert(start..self.members.len())
            .clone())
    }

    fn follow(&mut self, need: &Need<I>, way: &Way<I>, found: &mut Found) -> Result<(), Stop> {
        let (cost, negated) = (way.cost(need, Cost::step), way.negated);
        let Some(step) = &way.step else {
            let Some(number) = self.deriver.tables.grammar.literal(need.part) else {
                return Ok(());
            };
            let label = self
                .labels
                .iter()
                .position(|label| *label == number)
                .unwrap_or_else(|| {
                    self.labels.push(number);
                    self.labels.len() - 1
                });
            let form = self.forms.card(label as u32).flipped_if(negated);
            return self.add(
                Member {
                    form,
                    cost,
                    negated,
                    top: Top::Literal { label },
                },
                found,
            );
        };
        for other in self.deriver.others(step)? {
            let others = self.of(&other)?;
            let sides = if others.is_empty() {
                0..0
            } else {
                self.of(&step.side)?
            };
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
                let (form, cost) = (
                    self.forms.negated_if(form, negated),
                    cost + first.cost + second.cost,
                );
                self.add(
                    Member {
                        form,
                        cost,
                        negated,
                        top: Top::Step { left, op, right },
                    },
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

/// The members of the need in hand.
#[derive(Default)]
struct Found {
    members: Vec<Member>,
    /// The places of those past the first [`Found::FEW`].
    places: FxHashMap<Form, usize>,
    offered: usize,
}

impl Found {
    /// Most needs have no more members than this, and never hash one.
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

fn write(members: &[Member], labels: &[Number], member: usize, nodes: &mut Vec<Node>) {
    match members[member].top {
        Top::Literal { label } => nodes.push(Node::Number(labels[label].clone())),
        Top::Step { left, op, right } => {
            write(members, labels, left, nodes);
            write(members, labels, right, nodes);
            nodes.push(Node::Binary(op));
        }
    }
    nodes.extend(members[member].negated.then_some(Node::Negate));
}
