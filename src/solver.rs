//! The library's front door.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use crate::engine::Engine;
use crate::limits::{Resources, Watch};
use crate::search::reach::Reach;
use crate::{
    Answer, Census, Deals, Distinct, Error, Hand, Limits, Progress, Puzzle, Recipe, Rules,
    Solution, Solutions, Verdict,
};
use crate::{check, deals, search};

/// Solves, checks, counts and generates puzzles under one set of [`Rules`].
///
/// Make one and keep it: it holds compiled programs and a thread pool, both built on first use. It
/// can be shared between threads. Results are the same on every run, thread count and CPU, unless a
/// limit stops them.
///
/// Every method fails with [`Error::Rules`] for a hand that the rules have no meaning for. Those
/// that do not return an [`Answer`] fail with [`Error::Stopped`] at a limit.
pub struct Solver {
    engine: Engine,
    resources: Resources,
    wants_witness: bool,
}

impl Solver {
    /// Fails if the rules contradict each other.
    pub fn new(rules: Rules) -> Result<Self, Error> {
        Ok(Self {
            engine: Engine::new(rules)?,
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
        Self {
            wants_witness: wanted,
            ..self
        }
    }

    /// Calls `observer` about ten times a second during a long search, from any of its threads.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.resources.observer = Some(Arc::new(observer));
        self
    }

    /// The rules that the solver was made with.
    pub fn rules(&self) -> &Rules {
        &self.engine.rules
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
        self.engine.solve(puzzle, self.wants_witness, &self.watch())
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
    pub fn solve_batch<'a>(
        &'a self,
        puzzles: &'a [Puzzle],
    ) -> impl Iterator<Item = Result<Answer, Error>> + 'a {
        let Self {
            engine,
            wants_witness,
            ..
        } = self;
        let blocks = puzzles
            .chunks(512)
            .flat_map(|block| block.iter().zip(engine.on_lanes(block, *wants_witness)));
        blocks.map(|(puzzle, from_lanes)| {
            engine.answer(puzzle, *wants_witness, from_lanes, |query| {
                search::solve(query, &self.watch())
            })
        })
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
        let from_lanes = self
            .engine
            .list_on_lanes(std::slice::from_ref(puzzle))
            .pop()
            .flatten();
        self.engine
            .solutions(puzzle, distinct, from_lanes, &self.watch())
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
    pub fn solutions_batch<'a>(
        &'a self,
        puzzles: &'a [Puzzle],
        distinct: Distinct,
    ) -> impl Iterator<Item = Result<Solutions, Error>> + 'a {
        // Blocks are small, since one hand can have a thousand expressions.
        let blocks = (puzzles.chunks(32))
            .flat_map(|block| block.iter().zip(self.engine.list_on_lanes(block)));
        blocks.map(move |(puzzle, from_lanes)| {
            self.engine
                .solutions(puzzle, distinct, from_lanes, &self.watch())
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
        let watch = self.watch();
        let Some(value) = self.engine.value(puzzle, &watch)? else {
            return Ok(None);
        };
        Ok(search::difficulty(
            self.rules(),
            puzzle.cards(),
            &value,
            &watch,
        )?)
    }

    /// Judges an answer as a person or a model wrote it: an expression, or a claim that there is no
    /// solution. The expression must keep the rules and reach the best value under their goal. To
    /// find the answer in a long reply, see [`extract_answer`](crate::extract_answer).
    ///
    /// ```
    /// use numgame::{Game, Puzzle, Reason, Solver, Verdict};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let puzzle = Puzzle::new("4 8 7 8".parse()?, 24)?;
    /// assert_eq!(solver.check(&puzzle, "7 x 8 − [4 × 8] = 24")?, Verdict::Valid);
    /// let Verdict::Invalid(flaw) = solver.check(&puzzle, "4 * 4 + 8")? else { panic!() };
    /// assert_eq!(flaw.reason, Reason::WrongNumbers);
    /// assert_eq!(flaw.message, "uses 4 twice; the hand has one");
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn check(&self, puzzle: &Puzzle, answer: &str) -> Result<Verdict, Error> {
        self.rules().validate_hand(puzzle.cards())?;
        check::judge(answer, puzzle, self.rules(), || {
            self.engine.value(puzzle, &self.watch())
        })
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
        let (reach, watch) = (
            Reach {
                range,
                ..self.reach_of(hand)?
            },
            self.watch(),
        );
        let vouch = |(nth, found)| {
            watch.check_step(nth)?;
            self.engine.solution(reach.cards, found, self.wants_witness)
        };
        reach
            .all(&watch)?
            .into_iter()
            .enumerate()
            .map(vouch)
            .collect()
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
        Ok(Reach {
            wants_witness: false,
            ..self.reach_of(hand)?
        }
        .first_gap(&self.watch())?)
    }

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
        deals::census(self.rules(), deals, &self.watch(), each_hand)
    }

    /// Deals the puzzles of a recipe, no two alike, and shows each to `each_puzzle`, which may end
    /// the run early. Fails with [`Error::TooFew`] if they run out.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use numgame::{Game, Recipe, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let mut lines = Vec::new();
    /// solver.generate(&Recipe::new(Game::TwentyFour.deals(), 10, 1), |puzzle, answer| {
    ///     lines.push(format!("{puzzle}: {}", answer.witness().unwrap()));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lines.len(), 10);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn generate(
        &self,
        recipe: &Recipe,
        each_puzzle: impl FnMut(&Puzzle, &Answer) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        deals::generate(
            self.rules(),
            recipe,
            self.wants_witness,
            &self.watch(),
            each_puzzle,
        )
    }

    fn watch(&self) -> Watch<'_> {
        Watch::start(&self.resources)
    }

    fn reach_of<'a>(&'a self, hand: &'a Hand) -> Result<Reach<'a>, Error> {
        self.rules().validate_hand(hand.numbers())?;
        Ok(Reach {
            rules: self.rules(),
            cards: hand.numbers(),
            range: None,
            wants_witness: self.wants_witness,
        })
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver
            .field("rules", self.rules())
            .field("limits", &self.resources.limits)
            .finish_non_exhaustive()
    }
}
