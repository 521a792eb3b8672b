//! Works back from a value: undoes each last operator, to find what its operands must be.

use smallvec::SmallVec;

use super::budget;
use super::chart::Id;
use super::flow::{Flow, Halt};
use super::forward::Made;
use super::search::Search;
use crate::expr::Node;
use crate::rules::arithmetic::Operand;
use crate::search::core::WEIGHED_UP_TO;
use crate::search::core::grammar::{Move, Split};
use crate::search::core::subgoal::{Operators, Role, Subgoal};
use crate::search::solutions::{LastStep, WorksBack};
use crate::{Expr, Number, Op, Stop, Unary};

/// A [`Subgoal`], for a part that the chart has numbered and a value on the stack.
#[derive(Clone, Copy)]
pub(super) struct Need<'n> {
    pub part: Id,
    pub value: &'n Number,
    pub most: Operators,
    /// Whether a negation is applied to it, so that it should not end with one.
    pub is_negated: bool,
}

impl<'n> Need<'n> {
    pub fn new(part: Id, value: &'n Number, most: Operators) -> Self {
        Self { part, value, most, is_negated: false }
    }
}

/// One last step that would meet a need, if its operands can be made.
enum Way<'w> {
    Number(Node),
    Bracketed(Need<'w>),
    Unary(Unary, Need<'w>),
    /// The side has been made, and the other operand is needed.
    Binary(Split<Id>, Move<Op>, &'w Made<'w>, Need<'w>),
    /// The side, and the other operand, which is one of many that would do.
    Found(Split<Id>, Move<Op>, &'w Made<'w>, &'w Made<'w>),
}

type VisitWay<'v, 'h> = &'v mut dyn FnMut(&mut Search<'h>, Way) -> Flow;

impl<'h> Search<'h> {
    /// The first expression that meets a need.
    pub fn derive(&mut self, need: Need) -> Result<Option<Expr>, Halt> {
        let (record, steps) = (&self.chart[need.part], &self.tables.steps);
        let is_step = steps.allow(need.value);
        // Past the ceiling, a number might be found in place of a better step.
        let may_be_number = record.has_numbers && steps.ceiling.admits(need.value);
        if !need.most.allow(record.fewest_operators) || !(is_step || may_be_number) {
            return Ok(None);
        }
        if is_step && let Some(table) = self.table(need.part, self.lookup_budget)? {
            let is_allowed = |&at: &usize| need.most.allow(table.entries[at].cost.operators);
            return Ok(table.find(need.value).filter(is_allowed).map(|at| table.witness(at)));
        }
        // At the top, a thread tries only its share of the ways.
        let key = (is_step && !self.is_at_top).then(|| (need.part, need.value.clone()));
        if key.as_ref().and_then(|key| self.failures.get(key)) >= Some(&need.most) {
            return Ok(None);
        }
        let mut found = None;
        let flow = self.each_way(need, &mut |search, way| {
            found = search.follow(way)?;
            if found.is_some() { Err(Halt::Done) } else { Ok(()) }
        });
        match (flow, key) {
            (Ok(()), Some(key)) if !need.is_negated => self.remember(key, need.most)?,
            (Ok(()) | Err(Halt::Done), _) => {}
            (Err(halt), _) => return Err(halt),
        }
        Ok(found)
    }

    fn follow(&mut self, way: Way) -> Result<Option<Expr>, Halt> {
        Ok(match way {
            Way::Number(node) => Some(Expr::from_postfix(vec![node])),
            Way::Bracketed(inside) => self.derive(inside)?,
            Way::Unary(unary, operand) => self.derive(operand)?.map(|operand| operand.under(unary)),
            Way::Binary(_, how, side, other) => {
                self.derive(other)?.map(|other| how.write(side.witness(), other))
            }
            Way::Found(_, how, side, other) => Some(how.write(side.witness(), other.witness())),
        })
    }

    /// Failures only save time, so they are forgotten before they take much memory.
    fn remember(&mut self, key: (Id, Number), most: Operators) -> Flow {
        const BYTES_EACH: usize = 100;
        let bytes_each = BYTES_EACH + key.1.heap_bytes();
        let room = self.tables.watch.memory() / 64 / bytes_each;
        if self.failures.len() >= room.min(budget::FAILURES) {
            self.failures = Default::default();
            self.failure_memory = self.tables.watch.lease();
        }
        self.failure_memory.accrue(bytes_each)?;
        self.failures.insert(key, most);
        Ok(())
    }

    /// Shows `visit` every last step that might meet a need, the plainer first.
    fn each_way(&mut self, need: Need, visit: VisitWay<'_, 'h>) -> Flow {
        let (tables, record) = (self.tables, &self.chart[need.part]);
        let (bracketed, unary) = (record.bracketed, record.unary.clone());
        if record.has_numbers {
            let numbers = tables.numbers.for_value(&record.part, need.value, tables.watch)?;
            numbers.into_iter().try_for_each(|node| visit(self, Way::Number(node)))?;
        }
        let Some(most) = need.most.after(1).filter(|_| tables.steps.allow(need.value)) else {
            return Ok(());
        };
        self.each_split(need.part, |search, split| {
            search.undo_split(split, need.value, most, visit)
        })?;
        if let Some(part) = bracketed {
            visit(self, Way::Bracketed(Need { part, ..need }))?;
        }
        for (unary, part) in unary {
            let is_negated = unary == Unary::Negate;
            let operand = (unary.facts().inverse)(need.value, &self.chart[part].bound);
            if let Some(value) = operand.as_ref().ok().filter(|value| *value != need.value)
                && !(is_negated && need.is_negated)
            {
                visit(self, Way::Unary(unary, Need { part, value, most, is_negated }))?;
            }
        }
        Ok(())
    }

    /// `most` is for both operands together.
    fn undo_split(
        &mut self,
        split: Split<Id>,
        value: &Number,
        most: Operators,
        visit: VisitWay<'_, 'h>,
    ) -> Flow {
        let (steps, other) = (&self.tables.steps, &self.chart[split.other]);
        let (bound, is_far) = (other.bound.clone(), other.part.size() > WEIGHED_UP_TO);
        let Some(for_side) = most.after(other.fewest_operators) else {
            return Ok(());
        };
        let table = self.table(split.other, self.lookup_budget)?;
        self.each_value(split.side, for_side, self.tables.budget.scan, |search, side| {
            search.tick(value)?;
            let most = most.after(side.operators).unwrap_or(Operators::AtMost(0));
            let mut needed = SmallVec::<[(Move<Op>, Number); 12]>::new();
            let mut keep = |how: Move<Op>, value: Number| {
                if table.as_ref().is_none_or(|table| table.find(&value).is_some()) {
                    needed.push((how, value));
                }
            };
            for how in split.moves.each() {
                let undo = if how.side_first { how.op.facts().right } else { how.op.facts().left };
                match undo(value, side.value, &bound) {
                    Operand::None => {}
                    Operand::One(only) => keep(how, only),
                    Operand::EitherSign(size) => {
                        keep(how, size.clone());
                        keep(how, size.negated());
                    }
                    Operand::Many => {
                        search.each_value(
                            split.other,
                            most,
                            search.lookup_budget,
                            |search, other| {
                                let made = steps.binary(how.op, how.order(side.value, other.value));
                                match made.as_ref() == Some(value) {
                                    true => visit(search, Way::Found(split, how, side, other)),
                                    false => Ok(()),
                                }
                            },
                        )?;
                    }
                }
            }
            // Many numbers are likeliest to make a value with short terms.
            if is_far {
                needed.sort_by_key(|(_, value)| (!value.is_integer(), value.bits()));
            }
            needed.iter().try_for_each(|(how, value)| {
                visit(search, Way::Binary(split, *how, side, Need::new(split.other, value, most)))
            })
        })
    }
}

impl WorksBack for Search<'_> {
    /// Only steps whose operands can be made: tables and remembered failures tell that quickest.
    fn last_steps(&mut self, subgoal: &Subgoal) -> Result<Vec<LastStep>, Stop> {
        let Subgoal { part, ref value, most, role } = *subgoal;
        let need =
            Need { part: self.chart.id(part)?, value, most, is_negated: role == Role::Negated };
        let (mut steps, mut memory) = (Vec::new(), self.tables.watch.lease());
        let flow = self.each_way(need, &mut |search, way| {
            if let Way::Bracketed(operand) | Way::Unary(_, operand) | Way::Binary(.., operand) = way
                && search.derive(operand)?.is_none()
            {
                return Ok(());
            }
            let subgoal = |Need { part, value, most, is_negated }| {
                let role = if is_negated { Role::Negated } else { Role::Plain };
                Subgoal { part: search.chart[part].part, value: value.clone(), most, role }
            };
            // An operand that has been made is allowed the operators that it took.
            let made = |part, made: &Made| {
                let most =
                    if most == Operators::Any { most } else { Operators::AtMost(made.operators) };
                Subgoal { most, ..Subgoal::new(search.chart[part].part, made.value.clone()) }
            };
            steps.push(match way {
                Way::Number(node) => LastStep::Number(node),
                Way::Bracketed(inside) => LastStep::Same(subgoal(inside)),
                Way::Unary(unary, operand) => LastStep::Unary(unary, subgoal(operand)),
                Way::Binary(split, how, side, other) => {
                    LastStep::Binary { how, side: made(split.side, side), other: subgoal(other) }
                }
                Way::Found(split, how, side, other) => LastStep::Binary {
                    how,
                    side: made(split.side, side),
                    other: made(split.other, other),
                },
            });
            Ok(memory.accrue(3 * size_of::<LastStep>())?)
        });
        Halt::stop_of(flow).map_or(Ok(steps), Err)
    }
}
