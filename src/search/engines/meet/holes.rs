//! Holes: expressions with one gap, each with the span in which the gap must lie.

use std::ops::Range;

use super::exact::Intervals;
use crate::Stop;
use crate::run::Lease;
use crate::search::core::{
    Chain, Fraction, Int, Move, Part, Span, Subgoal, Table, Tables, Unit, Window,
};

/// The innermost step of a hole. Its `parent` is the rest.
pub(super) struct Hole<'t, I> {
    /// Where the gap must lie. It never straddles zero, so dividing by it is monotone.
    pub span: Span,
    /// `None` for the empty hole, where the gap is the whole expression.
    pub step: Option<HoleStep<'t, I>>,
}

#[derive(Clone)]
pub(super) struct HoleStep<'t, I> {
    parent: usize,
    how: Move,
    /// The other operand, and the part whose value it is.
    sibling: &'t Fraction<I>,
    part: &'t Part,
}

/// Every hole around one set of cards, for one window.
pub(super) struct Holes<'t, I> {
    tables: &'t Tables<'t, I>,
    pub window: Window<I>,
    unit: Unit,
    /// The holes around the gap, and those on the way to them.
    pub all: Vec<Hole<'t, I>>,
    /// The holes around the gap, with the part that each run of them asks for.
    pub around: Vec<(Part, Range<usize>)>,
    memory: Lease<'t>,
}

impl<'t, I: Int> Holes<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>, unit: Unit, window: Window<I>) -> Result<Self, Stop> {
        let span = window.span().widened();
        let memory = tables.watch.lease();
        let mut holes =
            Self { tables, window, unit, all: Vec::with_capacity(96), around: Vec::new(), memory };
        holes.push(unit.root, tables.grammar.bound(unit.root.cards), span, None);
        holes.descend(unit.root, 0..holes.all.len())?;
        Ok(holes)
    }

    /// Whether a step with a sibling of `size` cards under this hole can be skipped.
    ///
    /// `(x * b) / a` is `x * (b / a)`, which a shorter walk covers as long as `b / a` has a table.
    #[inline]
    pub fn is_covered(&self, hole: &Hole<I>, additive: bool, size: usize) -> bool {
        hole.step.as_ref().is_some_and(|step| {
            step.how.op.is_additive() == additive
                && step.part.size() + size <= self.unit.tabled
                && self.tables.grammar.regroups(additive)
        })
    }

    /// Extends the holes `parents`, which ask for `part`, by one more step towards the gap.
    fn descend(&mut self, part: Part, parents: Range<usize>) -> Result<(), Stop> {
        if parents.is_empty() {
            return Ok(());
        }
        if part.cards == self.unit.gap {
            self.around.push((part, parents));
            return Ok(());
        }
        let tables = self.tables;
        for split in
            tables.grammar.splits_from(part, part.cards ^ self.unit.gap, 1..=self.unit.tabled)
        {
            tables.watch.check()?;
            let (table, start) = (tables.get(split.side)?, self.all.len());
            let bound = tables.grammar.bound(split.other.cards);
            for how in split.moves {
                for parent in parents.clone() {
                    if !self.is_covered(&self.all[parent], how.op.is_additive(), split.side.size())
                    {
                        self.extend(parent, (how, table), split.other, bound)?;
                    }
                }
            }
            self.descend(split.other, start..self.all.len())?;
        }
        Ok(())
    }

    /// Adds a step to `parent` with each value of a table.
    #[inline]
    fn extend(
        &mut self,
        parent: usize,
        (how, table): (Move, &'t Table<I>),
        part: Part,
        bound: f64,
    ) -> Result<(), Stop> {
        let outer = self.all[parent].span;
        // The probe's own lists take about as much again.
        self.memory.reserve(&mut self.all, 4 * table.len(), 3 * size_of::<Hole<I>>())?;
        for (index, &y) in table.floats.iter().enumerate() {
            let step = HoleStep { parent, how, sibling: &table.values[index], part: &table.part };
            if table.zero == Some(index) && !how.op.is_additive() {
                if how.absorbs_zero() && self.wants_zero(parent) {
                    self.push(part, bound, Span::EVERYTHING, Some(step));
                }
                continue;
            }
            let mut span = self.tables.undo(outer, how, y);
            if y.abs() > 1e12 && how.op.is_additive() && span.magnitudes().lo < y.abs() * 1e-9 {
                // Two huge numbers cancelled, and floats have lost what is left.
                span = self.exactly(Some(&step)).span().intersection(span);
            }
            self.push(part, bound, span, Some(step));
        }
        self.tables.watch.spend(4 * table.len())
    }

    /// Adds the holes for a span: one for each sign.
    #[inline(always)]
    fn push(&mut self, part: Part, bound: f64, span: Span, step: Option<HoleStep<'t, I>>) {
        if self.tables.exceeds_floats() {
            return self.all.push(Hole { span: Span::EVERYTHING, step });
        }
        let grammar = self.tables.grammar;
        let intermediates = grammar.rules.intermediates;
        let clip = |span: Span| {
            let Span { lo, hi } = span.up_to(bound);
            // Adding zero turns -0.0 into 0.0, whose reciprocal has the right sign.
            let (lo, hi) = if intermediates.are_whole() {
                (lo.ceil(), hi.floor() + 0.0)
            } else {
                (lo, hi + 0.0)
            };
            (lo <= hi && (lo == 0.0 || hi * bound >= 1.0)).then_some(Span { lo, hi })
        };
        if span.hi >= 0.0
            && let Some(span) = clip(span)
        {
            self.all.push(Hole { span, step: step.clone() });
        }
        if span.lo < 0.0
            && !grammar.unsigned
            && (intermediates.floor().is_none() || part.size() == 1)
            && let Some(span) = clip(span.negated())
        {
            self.all.push(Hole { span: span.negated(), step });
        }
    }

    /// Whether a zero in the gap gives a value in the window.
    pub fn wants_zero(&self, hole: usize) -> bool {
        self.all[hole].span.has_zero()
            && (self.tables.allowed(Fraction::whole(I::zero())))
                .and_then(|zero| self.fill(hole, zero))
                .is_some_and(|value| self.window.contains(&value))
    }

    /// The steps of a hole, from the inside out.
    fn steps(&self, hole: usize) -> impl Iterator<Item = &HoleStep<'t, I>> {
        std::iter::successors(self.all[hole].step.as_ref(), |step| {
            self.all[step.parent].step.as_ref()
        })
    }

    /// The exact value of a hole with `gap` in it, if that is an integer and every step is legal.
    #[inline]
    pub fn fill(&self, hole: usize, gap: Fraction<I>) -> Option<I> {
        self.steps(hole)
            .try_fold(gap, |gap, step| self.tables.step(step.how, step.sibling, &gap))?
            .to_integer()
    }

    /// Continues `chain` with the steps of a hole.
    pub fn wrap(&self, hole: usize, mut chain: Chain) -> Chain {
        chain.links.extend(
            self.steps(hole).map(|step| (step.how, Subgoal::of_fraction(*step.part, step.sibling))),
        );
        chain
    }

    /// Where the gap must lie, for the hole that ends with this step.
    #[cold]
    pub fn exactly(&self, step: Option<&HoleStep<I>>) -> Intervals {
        let Some(step) = step else {
            return Intervals::of(&self.window, self.tables.bits);
        };
        self.exactly(self.all[step.parent].step.as_ref()).undo(step.how, &step.sibling.widened())
    }
}
