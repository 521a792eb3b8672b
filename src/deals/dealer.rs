//! Deals the puzzles of a recipe that have one size.
//!
//! Deals are drawn at random, as a dealer would. When that stops turning up new puzzles, every deal
//! is swept instead, so that the last few are found and a shortage is counted exactly. Threads only
//! judge deals; one thread draws and accepts them, in order.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use itertools::{Itertools, izip};

use super::hands::{Cards, Hands, to_hand};
use super::targets::Targets;
use super::{Deals, PuzzleSet, Recipe};
use crate::dice::Dice;
use crate::run::{Lease, Watch};
use crate::search::{self, Query};
use crate::solver::Prover;
use crate::{Answer, Error, Intermediates, Puzzle, Rules};

/// A hand, then its target.
type Deal = Cards;
/// `None` for a deal that is not wanted; else its puzzle and answer, or why it could not be judged.
type Judged = Option<Box<Result<(Puzzle, Answer), Error>>>;

fn to_puzzle(deal: &Deal) -> Result<Puzzle, Error> {
    let (cards, target) = deal.split_at(deal.len() - 1);
    Puzzle::new(to_hand(cards)?, target[0])
}

pub(super) struct Dealer<'a> {
    recipe: &'a Recipe,
    size: usize,
    seed: u64,
    hands: Hands,
    targets: Targets,
    /// How many deals there are.
    pub space: f64,
    /// How many deals in a row may miss before drawing gives up: some seconds' worth.
    patience: usize,
    watch: &'a Watch<'a>,
    memory: Lease<'a>,

    exact: Prover,
    in_whole_steps: Prover,
    /// The scores that the recipe's filters on difficulty allow at this size.
    scores: Option<RangeInclusive<f64>>,
    wants_witness: bool,
    /// Whether a deal that is passed over is proven to be unwanted.
    misses_nothing: bool,

    dice: Dice,
    taken: PuzzleSet,
    /// The deals that were judged ahead: for each, its puzzle if that is wanted.
    ahead: VecDeque<Judged>,
    drawn: usize,
    /// The deals since the last new puzzle.
    misses: usize,
    /// After the sweep, the deals that are still to come.
    swept: Option<std::vec::IntoIter<Deal>>,
}

impl<'a> Dealer<'a> {
    pub fn new(
        rules: &Rules,
        recipe: &'a Recipe,
        size: usize,
        wants_witness: bool,
        watch: &'a Watch<'a>,
    ) -> Result<Self, Error> {
        // Each size has its own throws, or its first hand would hold a smaller size's.
        let seed = recipe.seed ^ ((size - recipe.deals.sizes.start()) as u64) << 56;
        let in_whole_steps = Rules { intermediates: Intermediates::Integers, ..rules.clone() };
        let hands = Hands::new(&Deals { sizes: size..=size, ..recipe.deals.clone() }, rules)?;
        let targets = Targets::of(&recipe.deals);
        let by_size = [20_000_000, 1_000_000, 200_000, 20_000, 2_000];
        let patience = by_size.get(size.saturating_sub(4)).unwrap_or(&0);
        Ok(Self {
            recipe,
            size,
            seed,
            space: hands.count * targets.count(),
            patience: (patience / if recipe.is_choosy() { 10 } else { 1 }).max(200),
            hands,
            targets,
            watch,
            memory: watch.lease(),
            exact: Prover::exact(rules)?,
            in_whole_steps: Prover::exact(&in_whole_steps)?,
            scores: recipe.scores(rules, size, watch)?,
            wants_witness,
            misses_nothing: recipe.unsolvable || search::is_quick_to_exhaust(rules, size),
            dice: Dice::new(seed),
            taken: PuzzleSet::new(rules),
            ahead: VecDeque::new(),
            drawn: 0,
            misses: 0,
            swept: None,
        })
    }

    /// A puzzle that has not come up yet, while any can be found. `wanted` says how many more will be
    /// asked for, and changes only how far ahead it works.
    pub fn next(&mut self, wanted: usize) -> Result<Option<(Puzzle, Answer)>, Error> {
        loop {
            let is_stuck = self.misses >= self.patience;
            if self.swept.is_none() {
                if self.drawn as f64 >= self.space || (is_stuck && self.can_sweep()) {
                    self.sweep()?;
                } else if is_stuck {
                    return Ok(None);
                }
            }
            if self.ahead.is_empty() {
                self.judge_ahead(wanted.max(self.misses).min(self.block_size()));
            }
            let Some(judged) = self.ahead.pop_front() else {
                return Ok(None);
            };
            (self.drawn, self.misses) = (self.drawn + 1, self.misses + 1);
            if let Some((puzzle, answer)) = judged.map(|found| *found).transpose()?
                && self.take(&puzzle)?
            {
                self.misses = 0;
                return Ok(Some((puzzle, answer)));
            }
        }
    }

