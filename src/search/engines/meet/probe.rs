//! One unit of the meet: fills the gap of its holes with every step between two tables.
//!
//! The vector kernel runs over each pair of a hole and a side, and tests a filter of the other table.
//! It ignores signs and rules, so each pair that passes is looked up by binary search, move by move,
//! and then computed exactly.

use itertools::Itertools;

use super::holes::Holes;
use crate::search::core::{
    Chain, Family, Flow, Fraction, Halt, Int, Move, Moves, Part, Pass, Row, Span, Split, Subgoal,
    Table, Tables, dispatch, padded, probe,
};

/// A large hand has more splits than could be held, or listed between two looks at the limits.
const SPLITS_AT_A_TIME: usize = 256;

pub(super) fn run<I: Int>(tables: &Tables<I>, mut pass: Pass<I>) -> Flow {
    let holes = Holes::new(tables, pass.unit, pass.window.clone())?;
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

/// The holes that the steps of one family may fill, and the magnitudes of their spans as padded columns.
struct Gaps {
    family: Family,
    holes: Vec<usize>,
    lo: Vec<f64>,
    hi: Vec<f64>,
}

/// The two tables of a split, and the moves of one family between them.
struct Pair<'a, I> {
    sides: &'a Table<I>,
    others: &'a Table<I>,
    family: Family,
    moves: Moves,
}

