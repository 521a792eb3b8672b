//! The library's front door.

mod checking;
pub(crate) mod doubt;
mod moves;
mod prover;

pub use moves::{Move, Moves};
pub(crate) use prover::Prover;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::run::{Resources, Watch};
use crate::search::{self, Reach};
use crate::{
    Answer, Distinct, Error, Hand, Limits, Progress, Puzzle, Rules, Solution, Solutions, Stop,
};

/// Solves, checks, counts and generates puzzles under one set of [`Rules`].
///
/// Make one and keep it: it holds compiled programs and a thread pool, both built on first use. It
/// can be shared between threads. Results are the same on every run, thread count and CPU, unless a
/// limit stops them.
///
/// Every method fails with [`Error::Rules`] for a hand that the rules have no meaning for. Those
/// that do not return an [`Answer`] fail with [`Error::Stopped`] at a limit.
#[derive(derive_more::Debug)]
#[debug("Solver {{ rules: {:?}, limits: {:?}, .. }}", prover.rules, resources.limits)]
pub struct Solver {
    prover: Arc<Prover>,
    pub(crate) resources: Resources,
    pub(crate) wants_witness: bool,
}

impl Solver {
    /// Fails if the rules contradict each other.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            prover: Arc::new(Prover::new(rules)?),
            resources: Resources::default(),
            wants_witness: true,
        })
    }

    /// Sets the limits on time, memory and threads.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.resources = Resources::new(limits, self.resources.observer);
        self
    }

    /// Whether solutions come with a witness. They do by default; values alone are faster.
    #[must_use]
    pub fn with_witnesses(self, wanted: bool) -> Self {
        Self { wants_witness: wanted, ..self }
    }

    /// Calls `observer` about ten times a second during a long search, from any of its threads.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.resources.observer = Some(Arc::new(observer));
        self
    }

    /// A solver for other rules that shares this one's limits, memory, threads and observer.
    pub fn with_rules(&self, rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            prover: Arc::new(Prover::new(rules)?),
            resources: self.resources.clone(),
            ..*self
        })
    }

    /// The same solver, with another [`Limits::interrupt`], so that one call can be stopped alone.
    /// It is cheap, and shares this one's programs, memory and threads.
    #[must_use]
    pub fn with_interrupt(&self, flag: Arc<AtomicBool>) -> Self {
        let mut resources = self.resources.clone();
        resources.limits.interrupt = Some(flag);
        Self { prover: self.prover.clone(), resources, ..*self }
    }

    /// The rules that the solver was made with.
    pub fn rules(&self) -> &Rules {
        &self.prover.rules
    }

    /// Finds the value that best meets the goal, and proves it the best.
    ///
    /// ```
    /// use numgame::{Puzzle, Rules, Solver};
    ///
    /// let answer = Solver::new(Rules::default())?.solve(&Puzzle::new("13 7 5 2".parse()?, 33)?)?;
    /// assert_eq!(answer.value(), Some(&34.into()));
    /// assert_eq!(answer.witness().unwrap().to_string(), "13 + 7 * (5 - 2)");
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Answer, Error> {
        self.prover.solve(puzzle, self.wants_witness, &self.watch())
    }

    /// The same answers as [`Solver::solve`], in order, as they are asked for. Hands of up to four
    /// numbers are solved many at a time, which is far faster.
    ///
    /// ```
    /// use numgame::{Game, Hand, Puzzle, Solver};
    ///
    /// let deal = |card| Puzzle::new(Hand::new([card; 4])?, 24);
    /// let puzzles = (1..=13).map(deal).collect::<Result<Vec<_>, _>>()?;
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let answers = solver.solve_batch(&puzzles).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(answers.iter().filter_map(|answer| answer.value()).count(), 5);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> impl Iterator<Item = Result<Answer, Error>> {
        let search = |query: &search::Query| search::solve(query, &self.watch());
        self.prover.answers(puzzles, self.wants_witness, search)
    }

    /// Runs a batch on the solver's threads: `work` gets one stretch of `items` at a time, and its
    /// results are joined in order.
    ///
    /// ```
    /// use numgame::{Hand, Puzzle, Rules, Solver};
    ///
    /// let deal = |card| Puzzle::new(Hand::new([card, 1])?, card + 1);
    /// let puzzles = (0..10_000).map(deal).collect::<Result<Vec<_>, _>>()?;
    /// let solver = Solver::new(Rules::default())?;
    /// let answers = solver.in_parallel(&puzzles, |some| solver.solve_batch(some).collect());
    /// assert_eq!(answers[9_998].clone()?.value(), Some(&9_999.into()));
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn in_parallel<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&[T]) -> Vec<U> + Sync,
    ) -> Vec<U> {
        if self.resources.limits.threads == 1 {
            return work(items);
        }
        // Enough stretches to share out slow items, and long enough to fill the lanes with quick ones.
        let stretches: Vec<&[T]> = items.chunks((items.len() / 64).clamp(1, 4096)).collect();
        let done = self.watch().map(&stretches, |stretch| work(stretch));
        done.into_iter().flatten().collect()
    }

    /// The answer, and every distinct expression for it, even from a solver without witnesses.
    ///
    /// ```
    /// use numgame::{Distinct, Game, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let puzzle = Puzzle::new("1 2 3 4".parse()?, 24)?;
    /// assert_eq!(solver.solutions(&puzzle, Distinct::Player)?.expressions.len(), 3);
    /// assert_eq!(solver.solutions(&puzzle, Distinct::Algebra)?.expressions.len(), 4);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle, distinct: Distinct) -> Result<Solutions, Error> {
        let mut listings = self.solutions_batch(std::slice::from_ref(puzzle), distinct);
        listings.next().expect("each puzzle has a listing")
    }

    /// The same results as [`Solver::solutions`], in order, as they are asked for. Hands of up to
    /// four numbers are searched many at a time, which is faster.
    ///
    /// ```
    /// use numgame::{Distinct, Game, Puzzle, Solver};
    ///
    /// let puzzles = [Puzzle::new("1 2 3 4".parse()?, 24)?, Puzzle::new("1 1 1 1".parse()?, 24)?];
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let mut listed = solver.solutions_batch(&puzzles, Distinct::Player);
    /// assert_eq!(listed.next().unwrap()?.expressions.len(), 3);
    /// assert!(listed.next().unwrap()?.expressions.is_empty());
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn solutions_batch(
        &self,
        puzzles: &[Puzzle],
        distinct: Distinct,
    ) -> impl Iterator<Item = Result<Solutions, Error>> {
        let rules = self.rules();
        // Blocks are small, since one hand can have hundreds of solutions.
        let blocks = puzzles.chunks(128).flat_map(move |block| {
            block.iter().zip(self.prover.batches.list(rules, block, distinct))
        });
        blocks.map(move |(puzzle, batched)| {
            rules.validate_puzzle(puzzle)?;
            let watch = self.watch();
            let (answer, expressions) = self.prover.solutions(puzzle, distinct, batched, &watch)?;
            let doubt = doubt::of_answer(rules, puzzle, &answer, true, &watch);
            Ok(Solutions { answer, expressions, doubt })
        })
    }

    /// How hard the answer is for a person to find, from 0; `None` if there is no answer. One point
    /// more means half as many easy ways to it. Scores compare within one game and size of hand.
    ///
    /// ```
    /// use numgame::{Game, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let easy = solver.difficulty(&Puzzle::new("1 1 4 6".parse()?, 24)?)?;
    /// let hard = solver.difficulty(&Puzzle::new("3 3 8 8".parse()?, 24)?)?;
    /// assert!(easy.unwrap() < hard.unwrap());
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn difficulty(&self, puzzle: &Puzzle) -> Result<Option<f64>, Error> {
        self.rules().validate_difficulty()?;
        let watch = self.watch();
        let Some(value) = self.prover.value(puzzle, &watch)? else {
            return Ok(None);
        };
        Ok(search::difficulty(self.rules(), puzzle.cards(), &value, &watch)?)
    }

    /// Every integer that a hand can make, ascending, perhaps only within a range. The goal plays
    /// no part.
    ///
    /// ```
    /// use numgame::{Hand, Rules, Solver};
    ///
    /// let reached = Solver::new(Rules::default())?.reach(&Hand::new([2, 3])?, Some(0..=10))?;
    /// let values: Vec<_> = reached.iter().filter_map(|found| found.value.to_i64()).collect();
    /// assert_eq!(values, [1, 5, 6]);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn reach(
        &self,
        hand: &Hand,
        range: Option<RangeInclusive<i64>>,
    ) -> Result<Vec<Solution>, Error> {
        let (reached, stopped) = self.reach_until_stopped(hand, range)?;
        stopped.map_or(Ok(reached), |stop| Err(stop.into()))
    }

    /// The same as [`Solver::reach`], but a limit is no error. It is given beside the integers that
    /// were found before it came. Each of those can be made, and so perhaps can others between them.
    pub fn reach_until_stopped(
        &self,
        hand: &Hand,
        range: Option<RangeInclusive<i64>>,
    ) -> Result<(Vec<Solution>, Option<Stop>), Error> {
        let (rules, cards, wants_witness) = (self.rules(), hand.numbers(), self.wants_witness);
        rules.validate_hand(cards)?;
        let (watch, mut found) = (self.watch(), Vec::new());
        let stopped = Reach { rules, cards, range, wants_witness }.list(&mut found, &watch).err();
        let mut reached = Vec::with_capacity(found.len());
        for found in found {
            if let (None, Err(stop)) = (stopped, watch.spend(1)) {
                return Ok((reached, Some(stop)));
            }
            reached.push(self.prover.solution(cards, found, wants_witness)?);
        }
        Ok((reached, stopped))
    }

    /// The first positive integer that a hand cannot make.
    ///
    /// ```
    /// use numgame::{Hand, Rules, Solver};
    ///
    /// assert_eq!(Solver::new(Rules::default())?.first_gap(&Hand::new([1, 2, 5, 8])?)?, 52);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn first_gap(&self, hand: &Hand) -> Result<i64, Error> {
        let (rules, cards) = (self.rules(), hand.numbers());
        rules.validate_hand(cards)?;
        Ok(Reach { rules, cards, range: None, wants_witness: false }.first_gap(&self.watch())?)
    }

    /// For the benchmarks. It is no part of the promised API.
    #[doc(hidden)]
    pub fn steps(&self) -> usize {
        self.resources.steps()
    }

    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch::start(&self.resources)
    }
}
