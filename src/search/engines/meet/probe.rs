//! One unit of the meet: fills the gap of its holes with every step between two tables.
//!
//! Each split has three lists: the spans of the holes, the values of the side, and those of the other
//! operand. The vector kernel runs over the sides and the shorter of the other two, and tests a filter
//! of the longer. It ignores signs and rules, so each pair that passes is looked up by binary search,
//! move by move, and then computed exactly.

use smallvec::smallvec;

use super::gaps::{Gaps, both_ways_up};
use super::holes::Holes;
use crate::search::core::{
    BasicOp, Chain, Family, Fraction, Halt, Int, Inverse, Move, Moves, Others, Part, Pass, Ring,
    Row, Span, Subgoal, Table, Tables, dispatch, probe, simd,
};

/// Fewer holes than this are never worth a filter of their own.
const FEW_HOLES: usize = 64;

pub(super) fn run<I: Int>(tables: &Tables<I>, mut pass: Pass<I>) -> Result<(), Halt> {
    let unit = pass.unit;
    let holes = Holes::new(tables, unit.root, unit.gap, unit.tabled, pass.window.clone())?;
    pass.patience = 16 + holes.all.len() as isize / 2;
    let window = pass.window.magnitudes();
    let width = (window.hi - window.lo) / window.lo.max(1.0);
    let mut probe = Probe { tables, pass, holes: &holes, width };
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
    /// Of the window, relative to its values.
    width: f64,
}

/// Takes a row, a column, and which of the kernel's two tests they passed.
type Passed<'p, P> = &'p mut dyn FnMut(&mut P, usize, usize, bool) -> Result<(), Halt>;

