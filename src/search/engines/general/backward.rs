//! Works back from a value: undoes each last operator, to find what its operands must be.

use smallvec::SmallVec;

use super::budget;
use super::search::{Id, Record, Search};
use crate::rules::arithmetic::Refusal;
use crate::search::core::{
    BasicOp, Flow, Halt, Move, Operators, Span, Split, Subgoal, View, WEIGHED_UP_TO,
};
use crate::search::solutions::{LastStep, WorksBack};
use crate::{Expr, Number, Op, Stop, Unary};

type Visit<'v, 'h> = &'v mut dyn FnMut(&mut Search<'h>, LastStep) -> Flow;

impl<'h> Search<'h> {
    /// The first expression that meets a subgoal.
    pub fn derive(&mut self, subgoal: &Subgoal) -> Result<Option<Expr>, Halt> {
        let Subgoal { part, ref value, most, is_negated, .. } = *subgoal;
        let id = self.id(part)?;
        let (record, steps) = (&self.chart[id], &self.tables.steps);
        let is_step = steps.allow(value);
        // Past the ceiling, a number might be found in place of a better step.
        let may_be_number = record.has_numbers && steps.ceiling.admits(value);
        if !most.allow(record.fewest_operators) || !(is_step || may_be_number) {
            return Ok(None);
        }
        if is_step && let Some(table) = self.table(id, self.lookup_budget)? {
            let is_allowed = |&at: &usize| most.allow(table.costs[at].operators);
            return Ok(table
                .costs
                .get_index_of(value)
                .filter(is_allowed)
                .map(|at| self.tables.shelves.witness(table, at)));
        }
        // At the top, a thread tries only its share of the steps.
        let key = (is_step && !self.is_at_top).then(|| (id, value.clone()));
        if key.as_ref().and_then(|key| self.failures.get(key)) >= Some(&most) {
            return Ok(None);
        }
        let mut found = None;
        let flow = self.each_last_step(id, subgoal, &mut |search, step| {
            found = step.write(|operand| search.derive(operand))?;
            if found.is_some() { Err(Halt::Done) } else { Ok(()) }
        });
        match (flow, key) {
            (Ok(()), Some(key)) if !is_negated => self.remember(key, most)?,
            (Ok(()) | Err(Halt::Done), _) => {}
            (Err(halt), _) => return Err(halt),
        }
        Ok(found)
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
        self.failure_memory.grow(bytes_each)?;
        self.failures.insert(key, most);
        Ok(())
    }

    /// Shows `visit` every last step that might meet a subgoal, the plainer first. `id` is its part's.
    fn each_last_step(&mut self, id: Id, subgoal: &Subgoal, visit: Visit<'_, 'h>) -> Flow {
        let Subgoal { part, ref value, .. } = *subgoal;
        let (tables, record) = (self.tables, &self.chart[id]);
        let unary = record.unary.clone();
        if record.has_numbers {
            let numbers = tables.numbers_for(part, value)?;
            numbers.into_iter().try_for_each(|node| visit(self, LastStep::Number(node)))?;
        }
        let Some(most) = subgoal.most.after(1).filter(|_| tables.steps.allow(value)) else {
            return Ok(());
        };
        self.each_split(id, |search, split| search.undo_split(split, value, most, visit))?;
        for (unary, operand) in unary {
            let is_negated = unary == Unary::Negate;
            let Record { part, ref bound, .. } = self.chart[operand];
            if let Ok(undone) = (unary.facts().inverse)(value, bound)
                && undone != *value
                && !(is_negated && subgoal.is_negated)
            {
                visit(
                    self,
                    LastStep::Unary(
                        unary,
                        Subgoal { part, value: undone, most, is_negated, ..*subgoal },
                    ),
                )?;
            }
        }
        Ok(())
    }

