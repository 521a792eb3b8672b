//! One unit of the flat meet: fills the gap of its holes with every step between two tables.

use super::holes::Holes;
use super::join::Joiner;
use super::pass::Pass;
use super::sieve::Sieve;
use super::values::{Split, Values, most_values};
use crate::Stop;
use crate::run::Work;
use crate::search::core::race::{Halt, Lap, Race};
use crate::search::core::subgoal::{Chain, Subgoal};
use crate::search::core::units::Unit;

/// One thread's buffers, which serve all of its units.
pub(super) struct Prober<'v> {
    values: &'v Values<'v>,
    holes: Holes<'v>,
    /// The splits of the gap that are left to try, by the rank of the other operand.
    splits: Vec<Split>,
    sieve: Sieve<'v>,
    joiner: Joiner<'v>,
    work: Work,
}

impl<'v> Prober<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        let (splits, work) = Default::default();
        Self {
            values,
            holes: Holes::new(values),
            joiner: Joiner::new(values),
            splits,
            sieve: Sieve::new(values),
            work,
        }
    }

    pub fn run(&mut self, race: &Race<i128>, unit: Unit) -> Result<(), Stop> {
        let (values, size) = (self.values, unit.gap.count_ones() as usize);
        if size > 2 * unit.tabled {
            return Ok(());
        }
        let tabled =
            values.splits(unit.gap).filter(|split| split.1.count_ones() as usize <= unit.tabled);
        self.splits.clear();
        self.splits.extend(tabled.skip(unit.stripe).step_by(unit.stripes));
        self.splits.sort_unstable_by_key(|&(_, other)| values.rank(other));
        while let Some(lap) = Lap::start(race, unit) {
            let mut pass = Pass::new(values, lap);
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
        let (values, gap) = (self.values, pass.lap.unit.gap);
        let mut around = self.holes.make(pass.lap.unit, &pass.lap.window)?;
        pass.lap.patience = 4 + around.len() as isize / 4;
        if gap.is_power_of_two() && !around.is_empty() {
            let card = values.table(gap)?.values[0].exact();
            let chain = || Chain::new(Subgoal::of_fraction(values.grammar.tree(gap), &card));
            pass.consider((&self.holes, 0), Some(card.clone()), chain)?;
        }
        let mut is_sifted = false;
        self.joiner.forget();
        while let Some(&split) = self.splits.last().filter(|_| !around.is_empty()) {
            if !is_sifted && most_values(split.1) < 2 * around.len() {
                let unsifted = around.len();
                around = self.sieve.sift(&self.splits, &mut self.holes, around)?;
                is_sifted = true;
                self.work.probes += self.sieve.listed + unsifted;
                pass.lap.patience += self.sieve.listed as isize / 32;
                self.joiner.forget();
                continue;
            }
            self.joiner.join(pass, &self.splits, &self.holes, around.clone())?;
            self.splits.pop();
        }
        Ok(())
    }
}

impl Drop for Prober<'_> {
    fn drop(&mut self) {
        self.work.probes += self.joiner.probes;
        self.work.holes += self.holes.made;
        self.values.watch.count(self.work);
    }
}