/// The two tables of a split, and the moves of one family between them.
struct Pair<'a, I> {
    sides: &'a Table<I>,
    others: &'a Table<I>,
    family: Family,
    moves: Moves,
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
            let mut all_gaps = Vec::new();
            for family in [Family::Sums, Family::Products] {
                let is_open = |&hole: &usize| {
                    !holes.is_covered(&holes.all[hole], family == Family::Sums, size)
                };
                let ring = self.ring_for(around().count());
                let is_narrow = |&hole: &usize| {
                    ring.is_some_and(|ring| {
                        both_ways_up(holes.all[hole].span).iter().all(|&span| ring.is_narrow(span))
                    })
                };
                for ring in [None].into_iter().chain(ring.map(Some)) {
                    let chosen =
                        around().filter(|hole| is_open(hole) && is_narrow(hole) == ring.is_some());
                    all_gaps.push((family, Gaps::new(holes, chosen, ring, tables.watch)?));
                }
            }
            let splits = tables.grammar.splits_sized(part, size..=size);
            for split in splits.skip(unit.stripe).step_by(unit.stripes) {
                tables.watch.check()?;
                let (sides, others) = (tables.get(split.side)?, tables.get(split.other)?);
                for &(family, ref gaps) in &all_gaps {
                    let moves = split.moves.of_family(family == Family::Sums);
                    self.join(gaps, &Pair { sides, others, family, moves })?;
                }
            }
        }
        Ok(())
    }

    /// The ring for a filter of so many holes, if they are to have one.
    fn ring_for(&self, holes: usize) -> Option<Ring> {
        // Around a huge target, floats cannot tell the gaps apart, and only tables sort exactly.
        let are_sharp = self.pass.window.magnitudes().lo < 1e14 && !self.tables.exceeds_floats();
        (holes > FEW_HOLES && are_sharp).then(|| Ring::for_spans(256 * holes, self.width))
    }

    /// Of the three lists (gaps, sides and others), runs over two and looks the result up in the third.
    fn join(&mut self, gaps: &Gaps, pair: &Pair<I>) -> Result<(), Halt> {
        let Pair { sides, others, family, moves } = *pair;
        if gaps.len() == 0 || sides.len() == 0 || others.len() == 0 {
            return Ok(());
        }
        for (how, zero) in
            moves.filter_map(|how| Some((how, sides.zero.filter(|_| how.absorbs_zero())?)))
        {
            // Any other operand will do, but a divisor must not be zero: one of the ends is not.
            for hole in gaps.with_zero() {
                self.try_pair(hole, pair, how, (zero, 0))?;
                self.try_pair(hole, pair, how, (zero, others.len() - 1))?;
            }
        }
        if self.tables.exceeds_floats() {
            for gap in 0..gaps.len() {
                (0..sides.len())
                    .try_for_each(|side| self.look_up_other(gaps.hole(gap), pair, side, None))?;
            }
            return Ok(());
        }
        let Some(reach) = moves
            .map(|how| pair.reach(how))
            .reduce(|a, b| Span { lo: a.lo.min(b.lo), hi: a.hi.max(b.hi) })
        else {
            return Ok(());
        };
        let open = gaps.within_reach(reach);
        if let Some(ring) = gaps.ring.filter(|_| open.len() > 2 * others.len() + FEW_HOLES) {
            let row = |side: usize| Row::Sides {
                span: Span::point(sides.magnitudes[side]).widened(),
                sides: &others.magnitudes,
            };
            return self.sweep(
                family,
                (sides.len(), others.len()),
                row,
                gaps.as_others(ring),
                &mut |probe, side, other, _| probe.look_up_holes(gaps, pair, (side, other)),
            );
        }
        let set = others.as_others(open.len() * sides.len(), self.width);
        let (lo, hi) = (&gaps.lo[open.start..], &gaps.hi[open.start..]);
        let mut passed = |probe: &mut Self, gap: usize, side, is_third| {
            probe.look_up_other(gaps.hole(open.start + gap), pair, side, Some(is_third))
        };
        // The longer list fills the lanes.
        if sides.len() > open.len() {
            let row = |gap: usize| Row::Sides {
                span: Span { lo: lo[gap], hi: hi[gap] },
                sides: &sides.magnitudes,
            };
            self.sweep(family, (open.len(), sides.len()), row, set, &mut passed)
        } else {
            let row = |side: usize| Row::Spans { lo, hi, side: sides.magnitudes[side] };
            self.sweep(
                family,
                (sides.len(), open.len()),
                row,
                set,
                &mut |probe, side, gap, is_third| passed(probe, gap, side, is_third),
            )
        }
    }

    /// Runs the vector kernel on so many rows of a `width`, and shows `passed` each row and column
    /// whose result may be in `set`.
    #[inline]
    fn sweep<'r>(
        &mut self,
        family: Family,
        (rows, width): (usize, usize),
        row: impl Fn(usize) -> Row<'r>,
        set: Others,
        passed: Passed<Self>,
    ) -> Result<(), Halt> {
        let rows_a_check = 1 + (1 << 19) / width.max(1);
        dispatch!(simd::level(), simd => {
            for nth in 0..rows {
                if nth % rows_a_check == 0 && rows * width > 4096 {
                    self.tables.watch.check()?;
                }
                probe(simd, family, (row(nth), width), set, |at, is_third| self.spend().and_then(|()| passed(self, nth, at, is_third)))?;
            }
            Ok::<_, Halt>(())
        })?;
        self.pass.patience += (rows * width / 16) as isize;
        Ok(())
    }

    /// Tries the holes that a step between two values could fill.
    fn look_up_holes(
        &mut self,
        gaps: &Gaps,
        pair: &Pair<I>,
        (side, other): (usize, usize),
    ) -> Result<(), Halt> {
        for how in pair.moves {
            let result = Span::point(pair.others.floats[other])
                .undo(how.inverse().reversed(), pair.sides.floats[side]);
            gaps.overlapping(result)
                .try_for_each(|hole| self.try_pair(hole, pair, how, (side, other)))?;
        }
        Ok(())
    }

    /// Tries the values of the other table that could complete a hole and a side: by every move, or by
    /// those that one of the kernel's two tests stands for.
    fn look_up_other(
        &mut self,
        hole: usize,
        pair: &Pair<I>,
        side: usize,
        is_third: Option<bool>,
    ) -> Result<(), Halt> {
        let Pair { sides, others, family, moves } = *pair;
        if family == Family::Products && sides.zero == Some(side) {
            return Ok(());
        }
        let (tables, result, y) = (self.tables, self.holes.all[hole].span, sides.floats[side]);
        // The second test is for an operand whose magnitude is the sum or the product of the two.
        let combines = |how: Move| match how.inverse() {
            Inverse::Plus => (result.lo < 0.0) == (y < 0.0),
            Inverse::Minus | Inverse::From => (result.lo < 0.0) != (y < 0.0),
            inverse => inverse == Inverse::Times,
        };
        for how in moves.filter(|&how| is_third.is_none_or(|is_third| is_third == combines(how))) {
            let candidates = others.within(tables.undo(result, how.inverse(), y));
            let mut stretches = smallvec![candidates.clone()];
            if candidates.len() > 32 && tables.bits > 48.0 {
                self.spend()?;
                let exact = self
                    .holes
                    .exactly(self.holes.all[hole].step)
                    .undo(how, &sides.values[side].widened());
                stretches = exact.select(&others.values, candidates);
            }
            stretches
                .into_iter()
                .flatten()
                .try_for_each(|other| self.try_pair(hole, pair, how, (side, other)))?;
        }
        Ok(())
    }

    #[inline]
    fn try_pair(
        &mut self,
        hole: usize,
        pair: &Pair<I>,
        how: Move,
        (side, other): (usize, usize),
    ) -> Result<(), Halt> {
        let (side, other) = (&pair.sides.values[side], &pair.others.values[other]);
        let Some(gap) = self.tables.step(how, side, other) else {
            return self.spend();
        };
        self.consider(hole, gap, || {
            let mut chain = Chain::new(Subgoal::of_fraction(pair.others.part, other));
            chain.links.push((how, Subgoal::of_fraction(pair.sides.part, side)));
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
        if let Some(value) = holes.fill(hole, gap) {
            self.pass.offer(value, || holes.wrap(hole, chain()))?;
        }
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
    fn reach(&self, how: Move) -> Span {
        let (left, right) = how.order(self.sides.extent, self.others.extent);
        let (lo, hi) = match how.op {
            // Two fractions that differ do so by at least one part in their common denominator.
            BasicOp::Add | BasicOp::Sub => {
                (1.0 / (self.sides.largest_den * self.others.largest_den), left.hi + right.hi)
            }
            BasicOp::Mul => (left.lo * right.lo, left.hi * right.hi),
            BasicOp::Div => (left.lo / right.hi, left.hi / right.lo),
        };
        Span { lo, hi }.widened()
    }
}
