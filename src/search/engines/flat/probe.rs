//! One unit of the flat meet: fills the gap of its holes with every step between two tables.

use super::filter::Filter;
use super::holes::{Holes, MOVES, at_least};
use super::values::{FAMILIES, Family, Value, Values, most_values, within};
use crate::Stop;
use crate::run::Work;
use crate::search::core::arithmetic::{Fraction, SLACK, Span};
use crate::search::core::chain::{Chain, Need};
use crate::search::core::grammar::{Mask, Move};
use crate::search::core::race::{Halt, Race};
use crate::search::core::simd::{Level, dispatch};
use crate::search::core::units::Unit;
use crate::search::core::window::Window;

/// A hole, as the inner loop reads it.
#[derive(Clone, Copy)]
struct Open {
    span: Span,
    /// The reciprocals.
    inverted: Span,
    /// What a side must [supply](supply).
    demand: f64,
    hole: usize,
}

/// One thread's buffers, which serve all of its units.
pub(super) struct Prober<'v> {
    level: Level,
    values: &'v Values<'v>,
    holes: Holes<'v>,
    /// The holes around the gap that are still in question.
    around: Vec<usize>,
    /// Those of them that take each family's steps with the side in hand.
    open: [Vec<Open>; 2],
    filter: Filter,
    work: Work,
}

/// What a pass over a unit knows of the race.
struct Pass<'a> {
    race: &'a Race<'a, i128>,
    unit: Unit,
    /// The latest window known, which may be narrower than the one that the holes were made for.
    window: Window<i128>,
    version: usize,
    /// How many more candidates are worth trying with stale holes: about what new ones cost.
    patience: isize,
    candidates: usize,
}

impl<'v> Prober<'v> {
    pub fn new(level: Level, values: &'v Values<'v>) -> Self {
        let (around, open, filter, work) = Default::default();
        Self {
            level,
            values,
            holes: Holes::new(values),
            around,
            open,
            filter,
            work,
        }
    }

