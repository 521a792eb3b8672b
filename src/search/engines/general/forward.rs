//! Walks through every value of a part, without storing those of the large parts.

use smallvec::SmallVec;

use super::search::{Id, Search};
use super::table::{HashedTable, Origin};
use super::tables::{Shelves, Tables};
use crate::search::core::{Flow, Operators, Part};
use crate::search::solutions::{Cost, LastStep};
use crate::{Expr, Number, Unary};

/// A value that a walk has come to. Its expression lies on the stack, and is written only if asked.
pub(super) struct Made<'m> {
    pub value: &'m Number,
    pub operators: u16,
    source: Source<'m>,
}

enum Source<'m> {
    Entry(&'m HashedTable, usize),
    Step(LastStep<&'m Made<'m>>),
}

impl Made<'_> {
    pub fn cost(&self) -> Cost {
        match self.source {
            Source::Entry(table, at) => table.costs[at],
            Source::Step(ref step) => {
                step.cost_within(|operand| operand.cost()) + step.cost(self.value)
            }
        }
    }

    /// How a table notes it. Each of its operands must have come from a table.
    pub fn origin(&self) -> Origin {
        let place = |made: &&Made| match made.source {
            Source::Entry(table, at) => (table.shelf, at as u32),
            Source::Step(_) => unreachable!("a part gets a table only after its operands"),
        };
        let Source::Step(step) = &self.source else { unreachable!("an entry has its origin") };
        step.map(place)
    }

    pub fn witness(&self, shelves: &Shelves) -> Expr {
        match &self.source {
            Source::Entry(table, at) => shelves.witness(table, *at),
            Source::Step(step) => step.map(|operand| operand.witness(shelves)).into(),
        }
    }
}

pub(super) type Visit<'v, 'h> = &'v mut dyn FnMut(&mut Search<'h>, &Made) -> Flow;

impl<'h> Search<'h> {
    /// Shows `visit` every integer of the hand, and the root that makes it.
    pub fn each_integer(&mut self, visit: &mut dyn FnMut(&Self, &Made, Part) -> Flow) -> Flow {
        let Tables { grammar, steps, budget, .. } = self.tables;
        for root in grammar.roots() {
            // A root's table is worth having only if a larger root will use it.
            let budget = if root.size() < grammar.size() { budget.scan } else { 0 };
            let id = self.enter(root)?;
            self.each_value(id, Operators::Any, budget, |search, made| {
                let is_wanted = made.value.is_integer() && steps.ceiling.admits(made.value);
                if is_wanted { visit(search, made, root) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    /// Shows `visit` every value of a part. Each comes once if the part has a table within `budget`.
    #[inline]
    pub fn each_value(
        &mut self,
        id: Id,
        most: Operators,
        budget: u64,
        mut visit: impl FnMut(&mut Self, &Made) -> Flow,
    ) -> Flow {
        let Some(table) = self.table(id, budget)? else {
            return self.each_made(id, most, &mut visit);
        };
        for (at, (value, &Cost { operators, .. })) in table.costs.iter().enumerate() {
            self.tick(value)?;
            if most.allow(operators) {
                visit(self, &Made { value, operators, source: Source::Entry(table, at) })?;
            }
        }
        Ok(())
    }

    /// Makes every value of a part from its operands, most of them many times over.
    pub fn each_made(&mut self, id: Id, most: Operators, visit: Visit<'_, 'h>) -> Flow {
        let loops = self.loops(id);
        if loops.is_empty() {
            return self.each_before_loops(id, most, visit);
        }
        self.each_before_loops(id, most, &mut |search, made| {
            search.close(made, &loops, most, visit)
        })
    }

    /// The unary operators whose operand is of the part itself.
    pub fn loops(&self, id: Id) -> SmallVec<[Unary; 3]> {
        self.chart[id].unary.iter().filter(|rule| rule.1 == id).map(|rule| rule.0).collect()
    }

    /// Makes every value of a part whose last step is none of its [loops](Self::loops).
    pub fn each_before_loops(&mut self, id: Id, most: Operators, visit: Visit<'_, 'h>) -> Flow {
        let (tables, record) = (self.tables, &self.chart[id]);
        let budget = tables.budget.scan;
        let (part, unary) = (record.part, record.unary.clone());
        if !most.allow(record.fewest_operators) {
            return Ok(());
        }
        if record.has_numbers {
            tables.each_number(part, &mut |node| {
                let Some(value) = node.number().cloned() else {
                    return Ok(());
                };
                self.tick(&value)?;
                visit(
                    self,
                    &Made {
                        value: &value,
                        operators: 0,
                        source: Source::Step(LastStep::Number(node)),
                    },
                )
            })?;
        }
        let Some(for_operands) = most.after(1) else {
            return Ok(());
        };
        // Only an integer counts as a result, and no unary operator makes one of a fraction.
        let is_at_top = self.is_at_top;
        self.each_split(id, |search, split| {
            let Some(for_other) = for_operands.after(search.chart[split.side].fewest_operators)
            else {
                return Ok(());
            };
            search.each_value(split.other, for_other, budget, |search, other| {
                let for_side = for_operands.after(other.operators).unwrap_or(Operators::AtMost(0));
                search.each_value(split.side, for_side, budget, |search, side| {
                    search.tick(other.value)?;
                    for how in split.moves.each() {
                        let operands = how.order(side.value, other.value);
                        let made = if is_at_top {
                            tables.steps.whole_binary(how.op, operands)
                        } else {
                            tables.steps.binary(how.op, operands)
                        };
                        if let Some(value) = &made {
                            let operators = side.operators + other.operators + 1;
                            let source = Source::Step(LastStep::Binary { how, side, other });
                            visit(search, &Made { value, operators, source })?;
                        }
                    }
                    Ok(())
                })
            })
        })?;
        for (unary, operand) in unary.into_iter().filter(|rule| rule.1 != id) {
            self.each_value(operand, for_operands, budget, |search, operand| {
                search.apply(unary, operand, visit)
            })?;
        }
        Ok(())
    }

    /// Shows `visit` a value, and all that unary operators make of it.
    fn close(
        &mut self,
        made: &Made,
        loops: &[Unary],
        most: Operators,
        visit: Visit<'_, 'h>,
    ) -> Flow {
        visit(self, made)?;
        let is_negated = matches!(made.source, Source::Step(LastStep::Unary(Unary::Negate, _)));
        for &unary in loops.iter().filter(|_| most.allow(made.operators + 1)) {
            if !(is_negated && unary == Unary::Negate) {
                self.apply(unary, made, &mut |search, made| {
                    search.close(made, loops, most, visit)
                })?;
            }
        }
        Ok(())
    }

    #[inline]
    fn apply(&mut self, unary: Unary, operand: &Made, visit: Visit<'_, 'h>) -> Flow {
        let Some(value) = &self.tables.steps.unary(unary, operand.value) else {
            return Ok(());
        };
        let (operators, source) =
            (operand.operators + 1, Source::Step(LastStep::Unary(unary, operand)));
        visit(self, &Made { value, operators, source })
    }
}