impl<I: Int> Probe<'_, I> {
    /// Tries every expression of `part` whose two operands have tables.
    fn fill_with(&mut self, part: Part) -> Flow {
        let (tables, unit, holes) = (self.tables, self.pass.unit, self.holes);
        let around = holes.around.iter().filter(|run| run.0 == part).flat_map(|run| run.1.clone());
        for literal in tables.literals(part) {
            for hole in around.clone() {
                self.consider(hole, literal.clone(), || {
                    Chain::new(Subgoal::of_fraction(part, &literal))
                })?;
            }
        }
        for size in part.size().saturating_sub(unit.tabled).max(1)..=part.size() / 2 {
            let splits = tables.grammar.splits_sized(part, size..=size);
            for splits in &splits.skip(unit.stripe).step_by(unit.stripes).chunks(SPLITS_AT_A_TIME) {
                self.join_each(&splits.collect_vec(), around.clone())?;
            }
        }
        Ok(())
    }

    /// Tries every step over some splits, whose sides are of one size, in the holes `around` them.
    fn join_each(&mut self, splits: &[Split], around: impl Iterator<Item = usize> + Clone) -> Flow {
        let (tables, holes) = (self.tables, self.holes);
        // Most holes are too high for any sum.
        let bound = |part: Part| tables.grammar.bound(part.cards);
        let highest_sum =
            splits.iter().map(|split| bound(split.side) + bound(split.other)).fold(0.0, f64::max);
        let gaps = [(Family::Sums, highest_sum), (Family::Products, f64::INFINITY)].map(
            |(family, highest)| {
                let is_open = |&hole: &usize| {
                    let hole = &holes.all[hole];
                    hole.span.magnitudes().lo <= highest
                        && !holes.is_covered(hole, family == Family::Sums, splits[0].side.size())
                };
                let open = Vec::from_iter(around.clone().filter(is_open));
                let spans = open.iter().map(|&hole| holes.all[hole].span.magnitudes().widened());
                let lo = padded(spans.clone().map(|span| span.lo));
                let hi = padded(spans.map(|span| span.hi));
                Gaps { family, holes: open, lo, hi }
            },
        );
        // The families take turns, since either may narrow the window for the other.
        for split in splits {
            tables.watch.check()?;
            let (sides, others) = (tables.get(split.side)?, tables.get(split.other)?);
            for gaps @ &Gaps { family, .. } in &gaps {
                let moves = split.moves.of_family(family == Family::Sums);
                self.join(gaps, &Pair { sides, others, family, moves })?;
            }
        }
        Ok(())
    }

    /// Tries every step of a pair of tables in each of the holes.
    fn join(&mut self, Gaps { holes, lo, hi, .. }: &Gaps, pair: &Pair<I>) -> Flow {
        let Pair { sides, others, family, moves } = *pair;
        if moves == Moves::default() || holes.is_empty() || others.len() == 0 {
            return Ok(());
        }
        for (how, zero) in
            moves.filter_map(|how| Some((how, sides.zero.filter(|_| how.absorbs_zero())?)))
        {
            // Any other operand will do, but a divisor must not be zero: one of the ends is not.
            for (&hole, _) in holes.iter().zip(lo).filter(|gap| *gap.1 == 0.0) {
                self.try_pair(hole, pair, how, (zero, 0))?;
                self.try_pair(hole, pair, how, (zero, others.len() - 1))?;
            }
        }
        // Past floats the kernel is of no use, and a tiny hand is done before it could start.
        if self.tables.exceeds_floats() || self.pass.unit.root.size() <= 4 {
            let mut pairs = holes.iter().cartesian_product(0..sides.len());
            return pairs.try_for_each(|(&hole, side)| self.look_up_other(hole, pair, side, None));
        }
        let set = others.as_others(holes.len() * sides.len(), self.width);
        // The longer list fills the lanes, and each of the shorter is a row.
        let are_sides_many = sides.len() > holes.len();
        let (rows, width) = (sides.len().min(holes.len()), sides.len().max(holes.len()));

        dispatch!(simd => {
            for nth in 0..rows {
                self.tables.watch.spend(width / 64)?;
                let row = if are_sides_many {
                    Row::Sides { span: Span { lo: lo[nth], hi: hi[nth] }, sides: &sides.magnitudes }
                } else {
                    Row::Spans { lo, hi, side: sides.magnitudes[nth] }
                };
                probe(simd, family, (row, width), set, |at, is_third| {
                    let (gap, side) = if are_sides_many { (nth, at) } else { (at, nth) };
                    self.look_up_other(holes[gap], pair, side, Some(is_third))
                })?;
            }
            Ok::<_, Halt>(())
        })?;
        self.pass.patience += (rows * width / 16) as isize;
        Ok(())
    }

    /// Tries the values of the other table that could complete a hole and a side: by every move, or by
    /// those that one of the kernel's two tests stands for.
    #[inline(never)]
    fn look_up_other(
        &mut self,
        hole: usize,
        pair: &Pair<I>,
        side: usize,
        is_third: Option<bool>,
    ) -> Flow {
        let Pair { sides, others, family, moves } = *pair;
        if family == Family::Products && sides.zero == Some(side) {
            return Ok(());
        }
        self.spend()?;
        let (tables, result, y) = (self.tables, self.holes.all[hole].span, sides.floats[side]);
        // The second test is for an operand whose magnitude is the sum or the product of the two.
        let differ_in_sign = family == Family::Sums && (result.lo < 0.0) != (y < 0.0);
        let combines = |how: Move| (how == family.moves()[2]) != differ_in_sign;
        for how in moves.filter(|&how| is_third.is_none_or(|is_third| is_third == combines(how))) {
            let mut candidates = others.within(tables.undo(result, how, y));
            if candidates.len() > 32 && tables.bits > 48.0 {
                self.spend()?;
                let gap = self.holes.exactly(self.holes.all[hole].step.as_ref());
                let exact = gap.undo(how, &sides.values[side].widened());
                for at in exact.select(&others.values[candidates.clone()]) {
                    self.try_pair(hole, pair, how, (side, candidates.start + at))?;
                }
            } else {
                candidates.try_for_each(|other| self.try_pair(hole, pair, how, (side, other)))?;
            }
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
    ) -> Flow {
        let (side, other) = (&pair.sides.values[side], &pair.others.values[other]);
        let Some(gap) = self.tables.step(how, side, other) else {
            return self.spend();
        };
        self.consider(hole, gap, || Chain {
            core: Subgoal::of_fraction(pair.others.part, other),
            links: vec![(how, Subgoal::of_fraction(pair.sides.part, side))],
        })
    }

    /// Fills a hole exactly, and offers the value if it is wanted.
    #[inline]
    fn consider(&mut self, hole: usize, gap: Fraction<I>, chain: impl FnOnce() -> Chain) -> Flow {
        let holes = self.holes;
        if let Some(value) = holes.fill(hole, gap) {
            self.pass.offer(value, || holes.wrap(hole, chain()))?;
        }
        self.spend()
    }

    /// Counts one candidate against the unit's patience.
    #[inline]
    fn spend(&mut self) -> Flow {
        self.tables.watch.spend(16)?;
        self.pass.spend()
    }
}
