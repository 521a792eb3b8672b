//! Works back under the four operators, from the tables of the smaller parts.

mod screen;

use super::last_step::{LastStep, WorksBack};
use super::simplest::Simplest;
use crate::expr::Node;
use crate::run::{Resources, Watch};
use crate::search::core::{
    BasicOp, Fraction, Grammar, Int, Move, Role, Split, Subgoal, Tables, with_width,
};
use crate::{Expr, Stop, Unary};
use screen::Screens;

/// Lends `job` a deriver in the narrowest integers that the hand allows.
pub(crate) fn with_deriver<T>(
    grammar: &Grammar,
    watch: &Watch,
    job: impl FnOnce(&mut dyn WorksBack) -> T,
) -> T {
    with_width!(grammar.bits(), I => job(&mut Deriver::new(&Tables::<I>::new(grammar, watch))))
}

/// Lends `write` a picker of witnesses for the operands that a meet found. They are small, so no limit
/// applies, and even a stopped search can be written out.
pub(crate) fn with_operands<I: Int>(
    grammar: &Grammar,
    write: impl FnOnce(&mut Simplest) -> Result<Option<Expr>, Stop>,
) -> Option<Expr> {
    let unlimited = Resources::default();
    let watch = Watch::start(&unlimited);
    let tables = Tables::<I>::new(grammar, &watch);
    write(&mut Simplest::new(&mut Deriver::new(&tables), grammar, &watch)).ok()?
}

pub(crate) struct Deriver<'t, I> {
    tables: &'t Tables<'t, I>,
    /// Parts of up to this many cards are looked up in their tables.
    tabled: usize,
    screens: Screens<'t, I>,
}

impl<'t, I: Int> Deriver<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>) -> Self {
        Self { tables, tabled: tabled_size(tables.grammar), screens: Screens::new(tables) }
    }

    /// For when the tables of every smaller part are built already.
    pub fn with_all_tables(self) -> Self {
        Self { tabled: usize::MAX, ..self }
    }

    /// Adds the steps over one split that could yield `value`.
    fn add_steps(
        &self,
        split: Split,
        value: &Fraction<I>,
        steps: &mut Vec<LastStep>,
    ) -> Result<(), Stop> {
        let tables = self.tables;
        let sides = tables.get(split.side)?;
        let screen = self.screens.of(split.other, self.tabled)?;
        let passing = screen.passing(value.approx(), &sides.floats);
        if passing.is_empty() && !value.is_zero() {
            return Ok(());
        }
        let is_in_table = |operand: &Fraction<I>| {
            Ok::<_, Stop>(
                split.other.size() > self.tabled || tables.get(split.other)?.contains(operand),
            )
        };
        for how in split.moves {
            let mut add = |index: usize, other| {
                let side = Subgoal::of_fraction(split.side, &sides.values[index]);
                let how = Move { op: how.op.into(), side_first: how.side_first };
                steps.push(LastStep::Binary { how, side, other });
            };
            let is_divisor = how.op == BasicOp::Div && how.side_first;
            if let Some(zero) = sides.zero.filter(|_| value.is_zero() && how.absorbs_zero()) {
                let role = if is_divisor { Role::AnyDivisor } else { Role::AnyFactor };
                add(zero, Subgoal { role, ..Subgoal::new(split.other, 0.into()) });
            }
            for &(index, inverses) in &passing {
                if inverses >> how.inverse() as u8 & 1 == 1
                    && let Some(operand) = value.undo(how.inverse(), &sides.values[index])
                    && !(is_divisor && operand.is_zero())
                    && is_in_table(&operand)?
                {
                    add(index, Subgoal::of_fraction(split.other, &operand));
                }
            }
        }
        Ok(())
    }

    /// A subgoal for each value that would do.
    fn each_value(&self, Subgoal { part, role, .. }: &Subgoal) -> Result<Vec<LastStep>, Stop> {
        let (values, mut steps) = (&self.tables.get(*part)?.values, Vec::new());
        self.tables.watch.lease().reserve(&mut steps, values.len(), 3 * size_of::<LastStep>())?;
        for value in values.iter().filter(|value| *role == Role::AnyFactor || !value.is_zero()) {
            self.tables.watch.check_step(steps.len())?;
            steps.push(LastStep::Same(Subgoal::of_fraction(*part, value)));
        }
        Ok(steps)
    }
}

impl<I: Int> WorksBack for Deriver<'_, I> {
    fn last_steps(&mut self, subgoal: &Subgoal) -> Result<Vec<LastStep>, Stop> {
        if subgoal.takes_any_value() {
            return self.each_value(subgoal);
        }
        let (grammar, part) = (self.tables.grammar, subgoal.part);
        let literal = grammar.literal(part).filter(|number| *number == subgoal.value);
        let mut steps =
            Vec::from_iter(literal.map(|number| LastStep::Number(Node::Number(number))));
        // With no negative values, all that is left to negate is the number 0.
        let may_be_step = !(grammar.unsigned && subgoal.role == Role::Negated);
        let value =
            Fraction::from_number(&subgoal.value).and_then(|value| self.tables.allowed(value));
        let Some(value) = value.filter(|_| may_be_step) else {
            return Ok(steps);
        };
        if part.size() > 1 {
            for split in grammar.splits(part) {
                if part.size() > 4 {
                    self.tables.watch.lease().grow(3 * size_of_val(&steps[..]))?;
                    self.tables.watch.check()?;
                }
                self.add_steps(split, &value, &mut steps)?;
            }
        }
        if let Some(part) = grammar.unary(Unary::Negate, part)
            && subgoal.role != Role::Negated
            && (!grammar.unsigned || value.is_zero())
        {
            let operand =
                Subgoal { role: Role::Negated, ..Subgoal::new(part, subgoal.value.negated()) };
            steps.push(LastStep::Unary(Unary::Negate, operand));
        }
        Ok(steps)
    }
}

/// Half of the hand where the next size can have a screen, and else a little more: a subgoal costs far
/// more to follow than a table entry to build.
fn tabled_size(grammar: &Grammar) -> usize {
    let half = grammar.size() / 2;
    match grammar.rules.keeps_order() {
        _ if grammar.size() <= 4 => half,
        false if grammar.size() <= 6 => half,
        true => half + 1,
        false => (half + 1).min(5).max(half),
    }
}
