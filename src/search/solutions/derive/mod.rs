//! Works back from a value to the expressions that make it.
//!
//! [`Deriver::derivations`] lists the last steps that could give a part a value. Folding over those gives
//! the [simplest](simplest) witness, the [difficulty], and every distinct solution.

mod cost;
pub(crate) mod difficulty;
mod screen;
mod simplest;

pub(crate) use cost::Cost;
pub(crate) use simplest::{Simplest, WEIGHED_UP_TO};

use crate::Stop;
use crate::run::{Lease, Watch};
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::{Fraction, Int};
use crate::search::core::chain::Subgoal;
use crate::search::core::grammar::{Grammar, Move, Part, Split};
use crate::search::core::tables::Tables;
use screen::Screens;

/// A last step that could meet a subgoal.
pub(crate) struct Derivation<I> {
    /// Whether a negation comes after the step.
    pub negated: bool,
    /// `None` where the part is a literal.
    pub step: Option<LastStep<I>>,
}

impl<I: Int> Derivation<I> {
    /// The cost of this derivation of `subgoal`, without that of its operands.
    pub fn cost(&self, subgoal: &Subgoal<I>, step: impl Fn(&Fraction<I>) -> Cost) -> Cost {
        match (&self.step, self.negated) {
            (None, false) => Cost::default(),
            (None, true) => step(&subgoal.value),
            (Some(last), false) => step(&subgoal.value) + Cost::of_op(last.how.op),
            (Some(last), true) => {
                step(&subgoal.value) + Cost::of_op(last.how.op) + step(&subgoal.value.negated())
            }
        }
    }
}

pub(crate) struct LastStep<I> {
    pub how: Move,
    pub side: Subgoal<I>,
    pub other: Other<I>,
}

pub(crate) enum Other<I> {
    /// This subgoal, which a part too large for a table may turn out not to meet.
    Exactly(Subgoal<I>),
    /// Any value of this part: a side of zero absorbs it.
    Anything(Part),
}

pub(crate) struct Deriver<'t, I> {
    pub tables: &'t Tables<'t, I>,
    pub watch: &'t Watch<'t>,
    /// Parts of up to this many cards are looked up in their tables.
    tabled: usize,
    screens: Screens<'t, I>,
}

impl<'t, I: Int> Deriver<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>, watch: &'t Watch<'t>) -> Self {
        Self { tables, watch, tabled: tabled_size(tables.grammar), screens: Screens::new(tables) }
    }

    /// For when the tables of every smaller part are built already.
    pub fn with_all_tables(self) -> Self {
        Self { tabled: usize::MAX, ..self }
    }

    /// The subgoals in the result are in lowest terms. The lease covers it, and one copy.
    pub fn derivations(
        &self,
        subgoal: &Subgoal<I>,
    ) -> Result<(Vec<Derivation<I>>, Lease<'t>), Stop> {
        let (tables, part) = (self.tables, subgoal.part);
        let (mut derivations, mut memory) = (Vec::new(), self.watch.lease());
        let derivation_bytes = 2 * (size_of::<Derivation<I>>() + tables.value_bytes());
        for (nth, literal) in tables.literals(part).enumerate() {
            derivations.extend(
                literal
                    .compare(&subgoal.value)
                    .is_eq()
                    .then_some(Derivation { negated: nth > 0, step: None }),
            );
        }
        if part.size() == 1 || tables.allowed(subgoal.value.clone()).is_none() {
            return Ok((derivations, memory));
        }
        let mirrors = tables.grammar.unary(crate::Unary::Negate, part) == Some(part)
            && !tables.grammar.unsigned;
        for negated in [false, true].into_iter().take(1 + usize::from(mirrors)) {
            let value = if negated { subgoal.value.negated() } else { subgoal.value.clone() };
            for split in tables.grammar.splits(part) {
                if part.size() > 4 {
                    self.watch.check()?;
                }
                self.steps(split, &value, |step| {
                    derivations.push(Derivation { negated, step: Some(step) });
                    memory.accrue(derivation_bytes)
                })?;
            }
        }
        Ok((derivations, memory))
    }

    /// Shows `found` the steps over one split that could yield `value`.
    fn steps(
        &self,
        split: Split,
        value: &Fraction<I>,
        mut found: impl FnMut(LastStep<I>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let tables = self.tables;
        let sides = tables.get(split.side)?;
        let screen = self.screens.of(split.other, self.tabled)?;
        let passing = screen.passing(value.approx(), sides.floats());
        if passing.is_empty() && !value.is_zero() {
            return Ok(());
        }
        let side_subgoal = |index: usize| Subgoal::new(split.side, &sides.values[index]).reduced();
        let is_in_table = |operand: &Fraction<I>| match split.other.size() <= self.tabled {
            true => Ok(tables.get(split.other)?.contains(operand)),
            false => Ok(true),
        };
        for how in split.moves {
            if let Some(zero) = sides.zero.filter(|_| value.is_zero() && how.absorbs_zero()) {
                found(LastStep {
                    how,
                    side: side_subgoal(zero),
                    other: Other::Anything(split.other),
                })?;
            }
            for &(index, inverses) in &passing {
                if inverses >> how.inverse() as u8 & 1 == 1
                    && let Some(operand) = value.undo(how.inverse(), &sides.values[index])
                    && !(operand.is_zero() && how.op == BasicOp::Div && how.side_first)
                    && is_in_table(&operand)?
                {
                    let other = Other::Exactly(Subgoal { part: split.other, value: operand });
                    found(LastStep { how, side: side_subgoal(index), other })?;
                }
            }
        }
        Ok(())
    }

    /// The subgoals of the other operand of a step.
    pub fn others(&self, step: &LastStep<I>) -> Result<smallvec::SmallVec<[Subgoal<I>; 1]>, Stop> {
        Ok(match &step.other {
            Other::Exactly(subgoal) => smallvec::smallvec![subgoal.clone()],
            Other::Anything(part) => {
                let values = self.tables.get(*part)?.values.iter();
                let defined = values
                    .filter(|value| self.tables.step(step.how, &step.side.value, value).is_some());
                let mut subgoals = smallvec::SmallVec::new();
                self.watch
                    .lease()
                    .resize(2 * defined.size_hint().1.unwrap_or(0) * size_of::<Subgoal<I>>())?;
                for (nth, value) in defined.enumerate() {
                    self.watch.check_step(nth)?;
                    subgoals.push(Subgoal::new(*part, value).reduced());
                }
                subgoals
            }
        })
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
