//! Draws a puzzle set.
//!
//! Deals are drawn at random, as a dealer would. When that stops turning up new puzzles, every deal
//! is swept instead, so that the last few are found and a shortage is counted exactly. Threads only
//! judge deals; one thread draws and accepts them, in order.

use std::ops::ControlFlow;

use super::hands::{Cards, Hands, to_hand};
use super::sieve::{Sieve, Sifted};
use super::{PuzzleSet, Recipe, census};
use crate::dice::Dice;
use crate::run::{Lease, Watch};
use crate::{Answer, Error, Puzzle, Rules};

/// A hand, then its target.
type Deal = Cards;

pub(crate) fn generate(
    rules: &Rules,
    recipe: &Recipe,
    wants_witness: bool,
    watch: &Watch,
    mut each_puzzle: impl FnMut(&Puzzle, &Answer) -> ControlFlow<()>,
) -> Result<(), Error> {
    let hands = Hands::new(&recipe.deals, rules)?;
    let mut generator = Generator {
        recipe,
        sieve: Sieve::new(rules, recipe, wants_witness, watch)?,
        space: hands.count() * recipe.deals.target_count(),
        hands: &hands,
        watch,
        taken: PuzzleSet::new(rules),
        memory: watch.lease(),
        made: 0,
        each_puzzle: &mut each_puzzle,
    };
    generator.refuse_too_many(rules)?;
    for puzzle in &recipe.exclude {
        generator.take(puzzle)?;
    }
    if generator.draw()?.is_continue() { generator.sweep() } else { Ok(()) }
}

fn to_puzzle(deal: &Deal) -> Result<Puzzle, Error> {
    let (cards, target) = deal.split_at(deal.len() - 1);
    Puzzle::new(to_hand(cards)?, target[0])
}

struct Generator<'a> {
    recipe: &'a Recipe,
    sieve: Sieve<'a>,
    hands: &'a Hands,
    /// How many deals there are.
    space: f64,
    watch: &'a Watch<'a>,
    /// The deals that were accepted, or are listed in the recipe.
    taken: PuzzleSet,
    memory: Lease<'a>,
    made: usize,
    each_puzzle: &'a mut dyn FnMut(&Puzzle, &Answer) -> ControlFlow<()>,
}

