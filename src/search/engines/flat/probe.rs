//! One unit of the flat meet: fills the gap of its holes with every step between two tables.

use super::holes::Holes;
use super::join::Join;
use super::sieve::Sieve;
use super::signed::Signed;
use super::values::{Split, Values};
use crate::search::core::{Chain, Flow, Pass, Subgoal, count};

/// For the size of a split's other operand, the holes from which the sieve is quicker than a join.
const SIFTED_FROM: [usize; 6] = [0, 1, 3, 24, 160, 2000];

/// From this many cards, a join tries only the strong sides, and a hole for a single integer leaves
/// few of those. The sieve lists them all, so it needs this many times the holes to be quicker.
const STRONG_JOINS_FROM: usize = 10;
const STRONG_JOINS_GAIN: usize = 16;

/// One thread's buffers, which serve all of its units.
pub(super) struct Prober<'v> {
    values: &'v Values<'v>,
    holes: Holes<'v>,
    /// The splits of the gap that are left to try, by the rank of the other operand.
    splits: Vec<Split>,
    stale_turn: Option<u64>,
    sieve: Sieve<'v>,
}

impl<'v> Prober<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        Self {
            values,
            holes: Holes::new(values),
            splits: Vec::new(),
            stale_turn: None,
            sieve: Sieve::new(values),
        }
    }

    pub fn run(&mut self, mut pass: Pass<i128>) -> Flow {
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
        let outcome = self.fill_gap(&mut pass);
        self.stale_turn = outcome.is_err().then_some(unit.turn);
        outcome
    }

    fn fill_gap(&mut self, pass: &mut Pass<i128>) -> Flow {
        let Self { values, holes, splits, sieve, .. } = self;
        let gap = pass.unit.gap;
        let mut around = holes.make(pass.unit, &pass.window)?;
        pass.patience = 4 + around.len() as isize / 4;
        if gap.is_power_of_two() && !around.is_empty() {
            let card = values.table(gap)?.values[0];
            let chain =
                || Chain::new(Subgoal::of_fraction(values.grammar.tree(gap), &card.exact()));
            holes.offer(0, Some(Signed::from(&card)), pass, chain)?;
        }
        let are_joins_cheap = holes.are_single && pass.unit.root.size() >= STRONG_JOINS_FROM;
        let gain = if are_joins_cheap { STRONG_JOINS_GAIN } else { 1 };
        let mut is_sifted = false;
        while let Some(&split) = splits.last().filter(|_| !around.is_empty()) {
            if !is_sifted && around.len() >= gain * SIFTED_FROM[count(split.1)] {
                around = sieve.sift(splits, holes, around)?;
                is_sifted = true;
                pass.patience += sieve.listed as isize / 32;
                continue;
            }
            let (sides, others) = (values.table(split.0)?, values.table(split.1)?);
            Join { values, holes, split, sides, others, pass }.run(around.clone())?;
            splits.pop();
        }
        Ok(())
    }
}
