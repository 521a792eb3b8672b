//! Every distinct expression for a value. Each subgoal keeps one expression for each normal form, so
//! repeats are dropped where they arise and never multiply.

use std::collections::hash_map::Entry;
use std::ops::Range;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::backward::{Subgoal, Way};
use super::chart::Id;
use super::forward::Made;
use super::search::{Flow, Halt, Search};
use super::table::heap_bytes;
use super::tables::Tables;
use super::witness::{Cost, Operators};
use crate::expr::Node;
use crate::run::{Lease, Watch};
use crate::search::core::BasicOp;
use crate::search::core::grammar::{Move, Split};
use crate::search::core::tables::sort_by;
use crate::search::solutions::distinct::{FORM_BYTES, Form, Forms, firsts};
use crate::{Distinct, Expr, Number, Op, Operator, Rules, Stop, Unary};

/// One expression for each class of those that make `value`, simplest first. Where numbers repeat,
/// only those with the fewest numbers count.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let tables = Tables::new(rules, cards, Some(value), watch);
    let mut classes = Classes {
        by_line: rules.is_one_line(),
        forms: Forms::default(),
        labels: FxHashMap::default(),
        numbers: Vec::new(),
        members: Vec::new(),
        known: FxHashMap::default(),
        memory: watch.lease(),
    };
    let mut found = Vec::new();
    if let Err(Halt::Stopped(stop)) =
        classes.of_hand(&mut Search::new(&tables, 1), value, &mut found)
    {
        return Err(stop);
    }
    let rank = |at: &usize| (classes.members[*at].cost, *at);
    sort_by(&mut found, |a, b| rank(a).cmp(&rank(b)), watch)?;
    let distinct = if classes.by_line { Distinct::Algebra } else { distinct };
    let keys = found.iter().map(|&at| classes.members[at].form).collect();
    let values = Vec::from_iter(classes.numbers.iter().filter_map(Node::number).cloned());
    let mut is_first = firsts::<BigInt>(keys, &mut classes.forms, &values, distinct, watch)?;
    found.retain(|_| is_first.next() == Some(true));
    let written = |(nth, member)| {
        let mut nodes = Vec::new();
        classes.write(member, &mut nodes);
        classes.memory.accrue(128 + 4 * size_of_val(&nodes[..]))?;
        watch.check_step(nth).map(|()| Expr::from_postfix(nodes))
    };
    found.into_iter().enumerate().map(written).collect()
}

/// The simplest expression of one form.
#[derive(Clone, Copy)]
struct Member {
    form: Form,
    cost: Cost,
    top: Top,
    /// Whether it is `b | c` with `b` above 0. Then `a | (b | c)` only regroups `a | b | c`.
    is_open_join: bool,
}

#[derive(Clone, Copy)]
enum Top {
    Number { label: u32 },
    Unary(Unary, usize),
    Binary(usize, Op, usize),
}

struct Classes<'h> {
    /// Whether every expression is a class of its own.
    by_line: bool,
    forms: Forms,
    /// The place in `numbers` of each number as written, and of what each opaque operator yields.
    labels: FxHashMap<Node, u32>,
    numbers: Vec<Node>,
    members: Vec<Member>,
    known: FxHashMap<(Id, Number, bool), Range<usize>>,
    memory: Lease<'h>,
}

/// The members of the subgoal in hand.
#[derive(Default)]
struct Found {
    members: Vec<Member>,
    places: FxHashMap<Form, usize>,
}

