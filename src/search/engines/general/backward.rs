//! Works back from a value: undoes each last operator, to find what its operands must be.

use smallvec::SmallVec;

use super::budget;
use super::chart::Id;
use super::forward::Made;
use super::search::{Flow, Halt, Search};
use super::table::heap_bytes;
use super::witness::{Operators, Witness};
use crate::expr::Node;
use crate::rules::arithmetic::Operand;
use crate::search::core::grammar::{Move, Split};
use crate::{Number, Op, Unary};

/// A value that is asked of a part.
#[derive(Clone, Copy)]
pub(super) struct Subgoal<'n> {
    pub part: Id,
    pub value: &'n Number,
    pub most: Operators,
    /// Whether a negation is applied to it, so that it should not end with one.
    pub is_negated: bool,
}

impl<'n> Subgoal<'n> {
    pub fn new(part: Id, value: &'n Number, most: Operators) -> Self {
        Self { part, value, most, is_negated: false }
    }
}

/// One last step that would meet a subgoal, if its operands can be made.
pub(super) enum Way<'w> {
    Number(Node),
    Bracketed(Subgoal<'w>),
    Unary(Unary, Subgoal<'w>),
    /// The side has been made, and the other operand is needed.
    Binary(Split<Id>, Move<Op>, &'w Made<'w>, Subgoal<'w>),
    /// The side, and the other operand, which is one of many that would do.
    Found(Split<Id>, Move<Op>, &'w Made<'w>, &'w Made<'w>),
}

/// Which expression is wanted for a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pick {
    First,
    Simplest,
}

type VisitWay<'v, 'h> = &'v mut dyn FnMut(&mut Search<'h>, Way) -> Flow;

impl<'h> Search<'h> {
    /// An expression that meets a subgoal.
    pub fn derive(&mut self, subgoal: Subgoal, pick: Pick) -> Result<Option<Witness>, Halt> {
        let (record, steps) = (&self.chart[subgoal.part], &self.tables.steps);
        let is_step = steps.allow(subgoal.value);
        // Past the ceiling, a number might be found in place of a better step.
        let may_be_number = record.has_numbers && steps.ceiling.admits(subgoal.value);
        if !subgoal.most.allow(record.fewest_operators) || !(is_step || may_be_number) {
            return Ok(None);
        }
        if is_step && let Some(table) = self.table(subgoal.part, self.lookup_budget)? {
            let is_allowed = |&at: &usize| subgoal.most.allow(table.entries[at].cost.operators);
            return Ok(table.find(subgoal.value).filter(is_allowed).map(|at| table.witness(at)));
        }
        // At the top, a thread tries only its share of the ways.
        let key = (is_step && !self.is_at_top).then(|| (subgoal.part, subgoal.value.clone()));
        if key.as_ref().and_then(|key| self.failures.get(key)) >= Some(&subgoal.most) {
            return Ok(None);
        }
        let mut best: Option<Witness> = None;
        let flow = self.each_way(subgoal, &mut |search, way| {
            let Some(found) = search.follow(way, subgoal.value, pick)? else {
                return Ok(());
            };
            if best.as_ref().is_none_or(|best| found.cost < best.cost) {
                best = Some(found);
            }
            if pick == Pick::First { Err(Halt::Done) } else { Ok(()) }
        });
        match (flow, key) {
            (Ok(()), Some(key)) if best.is_none() && !subgoal.is_negated => {
                self.remember(key, subgoal.most)?
            }
            (Ok(()) | Err(Halt::Done), _) => {}
            (Err(halt), _) => return Err(halt),
        }
        Ok(best)
    }

    fn follow(&mut self, way: Way, value: &Number, pick: Pick) -> Result<Option<Witness>, Halt> {
        Ok(match way {
            Way::Number(node) => Some(Witness::number(node)),
            Way::Bracketed(inside) => self.derive(inside, pick)?,
            Way::Unary(unary, operand) => {
                self.derive(operand, pick)?.map(|operand| operand.under(unary, value))
            }
            Way::Binary(_, how, side, other) => self
                .derive(other, pick)?
                .map(|other| Witness::joined(how, &side.witness(), &other, value)),
            Way::Found(_, how, side, other) => {
                Some(Witness::joined(how, &side.witness(), &other.witness(), value))
            }
        })
    }

    /// Failures only save time, so they are forgotten before they take much memory.
    fn remember(&mut self, key: (Id, Number), most: Operators) -> Flow {
        const BYTES_EACH: usize = 100;
        let bytes_each = BYTES_EACH + heap_bytes(&key.1);
        let room = self.tables.watch.memory() / 64 / bytes_each;
        if self.failures.len() >= room.min(budget::FAILURES) {
            self.failures = Default::default();
            self.failure_memory = self.tables.watch.lease();
        }
        self.failure_memory.accrue(bytes_each)?;
        self.failures.insert(key, most);
        Ok(())
    }

    /// Shows `visit` every last step that might meet a subgoal, the plainer first.
    pub fn each_way(&mut self, subgoal: Subgoal, visit: VisitWay<'_, 'h>) -> Flow {
        let (tables, record) = (self.tables, &self.chart[subgoal.part]);
        let (bracketed, unary) = (record.bracketed, record.unary.clone());
        if record.has_numbers {
            let numbers = tables.numbers.for_value(&record.part, subgoal.value, tables.watch)?;
            numbers.into_iter().try_for_each(|node| visit(self, Way::Number(node)))?;
        }
        let Some(most) = subgoal.most.after(1).filter(|_| tables.steps.allow(subgoal.value)) else {
            return Ok(());
        };
        self.each_split(subgoal.part, |search, split| {
            search.undo_split(split, subgoal.value, most, visit)
        })?;
        if let Some(part) = bracketed {
            visit(self, Way::Bracketed(Subgoal { part, ..subgoal }))?;
        }
        for (unary, part) in unary {
            let is_negated = unary == Unary::Negate;
            let operand = (unary.facts().inverse)(subgoal.value, &self.chart[part].bound);
            if let Some(value) = operand.as_ref().ok().filter(|value| *value != subgoal.value)
                && !(is_negated && subgoal.is_negated)
            {
                visit(self, Way::Unary(unary, Subgoal { part, value, most, is_negated }))?;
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
        let (bound, is_far) = (other.bound.clone(), other.part.size() > budget::SIMPLEST_UP_TO);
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
                visit(
                    search,
                    Way::Binary(split, *how, side, Subgoal::new(split.other, value, most)),
                )
            })
        })
    }
}
