//! Counts the deals of a game that can be solved.

use std::ops::{ControlFlow, RangeInclusive};

use super::Deals;
use super::hands::{Cards, Hands, to_hand};
use super::targets::Targets;
use crate::run::Watch;
use crate::search::{Reach, SubsetTables};
use crate::solver::{Prover, doubt};
use crate::{Answer, Doubt, Error, Hand, Puzzle, Rules, Solver, search};

/// How many deals hit their target exactly. See [`Solver::census`](crate::Solver::census).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The different hands.
    pub hands: u64,
    /// The pairs of a hand and a target.
    pub puzzles: u64,
    /// The pairs where the hand can hit the target.
    pub solvable: u64,
    /// The hands that can hit every target.
    pub perfect: u64,
    /// The targets.
    pub targets: RangeInclusive<i64>,
    /// For [each target](Deals::each_target), from the lowest: the hands that can hit it.
    pub by_target: Vec<u64>,
    /// Whether every hand was counted: false if the caller ended the census early.
    pub is_complete: bool,
    /// The limits of the search past which some hand might hit a target that it missed.
    pub doubt: Doubt,
}

const MOST_TARGETS: f64 = 1e7;
/// Hands come in order, so shared tables fall out of use; past this size they start afresh.
const MOST_SHARED_BYTES: usize = 256 << 20;

impl Solver {
    /// Counts the deals that can hit their target exactly. `each_hand` sees every hand in order,
    /// with the number of targets that it hits, and may end the census early.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use numgame::{Game, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let census = solver.census(&Game::TwentyFour.deals(), |_, _| ControlFlow::Continue(()))?;
    /// assert_eq!((census.hands, census.solvable), (1820, 1362));
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn census(
        &self,
        deals: &Deals,
        each_hand: impl FnMut(&Hand, u64) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        census(self.rules(), deals, &self.watch(), each_hand)
    }
}

pub(super) fn census(
    rules: &Rules,
    deals: &Deals,
    watch: &Watch,
    mut each_hand: impl FnMut(&Hand, u64) -> ControlFlow<()>,
) -> Result<Census, Error> {
    let hands = Hands::new(deals, rules)?;
    let (ranges, size) = (Targets::of(deals), *deals.sizes.end());
    if ranges.count() > MOST_TARGETS {
        return Err(Error::Rules(format!(
            "a census takes at most {MOST_TARGETS} targets; narrow the range"
        )));
    }
    let (targets, total) = (ranges.count() as usize, hands.count);
    let prover = Prover::exact(rules)?;
    // One search for each target is faster than a table of them all, while they are few.
    let one_by_one = targets <= if size <= 4 { 32 } else { 8 };
    let share =
        || SubsetTables::for_census(rules, size, &hands.range, watch).filter(|_| !one_by_one);
    let mut shared = share();

    let block_size = ((1 << 20) / targets).clamp(2, if size <= 4 { 4096 } else { 256 });
    let mut memory = watch.lease();
    memory.resize(targets * (size_of::<u64>() + block_size))?;
    let mut census = Census {
        hands: 0,
        puzzles: 0,
        solvable: 0,
        perfect: 0,
        targets: deals.targets.clone(),
        by_target: vec![0; targets],
        is_complete: false,
        doubt: Doubt::default(),
    };
    let mut all = hands.all().peekable();
    while all.peek().is_some() {
        watch.report(|progress| progress.done = census.hands as f64 / total);
        let block: Vec<Cards> = all.by_ref().take(block_size).collect();
        let tasks: Vec<&[Cards]> =
            block.chunks(if one_by_one && size <= 4 { 64 } else { 1 }).collect();
        let hits = watch.map(&tasks, |hands| {
            watch.check()?;
            if one_by_one {
                return solve_each(&prover, hands, &ranges, watch);
            }
            let mut hits = Vec::with_capacity(targets);
            for range in &ranges.0 {
                hits.extend(match &shared {
                    Some(shared) => shared.hits(&hands[0], range)?,
                    None => reach(rules, &hands[0], range, watch)?,
                });
            }
            Ok(hits)
        });
        for (hands, hits) in tasks.iter().zip(hits) {
            for (cards, hits) in hands.iter().zip(hits?.chunks(targets)) {
                let hand = to_hand(cards)?;
                let missed =
                    ranges.all().zip(hits).filter_map(|(target, hit)| (!hit).then_some(target));
                census.doubt =
                    doubt::with_misses(census.doubt, rules, hand.numbers(), missed, watch);
                if each_hand(&hand, census.count(hits)).is_break() {
                    return Ok(census);
                }
            }
        }
        if shared
            .as_ref()
            .is_some_and(|shared| shared.memory.bytes() > MOST_SHARED_BYTES.min(watch.memory() / 2))
        {
            shared = share();
        }
    }
    census.is_complete = true;
    Ok(census)
}

impl Census {
    /// Adds one hand, and returns how many targets it hits.
    fn count(&mut self, hits: &[bool]) -> u64 {
        self.by_target.iter_mut().zip(hits).for_each(|(count, &hit)| *count += u64::from(hit));
        let solvable = hits.iter().copied().map(u64::from).sum();
        self.hands += 1;
        self.puzzles += hits.len() as u64;
        self.solvable += solvable;
        self.perfect += u64::from(solvable == hits.len() as u64);
        solvable
    }
}

fn solve_each(
    prover: &Prover,
    hands: &[Cards],
    targets: &Targets,
    watch: &Watch,
) -> Result<Vec<bool>, Error> {
    let puzzles = hands
        .iter()
        .flat_map(|cards| targets.all().map(|target| Puzzle::new(to_hand(cards)?, target)));
    let puzzles = puzzles.collect::<Result<Vec<_>, _>>()?;
    let hit = |answer: Result<Answer, Error>| Ok(answer?.proven()?.value().is_some());
    prover.answers(&puzzles, false, |query| search::solve(query, watch)).map(hit).collect()
}

fn reach(
    rules: &Rules,
    cards: &[i64],
    targets: &RangeInclusive<i64>,
    watch: &Watch,
) -> Result<Vec<bool>, Error> {
    let hand = to_hand(cards)?;
    let reach =
        Reach { rules, cards: hand.numbers(), range: Some(targets.clone()), wants_witness: false };
    let mut reached = Vec::new();
    reach.list(&mut reached, watch).and(watch.check())?;
    let mut reached = reached.iter().peekable();
    Ok(targets
        .clone()
        .map(|target| reached.next_if(|found| found.0.is(target)).is_some())
        .collect())
}
