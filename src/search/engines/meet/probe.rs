//! One unit of the meet: fills the gap of its holes with every step between two tables.

use std::ops::{ControlFlow, Range};

use super::exact::Intervals;
use super::gaps::Gaps;
use super::holes::Holes;
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::{Fraction, Int, Inverse, SLACK, Span};
use crate::search::core::grammar::{Move, Part};
use crate::search::core::passes::{Halt, Pass};
use crate::search::core::simd;
use crate::search::core::subgoal::{Chain, Subgoal};
use crate::search::core::tables::{Bands, Rows, Spans, Table, Tables, scan};

pub(super) fn run<I: Int>(tables: &Tables<I>, mut pass: Pass<I>) -> Result<(), Halt> {
    let unit = pass.unit;
    let holes = Holes::new(tables, unit.root, unit.gap, unit.tabled, pass.window.clone())?;
    pass.patience = 16 + holes.all.len() as isize / 2;
    let mut probe = Probe { tables, pass, holes: &holes };
    for (nth, (part, _)) in holes.around.iter().enumerate() {
        if holes.around[..nth].iter().all(|(earlier, _)| earlier != part) {
            probe.fill_with(*part)?;
        }
    }
    Ok(())
}

struct Probe<'a, I> {
    tables: &'a Tables<'a, I>,
    pass: Pass<'a, I>,
    holes: &'a Holes<'a, I>,
}

/// The two tables of a split, and the move between them.
struct Pair<'a, I> {
    sides: &'a Table<I>,
    others: &'a Table<I>,
    how: Move,
}

