//! One unit of the flat meet: fills the gap of its holes with every step between two tables.

use std::ops::Range;

use super::holes::Holes;
use super::join::Joiner;
use super::kernels::insert_steps;
use super::pass::Pass;
use super::values::{Split, Values, most_values};
use crate::Stop;
use crate::run::Work;
use crate::search::core::arithmetic::SLACK;
use crate::search::core::chain::{Chain, Subgoal};
use crate::search::core::family::Family;
use crate::search::core::filter::{Filter, Ring};
use crate::search::core::race::{Halt, Race};
use crate::search::core::simd::dispatch;
use crate::search::core::units::Unit;

/// One thread's buffers, which serve all of its units.
pub(super) struct Prober<'v> {
    values: &'v Values<'v>,
    holes: Holes<'v>,
    /// The splits of the gap that are left to try, by the rank of the other operand.
    splits: Vec<Split>,
    sieve: Filter,
    joiner: Joiner<'v>,
    work: Work,
}

impl<'v> Prober<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        let (splits, sieve, work) = Default::default();
        Self {
            values,
            holes: Holes::new(values),
            joiner: Joiner::new(values),
            splits,
            sieve,
            work,
        }
    }

    pub fn run(&mut self, race: &Race<i128>, unit: Unit) -> Result<(), Stop> {
        let (values, size) = (self.values, unit.gap.count_ones() as usize);
        if size > 2 * unit.tabled {
            return Ok(());
        }
        let tabled = values
            .splits(unit.gap)
            .filter(|split| split.1.count_ones() as usize <= unit.tabled);
        self.splits.clear();
        self.splits
            .extend(tabled.skip(unit.stripe).step_by(unit.stripes));
        self.splits
            .sort_unstable_by_key(|&(_, other)| values.rank(other));
        while let Some(mut pass) = Pass::start(values, race, unit) {
            let outcome = self.pass(&mut pass);
            self.work.candidates += pass.candidates;
            match outcome {
                Ok(()) => break,
                Err(Halt::Stopped(stop)) => return Err(stop),
                Err(Halt::Stale) => {}
            }
        }
        Ok(())
    }

    fn pass(&mut self, pass: &mut Pass) -> Result<(), Halt> {
        let (values, gap) = (self.values, pass.unit.gap);
        let mut around = self.holes.make(pass.unit, &pass.window)?;
        self.work.holes += around.end;
        pass.patience = 4 + around.end as isize / 8;
        if gap.is_power_of_two() && !around.is_empty() {
            let card = values.table(gap)?.values[0].exact();
            let chain = || Chain::new(Subgoal::new(values.grammar.tree(gap), &card));
            pass.consider((&self.holes, 0), Some(card.clone()), chain)?;
        }
        let mut is_sifted = false;
        self.joiner.forget();
        while let Some(&split) = self.splits.last().filter(|_| !around.is_empty()) {
            // From here on, the gap's values cost less to list than the holes do to try with each side.
            if !is_sifted && most_values(split.1) < 2 * around.len() {
                (around, is_sifted) = (self.sift(pass, around)?, true);
                self.joiner.forget();
                continue;
            }
            self.joiner
                .join(pass, &self.splits, &self.holes, around.clone())?;
            self.splits.pop();
        }
        Ok(())
    }

    /// Keeps only the holes that a step over one of the remaining splits may fill.
    fn sift(&mut self, pass: &mut Pass, around: Range<usize>) -> Result<Range<usize>, Stop> {
        let (values, mut count) = (self.values, 0);
        for &(side, other) in &self.splits {
            let (sides, others) = (values.table(side)?, values.table(other)?);
            count += (2 * sides.values.len() + 3) * others.values.len();
        }
        let doublings = (32.0 * count as f64 * self.holes.width) as u32;
        let ring = Ring::new(48 * count, doublings.clamp(Ring::FINE, Ring::COARSE));
        let splits = &self.splits;
        dispatch!(values.level, _ => {
            let mut insert = self.sieve.refill(ring);
            for &(side, other) in splits {
                let (sides, others) = (values.table(side)?, &values.table(other)?.values);
                insert_steps(Family::Products, sides.sides(Family::Products), others, &mut insert);
                insert_steps(Family::Sums, sides.sides(Family::Sums), others, &mut insert);
                if count > 1 << 14 {
                    values.watch.check()?;
                }
            }
            Ok::<_, Stop>(())
        })?;
        self.work.probes += count + around.len();
        pass.patience += count as isize / 32;
        let sieve = self.sieve.view();
        Ok(self.holes.retain(around, |span| {
            sieve.may_hold(span.lo * (1.0 - SLACK), span.hi * (1.0 + SLACK))
        }))
    }
}

impl Drop for Prober<'_> {
    fn drop(&mut self) {
        self.work.probes += self.joiner.probes;
        self.values.watch.count(self.work);
    }
}
