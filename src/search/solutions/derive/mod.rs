//! Works back from a value to the expressions that make it.
//!
//! [`Deriver::ways`] lists the last steps that could give a part a value. Folding over those gives
//! the [simplest](simplest) witness, the [difficulty], and every distinct solution.

mod cost;
pub(crate) mod difficulty;
mod simplest;
mod sketch;

pub(crate) use cost::Cost;
pub(crate) use simplest::{Simplest, WEIGHED_UP_TO};

use std::ops::ControlFlow;

use crate::Stop;
use crate::run::{Lease, Watch};
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::{Fraction, Int, Span};
use crate::search::core::chain::Need;
use crate::search::core::grammar::{Grammar, Move, Part, Split};
use crate::search::core::simd;
use crate::search::core::tables::{Rows, Spans, Tables, scan};
use sketch::{Sketch, promising_moves};

/// A table of up to this many values is compared whole, without an index.
const SHORT_TABLE: usize = 8;

/// A last step that could meet a need.
pub(crate) struct Way<I> {
    /// Whether a negation comes after the step.
    pub negated: bool,
    /// `None` where the part is a literal.
    pub step: Option<WayStep<I>>,
}

impl<I: Int> Way<I> {
    /// The cost of this way to meet `need`, without that of its operands.
    pub fn cost(&self, need: &Need<I>, step: impl Fn(&Fraction<I>) -> Cost) -> Cost {
        match (&self.step, self.negated) {
            (None, false) => Cost::default(),
            (None, true) => step(&need.value),
            (Some(last), false) => step(&need.value) + Cost::of_op(last.how.op),
            (Some(last), true) => {
                step(&need.value) + Cost::of_op(last.how.op) + step(&need.value.negated())
            }
        }
    }
}

pub(crate) struct WayStep<I> {
    pub how: Move,
    pub side: Need<I>,
    pub other: Other<I>,
}

pub(crate) enum Other<I> {
    /// This need, which a part too large for a table may turn out not to meet.
    Exactly(Need<I>),
    /// Any value of this part: a side of zero absorbs it.
    Anything(Part),
}

pub(crate) struct Deriver<'t, I> {
    pub tables: &'t Tables<'t, I>,
    pub watch: &'t Watch<'t>,
    /// Parts of up to this many cards are looked up in their tables.
    tabled: usize,
}