impl<I: Int> Probe<'_, I> {
    /// Tries every expression of `part` whose two operands have tables.
    fn fill_with(&mut self, part: Part) -> Result<(), Halt> {
        let (tables, unit, holes) = (self.tables, self.pass.unit, self.holes);
        let around =
            || holes.around.iter().filter(|run| run.0 == part).flat_map(|run| run.1.clone());
        for literal in tables.literals(part) {
            for hole in around() {
                self.consider(hole, literal.clone(), || {
                    Chain::new(Subgoal::of_fraction(part, &literal))
                })?;
            }
        }
        for size in part.size().saturating_sub(unit.tabled).max(1)..=part.size() / 2 {
            let gaps = |additive| {
                Gaps::new(
                    holes,
                    around().filter(|&hole| !holes.is_covered(&holes.all[hole], additive, size)),
                    tables.watch,
                )
            };
            let families = [(true, gaps(true)?), (false, gaps(false)?)];
            let splits = tables.grammar.splits_sized(part, size..=size);
            for split in splits.skip(unit.stripe).step_by(unit.stripes) {
                tables.watch.check()?;
                let (sides, others) = (tables.get(split.side)?, tables.get(split.other)?);
                for (additive, gaps) in &families {
                    for how in split.moves.of_family(*additive) {
                        self.join(gaps, &Pair { sides, others, how })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn join(&mut self, gaps: &Gaps, pair: &Pair<I>) -> Result<(), Halt> {
        let Pair { sides, others, how } = *pair;
        if gaps.len() == 0 || sides.len() == 0 || others.len() == 0 {
            return Ok(());
        }
        if let Some(zero) = sides.zero.filter(|_| how.absorbs_zero()) {
            // Any other operand will do, but a divisor must not be zero: one of the ends is not.
            for hole in gaps.with_zero() {
                self.try_pair(hole, pair, zero, 0)?;
                self.try_pair(hole, pair, zero, others.len() - 1)?;
            }
        }
        if self.tables.exceeds_floats() {
            for gap in 0..gaps.len() {
                (0..sides.len()).try_for_each(|side| self.look_up_other(gaps, gap, pair, side))?;
            }
            return Ok(());
        }
        let open = gaps.within_reach(pair.reach());
        if open.is_empty() {
            return Ok(());
        }
        // Around a huge target, floats cannot tell the gaps apart, and only tables sort exactly.
        let gaps_are_sharp = self.pass.window.span().magnitudes().lo < 1e14;
        if open.len() > 2 * others.len() + 64 && gaps_are_sharp {
            let (points, inverse) =
                (Spans { lo: &others.approx, hi: &others.approx }, how.inverse().reversed());
            self.sweep(inverse, points, others.len(), sides, gaps.bands(), |probe, other, side| {
                let result = Span::point(others.approx[other]).undo(inverse, sides.approx[side]);
                gaps.overlapping(result)
                    .try_for_each(|hole| probe.try_pair(hole, pair, side, other))
            })
        } else {
            self.sweep(
                how.inverse(),
                gaps.spans(open.clone()),
                open.len(),
                sides,
                others.bands(),
                |probe, gap, side| probe.look_up_other(gaps, open.start + gap, pair, side),
            )
        }
    }

    /// Runs the vector kernel over `len` spans and a table, a stretch at a time.
    #[inline]
    fn sweep(
        &mut self,
        inverse: Inverse,
        spans: Spans,
        len: usize,
        sides: &Table<I>,
        bands: &Bands,
        mut passed: impl FnMut(&mut Self, usize, usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let (rows, width, as_rows): (_, _, fn(Range<usize>) -> Rows) =
            match len * sides.approx.len() < sides.len() * spans.lo.len() {
                true => (len, sides.len(), Rows::Spans),
                false => (sides.len(), len, Rows::Siblings),
            };
        let (mut start, mut outcome) = (0, Ok(()));
        while start < rows && outcome.is_ok() {
            let end =
                if rows * width < 1 << 20 { rows } else { rows.min(start + 1 + (1 << 20) / width) };
            if (end - start) * width > 4096 {
                self.tables.watch.check()?;
            }
            let _ = scan(
                simd::level(),
                inverse,
                spans,
                &sides.approx,
                as_rows(start..end),
                bands,
                &mut |span, side| {
                    outcome = self.spend().and_then(|()| passed(self, span, side));
                    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            );
            self.pass.patience += ((end - start) * width / 32) as isize;
            start = end;
        }
        outcome
    }

    /// Tries the values of the other table that could complete a gap and a side.
    #[inline]
    fn look_up_other(
        &mut self,
        gaps: &Gaps,
        gap: usize,
        pair: &Pair<I>,
        side: usize,
    ) -> Result<(), Halt> {
        let Pair { sides, others, how } = *pair;
        if sides.zero == Some(side) && !how.op.is_additive() {
            return Ok(());
        }
        let (hole, tables) = (gaps.hole(gap), self.tables);
        let span = tables.undo(self.holes.all[hole].span, how.inverse(), sides.approx[side]);
        let candidates = others.within(span);
        if candidates.len() > 32 && tables.bits > 48.0 {
            self.spend()?;
            let exact = Intervals::of(self.holes, hole).undo(how, &sides.values[side].widened());
            let mut candidates = exact.select(&others.values, candidates).into_iter().flatten();
            return candidates.try_for_each(|other| self.try_pair(hole, pair, side, other));
        }
        candidates.into_iter().try_for_each(|other| self.try_pair(hole, pair, side, other))
    }

    #[inline]
    fn try_pair(
        &mut self,
        hole: usize,
        pair: &Pair<I>,
        side: usize,
        other: usize,
    ) -> Result<(), Halt> {
        let (side, other) = (&pair.sides.values[side], &pair.others.values[other]);
        let Some(gap) = self.tables.step(pair.how, side, other) else {
            return self.spend();
        };
        self.consider(hole, gap, || {
            let mut chain = Chain::new(Subgoal::of_fraction(pair.others.part, other));
            chain.links.push((pair.how, Subgoal::of_fraction(pair.sides.part, side)));
            chain
        })
    }

    /// Fills a hole exactly, and offers the value if it is wanted.
    #[inline]
    fn consider(
        &mut self,
        hole: usize,
        gap: Fraction<I>,
        chain: impl FnOnce() -> Chain,
    ) -> Result<(), Halt> {
        let holes = self.holes;
        self.pass.offer(holes.fill(hole, gap), || holes.wrap(hole, chain()))?;
        self.spend()
    }

    /// Counts one candidate against the unit's patience.
    #[inline]
    fn spend(&mut self) -> Result<(), Halt> {
        self.pass.spend()?;
        if self.pass.patience % 256 == 0 {
            self.tables.watch.check()?;
        }
        Ok(())
    }
}

impl<I: Int> Pair<'_, I> {
    /// A span that holds the magnitude of every result but zero.
    #[inline]
    fn reach(&self) -> Span {
        let (left, right) = self.how.order(self.sides.extent, self.others.extent);
        let (lo, hi) = match self.how.op {
            // Two fractions that differ do so by at least one part in their common denominator.
            BasicOp::Add | BasicOp::Sub => {
                (1.0 / (self.sides.largest_den * self.others.largest_den), left.hi + right.hi)
            }
            BasicOp::Mul => (left.lo * right.lo, left.hi * right.hi),
            BasicOp::Div => (left.lo / right.hi, left.hi / right.lo),
        };
        Span { lo: lo * (1.0 - SLACK), hi: hi * (1.0 + SLACK) }
    }
}
