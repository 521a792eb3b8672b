//! One unit of the flat meet: fills the gap of its holes with every step between two tables.

use super::confirm::Confirmer;
use super::holes::Holes;
use super::join::Joiner;
use super::sieve::Sieve;
use super::signed::Signed;
use super::values::{Split, Values, most_values};

use crate::run::Work;
use crate::search::core::{Chain, Flow, Pass, Subgoal, count};

/// One thread's buffers, which serve all of its units.
pub(super) struct Prober<'v> {
    values: &'v Values<'v>,
    holes: Holes<'v>,
    /// The splits of the gap that are left to try, by the rank of the other operand.
    splits: Vec<Split>,
    stale_turn: Option<u64>,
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
            stale_turn: None,
            sieve: Sieve::new(values),
            work,
        }
    }

    pub fn run(&mut self, pass: Pass<i128>) -> Flow {
        let (values, unit) = (self.values, pass.unit);
        if count(unit.gap) > 2 * unit.tabled {
            return Ok(());
        }
        // A pass that follows a stale one goes on with the splits that are left.
        if self.stale_turn != Some(unit.turn) {
            let tabled = values.splits(unit.gap).filter(|split| count(split.1) <= unit.tabled);
            self.splits.clear();
            self.splits.extend(tabled.skip(unit.stripe).step_by(unit.stripes));
            self.splits.sort_unstable_by_key(|&(_, other)| values.rank(other));
        }
        let mut confirmer = Confirmer::new(values, pass);
        let outcome = self.fill_gap(&mut confirmer);
        self.work.candidates += confirmer.candidates;
        self.stale_turn = outcome.is_err().then_some(unit.turn);
        outcome
    }

    fn fill_gap(&mut self, confirmer: &mut Confirmer) -> Flow {
        let (values, gap) = (self.values, confirmer.pass.unit.gap);
        let mut around = self.holes.make(confirmer.pass.unit, &confirmer.pass.window)?;
        confirmer.pass.patience = 4 + around.len() as isize / 4;
        if gap.is_power_of_two() && !around.is_empty() {
            let card = values.table(gap)?.values[0];
            let chain =
                || Chain::new(Subgoal::of_fraction(values.grammar.tree(gap), &card.exact()));
            confirmer.consider((&self.holes, 0), Some(Signed::from(&card)), chain)?;
        }
        let mut is_sifted = false;
        self.joiner.forget();
        while let Some(&split) = self.splits.last().filter(|_| !around.is_empty()) {
            if !is_sifted && most_values(split.1) < 2 * around.len() {
                let unsifted = around.len();
                around = self.sieve.sift(&self.splits, &mut self.holes, around)?;
                is_sifted = true;
                self.work.probes += self.sieve.listed + unsifted;
                confirmer.pass.patience += self.sieve.listed as isize / 32;
                self.joiner.forget();
                continue;
            }
            self.joiner.join(confirmer, &self.splits, &self.holes, around.clone())?;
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