    pub fn run(&mut self, race: &Race<i128>, unit: Unit) -> Result<(), Stop> {
        if unit.gap.count_ones() as usize > 2 * unit.tabled {
            return Ok(());
        }
        let values = self.values;
        let splits = values
            .splits(unit.gap)
            .filter(|split| split.1.count_ones() as usize <= unit.tabled);
        let mut splits = splits.skip(unit.stripe).step_by(unit.stripes).peekable();
        loop {
            let (version, window) = (race.version(), race.window(unit));
            if window.is_empty() {
                return Ok(());
            }
            let mut pass = Pass {
                race,
                unit,
                window,
                version,
                patience: 0,
                candidates: 0,
            };
            let outcome = self.gather(&mut pass).and_then(|()| {
                while let Some(&split) = splits.peek().filter(|_| !self.around.is_empty()) {
                    self.join(&mut pass, split)?;
                    splits.next();
                }
                Ok(())
            });
            self.work.candidates += pass.candidates;
            match outcome {
                Ok(()) => return Ok(()),
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Stale) => {}
            }
        }
    }

    /// Makes the holes around the gap.
    fn gather(&mut self, pass: &mut Pass) -> Result<(), Halt> {
        let (values, Unit { gap, tabled, .. }) = (self.values, pass.unit);
        let (size, mut around) = (
            gap.count_ones() as usize,
            self.holes.make(pass.unit, &pass.window)?,
        );
        self.work.holes += self.holes.all.len();
        pass.patience = 4 + self.holes.all.len() as isize / 4;
        self.around.clear();
        if size == 1 && around.next().is_some() {
            let card = values.grammar.tree(gap);
            for value in values.table(gap)? {
                pass.consider(&self.holes, 0, Some(value.exact()), || {
                    Chain::new(Need::new(card, &value.exact()))
                })?;
            }
        } else if size == tabled + 1 && around.len() > 1 << (2 * size - 1) {
            // So many holes cost more to try with each side than the gap's values do to list.
            let (filter, holes) = (&mut self.filter, &self.holes.all);
            filter.clear(most_values(gap), pass.width() / 4.0);
            values.each(
                gap,
                #[inline(always)]
                |value| filter.insert(value.quotient),
            )?;
            filter.close_ring();
            self.work.probes += most_values(gap) + around.len();
            pass.patience += most_values(gap) as isize / 16;
            self.around.extend(
                around.filter(|&hole| filter.may_hold(holes[hole].span.lo, holes[hole].span.hi)),
            );
        } else {
            self.around.extend(around);
        }
        Ok(())
    }

    /// Tries every step over one split, in every hole.
    fn join(&mut self, pass: &mut Pass, (side, other): (Mask, Mask)) -> Result<(), Halt> {
        let values = self.values;
        let (sides, height) = (values.table(side)?, values.height(other));
        let mut pairs = 0;
        for family in FAMILIES {
            pairs += self.open_for(family, side, sides, height) * sides.len();
        }
        if pairs == 0 {
            return Ok(());
        }
        let others = values.table(other)?;
        if pairs + others.len() > 1024 {
            values.watch.check()?;
        }
        if 32 * pairs < others.len() + 32 {
            self.filter.open();
        } else {
            self.filter.clear(others.len(), pass.width());
            others
                .iter()
                .for_each(|other| self.filter.insert(other.quotient));
            self.filter.close_ring();
            self.work.probes += others.len();
        }
        for family in FAMILIES {
            let (open, filter, holes) = (&self.open[family as usize], &self.filter, &self.holes);
            for y in sides.iter().filter(|y| y.may_join(family)) {
                let supplied = supply(family, y, height);
                let open = &open[..open.partition_point(|hole| hole.demand <= supplied)];
                self.work.probes += open.len() * (3 - family as usize);
                if open.len() > 1 << 12 {
                    values.watch.check()?;
                }
                let mut passed = |hole: usize, moves: &[Move]| {
                    pass.look_up(values, holes, hole, moves, (side, y), (other, others))
                };
                if !open.is_empty() {
                    dispatch!(self.level, _ => probe(family, open, y.quotient, filter, &mut passed))?;
                }
            }
        }
        Ok(())
    }

    /// Picks the holes that some of `sides` may serve, and counts them.
    fn open_for(&mut self, family: Family, side: Mask, sides: &[Value], height: f64) -> usize {
        let (open, rank) = (&mut self.open[family as usize], self.values.rank(side));
        // Sorting the holes by their demand pays only where many sides follow.
        let sorts = sides.len() > 8;
        let most = match sorts {
            true => self.values.height(side) * height,
            false => sides
                .iter()
                .filter(|y| y.may_join(family))
                .fold(0.0, |most, y| at_least(supply(family, y, height), most)),
        };
        open.clear();
        for &index in &self.around {
            let hole = &self.holes.all[index];
            let (span, demand) = (
                hole.span,
                match family {
                    Family::Products => hole.least_height(),
                    Family::Sums => at_least(hole.least_den, hole.span.lo),
                },
            );
            let kept = open.len() + usize::from(hole.takes(family, rank) & (demand <= most));
            let inverted = if family == Family::Products {
                Span {
                    lo: 1.0 / span.hi,
                    hi: 1.0 / span.lo,
                }
            } else {
                span
            };
            open.push(Open {
                span,
                inverted,
                demand: if sorts { demand } else { 0.0 },
                hole: index,
            });
            open.truncate(kept);
        }
        if sorts {
            open.sort_unstable_by_key(|hole| hole.demand.to_bits());
        }
        open.len()
    }
}

impl Drop for Prober<'_> {
    fn drop(&mut self) {
        self.values.watch.count(self.work);
    }
}

/// With another operand of at most this `height`: the most that a product can have of height, or a
/// sum of either magnitude or denominator.
#[inline(always)]
fn supply(family: Family, side: &Value, height: f64) -> f64 {
    match family {
        Family::Products => (side.num + side.den) * height,
        Family::Sums => side.den * height + side.quotient,
    }
}

