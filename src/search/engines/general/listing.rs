//! Every distinct expression for a value. Each need keeps one expression for each normal form, so
//! repeats are dropped where they arise and never multiply.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::backward::{Need, Way};
use super::chart::Id;
use super::grammar::Grammar;
use super::part::{Move, Split};
use super::search::{Flow, Halt, Search};
use super::table::heap_bytes;
use super::tables::Tables;
use super::witness::{Operators, Witness};
use crate::expr::Node;
use crate::rules::arithmetic::Ratio;
use crate::run::{Lease, Watch};
use crate::search::core::BasicOp;
use crate::search::core::tables::sort_by;
use crate::search::solutions::distinct::{FORM_BYTES, Form, Forms, Operator, firsts};
use crate::{Distinct, Expr, Number, Op, Rules, Stop, Unary};

/// The simplest expression of each form.
type Classes = Rc<[(Form, Witness)]>;

/// One expression for each class of those that make `value`, simplest first. Where numbers repeat,
/// only those with the fewest numbers count.
pub(crate) fn solutions(
    rules: &Rules,
    cards: &[Number],
    value: &Number,
    distinct: Distinct,
    watch: &Watch,
) -> Result<Vec<Expr>, Stop> {
    let value = Ratio::from(value);
    let tables = Tables::new(Grammar::new(rules, cards, Some(&value)), watch);
    let mut lister = Lister {
        by_line: rules.is_one_line(),
        forms: Forms::default(),
        labels: FxHashMap::default(),
        values: Vec::new(),
        known: FxHashMap::default(),
        memory: watch.lease(),
    };
    let mut found = Found::default();
    if let Err(Halt::Stopped(stop)) =
        lister.of_hand(&mut Search::new(&tables, 1), &value, &mut found)
    {
        return Err(stop);
    }
    let mut order: Vec<usize> = (0..found.members.len()).collect();
    let cost = |at: &usize| found.members[*at].1.cost;
    sort_by(
        &mut order,
        |a, b| cost(a).cmp(&cost(b)).then(a.cmp(b)),
        watch,
    )?;
    let distinct = if lister.by_line {
        Distinct::Algebra
    } else {
        distinct
    };
    let keys = order.iter().map(|&at| found.members[at].0).collect();
    let is_first = firsts::<BigInt>(keys, &mut lister.forms, &lister.values, distinct, watch)?;
    let kept = order
        .into_iter()
        .zip(is_first)
        .filter(|(_, is_first)| *is_first);
    Ok(kept
        .map(|(at, _)| Expr::from_postfix(std::mem::take(&mut found.members[at].1.nodes)))
        .collect())
}

struct Lister<'h> {
    /// Whether every expression is a class of its own.
    by_line: bool,
    forms: Forms,
    /// The place in `values` of each number as written, and of what each opaque operator yields.
    labels: FxHashMap<Node, u32>,
    values: Vec<Number>,
    known: FxHashMap<(Id, Ratio, bool), Classes>,
    memory: Lease<'h>,
}

/// The classes of the need in hand.
#[derive(Default)]
struct Found {
    members: Vec<(Form, Witness)>,
    places: FxHashMap<Form, usize>,
}

impl Lister<'_> {
    fn of_hand(&mut self, search: &mut Search, value: &Ratio, found: &mut Found) -> Flow {
        let grammar = &search.tables.grammar;
        for root in grammar.roots() {
            let need = Need::new(search.enter(root)?, value, Operators::Any);
            for (form, witness) in self.of(search, need)?.iter() {
                self.add(*form, witness.clone(), found)?;
            }
            if grammar.repeats() && !found.members.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn of(&mut self, search: &mut Search, need: Need) -> Result<Classes, Halt> {
        let key = (need.part, need.value.clone(), need.is_negated);
        if let Some(known) = self.known.get(&key) {
            return Ok(Rc::clone(known));
        }
        let mut found = Found::default();
        search.each_way(need, &mut |search, way| {
            self.follow(search, way, need.value, &mut found)
        })?;
        self.memory.accrue(160 + heap_bytes(need.value))?;
        Ok(Rc::clone(
            self.known.entry(key).or_insert(found.members.into()),
        ))
    }

    fn follow(&mut self, search: &mut Search, way: Way, value: &Ratio, found: &mut Found) -> Flow {
        match way {
            Way::Number(node) => {
                let label = self.label(node.clone());
                let form = self.forms.card(label);
                self.add(form, Witness::number(node), found)
            }
            Way::Bracketed(inside) => (self.of(search, inside)?.iter())
                .try_for_each(|(form, witness)| self.add(*form, witness.clone(), found)),
            Way::Unary(unary, operand) => {
                self.of(search, operand)?
                    .iter()
                    .try_for_each(|(form, witness)| {
                        search.tick(value)?;
                        let form = match unary {
                            Unary::Negate if !self.by_line => self.forms.negated_if(*form, true),
                            _ => self.opaque(Operator::Unary(unary), &[*form], value),
                        };
                        self.add(form, witness.clone().under(unary, value), found)
                    })
            }
            Way::Binary(split, how, side, other) => self.join(
                search,
                (split, how),
                [side.value, other.value, value],
                found,
            ),
            Way::Found(split, how, side, other) => self.join(
                search,
                (split, how),
                [side.value, other.value, value],
                found,
            ),
        }
    }

    /// Joins each class of a side to each class of the other operand.
    fn join(
        &mut self,
        search: &mut Search,
        (split, how): (Split<Id>, Move),
        [side, other, value]: [&Ratio; 3],
        found: &mut Found,
    ) -> Flow {
        for other in self
            .of(search, Need::new(split.other, other, Operators::Any))?
            .iter()
        {
            for side in self
                .of(search, Need::new(split.side, side, Operators::Any))?
                .iter()
            {
                search.tick(value)?;
                let form = self.binary(how.op, how.order(side.0, other.0), value);
                self.add(form, Witness::joined(how, &side.1, &other.1, value), found)?;
            }
        }
        Ok(())
    }

    fn binary(&mut self, op: Op, (left, right): (Form, Form), value: &Ratio) -> Form {
        match BasicOp::of(op).filter(|_| !self.by_line) {
            Some(basic) => self.forms.join(left, basic, right),
            None => self.opaque(Operator::Binary(op), &[left, right], value),
        }
    }

    fn opaque(&mut self, operator: Operator, operands: &[Form], value: &Ratio) -> Form {
        let label = self.label(Node::Number(value.to_number()));
        self.forms.opaque(operator, operands, label)
    }

    fn label(&mut self, number: Node) -> u32 {
        *self.labels.entry(number).or_insert_with_key(|number| {
            self.values.extend(number.number().cloned());
            self.values.len() as u32 - 1
        })
    }

    fn add(&mut self, form: Form, witness: Witness, found: &mut Found) -> Flow {
        match found.places.entry(form) {
            Entry::Occupied(place) => {
                let kept = &mut found.members[*place.get()].1;
                if witness.cost < kept.cost {
                    *kept = witness;
                }
            }
            Entry::Vacant(place) => {
                self.memory.accrue(FORM_BYTES + witness.bytes())?;
                place.insert(found.members.len());
                found.members.push((form, witness));
            }
        }
        Ok(())
    }
}