impl Classes<'_> {
    fn of_hand(&mut self, search: &mut Search, value: &Number, found: &mut Vec<usize>) -> Flow {
        let grammar = search.tables.grammar();
        for root in grammar.roots() {
            let subgoal = Subgoal::new(search.enter(root)?, value, Operators::Any);
            found.extend(self.of(search, subgoal)?);
            if grammar.repeats() && !found.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// The members that meet a subgoal.
    fn of(&mut self, search: &mut Search, subgoal: Subgoal) -> Result<Range<usize>, Halt> {
        let key = (subgoal.part, subgoal.value.clone(), subgoal.is_negated);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let mut found = Found::default();
        search.each_way(subgoal, &mut |search, way| {
            self.follow(search, way, subgoal.value, &mut found)
        })?;
        self.memory.accrue(160 + heap_bytes(subgoal.value))?;
        let start = self.members.len();
        self.members.append(&mut found.members);
        Ok(self.known.entry(key).or_insert(start..self.members.len()).clone())
    }

    fn follow(&mut self, search: &mut Search, way: Way, value: &Number, found: &mut Found) -> Flow {
        match way {
            Way::Number(node) => {
                let label = self.label(node);
                let (form, cost, top) =
                    (self.forms.card(label), Cost::default(), Top::Number { label });
                self.add(Member { form, cost, top, is_open_join: false }, found)
            }
            Way::Bracketed(inside) => {
                self.of(search, inside)?.try_for_each(|at| self.add(self.members[at], found))
            }
            Way::Unary(unary, operand) => self.of(search, operand)?.try_for_each(|at| {
                search.tick(value)?;
                let Member { form, cost, .. } = self.members[at];
                let form = match unary {
                    Unary::Negate if !self.by_line => self.forms.negated_if(form, true),
                    _ => self.opaque(Operator::Unary(unary), &[form], value),
                };
                let (cost, top) = (cost + Cost::unary(value), Top::Unary(unary, at));
                self.add(Member { form, cost, top, is_open_join: false }, found)
            }),
            Way::Binary(split, how, side, Subgoal { value: other, .. })
            | Way::Found(split, how, side, &Made { value: other, .. }) => {
                self.join(search, (split, how), [side.value, other, value], found)
            }
        }
    }

    /// Joins each member of a side to each of the other operand.
    fn join(
        &mut self,
        search: &mut Search,
        (split, how): (Split<Id>, Move<Op>),
        [side, other, value]: [&Number; 3],
        found: &mut Found,
    ) -> Flow {
        let (head, _) = how.order(side, other);
        for other in self.of(search, Subgoal::new(split.other, other, Operators::Any))? {
            for side in self.of(search, Subgoal::new(split.side, side, Operators::Any))? {
                search.tick(value)?;
                let (left, right) = how.order(side, other);
                let (first, second) = (self.members[left], self.members[right]);
                if how.op == Op::Join && second.is_open_join {
                    continue;
                }
                let form = match BasicOp::of(how.op).filter(|_| !self.by_line) {
                    Some(basic) => self.forms.join(first.form, basic, second.form),
                    None => {
                        self.opaque(Operator::Binary(how.op), &[first.form, second.form], value)
                    }
                };
                let cost = first.cost + second.cost + Cost::binary(how.op, value);
                let top = Top::Binary(left, how.op, right);
                let is_open_join = how.op == Op::Join && !head.is(0);
                self.add(Member { form, cost, top, is_open_join }, found)?;
            }
        }
        Ok(())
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

    fn add(&mut self, member: Member, found: &mut Found) -> Flow {
        match found.places.entry(member.form) {
            Entry::Occupied(place) => {
                let kept = &mut found.members[*place.get()];
                if member.cost < kept.cost {
                    *kept = member;
                }
            }
            Entry::Vacant(place) => {
                self.memory.accrue(FORM_BYTES + 3 * size_of::<Member>())?;
                place.insert(found.members.len());
                found.members.push(member);
            }
        }
        Ok(())
    }

    /// Appends a member's expression to `nodes`, in postfix order.
    fn write(&self, member: usize, nodes: &mut Vec<Node>) {
        match self.members[member].top {
            Top::Number { label } => nodes.push(self.numbers[label as usize].clone()),
            Top::Unary(unary, operand) => {
                self.write(operand, nodes);
                nodes.push(Node::Unary(unary));
            }
            Top::Binary(left, op, right) => {
                self.write(left, nodes);
                self.write(right, nodes);
                nodes.push(Node::Binary(op));
            }
        }
    }
}