/// The hot loop. Shows `passed` each hole, and the moves, by which a side of `y` may meet a value
/// of the filter. A span is wider than it need be by more than these steps can round.
#[inline(always)]
fn probe(
    family: Family,
    open: &[Open],
    y: f64,
    filter: &Filter,
    passed: &mut dyn FnMut(usize, &[Move]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let [products, sums] = &MOVES;
    if family == Family::Sums {
        let (low, high) = (y * (1.0 - SLACK), y * (1.0 + SLACK));
        for &Open {
            span: Span { lo, hi },
            hole,
            ..
        } in open
        {
            let apart = Span {
                lo: lo - high,
                hi: hi - low,
            }
            .magnitudes();
            if filter.may_hold(apart.lo, apart.hi) {
                passed(hole, &[sums[0], sums[2]])?;
            }
            if filter.may_hold(lo + low, hi + high) {
                passed(hole, &sums[1..2])?;
            }
        }
    } else if y == 0.0 {
        let mut zeros = open.iter().filter(|open| open.span.lo == 0.0);
        zeros.try_for_each(|open| passed(open.hole, &products[..1]))?;
    } else {
        let reciprocal = 1.0 / y;
        for &Open {
            span: Span { lo, hi },
            inverted,
            hole,
            ..
        } in open
        {
            if filter.may_hold(lo * reciprocal, hi * reciprocal) {
                passed(hole, &products[..1])?;
            }
            if filter.may_hold(lo * y, hi * y) {
                passed(hole, &products[1..2])?;
            }
            if filter.may_hold(inverted.lo * y, inverted.hi * y) {
                passed(hole, &products[2..])?;
            }
        }
    }
    Ok(())
}

impl Pass<'_> {
    /// The width of the window, relative to its values.
    fn width(&self) -> f64 {
        let Span { lo, hi } = self.window.span();
        (hi - at_least(lo, 0.0)) / at_least(lo, 1.0)
    }

    /// Tries the values of the other table that could complete a hole and a side.
    fn look_up(
        &mut self,
        values: &Values,
        holes: &Holes,
        hole: usize,
        moves: &[Move],
        (side, y): (Mask, &Value),
        (other, others): (Mask, &[Value]),
    ) -> Result<(), Halt> {
        for &how in moves {
            // A zero absorbs any one value.
            let (span, most) = match y.num == 0.0 && !how.op.is_additive() {
                true => (Span::EVERYTHING, 1),
                false => (
                    holes.all[hole].span.undo(how.inverse(), y.quotient),
                    usize::MAX,
                ),
            };
            for z in within(if span.hi < 0.0 { &[] } else { others }, span).take(most) {
                let (left, right) = how.order(y.exact(), z.exact());
                self.consider(holes, hole, left.apply(how.op, &right), || {
                    let need =
                        |set, value: &Value| Need::new(values.grammar.tree(set), &value.exact());
                    Chain {
                        core: need(other, z),
                        links: vec![(how, need(side, y))],
                    }
                })?;
                values.watch.check_step(self.candidates)?;
            }
        }
        self.spend()
    }

    /// Fills a hole exactly, and offers the value if it is wanted.
    fn consider(
        &mut self,
        holes: &Holes,
        hole: usize,
        gap: Option<Fraction<i128>>,
        inside: impl FnOnce() -> Chain<i128>,
    ) -> Result<(), Halt> {
        (self.candidates, self.patience) = (self.candidates + 1, self.patience - 1);
        if let Some(value) = gap
            .and_then(|gap| holes.fill(hole, gap))
            .filter(|value| *value >= 0 && self.window.contains(value))
        {
            self.window = self.race.offer(self.unit, value, || {
                let mut chain = inside();
                chain.links.extend(holes.links(hole));
                chain
            });
            if self.window.is_empty() {
                return Err(Halt::Stale);
            }
        }
        Ok(())
    }

    /// Counts one lookup against the pass's patience.
    #[inline]
    fn spend(&mut self) -> Result<(), Halt> {
        self.patience -= 1;
        if self.patience < 0 && self.race.version() != self.version {
            Err(Halt::Stale)
        } else {
            Ok(())
        }
    }
}