impl<'t, I: Int> Deriver<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>, watch: &'t Watch<'t>) -> Self {
        Self {
            tables,
            watch,
            tabled: tabled_size(tables.grammar),
        }
    }

    /// For when the tables of every smaller part are built already.
    pub fn with_all_tables(self) -> Self {
        Self {
            tabled: usize::MAX,
            ..self
        }
    }

    /// For a search that follows few needs: in a hand of six, they cost less than tables of four.
    pub fn for_one_witness(mut self) -> Self {
        if self.tables.grammar.size() == 6 {
            self.tabled = 3;
        }
        self
    }

    /// The needs in the result are in lowest terms. The lease covers it, and one copy.
    pub fn ways(&self, need: &Need<I>) -> Result<(Vec<Way<I>>, Lease<'t>), Stop> {
        let (tables, part) = (self.tables, need.part);
        let (mut ways, mut memory) = (Vec::new(), self.watch.lease());
        let way_bytes = 2 * (size_of::<Way<I>>() + tables.value_bytes());
        for (nth, literal) in tables.literals(part).enumerate() {
            ways.extend(literal.compare(&need.value).is_eq().then_some(Way {
                negated: nth > 0,
                step: None,
            }));
        }
        if part.size() == 1 || tables.allowed(need.value.clone()).is_none() {
            return Ok((ways, memory));
        }
        let mirrors = tables.grammar.negates_results(part) && !tables.grammar.unsigned;
        for negated in [false, true].into_iter().take(1 + usize::from(mirrors)) {
            let value = if negated {
                need.value.negated()
            } else {
                need.value.clone()
            };
            for split in tables.grammar.splits(part) {
                if part.size() > 4 {
                    self.watch.check()?;
                }
                self.steps(split, &value, |step| {
                    ways.push(Way {
                        negated,
                        step: Some(step),
                    });
                    memory.accrue(way_bytes)
                })?;
            }
        }
        Ok((ways, memory))
    }

    /// Shows `found` the steps over one split that could yield `value`.
    fn steps(
        &self,
        split: Split,
        value: &Fraction<I>,
        mut found: impl FnMut(WayStep<I>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let tables = self.tables;
        let sides = tables.get(split.side)?;
        let others = (split.other.size() <= self.tabled)
            .then(|| tables.get(split.other))
            .transpose()?;
        let (approx, bound) = (value.approx(), tables.grammar.bound(split.other.cards));
        let (moves, sketch) = match others {
            Some(others) => (
                promising_moves(tables, split.moves, (sides, others), approx),
                None,
            ),
            None => (split.moves, Sketch::of(tables, split.other)?),
        };
        let may_fit = |span: Span| match (others, &sketch) {
            (Some(others), _) if others.len() <= SHORT_TABLE => span.holds_any(others.floats()),
            (Some(others), _) => !others.within(span).is_empty(),
            _ if tables.grammar.unsigned && span.hi < 0.0 => false,
            (None, Some(sketch)) => sketch.may_reach(span),
            (None, None) => span.magnitudes().lo <= bound,
        };
        for how in moves {
            let side_need = |index: usize| Need::new(split.side, &sides.values[index]).reduced();
            if let Some(zero) = sides.zero.filter(|_| value.is_zero() && how.absorbs_zero()) {
                found(WayStep {
                    how,
                    side: side_need(zero),
                    other: Other::Anything(split.other),
                })?;
            }
            let mut outcome = Ok(());
            let mut try_side = |index: usize| {
                let span = tables.undo(Span::point(approx), how.inverse(), sides.approx[index]);
                if may_fit(span)
                    && let Some(operand) = value.undo(how.inverse(), &sides.values[index])
                    && others.is_none_or(|others| others.contains(&operand))
                    && !(operand.is_zero() && how.op == BasicOp::Div && how.side_first)
                {
                    let other = Other::Exactly(Need {
                        part: split.other,
                        value: operand,
                    });
                    outcome = found(WayStep {
                        how,
                        side: side_need(index),
                        other,
                    });
                }
                match outcome {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            };
            let _ = match others.filter(|others| {
                sides.len() > 2 && others.len() > SHORT_TABLE && !tables.is_blind()
            }) {
                Some(others) => {
                    let point = Spans {
                        lo: &[approx],
                        hi: &[approx],
                    };
                    let found = &mut |_, index| try_side(index);
                    scan(
                        simd::level(),
                        how.inverse(),
                        point,
                        &sides.approx,
                        Rows::Spans(0..1),
                        others.bands(),
                        found,
                    )
                }
                None => (0..sides.len()).try_for_each(try_side),
            };
            outcome?;
        }
        Ok(())
    }

    /// The needs of the other operand of a step.
    pub fn others(&self, step: &WayStep<I>) -> Result<smallvec::SmallVec<[Need<I>; 1]>, Stop> {
        Ok(match &step.other {
            Other::Exactly(need) => smallvec::smallvec![need.clone()],
            Other::Anything(part) => {
                let values = self.tables.get(*part)?.values.iter();
                let defined = values.filter(|value| {
                    self.tables
                        .step(step.how, &step.side.value, value)
                        .is_some()
                });
                let mut needs = smallvec::SmallVec::new();
                self.watch
                    .lease()
                    .resize(2 * defined.size_hint().1.unwrap_or(0) * size_of::<Need<I>>())?;
                for (nth, value) in defined.enumerate() {
                    self.watch.check_step(nth)?;
                    needs.push(Need::new(*part, value).reduced());
                }
                needs
            }
        })
    }
}

/// A little over half of the hand: a need costs far more to follow than a table entry to build.
fn tabled_size(grammar: &Grammar) -> usize {
    let half = grammar.size() / 2;
    match grammar.rules.keeps_order() {
        _ if grammar.size() <= 4 => half,
        true => half + 1,
        false => (half + 1).min(5).max(half),
    }
}