    /// Why more puzzles may exist, now that it has run out.
    pub fn doubt(&self) -> Option<&'static str> {
        match self.swept {
            None => Some("there are too many deals to try them all"),
            Some(_) if self.misses_nothing => None,
            Some(_) => Some("hands this large are not searched to the end"),
        }
    }

    pub fn can_sweep(&self) -> bool {
        self.space <= 10.0 * self.patience as f64
    }

    /// The most deals to judge at once.
    fn block_size(&self) -> usize {
        (self.patience / 500).clamp(8, 32_768)
    }

    /// Returns whether the puzzle is new.
    fn take(&mut self, puzzle: &Puzzle) -> Result<bool, Error> {
        self.memory.resize(self.taken.bytes())?;
        Ok(!self.recipe.exclude.contains(puzzle) && self.taken.insert(puzzle))
    }

    fn judge_ahead(&mut self, count: usize) {
        let (dice, size) = (&mut self.dice, self.size);
        let deals: Vec<Deal> = match &mut self.swept {
            None => {
                let draw = |_| {
                    let mut deal = self.hands.deal(dice);
                    deal.push(self.targets.draw(dice));
                    deal
                };
                (0..count).map(draw).collect()
            }
            Some(swept) => {
                let shuffled = if self.hands.ordered { 0 } else { size };
                let shuffle = |mut deal: Deal| {
                    dice.shuffle(&mut deal[..size], shuffled);
                    deal
                };
                swept.take(count).map(shuffle).collect()
            }
        };
        self.ahead = self.judge(&deals).into();
    }

    /// For each deal, its puzzle if the recipe wants it.
    fn judge(&self, deals: &[Deal]) -> Vec<Judged> {
        let tasks = deals.chunks(if self.size <= 4 { 512 } else { 1 }).collect_vec();
        let judged = self.watch.map(&tasks, |deals| {
            self.sift(deals).unwrap_or_else(|error| vec![Some(Err(error).into())])
        });
        judged.into_iter().flatten().collect()
    }

    /// Judges the deals that one thread takes.
    fn sift(&self, deals: &[Deal]) -> Result<Vec<Judged>, Error> {
        self.watch.check()?;
        let puzzles: Vec<Puzzle> = deals.iter().map(to_puzzle).try_collect()?;
        let search = |query: &Query| match self.misses_nothing {
            true => search::solve(query, self.watch),
            false => search::try_exact(query, self.watch),
        };
        // Most small deals miss, and the lanes can tell that faster than they can look for a witness.
        let looks_twice = self.wants_witness && puzzles.len() > 1 && !self.recipe.unsolvable;
        let answers = self.exact.answers(&puzzles, self.wants_witness && !looks_twice, search);
        let judge = |(puzzle, answer): (&Puzzle, Result<Answer, Error>)| {
            let answer = answer?.proven()?;
            let is_wanted = match answer {
                Answer::None => self.recipe.unsolvable,
                _ => !self.recipe.unsolvable && self.passes_filters(puzzle)?,
            };
            Ok(is_wanted.then(|| (puzzle.clone(), answer)))
        };
        let mut judged: Vec<Judged> =
            puzzles.iter().zip(answers).map(|deal| judge(deal).transpose().map(Box::new)).collect();
        if looks_twice {
            let found = judged.iter().flatten().flat_map(|found| found.iter());
            let wanted = found.map(|(puzzle, _)| puzzle.clone()).collect_vec();
            let places = judged.iter_mut().flatten().filter(|found| found.is_ok());
            let answers = self.exact.answers(&wanted, true, search);
            for (place, puzzle, answer) in izip!(places, &wanted, answers) {
                **place = answer.and_then(Answer::proven).map(|answer| (puzzle.clone(), answer));
            }
        }
        Ok(judged)
    }

    fn passes_filters(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        let Self { recipe, exact, watch, .. } = self;
        if recipe.needs_fractions && self.in_whole_steps.value(puzzle, watch)?.is_some() {
            return Ok(false);
        }
        let (cards, target) = (puzzle.cards(), puzzle.target());
        if let Some(range) = &self.scores
            && !search::difficulty(&exact.rules, cards, target, watch)?
                .is_some_and(|score| range.contains(&score))
        {
            return Ok(false);
        }
        let Some(distinct) = recipe.unique else { return Ok(true) };
        Ok(search::solutions(&exact.rules, cards, target, distinct, watch)?.len() == 1)
    }

    /// Finds every puzzle that is left, and puts them in random order.
    fn sweep(&mut self) -> Result<(), Error> {
        let deals = self.hands.all().flat_map(|cards| {
            self.targets.all().map(move |target| cards.iter().copied().chain([target]).collect())
        });
        let is_taken =
            |puzzle: Puzzle| self.taken.contains(&puzzle) || self.recipe.exclude.contains(&puzzle);
        let deals = deals.filter(|deal: &Deal| !to_puzzle(deal).is_ok_and(is_taken));
        let (mut left, memory) = (Vec::new(), self.watch.lease());
        for block in &deals.chunks(self.block_size()) {
            let block = block.collect_vec();
            let deal_bytes = size_of::<Deal>() + size_of_val(&block[0][..]);
            memory.reserve(&mut left, block.len(), deal_bytes)?;
            for (found, deal) in self.judge(&block).into_iter().zip(block) {
                left.extend(found.map(|found| found.and(Ok(deal))).transpose()?);
            }
        }

        let count = left.len();
        self.dice = Dice::new(!self.seed);
        self.dice.shuffle(&mut left, count);
        self.ahead.clear();
        self.swept = Some(left.into_iter());
        Ok(())
    }
}