impl Generator<'_> {
    /// How many deals in a row may miss before drawing gives up: some seconds' worth.
    fn patience(&self) -> f64 {
        let by_size = [2e7, 1e6, 2e5, 2e4, 2e3, 200.0];
        let patience = *by_size.get(self.recipe.deals.size.saturating_sub(4)).unwrap_or(&200.0);
        if self.recipe.is_choosy() { f64::max(patience / 10.0, 200.0) } else { patience }
    }

    /// Fails at once, where that is cheaper than finding out on the way.
    fn refuse_too_many(&self, rules: &Rules) -> Result<(), Error> {
        let Recipe { deals, count, .. } = self.recipe;
        let is_plain = !self.recipe.is_choosy() && !self.recipe.excludes_any();
        if is_plain
            && *count as f64 > self.space / 2.0
            && self.space < 5e7
            && deals.target_count() < 1e6
            && deals.size <= 6
        {
            let census = census(rules, deals, self.watch, |_, _| ControlFlow::Continue(()))?;
            let exist = if self.recipe.unsolvable {
                census.puzzles - census.solvable
            } else {
                census.solvable
            };
            return if exist < *count as u64 { Err(self.too_few(exist)) } else { Ok(()) };
        }
        if *count as f64 > self.space && self.space > 10.0 * self.patience() {
            return Err(Error::TooFew(format!(
                "{count} puzzles were asked for, but there are only {} deals",
                self.space
            )));
        }
        Ok(())
    }

    fn too_few(&self, exist: u64) -> Error {
        let (count, verb) = (self.recipe.count, if exist == 1 { "exists" } else { "exist" });
        let others = if self.recipe.excludes_any() { " besides those excluded" } else { "" };
        Error::TooFew(format!(
            "only {exist} of the {count} puzzles asked for {verb}{others}; ask for fewer, or widen the deal"
        ))
    }

    /// Returns whether the puzzle is new.
    fn take(&mut self, puzzle: &Puzzle) -> Result<bool, Error> {
        let excluded = &self.recipe.exclude_set;
        self.memory.resize(self.taken.bytes() + excluded.bytes())?;
        Ok(!excluded.contains(puzzle) && self.taken.insert(puzzle))
    }

    /// The deals that the recipe wants, in order.
    fn judge(&self, deals: &[Deal]) -> impl Iterator<Item = Sifted> + use<> {
        let per_task = if self.recipe.deals.size <= 4 { 512 } else { 1 };
        let tasks: Vec<&[Deal]> = deals.chunks(per_task).collect();
        let (sieve, watch) = (&self.sieve, self.watch);
        let sift = |deals: &[Deal]| {
            watch.check()?;
            let mut puzzles = Vec::with_capacity(deals.len());
            for deal in deals {
                puzzles.push(to_puzzle(deal)?);
            }
            Ok(sieve.sift(&puzzles))
        };
        let judged =
            watch.map(&tasks, |deals| sift(deals).unwrap_or_else(|error| vec![(0, Err(error))]));
        judged.into_iter().enumerate().flat_map(move |(task, sifted)| {
            sifted.into_iter().map(move |(place, found)| (task * per_task + place, found))
        })
    }

    /// The most deals to judge at once.
    fn block_size(&self) -> usize {
        (self.patience() as usize / 500).clamp(8, 32_768)
    }

    /// Breaks once no more puzzles are wanted.
    fn accept(&mut self, puzzle: &Puzzle, answer: &Answer) -> ControlFlow<()> {
        self.made += 1;
        (self.each_puzzle)(puzzle, answer)?;
        if self.made < self.recipe.count {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Draws until it has enough, or, with `Continue`, until a sweep is the better way on.
    fn draw(&mut self) -> Result<ControlFlow<()>, Error> {
        let (mut dice, mut drawn, mut misses) = (Dice::new(self.recipe.seed), 0u64, 0);
        while self.made < self.recipe.count {
            self.watch
                .report(|progress| progress.done = self.made as f64 / self.recipe.count as f64);
            let mut deal = |_| {
                let mut deal = self.hands.deal(&mut dice);
                deal.push(dice.within(&self.recipe.deals.targets));
                deal
            };
            let wanted = (self.recipe.count - self.made).max(misses);
            let deals: Vec<Deal> = (0..wanted.min(self.block_size())).map(&mut deal).collect();
            let mut judged = self.judge(&deals).peekable();
            for place in 0..deals.len() {
                (drawn, misses) = (drawn + 1, misses + 1);
                let found = judged.next_if(|sifted| sifted.0 == place);
                if let Some((puzzle, answer)) = found.map(|sifted| sifted.1).transpose()?
                    && self.take(&puzzle)?
                {
                    misses = 0;
                    if self.accept(&puzzle, &answer).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                let is_stuck = misses as f64 >= self.patience();
                if drawn as f64 >= self.space || (is_stuck && self.space <= 10.0 * self.patience())
                {
                    return Ok(ControlFlow::Continue(()));
                }
                if is_stuck {
                    return Err(Error::TooFew(format!(
                        "found {} of the {} puzzles asked for, then none in {misses} deals, and there are too many \
                         deals to try them all; loosen the filters, or change the ranges",
                        self.made, self.recipe.count
                    )));
                }
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// Finds every puzzle that is left, and takes them in random order.
    fn sweep(&mut self) -> Result<(), Error> {
        let (hands, targets) = (self.hands, &self.recipe.deals.targets);
        let deals = hands.all().flat_map(|cards| {
            targets.clone().map(move |target| cards.iter().copied().chain([target]).collect())
        });
        let is_taken = |puzzle: Puzzle| {
            self.taken.contains(&puzzle) || self.recipe.exclude_set.contains(&puzzle)
        };
        let mut deals = deals.filter(|deal: &Deal| !to_puzzle(deal).is_ok_and(is_taken)).peekable();
        let (mut left, memory) = (Vec::new(), self.watch.lease());
        while deals.peek().is_some() {
            let block: Vec<Deal> = deals.by_ref().take(self.block_size()).collect();
            memory.reserve(
                &mut left,
                block.len(),
                size_of::<Deal>() + size_of_val(&block[0][..]),
            )?;
            for (place, found) in self.judge(&block) {
                left.push(found.map(|_| block[place].clone())?);
            }
        }
        drop(deals);
        let (mut dice, count) = (Dice::new(!self.recipe.seed), left.len());
        dice.shuffle(&mut left, count);
        for block in left.chunks_mut(self.block_size()) {
            for deal in block.iter_mut().filter(|_| !hands.ordered) {
                let size = deal.len() - 1;
                dice.shuffle(&mut deal[..size], size);
            }
            for (_, found) in self.judge(block) {
                let (puzzle, answer) = found?;
                if self.accept(&puzzle, &answer).is_break() {
                    return Ok(());
                }
            }
        }
        if self.sieve.misses_nothing {
            return Err(self.too_few(self.made as u64));
        }
        Err(Error::TooFew(format!(
            "found only {} of the {} puzzles asked for; hands this large are not searched to the end, so \
             more may exist; ask for fewer, or widen the deal",
            self.made, self.recipe.count
        )))
    }
}