    /// Runs through the values of the side, and undoes each move. `most` is for both operands together.
    fn undo_split(
        &mut self,
        split: Split<Id>,
        value: &Number,
        most: Operators,
        visit: Visit<'_, 'h>,
    ) -> Flow {
        let (steps, other) = (&self.tables.steps, &self.chart[split.other]);
        let (side_part, other_part, bound) =
            (self.chart[split.side].part, other.part, other.bound.clone());
        let has_numbers = other.has_numbers;
        let Some(for_side) = most.after(other.fewest_operators) else {
            return Ok(());
        };
        let table = self.table(split.other, self.lookup_budget)?;
        let screen = table.map(|table| table.filter()).zip(rounded(value));
        self.each_value(split.side, for_side, self.tables.budget.scan, |search, side| {
            search.tick(value)?;
            let most = most.after(side.operators).unwrap_or(Operators::AtMost(0));
            let step = |how, other: Number| LastStep::Binary {
                how,
                side: Subgoal {
                    most: Operators::AtMost(side.operators),
                    ..Subgoal::new(side_part, side.value.clone())
                },
                other: Subgoal { most, ..Subgoal::new(other_part, other) },
            };
            let mut needed = SmallVec::<[(Move<Op>, Number); 12]>::new();
            let may_have = |operand: &Number| match table {
                Some(table) => table.costs.contains_key(operand),
                None => has_numbers || steps.allow(operand),
            };
            let screen = screen.zip(rounded(side.value));
            for how in split.moves.each().filter(|&how| {
                screen.is_none_or(|((filter, value), side)| may_hold(filter, value, how, side))
            }) {
                let makes_value = |other: &Number| {
                    steps.binary(how.op, how.order(side.value, other)).as_ref() == Some(value)
                };
                match how.undo(value, side.value, &bound) {
                    Ok(only) => {
                        let opposite = (how.op == Op::Pow && !only.is(0)).then(|| only.negated());
                        let operands =
                            [only].into_iter().chain(opposite).filter(may_have).filter(makes_value);
                        operands.for_each(|operand| needed.push((how, operand)));
                    }
                    Err(Refusal::Ambiguous) => search.each_value(
                        split.other,
                        most,
                        search.lookup_budget,
                        |search, other| {
                            if makes_value(other.value) {
                                visit(search, step(how, other.value.clone()))
                            } else {
                                Ok(())
                            }
                        },
                    )?,
                    Err(_) => {}
                }
            }
            // Many numbers are likeliest to make a value with short terms.
            if other_part.size() > WEIGHED_UP_TO {
                needed.sort_by_key(|(_, value)| (!value.is_integer(), value.bits()));
            }
            needed.into_iter().try_for_each(|(how, other)| visit(search, step(how, other)))
        })
    }
}

/// A small number other than 0, as a float.
#[inline]
fn rounded(number: &Number) -> Option<f64> {
    number.small().filter(|(num, _)| *num != 0).map(|(num, den)| num as f64 / den as f64)
}

/// False only if a table lacks the operand that makes `value` with `side`. Under the four operators,
/// floats tell that far quicker than a gcd and a hash would.
#[inline]
fn may_hold(filter: View, value: f64, how: Move<Op>, side: f64) -> bool {
    BasicOp::of(how.op).is_none_or(|op| {
        filter.may_hold(
            Span::point(value).undo(Move { op, side_first: how.side_first }, side).magnitudes(),
        )
    })
}

impl WorksBack for Search<'_> {
    /// Only steps whose operands can be made: tables and remembered failures tell that quickest.
    fn last_steps(&mut self, subgoal: &Subgoal) -> Result<Vec<LastStep>, Stop> {
        let (mut steps, memory) = (Vec::new(), self.tables.watch.lease());
        let id = self.id(subgoal.part)?;
        let flow = self.each_last_step(id, subgoal, &mut |search, mut step| {
            let is_met = match &step {
                LastStep::Number(_) => true,
                LastStep::Same(operand)
                | LastStep::Unary(_, operand)
                | LastStep::Binary { other: operand, .. } => search.derive(operand)?.is_some(),
            };
            if is_met {
                // A list wants the side's longer expressions too.
                if let (LastStep::Binary { side, .. }, Operators::Any) = (&mut step, subgoal.most) {
                    side.most = Operators::Any;
                }
                memory.grow(3 * size_of::<LastStep>())?;
                steps.push(step);
            }
            Ok(())
        });
        Halt::unless_stopped(flow).and(Ok(steps))
    }
}
